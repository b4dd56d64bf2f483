"""What a publisher can choose: a page on one topic or several, an item of its catalogue, or, with costs, to stay out.

Pages are numbered by how many topics they cover, then in the topics' order, and staying out comes last. With tactics, a
page takes a way on each of its topics and an item takes one; each document's choices then follow each other, in
lexicographic order of the ways. Share links count choices in this order.
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, combinations, cycle, product
from typing import Any

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.model.faults import MOST_CHOICES
from gtrank.model.scenario import Publisher, Scenario, Tactic, page_count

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


@lru_cache(maxsize=4096)
def page_of(topics: int, ways: int, number: int) -> tuple[tuple[int, int], ...]:
    """As `topic_set`, where each topic takes one of so many ways: the pairs of a topic and its way."""
    if ways == 1:
        return tuple((topic, 0) for topic in topic_set(topics, number))
    for size in range(1, topics + 1):
        if number < (block := math.comb(topics, size) * ways**size):
            rank, digits = divmod(number, ways**size)
            chosen = topic_set(topics, page_count(topics, size - 1) + rank)
            return tuple((topic, digits // ways ** (size - place) % ways) for place, topic in enumerate(chosen, 1))
        number -= block
    return ()


def page_number(topics: int, ways: int, page: Iterable[tuple[int, int]]) -> int:
    """The inverse of `page_of`."""
    chosen = dict(sorted(page))
    if ways == 1:
        return set_number(topics, chosen)
    if not chosen:
        return page_count(topics, topics, ways)
    number = set_number(topics, chosen) - page_count(topics, len(chosen) - 1)
    for way in chosen.values():
        number = number * ways + way
    return page_count(topics, len(chosen) - 1, ways) + number


def widest_listed(topics: int, ways: int = 1) -> int:
    """The most topics that a page may cover, if a publisher's pages are to be few enough to list."""
    return sum(page_count(topics, widest, ways) <= MOST_CHOICES for widest in range(1, topics + 1))


def with_topic_renamed(page: str, old: str, new: str) -> str:
    """A name such as "Health + Sport" after one of its topics has been renamed."""
    return f"{_AND}{page}{_AND}".replace(f"{_AND}{old}{_AND}", f"{_AND}{new}{_AND}")[len(_AND) : -len(_AND)]


def _ways(scenario: Scenario, publisher: int) -> int:
    return len(scenario.ways(scenario.publishers[publisher])) if scenario.tactics else 1


def _out(scenario: Scenario, publisher: int) -> int:
    items, ways = scenario.publishers[publisher].items, _ways(scenario, publisher)
    return len(items) * ways if items else page_count(len(scenario.topics), scenario.widest, ways)


def is_out(scenario: Scenario, publisher: int, choice: int) -> bool:
    return choice == _out(scenario, publisher)


def split(scenario: Scenario, publisher: int, choice: int) -> tuple[int, tuple[int, ...]]:
    """A choice's number in the market without tactics, and its ways: one for an item, or one for each topic."""
    ways, topics, items = _ways(scenario, publisher), len(scenario.topics), scenario.publishers[publisher].items
    if is_out(scenario, publisher, choice):
        return (len(items) if items else scenario.pages), ()
    if items:
        return choice // ways, (choice % ways,)
    page = dict(page_of(topics, ways, choice))
    return set_number(topics, page), tuple(page.values())


def joined(scenario: Scenario, publisher: int, document: int, ways: Sequence[int]) -> int:
    """The inverse of `split`. A single way goes for every topic."""
    count, topics, items = _ways(scenario, publisher), len(scenario.topics), scenario.publishers[publisher].items
    if document == (len(items) if items else scenario.pages):
        return _out(scenario, publisher)
    if items:
        return document * count + ways[0]
    return page_number(topics, count, zip(topic_set(topics, document), cycle(ways), strict=False))


def topics_of(scenario: Scenario, publisher: int, choice: int) -> tuple[int, ...]:
    """The topics that a page covers, or to which an item is relevant; none for staying out."""
    if is_out(scenario, publisher, choice):
        return ()
    if items := scenario.publishers[publisher].items:
        return tuple(np.flatnonzero(items[choice // _ways(scenario, publisher)].relevance).tolist())
    return tuple(dict(page_of(len(scenario.topics), _ways(scenario, publisher), choice)))


def tactics_of(scenario: Scenario, publisher: int, choice: int) -> dict[int, Tactic]:
    """By topic, the tactics of a choice. A topic that it covers as usual is left out."""
    tactics = scenario.ways(scenario.publishers[publisher])
    pairs = zip(topics_of(scenario, publisher, choice), cycle(split(scenario, publisher, choice)[1]), strict=False)
    return {topic: tactics[way] for topic, way in pairs if way}


def choice_of(
    scenario: Scenario, publisher: int, topics: Iterable[int], ways: Mapping[int, int] | None = None
) -> int | None:
    """The page on these topics, or staying out for none. None when the publisher has no such choice.

    `ways` gives, by topic, a position among the publisher's own ways; other topics are covered as usual.
    """
    chosen, writer = set(topics), scenario.publishers[publisher]
    if not chosen:
        return _out(scenario, publisher) if writer.may_leave else None
    if writer.items or len(chosen) > scenario.widest:
        return None
    page = ((topic, (ways or {}).get(topic, 0)) for topic in chosen)
    return page_number(len(scenario.topics), _ways(scenario, publisher), page)


@lru_cache(maxsize=64)
def page_ways(topics: int, widest: int, ways: int) -> tuple[Ints, Ints]:
    """For every page with its ways: its number without them, and each topic's way, or -1 for one that it leaves out."""
    pages, rows = [], []
    for page, chosen in enumerate(topic_sets(topics, widest)):
        for picked in product(range(ways), repeat=len(chosen)):
            way_of = dict(zip(chosen, picked, strict=True))
            pages.append(page)
            rows.append([way_of.get(topic, -1) for topic in range(topics)])
    return np.array(pages), np.array(rows)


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
    """The names of the pages on any number of topics, of which there are too many to list.

    `parts` names each topic in each way.
    """

    parts: tuple[tuple[str, ...], ...]
    out: tuple[str, ...]

    @property
    def _size(self) -> tuple[int, int]:
        return len(self.parts), len(self.parts[0])

    def __len__(self) -> int:
        return (len(self.parts[0]) + 1) ** len(self.parts) - 1 + len(self.out)

    def __getitem__(self, choice: Any) -> Any:
        page = page_of(*self._size, range(len(self))[choice])
        return _AND.join(self.parts[topic][way] for topic, way in page) or self.out[0]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and (name in self.out or any(self._readings(name)))

    def index(self, value: str, start: int = 0, stop: int | None = None) -> int:
        if value not in self:
            raise ValueError(value)
        return page_number(*self._size, next(self._readings(value), ()))

    def _readings(self, name: str, first: int = 0) -> Iterator[tuple[tuple[int, int], ...]]:
        for topic, entries in enumerate(self.parts[first:], first):
            for way, entry in enumerate(entries):
                if name == entry:
                    yield ((topic, way),)
                elif name.startswith(entry + _AND):
                    rests = self._readings(name.removeprefix(entry + _AND), topic + 1)
                    yield from (((topic, way), *rest) for rest in rests)


def _in_each_way(names: Sequence[str], ways: Sequence[Tactic]) -> tuple[tuple[str, ...], ...]:
    return tuple((name, *(f"{name} ({tactic.name})" for tactic in ways[1:])) for name in names)


@lru_cache(maxsize=64)
def choice_names(scenario: Scenario) -> tuple[Sequence[str], ...]:
    """The name of each choice of each publisher. In a wide market, index them and never go through them."""
    names, is_wide = scenario.topic_names, scenario.is_wide

    @cache
    def pages(ways: tuple[Tactic, ...]) -> tuple[str, ...]:
        parts, sets = _in_each_way(names, ways), topic_sets(len(names), scenario.widest)
        return tuple(_AND.join(picked) for chosen in sets for picked in product(*(parts[t] for t in chosen)))

    def of(publisher: Publisher) -> Sequence[str]:
        ways, items = scenario.ways(publisher), publisher.item_names
        out = (f"{OUT} (no page)" if OUT in (items or names) else OUT,) if publisher.may_leave else ()
        if is_wide:
            return _PageNames(_in_each_way(names, ways), out)
        return (*(chain(*_in_each_way(items, ways)) if items else pages(ways)), *out)

    return tuple(map(of, scenario.publishers))


def named(scenario: Scenario, profile: Sequence[int]) -> tuple[str, ...]:
    """The name of each publisher's choice in a profile."""
    return tuple(names[choice] for names, choice in zip(choice_names(scenario), profile, strict=True))
