"""Every pure equilibrium of any game, by going through its payoff table in chunks without storing it.

Identical publishers, and identical documents of one publisher, are visited once and multiplied back into the count.
One publisher, the pivot, is not enumerated: only its best replies to the others go on to be tested.
"""

import math
from itertools import accumulate, combinations_with_replacement
from operator import mul

import numpy as np

from gtrank.basics.arrays import Ints
from gtrank.model.game import Game
from gtrank.model.games import as_listed
from gtrank.model.listed_game import ListedGame
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import EXHAUSTIVE_SHARE, Budget
from gtrank.solvers.pure import groups
from gtrank.solvers.pure.groups import Pool
from gtrank.solvers.result import Certainty, Equilibria

METHOD = "payoff table"
_PROFILES_AT_ONCE = 20_000
_MOST_IN_A_CLASS = 2_000_000  # ways to seat one class of identical publishers; they are held in memory


def solve(game: Game, wanted: Certainty, budget: Budget, known: Equilibria | None) -> Equilibria | None:
    if known:  # a quicker search has been through what the budget allows
        return None
    return search(as_listed(game), budget.part(EXHAUSTIVE_SHARE / game.cell_cost, 0, EXHAUSTIVE_SHARE))


def search(game: ListedGame, budget: Budget) -> Equilibria | None:
    """The equilibria, or None at once when the table is beyond the budget."""
    distinct = (int(np.count_nonzero(game.copies(members[0]))) for members in game.twins)
    if any(fewest > budget.left * max(game.shape) for fewest in accumulate(distinct, mul)):
        return None  # the first few publishers show it
    copies = [game.copies(publisher) for publisher in range(game.publishers)]
    pivot = max(game.twins, key=lambda members: np.count_nonzero(copies[members[0]]) / len(members))[-1]
    classes = [others for members in game.twins if (others := [i for i in members if i != pivot])]
    choices = [np.flatnonzero(copies[members[0]]) for members in classes]
    ways = [math.comb(len(c) + len(members) - 1, len(members)) for c, members in zip(choices, classes, strict=True)]
    if math.prod(ways) * game.offer_cells(pivot) * 2 > budget.left or max(ways, default=0) > _MOST_IN_A_CLASS:
        return None
    seatings = [
        np.fromiter(combinations_with_replacement(c.tolist(), len(members)), np.dtype((np.int16, (len(members),))))
        for c, members in zip(choices, classes, strict=True)
    ]
    twin = max((i for members in game.twins if pivot in members for i in members if i != pivot), default=None)

    pool, count, total = Pool(game), 0, math.prod(ways)
    step = max(1, _PROFILES_AT_ONCE // game.shape[pivot])
    for start in range(0, total, step):
        if budget.left <= 0:
            return groups.listed(pool.groups(), count, Certainty.ANY, METHOD)
        number = np.arange(start, min(start + step, total))
        profiles = np.zeros((len(number), game.publishers), dtype=np.int64)
        for members, seating in zip(classes, seatings, strict=True):
            number, digit = np.divmod(number, len(seating))
            profiles[:, members] = seating[digit]
        offers = game.offers(profiles, pivot)
        budget.spend(len(profiles) * game.offer_cells(pivot))
        row, reply = np.nonzero((offers >= offers.max(axis=1, keepdims=True) - GAIN) & (copies[pivot] > 0))
        profiles = profiles[row]
        profiles[:, pivot] = reply
        if twin is not None:
            profiles = profiles[reply >= profiles[:, twin]]
        profiles = stable(game, profiles, budget, skip=pivot)
        size = groups.swaps(game, profiles).astype(object)  # copies of documents can take a count past 2^63
        for publisher, repeats in enumerate(copies):
            size *= repeats[profiles[:, publisher]].astype(object)
        count += int(size.sum())
        found = groups.valued(game, profiles, size)
        budget.spend(len(profiles) * game.cells * 3)
        pool.add(found.take(pool.wanted(found.welfare)))
    return groups.listed(pool.groups(), count, Certainty.ALL, METHOD, pool.dropped is None)


def stable(game: ListedGame, profiles: Ints, budget: Budget, skip: int = -1) -> Ints:
    """The profiles in which no publisher gains by moving."""
    for publisher in range(game.publishers):
        if publisher != skip and len(profiles):
            offers = game.offers(profiles, publisher)
            budget.spend(len(profiles) * game.offer_cells(publisher))
            profiles = profiles[offers[np.arange(len(profiles)), profiles[:, publisher]] >= offers.max(axis=1) - GAIN]
    return profiles
