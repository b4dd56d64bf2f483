"""Everything that the Policy page, a brief and a workbook report, from one statement of what is asked."""

from dataclasses import dataclass

from gtrank.analysis.market.compare import Comparison, closures, compare
from gtrank.analysis.market.solution import Solution, headline
from gtrank.analysis.policy.advice import Advice, advise
from gtrank.analysis.policy.allowance import allowance
from gtrank.analysis.policy.assumptions import Variant, variants
from gtrank.analysis.policy.axes import MILD, Axis
from gtrank.analysis.policy.design import Minimums, design
from gtrank.analysis.policy.questions import Question
from gtrank.analysis.policy.study import Study, study, usual_plan
from gtrank.analysis.policy.tipping import Curve, trace
from gtrank.model.scenario import Ranking, Scenario
from gtrank.solvers.budget import PAGE_EFFORT, Progress, part_of, silent


@dataclass(frozen=True)
class Inquiry:
    """A question, and two sets of rules on one market. `favoured` is the publisher that a question of boosts is about.

    The curve runs along `axis`, and the design may move the levers in `moved`. Unless it `may_close_more`, its advice
    closes no more publishers than After does.
    """

    question: Question
    favoured: int
    before: Scenario
    after: Scenario
    axis: Axis
    moved: tuple[Axis, ...]
    minimums: Minimums
    uncertainty: float
    seed: int
    may_close_more: bool = False


@dataclass(frozen=True)
class Checks:
    """The comparison again, with other numbers and under other assumptions."""

    study: Study
    variants: tuple[Variant, ...]


@dataclass(frozen=True)
class Assessment:
    """`options` compares Before with each of the question's options, and with the advice."""

    inquiry: Inquiry
    comparison: Comparison
    options: tuple[Comparison, ...]
    curve: Curve
    checks: Checks
    advice: Advice


def proposal(scenario: Scenario) -> Ranking:
    """What to set against the PRP: the scenario's ranker, or else a mild dose of softmax."""
    return MILD if scenario.ranker.is_prp else scenario.ranker


def options(inquiry: Inquiry, found: Comparison, effort: float, progress: Progress = silent) -> tuple[Comparison, ...]:
    settings = inquiry.question.options(inquiry.after, inquiry.favoured)
    known = {side.scenario: side for side in (found.baseline, found.policy)}

    def solved(place: int, setting: Scenario) -> Solution:
        return known.get(setting) or headline(setting, effort, part_of(progress, place / len(settings), 0))

    return tuple(compare(found.baseline, solved(place, setting)) for place, setting in enumerate(settings))


def checked(before: Scenario, after: Scenario, uncertainty: float, seed: int, progress: Progress = silent) -> Checks:
    found = study(usual_plan(after, before, allowance(before), uncertainty, seed), part_of(progress, 0, 0.85))
    return Checks(found, variants(before, after, part_of(progress, 0.85, 0.15)))


def most_closed(inquiry: Inquiry, found: Comparison) -> int:
    """How many publishers the advice may close."""
    if inquiry.may_close_more:
        return len(inquiry.after.publishers)
    return len(closures(found.baseline.worst, found.policy.worst)) if found.policy.worst else 0


def advised(
    inquiry: Inquiry, baseline: Solution, closed: int, effort: float = PAGE_EFFORT, progress: Progress = silent
) -> Advice:
    """`baseline` is Before, solved with `effort`. The advice closes at most `closed` publishers."""
    allowed = allowance(inquiry.before)
    found = design(inquiry.before, inquiry.after, inquiry.moved, allowed, part_of(progress, 0, 0.15))
    plan = usual_plan(inquiry.before, inquiry.before, allowed, inquiry.uncertainty, inquiry.seed)
    return advise(found, inquiry.minimums, closed, plan, baseline, effort, part_of(progress, 0.15, 0.85))


def assemble(inquiry: Inquiry, effort: float = PAGE_EFFORT, progress: Progress = silent) -> Assessment:
    """`effort` is for the two sides and the options."""
    before, after = inquiry.before, inquiry.after
    baseline = headline(before, effort, part_of(progress, 0, 0.02))
    found = compare(baseline, headline(after, effort, part_of(progress, 0.02, 0.02)))
    rows = options(inquiry, found, effort, part_of(progress, 0.04, 0.06))
    curve = trace(after, inquiry.axis, found.baseline.worst, part_of(progress, 0.1, 0.1))
    checks = checked(before, after, inquiry.uncertainty, inquiry.seed, part_of(progress, 0.2, 0.3))
    advice = advised(inquiry, found.baseline, most_closed(inquiry, found), effort, part_of(progress, 0.5, 0.5))
    if advice.option and not any(advice.picks(row.policy.scenario) for row in rows):
        rows += (advice.option,)
    return Assessment(inquiry, found, rows, curve, checks, advice)
