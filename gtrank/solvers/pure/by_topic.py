"""Every pure equilibrium of a single-topic game, found topic by topic.

Topics are taken by falling demand, and each is given a crowd from the publishers not yet placed. A branch remembers,
for each publisher, the payoff it has or the best offer it has seen. It is dropped when an offer beats a payoff, or when
an unplaced publisher has seen more than any remaining topic could pay it. Identical publishers are placed in one
fixed order and idle ones are not placed at all; both are multiplied back into the count. Each of these shortcuts is
taken only as far as the rules guarantee it. Staying out is one more topic, the last. With tactics a crowd comes with
its members' ways, and the idle are placed like the rest, since an idle rival can keep a leader from cutting corners.
"""

import math
from typing import NamedTuple

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.model.game import Game
from gtrank.model.games import as_listed
from gtrank.model.order import Order
from gtrank.model.rankers import Guarantee
from gtrank.model.tolerances import GAIN
from gtrank.solvers.budget import CELLS_AN_EFFORT, Budget
from gtrank.solvers.pure import groups
from gtrank.solvers.pure.groups import Pool
from gtrank.solvers.pure.topic_tables import Sizes, narrow, tabulate
from gtrank.solvers.result import Equilibria, Found, all_if
from gtrank.solvers.subsets import Masks, subsets

METHOD = "topic-by-topic search"
_ALWAYS_TABLED = 2**12  # crowds; without tactics they double with each publisher
_MOST_PUBLISHERS, _MOST_CELLS = 16, 16_000_000
NARROW_FROM = 8  # with fewer publishers, bounding the crowds' sizes costs more than it saves
PAIRS_AT_ONCE = 200_000


class Branches(NamedTuple):
    """Partial profiles, one a row. `base` is the first table column of the row's level of randomness."""

    base: Ints
    unplaced: Masks
    crowds: Ints  # (rows, topics): each one's column, less the base
    mark: Floats  # (rows, n): the payoff of a placed publisher, the best offer seen by an unplaced one
    fewest: Sizes  # (rows, topics), or no columns
    most: Sizes


def applies(game: Game, effort: float = 0.0) -> bool:
    """Whether each payoff depends only on who shares the publisher's topic, and the tables are within the effort."""
    is_local = game.is_single and Guarantee.NEEDS_RELEVANCE in game.rules.guarantees
    if not is_local or _crowds(game) <= _ALWAYS_TABLED:
        return is_local
    most_cells = min(_MOST_CELLS, effort * CELLS_AN_EFFORT / (12 + len(game.rules.attention)))
    return game.publishers <= _MOST_PUBLISHERS and game.cells * _crowds(game) * _list_cost(game) <= most_cells


def is_by_subsets(game: Game) -> bool:
    """Whether, besides, a crowd is only a set of publishers, so that many levels or markets can be tabled at once."""
    return not game.usual and applies(game)


def _crowds(game: Game) -> int:
    return math.prod([ways + 1 for ways in game.ways])


def _list_cost(game: Game) -> float:
    """A list is quick only over subsets."""
    return max(1.0, game.cell_cost / 12) if game.usual else 1.0


def table_work(game: Game) -> float:
    """About how many cells it takes to table one level of randomness."""
    return game.cells * _crowds(game) * _list_cost(game) * (1 + (len(game.rules.attention) - 1) / 6)


class Search:
    """`run` gives the equilibria at each level of randomness. Several levels share one budget."""

    def __init__(self, game: Game, levels: Floats, budget: Budget) -> None:
        self.game, self.budget = game, budget
        self.tables = tables = tabulate(as_listed(game), levels)
        self.publishers, self.topics = game.publishers, len(tables.order)
        self.sets = sets = subsets(self.publishers)
        self.count = np.zeros(len(levels), dtype=np.int64 if game.profiles < 2**63 else object)
        self.pool = Pool(game)
        self.room = narrow(tables) if len(levels) == 1 and self.publishers >= NARROW_FROM and not game.usual else None
        somewhere = tables.viable.reshape(self.topics, len(levels), -1).any(axis=1)
        self.columns = [viable.nonzero()[0] for viable in np.asarray(somewhere)]
        masks = [sets.masks] * self.topics if tables.crowd is None else tables.crowd
        self.candidates = [crowd.take(columns) for crowd, columns in zip(masks, self.columns, strict=True)]
        # `hope[t]` is the most that topics from t on can pay. After the last, one can only be idle, if the rules allow.
        best = np.empty((self.topics + 1, self.publishers))
        best[:-1], best[-1] = tables.most, -np.inf if game.usual else np.where(game.may_idle, 0, -np.inf)
        self.hope = np.maximum.accumulate(best[::-1], axis=0)[::-1] + GAIN
        self.has_twins = len(game.twins) < self.publishers
        if self.has_twins:
            self._order_twins()

    def _order_twins(self) -> None:
        """`earlier[crowd]` masks the twins who must be placed before it; `orders[crowd]` counts swaps within it."""
        sets = self.sets
        self.earlier = np.zeros_like(sets.masks)
        self.orders = np.ones(len(sets.masks), dtype=np.int64)
        factorial = np.array([math.factorial(size) for size in range(self.publishers + 1)])
        for members in self.game.twins:
            self.orders *= factorial[sets.member[:, members].sum(axis=1)]
            for place in range(1, len(members)):
                self.earlier |= sets.member[:, members[place]] * sets.bit[list(members[:place])].sum(dtype=np.uint16)
        self.earlier &= ~sets.masks

    def start(self) -> Branches:
        levels, columns = len(self.count), len(self.sets.masks)
        bounds = (levels, self.topics if self.room else 0)
        return Branches(
            np.arange(levels) * columns,
            np.full(levels, columns - 1, dtype=np.uint16),
            np.zeros((levels, self.topics), dtype=np.int32),
            np.full((levels, self.publishers), -np.inf),
            np.zeros(bounds, dtype=np.int8),
            np.full(bounds, self.publishers, dtype=np.int8),
        )

    def run(self, order: Order | None = None) -> list[Equilibria]:
        """Given the `order` that its game is in, the profiles are the scenario's."""
        levels, complete = len(self.count), self._descend(self.start(), 0)
        found = self.pool.groups().restored(order) if order else self.pool.groups()
        edges = found.level.searchsorted(np.arange(levels + 1)).tolist()
        whole = self.pool.dropped is None
        # A pool that overflowed has dropped whole levels, so only a search of one level can stand by its result.
        complete = complete and (whole or levels == 1)
        return [
            groups.listed(found.take(slice(low, high)), count, all_if(complete), METHOD, whole)
            for low, high, count in zip(edges, edges[1:], self.count.tolist(), strict=False)
        ]

    def _descend(self, branches: Branches, topic: int) -> bool:
        """Search below these branches, depth first and a few at a time. False when the budget ran out."""
        if topic == self.topics:
            self.record(branches)
            return True
        step = max(1, PAIRS_AT_ONCE // max(len(self.candidates[topic]), 8))
        for start in range(0, len(branches.base), step):
            if self.budget.left <= 0:
                return False
            some = branches if len(branches.base) <= step else Branches._make(c[start : start + step] for c in branches)
            grown = self.grow(some, topic)
            if len(grown.base) and not self._descend(grown, topic + 1):
                return False
        return True

    def grow(self, branches: Branches, topic: int) -> Branches:
        """Every way to give `topic` a crowd that leaves nobody placed so far wanting to move."""
        # In a small game the time goes on the number of NumPy calls, hence `take` and `dot` throughout.
        sets, tables, hope, crowds = self.sets, self.tables, self.hope[topic + 1], self.candidates[topic]
        last_chance = (branches.mark > hope).dot(sets.bit) & branches.unplaced
        fits = (crowds & (~branches.unplaced | last_chance)[:, None]) == last_chance[:, None]
        if self.has_twins:
            fits &= (self.earlier[crowds] & branches.unplaced[:, None]) == 0
        if len(self.count) > 1:
            fits &= tables.viable[topic][branches.base[:, None] + crowds]
        row, pick = fits.nonzero()
        column = self.columns[topic].take(pick)
        crowd, base, before = crowds.take(pick), branches.base.take(row), branches.unplaced.take(row)
        self.budget.spend(fits.size / 5 + len(row) * (self.publishers + 4))

        value, mark = tables.value[topic].take(base + column, 0), branches.mark.take(row, 0)
        gain, after = value - mark, before ^ crowd
        would_join, would_leave = (gain > GAIN).dot(sets.bit), (gain < -GAIN).dot(sets.bit)
        hopeless = (value > hope).dot(sets.bit)
        keep = ((would_join & ~before | would_leave & crowd | hopeless & after) == 0).nonzero()[0]

        row, crowd, after = row.take(keep), crowd.take(keep), after.take(keep)
        value, mark = value.take(keep, 0), mark.take(keep, 0)
        raised = crowd | (value > mark).dot(sets.bit) & after
        np.putmask(mark, sets.member.take(raised, 0), value)
        bounds = (branches.fewest.take(row, 0), branches.most.take(row, 0))
        grown = Branches(base.take(keep), after, branches.crowds.take(row, 0), mark, *bounds)
        grown.crowds[:, topic] = column.take(keep)
        if self.room is None or topic + 1 == self.topics:
            return grown
        np.maximum(grown.fewest, self.room.fewest[topic, crowd], out=grown.fewest)
        np.minimum(grown.most, self.room.most[topic, crowd], out=grown.most)
        later = (np.arange(self.topics) > topic).astype(np.int16)
        must_sit = sets.size[((mark > GAIN) @ sets.bit) & after]
        keep = np.flatnonzero((grown.fewest @ later <= sets.size[after]) & (grown.most @ later >= must_sit))
        return Branches._make(part.take(keep, 0) for part in grown)

    def record(self, leaves: Branches) -> Floats:
        """Count the equilibria that each finished branch stands for, and pool one of them. Returns their welfare."""
        sets, tables = self.sets, self.tables
        topic, column = np.arange(self.topics), leaves.base[:, None] + leaves.crowds
        level = leaves.base >> self.publishers
        crowds = leaves.crowds if tables.crowd is None else tables.crowd[topic, column]
        size = np.ones(len(level), dtype=self.count.dtype)
        if self.has_twins:
            size *= self.orders[-1] // self.orders[crowds].prod(axis=1) // self.orders[leaves.unplaced]
        if any_idle := leaves.unplaced.any():
            seats = sets.member.take(tables.shut_out[topic, column], 0)
            size *= np.where(sets.member.take(leaves.unplaced, 0), seats.sum(axis=1), 1).prod(axis=1, dtype=size.dtype)
        np.add.at(self.count, level, size)
        welfare = tables.welfare[topic, column].sum(axis=1)
        self.budget.spend(len(level) * self.topics * (self.publishers if any_idle else 1))

        real = size.nonzero()[0]
        rows = real[self.pool.wanted(welfare[real])]
        placed = sets.member.take(crowds[rows], 0)  # (rows, topics, n)
        place, payoff = placed.argmax(axis=1), leaves.mark[rows]
        if any_idle:
            score, topics = self.game.rules.scores(self.game.alone[0]), len(self.game.demand)
            order, top = tables.order[:topics], np.empty((len(rows), topics))
            top[:, order] = (placed[:, :topics] * score.T[order]).max(axis=2)
            lag = groups.lag(self.game.demand, score, top[:, None, :])[:, :, order]
            closest = np.where(seats[rows, :topics].transpose(0, 2, 1), lag, np.inf).argmin(axis=2)
            unplaced = sets.member.take(leaves.unplaced[rows], 0)
            place, payoff = np.where(unplaced, closest, place), np.where(unplaced, 0, payoff)
            self.budget.spend(placed.size)
        profiles = tables.order[place]
        if tables.way is not None:
            way = tables.way[place, np.take_along_axis(column[rows], place, axis=1), np.arange(self.publishers)]
            profiles = profiles * self.game.ways + way
        self.pool.add(Found(level[rows], profiles, groups.idle(self.game, profiles, payoff), size[rows], welfare[rows]))
        return np.asarray(welfare[real])
