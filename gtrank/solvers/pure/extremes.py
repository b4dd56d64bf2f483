"""The worst and the best pure equilibrium of a single-topic game, without visiting the others: branch and bound.

The branches are those of the topic-by-topic search. Dynamic programming over sets of publishers gives the least and the
most welfare that the remaining topics can yield from those left, in viable crowds. Branches are tried best bound first,
and dropped when they cannot beat the equilibrium in hand.
"""

import numpy as np

from gtrank.basics.arrays import Floats, Ints, slices
from gtrank.model.game import Game
from gtrank.model.tolerances import TIE
from gtrank.solvers.budget import EXHAUSTIVE_SHARE, Budget
from gtrank.solvers.pure import groups
from gtrank.solvers.pure.by_topic import PAIRS_AT_ONCE, Branches, Search, applies
from gtrank.solvers.result import Certainty, Equilibria

METHOD = "branch and bound"
_HASTY_SHARE = 0.1  # of an effort under 1, for a list of which the two ends can be had without it
_GLANCE = 0.01  # the most effort for a list that is not wanted


def solve(game: Game, wanted: Certainty, budget: Budget, known: Equilibria | None) -> Equilibria | None:
    """List them topic by topic; if that takes too long, go for the ends."""
    if not applies(game, budget.effort):
        return None
    exhaustive = budget.part(1, 0, EXHAUSTIVE_SHARE)
    share = EXHAUSTIVE_SHARE if budget.effort >= 1 else _HASTY_SHARE
    listing = exhaustive.part(share, 0, share)
    if wanted < Certainty.ALL:
        listing.effort = min(budget.effort * _HASTY_SHARE, _GLANCE)
    search = Search(game, np.array([game.randomness]), listing)
    if (first := search.run()[0]).complete or (wanted == Certainty.ANY and first.count):
        return first
    ends = Certainty.ENDS if wanted >= Certainty.ENDS else Certainty.WORST
    is_done = find_ends(search, exhaustive.part(EXHAUSTIVE_SHARE, share, 1 - share), ends == Certainty.ENDS)
    found = search.pool.groups(np.maximum)
    count = max(first.count, int(found.size.sum()))
    certainty = Certainty.ANY if not is_done else ends if count else Certainty.ALL
    return groups.listed(found, count, certainty, f"{first.method}, then {METHOD}", is_whole=True)


def find_ends(search: Search, budget: Budget, with_best: bool = True) -> bool:
    """Add the worst, and the best, to the pool of a search of one level. False when the budget ran out first."""
    search.budget = budget
    bounds = _bounds(search)
    if bounds is None or not _End(search, 1, bounds[0]).run():
        return False
    return not with_best or _End(search, -1, bounds[1]).run()


def _bounds(search: Search) -> Floats | None:
    """Shape (2, topics + 1, 2^n): the least welfare, and the least of its negative, from a topic on, by who is left."""
    sets, tables = search.sets, search.tables
    left, steps = sets.masks[-1:], list[tuple[Ints, Ints]]()
    for crowds in search.candidates:
        search.budget.spend(len(left) * len(crowds) / 5)
        if search.budget.left <= 0:
            return None
        pairs = [(left[:0], np.arange(0))]
        for rows in slices(len(left), len(crowds) / 10 + 1):
            row, pick = np.nonzero(crowds & ~left[rows, None] == 0)
            pairs.append((left[rows][row], pick))
        whole, pick = map(np.concatenate, zip(*pairs, strict=True))
        search.budget.spend(3 * len(whole))
        steps.append((whole, pick))
        left = np.flatnonzero(np.bincount(whole ^ crowds[pick])).astype(np.uint16)
    bounds = np.full((2, search.topics + 1, len(sets.masks)), np.inf)
    bounds[:, -1, sets.masks & ~tables.may_sit_out[0] == 0] = 0
    for topic, (whole, pick) in reversed(list(enumerate(steps))):
        if len(whole):
            part, welfare = search.candidates[topic][pick], tables.welfare[topic, search.columns[topic]][pick]
            starts = np.flatnonzero(np.diff(whole, prepend=~whole[0]))
            for bound, value in zip(bounds, (welfare, -welfare), strict=True):
                bound[topic, whole[starts]] = np.minimum.reduceat(value + bound[topic + 1, whole ^ part], starts)
    return bounds


class _End:
    """The equilibrium with the least `sign * welfare`."""

    def __init__(self, search: Search, sign: int, bound: Floats) -> None:
        self.search, self.sign, self.bound = search, sign, bound
        self.least = (sign * search.pool.groups().welfare).min(initial=np.inf)

    def run(self) -> bool:
        return self._descend(self.search.start(), 0)

    def _descend(self, branches: Branches, topic: int) -> bool:
        search = self.search
        so_far = search.tables.welfare[np.arange(topic), branches.crowds[:, :topic]].sum(axis=1)
        bound = self.sign * so_far + self.bound[topic, branches.unplaced]
        order = bound.argsort(kind="stable")
        bound, start, step = bound[order], 0, 1
        most = max(1, PAIRS_AT_ONCE // max(len(search.candidates[topic]), 8)) if topic < search.topics else 64
        # A few branches lead quickly to an equilibrium; with that in hand, the rest are taken in ever larger runs.
        while start < (hopeful := int(np.searchsorted(bound, self.least - TIE))):
            if search.budget.left <= 0:
                return False
            rows = order[start : min(start + step, hopeful)]
            some = Branches._make(column.take(rows, 0) for column in branches)
            search.budget.spend(10_000)
            if topic == search.topics:
                self.least = (self.sign * search.record(some)).min(initial=self.least)
            elif not self._descend(search.grow(some, topic), topic + 1):
                return False
            start, step = start + step, min(most, max(8 * step, len(order) * (self.least < np.inf)))
        return True
