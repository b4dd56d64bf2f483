"""Equilibria: every stable outcome, who would move from any other, and how publishers get there."""

import streamlit as st

from gtrank.analysis.market import play
from gtrank.analysis.market.outcome import outcome_of
from gtrank.content.glossary import tip
from gtrank.files.games import to_nfg
from gtrank.files.market_views import EquilibriaView, ExposureView
from gtrank.model.games import game_of
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.market import dynamics, equilibria
from gtrank.report.scenes import equilibria as scenes
from gtrank.solvers.table import MOST_PROFILES
from gtrank.ui import results, shell, show, state, widgets
from gtrank.ui.form import Form
from gtrank.ui.market import basis, method, open_market
from gtrank.ui.pickers import arrangement_picker, finder, found_in

form = shell.open_page("equilibria", EquilibriaView)
market = open_market("Where do publishers settle?")
scenario, solution, settings = market.scenario, market.solution, form.value
has_table = game_of(scenario).profiles <= MOST_PROFILES
found = found_in(scenario)
NO_TABLE = f"This needs the whole payoff table, which gtrank builds for up to {MOST_PROFILES:,} arrangements."


def groups_view() -> None:
    scene = market.scene(scenes.groups, settings.page, found)
    basis(market, scene)
    if groups := solution.pure.groups:

        def choose(number: int) -> None:
            state.choose(groups[number].profile if number else None)
            form.update(page=number // equilibria.A_PAGE, arrangement=())
            Form("exposure", ExposureView).update(arrangement=())

        names = [equilibria.group_name(scenario, number, group, groups[0]) for number, group in enumerate(groups)]
        label = "Stable outcome to show on every page"
        widgets.pick(label, "equilibrium", scenes.shown_group(market), choose, names, help=tip("equilibrium"))
        firsts = range(0, len(groups), equilibria.A_PAGE)
        pages = [f"{first + 1} to {min(first + equilibria.A_PAGE, len(groups))}" for first in firsts]
        if len(pages) > 1:
            form.pick("page", "Groups listed below", pages, width=200)
        finder(scenario, market.outcome)
    show.parts(scene, "equilibria")
    if any(group.count > 1 for group in groups):
        show.caption("Outcomes share a card if they only swap identical publishers, or move those that earn nothing.")
    show.parts(scene, "matrix")
    show.chart(scenes.prices(market), "prices")
    scope()


def scope() -> None:
    nothing = f"There is no lower bound or mixed equilibrium to show. {NO_TABLE}"
    show.caption(equilibria.lower_bound_scope() if has_table else nothing)


def moves_view() -> None:
    default = market.arrangement().profile
    profile = arrangement_picker(
        scenario, "arrangement", settings.arrangement, default, lambda p: form.update(arrangement=p)
    )
    with st.container(horizontal=True):
        widgets.button("Try the best possible", "try_best", lambda: form.update(arrangement=solution.optimal_profile))
        widgets.button("Back to what happens", "try_shown", lambda: form.update(arrangement=()))
    scene = market.scene(scenes.who_moves, settings.arrangement, settings.mover, found)
    finder(scenario, outcome_of(scenario, profile))
    left, right = st.columns(2, gap="medium")
    with left:
        show.parts(scene, "moves")
        form.pick("mover", "See every choice of", publisher_labels(scenario))
        show.parts(scene, "offers")
    with right:
        show.parts(scene, "arrangement_picture")


def mixed_view() -> None:
    scene = market.scene(scenes.mixed)
    st.caption(tip("mixed"))
    show.parts(scene, "basis", "mixed", "prices")
    scope()


def dynamics_view() -> None:
    form.choice("rule", "How publishers adapt", dynamics.RULES, "segments", help=tip("dynamics"))
    st.caption("Where each publisher starts:")
    start = arrangement_picker(
        scenario, "start", settings.start, play.first_instinct(scenario), lambda p: form.update(start=p)
    )
    if (run := results.played_on_request(scenario, start, settings.rule, settings.seed)) is None:
        market.answer("Learning takes a while in a market of this size. Press Start to see where it leads.")
        return
    scene = market.scene(scenes.dynamics, settings.start, settings.rule, settings.seed)
    if settings.rule == "no_regret":
        with st.container(horizontal=True, vertical_alignment="bottom"):
            form.seed(width=140)
            show.basis("simulated", f"One run with seed {settings.seed}. Another seed gives another path and average.")
    else:
        show.basis("exact", "This start always leads along this path. Of equally good moves, the first is taken.")
    note = st.container(key="bound_note")
    show.chart(dynamics.course(run), "dynamics")
    show.parts(scene, "cycle")
    st.markdown("**Step by step**")
    show.table(dynamics.account(run), "account", {"Satisfaction": "percent"}, dynamics.account(run, str))
    if (known := results.shared.full_solution(solution, results.effort(scenario)).lower_bound) is not None:
        note.text(dynamics.against_the_bound(run, known))


VIEWS = {
    "groups": ("Stable outcomes", groups_view),
    "moves": ("Who would move?", moves_view),
    "mixed": ("Keeping rivals guessing", mixed_view),
    "dynamics": ("Getting there", dynamics_view),
}
form.views({key: name for key, (name, _) in VIEWS.items()})
VIEWS[settings.view][1]()

with show.extras("Export the game", "export"):
    show.download("Gambit file (.nfg)", lambda: to_nfg(scenario), "game.nfg", "nfg", disabled=not has_table)
    st.caption(
        "In Python, `gtrank.to_nashpy(scenario)` gives two publishers' game to nashpy." if has_table else NO_TABLE
    )
method("equilibrium", "reward", "idle", "mixed", "floor", "dynamics")
