"""A view at every step of one slider, as HTML that the browser swaps in."""

import gzip
import json
import re
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Protocol

from gtrank.analysis.market.change import FEW
from gtrank.analysis.market.solution import Solution
from gtrank.basics.errors import InputError
from gtrank.model.levers import steps
from gtrank.model.scenario import Scenario
from gtrank.report.parts import Scene
from gtrank.report.scenes.frames import rendered, tips_between
from gtrank.report.scenes.results import Results
from gtrank.solvers.budget import Progress

MOST_STEPS = 400
MOST_SECONDS = 6.0  # of processor time for one slider's frames
_START_SECONDS = 1.5  # beyond that, for libraries that load on first use
_STRIDE = 10
_NUMBER = re.compile(r"(\d+(?:\.\d+)?)")
Call = tuple[Callable[..., Scene], tuple[Hashable, ...]]  # a function, and what it takes after the subject's state


class Subject(Protocol):
    """All that a view depends on, apart from one slider's value. Equal subjects share their frames."""

    @property
    def scenario(self) -> Scenario | None:
        """The market that each frame solves, if any."""

    def at(self, value: float, results: Results) -> Any:
        """What the view's scenes are made from. The tipping points are those of its `solution`, if it has one."""


@dataclass(frozen=True)
class FramePlan:
    subject: Subject
    low: float
    high: float
    step: float
    scenes: tuple[Call, ...]

    @property
    def values(self) -> tuple[float, ...]:
        return steps(self.low, self.high, self.step)


class _TooLarge(Exception):
    pass


def frame(plan: FramePlan, state: object) -> dict[str, str]:
    return rendered({key: part for make, more in plan.scenes for key, part in make(state, *more).items()})


def _rendered(plan: FramePlan, progress: Progress) -> list[tuple[dict[str, str], Solution | None]]:
    """The steps are taken in strides, so that a slow stretch at one end is not taken for the pace of them all."""
    values, start, done = plan.values, time.thread_time(), 0.0
    market = plan.subject.scenario
    if len(values) > MOST_STEPS + 1 or (market and max(len(market.publishers), len(market.topics)) > FEW):
        raise _TooLarge

    def check(_: float = 0.0) -> None:
        progress(done)
        if time.thread_time() - start > _START_SECONDS + MOST_SECONDS * done:
            raise _TooLarge

    results, found = Results.here(check), dict[int, tuple[dict[str, str], Solution | None]]()
    for place in sorted(range(len(values)), key=lambda place: place % _STRIDE):
        done = len(found) / len(values)
        check()
        try:
            state = plan.subject.at(values[place], results)
            found[place] = frame(plan, state), getattr(state, "solution", None)
        except InputError:  # the page says why, once the slider is let go here
            found[place] = {}, None
    return [found[place] for place in range(len(values))]


def _differences(frames: Sequence[Mapping[str, str]]) -> dict[str, Any]:
    """A frame lists the parts that differ from the frame before, each as a shape's place and the numbers that fill it.

    A shape is the text between the numbers. A part that is gone is null.
    """
    shapes: dict[tuple[str, ...], int] = {}

    def filled(text: str) -> list[object]:
        pieces = _NUMBER.split(text)
        return [shapes.setdefault(tuple(pieces[::2]), len(shapes)), *pieces[1::2]]

    changes = [
        dict.fromkeys(old.keys() - new.keys())
        | {key: filled(text) for key, text in new.items() if text != old.get(key)}
        for old, new in pairwise([{}, *frames])
    ]
    return {"shapes": list(shapes), "frames": changes}


def packed(plan: FramePlan, progress: Progress) -> bytes:
    """Gzipped JSON. A view that is too large has no frames."""
    try:
        frames, solutions = zip(*_rendered(plan, progress), strict=True)
    except _TooLarge:
        frames, solutions = (), ()
    tips = [(step, event) for step, ends in enumerate(pairwise(solutions), 1) for event in tips_between(*ends)]
    return gzip.compress(json.dumps(_differences(frames) | {"tips": tips}, separators=(",", ":")).encode(), 6)
