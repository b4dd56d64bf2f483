"""What a lesson's author must hear, and the students need not."""

import logging
from functools import lru_cache
from pathlib import Path

from gtrank.basics.errors import InputError
from gtrank.content.lesson_files import Lesson, lessons
from gtrank.model.rankers import RANKERS
from gtrank.report.classroom.lessons import Stage, stage, where
from gtrank.report.drawing.words import ranker_name

_log = logging.getLogger("gtrank.lessons")


def ready_lessons(folder: Path | None = None) -> dict[str, Lesson]:
    """The lessons that work from first step to last. What is wrong with any goes to the server's log, once."""
    found, problems = lessons(review, folder)
    for problem in problems:
        _tell(problem)
    return found


@lru_cache(maxsize=1024)
def _tell(problem: str) -> None:
    _log.warning("Lessons: %s", problem)


def review(lesson: Lesson, strict: bool = False) -> tuple[str, ...]:
    """Notes on a lesson. Raises InputError when a step cannot be shown.

    If `strict`, so do a control that does nothing and a comparison with a misspelt name. Releases took both, and such a
    lesson may well be right, so the page still opens it.
    """
    found = _reviewed(lesson)
    if isinstance(found, str) or (strict and found):
        raise InputError(found if isinstance(found, str) else found[0])
    stages = enumerate(stage(lesson, number) for number in range(len(lesson.steps)))
    return (*lesson.notices, *found, *(f"{where(lesson, n)}: {shown.caveat}" for n, shown in stages if shown.caveat))


@lru_cache(maxsize=128)
def _reviewed(lesson: Lesson) -> tuple[str, ...] | str:
    """What only `strict` refuses, or else a fault. That is kept too, since every run looks at every draft."""
    try:
        stages = [stage(lesson, number) for number in range(len(lesson.steps))]
    except InputError as error:
        return str(error)
    causes = ((n, cause) for n, shown in enumerate(stages) for cause in (shown.misspelt, _dead_control(shown)))
    return tuple(f"{where(lesson, number)}: {cause}" for number, cause in causes if cause)


def _dead_control(current: Stage) -> str:
    """Why the step's control can change nothing, if that is so."""
    scenario, control = current.scenario, current.step.control
    if control.kind == "randomness" and not RANKERS[scenario.ranker.name].uses_randomness:
        cause = f'{ranker_name(scenario.ranker.name)} ignores randomness; set ranker = "softmax", for one'
    elif control.kind == "detection" and not scenario.has_appeal:
        cause = 'no tactic fools the ranker; set tactics = ["Game the ranker"], for one'
    elif control.kind == "tactic" and all(
        current.adjustment.tactic not in scenario.ways(p) for p in scenario.publishers
    ):
        cause = "every publisher has a list of tactics without it; add it to one in the market's file"
    elif control.kind in ("fidelity", "credit") and not scenario.answer.share:
        cause = "nobody stops at the answer; set answer = { share = 0.4 }, for one"
    elif control.kind == "focus" and (scenario.widest == 1 or all(p.items for p in scenario.publishers)):
        cause = "no page in this market covers several topics; choose a market in which one can"
    elif control.kind == "ranker" and scenario.ranker.is_same_rule(scenario.with_ranker(str(control.goal)).ranker):
        cause = "its goal is the same rule as the step's ranker; name another, or set a randomness above 0"
    elif control.kind == "reward" and control.goal == scenario.reward:
        cause = "its goal is the reward that the step starts with; name another"
    else:
        return ""
    return f"The {control.kind} control does nothing, since {cause}."
