"""A lesson's step made real: its control, its sentences and its right answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from gtrank.analysis.market.solution import Solution
from gtrank.basics.arrays import Profile
from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.content.lesson_files import Lesson, Step
from gtrank.content.lesson_words import Wording
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.report.classroom.lesson_controls import Adjustment, adjustment_of, arrangement_of, market_of, position
from gtrank.report.classroom.lesson_facts import Facts
from gtrank.report.classroom.lesson_templates import Templates

Value = TypeVar("Value")


@dataclass(frozen=True)
class Stage:
    """A step with its templates filled. `right` is the position of the one option whose condition holds.

    `caveat` says what its numbers lack, when a search of its market stopped early. `misspelt` tells the author of a
    comparison with a name that the market lacks.
    """

    step: Step
    wording: Wording
    scenario: Scenario
    arrangement: Profile | None
    adjustment: Adjustment
    text: str
    question: str
    options: tuple[str, ...]
    right: int
    task: str
    why: str
    caveat: str
    misspelt: str

    def at(self, value: float) -> Facts:
        return Facts(*self.adjustment.applied(self.scenario, self.arrangement, value))

    def sentence(self, now: Facts) -> str:
        """The step's own sentence on the market as it is `now`; empty if it has none."""
        if not self.step.sentence:
            return ""
        facts = _named(self.at(self.adjustment.start), self.at(self.adjustment.goal)) | {"now": now}
        return _at('"sentence"', Templates(facts, self.wording).filled, self.step.sentence)


@lru_cache(maxsize=1024)
def stage(lesson: Lesson, number: int) -> Stage:
    """Raises InputError, naming the step, when a template or a name is wrong or not exactly one option is right."""
    try:
        return _stage(lesson.steps[number], lesson.markets[number], lesson.wording)
    except InputError as error:
        raise InputError(f"{where(lesson, number)}: {str(error).rstrip('.')}.") from None


def where(lesson: Lesson, number: int) -> str:
    return f"In step {number + 1} of {isolated(lesson.key + '.toml')}"


def caveat(*facts: Facts) -> str:
    """Empty when every figure is exact."""
    doubts = []
    if not all(case.solution.pure.extremes_exact for case in facts):
        doubts.append("The search for equilibria stopped early, so worse ones may exist.")
    elif not all(case.solution.pure.complete for case in facts):
        doubts.append("The search stopped early, so there may be more equilibria, though none is worse or better.")
    if any(case.is_mixed and not _is_the_worst(case.solution) for case in facts):
        doubts.append("Not every mixed equilibrium is known, so worse ones may exist.")
    if any(case.outcome.robustness_margin for case in facts):
        doubts.append("Robustness is simulated.")
    if not all(case.solution.optimum_exact for case in facts):
        doubts.append("The best possible is the best arrangement found, so better ones may exist.")
    return " ".join(doubts)


def _is_the_worst(solution: Solution) -> bool:
    """Whether its mixed equilibrium is the worst of a full list, or lies on the bound that none can be under."""
    bound, found = solution.lower_bound, solution.leading
    return found.extremes_exact or (bound is not None and (found.worst_welfare or 0) <= bound + GAIN)


def _named(start: Facts, goal: Facts) -> dict[str, Facts]:
    return {"start": start, "goal": goal, "ab_test": Facts(goal.scenario, earlier=start)}


def _stage(step: Step, market: Scenario, wording: Wording) -> Stage:
    scenario = market_of(step, market)
    arrangement = arrangement_of(step, scenario)
    if step.show == "bands":
        position(scenario.topic_names, step.topic, "topic")
    adjustment = adjustment_of(step.control, scenario, arrangement)
    if step.show == "offers" and adjustment.mover is None:
        raise InputError('A step that shows "offers" needs a choice control.')
    if step.show == "tactics" and not scenario.tactics:
        raise InputError('A step that shows "tactics" needs some; set tactics = ["Invest"], for one.')
    if step.show in ("ab_test", "tactics") and arrangement:
        raise InputError(
            f'A step that shows "{step.show}" takes no "arrangement", since publishers must be free to move.'
        )
    start, goal = (
        Facts(*adjustment.applied(scenario, arrangement, value)) for value in (adjustment.start, adjustment.goal)
    )
    templates = Templates(_named(start, goal), wording)
    numbered = list(enumerate(step.options, 1))
    true = [_at(f'"when" of option {n}', templates.holds, option.when) for n, option in numbered]
    options = tuple(_at(f'"text" of option {n}', templates.filled, option.text) for n, option in numbered)
    texts = {key: _at(f'"{key}"', templates.filled, getattr(step, key)) for key in ("text", "question", "task", "why")}
    found = ((key, templates.misspelling(text, scenario)) for key, text in step.templates.items())
    misspelt = next((_under(key, sentence) for key, sentence in found if sentence), "")
    if sum(true) != 1:
        raise InputError(misspelt or f"Exactly one option must be right, but the engine finds {sum(true)}.")
    notes = {"caveat": caveat(start, goal), "misspelt": misspelt}
    made = Stage(
        step, wording, scenario, arrangement, adjustment, options=options, right=true.index(True), **texts, **notes
    )
    for case in (start, goal):
        made.sentence(case)  # so that its author hears of a mistake
    return made


def _at(key: str, read: Callable[[str], Value], source: str) -> Value:
    try:
        return read(source)
    except InputError as error:
        raise InputError(_under(key, str(error))) from None


def _under(key: str, sentence: str) -> str:
    return f"In {key}, {sentence[0].lower()}{sentence[1:]}"
