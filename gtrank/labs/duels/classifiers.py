"""Linear classifiers that get as many signs right as they can.

Every function takes a (points, columns) `design` whose first column is all ones and whose others are centred and
uncorrelated with variance 1, and `signs` of +1 or -1. It finds weights w; point i is right when
`signs[i] * design[i] @ w > 0`.
"""

import math

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.labs.duels import program
from gtrank.solvers.budget import Progress

MARGIN = 1e-4
_ROUNDING = 1e-12
_SEARCH_WORK = 500_000
_SMOOTHED_POINTS = 3_000


def right(design: Floats, signs: Floats, weights: Floats) -> np.ndarray:
    """Which points are on their own side, by more than rounding."""
    return signs * (design @ weights) > _ROUNDING / 10 * np.abs(weights).max()


def most_right(design: Floats, signs: Floats, candidates: list[Floats]) -> Floats:
    """The first of the best candidates."""
    return max(candidates, key=lambda weights: right(design, signs, weights).sum())


def scan(design: Floats, signs: Floats) -> Floats:
    """The best constant, or threshold on the second column. When there are no other columns, nothing is better."""
    axes = np.eye(design.shape[1])
    candidates = [axes[0], -axes[0]]
    candidates += [_best_on_line(design, signs, side * axis, axes[0]) for axis in axes[1:2] for side in (1, -1)]
    return most_right(design, signs, candidates)


def search(design: Floats, signs: Floats) -> Floats:
    """Good weights, quickly and always the same: climb a smoothed count, then scan along random lines."""
    weights = most_right(design, signs, [scan(design, signs), *_smoothed(design, signs)])
    lines = min(600, _SEARCH_WORK // len(signs))
    for direction in np.random.default_rng(0).normal(size=(lines, design.shape[1])):
        moved = _best_on_line(design, signs, weights / np.linalg.norm(weights), direction)
        weights = most_right(design, signs, [moved, weights])
    return weights


def solve(design: Floats, signs: Floats, seconds: float, progress: Progress | None) -> tuple[Floats, int]:
    """The best weights that a mixed-integer program finds in time, and its bound on the points that any get right.

    Minimise `sum(z)` with binary z, `|w| <= 1` and `signs[i] * design[i] @ w + B[i] * z[i] >= MARGIN`, where
    `B[i] = sum(|design[i]|) + MARGIN` lets z[i] give point i up. The bound covers weights that keep that margin.
    """
    from scipy import sparse
    from scipy.optimize import Bounds, LinearConstraint

    points, columns = design.shape
    gives_up = np.r_[np.zeros(columns), np.ones(points)]
    rows = sparse.hstack(
        [sparse.coo_array(signs[:, None] * design), sparse.diags_array(np.abs(design).sum(axis=1) + MARGIN)]
    )
    limits = {"bounds": Bounds(gives_up - 1, 1), "constraints": LinearConstraint(rows, lb=MARGIN)}
    solution = program.solved({"c": gives_up, "integrality": gives_up, **limits}, seconds, progress)
    weights = np.zeros(columns) if solution.x is None else solution.x[:columns]
    fewest_lost = max(solution.mip_dual_bound or 0, 0)
    return weights, points - math.ceil(fewest_lost - 1e-6)


def _best_on_line(design: Floats, signs: Floats, start: Floats, direction: Floats) -> Floats:
    """The best of `start + t * direction`. Each point changes side at one t, so sorting those covers every t."""
    height, slope = signs * (design @ start), signs * (design @ direction)
    moves = slope != 0
    crossings = -height[moves] / slope[moves]
    order = np.argsort(crossings)
    crossings, gained = crossings[order], np.sign(slope[moves])[order].cumsum()
    gaps = np.flatnonzero(np.diff(crossings) > _ROUNDING)
    if not len(gaps):
        return start
    best = gaps[gained[gaps].argmax()]
    return start + crossings[best : best + 2].mean() * direction


def _smoothed(design: Floats, signs: Floats) -> list[Floats]:
    """Maxima of `mean(sigmoid(sharpness * signs * design @ w / |w|))` as the sharpness grows, on evenly spaced rows."""
    from scipy.optimize import minimize
    from scipy.special import expit

    signed = (signs[:, None] * design)[:: math.ceil(len(signs) / _SMOOTHED_POINTS)]

    def loss(weights: Floats, sharpness: float) -> tuple[float, Floats]:
        length = np.linalg.norm(weights)
        unit = weights / length
        wrong = expit(-sharpness * (signed @ unit))
        slope = -sharpness * (wrong * (1 - wrong)) @ signed / len(signed)
        return wrong.mean(), (slope - (slope @ unit) * unit) / length

    found = []
    for weights in (signed.mean(axis=0), *np.random.default_rng(0).normal(size=(3, design.shape[1]))):
        for sharpness in (3, 10, 30, 100) if weights.any() else ():
            weights = minimize(loss, weights, (sharpness,), "L-BFGS-B", jac=True, options={"maxiter": 25}).x
            weights /= np.linalg.norm(weights)
            found.append(weights)
    return found
