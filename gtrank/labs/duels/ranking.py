"""The ranking duel of Immorlica et al. (2011), and its price of competition (Dehghani et al. 2016).

A user wants page i with chance `demand[i]` and picks the engine that ranks it higher; a tie splits the user.
A random ranking matters only through its placement: `placement[i, j]` is the chance that page i is at position j.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gtrank.basics import checks
from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError

Order = tuple[int, ...]
MOST_PAGES = 25
TOLERANCE = 1e-9
MOST_SCORE = 0.5 + 1e-7  # of any ranking, against a lottery that is called unbeatable


@dataclass(frozen=True, eq=False)
class Lottery:
    """Rankings with their chances, likeliest first; the (pages, positions) placement and the welfare they give."""

    orders: tuple[Order, ...]
    chances: tuple[float, ...]
    placement: Floats
    welfare: float


@dataclass(frozen=True, eq=False)
class RankingDuel:
    """A solved duel. An order lists pages from the top, each by its index in `demand`.

    No ranking scores above 1/2 against either lottery. Of all such lotteries, they give the least and most welfare.
    """

    demand: Floats
    prp: Order
    prp_welfare: float
    best_response: Order
    best_score_against_prp: float
    worst_lottery: Lottery
    best_lottery: Lottery

    @property
    def price_of_competition(self) -> float:
        """The welfare of the worst unbeatable lottery over that of the PRP."""
        return min(self.worst_lottery.welfare / self.prp_welfare, 1.0)

    def shares(self, order: Sequence[int], against: Sequence[int] | Lottery | None = None) -> Floats:
        """The share of each page's users that `order` wins from another order, a lottery or, by default, the PRP."""
        if isinstance(against, Lottery):
            rival = against.placement
        else:
            rival = self._placement(self.prp if against is None else against)
        return (self._placement(order) * _winning_chances(rival)).sum(axis=1)

    def score(self, order: Sequence[int], against: Sequence[int] | Lottery | None = None) -> float:
        """The share of all users that `order` wins."""
        return float(self.demand @ self.shares(order, against))

    def welfare(self, order: Sequence[int]) -> float:
        """The mean worth of the wanted page's position, where position j of n is worth n - j."""
        return _welfare(self.demand, self._placement(order))

    def _placement(self, order: Sequence[int]) -> Floats:
        pages = checks.finite_array(order, "The order must be a list of numbers, all finite.", (1,))
        if sorted(pages) != list(range(len(self.demand))):
            raise InputError(f"An order must name each page from 0 to {len(self.demand) - 1} once.")
        return _placement(tuple(pages.astype(int)))


def ranking_duel(demand: ArrayLike) -> RankingDuel:
    """Solve the duel for a demand in any order and any unit. The PRP keeps pages of equal demand in the given order."""
    from scipy.optimize import linear_sum_assignment

    shares = _scaled(demand)
    prp = tuple(np.argsort(-shares, kind="stable").tolist())
    gains = shares[:, None] * _winning_chances(_placement(prp))
    # Of equally good responses, take one that serves users best; the PRP itself when nothing beats it.
    pages, positions = linear_sum_assignment(gains + 1e-13 * np.outer(shares, _worth(len(prp))), maximize=True)
    score = float(gains[pages, positions].sum())
    beaten = score > 0.5 + 1e-12
    return RankingDuel(
        demand=shares,
        prp=prp,
        prp_welfare=_welfare(shares, _placement(prp)),
        best_response=tuple(np.argsort(positions).tolist()) if beaten else prp,
        best_score_against_prp=min(score, 1.0) if beaten else 0.5,
        worst_lottery=_unbeatable(shares, sign=1),
        best_lottery=_unbeatable(shares, sign=-1) if beaten else _lottery(shares, _placement(prp)),
    )


def _scaled(demand: ArrayLike) -> Floats:
    values = checks.finite_array(demand, "The demand must be a list of numbers, all finite.", (1,))
    if not 2 <= len(values) <= MOST_PAGES:
        raise InputError(f"A ranking duel needs 2 to {MOST_PAGES} pages, not {len(values):,}.")
    if values.min() < 0:
        raise InputError(f"The demand for a page must be at least 0, not {values.min():g}.")
    if values.max() == 0:
        raise InputError("Nobody wants any page; give at least one page some demand.")
    values /= values.max()  # so that the sum cannot overflow
    return values / values.sum()


def _placement(order: Order) -> Floats:
    return np.eye(len(order))[:, list(order)]


def _worth(pages: int) -> Floats:
    return np.arange(pages - 1, -1, -1, dtype=float)


def _welfare(demand: Floats, placement: Floats) -> float:
    return float(demand @ placement @ _worth(len(demand)))


def _winning_chances(rival: Floats) -> Floats:
    """The share won by putting page i at position j: `rival[i, j] / 2 + sum of rival[i, k] over k > j`."""
    return 1 - rival.cumsum(axis=1) + rival / 2


def _unbeatable(demand: Floats, sign: int) -> Lottery:
    """The first of the solver's answers that withstands the rival's best response."""
    from scipy.optimize import linear_sum_assignment

    for placement in _minimax(demand, sign):
        lottery = _lottery(demand, placement)
        gains = demand[:, None] * _winning_chances(lottery.placement)
        if gains[linear_sum_assignment(gains, maximize=True)].sum() <= MOST_SCORE:
            return lottery
    raise InputError("The solver found no reliable answer for this demand; round it to fewer digits.")


def _minimax(demand: Floats, sign: int) -> Iterator[Floats]:
    """The unbeatable placement X that minimises `sign * welfare`, in one attempt after another.

    The rival's best response is an assignment problem. By its dual, X scores at least 1/2 against every ranking
    exactly when some u and w have `sum(u) + sum(w) >= 1/2` and, for every page i and position k,
    `u[i] + w[k] <= demand[i] * (X[i, k] / 2 + sum of X[i, j] over j < k)`. The variables are X by rows, u and w.
    """
    from scipy import sparse
    from scipy.optimize import linprog

    n = len(demand)
    identity, ones = sparse.eye_array(n), np.ones((1, n))
    sums = sparse.vstack([sparse.kron(identity, ones), sparse.kron(ones, identity)])
    won = sparse.kron(sparse.diags_array(demand), np.tri(n) - np.eye(n) / 2)
    # The solver's tolerance is absolute, so counting users in thousands makes it a thousand times finer.
    # The value 1/2 is only just reachable, so rounding can make it look out of reach; then allow a sliver less.
    # Near ties beside a page that almost nobody wants can defeat all three, and then coarser counts succeed.
    for users, presolve, shortfall in (
        (1000, False, 0),
        (1000, False, TOLERANCE / 10),
        (1000, False, TOLERANCE),
        (1, True, TOLERANCE),
        (30, True, TOLERANCE),
        (30, False, TOLERANCE),
    ):
        solution = linprog(
            np.r_[sign * users * np.outer(demand, _worth(n)).ravel(), np.zeros(2 * n)],
            A_ub=sparse.block_array([[-users * won, sums.T], [None, sparse.coo_array(-np.ones((1, 2 * n)))]]),
            b_ub=np.r_[np.zeros(n * n), -users * (0.5 - shortfall)],
            A_eq=sparse.hstack([sums, sparse.coo_array((2 * n, 2 * n))]),
            b_eq=np.ones(2 * n),
            bounds=[(0, 1)] * (n * n) + [(None, None)] * (2 * n),
            options={"presolve": presolve, "maxiter": 20 * n * n},  # several times the usual: it can cycle for ever
        )
        if solution.success:
            yield solution.x[: n * n].reshape(n, n)


def _lottery(demand: Floats, placement: Floats) -> Lottery:
    """Birkhoff's decomposition: take out a ranking that fits in what is left, as often as it fits, and repeat."""
    from scipy.optimize import linear_sum_assignment

    left, found = placement.copy(), {}
    while True:
        pages, positions = linear_sum_assignment(np.where(left > TOLERANCE, left, -len(left)), maximize=True)
        chance = left[pages, positions].min()
        if chance <= TOLERANCE:
            break
        found[tuple(np.argsort(positions).tolist())] = float(chance)
        left[pages, positions] -= chance
    orders = tuple(sorted(found, key=lambda order: -round(found[order], 9)))
    total = sum(found.values())
    chances = tuple(found[order] / total for order in orders)
    drawn = np.tensordot(chances, [_placement(order) for order in orders], axes=1)
    return Lottery(orders, chances, drawn, _welfare(demand, drawn))
