"""A view at every setting of a few controls."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from gtrank.analysis.market.solution import Solution
from gtrank.basics.errors import InputError
from gtrank.report.parts import Scene, Sentence
from gtrank.report.scenes.frames import Frame, rendered, tips_between
from gtrank.solvers.budget import Progress, silent

MOST_FRAMES = 3000
MOST_SECONDS = 120  # of processor time
MOST_MARKUP = 100_000_000  # characters of distinct parts, all of which a browser holds
_START_SECONDS = 5.0  # beyond that, for libraries that load on first use
_STRIDE = 11
REDUCE = "Use fewer steps, one slider, no choice of ranker, or a smaller market."
Setting = tuple[int, ...]  # a position for each control


@dataclass(frozen=True)
class Control:
    """A slider, or else a choice. It has a text for each of its positions."""

    label: str
    texts: tuple[str, ...]
    start: int = 0
    is_slider: bool = True


@dataclass(frozen=True)
class Explorable:
    """`frames` are in the order of `itertools.product`. `tips` say, by control, what happens just below a frame."""

    controls: tuple[Control, ...]
    frames: list[Frame]
    tips: list[dict[int, str]]

    @property
    def first(self) -> Frame:
        sizes = [len(control.texts) for control in self.controls]
        return self.frames[sum(c.start * math.prod(sizes[k + 1 :]) for k, c in enumerate(self.controls))]


def worked_out(
    controls: Sequence[Control],
    at: Callable[[Setting, Progress], tuple[Scene, Solution | None]],
    progress: Progress = silent,
) -> Explorable:
    """`at` gives a setting's scene, and the solution whose tipping points are marked.

    Where it refuses any setting but the first shown, the frame says why. Raises InputError past the limits.
    """
    sizes = [len(control.texts) for control in controls]
    if (count := math.prod(sizes)) > MOST_FRAMES:
        raise InputError(f"This page needs {count:,} frames, and the limit is {MOST_FRAMES:,}. {REDUCE}")
    settings, start = list(product(*map(range, sizes))), tuple(control.start for control in controls)
    frames, solutions, parts = dict[Setting, Frame](), dict[Setting, Solution | None](), dict[str, str]()
    began, size = time.thread_time(), 0

    def check(_: float = 0.0) -> None:
        done = len(frames) / count
        progress(done)
        if time.thread_time() - began > _START_SECONDS + MOST_SECONDS * (done + 1 / count):
            raise _TooMuch(f"This page would take more than {MOST_SECONDS // 60} minutes to make. {REDUCE}")
        if size > MOST_MARKUP * min(done + 0.1, 1):
            raise _TooMuch(f"This page would be too large for a browser. {REDUCE}")

    # In strides, so that a slow stretch at one end is not taken for the pace of them all.
    order = dict.fromkeys((start, *(setting for k in range(_STRIDE) for setting in settings[k::_STRIDE])))
    try:
        for setting in order:
            check()
            try:
                scene, solutions[setting] = at(setting, check)
            except InputError as error:
                if setting == start:
                    raise
                scene, solutions[setting] = {"answer": Sentence(str(error))}, None
            frame = rendered(scene)
            size += sum(len(text) for text in frame.values() if text not in parts)
            frames[setting] = {key: parts.setdefault(text, text) for key, text in frame.items()}
    except _TooMuch as error:
        raise InputError(str(error)) from None
    listed = [solutions[setting] for setting in settings]
    tips = [_tips(listed, sizes, k) if control.is_slider else {} for k, control in enumerate(controls)]
    return Explorable(tuple(controls), [frames[setting] for setting in settings], tips)


class _TooMuch(Exception):
    """No InputError, since those belong to one setting."""


def _tips(solutions: Sequence[Solution | None], sizes: Sequence[int], slider: int) -> dict[int, str]:
    stride = math.prod(sizes[slider + 1 :])
    above = (place for place in range(len(solutions)) if place // stride % sizes[slider])
    found = {place: tips_between(solutions[place - stride], solutions[place]) for place in above}
    return {place: "; ".join(events) for place, events in found.items() if events}
