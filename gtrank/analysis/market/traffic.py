"""One arrangement in detail: who gets each topic's readers, who deserves them, and whose edit would move them."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gtrank.basics.arrays import Floats, Profile
from gtrank.model.game import Game
from gtrank.model.measures import traffic_moved
from gtrank.model.scenario import Scenario


@dataclass(frozen=True, eq=False)
class Traffic:
    """`relevance`, `shares` and `fair_shares` (the Shapley ranker's) are (publishers, topics)."""

    demand: Floats
    relevance: Floats
    shares: Floats
    fair_shares: Floats
    welfare: float


def traffic(scenario: Scenario, profile: Profile) -> Traffic:
    game = Game.of(scenario)
    relevance = game.relevance(profile)
    crowd = game.crowd(relevance)
    welfare = float(crowd.welfare @ game.demand)
    return Traffic(game.demand, relevance, crowd.traffic, game.rules.fair_shares(relevance), welfare)


def edit_effects(scenario: Scenario, profile: Profile, edit: float) -> Floats:
    """Shape (publishers, 2): the share of all traffic that changes hands when a publisher edits up, or down."""
    game = Game.of(scenario)
    return traffic_moved(game, game.relevance(np.array([profile])), np.array([game.randomness]), edit)[..., 0]


@dataclass(frozen=True)
class Band:
    """The stretch of relevance from `low` to `high`, split evenly among the publishers who reach it."""

    low: float
    high: float
    members: tuple[int, ...]

    @property
    def each(self) -> float:
        return (self.high - self.low) / len(self.members)


def bands(relevance: Floats) -> list[Band]:
    """The arithmetic of the Shapley value on one topic."""
    steps = pairwise(sorted({0.0, *relevance.round(12).tolist()}))
    return [Band(low, high, tuple(np.flatnonzero(relevance.round(12) >= high).tolist())) for low, high in steps]
