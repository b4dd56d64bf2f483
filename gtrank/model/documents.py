"""The documents that a publisher can choose from: one topic, several topics, or an item of its catalogue."""

from functools import lru_cache
from itertools import combinations

import numpy as np

from gtrank.basics.arrays import Floats, Profile
from gtrank.model.scenario import Publisher, Scenario


@lru_cache(maxsize=64)
def topic_sets(topics: int, widest: int) -> tuple[tuple[int, ...], ...]:
    """Every set of 1 to `widest` topics, smallest first. Share links count choices in this order."""
    return tuple(chosen for size in range(1, widest + 1) for chosen in combinations(range(topics), size))


@lru_cache(maxsize=64)
def _spread(topics: int, widest: int, focus: float) -> Floats:
    spread = np.zeros((len(topic_sets(topics, widest)), topics))
    for row, chosen in enumerate(topic_sets(topics, widest)):
        spread[row, list(chosen)] = focus ** (len(chosen) - 1)
    return spread


def relevances(scenario: Scenario, publisher: Publisher) -> Floats:
    """Shape (choices, topics): `quality * focus^(size - 1)` on a document's topics, or each item's relevance."""
    rows = np.array(publisher.rows)
    if publisher.items:
        return rows
    return _spread(len(scenario.topics), scenario.widest, scenario.documents.focus) * rows


@lru_cache(maxsize=64)
def choice_names(scenario: Scenario) -> tuple[tuple[str, ...], ...]:
    """The name of each choice of each publisher."""
    names = scenario.topic_names
    written = (
        tuple(" + ".join(names[t] for t in chosen) for chosen in topic_sets(len(names), scenario.widest))
        if any(publisher.quality for publisher in scenario.publishers)
        else ()
    )
    return tuple(p.item_names or written for p in scenario.publishers)


def named(scenario: Scenario, profile: Profile) -> tuple[str, ...]:
    """The name of each publisher's choice in a profile."""
    return tuple(names[choice] for names, choice in zip(choice_names(scenario), profile, strict=True))
