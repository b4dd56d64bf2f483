"""The logit equilibrium that fits a class best: maximum likelihood along the principal branch.

The log-likelihood of a noise is `sum counts[i][c] log P[i](c)`. It can have several peaks, and it jumps where the
branch turns back, so it is searched on a grid, which is then made finer where it matters. The search is in care, one
over the noise, since dice are then the point 0.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from gtrank.analysis.market.mistakes import LEAST_NOISE, branch
from gtrank.basics.arrays import Floats, Strategies
from gtrank.model.games import as_listed, game_of
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Progress, part_of, silent
from gtrank.solvers.size import has_logit

Verdict = Literal["noise", "dice", "no mistakes", "at most", "any noise"]
_GRID = np.geomspace(0.1, 1 / LEAST_NOISE, 57).tolist()
_REFINEMENTS, _PARTS, _PEAKS = 2, 8, 3  # which leaves neighbours under 0.6% apart
_EFFORT = 1.5  # for one pass along the branch
_REACH = _EFFORT / 10  # a pass over the grid takes about ten times the work of reaching one noise
_SAME = 1e-7  # in the log-likelihood of one move
_PLAUSIBLE = 1.92  # half of the 95% point of chi-squared with one degree of freedom


@dataclass(frozen=True)
class Fit:
    """`noise` is in the unit of payoffs: infinite for "dice", and 0 for "no mistakes".

    The branch was followed down to the noise `reached`, which is 0 at its end. The verdict is "at most" where the best
    fit lies at an earlier stop, and "any noise" where all fit alike. `low` and `high` span the 95% likelihood interval.
    """

    verdict: Verdict
    noise: float
    low: float
    high: float
    reached: float
    log_likelihood: float
    strategies: Strategies
    welfare: float


class _Point(NamedTuple):
    care: float
    log_likelihood: float
    strategies: Strategies
    welfare: float

    @property
    def noise(self) -> float:
        return 1 / self.care if self.care else math.inf


def fit(scenario: Scenario, counts: Sequence[Sequence[int]], progress: Progress = silent) -> Fit | None:
    """`counts[i][c]` students chose c in role i. None without any, or where the branch is out of reach."""
    made = np.concatenate(counts)
    if not made.any() or not has_logit(scenario, _REACH):
        return None

    def point(care: float, strategies: Strategies, welfare: float) -> _Point:
        chances = np.maximum(np.concatenate(strategies), np.finfo(float).tiny)
        return _Point(care, float(made @ np.log(chances)), strategies, welfare)

    def along(cares: list[float], step: int) -> list[_Point]:
        report = part_of(progress, step / (1 + _REFINEMENTS), 1 / (1 + _REFINEMENTS))
        found = branch(scenario, [1 / care for care in cares], _EFFORT, report)
        return [point(care, at.strategies, at.welfare) for care in cares if (at := found.get(1 / care))]

    dice = tuple((1 / len(row),) * len(row) for row in counts)
    welfare = as_listed(game_of(scenario)).mixed_offers(tuple(map(np.array, dice)))[1]
    points, same = [point(0.0, dice, welfare), *along(_GRID, 0)], _SAME * made.sum()
    if len(points) == 1:
        return None
    for step in range(1, 1 + _REFINEMENTS):
        gaps = _worth_refining(np.array([at.log_likelihood for at in points]), same)
        finer = [np.linspace(points[gap].care, points[gap + 1].care, _PARTS + 1)[1:-1] for gap in gaps]
        points = sorted(points + along(np.concatenate(finer).tolist(), step)) if finer else points
    return _best(points, same)


def _worth_refining(heights: Floats, same: float) -> list[int]:
    """The gaps beside the highest peaks and at the two ends of the interval. Gap k follows point k."""
    rise, inside = np.diff(heights), np.flatnonzero(heights >= heights.max() - _PLAUSIBLE)
    peaks = np.flatnonzero(np.append(True, rise > 0) & np.append(rise <= 0, True) & (heights > heights[-1] + same))
    highest = peaks[np.argsort(-heights[peaks])[:_PEAKS]]
    return sorted({int(gap) for gap in (*(highest - 1), *highest, inside[0] - 1, inside[-1]) if 0 <= gap < len(rise)})


def _best(points: list[_Point], same: float) -> Fit:
    """An end of the branch is preferred to a point that is no better."""
    first, last, best = points[0], points[-1], max(points, key=lambda at: at.log_likelihood)
    top = best.log_likelihood
    reached = 0.0 if last.care == _GRID[-1] or last.log_likelihood >= -same else last.noise
    verdict: Verdict = "noise"
    if first.log_likelihood >= top - same:
        is_flat = not reached and all(at.log_likelihood >= top - same for at in points)
        verdict, best = "any noise" if is_flat else "dice", first
    elif last.log_likelihood >= top - same:
        verdict, best = "at most" if reached else "no mistakes", last
    inside = [at for at in points if at.log_likelihood >= top - _PLAUSIBLE]
    noise, low = 0.0 if verdict == "no mistakes" else best.noise, 0.0 if inside[-1] is last else inside[-1].noise
    return Fit(verdict, noise, low, inside[0].noise, reached, best.log_likelihood, best.strategies, best.welfare)
