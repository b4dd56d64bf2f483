"""The parts that several of the market's views show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from gtrank.analysis.market.change import Shown
from gtrank.analysis.market.curves import with_solution
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.solution import Solution
from gtrank.content.glossary import tip
from gtrank.model.levers import DETECTION, RANDOMNESS, SHARE, without_boosts
from gtrank.model.measures import EDIT, Measure
from gtrank.model.scenario import Scenario
from gtrank.report.market import change_text, curves, market_text
from gtrank.report.market.inputs import levers_on
from gtrank.report.market.measures import LOWER_IS_BETTER, Baseline, labelled_change, reading, value_of
from gtrank.report.parts import Basis, Caption, Figure, Marks, Scene, Sentence
from gtrank.report.scenes.solved import Solved


def randomness_caption(scenario: Scenario) -> Caption:
    is_fooled = scenario.has_appeal and scenario.detection < 1
    return Caption(market_text.randomness_example(scenario.ranker, len(scenario.attention) > 1, is_fooled))


def detection_caption(scenario: Scenario) -> Caption | None:
    return Caption(market_text.detection_example(scenario)) if scenario.has_appeal else None


def in_force(scenario: Scenario, has_menu: bool) -> Caption | None:
    rules = market_text.in_force(scenario)
    return Caption(rules + (" The controls are in the menu at the side." if has_menu else "")) if rules else None


def controls(at: Solved, has_menu: bool) -> Scene:
    """The captions under the ranker's controls."""
    captions: Scene = {"odds": randomness_caption(at.scenario), "in_force": in_force(at.scenario, has_menu)}
    return captions | ({"detection_odds": detection_caption(at.scenario)} if at.scenario.has_appeal else {})


def key_figures(
    solution: Solution, outcome: Outcome | None, measures: Sequence[Measure], against: Baseline | None
) -> list[Figure]:
    """The measures of `outcome`, each with its change from `against`. The first one leads."""
    figures = []
    for measure in measures:
        found = reading(measure, solution, outcome, against)
        change = labelled_change(found, solution, outcome, against) if against else None
        figure = Figure(found.label, found.value, tip(measure), change, leads=measure == measures[0])
        figures.append(replace(figure, good="down") if measure in LOWER_IS_BETTER else figure)
    return figures


def figures(at: Solved, outcome: Outcome | None, measures: Sequence[Measure], against: Baseline) -> list[Figure]:
    """As `key_figures`. Simulated learning is no equilibrium, so it has no changes and no cost of competition."""
    if not at.learned:
        return key_figures(at.solution, outcome, measures, against)
    found = key_figures(at.solution, outcome, [measure for measure in measures if measure != "price_of_anarchy"], None)
    return [replace(figure, change="in simulated learning") for figure in found]


def change(at: Solved, previous: Shown | None = None) -> Sentence | Caption | None:
    """Who moved and why."""
    scenario, baseline = at.scenario, at.prp
    if at.outcome is None:
        return None
    # Under the PRP there is no other ranker to compare with, but there may be levers or tactics to do without.
    is_detecting = scenario.has_appeal and scenario.detection
    if scenario.ranker.is_prp and (scenario.answer.share or scenario.has_boosts or is_detecting):
        baseline = at.results.solution(without_boosts(DETECTION.reset(SHARE.reset(scenario))), at.effort)
    elif scenario.ranker.is_prp and scenario.tactics:
        baseline = at.without_tactics
    if sentence := change_text.explanation(Shown(scenario, at.outcome), previous, Shown.worst_of(baseline)):
        return Sentence(sentence)
    return Caption(f"{market_text.invitation(scenario)} or edit the market, and this line says who moved and why.")


def change_since(at: Solved, start: Shown | None) -> Scene:
    """With no `start`, a frame reads as a link to its value does."""
    return {"change": change(at, start)}


def basis(at: Solved, has_changes: bool = False) -> Basis:
    """Exact, a bound or simulated. `has_changes` is for the views whose `figures` show changes from the PRP."""
    solution = at.solution
    if has_changes and at.learned:
        return Basis("simulated", market_text.simulation(solution, at.learned))
    exact = solution.leading.extremes_exact and solution.basis != "none" and solution.optimum_exact
    note = market_text.basis(solution)
    baseline = at.prp if has_changes and at.outcome and not at.scenario.ranker.is_prp else None
    if baseline and (levers_on(at.scenario) or at.scenario.tactics):
        note += " Changes are from best result first, with the other rules as they are."
    if baseline and baseline.basis == "mixed":
        note += " Best result first has no stable outcome, so changes are from a mixed equilibrium."
    if baseline and not baseline.pure.extremes_exact:
        note += " Changes are from the worst outcome found for best result first, whose search was partial."
    if at.outcome != solution.worst:
        note += " This stable outcome was chosen; the cost of competition is still that of the worst."
    return Basis("exact" if exact else "bound", note)


def on_the_curve(at: Solved, measures: Sequence[Measure], outcome: Outcome | None) -> Marks:
    """`outcome`, an equilibrium, on the curves against randomness."""
    solution, level = at.solution, at.scenario.ranker.randomness
    now = [value_of(m, solution.worst if m == "price_of_anarchy" else outcome, solution.optimum) for m in measures]
    return Marks([level] * len(now), now, RANDOMNESS.key, level)


def curve(at: Solved, scene: Scene, measures: Sequence[Measure], edit: float = EDIT) -> Scene:
    """The chart of measures against randomness that the scene's marks lie on, and what its gaps mean."""
    known = at.results.curve(at.scenario, edit)
    if not (known.optimum_exact and all(point.extremes_exact and point.outcome for point in known.points)):
        known = with_solution(known, at.solution, edit)
    chart = curves.against_randomness(known, measures, at.scenario.ranker.randomness, cast(Marks, scene["curve"]).y)
    caveat = curves.caveat(known, measures)
    return {"curve": chart, "curve_caveat": Caption(caveat) if caveat else None}
