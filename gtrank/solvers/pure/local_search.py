"""Some pure equilibria of a game too large to search: best responses from many starts."""

import numpy as np

from gtrank.basics.arrays import Bools, Ints
from gtrank.model.game import Game
from gtrank.model.games import as_listed
from gtrank.model.listed_game import ListedGame
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import EXHAUSTIVE_SHARE, Budget
from gtrank.solvers.pure import by_entry, groups
from gtrank.solvers.result import Certainty, Equilibria, Found

METHOD = "best responses from many starts"
_FEWEST_PASSES, _MOST_PASSES = 10, 30  # the first is for when the budget has run out
# A start is worth nothing until it rests, so those passes may overspend: by so many budgets, or so many cells.
_OVERDRAFT, _LEAST_OVERDRAFT = 5, 7e7
_GENERATIONS = 12
_MOST_STARTS = 1000
_CELLS_AT_ONCE = 100_000


def solve(game: Game, wanted: Certainty, budget: Budget, known: Equilibria | None) -> Equilibria | None:
    """With what an exhaustive search leaves of the budget, or twice that when none could begin."""
    if by_entry.is_wanted(game):
        return None
    rest = 1 - EXHAUSTIVE_SHARE
    allowed = budget.part(rest * (1 if known else 2) / game.cell_cost, EXHAUSTIVE_SHARE, rest)
    return search(as_listed(game), allowed, known, np.random.default_rng(0))


def search(game: ListedGame, budget: Budget, known: Equilibria | None, rng: np.random.Generator) -> Equilibria:
    """Add to the `known` equilibria. Half the starts are random; the rest shake the worst and the best so far."""
    a_pass = game.pass_cells
    fewest = 4 if 4 * a_pass < budget.left else 2 if a_pass < budget.left else 1
    overdraft = max(_OVERDRAFT * budget.left, _LEAST_OVERDRAFT / game.cell_cost)
    batch = int(np.clip(budget.left / (_GENERATIONS * 4 * a_pass), fewest, _MOST_STARTS))
    best_known = known.groups if known else Found.none(game.publishers)
    reached = np.zeros((0, game.publishers), dtype=np.int64)
    for generation in range(4 * _GENERATIONS):
        if (generation and budget.left <= 0) or 3 * a_pass > budget.left + overdraft:
            break
        starts = rng.integers(game.shape, size=(batch, game.publishers))
        if len(best_known.size):
            parents = best_known.profiles[rng.choice([0, 0, 0, -1], batch // 2)]
            starts[: batch // 2] = _shaken(game, parents, rng)
        fresh = np.unique(groups.canonical(game, _settled(game, starts, budget, overdraft, rng)), axis=0)
        reached = np.concatenate((reached, fresh))
        found = groups.valued(game, fresh, groups.swaps(game, fresh))
        merged = groups.grouped(game, groups.joined([best_known, found]), np.maximum)
        best_known = groups.listed(merged, 0, Certainty.ANY, METHOD).groups
    count = max(int(groups.swaps(game, np.unique(reached, axis=0)).sum()), int(best_known.size.sum()))
    if known is None:
        return groups.listed(best_known, count, Certainty.ANY, METHOD)
    return groups.listed(best_known, max(count, known.count), Certainty.ANY, f"{known.method}, then {METHOD}")


def _shaken(game: ListedGame, profiles: Ints, rng: np.random.Generator) -> Ints:
    """In each profile two publishers swap choices, and in half of them two more do."""
    for step in (1, 2):
        rows = np.arange(0, len(profiles), step)[:, None]
        pair = rng.integers(game.publishers, size=(len(rows), 2))
        profiles[rows, pair] = profiles[rows, pair[:, ::-1]]
    return profiles % np.array(game.shape)


def _settled(game: ListedGame, profiles: Ints, budget: Budget, overdraft: float, rng: np.random.Generator) -> Ints:
    """The profiles at which best responses come to rest: in a whole pass, nobody moved."""
    resting = [profiles[:0]]
    for turn in range(1, _MOST_PASSES + 1):
        moved = _pass(game, profiles, rng.permutation(game.publishers), budget)
        resting.append(profiles[~moved])
        profiles = profiles[moved]
        is_spent = budget.left <= 0 and turn >= _FEWEST_PASSES
        if not len(profiles) or is_spent or len(profiles) * game.pass_cells > budget.left + overdraft:
            break
    return np.concatenate(resting)


def _pass(game: ListedGame, profiles: Ints, queue: Ints, budget: Budget) -> Bools:
    """Each publisher in the queue makes its best reply, in place. Returns the rows in which someone moved.

    Where documents cover few of the topics, several publishers are asked at once. One who would join or leave the same
    topic as an earlier one of them is asked again.
    """
    moved, waiting = np.zeros(len(profiles), dtype=bool), np.ones(profiles.T.shape, dtype=bool)
    at_once = _at_once(game, len(profiles))
    while len(queue):
        some, queue = queue[:at_once], queue[at_once:]
        offers, now = game.offers_to(profiles, some), profiles.T[some]
        budget.spend(len(profiles) * sum(map(game.offer_cells, some.tolist())) + 10_000)
        best, paid = offers.argmax(axis=2), np.take_along_axis(offers, now[..., None], axis=2)[..., 0]
        gains = (offers.max(axis=2) > paid + GAIN) & waiting[some]
        if len(some) > 1 and gains.any():
            change = np.array([game.documents[i][best[k]] - game.documents[i][now[k]] for k, i in enumerate(some)])
            ways = np.array([change > 0, change < 0]) & gains[..., None]
            waiting[some] = (ways & (ways.cumsum(axis=1) > 1)).any(axis=(0, 3))
            queue, gains = np.append(queue, some[waiting[some].any(axis=1)]), gains & ~waiting[some]
        profiles.T[some] = np.where(gains, best, now)
        moved |= gains.any(axis=0)
    return moved


def _at_once(game: ListedGame, rows: int) -> int:
    covered = np.count_nonzero(game.documents[0][-2:], axis=1).max(initial=1)
    return int(max(1, min(len(game.demand) / (2 * covered), _CELLS_AT_ONCE / (rows * game.offer_cells(0)))))
