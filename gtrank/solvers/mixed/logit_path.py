"""One mixed equilibrium of a small game with any number of publishers, checked by its regret.

Let each publisher choose with chances proportional to `prior * exp(care * payoff)`. With no care the priors solve this;
as care grows, the solutions form a path that ends in an equilibrium (McKelvey and Palfrey's logit equilibria). The path
is followed in the logarithms of the chances, as Turocy proposed. Random priors keep it from forking under ties. Now and
then the choices in use are made to pay exactly alike, and the result is kept if nobody gains by moving.
"""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from gtrank.basics.arrays import Floats, expected
from gtrank.model.game import Game
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import Budget
from gtrank.solvers.result import Certainty, Equilibria
from gtrank.solvers.table import Table, mixed_result, regret, small_table, undominated

_MOST_CARE = 1e12
_PATIENCE = 150  # steps without care growing threefold; then another prior is tried
_MOST_CHOICES = 600  # in all; each step solves a linear system of this size


def solve(game: Game, wanted: Certainty, budget: Budget, known: Equilibria | None) -> Equilibria | None:
    if known or not (table := small_table(game)):
        return None
    found = one_equilibrium(table, budget.part(1), np.random.default_rng(0))
    rows = [strategy[None] for strategy in found] if found else [np.zeros((0, choices)) for choices in game.shape]
    return mixed_result(table, rows, wanted, Certainty.ANY, "logit path, verified")


def one_equilibrium(table: Table, budget: Budget, rng: np.random.Generator) -> tuple[Floats, ...] | None:
    """Each publisher's strategy, or None when none was reached within the budget."""
    alive = undominated(table, 2 * GAIN)
    if sum(map(len, alive)) > _MOST_CHOICES:
        return None
    payoff = np.array([pay[np.ix_(*alive)] for pay in table.payoff])
    game = _Logit(payoff / max(float(np.ptp(payoff)), GAIN), budget)
    spread = 0.25
    while budget.left > 0:
        spread = min(2 * spread, 8.0)
        for chances in game.path(rng.normal(0, spread, len(game.owner))):
            for candidate in (game.levelled(chances, 1e-3), game.levelled(chances, 1e-7), chances):
                strategies = tuple(np.zeros(choices) for choices in table.welfare.shape)
                for strategy, choices, weights in zip(strategies, alive, game.split(candidate), strict=True):
                    strategy[choices] = np.where(weights > 1e-11, weights, 0)
                    strategy /= strategy.sum()
                if regret(table, strategies) <= GAIN:
                    return strategies
    return None


class _Logit:
    """All publishers' choices are laid end to end in one vector; a point on the path is their log chances and care."""

    def __init__(self, payoff: Floats, budget: Budget) -> None:
        self.payoff, self.budget = payoff, budget
        self.sizes = payoff.shape[1:]
        self.starts = np.cumsum((0, *self.sizes[:-1]))
        self.blocks = [slice(start, start + size) for start, size in zip(self.starts, self.sizes, strict=True)]
        self.owner = np.repeat(np.arange(len(self.sizes)), self.sizes)
        self.together = self.owner[:, None] == self.owner

    def split(self, chances: Floats) -> tuple[Floats, ...]:
        return tuple(chances[block] for block in self.blocks)

    def offers(self, chances: Floats) -> tuple[Floats, Floats]:
        """What each choice pays, and its slope with respect to each rival's chances."""
        strategies, size = self.split(chances), len(chances)
        offers, slopes = np.zeros(size), np.zeros((size, size))
        for i, j in permutations(range(len(self.sizes)), 2):
            pair = expected(self.payoff[i], strategies, (i, j))
            slopes[self.blocks[i], self.blocks[j]] = pair = pair if i < j else pair.T
            offers[self.blocks[i]] = pair @ strategies[j]
        count = len(self.sizes)
        self.budget.spend(count * self.payoff.size / 8 + 300 * count**3 + size**3 / 50 + 10_000)
        return offers, slopes

    def _log_shares(self, scores: Floats) -> Floats:
        scores = scores - np.maximum.reduceat(scores, self.starts)[self.owner]
        return scores - np.log(self.together @ np.exp(scores))

    def _system(self, point: Floats, prior: Floats) -> tuple[Floats, Floats]:
        """How far a point is off the path, and the derivatives of that."""
        chances, care = np.exp(np.minimum(point[:-1], 1)), point[-1]
        offers, slopes = self.offers(chances)
        wanted = self._log_shares(prior + care * offers)
        change = np.column_stack((care * slopes * chances, offers))
        change -= (self.together * np.exp(wanted)) @ change
        return point[:-1] - wanted, np.eye(len(chances), len(point)) - change

    def path(self, prior: Floats) -> Iterator[Floats]:
        """The chances each time that care has grown threefold: predict along the tangent, then correct."""
        point = np.append(self._log_shares(prior), 0.0)
        last = np.eye(len(point))[-1]
        tangent, side = _tangent(self._system(point, prior)[1], last)
        length, milestone, patience = 0.3, 30.0, _PATIENCE
        while patience and self.budget.left > 0 and 0 <= point[-1] < _MOST_CARE and length > 1e-9:
            patience -= 1
            trial, steps = point + length * tangent, list[float]()
            while len(steps) < 6 and (not steps or 1e-6 < steps[-1] < 0.5 * (steps[-2] if steps[1:] else 2)):
                error, slope = self._system(trial, prior)
                correction = _solved(np.vstack((slope, tangent)), np.append(error, 0))
                trial = trial - correction
                steps.append(float(np.abs(correction / (1 + np.abs(trial))).max()))
            ahead, new_side = _tangent(slope, tangent)
            # A change of orientation means that the step jumped to another branch.
            if steps[-1] > 1e-6 or new_side != side or ahead @ tangent < 0.8:
                length /= 2
                continue
            point, tangent, length = trial, ahead, length * (2 if len(steps) <= 3 else 1.1)
            if point[-1] > milestone:
                milestone, patience = 3 * point[-1], _PATIENCE
                yield np.exp(self._log_shares(point[:-1]))

    def levelled(self, chances: Floats, least: float) -> Floats:
        """Newton's method on the choices with a chance above `least`, so that a publisher's all pay the same."""
        for _ in range(8):
            used = np.flatnonzero(chances > least)
            chances, least = np.where(chances > least, chances, 0), 0
            chances /= self.together @ chances
            offers, slopes = self.offers(chances)
            together = self.together[np.ix_(used, used)]
            spread = np.eye(len(used)) - together / together.sum(axis=1)
            error = spread @ offers[used]
            if np.abs(error).max() < 1e-14:
                break
            chances[used] -= spread @ np.linalg.lstsq(spread @ slopes[np.ix_(used, used)] @ spread, error, 1e-10)[0]
        return chances.clip(0)


def _solved(matrix: Floats, target: Floats) -> Floats:
    try:
        return np.linalg.solve(matrix, target).astype(float)
    except np.linalg.LinAlgError:  # a wild trial step can land where the system is singular
        return np.linalg.lstsq(matrix, target)[0].astype(float)


def _tangent(slope: Floats, previous: Floats) -> tuple[Floats, float]:
    """The unit tangent that goes on in the `previous` direction, and the path's orientation there."""
    system = np.vstack((slope, previous))
    tangent = _solved(system, np.eye(len(system))[-1])
    return tangent / np.linalg.norm(tangent), float(np.linalg.slogdet(system)[0])
