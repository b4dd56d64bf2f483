"""A view at the steps of one slider, as HTML that the browser swaps in: in parts, nearest the thumb first."""

import gzip
import inspect
import json
import math
import statistics
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal, Protocol

import numpy as np

from gtrank.analysis.market.solution import Solution
from gtrank.basics.errors import InputError
from gtrank.content.lesson_words import USUAL, Wording
from gtrank.model.levers import steps
from gtrank.report.parts import Scene, Sentence
from gtrank.report.scenes.frames import Frame, rendered, tips_between
from gtrank.report.scenes.results import Results
from gtrank.solvers.budget import Progress

# In seconds of processor time.
MOST_SECONDS = 6.0  # for one slider
ROUGH_SECONDS = 2.0  # for its first pass from end to end, in steps as coarse as that takes
SLOWEST_FRAME = 2.5  # with libraries that load on first use
PART_SECONDS = 0.05, 0.25  # for the first part, and for the longest
_FEWEST_FRAMES = 5

Call = tuple[Callable[..., Scene], tuple[Hashable, ...]]  # a function, and what it takes after the subject's state
State = Literal["waiting", "rough", "ready", "too large"]


class Subject(Hashable, Protocol):
    """All that a view depends on, apart from one slider's value. Equal subjects share their frames."""

    def at(self, value: float, results: Results) -> Any:
        """What the view's scenes are made from. The tipping points are those of its `solution`, if it has one."""


def with_setting(scenes: tuple[Call, ...], setting: str, value: Hashable) -> tuple[Call, ...]:
    """The scenes that have a parameter named `setting`, with `value` for it."""
    found = []
    for make, arguments in scenes:
        if setting in (names := list(inspect.signature(make).parameters)[1:]):
            place = names.index(setting)
            found.append((make, (*arguments[:place], value, *arguments[place + 1 :])))
    return tuple(found)


@dataclass(frozen=True)
class FramePlan:
    """`write` makes a value's text. With a `setting`, the value goes to the scenes' parameter of that name."""

    subject: Subject
    low: float
    high: float
    step: float
    scenes: tuple[Call, ...]
    write: Callable[[float], str] = field(compare=False)
    setting: str = ""
    wording: Wording = USUAL

    @cached_property
    def values(self) -> tuple[float, ...]:
        return steps(self.low, self.high, self.step)

    def at(self, value: float, results: Results) -> tuple[Frame, Solution | None]:
        """Where the value is refused, the frame says why."""
        scenes = with_setting(self.scenes, self.setting, value) if self.setting else self.scenes
        try:
            state = self.subject.at(value, results)
            scene = {key: part for make, arguments in scenes for key, part in make(state, *arguments).items()}
        except InputError as error:
            return rendered({"answer": Sentence(str(error))}), None
        return rendered(scene), getattr(state, "solution", None)


@lru_cache(maxsize=4)
def _memory(subject: Subject) -> dict[Hashable, Any]:
    """The results of the subjects that were worked on last, for their next parts."""
    return {}


class _TooSlow(Exception):
    pass


class Frames:
    """`parts` are gzipped JSON: some more frames, the tipping points so far, and the `state`. One thread adds to them.

    The state is "rough" once there are frames from end to end, and "ready" when all are made or the time is up.
    """

    def __init__(self, plan: FramePlan) -> None:
        self.plan, self.parts = plan, list[bytes]()
        self.state: State = "waiting"
        self._steps = np.arange(len(plan.values))
        self._gaps = np.full(len(plan.values), len(plan.values))  # from each step to the nearest that has been tried
        self._seconds = list[float]()
        self._unsent = dict[int, dict[str, object]]()
        self._solutions = dict[int, Solution | None]()  # of the steps that have frames
        self._tips = dict[tuple[int, int], list[str]]()  # between neighbours among those

    @property
    def is_finished(self) -> bool:
        return self.state in ("ready", "too large")

    def add_part(self, near: int, progress: Progress) -> None:
        """The thumb is at the step `near`. When `progress` raises, the frames so far wait for the next call."""
        spent, (shortest, longest) = sum(self._seconds), PART_SECONDS
        until = spent + min(max(spent, shortest), longest)
        while (state := self._state()) in ("waiting", "rough") and sum(self._seconds) <= until:
            self._try(self._next(min(near, len(self._steps) - 1)), progress)
        tips = [(*ends, self._told(*ends, event)) for ends in sorted(self._tips) for event in self._tips[ends]]
        part = {"state": state, "frames": self._unsent, "tips": tips if state in ("rough", "ready") else []}
        self.parts.append(gzip.compress(json.dumps(part, separators=(",", ":")).encode(), 6))
        self.state, self._unsent = state, {}
        if self.is_finished:
            self._solutions.clear()

    def _state(self) -> State:
        spent, made = sum(self._seconds), len(self._solutions)
        if spent > MOST_SECONDS or not self._gaps.any() or (self._seconds and not made):
            return "ready" if made >= min(_FEWEST_FRAMES, len(self._steps)) else "too large"
        return "rough" if spent > ROUGH_SECONDS else "waiting"

    def _next(self, near: int) -> int:
        """First the steps of the first pass, then gaps with a tipping point, then the others: the widest first."""
        stride = max(1, math.ceil(len(self._steps) * statistics.median(self._seconds or [0]) / ROUGH_SECONDS))
        urgency = np.minimum(self._gaps, stride).astype(float)
        middles = [(low + high) // 2 for (low, high), events in self._tips.items() if events]
        urgency[middles] = np.maximum(urgency[middles], stride - 1 / (1 + self._gaps[middles]))
        urgency[[0, near, -1]] = stride
        urgency[self._gaps == 0] = 0
        return int(np.lexsort((abs(self._steps - near), -urgency))[0])

    def _try(self, step: int, progress: Progress) -> None:
        start, value = time.thread_time(), self.plan.values[step]

        def check(_: float = 0.0) -> None:
            progress(0.0)
            if time.thread_time() - start > SLOWEST_FRAME:
                raise _TooSlow

        try:
            check()
            frame, solution = self.plan.at(value, Results.here(check, _memory(self.plan.subject)))
        except _TooSlow:
            pass  # a neighbour's frame stands in, marked as such
        else:
            self._unsent[step] = {"text": self.plan.write(value), "html": frame}
            self._place(step, solution)
        self._gaps = np.minimum(self._gaps, abs(self._steps - step))
        self._seconds.append(time.thread_time() - start)

    def _place(self, step: int, solution: Solution | None) -> None:
        """Between its neighbours, whose tipping points now lie on one side of it or the other."""
        below = max((other for other in self._solutions if other < step), default=step)
        above = min((other for other in self._solutions if other > step), default=step)
        self._solutions[step] = solution
        self._tips.pop((below, above), None)
        for low, high in ((below, step), (step, above)):
            if low < high:
                self._tips[low, high] = tips_between(self._solutions[low], self._solutions[high])

    def _told(self, low: int, high: int, event: str) -> str:
        first, second = (self.plan.write(self.plan.values[step]) for step in (low, high))
        return self.plan.wording.say("tip", low=first, high=second, event=event)


shared = lru_cache(maxsize=32)(Frames)  # visitors with equal plans get the same
