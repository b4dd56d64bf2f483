"""Every pure equilibrium of a game whose pages may cover any topics: one equilibrium of each topic, taken together.

Counts multiply and welfare adds up, but for one tie between the topics: a publisher with no costs must cover at least
one. Those who could end with none are `at risk`. They are counted by inclusion and exclusion, and the extremes come
from dynamic programming over which of them have a topic so far.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product
from operator import add, mul, sub

import numpy as np

from gtrank.basics.arrays import Bools, Ints
from gtrank.model.game import Game
from gtrank.model.rankers import Guarantee
from gtrank.model.wide_game import WideGame, choice_in
from gtrank.solvers.budget import Budget
from gtrank.solvers.pure import groups, topic_entry, topic_ways
from gtrank.solvers.pure.topic_entry import Crowds
from gtrank.solvers.result import MOST_LISTED, Certainty, Equilibria, Found, all_if

METHOD = "entry, topic by topic"
_MOST_AT_RISK = 8  # past it, the others are made to cover the first topic, and the search is partial
_SMALL_TABLE = 20_000  # profiles; the table is then as quick, and it groups the equilibria
_LISTED_CELLS = 2e6  # where valuing every equilibrium would take more, only the two ends are listed
Pick = tuple[int, ...]  # a row of each topic's crowds


def applies(game: Game) -> bool:
    return game.is_separable and Guarantee.NEEDS_RELEVANCE in game.rules.guarantees


def is_wanted(game: Game) -> bool:
    return applies(game) and (game.profiles > _SMALL_TABLE or isinstance(game, WideGame))


def solve(game: Game, wanted: Certainty, budget: Budget, known: Equilibria | None) -> Equilibria | None:
    return search(game, budget.part(1)) if is_wanted(game) else None


def search(game: Game, budget: Budget) -> Equilibria:
    topics = (topic_ways if game.usual else topic_entry).Entry(game, budget).stable_crowds()
    if not all(topic.size for topic in topics):
        is_none = any(topic.complete and not topic.size for topic in topics)
        return groups.listed(Found.none(game.publishers), 0, all_if(is_none), METHOD, is_none)
    at_risk = ~game.may_leave & np.all([~topic.inside.all(axis=0) for topic in topics], axis=0)
    # One who is a member of no crowd, and free on the same topics throughout, can be counted on its own.
    unchanging = [~topic.inside.any(axis=0) & (topic.free == topic.free[0]).all(axis=0) for topic in topics]
    steady = at_risk & np.all(unchanging, axis=0)
    tied = np.flatnonzero(at_risk & ~steady)
    if len(tied) > _MOST_AT_RISK:
        topics[0], tied = _holding(topics[0], tied[_MOST_AT_RISK:]), tied[:_MOST_AT_RISK]
    ways = math.prod(count - 1 for count in _choices(np.vstack([topic.free[:1, steady] for topic in topics]).T))
    count, complete = ways * _count(topics, tied, steady), all(topic.complete for topic in topics)

    most_listed = min(2 * MOST_LISTED, _LISTED_CELLS / game.cells / game.cell_cost)
    all_listed = math.prod(len(topic.size) for topic in topics) <= most_listed
    picks = product(*(range(len(topic.size)) for topic in topics)) if all_listed else _extremes(topics, tied)
    members = [member for pick in picks if (member := _member(game, topics, pick))]
    if not members:
        return groups.listed(Found.none(game.publishers), 0, all_if(complete), METHOD, all_listed)
    profiles, sizes = zip(*members, strict=True)
    found = groups.valued(game, np.array(profiles), np.array(sizes, dtype=object))
    return groups.listed(groups.grouped(game, found), max(count, 1), all_if(complete), METHOD, all_listed)


def _holding(crowds: Crowds, publishers: Ints) -> Crowds:
    """Only the crowds that these publishers are in."""
    rows = np.flatnonzero(_may_be_in(crowds)[:, publishers].all(axis=1))
    inside, free = crowds.inside[rows], crowds.free[rows]
    inside[:, publishers], free[:, publishers] = True, 0
    return Crowds(inside, free, crowds.way[rows], [crowds.size[row] for row in rows], crowds.welfare[rows], False)


def _may_be_in(crowds: Crowds) -> Bools:
    return crowds.inside | (crowds.free > 0)


def _choices(free: Ints) -> list[int]:
    """For each row, the ways to choose for all its entries, of which each may be absent or there in so many ways."""
    counts = [1] * len(free)
    for ways in range(1, free.max(initial=0) + 1):
        counts = [
            count * (ways + 1) ** times for count, times in zip(counts, (free == ways).sum(1).tolist(), strict=True)
        ]
    return counts


def _masks(members: Bools, publishers: Ints) -> list[int]:
    return list((members[:, publishers] @ (1 << np.arange(len(publishers)))).tolist())


def _count(topics: Sequence[Crowds], tied: Ints, steady: Bools) -> int:
    """Over each set of the `tied` who are nowhere, with alternating signs. The `steady` are left out."""
    terms = [(-1) ** absent.bit_count() for absent in range(1 << len(tied))]
    for topic in topics:
        kinds: Counter[tuple[int, tuple[int, ...]]] = Counter()
        keys = zip(_masks(topic.inside, tied), map(tuple, topic.free[:, tied].tolist()), strict=True)
        for key, size, choices in zip(keys, topic.size, _choices(topic.free[:, ~steady]), strict=True):
            kinds[key] += size * choices
        totals = [0] * len(terms)
        for (kept, free), count in kinds.items():
            without = [count]  # by the set of those who are nowhere
            for place, ways in enumerate(free):
                without += [0] * len(without) if kept >> place & 1 else [n // (ways + 1) for n in without]
            totals = list(map(add, totals, without))
        terms = list(map(mul, terms, totals))
    return sum(terms)


def _extremes(topics: Sequence[Crowds], tied: Ints) -> set[Pick]:
    """The worst and the best picks in which each of the `tied` has a topic."""
    ends = set()
    for sign in (1, -1):
        best: dict[int, tuple[float, Pick]] = {0: (0.0, ())}
        for topic in topics:
            masks, value = _masks(_may_be_in(topic), tied), (sign * topic.welfare).tolist()
            rows = {masks[row]: row for row in np.argsort(value)[::-1].tolist()}
            earlier, best = best, {}
            for (placed, (total, pick)), (mask, row) in product(earlier.items(), rows.items()):
                if (placed | mask) not in best or total + value[row] < best[placed | mask][0]:
                    best[placed | mask] = total + value[row], (*pick, row)
        if everyone := best.get((1 << len(tied)) - 1):
            ends.add(everyone[1])
    return ends


def _member(game: Game, topics: Sequence[Crowds], pick: Pick) -> tuple[list[int], int] | None:
    """One profile of a pick, with the free wherever they have some quality, and how many equilibria the pick holds."""
    rows = list(zip(topics, pick, strict=True))
    inside, free, way = np.array([(t.inside[row], t.free[row], t.way[row]) for t, row in rows]).transpose(1, 2, 0)
    needs_one = ~game.may_leave & ~inside.any(axis=1)
    size = math.prod(max(topic.size[row], 1) for topic, row in rows)
    size *= math.prod(map(sub, _choices(free), needs_one.tolist()))
    covered = (inside > 0) | (free > 0) & (game.states[0][..., 1] != 0)
    covered[np.arange(len(free)), (free > 0).argmax(axis=1)] |= needs_one & ~covered.any(axis=1)
    return (list(map(choice_in, covered * (1 + way), game.ways)), size) if size else None
