"""The standard order of a market's topics, publishers and choices, which its table's order has no part in.

Searches, ties, turns and random draws all go by it, so no result changes when rows or columns are moved. Topics run
from the largest demand. Publishers and items run from the strongest on the first topic, then on the second, and so on.
Names decide only between equal numbers.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import itemgetter
from typing import Any

import numpy as np

from gtrank.basics.arrays import Floats, Ints, Profile
from gtrank.model.documents import page_number, page_of
from gtrank.model.scenario import Scenario, page_count


def falling(keys: Sequence[Any], names: Sequence[str]) -> list[int]:
    """Positions, from the largest key. Names decide between equal keys."""
    by_name = sorted(range(len(names)), key=names.__getitem__)
    return sorted(by_name, key=keys.__getitem__, reverse=True)


def _page(topics: Sequence[int], ways: int, choice: int) -> int:
    """The number of a page, or of staying out, once each topic t has become `topics[t]`."""
    return page_number(len(topics), ways, ((topics[topic], way) for topic, way in page_of(len(topics), ways, choice)))


@lru_cache(maxsize=64)
def _pages(topics: tuple[int, ...], widest: int, ways: int) -> list[int]:
    singles, pages = _in_each_way(topics, ways), page_count(len(topics), widest, ways)
    return [*singles, *(_page(topics, ways, choice) for choice in range(len(singles), pages)), pages]


def _in_each_way(documents: Sequence[int], ways: int) -> list[int]:
    return [document * ways + way for document in documents for way in range(ways)]


class Order:
    """`topics[k]` and `publishers[k]` are the scenario's positions of the k-th in the standard order.

    Unless `is_anonymous`, the ranker may tell publishers apart by their positions, and they stay where they are.
    """

    def __init__(self, scenario: Scenario, is_anonymous: bool = True) -> None:
        everyone, self._is_wide = scenario.publishers, scenario.is_wide
        tables = [publisher.rows for publisher in everyone]
        supply = map(math.fsum, zip(*(row for table in tables for row in table), strict=True))
        demand = (topic.demand for topic in scenario.topics)
        self.topics = falling(list(zip(demand, supply, strict=True)), scenario.topic_names)

        by_topic, keys, self._rows = itemgetter(*self.topics), [], []
        for publisher, table in zip(everyone, tables, strict=True):
            rows = list(map(by_topic, table))
            self._rows.append(falling(rows, publisher.item_names) if publisher.items else [0])
            keys.append(
                (
                    [rows[row] for row in self._rows[-1]],
                    by_topic(publisher.costs),
                    sorted(publisher.tactics or ()),
                    publisher.tactics is None,
                )
            )
        self.publishers = falling(keys, scenario.publisher_names) if is_anonymous else list(range(len(everyone)))

        # Each publisher's listed choices and then staying out, end to end. Those with the same pages share them.
        self._ways = [len(scenario.ways(everyone[i])) if scenario.tactics else 1 for i in self.publishers]
        self._choices, self._first, shared = list[int](), list[int](), dict[int, int]()
        widest = 1 if self._is_wide else scenario.widest
        for i, ways in zip(self.publishers, self._ways, strict=True):
            start = len(self._choices)
            self._first.append(start if everyone[i].items else shared.setdefault(ways, start))
            if everyone[i].items:
                self._choices += [*_in_each_way(self._rows[i], ways), len(self._rows[i]) * ways]
            elif self._first[-1] == start:
                self._choices += _pages(tuple(self.topics), widest, ways)

    def choices(self, place: int, count: int) -> list[int]:
        """The scenario's numbers of the first `count` choices of the publisher at a place in the standard order."""
        return self._choices[self._first[place] : self._first[place] + count]

    def restored(self, profiles: Ints | Profile) -> Ints:
        """Profiles (..., publishers) of the market in the standard order, as those of the scenario."""
        if self._is_wide:
            return self.by_publisher(_renumbered(profiles, self.topics, self._ways))
        return self.by_publisher(np.array(self._choices).take(np.add(profiles, self._first)))

    def applied(self, profiles: Ints | Profile) -> Ints:
        """The inverse of `restored`."""
        moved = np.asarray(profiles).take(self.publishers, axis=-1)
        if self._is_wide:
            return _renumbered(moved, np.argsort(self.topics).tolist(), self._ways)
        starts = sorted({0, *self._first})
        lists = np.split(np.array(self._choices), starts[1:])
        return np.concatenate([choices.argsort() for choices in lists]).take(moved + self._first)

    def by_publisher(self, values: Any) -> Any:
        """An array with the publishers on its last axis, from the standard order to the scenario's."""
        moved = np.empty_like(values)
        moved[..., self.publishers] = values
        return moved

    def by_input(self, values: Floats) -> Floats:
        """The same for an array with a market's inputs on its last axis: demands, then each publisher's rows."""
        first = list(accumulate(map(len, self._rows), initial=1))
        rows = [0, *(first[i] + row for i in self.publishers for row in self._rows[i])]
        return values.take(np.add.outer(np.multiply(rows, len(self.topics)), self.topics).argsort(axis=None), axis=-1)


def _renumbered(profiles: Ints | Profile, topics: Sequence[int], ways: Sequence[int]) -> Ints:
    """For pages that are too many to list."""
    moved = np.array(profiles, dtype=np.int64)
    for count in set(ways):
        alike = np.equal(ways, count)
        distinct, place = np.unique(moved[..., alike], return_inverse=True)
        pages = np.array([_page(topics, count, choice) for choice in distinct.tolist()], dtype=np.int64)
        moved[..., alike] = pages[place].reshape(moved[..., alike].shape)
    return moved
