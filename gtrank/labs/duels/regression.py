"""Best-response regression (Ben-Porat and Tennenholtz 2017): the line that wins most points from least squares.

A line wins a point when its error there is strictly smaller. To win, it must differ from least squares in the
direction of the point's residual; and a small enough step wins every point where it does. So a best response is a
best linear classifier of the residuals' signs.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from gtrank.basics import checks
from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError, quoted
from gtrank.labs.duels import classifiers
from gtrank.solvers.budget import Progress

MOST_POINTS = 50_000
MOST_INPUTS = 50
MOST_EXACT_POINTS = 2_000
LARGEST_VALUE = 1e100


@dataclass(frozen=True, eq=False)
class Line:
    """The prediction `intercept + inputs @ slopes`."""

    intercept: float
    slopes: Floats

    def predict(self, inputs: ArrayLike) -> Floats:
        """One prediction for each row of the (points, inputs) array, or for each value of a single input."""
        rows = _rows(inputs)
        if rows.shape[1] != len(self.slopes):
            raise InputError(f"The line was fitted to {len(self.slopes)} inputs a point, not {rows.shape[1]}.")
        return self.intercept + rows @ self.slopes


@dataclass(frozen=True, eq=False)
class Tally:
    """A duel on some points. `winner[i]` is 1 where the challenger is closer, -1 where least squares is, else 0."""

    winner: np.ndarray
    challenger_squared_error: float
    least_squares_squared_error: float

    @property
    def points(self) -> int:
        return len(self.winner)

    @property
    def wins(self) -> int:
        return int((self.winner > 0).sum())

    @property
    def losses(self) -> int:
        return int((self.winner < 0).sum())

    @property
    def score(self) -> float:
        """The share of points that the challenger wins."""
        return self.wins / self.points


@dataclass(frozen=True, eq=False)
class RegressionDuel:
    """Least squares, its challenger, and their duel on the points they were fitted to.

    No line wins more than `most_wins` of those points; with several inputs, the exact solver's bound covers the lines
    that keep its margin. `solver_wins` is what that solver found, if it ran.
    """

    least_squares: Line
    challenger: Line
    training: Tally
    most_wins: int
    fast_wins: int
    solver_wins: int | None

    @property
    def proven_best(self) -> bool:
        return self.training.wins == self.most_wins

    def tally(self, inputs: ArrayLike, target: ArrayLike) -> Tally:
        """The same two lines on other points, such as held-out ones."""
        return _tally(self.least_squares, self.challenger, *checked_points(inputs, target, fewest=1))


def regression_duel(
    inputs: ArrayLike,
    target: ArrayLike,
    *,
    solver: Literal["fast", "exact"] = "fast",
    seconds: float = 5.0,
    progress: Progress | None = None,
) -> RegressionDuel:
    """Fit least squares to (points, inputs) `inputs` and (points,) `target`, and find the line that beats it most.

    The fast solver is exact for one input and a local search for more. The exact solver also runs a mixed-integer
    program for about `seconds` at most, and keeps the better line. It tells `progress` the share of time used.
    """
    rows, values = checked_points(inputs, target, fewest=2)
    if solver not in ("fast", "exact"):
        raise InputError(f'The solver must be "fast" or "exact", not {quoted(solver)}.')
    checks.number("The time limit in seconds", seconds, 0.01, 3600)
    if solver == "exact" and len(values) > MOST_EXACT_POINTS:
        raise InputError(f"The exact solver takes at most {MOST_EXACT_POINTS:,} training points, not {len(values):,}.")

    centre, basis = _whitening(rows)
    design = np.c_[np.ones(len(rows)), (rows - centre) @ basis]

    def line(weights: Floats) -> Line:
        slopes = basis @ weights[1:]
        return Line(float(weights[0] - centre @ slopes), slopes)

    # The design's columns are orthogonal, so the normal equations are well conditioned.
    fitted = np.linalg.solve(design.T @ design, design.T @ (values - values.mean()))
    fitted[0] += values.mean()
    least_squares = line(fitted)
    residuals = _residuals(least_squares, rows, values)
    design, residuals = design[residuals != 0], residuals[residuals != 0]
    if not len(residuals):
        tie = _tally(least_squares, least_squares, rows, values)
        return RegressionDuel(least_squares, least_squares, tie, 0, 0, 0 if solver == "exact" else None)
    signs = np.sign(residuals)

    def challenge(weights: Floats) -> tuple[Line, Tally]:
        """Step along `weights` as far as possible without passing any point that is won."""
        won = classifiers.right(design, signs, weights)
        step = (residuals[won] / (design[won] @ weights)).min() if won.any() else 0.0
        challenger = line(fitted + step * weights)
        return challenger, _tally(least_squares, challenger, rows, values)

    scan_is_exact = design.shape[1] <= 2
    weights = (classifiers.scan if scan_is_exact else classifiers.search)(design, signs)
    challenger, training = challenge(weights)
    # The residuals are orthogonal to every line, so no line agrees with all their signs.
    most_wins = int(classifiers.right(design, signs, weights).sum()) if scan_is_exact else len(signs) - 1
    fast_wins, solver_wins = training.wins, None
    if solver == "exact":
        weights, bound = classifiers.solve(design, signs, seconds, progress)
        found, tally = challenge(weights)
        solver_wins = tally.wins
        if solver_wins > fast_wins:
            challenger, training = found, tally
        # A line that beats the bound has a thinner margin than the program allows, so the bound does not apply.
        if not scan_is_exact and bound >= training.wins:
            most_wins = min(bound, most_wins)
    return RegressionDuel(least_squares, challenger, training, max(most_wins, training.wins), fast_wins, solver_wins)


def checked_points(inputs: ArrayLike, target: ArrayLike, fewest: int) -> tuple[Floats, Floats]:
    """The (points, inputs) and (points,) arrays, within the limits of size."""
    rows, values = _rows(inputs), checks.finite_array(target, "The target must be a list of numbers, all finite.", (1,))
    if len(rows) != len(values):
        raise InputError(f"There are {len(rows):,} rows of inputs but {len(values):,} target values.")
    if not fewest <= len(values) <= MOST_POINTS:
        raise InputError(f"The duel needs {fewest} to {MOST_POINTS:,} points, not {len(values):,}.")
    if not 1 <= rows.shape[1] <= MOST_INPUTS:
        raise InputError(f"The duel needs 1 to {MOST_INPUTS} inputs, not {rows.shape[1]:,}.")
    if max(np.abs(rows).max(), np.abs(values).max()) > LARGEST_VALUE:
        raise InputError(f"The data holds a number beyond {LARGEST_VALUE:g}; use a larger unit.")
    return rows, values


def _rows(inputs: ArrayLike) -> Floats:
    complaint = "The inputs must be a list of numbers, or of equally long rows of numbers, all finite."
    array = checks.finite_array(inputs, complaint, (1, 2))
    return array[:, None] if array.ndim == 1 else array


def _whitening(rows: Floats) -> tuple[Floats, Floats]:
    """`(rows - centre) @ basis` has uncorrelated columns of variance 1. Constant and redundant inputs drop out."""
    centre, spread = rows.mean(axis=0), np.ptp(rows, axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1 / LARGEST_VALUE)
    _, sizes, directions = np.linalg.svd(np.linalg.qr((rows - centre) * scale, mode="r"), full_matrices=False)
    kept = sizes > 1e-9 * sizes[0]
    return centre, scale[:, None] * directions[kept].T * np.sqrt(len(rows)) / sizes[kept]


def _residuals(line: Line, rows: Floats, values: Floats) -> Floats:
    """Target minus prediction, and exactly 0 where the difference is only rounding."""
    residuals = values - line.predict(rows)
    return np.where(np.abs(residuals) > 100 * _rounding(line, rows, values), residuals, 0.0)


def _rounding(line: Line, rows: Floats, values: Floats) -> float:
    """About the largest rounding error in a residual."""
    terms = abs(line.intercept) + np.abs(rows) @ np.abs(line.slopes) + np.abs(values)
    return float(np.finfo(float).eps * terms.max())


def _tally(least_squares: Line, challenger: Line, rows: Floats, values: Floats) -> Tally:
    theirs, ours = _residuals(least_squares, rows, values), _residuals(challenger, rows, values)
    lead = np.abs(theirs) - np.abs(ours)
    winner = np.where(np.abs(lead) > 2 * _rounding(least_squares, rows, values), np.sign(lead), 0).astype(int)
    return Tally(winner, float(np.mean(ours**2)), float(np.mean(theirs**2)))
