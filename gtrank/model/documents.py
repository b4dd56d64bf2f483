"""What a publisher can choose: a page on one topic or several, an item of its catalogue, or, with costs, to stay out.

Pages are numbered by how many topics they cover, then in the topics' order, and staying out comes last. Share links
count choices in this order.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, combinations
from typing import Any

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.model.faults import MOST_CHOICES
from gtrank.model.scenario import Publisher, Scenario

OUT = "Stays out"
_AND = " + "


@lru_cache(maxsize=64)
def topic_sets(topics: int, widest: int) -> tuple[tuple[int, ...], ...]:
    """Every set of 1 to `widest` topics."""
    return tuple(chosen for size in range(1, widest + 1) for chosen in combinations(range(topics), size))


@lru_cache(maxsize=4096)
def topic_set(topics: int, number: int) -> tuple[int, ...]:
    """Entry `number` of `topic_sets(topics, topics)`, found without the list. One past the last is the empty set."""
    size, chosen = 1, list[int]()
    while size <= topics and number >= math.comb(topics, size):
        number, size = number - math.comb(topics, size), size + 1
    for topic in range(topics if size <= topics else 0):
        if number < (with_it := math.comb(topics - topic - 1, size - len(chosen) - 1)):
            chosen.append(topic)
            if len(chosen) == size:
                break
        else:
            number -= with_it
    return tuple(chosen)


def set_number(topics: int, chosen: Iterable[int]) -> int:
    """The inverse of `topic_set`."""
    falling = sorted(chosen, reverse=True)
    up_to_its_size = sum(math.comb(topics, size) for size in range(1, len(falling) + 1))
    later = sum(math.comb(topics - 1 - topic, place) for place, topic in enumerate(falling, 1))
    return up_to_its_size - 1 - later if falling else (1 << topics) - 1


def widest_listed(topics: int) -> int:
    """The most topics that a page may cover, if a publisher's pages are to be few enough to list."""
    return sum(pages <= MOST_CHOICES for pages in accumulate(math.comb(topics, k) for k in range(1, topics + 1)))


def with_topic_renamed(page: str, old: str, new: str) -> str:
    """A name such as "Health + Sport" after one of its topics has been renamed."""
    return f"{_AND}{page}{_AND}".replace(f"{_AND}{old}{_AND}", f"{_AND}{new}{_AND}")[len(_AND) : -len(_AND)]


def is_out(scenario: Scenario, publisher: int, choice: int) -> bool:
    writer = scenario.publishers[publisher]
    return choice == (len(writer.items) if writer.items else scenario.pages)


def topics_of(scenario: Scenario, publisher: int, choice: int) -> tuple[int, ...]:
    """The topics that a page covers, or to which an item is relevant; none for staying out."""
    if is_out(scenario, publisher, choice):
        return ()
    if items := scenario.publishers[publisher].items:
        return tuple(np.flatnonzero(items[choice].relevance).tolist())
    return topic_set(len(scenario.topics), choice)


def choice_of(scenario: Scenario, publisher: int, topics: Iterable[int]) -> int | None:
    """The page on these topics, or staying out for none. None when the publisher has no such choice."""
    chosen, writer = set(topics), scenario.publishers[publisher]
    if not chosen:
        return len(choice_names(scenario)[publisher]) - 1 if writer.may_leave else None
    return None if writer.items or len(chosen) > scenario.widest else set_number(len(scenario.topics), chosen)


@lru_cache(maxsize=64)
def _spread(topics: int, widest: int, focus: float) -> Floats:
    spread = np.zeros((len(topic_sets(topics, widest)), topics))
    for row, chosen in enumerate(topic_sets(topics, widest)):
        spread[row, list(chosen)] = focus ** (len(chosen) - 1)
    return spread


def relevances(scenario: Scenario, publisher: Publisher, rows: Floats | None = None) -> Floats:
    """Shape (documents, topics): `quality * focus^(size - 1)` on a page's topics, or each item's relevance.

    `rows` takes the place of the publisher's own.
    """
    rows = np.array(publisher.rows) if rows is None else rows
    if publisher.items:
        return rows
    return _spread(len(scenario.topics), scenario.widest, scenario.documents.focus) * rows


def costs(scenario: Scenario, publisher: Publisher) -> Floats:
    """What each of its documents costs: the sum over a page's topics, or the one cost of any item."""
    if publisher.items:
        return np.full(len(publisher.items), publisher.cost)
    return _spread(len(scenario.topics), scenario.widest, 1.0) @ np.array(publisher.costs)


@dataclass(frozen=True)
class _PageNames(Sequence[str]):
    """The names of the pages on any number of topics, of which there are too many to list."""

    topics: tuple[str, ...]
    out: tuple[str, ...]

    def __len__(self) -> int:
        return (1 << len(self.topics)) - 1 + len(self.out)

    def __getitem__(self, choice: Any) -> Any:
        chosen = topic_set(len(self.topics), range(len(self))[choice])
        return _AND.join(self.topics[topic] for topic in chosen) or self.out[0]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and (name in self.out or any(self._readings(name)))

    def index(self, value: str, start: int = 0, stop: int | None = None) -> int:
        if value not in self:
            raise ValueError(value)
        return set_number(len(self.topics), next(self._readings(value), ()))

    def _readings(self, name: str, first: int = 0) -> Iterator[tuple[int, ...]]:
        for topic, entry in enumerate(self.topics[first:], first):
            if name == entry:
                yield (topic,)
            elif name.startswith(entry + _AND):
                yield from ((topic, *rest) for rest in self._readings(name.removeprefix(entry + _AND), topic + 1))


@lru_cache(maxsize=64)
def choice_names(scenario: Scenario) -> tuple[Sequence[str], ...]:
    """The name of each choice of each publisher. In a wide market, index them and never go through them."""
    names = scenario.topic_names

    def out(publisher: Publisher) -> tuple[str, ...]:
        return (f"{OUT} (no page)" if OUT in (publisher.item_names or names) else OUT,) if publisher.may_leave else ()

    if scenario.is_wide:
        return tuple(_PageNames(names, out(publisher)) for publisher in scenario.publishers)
    has_pages = any(publisher.quality for publisher in scenario.publishers)
    pages = topic_sets(len(names), scenario.widest) if has_pages else ()
    written = tuple(_AND.join(names[t] for t in chosen) for chosen in pages)
    return tuple((p.item_names or written) + out(p) for p in scenario.publishers)


def named(scenario: Scenario, profile: Sequence[int]) -> tuple[str, ...]:
    """The name of each publisher's choice in a profile."""
    return tuple(names[choice] for names, choice in zip(choice_names(scenario), profile, strict=True))
