"""Many small single-topic markets, one a row, so that each array operation serves them all."""

from dataclasses import dataclass

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.model.game import Game
from gtrank.model.measures import EDIT, Measures, measure_relevance


@dataclass(frozen=True, eq=False)
class Stack:
    """Markets with the size, rules and costs of the game `like`.

    `demands` is (rows, topics) and sums to 1, `qualities` is (publishers, rows, topics), and `levels` is (rows).
    """

    like: Game
    demands: Floats
    qualities: Floats
    levels: Floats

    @staticmethod
    def of(like: Game, demands: Floats, qualities: Floats, levels: Floats) -> "Stack":
        demands = demands / demands.max(axis=1, keepdims=True)
        return Stack(like, demands / demands.sum(axis=1, keepdims=True), qualities, levels)

    def take(self, rows: Ints | slice) -> "Stack":
        return Stack(self.like, self.demands[rows], self.qualities[:, rows], self.levels[rows])

    def relevance(self, profiles: Ints) -> Floats:
        """One profile for each market, as (publishers, rows, topics)."""
        return np.asarray(self.qualities * (profiles.T[:, :, None] == np.arange(self.demands.shape[1])))

    def measure(self, profiles: Ints) -> Measures:
        def summed(values: Floats) -> Floats:
            return np.asarray(np.einsum("...rt,rt->...r", values, self.demands))

        return measure_relevance(self.like, profiles, self.relevance(profiles), summed, self.levels, EDIT)
