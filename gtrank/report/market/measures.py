"""The measures as they are shown: name, value and change."""

from dataclasses import dataclass

from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.ranges import price_of_anarchy
from gtrank.analysis.market.solution import Solution
from gtrank.content.glossary import term
from gtrank.model.measures import Measure
from gtrank.report.drawing.words import anarchy, capital, difference, percent, ratio_change, setting, signed
from gtrank.report.market.inputs import differences

SHORT: dict[Measure, str] = {
    "welfare": "Welfare",
    "price_of_anarchy": "Price of anarchy",
    "breadth": "Breadth",
    "robustness": "Robustness",
    "consistency": "Consistency",
    "exposure_gap": "Exposure gap",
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
    if against is None or now is None or before is None:
        return Reading(measure, label, value, None)
    if is_ratio:
        # Two lower bounds say nothing about the difference.
        is_exact = all(own.leading.extremes_exact and own.optimum_exact for own in (solution, against.solution))
        return Reading(measure, label, value, ratio_change(before, now) if is_exact else None)
    return Reading(measure, label, value, signed(difference(before, now)))


def labelled_change(found: Reading, solution: Solution, outcome: Outcome | None, against: Baseline) -> str | None:
    """A reading's change with what it is a change from: "+18.4 points from PRP"."""
    is_worst = found.measure == "price_of_anarchy" or _same_choices(outcome, solution.worst)
    is_same_rule = solution.scenario.ranker.is_same_rule(ranking := against.solution.scenario.ranker)
    name = "PRP" if ranking.is_prp else setting(ranking).removeprefix("the ")
    if len(others := differences(against.solution.scenario, solution.scenario)) > (not is_same_rule):
        is_same_rule, name = False, others[0][0] if len(others) == 1 else "the earlier rules"
    if is_same_rule and is_worst:
        return f"{capital(name)} is the baseline" if outcome else None
    is_complete = against.solution.leading.extremes_exact
    if is_same_rule:
        name = "the worst equilibrium" + ("" if is_complete else " found")
    elif not (is_worst and is_complete):
        name = f"the worst {'' if is_complete else 'found '}under {name}"
    return found.change and f"{found.change} from {name}"


def _same_choices(one: Outcome | None, other: Outcome | None) -> bool:
    return bool(one and other and (one.profile, one.strategies) == (other.profile, other.strategies))
