"""Who uses which tactic in an outcome, and what publishers' effort buys."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.traffic import spending
from gtrank.basics.arrays import Strategies
from gtrank.model import tactics
from gtrank.model.documents import split, tactics_of
from gtrank.model.scenario import Scenario


def _chances(outcome: Outcome, publisher: int) -> Iterator[tuple[int, float]]:
    if outcome.strategies:
        return ((choice, chance) for choice, chance in enumerate(outcome.strategies[publisher]) if chance)
    return iter([(outcome.profile[publisher], 1.0)])


def use(scenario: Scenario, outcome: Outcome) -> dict[str, list[float]]:
    """By a tactic's name, each publisher's chance of using it on some topic."""
    return _use(scenario, (_chances(outcome, i) for i in range(len(scenario.publishers))))


def mixed_use(scenario: Scenario, strategies: Strategies) -> dict[str, list[float]]:
    """As `use`, for strategies whose outcome has not been measured."""
    return _use(scenario, map(enumerate, strategies))


def _use(scenario: Scenario, chances: Iterable[Iterable[tuple[int, float]]]) -> dict[str, list[float]]:
    found = {tactic.name: [0.0] * len(scenario.publishers) for tactic in scenario.tactics}
    for i, strategy in enumerate(chances if found else ()):
        for choice, chance in strategy:
            for tactic in set(tactics_of(scenario, i, choice).values()):
                found[tactic.name][i] += chance
    return found


class Effort(NamedTuple):
    """What each publisher spends, as a share of all traffic: on what readers get, and on what they do not."""

    useful: tuple[float, ...]
    wasted: tuple[float, ...]


def effort(scenario: Scenario, outcome: Outcome) -> Effort:
    """The usual cost of a page counts as useful. See `tactics.wasted` for a tactic's."""
    publishers = range(len(scenario.publishers))
    wasted = [
        sum(chance * tactics.wasted(scenario, i, made) for made, chance in _chances(outcome, i)) for i in publishers
    ]
    useful = (max(0.0, spent - lost) for spent, lost in zip(spending(scenario, outcome), wasted, strict=True))
    return Effort(tuple(useful), tuple(wasted))


class Played(NamedTuple):
    """By a tactic's name, the share of the pages on offer that use it. A page counts once for each of its topics."""

    overall: dict[str, float]
    by_publisher: list[dict[str, float]]
    effort: Effort


@lru_cache(maxsize=16)
def played(scenario: Scenario, sample: tuple[Outcome, ...]) -> Played:
    """The average over some outcomes."""
    counts = [defaultdict[str, float](float) for _ in scenario.publishers]
    for outcome, (i, publisher) in product(sample, enumerate(scenario.publishers)):
        ways = scenario.ways(publisher)
        for choice, chance in _chances(outcome, i):
            for way in split(scenario, i, choice)[1]:
                counts[i][ways[way].name] += chance

    def shares(*counted: defaultdict[str, float]) -> dict[str, float]:
        total = sum(sum(own.values()) for own in counted) or 1
        return {tactic.name: sum(own[tactic.name] for own in counted) / total for tactic in scenario.tactics}

    spent = np.mean([effort(scenario, outcome) for outcome in sample], axis=0).tolist()
    return Played(shares(*counts), list(map(shares, counts)), Effort(*map(tuple, spent)))
