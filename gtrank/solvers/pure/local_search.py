"""Some pure equilibria of a game too large to search: best responses from many starts."""

import numpy as np

from gtrank.basics.arrays import Ints
from gtrank.model.game import Game
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import Budget
from gtrank.solvers.pure import groups
from gtrank.solvers.pure.groups import PureEquilibria

METHOD = "best responses from many starts"
_FEWEST_PASSES, _MOST_PASSES = 10, 30  # the first is for when the budget has run out
_GENERATIONS = 12
_MOST_STARTS = 1000


def search(game: Game, budget: Budget, known: PureEquilibria | None, rng: np.random.Generator) -> PureEquilibria:
    """Add to the `known` equilibria. Half the starts are random; the rest shake the worst and the best so far."""
    a_pass = sum(game.offer_cells(publisher) for publisher in range(game.publishers))
    fewest = 4 if 4 * a_pass < budget.left else 2
    batch = int(np.clip(budget.left / (_GENERATIONS * 4 * a_pass), fewest, _MOST_STARTS))
    best_known = known.groups if known else groups.nothing(game)
    reached = np.zeros((0, game.publishers), dtype=np.int64)
    for generation in range(4 * _GENERATIONS):
        if generation and budget.left <= 0:
            break
        starts = rng.integers(game.shape, size=(batch, game.publishers))
        if len(best_known.size):
            parents = best_known.profiles[rng.choice([0, 0, 0, -1], batch // 2)]
            starts[: batch // 2] = _shaken(game, parents, rng)
        fresh = np.unique(groups.canonical(game, _settled(game, starts, budget, rng)), axis=0)
        reached = np.concatenate((reached, fresh))
        found = groups.valued(game, fresh, groups.swaps(game, fresh))
        merged = groups.grouped(game, groups.joined([best_known, found]), np.maximum)
        best_known = groups.listed(merged, 0, False, False, METHOD).groups
    count = max(int(groups.swaps(game, np.unique(reached, axis=0)).sum()), int(best_known.size.sum()))
    if known is None:
        return groups.listed(best_known, count, False, False, METHOD)
    return groups.listed(best_known, max(count, known.count), False, False, f"{known.method}, then {METHOD}")


def _shaken(game: Game, profiles: Ints, rng: np.random.Generator) -> Ints:
    """In each profile two publishers swap choices, and in half of them two more do."""
    for step in (1, 2):
        rows = np.arange(0, len(profiles), step)[:, None]
        pair = rng.integers(game.publishers, size=(len(rows), 2))
        profiles[rows, pair] = profiles[rows, pair[:, ::-1]]
    return profiles % np.array(game.shape)


def _settled(game: Game, profiles: Ints, budget: Budget, rng: np.random.Generator) -> Ints:
    """The profiles at which best responses come to rest: in a whole pass, nobody moved."""
    resting = [profiles[:0]]
    for turn in range(1, _MOST_PASSES + 1):
        moved = np.zeros(len(profiles), dtype=bool)
        for publisher in rng.permutation(game.publishers).tolist():
            offers = game.offers(profiles, publisher)
            budget.spend(len(profiles) * game.offer_cells(publisher) + 10_000)
            gains = offers.max(axis=1) > offers[np.arange(len(profiles)), profiles[:, publisher]] + GAIN
            profiles[gains, publisher] = offers.argmax(axis=1)[gains]
            moved |= gains
        resting.append(profiles[~moved])
        profiles = profiles[moved]
        if not len(profiles) or (budget.left <= 0 and turn >= _FEWEST_PASSES):
            break
    return np.concatenate(resting)
