"""A show of hands: the expected outcome when each role is played by a student drawn at random from those in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.analysis.market.topic_columns import combinations
from gtrank.basics.errors import InputError, quoted
from gtrank.model.game import Game
from gtrank.model.scenario import Scenario

MOST_COMBINATIONS = 600_000  # summed over the topics


@dataclass(frozen=True)
class Poll:
    """`offers[i][c]` is what choice c pays in role i against the rest of the class; `payoff[i]` is the role's mean."""

    welfare: float
    payoff: tuple[float, ...]
    offers: tuple[tuple[float, ...], ...]


def poll(scenario: Scenario, hands: Sequence[Sequence[int]]) -> Poll:
    """`hands[i][c]` students chose c in role i. Exact: each topic's combinations of relevance are summed over."""
    game, topics = Game.of(scenario), range(len(scenario.topics))
    for name, counts in zip(scenario.publisher_names, hands, strict=True):
        if not sum(counts):
            raise InputError(f"Nobody plays {quoted(name)} yet; give each role at least one hand.")
    if sum(combinations(game, topic) for topic in topics) > MOST_COMBINATIONS:
        raise InputError("This market has too many combinations for a show of hands; reduce the publishers or choices.")
    strategies = tuple(np.array(counts) / sum(counts) for counts in hands)
    offers, welfare = game.mixed_offers(strategies)
    payoff = tuple(float(offer @ own) for offer, own in zip(offers, strategies, strict=True))
    return Poll(welfare, payoff, tuple(tuple(offer.tolist()) for offer in offers))
