"""Many small single-topic markets as one game, with one market a row, so that each array operation serves them all."""

from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np

from gtrank.basics.arrays import Floats, Ints, Profile
from gtrank.model.game import Game
from gtrank.model.listed_game import ListedGame


@dataclass(frozen=True, eq=False)
class Stack(ListedGame):
    """The markets share their size, rules and costs. Only what measures one profile for each row works on it.

    `demands` is (rows, topics), `qualities` (publishers, rows, topics), and `levels` of randomness (rows).
    """

    demands: Floats
    qualities: Floats
    levels: Floats

    @classmethod
    def like(cls, game: Game, demands: Floats, qualities: Floats, levels: Floats) -> Self:
        demands = demands / demands.max(axis=1, keepdims=True)
        shared = (getattr(game, field.name) for field in fields(ListedGame))
        return cls(*shared, demands / demands.sum(axis=1, keepdims=True), qualities, levels)  # type: ignore[call-arg]

    def take(self, rows: Ints | slice) -> Self:
        return replace(self, demands=self.demands[rows], qualities=self.qualities[:, rows], levels=self.levels[rows])

    def relevance(self, profiles: Ints | Profile) -> Floats:
        return np.asarray(self.qualities * (np.asarray(profiles).T[:, :, None] == np.arange(len(self.demand))))

    def summed(self, values: Floats) -> Floats:
        return np.asarray(np.einsum("...rt,rt->...r", values, self.demands))
