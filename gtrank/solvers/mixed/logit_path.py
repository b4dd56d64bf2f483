"""Logit equilibria (McKelvey and Palfrey), and the mixed equilibrium in which they end.

Each publisher chooses with chances proportional to `exp(care * payoff)`, where care is one over the noise. With no care
play is uniform; as care grows, the solutions form the principal branch. It can turn back, so it is followed by arc
length, in the logarithms of the chances, as Turocy proposed. To reach its end, the choices in use are now and then made
to pay exactly alike, and the result is kept if nobody gains by moving. Where ties stall the branch, paths from random
priors are tried in its place.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.model.game import Game
from gtrank.model.games import as_listed
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import Budget
from gtrank.solvers.mixed.expected_payoffs import ExpectedPayoffs, cells
from gtrank.solvers.result import Certainty, Equilibria, MixedEquilibrium

METHOD = "logit path, verified"
_MOST_CARE = 1e12
_PATIENCE = 400  # steps without care growing threefold
_FEWEST_STEPS = 40  # the budget must allow so many for a path to be begun
_LARGEST_MOVE = 0.15  # of any chance in one step, so that the path does not jump to another branch
_CLOSE = 1e-3  # a step this short, beside the point's size, may cross a fork


def is_in_reach(game: Game, budget: Budget) -> bool:
    return cells(game) * (game.cell_cost + _FEWEST_STEPS) <= budget.left


def solve(game: Game, wanted: Certainty, budget: Budget, known: Equilibria | None) -> Equilibria | None:
    if known or not is_in_reach(game, budget := budget.part(1)):
        return None
    logit, rng, spread = _Logit(game, budget), np.random.default_rng(0), 0.0
    while budget.left > 0:
        if found := logit.end(rng.normal(0, spread, len(logit.owner))):
            return Equilibria("mixed", Certainty.ANY, METHOD, 1, np.array([found.welfare]), mixed=(found,))
        spread = min(max(2 * spread, 0.5), 8.0)
    return Equilibria("mixed", Certainty.ANY, METHOD, 0, np.zeros(0))


def branch(game: Game, noises: Sequence[float], budget: Budget) -> list[MixedEquilibrium]:
    """Where the principal branch first reaches each noise, from the largest; fewer when the budget runs out."""
    if not is_in_reach(game, budget):
        return []
    logit, found = _Logit(game, budget), list[MixedEquilibrium]()
    cares, prior = [logit.scale / noise for noise in noises], np.zeros(len(logit.owner))
    for point in logit.path(prior, cares):
        while len(found) < len(cares) and point[-1] == cares[len(found)]:
            found.append(logit.valued(np.exp(logit.log_shares(point[:-1]))))
        if len(found) == len(cares):
            break
    return found


class _Logit:
    """A point on the path is the log chances of all choices, and the care, for payoffs divided by `scale`."""

    def __init__(self, game: Game, budget: Budget) -> None:
        self.payoffs, self.budget = ExpectedPayoffs(as_listed(game), budget), budget
        self.scale = max(self.payoffs.spread, GAIN)
        self.starts = np.cumsum((0, *game.shape[:-1]))
        self.owner = np.repeat(np.arange(game.publishers), game.shape)
        self.together = self.owner[:, None] == self.owner

    def offers(self, chances: Floats) -> tuple[Floats, Floats]:
        offers, slopes = self.payoffs.offers(chances)
        return offers / self.scale, slopes / self.scale

    def valued(self, chances: Floats) -> MixedEquilibrium:
        offers = self.payoffs.offers(chances)[0]
        payoff = np.add.reduceat(offers * chances, self.starts)
        regret = max(0.0, float((np.maximum.reduceat(offers, self.starts) - payoff).max()))
        strategies = tuple(tuple(strategy.tolist()) for strategy in np.split(chances, self.starts[1:]))
        return MixedEquilibrium(strategies, self.payoffs.expected_welfare(chances), tuple(payoff.tolist()), regret)

    def log_shares(self, scores: Floats) -> Floats:
        scores = scores - np.maximum.reduceat(scores, self.starts)[self.owner]
        return scores - np.log(np.add.reduceat(np.exp(scores), self.starts))[self.owner]

    def _system(self, point: Floats, prior: Floats) -> tuple[Floats, Floats]:
        """How far a point is off the path, and the derivatives of that.

        On it, a publisher's chances sum to 1, and their logarithms less `care * payoff` are all equal.
        """
        chances, care = np.exp(np.minimum(point[:-1], 1)), point[-1]
        offers, slopes = self.offers(chances)
        shares = self.log_shares(point[:-1])
        table = np.column_stack((care * slopes * chances, offers, point[:-1] - prior - care * offers))
        table -= np.add.reduceat(np.exp(shares)[:, None] * table, self.starts)[self.owner]
        return table[:, -1] + point[:-1] - shares, np.eye(len(chances), len(point)) - table[:, :-1]

    def _corrected(self, trial: Floats, prior: Floats, across: Floats, within: float) -> tuple[Floats, Floats, int]:
        """Newton's method at right angles to `across`: the point, the derivatives, and the steps, or 0 if it failed."""
        last = np.inf
        for steps in range(1, 8):
            error, slope = self._system(trial, prior)
            correction = _solved(np.vstack((slope, across)), np.append(error, 0))
            trial = trial - correction
            size = float(np.abs(correction / (1 + np.abs(trial))).max())
            if size <= within:
                return trial, slope, steps
            if not size < min(0.5 * last, 0.3):
                break
            last = size if steps > 1 else np.inf  # at great care, the first step's own error can be as large
        return trial, slope, 0

    def path(self, prior: Floats, stops: Sequence[float] = ()) -> Iterator[Floats]:
        """Each point in turn: predict along the tangent, then correct. It halts exactly at the rising cares `stops`."""
        point, waiting = np.append(self.log_shares(prior), 0.0), sorted(set(stops), reverse=True)
        last = np.eye(len(point))[-1]
        tangent, side = _tangent(self._system(point, prior)[1], last)
        length, milestone, patience = 0.3, 1.0, _PATIENCE
        while patience and self.budget.left > 0 and 0 <= point[-1] < _MOST_CARE and length > 1e-9:
            patience -= 1
            halts = bool(waiting) and point[-1] + length * tangent[-1] >= waiting[-1]
            step = (waiting[-1] - point[-1]) / tangent[-1] if halts else length
            trial, slope, steps = self._corrected(point + step * tangent, prior, last if halts else tangent, 1e-6)
            ahead, new_side = _tangent(slope, tangent)
            moved = np.abs(np.exp(np.minimum(trial[:-1], 1)) - np.exp(point[:-1])).max()
            is_short = step < _CLOSE * (1 + point[-1])
            # A change of orientation is a jump to another branch, unless it survives the shortest steps, as at a fork.
            is_jump = not steps or moved > _LARGEST_MOVE or ahead @ tangent < 0.9 or (new_side != side and not is_short)
            turns = ahead[-1] * tangent[-1] < 0 and not is_short
            if is_jump or (waiting and not halts and trial[-1] + turns * step > waiting[-1]):
                length = step / 2
                continue
            if halts:
                trial[-1] = waiting.pop()
            point, tangent, side = trial, ahead, new_side
            length = length if halts else length * (2 if steps <= 3 and moved < _LARGEST_MOVE / 2 else 1.1)
            if point[-1] > milestone:
                milestone, patience = 3 * point[-1], _PATIENCE
            yield point

    def end(self, prior: Floats) -> MixedEquilibrium | None:
        milestone = 100.0
        for point in self.path(prior):
            if point[-1] > milestone:
                milestone, chances = 3 * point[-1], np.exp(self.log_shares(point[:-1]))
                for least in (1e-3, 1e-7, 0):
                    candidate = self.levelled(chances, least) if least else chances
                    candidate = np.where(candidate > 1e-11, candidate, 0)
                    is_near = np.abs(candidate - chances).max() < _LARGEST_MOVE / 3
                    if is_near and (found := self.valued(candidate / (self.together @ candidate))).regret <= GAIN:
                        return found
        return None

    def levelled(self, chances: Floats, least: float) -> Floats:
        """Newton's method on the choices with a chance above `least`, so that a publisher's all pay the same."""
        least = min(least, float(np.maximum.reduceat(chances, self.starts).min()) / 2)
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
