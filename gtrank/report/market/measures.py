"""The measures as they are shown: name, value and change."""

import math
from dataclasses import dataclass

from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.ranges import price_of_anarchy
from gtrank.analysis.market.solution import Solution
from gtrank.content.glossary import term
from gtrank.model.measures import Measure
from gtrank.report.drawing.words import anarchy, at_least, difference, fixed, percent, ratio_change, rule_name, signed
from gtrank.report.market.inputs import differences

# The field's terms, which head the columns of files.
SHORT: dict[Measure, str] = {
    "welfare": "Welfare",
    "price_of_anarchy": "Price of anarchy",
    "breadth": "Breadth",
    "robustness": "Robustness",
    "consistency": "Consistency",
    "exposure_gap": "Exposure gap",
}
PLAIN: dict[Measure, str] = SHORT | {
    "welfare": "Satisfaction",
    "price_of_anarchy": "Cost of competition",
    "exposure_gap": "Unfair traffic",
}
_SHARE_OF: dict[Measure, str] = {
    "breadth": "of readers find a page",
    "robustness": "of traffic stays put",
    "consistency": "of repeated searches agree",
    "exposure_gap": "of traffic is not deserved",
}
HEADLINE: tuple[Measure, ...] = ("welfare", "price_of_anarchy", "robustness", "exposure_gap")
LOWER_IS_BETTER = ("price_of_anarchy", "exposure_gap")


@dataclass(frozen=True)
class Reading:
    measure: Measure
    label: str
    value: str
    change: str | None


@dataclass(frozen=True)
class Baseline:
    """What changes are measured from: `outcome` is the worst equilibrium of `solution`, measured as the page does."""

    solution: Solution
    outcome: Outcome | None

    @staticmethod
    def of(solution: Solution) -> "Baseline":
        return Baseline(solution, solution.worst)


def value_of(measure: Measure, outcome: Outcome | None, optimum: float) -> float | None:
    if outcome is None:
        return None
    return price_of_anarchy(optimum, outcome.welfare) if measure == "price_of_anarchy" else getattr(outcome, measure)


def reading(measure: Measure, solution: Solution, outcome: Outcome | None, against: Baseline | None = None) -> Reading:
    """One measure of `outcome`, and its change from `against`. The price of anarchy is always the worst case's."""
    label, is_ratio = term(measure).name, measure == "price_of_anarchy"
    now = value_of(measure, solution.worst if is_ratio else outcome, solution.optimum)
    before = value_of(measure, against.outcome, against.solution.optimum) if against else None
    if is_ratio:
        label = label.replace("(", "(mixed ") if solution.basis == "mixed" else label
        value = anarchy(solution.leading, solution.optimum_exact)
    else:
        value = "–" if now is None else percent(now)
    if measure == "robustness" and outcome and outcome.robustness_margin:
        label, value = f"{label}, simulated", f"{value} ± {fixed(math.ceil(1000 * outcome.robustness_margin) / 10, 1)}"
    if against is None or now is None or before is None:
        return Reading(measure, label, value, None)
    if is_ratio:
        # Two lower bounds say nothing about the difference.
        is_exact = all(side.leading.extremes_exact and side.optimum_exact for side in (solution, against.solution))
        return Reading(measure, label, value, ratio_change(before, now) if is_exact else None)
    return Reading(measure, label, value, signed(difference(before, now)))


def labelled_change(found: Reading, solution: Solution, outcome: Outcome | None, against: Baseline) -> str | None:
    """The line under a key figure: "+18.4 points from best result first", or with nothing to compare, what it means.

    The price of anarchy would repeat the change in welfare, so it shows the division that it comes from.
    """
    if outcome is None:
        return None
    best = at_least(solution.optimum, not solution.optimum_exact)
    if found.measure == "price_of_anarchy":
        worst = solution.worst
        return f"{best} possible ÷ {percent(worst.welfare)}" if worst and solution.leading.price_of_anarchy else None
    is_worst, ranking = _same_choices(outcome, solution.worst), against.solution.scenario.ranker
    is_same_rule, name = solution.scenario.ranker.is_same_rule(ranking), rule_name(ranking).removeprefix("the ")
    if len(others := differences(against.solution.scenario, solution.scenario)) > (not is_same_rule):
        is_same_rule, name = False, others[0][0] if len(others) == 1 else "the earlier rules"
    if is_same_rule and is_worst:
        return _SHARE_OF.get(found.measure, f"{best} is possible")
    is_complete = against.solution.leading.extremes_exact
    if is_same_rule:
        name = "the worst stable outcome" + ("" if is_complete else " found")
    elif not (is_worst and is_complete):
        name = f"the worst {'' if is_complete else 'found '}under {name}"
    return found.change and f"{found.change} from {name}"


def _same_choices(first: Outcome | None, second: Outcome | None) -> bool:
    return bool(first and second and (first.profile, first.strategies) == (second.profile, second.strategies))
