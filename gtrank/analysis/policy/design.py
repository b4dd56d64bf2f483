"""The settings that a design may choose from, each solved on the user's own numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, product

import numpy as np

from gtrank.analysis.market.compare import rules_key
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.policy.allowance import Allowance
from gtrank.analysis.policy.axes import RANKER, Axis, at_rest, levels
from gtrank.analysis.policy.worst import worst_of
from gtrank.model.levers import RANDOMNESS, Lever
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Progress, part_of, silent

_DRAWS = 3  # for each place that is left; some draws repeat a setting


@dataclass(frozen=True)
class Minimums:
    """The least that the worst equilibrium may have. Fairness is 1 minus the exposure gap."""

    consistency: float = 0.0
    robustness: float = 0.0
    fairness: float = 0.0

    def allow(self, outcome: Outcome) -> bool:
        return all(score(outcome, name) >= minimum - 1e-9 for name, minimum in vars(self).items())


def score(outcome: Outcome, name: str) -> float:
    return 1 - outcome.exposure_gap if name == "fairness" else float(getattr(outcome, name))


@dataclass(frozen=True)
class Candidate:
    """A setting and its worst equilibrium; unless `complete`, the worst found."""

    scenario: Scenario
    outcome: Outcome
    complete: bool


@dataclass(frozen=True)
class Design:
    """`tried` settings of the levers that are `moved`; the `candidates` are those with a known equilibrium.

    Unless it `is_whole`, they are a sample of the grid.
    """

    moved: tuple[Axis, ...]
    tried: int
    is_whole: bool
    candidates: tuple[Candidate, ...]


def design(
    before: Scenario, after: Scenario, moved: Sequence[Axis], allowed: Allowance, progress: Progress = silent
) -> Design:
    """The levers that are not moved stay as in `after`. Where those that are stand now makes no difference."""
    settings, is_whole = _settings(before, at_rest(after, *moved), moved, allowed)
    found = []
    for place, setting in enumerate(settings):
        report = part_of(progress, place / len(settings), 1 / len(settings))
        worst = worst_of(setting, allowed.effort, "outcome", report)
        if worst.outcome:
            found.append(Candidate(setting, worst.outcome, worst.extremes_exact))
    return Design(tuple(moved), len(settings), is_whole, tuple(found))


def _levels(axis: Axis, moved: Sequence[Axis], allowed: Allowance) -> list[float]:
    """A boost's range is twice as long, and a lever that moves alone gets twice the steps, up to 20 to the unit."""
    length = round(axis.high - axis.low) if isinstance(axis, Lever) else 1
    steps = allowed.design_steps if moved[1:] else min(2 * allowed.design_steps, 20)
    return levels(axis, steps * length)


def _settings(
    before: Scenario, start: Scenario, moved: Sequence[Axis], allowed: Allowance
) -> tuple[list[Scenario], bool]:
    """The whole grid when its distinct settings fit the allowance, and otherwise a sample that is always the same.

    The sample begins with the plainest changes: one lever at an end or in the middle, and the others as in `before`.
    """
    grids = [_levels(axis, moved, allowed) for axis in moved]
    size = math.prod(map(len, grids))
    # Without a dial, or at 0, many pairs of ranker and randomness are one rule.
    is_whole = size <= allowed.settings * (1.7 if RANKER in moved and RANDOMNESS in moved else 1)
    rng = np.random.default_rng(0)
    drawn = ([grid[rng.integers(len(grid))] for grid in grids] for _ in range(_DRAWS * allowed.settings))
    old = [axis.value(before) for axis in moved]
    plain = [[*old[:k], value, *old[k + 1 :]] for k, axis in enumerate(moved) for value in levels(axis, 2)]
    found: dict[object, Scenario] = {}
    for values in product(*grids) if is_whole else chain(plain, drawn):
        setting = start
        for axis, value in zip(moved, values, strict=True):
            setting = axis.apply(setting, value)
        found.setdefault(rules_key(setting), setting)
        if len(found) == allowed.settings and not is_whole:
            break
    return list(found.values()), is_whole


def frontier(settings: Sequence[Candidate], against: str) -> list[Candidate]:
    """The settings that no other beats on both welfare and the measure `against`, by falling welfare."""
    front: list[Candidate] = []
    for candidate in sorted(settings, key=lambda c: (-round(c.outcome.welfare, 9), -score(c.outcome, against))):
        if not front or score(candidate.outcome, against) > score(front[-1].outcome, against) + 1e-9:
            front.append(candidate)
    return front
