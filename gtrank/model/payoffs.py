"""The one statement of the game: what a topic's crowd earns, and what its readers get.

All is for one unit of demand. `relevance` has every publisher on its first axis, with 0 for those who are elsewhere;
the other axes number separate topics or crowds. Solvers and measures know the game only from here, through `Game`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.model.rankers import EVERY_GUARANTEE, RANKERS, Guarantee, Randomness, Ranker, shapley
from gtrank.model.scenario import Scenario

Who = int | slice


class Crowd(NamedTuple):
    """The documents on a topic, once ranked. `shares` is each one's chance of being first; `traffic`, its readers."""

    rules: "Rules"
    relevance: Floats
    shares: Floats
    traffic: Floats

    def earned(self, who: Who = slice(None)) -> Floats:
        """What one publisher earns, or each."""
        return self.rules.reward.pay(self, who)

    @property
    def welfare(self) -> Floats:
        """The readers' expected satisfaction, `sum_i p s`."""
        return np.einsum("i...,i...->...", self.traffic, self.relevance)


class Reward(NamedTuple):
    """How publishers are paid, and which of a ranker's guarantees still hold when they are paid so."""

    pay: Callable[[Crowd, Who], Floats]
    keeps: Guarantee


REWARDS = {
    "satisfaction": Reward(lambda crowd, who: crowd.traffic[who] * crowd.relevance[who], EVERY_GUARANTEE),
    "exposure": Reward(lambda crowd, who: crowd.traffic[who], EVERY_GUARANTEE),
}


@dataclass(frozen=True, eq=False)
class Rules:
    """A ranker with a reward. `slots[k]` is the weight of a topic's k-th best document in the best that readers get."""

    ranker: Ranker
    reward: Reward
    slots: ClassVar[Floats] = np.ones(1)

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        return cls(RANKERS[scenario.ranker.name], REWARDS[scenario.reward])

    @cached_property
    def guarantees(self) -> Guarantee:
        return self.ranker.guarantees & self.reward.keeps

    def crowd(self, relevance: Floats, randomness: Randomness) -> Crowd:
        shares = self.ranker.shares(relevance, randomness)
        return Crowd(self, relevance, shares, shares)

    def worth(self, relevance: Floats) -> Floats:
        """The welfare of the best ranking of these documents, `sum_k slots[k] (k-th largest s)`."""
        if len(self.slots) == 1:
            return self.slots[0] * relevance.max(axis=0)
        best = np.sort(relevance, axis=0)[::-1][: len(self.slots)]
        return np.einsum("k,k...->...", self.slots[: len(best)], best)

    def fair_shares(self, relevance: Floats) -> Floats:
        """Each publisher's Shapley value, when a coalition has its `worth`."""
        return shapley(relevance)
