"""What the market's pages have in common: the ranker's controls, the solved scenario and its key figures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gtrank import __version__
from gtrank.analysis.market.change import Shown
from gtrank.analysis.market.curves import Sweep, with_solution
from gtrank.analysis.market.outcome import Outcome, outcome_of
from gtrank.analysis.market.solution import Solution
from gtrank.content.glossary import term, tip
from gtrank.model.levers import SHARE, without_boosts
from gtrank.model.measures import EDIT, Measure
from gtrank.model.scenario import Ranking, Scenario
from gtrank.report.market import accounts, change_text, curves, market_text
from gtrank.report.market.inputs import levers_on
from gtrank.report.market.measures import LOWER_IS_BETTER, Baseline, labelled_change, reading, value_of
from gtrank.ui import editor, grid, importer, last_shown, levers, results, show, state, widgets

RANKER_NAMES = levers.RANKER_NAMES


@dataclass(frozen=True)
class Market:
    """`outcome` is the chosen equilibrium, or else the worst. `slot` is the place under the title for the sentence."""

    scenario: Scenario
    solution: Solution
    outcome: Outcome | None
    slot: DeltaGenerator

    def answer(self, sentence: str) -> None:
        with self.slot:
            show.answer(sentence)

    def arrangement(self, edit: float = EDIT) -> Outcome:
        """A single arrangement to look into, even when none is stable."""
        if self.outcome and not self.outcome.strategies and edit == EDIT:
            return self.outcome
        return outcome_of(self.scenario, self.outcome.profile if self.outcome else self.solution.optimal_profile, edit)

    @property
    def stand_in(self) -> str:
        """What `arrangement` is, when it is not an equilibrium."""
        if self.solution.outcome:
            return ""
        if self.outcome:
            return "Publishers keep moving; this is one typical moment of the mixed equilibrium"
        return "With no equilibrium known, this is the best possible arrangement"


def open_market(question: str) -> Market:
    """The title, a place for the answer, the controls, and then the search."""
    scenario = state.scenario()
    st.title(question, anchor=False)
    slot = st.container(key="verdict")
    ranker_controls(scenario)
    editor.sidebar()
    importer.reading(importer.SIDEBAR, question)
    importer.reminder()
    grid.reminder()
    solution = results.solution(scenario, results.effort(scenario))
    chosen = state.chosen()
    return Market(scenario, solution, outcome_of(scenario, chosen) if chosen else solution.worst, slot)


def ranker_controls(scenario: Scenario) -> None:
    levers.ranking(scenario, "", state.edit)
    with st.container(key="in_force"):
        if rules := market_text.in_force(scenario):
            show.caption(rules + " The controls are in the menu at the side." * (not state.presenting()))


def alike_at_zero(scenario: Scenario) -> None:
    """For a view of every ranker."""
    if scenario.ranker.randomness == 0:
        st.caption("At randomness 0 several rankers are the PRP. With more randomness they differ.")


def key_figures(
    solution: Solution, outcome: Outcome | None, measures: Sequence[Measure], against: Baseline | None
) -> None:
    """The measures of `outcome`, each with its change from `against`."""
    figures = []
    for measure in measures:
        found = reading(measure, solution, outcome, against)
        change = labelled_change(found, solution, outcome, against) if against else None
        figure = show.Figure(found.label, found.value, tip(measure), change)
        figures.append(replace(figure, good="down") if measure in LOWER_IS_BETTER else figure)
    show.figures(figures)


def lever_figures(scenario: Scenario, outcome: Outcome | None) -> None:
    """Profit, exit and the answer's part, when there are costs or answers."""
    with st.container(key="lever_figures"):
        if outcome and (found := accounts.figures(scenario, outcome)):
            show.figures([show.Figure(*figure) for figure in found], "levers")


def prp_solution(market: Market) -> Solution:
    """The baseline of every change."""
    return solution_under(market, Ranking())


def solution_under(market: Market, ranking: Ranking) -> Solution:
    """The same market under another ranker, searched for as long. The same rule by another name has the same result."""
    if ranking.is_same_rule(market.scenario.ranker):
        return replace(market.solution, scenario=market.scenario.under(ranking))
    return results.solution(market.scenario.under(ranking), results.effort(market.scenario))


def explain_change(market: Market, baseline: Solution) -> None:
    """Who moved and why. It belongs below the controls, which must not shift as it grows."""
    now = Shown(market.scenario, market.outcome) if market.outcome else None
    previous = last_shown.before(now)
    # Under the PRP there is no other ranker to compare with, but there may be boosts or answers to do without.
    scenario = market.scenario
    if scenario.ranker.is_prp and (scenario.answer.share or any(own.boost for own in scenario.publishers)):
        baseline = results.solution(without_boosts(SHARE.apply(scenario, 0)), results.effort(scenario))
    sentence = change_text.explanation(now, previous, Shown.worst_of(baseline)) if now else ""
    with st.container(key="change"):
        if sentence:
            st.text(sentence)
        elif now:
            st.caption(f"{market_text.invitation(scenario)} or edit the market, and this line says who moved and why.")


def basis(market: Market, baseline: Solution | None = None, note: str = "") -> None:
    """Exact or a bound, with the offer to search longer; and the way back from a chosen equilibrium.

    `note` replaces the usual words, and says why the figures are only a bound.
    """
    solution, exact = (
        market.solution,
        market.solution.leading.extremes_exact and market.solution.basis != "none" and not note,
    )
    exact = exact and solution.optimum_exact
    is_chosen = market.outcome != solution.worst
    note = note or market_text.basis(solution)
    baseline = None if market.scenario.ranker.is_prp else baseline
    if baseline and levers_on(market.scenario):
        note += " Changes are from the PRP with the other rules as they are."
    if baseline and baseline.basis == "mixed":
        note += " The PRP has no pure equilibrium, so changes are from a mixed one."
    if baseline and not baseline.leading.extremes_exact:
        note += " Changes are from the worst equilibrium found for the PRP, whose search was partial."
    if is_chosen:
        note += " You chose this equilibrium; the price of anarchy is still that of the worst."
    with st.container(horizontal=True, vertical_alignment="center", key="basis"):
        show.basis("exact" if exact else "bound", note)
        is_unfinished = not (solution.pure.complete and solution.optimum_exact) or solution.basis == "none"
        if is_unfinished and results.effort(market.scenario) < results.EFFORTS[-1]:
            widgets.button("Search longer", "search_longer", results.search_longer, market.scenario)
        if is_chosen:
            widgets.button("Back to the worst equilibrium", "unchoose", state.choose, None, type="tertiary")


def curve_chart(
    market: Market, curve: Sweep, measures: Sequence[Measure], outcome: Outcome | None, edit: float = EDIT
) -> None:
    """Measures against randomness. `outcome`, an equilibrium, is marked."""
    if not (curve.optimum_exact and all(point.extremes_exact for point in curve.points)):
        curve = with_solution(curve, market.solution, edit)
    now = [value_of(m, market.solution.worst if m == "price_of_anarchy" else outcome, curve.optimum) for m in measures]
    show.chart(curves.against_randomness(curve, measures, market.scenario.ranker.randomness, now), "curve")
    if caveat := curves.caveat(curve):
        show.caption(caveat)


def method(*keys: str) -> None:
    """The closing fold, from the glossary."""
    scenario = state.scenario()
    on = [
        *["positions"] * (len(scenario.attention) > 1),
        *["boost"] * any(publisher.boost for publisher in scenario.publishers),
        *["share", "fidelity", "credit"] * bool(scenario.answer.share),
        *["cost"] * accounts.has_costs(scenario),
    ]
    entries = [term(key).entry for key in dict.fromkeys((scenario.ranker.name, *on, *keys, "basis"))]
    model = "The game follows Tennenholtz and Kurland, *Rethinking Search Engines and Recommendation Systems*."
    show.method("\n\n".join((*entries, f"{model} gtrank {__version__}.")))
