"""A show of hands: the expected outcome when each role is played by a student drawn at random from those in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.analysis.classroom.mean_matching import check_in_reach, mean_matching
from gtrank.basics.errors import InputError, quoted
from gtrank.model.scenario import Scenario


@dataclass(frozen=True)
class Poll:
    """`offers[i][c]` is what choice c pays in role i against the rest of the class; `payoff[i]` is the role's mean."""

    welfare: float
    payoff: tuple[float, ...]
    offers: tuple[tuple[float, ...], ...]


def poll(scenario: Scenario, hands: Sequence[Sequence[int]]) -> Poll:
    """`hands[i][c]` students chose c in role i. Always exact."""
    for name, counts in zip(scenario.publisher_names, hands, strict=True):
        if not sum(counts):
            raise InputError(f"Nobody plays {quoted(name)} yet; give each role at least one hand.")
    check_in_reach(scenario)
    if (found := mean_matching(scenario, hands)).draws:
        raise InputError("This market has too many combinations for a show of hands; reduce the publishers or choices.")
    payoff = (float(np.average(offers, weights=counts)) for offers, counts in zip(found.offers, hands, strict=True))
    return Poll(found.welfare, tuple(payoff), found.offers)
