"""Every extreme equilibrium of a two-publisher game, by vertex enumeration on nashpy's polytopes.

Ranking games are full of ties, on which nashpy's own enumerations miss equilibria or fail. So payoffs are rescaled to
lie between 1 and 2, each polytope is built once, and a pair of vertices is kept by checking its regret. Welfare is
bilinear, so its worst and best values over all equilibria lie at these extreme ones.
"""

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.model.game import Game
from gtrank.model.listed_game import ListedGame
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import Budget
from gtrank.solvers.result import Certainty, Equilibria, Found
from gtrank.solvers.table import Table, mixed_result, small_table, undominated

MOST_CHOICES = 12  # a publisher's choices, once the dominated ones are gone; the vertices double with each


def solve(game: Game, wanted: Certainty, budget: Budget, known: Equilibria | None) -> Equilibria | None:
    """Where there are too many choices, only the `known` pure equilibria."""
    if game.publishers != 2 or not isinstance(game, ListedGame) or not (table := small_table(game)):
        return None
    profiles = (known.groups if known else Found.none(2)).profiles
    pure = [np.eye(choices)[chosen] for choices, chosen in zip(game.shape, profiles.T, strict=True)]
    if corners := extreme_equilibria(table):
        # A pure equilibrium within the tolerance may be just dominated, and so missing from the exact corners.
        both = [np.vstack(pair) for pair in zip(corners, pure, strict=True)]
        return mixed_result(table, both, wanted, Certainty.ALL, "vertex enumeration")
    return known and mixed_result(table, pure, wanted, Certainty.ANY, "pure equilibria only")


def extreme_equilibria(table: Table) -> tuple[Floats, Floats] | None:
    """The two publishers' strategies, one equilibrium a row. None when the game is too large or too delicate."""
    from scipy.spatial import QhullError

    rows, columns = undominated(table, 2 * GAIN)
    if max(len(rows), len(columns)) > MOST_CHOICES:
        return None
    first, second = (payoff[np.ix_(rows, columns)] for payoff in table.payoff)
    try:
        x, y = _vertices(second.T), _vertices(first)
    except QhullError:
        return None
    # In an equilibrium each publisher uses only best replies to the other. Sets of choices are bit masks.
    uses_x, uses_y = _masks(x > 0), _masks(y > 0)
    poor_for_x, poor_for_y = _masks(_poor(y @ first.T)), _masks(_poor(x @ second))
    pairs = [
        (index, partner)
        for index, (uses, poor) in enumerate(zip(uses_x, poor_for_y, strict=True))
        for partner in np.flatnonzero((uses & poor_for_x | uses_y & poor) == 0)
    ]
    if not pairs:
        return None
    left, right = np.array(pairs).T
    strategies = [np.zeros((len(pairs), choices)) for choices in table.welfare.shape]
    strategies[0][:, rows], strategies[1][:, columns] = x[left], y[right]
    return strategies[0], strategies[1]


def _masks(chosen: np.ndarray) -> Ints:
    return (chosen @ (1 << np.arange(chosen.shape[1]))).astype(np.uint16)


def _poor(offers: Floats) -> np.ndarray:
    return offers < offers.max(axis=1, keepdims=True) - GAIN


def _vertices(rival_payoff: Floats) -> Floats:
    """The distinct mixed strategies at the corners of a best-reply polytope. `rival_payoff` is (replies, choices)."""
    from nashpy.polytope import build_halfspaces
    from scipy.spatial import HalfspaceIntersection

    choices = rival_payoff.shape[1]
    if choices == 1:
        return np.ones((1, 1))
    # Taking a constant off a column changes no best reply, and leaves only the differences that matter.
    payoff = rival_payoff - rival_payoff.min(axis=0)
    payoff = 1 + payoff / max(payoff.max(), GAIN)
    inside = np.full(choices, 1 / (3 * choices))
    corners = HalfspaceIntersection(build_halfspaces(_distinct(payoff, 12)), inside).intersections
    corners = corners[corners.sum(axis=1) > 0.25]  # all but the origin
    corners = np.where(corners > 1e-11, corners, 0.0)
    corners /= corners.sum(axis=1, keepdims=True)
    return _distinct(corners, 9)


def _distinct(rows: Floats, digits: int) -> Floats:
    """The first of each set of rows that are equal to so many digits, sorted."""
    first = {tuple(row): place for place, row in reversed(list(enumerate(rows.round(digits).tolist())))}
    return rows[[first[row] for row in sorted(first)]]
