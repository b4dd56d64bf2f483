"""Equilibria: every stable outcome, who would move from any other, and how publishers get there."""

import streamlit as st

from gtrank.analysis.market import play
from gtrank.analysis.market.mistakes import NOISES, nearest_noise
from gtrank.analysis.market.outcome import outcome_of
from gtrank.basics.arrays import Profile
from gtrank.content.glossary import tip
from gtrank.files.games import to_nfg
from gtrank.files.market_views import EquilibriaView, ExposureView
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.market import dynamics, equilibria, mistakes, populations
from gtrank.report.market.method import QUESTIONS
from gtrank.report.parts import Scene
from gtrank.report.scenes import equilibria as scenes
from gtrank.report.scenes import mistakes as erring
from gtrank.report.scenes.solved import apart_from
from gtrank.solvers.budget import EFFORT
from gtrank.solvers.size import has_logit, has_table
from gtrank.solvers.table import MOST_PROFILES
from gtrank.ui import results, shell, show, state, widgets
from gtrank.ui.dragging import declare
from gtrank.ui.form import Form
from gtrank.ui.market import basis, foot, open_market
from gtrank.ui.pickers import arrangement_picker, finder, found_in

form = shell.open_page("equilibria", EquilibriaView)
market = open_market(QUESTIONS["equilibria"])
scenario, solution, settings = market.scenario, market.solution, form.value
found = found_in(scenario)
NO_TABLE = f"This needs the whole payoff table, which gtrank builds for up to {MOST_PROFILES:,} arrangements."


def side_by_side(scene: Scene, left: list[str], right: list[str]) -> None:
    for column, keys in zip(st.columns(2, gap="medium"), (left, right), strict=True):
        with column:
            show.parts(scene, *keys)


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
    if scenario.tactics:
        side_by_side(scene, ["chances"], ["tactic_chances"])
    show.parts(scene, "matrix")
    show.chart(scenes.prices(market), "prices")
    scope()


def scope() -> None:
    show.caption(
        equilibria.lower_bound_scope() if has_table(scenario) else f"There is no lower bound to show. {NO_TABLE}"
    )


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
    scene = market.scene(scenes.mixed, found)
    st.caption(tip("mixed"))
    show.parts(scene, "basis", "mixed")
    if scenario.tactics:
        side_by_side(scene, ["chances"], ["tactic_chances"])
    show.parts(scene, "prices")
    scope()


def mistakes_view() -> None:
    if not has_logit(scenario, EFFORT):
        market.answer(mistakes.out_of_reach(scenario))
        st.caption(tip("noise"))
        return
    noise, label = nearest_noise(settings.noise), mistakes.noise_label(scenario)
    tie = widgets.bound("noise", noise, lambda new: form.update(noise=new))
    with st.container(gap="xsmall"):
        st.select_slider(label, NOISES, noise, mistakes.in_100, help=tip("noise"), **tie)
        show.part(mistakes.meaning(noise), "noise_meaning")
    if not results.may_follow_branches(scenario):
        market.answer("Mistakes take a while in a market of this size. Press Start to see what readers get.")
        return
    at = erring.Erring.at(market, noise)
    along_noise = erring.AlongNoise(scenario, market.effort, at)
    places = 0, len(NOISES) - 1, 1
    declare.slider(
        "noise", NOISES.index(noise), places, along_noise, "noise", lambda k: mistakes.in_100(NOISES[int(k)])
    )
    declare.follow_levers(lambda lever, _: erring.AlongLever(apart_from(scenario, lever), lever, None, noise))
    scene = declare.scene(erring.mistakes, at, found)
    with market.slot:
        show.parts(scene, "answer")
    show.parts(scene, "figures", "basis")
    finder(scenario)
    side_by_side(scene, ["along_noise", "final_choices"], ["chances", "tactic_chances"])


def start_picker() -> Profile:
    st.caption("Where each publisher starts:")
    default = play.first_instinct(scenario)
    return arrangement_picker(scenario, "start", settings.start, default, lambda p: form.update(start=p))


def populations_view() -> None:
    if play.why_no_replicator(scenario):
        show.caption("The other three ways to adapt work in any market. The example “Two authors” suits this one.")
    else:
        start_picker()
    scene = market.scene(scenes.populations, settings.start)
    show.parts(scene, "basis")
    side_by_side(scene, ["first_shares"], ["second_shares"])
    show.parts(scene, "shares_welfare")


def dynamics_view() -> None:
    kinds = dynamics.RULES | {"replicator": populations.NAME}
    form.choice("rule", "How publishers adapt", kinds, "segments", help=tip("dynamics"))
    if settings.rule == "replicator":
        populations_view()
        return
    if (run := results.played_on_request(scenario, start_picker(), settings.rule, settings.seed)) is None:
        market.answer("Learning takes a while in a market of this size. Press Start to see where it leads.")
        return
    scene = market.scene(scenes.dynamics, settings.start, settings.rule, settings.seed)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if settings.rule == "no_regret":
            form.seed(width=140)
        show.parts(scene, "basis")
    note = st.container(key="bound_note")
    show.parts(scene, "dynamics", "cycle", "account")
    if (known := results.shared.full_solution(solution, results.effort(scenario)).lower_bound) is not None:
        note.text(dynamics.against_the_bound(run, known))


VIEWS = {
    "groups": ("Stable outcomes", groups_view),
    "moves": ("Who would move?", moves_view),
    "mixed": ("Keeping rivals guessing", mixed_view),
    "mistakes": ("With mistakes", mistakes_view),
    "dynamics": ("Getting there", dynamics_view),
}
form.views({key: name for key, (name, _) in VIEWS.items()})
VIEWS[settings.view][1]()

with show.extras("Export the game", "export"):
    is_small = has_table(scenario)
    show.download("Gambit file (.nfg)", lambda: to_nfg(scenario), "game.nfg", "nfg", disabled=not is_small)
    st.caption(
        "In Python, `gtrank.to_nashpy(scenario)` gives two publishers' game to nashpy." if is_small else NO_TABLE
    )
foot("equilibria", form.value)
