"""What each choice pays against mixed strategies, from each topic's table and never the table of all profiles."""

import math
from typing import NamedTuple

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.model.game import Game
from gtrank.model.listed_game import ListedGame
from gtrank.solvers.budget import Budget

_MOST_CELLS = 13_000_000  # in the topics' tables, and in the slopes of all choices on all topics


def _sizes(game: ListedGame) -> list[int]:
    return [len(levels) for levels, _ in game.levels]


def cells(game: Game) -> float:
    """The size of the tables; infinite where they are out of reach."""
    if not isinstance(game, ListedGame) or sum(game.shape) ** 2 * len(game.demand) > _MOST_CELLS:
        return math.inf
    sizes = _sizes(game)
    size = max(game.cells * math.prod(sizes), len(game.demand) * (len(sizes) * max(sizes)) ** 2)
    return size if size <= _MOST_CELLS else math.inf


class _Alike(NamedTuple):
    """Publishers with as many levels as each other. `rivals` (members, n - 1) run from the fewest levels, `sizes`.

    `earned` is (members, topics, own levels, every combination of the rivals' levels).
    """

    members: Ints
    rivals: Ints
    sizes: list[int]
    earned: Floats


class ExpectedPayoffs:
    """All publishers' choices are laid end to end in one vector. A level is a distinct document on a topic."""

    def __init__(self, game: ListedGame, budget: Budget) -> None:
        self.budget, self.costs, sizes = budget, np.concatenate(game.costs), _sizes(game)
        self.shape = topics, publishers, deepest = len(game.demand), game.publishers, max(sizes)
        by_size, self.groups = sorted(range(publishers), key=sizes.__getitem__), list[_Alike]()
        for size in sorted(set(sizes)):
            members = [i for i in by_size if sizes[i] == size]
            rivals = np.array([[j for j in by_size if j != i] for i in members], dtype=int)
            earned = np.empty((len(members), topics, size, math.prod(sizes) // size))
            self.groups.append(_Alike(np.array(members), rivals, [sizes[j] for j in rivals[0]], earned))
        self.welfare = np.empty((topics, math.prod(sizes)))
        for topic, demand in enumerate(game.demand):
            earnings, welfare = game.on_a_topic([levels[:, topic] for levels, _ in game.levels])
            self.welfare[topic] = demand * welfare.ravel()
            for group in self.groups:
                for earned, i, rivals in zip(group.earned, group.members, group.rivals, strict=True):
                    earned[topic] = demand * earnings[i].transpose(i, *rivals).reshape(sizes[i], -1)
            budget.spend(earnings.size * game.cell_cost)
        self.sizes, self.cells, width = sizes, cells(game), publishers * deepest
        # Where each choice stands among all the levels, and each pair of choices among the pairs, on each topic.
        level = np.vstack([i * deepest + level_of for i, (_, level_of) in enumerate(game.levels)]).T
        self.level = level + width * np.arange(topics)[:, None]
        self.pair = width * self.level[:, :, None] + level[:, None]
        self.spread = max(
            max(float(np.ptp(group.earned.sum(axis=1))) for group in self.groups), float(np.ptp(self.costs))
        )

    def _by_level(self, chances: Floats) -> Floats:
        weights = np.tile(chances, len(self.level))
        return (
            np.bincount(self.level.ravel(), weights, math.prod(self.shape))
            .astype(float)
            .reshape(self.shape)
            .swapaxes(0, 1)
        )

    def offers(self, chances: Floats) -> tuple[Floats, Floats]:
        """What each choice pays, and its slope with respect to each rival's chances."""
        by_level, (topics, publishers, deepest) = self._by_level(chances), self.shape
        paid, pairs = np.zeros(self.shape), np.zeros((topics, publishers, deepest, publishers, deepest))
        for members, rivals, sizes, table in self.groups:
            lead, levels = table.shape[:3], table.shape[2]
            each = [by_level[rival, :, :size] for rival, size in zip(rivals.T, sizes, strict=True)]
            earlier = [np.ones((*lead[:2], 1))]  # the chance of each combination of the rivals before one
            for chance in each[:-1]:
                earlier.append((earlier[-1][..., None] * chance[:, :, None]).reshape(*lead[:2], -1))
            for k in reversed(range(len(sizes))):
                pair = earlier[k][:, :, None, None] @ table.reshape(*lead, -1, sizes[k])
                pairs[:, members, :levels, rivals[:, k], : sizes[k]] = pair[:, :, :, 0]
                table = table.reshape(*lead[:2], -1, sizes[k]) @ each[k][..., None]
            paid[:, members, :levels] = table.reshape(lead).swapaxes(0, 1)
        self.budget.spend(1.3 * self.cells / deepest + self.pair.size / 2 + len(chances) ** 3 / 50 + 4000 * publishers)
        return paid.take(self.level).sum(axis=0) - self.costs, pairs.take(self.pair).sum(axis=0)

    def expected_welfare(self, chances: Floats) -> float:
        table = self.welfare
        for chance, size in zip(self._by_level(chances)[::-1], self.sizes[::-1], strict=True):
            table = table.reshape(len(table), -1, size) @ chance[:, :size, None]
        return float(table.sum())
