"""A scenario as arrays, and the payoffs of its profiles: what each topic pays, summed by demand."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate
from typing import Self

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, Profile, expected, slices
from gtrank.model.documents import costs, relevances
from gtrank.model.order import Order
from gtrank.model.payoffs import Crowd, Rules
from gtrank.model.rankers import Guarantee
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN, TIE

_FAINT = 1e-3  # under this relevance, a document can take many readers and still earn next to nothing


@dataclass(frozen=True, eq=False)
class Game:
    """`demand` (topics) sums to 1. `documents[i]` (choices, topics) holds the relevances of publisher i's choices.

    `costs[i]` holds what each choice costs. For those who `may_leave`, the last choice is to stay out.
    `quality` (publishers, topics) is set only when every document has a single topic. The game `is_separable` when a
    page may cover any topics at no loss, so that each topic is a game of its own. `source` is the scenario that
    gives it its `order`.
    """

    demand: Floats
    documents: tuple[Floats, ...]
    costs: tuple[Floats, ...]
    may_leave: Bools
    quality: Floats | None
    is_separable: bool
    rules: Rules
    randomness: float
    source: Scenario

    @staticmethod
    def of(scenario: Scenario, numbers: Floats | None = None) -> "Game":
        """With `numbers`, it is the game of `edits.with_numbers`, without the time that checking a catalogue takes."""
        publishers, kind = scenario.publishers, scenario.kind
        if numbers is None:
            table = np.array([[t.demand for t in scenario.topics], *(row for own in publishers for row in own.rows)])
        else:
            table = numbers.reshape(-1, len(scenario.topics))
        demand, quality = table[0] / table[0].max(), table[1:]
        may_leave = np.array([publisher.may_leave for publisher in publishers])
        is_wide = kind == "any" and scenario.is_wide
        if kind == "single" or is_wide:
            documents = list(quality[:, None, :] * np.eye(len(demand)))
            prices = list(np.array([publisher.costs for publisher in publishers]))
        else:
            rows = np.split(quality, np.cumsum([len(own.items or ()) or 1 for own in publishers[:-1]], dtype=int))
            documents = [relevances(scenario, *own) for own in zip(publishers, rows, strict=True)]
            prices = [costs(scenario, own) for own in publishers]
        made = Game
        if is_wide:
            from gtrank.model.wide_game import WideGame

            made = WideGame
        else:
            for i in may_leave.nonzero()[0]:
                documents[i], prices[i] = np.vstack((documents[i], 0 * demand)), np.append(prices[i], 0)
        arrays = demand / math.fsum(demand.tolist()), tuple(documents), tuple(prices), may_leave
        rules = Rules.of(scenario), scenario.ranker.dial
        return made(*arrays, quality if kind == "single" else None, kind == "any", *rules, scenario)

    def at(self, randomness: float) -> Self:
        return replace(self, randomness=float(randomness))

    def under(self, scenario: Scenario) -> Self:
        """The same market under the rules of a scenario with the same publishers."""
        return replace(self, rules=Rules.of(scenario), randomness=scenario.ranker.dial)

    @cached_property
    def order(self) -> Order:
        return Order(self.source, Guarantee.ANONYMOUS in self.rules.guarantees)

    @cached_property
    def in_order(self) -> Self:
        """The same game in the standard order, for a search. `order` takes its profiles back."""
        order, boost = self.order, self.rules.boost
        topics, publishers = np.array(order.topics), np.array(order.publishers)
        choices = [(i, np.array(order.choices(k, len(self.costs[i])))) for k, i in enumerate(order.publishers)]
        return replace(
            self,
            demand=self.demand.take(topics),
            documents=tuple([self.documents[i].take(rows, 0).take(topics, 1) for i, rows in choices]),
            costs=tuple([self.costs[i].take(rows) for i, rows in choices]),
            may_leave=self.may_leave.take(publishers),
            quality=None if self.quality is None else self.quality.take(publishers, 0).take(topics, 1),
            rules=self.rules if boost is None else replace(self.rules, boost=boost.take(publishers)),
        )

    @property
    def publishers(self) -> int:
        return len(self.documents)

    @property
    def shape(self) -> tuple[int, ...]:
        """How many choices each publisher has."""
        return tuple(map(len, self.documents))

    @property
    def profiles(self) -> int:
        return math.prod(self.shape)

    @property
    def cells(self) -> int:
        """The size of one profile's relevances."""
        return self.publishers * len(self.demand)

    @cached_property
    def toil(self) -> float:
        """How many times the work of a plain ranker a cell takes, for crowds of a usual size."""
        if len(self.rules.attention) == 1 and not self.rules.answer.credit:
            return 4.0 if self.rules.ranker.call_cells else 1.0  # an own rule is called only for distinct crowds
        share = np.mean([np.count_nonzero(own) / own.size for own in self.documents])
        share = max(share, self.is_separable * np.mean(~self.may_leave))  # with no costs, a page covers everything
        return (
            self.rules.work(self.publishers, min(self.publishers, int(share * self.publishers) + 4)) / self.publishers
        )

    @cached_property
    def alone(self) -> tuple[Floats, Floats]:
        """Without catalogues: the relevance and the cost of a page on each one topic, both (publishers, topics)."""
        topics = len(self.demand)
        return np.array([own.diagonal() for own in self.documents]), np.array([own[:topics] for own in self.costs])

    @cached_property
    def twins(self) -> tuple[tuple[int, ...], ...]:
        """The publishers, in classes of those who can swap places."""
        all_differ = self.quality is not None and len(set(map(tuple, self.quality.tolist()))) == self.publishers
        if all_differ or Guarantee.ANONYMOUS not in self.rules.guarantees:
            return tuple((publisher,) for publisher in range(self.publishers))
        classes: dict[tuple[bytes, bytes, float], list[int]] = {}
        for i, (documents, prices) in enumerate(zip(self.documents, self.costs, strict=True)):
            boost = 0.0 if self.rules.boost is None else self.rules.boost[i]
            classes.setdefault(((documents + 0.0).tobytes(), prices.tobytes(), boost), []).append(i)
        return tuple(tuple(members) for members in classes.values())

    def copies(self, publisher: int) -> Ints:
        """For the first of each set of its choices that come to the same, the size of the set; 0 for the others."""
        first: dict[bytes, int] = {}
        rows = np.column_stack((self.documents[publisher], self.costs[publisher])) + 0.0
        originals = [first.setdefault(row.tobytes(), choice) for choice, row in enumerate(rows)]
        return np.bincount(originals, minlength=len(originals))

    def idle(self, payoff: Floats) -> Bools:
        """Which payoffs (rows, publishers) show that it matters to nobody where their publisher sits."""
        idle = (np.abs(payoff) <= GAIN) & self.may_idle
        return idle & (payoff <= self._idle_pay) if payoff[idle].any() else idle

    @cached_property
    def may_idle(self) -> Bools:
        """With costs, a payoff of 0 can come with readers."""
        return ~self.may_leave & (Guarantee.HARMLESS_LOSERS in self.rules.guarantees)

    @cached_property
    def _idle_pay(self) -> Floats:
        return np.array([own.min(where=own > TIE, initial=_FAINT) for own in self.documents]) / _FAINT * GAIN

    def strongest(self) -> Ints:
        """Each publisher's choice that would serve readers best if it had no rivals."""
        return np.array([(documents @ self.demand).argmax() for documents in self.documents])

    def relevance(self, profiles: Ints | Profile) -> Floats:
        """Profiles (..., publishers) to relevances (publishers, ..., topics)."""
        documents, first = self._end_to_end
        rows = np.asarray(profiles) + first
        return documents.take(rows.transpose(-1, *range(rows.ndim - 1)), axis=0)

    @cached_property
    def _end_to_end(self) -> tuple[Floats, Ints]:
        """All the documents, and where each publisher's begin."""
        return np.concatenate(self.documents), np.array([0, *accumulate(self.shape[:-1])])

    def spent(self, profiles: Ints) -> Floats:
        """Profiles (rows, publishers) to their costs, of the same shape."""
        return np.array([own[choices] for own, choices in zip(self.costs, profiles.T, strict=True)]).T

    def is_out(self, profiles: Ints) -> Bools:
        return (profiles == np.array(self.shape) - 1) & self.may_leave

    def summed(self, values: Floats) -> Floats:
        """Over the last axis, the topics, by demand."""
        return values @ self.demand

    def crowd(self, relevance: Floats) -> Crowd:
        return self.rules.crowd(relevance, self.randomness)

    def payoffs(self, profiles: Ints, crowd: Crowd) -> Floats:
        """Shape (rows, publishers): the payoffs of the profiles that make up `crowd`."""
        earned = self.summed(crowd.earned()).T
        return earned - self.spent(profiles) if self.may_leave.any() else earned

    def values(self, profiles: Ints) -> tuple[Floats, Floats]:
        """Profiles (rows, publishers) to payoffs (rows, publishers) and welfare (rows)."""
        payoff, welfare = np.empty(profiles.shape), np.empty(len(profiles))
        for rows in slices(len(profiles), self.cells):
            crowd = self.crowd(self.relevance(profiles[rows]))
            payoff[rows], welfare[rows] = self.payoffs(profiles[rows], crowd), crowd.welfare @ self.demand
        return payoff, welfare

    def offers(self, profiles: Ints, publisher: int) -> Floats:
        """Shape (rows, choices): the payoff of each choice of `publisher` while the others stay put."""
        own = self.documents[publisher]
        # A topic's shares depend only on that topic, so each distinct relevance on it is valued once.
        levels, level_of = self._levels[publisher]
        offers, place = np.empty((len(profiles), len(own))), level_of * own.shape[1] + np.arange(own.shape[1])
        unpaid = int(self._is_unpaid(levels[0], len(levels)))
        for rows in slices(len(profiles), self.offer_cells(publisher)):
            relevance = np.repeat(self.relevance(profiles[rows])[:, :, None, :], len(levels) - unpaid, axis=2)
            relevance[publisher] = levels[unpaid:]
            earned = np.zeros((relevance.shape[1], *levels.shape))
            earned[:, unpaid:] = self.crowd(relevance).earned(publisher)
            offers[rows] = earned.reshape(len(earned), -1).take(place, axis=1) @ self.demand
        return offers - self.costs[publisher]

    def offers_to(self, profiles: Ints, publishers: Ints) -> Floats:
        """Shape (publishers, rows, choices): the `offers` of several at once, with -inf past one's last choice."""
        if len(publishers) == 1:
            return self.offers(profiles, int(publishers[0]))[None]
        levels, place, prices = (own[publishers] for own in self._padded)
        unpaid, each = int(self._is_unpaid(self._padded[0][:, 0], levels.shape[1])), np.arange(len(publishers))
        now = self.relevance(profiles)[:, None, :, None, :]
        relevance = np.empty((self.publishers, len(each), len(profiles), *levels[0, unpaid:].shape))
        relevance[:] = now
        relevance[publishers, each] = levels[:, None, unpaid:]
        earned = np.zeros((len(each), len(profiles), *levels[0].shape))
        earned[:, :, unpaid:] = self.crowd(relevance).earned()[publishers, each]
        paid = [own.reshape(len(own), -1).take(its, axis=1) for own, its in zip(earned, place, strict=True)]
        return np.asarray(np.array(paid) @ self.demand - prices[:, None])

    @cached_property
    def pass_cells(self) -> int:
        """The work of finding everyone's best reply in one profile."""
        return sum(map(self.offer_cells, range(self.publishers)))

    def _is_unpaid(self, lowest: Floats, levels: int) -> bool:
        """Whether the lowest of so many levels of relevance can be skipped, as sure to earn nothing."""
        return Guarantee.NEEDS_RELEVANCE in self.rules.guarantees and levels > 1 and not lowest.any()

    def menu(self, profile: Profile, publisher: int, also: Iterable[int] = ()) -> dict[int, float]:
        """The payoffs of the choices worth a look, which include the present one, the best and `also`: here, all."""
        return dict(enumerate(self.offers(np.array([profile]), publisher)[0].tolist()))

    def decisions(self, profile: Profile, publisher: int) -> tuple[Floats, list[int]]:
        """A choice as separate decisions: what each option of each pays, and the options taken. Here there is one."""
        return self.offers(np.array([profile]), publisher), [profile[publisher]]

    def decided(self, publisher: int, options: list[int], worth: Floats) -> int:
        """The choice that takes these options. If there is none, `worth` (decisions, options) says what to add."""
        return options[0]

    def mixed_offers(self, strategies: tuple[Floats, ...]) -> tuple[list[Floats], float]:
        """What each choice of each publisher pays against the others' mixed strategies, and the expected welfare."""
        offers, welfare = [0 - own for own in self.costs], 0.0
        for topic, demand in enumerate(self.demand):
            level_of = [index[:, topic] for _, index in self._levels]
            chances = tuple(np.bincount(*pair).astype(float) for pair in zip(level_of, strategies, strict=True))
            levels = (own[: len(chance), topic] for (own, _), chance in zip(self._levels, chances, strict=True))
            crowd = self.crowd(np.array(np.meshgrid(*levels, indexing="ij")))
            welfare += float(demand * expected(crowd.welfare, chances))
            for publisher, earned in enumerate(crowd.earned()):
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
        return self.cells * len(self._levels[publisher][0]) + self.documents[publisher].size // 2

    @cached_property
    def _padded(self) -> tuple[Floats, Ints, Floats]:
        """For all publishers in one array each: the levels, each choice's places among them, and the costs."""
        topics, deepest = len(self.demand), max(len(levels) for levels, _ in self._levels)
        levels, prices = (
            np.zeros((self.publishers, deepest, topics)),
            np.full((self.publishers, max(self.shape)), np.inf),
        )
        place = np.zeros((*prices.shape, topics), dtype=np.int64)
        for i, (own, level_of) in enumerate(self._levels):
            levels[i, : len(own)], place[i, : len(level_of)], prices[i, : len(level_of)] = own, level_of, self.costs[i]
        return levels, place * topics + np.arange(topics), prices

    @cached_property
    def _levels(self) -> tuple[tuple[Floats, Ints], ...]:
        """For each publisher: the distinct relevances on each topic, rising, and which of them each choice has."""
        found: list[tuple[Floats, Ints]] = []
        topics = np.arange(len(self.demand))
        example = place = np.zeros(0, dtype=np.int64)
        for own in self.documents:
            # Pages rank alike for most publishers, and to check that is quicker than to sort.
            fits = own.shape == place.shape and np.array_equal((levels := own.take(example)).take(place), own)
            if fits and np.array_equal(np.diff(levels, axis=0) > 0, np.diff(found[-1][0], axis=0) > 0):
                found.append((levels, found[-1][1]))
                continue
            order = np.ascontiguousarray(own.T).argsort().T * len(topics) + topics
            ladder = own.take(order)
            rank = (np.diff(ladder, axis=0, prepend=ladder[:1]) > 0).cumsum(axis=0)
            level_of, example = np.empty(own.shape, dtype=np.int64), np.tile(order[0], (rank.max() + 1, 1))
            level_of.put(order, rank)
            example[rank, topics] = order
            place = level_of * len(topics) + topics
            found.append((own.take(example), level_of))
        return tuple(found)
