"""A game in which every choice is listed, so that all of them can be valued at once."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, Profile, Written, expected, slices
from gtrank.model.game import Game
from gtrank.model.rankers import Guarantee


@dataclass(frozen=True, eq=False)
class ListedGame(Game):
    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(map(len, self.documents))

    def strongest(self) -> Ints:
        return np.array([(documents.real @ self.demand).argmax() for documents in self.documents])

    def written(self, profiles: Ints | Profile) -> Written:
        documents, first = self._end_to_end
        rows = np.asarray(profiles) + first
        return documents.take(rows.transpose(-1, *range(rows.ndim - 1)), axis=0)

    @cached_property
    def _end_to_end(self) -> tuple[Written, Ints]:
        """All the documents, and where each publisher's begin."""
        return np.concatenate(self.documents), np.array([0, *accumulate(self.shape[:-1])])

    def spent(self, profiles: Ints) -> Floats:
        return np.array([costs[choices] for costs, choices in zip(self.costs, profiles.T, strict=True)]).T

    def copies(self, publisher: int) -> Ints:
        """For the first of each set of its choices that come to the same, the size of the set; 0 for the others."""
        first: dict[bytes, int] = {}
        rows = np.column_stack((self.documents[publisher], self.costs[publisher])) + 0.0
        originals = [first.setdefault(row.tobytes(), choice) for choice, row in enumerate(rows)]
        return np.bincount(originals, minlength=len(originals))

    def offers(self, profiles: Ints, publisher: int) -> Floats:
        """Shape (rows, choices): the payoff of each choice of `publisher` while the others stay put."""
        table = self.documents[publisher]
        # A topic's shares depend only on that topic, so each distinct relevance on it is valued once.
        levels, level_of = self.levels[publisher]
        offers, place = np.empty((len(profiles), len(table))), level_of * table.shape[1] + np.arange(table.shape[1])
        unpaid = int(self._is_unpaid(levels[0], len(levels)))
        for rows in slices(len(profiles), self.offer_cells(publisher)):
            relevance = np.repeat(self.written(profiles[rows])[:, :, None, :], len(levels) - unpaid, axis=2)
            relevance[publisher] = levels[unpaid:]
            earned = np.zeros((relevance.shape[1], *levels.shape))
            earned[:, unpaid:] = self.crowd(relevance).earned(publisher)
            offers[rows] = earned.reshape(len(earned), -1).take(place, axis=1) @ self.demand
        return offers - self.costs[publisher]

    def offers_to(self, profiles: Ints, publishers: Ints) -> Floats:
        """Shape (publishers, rows, choices): the `offers` of several at once, with -inf past one's last choice."""
        if len(publishers) == 1:
            return self.offers(profiles, int(publishers[0]))[None]
        levels, place, prices = (padded[publishers] for padded in self._padded)
        unpaid, each = int(self._is_unpaid(self._padded[0][:, 0], levels.shape[1])), np.arange(len(publishers))
        now = self.written(profiles)[:, None, :, None, :]
        relevance = np.empty((self.publishers, len(each), len(profiles), *levels[0, unpaid:].shape), now.dtype)
        relevance[:] = now
        relevance[publishers, each] = levels[:, None, unpaid:]
        earned = np.zeros((len(each), len(profiles), *levels[0].shape))
        earned[:, :, unpaid:] = self.crowd(relevance).earned()[publishers, each]
        paid = [pay.reshape(len(pay), -1).take(its, axis=1) for pay, its in zip(earned, place, strict=True)]
        return np.asarray(np.array(paid) @ self.demand - prices[:, None])

    @cached_property
    def pass_cells(self) -> int:
        """The work of finding everyone's best reply in one profile."""
        return sum(map(self.offer_cells, range(self.publishers)))

    def _is_unpaid(self, lowest: Floats, levels: int) -> bool:
        """Whether the lowest of so many levels of relevance can be skipped, as sure to earn nothing."""
        return Guarantee.NEEDS_RELEVANCE in self.rules.guarantees and levels > 1 and not lowest.any()

    def menu(self, profile: Profile, publisher: int, also: Iterable[int] = ()) -> dict[int, float]:
        return dict(enumerate(self.offers(np.array([profile]), publisher)[0].tolist()))

    def decisions(self, profile: Profile, publisher: int) -> tuple[Floats, list[int]]:
        return self.offers(np.array([profile]), publisher), [profile[publisher]]

    def decided(self, publisher: int, options: list[int], worth: Floats) -> int:
        return options[0]

    def mixed_offers(self, strategies: tuple[Floats, ...]) -> tuple[list[Floats], float]:
        """What each choice of each publisher pays against the others' mixed strategies, and the expected welfare."""
        offers, welfare = [0 - costs for costs in self.costs], 0.0
        for topic, demand in enumerate(self.demand):
            level_of = [index[:, topic] for _, index in self.levels]
            chances = tuple(np.bincount(*pair).astype(float) for pair in zip(level_of, strategies, strict=True))
            levels = [rising[: len(chance), topic] for (rising, _), chance in zip(self.levels, chances, strict=True)]
            earnings, served = self.on_a_topic(levels)
            welfare += float(demand * expected(served, chances))
            for publisher, earned in enumerate(earnings):
                offers[publisher] += demand * expected(earned, chances, (publisher,))[level_of[publisher]]
        return offers, welfare

    def on_topics(self, topics: Ints, member: Bools, levels: Floats) -> tuple[Floats, Floats, Floats]:
        """For single-topic documents: payoffs, traffic and welfare when each crowd writes on each topic.

        `member` (crowds, publishers) holds every subset. The first two are (publishers, topics, levels, crowds), and
        welfare lacks the first axis. Traffic is a share of the topic's readers.
        """
        assert self.quality is not None
        demand = self.demand[topics, None, None]
        # With the crowds side by side in memory, sums over publishers are faster.
        relevance = np.multiply(self.quality[:, topics, None, None], member.T[:, None, None, :], order="C")
        crowd = self.rules.crowd(relevance, levels[:, None], every_subset=True)
        payoff = crowd.earned() * demand
        if self.may_leave.any():
            payoff -= self.alone[1][:, topics, None, None]
        return payoff, crowd.traffic, crowd.welfare * demand

    def offer_cells(self, publisher: int) -> int:
        """The work of one row of `offers`."""
        return self.cells * len(self.levels[publisher][0]) + self.documents[publisher].size // 2

    @cached_property
    def _padded(self) -> tuple[Floats, Ints, Floats]:
        """For all publishers in one array each: the levels, each choice's places among them, and the costs."""
        topics, deepest = len(self.demand), max(len(levels) for levels, _ in self.levels)
        levels = np.zeros((self.publishers, deepest, topics), self.documents[0].dtype)
        prices = np.full((self.publishers, max(self.shape)), np.inf)
        place = np.zeros((*prices.shape, topics), dtype=np.int64)
        for i, (distinct, level_of) in enumerate(self.levels):
            levels[i, : len(distinct)] = distinct
            place[i, : len(level_of)], prices[i, : len(level_of)] = level_of, self.costs[i]
        return levels, place * topics + np.arange(topics), prices

    @cached_property
    def levels(self) -> tuple[tuple[Written, Ints], ...]:
        """For each publisher: its distinct documents on each topic, rising, and which of them each choice has."""
        found: list[tuple[Floats, Ints]] = []
        topics = np.arange(len(self.demand))
        example = place = np.zeros(0, dtype=np.int64)
        for table in self.documents:
            # Pages rank alike for most publishers, and to check that is quicker than to sort.
            fits = table.shape == place.shape and np.array_equal((levels := table.take(example)).take(place), table)
            if fits and np.array_equal(np.diff(levels, axis=0) > 0, np.diff(found[-1][0], axis=0) > 0):
                found.append((levels, found[-1][1]))
                continue
            order = np.ascontiguousarray(table.T).argsort().T * len(topics) + topics
            ladder = table.take(order)
            rank = (np.diff(ladder, axis=0, prepend=ladder[:1]) > 0).cumsum(axis=0)
            level_of, example = np.empty(table.shape, dtype=np.int64), np.tile(order[0], (rank.max() + 1, 1))
            level_of.put(order, rank)
            example[rank, topics] = order
            place = level_of * len(topics) + topics
            found.append((table.take(example), level_of))
        return tuple(found)
