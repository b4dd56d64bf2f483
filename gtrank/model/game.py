"""A scenario as arrays, and the payoffs of its profiles: what each topic pays, summed by demand."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, Profile, Written, combined, slices
from gtrank.model.order import Order
from gtrank.model.payoffs import Crowd, Rules
from gtrank.model.rankers import Guarantee
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN, TIE

_FAINT = 1e-3  # under this relevance, a document can take many readers and still earn next to nothing


@dataclass(frozen=True, eq=False)
class Game(ABC):
    """`demand` (topics) sums to 1. `documents[i]` (choices, topics) holds what publisher i's choices offer.

    `costs[i]` holds what each costs. For those who `may_leave`, the last choice is to stay out. A `ListedGame`
    holds all the choices so, and a `WideGame` the first few; `games.game_of` makes the one that a scenario needs.
    The game `is_single` when every document has one topic, and `quality` (publishers, topics) is set if it has no
    tactics besides. It `is_separable` when a page may cover any topics at no loss, so that each topic is a game of its
    own. `source` is the scenario that gives it its `order`. With tactics, publisher i has `ways[i]` of making a
    document, and `usual` is the game without them.
    """

    demand: Floats
    documents: tuple[Written, ...]
    costs: tuple[Floats, ...]
    may_leave: Bools
    quality: Floats | None
    is_separable: bool
    rules: Rules
    randomness: float
    source: Scenario
    is_single: bool
    ways: tuple[int, ...]
    usual: "Game | None" = None

    @property
    @abstractmethod
    def shape(self) -> tuple[int, ...]:
        """How many choices each publisher has."""

    @abstractmethod
    def strongest(self) -> Ints:
        """Each publisher's choice that would serve readers best if it had no rivals."""

    @abstractmethod
    def written(self, profiles: Ints | Profile) -> Written:
        """Profiles (..., publishers) to documents (publishers, ..., topics)."""

    @abstractmethod
    def spent(self, profiles: Ints) -> Floats:
        """Profiles (rows, publishers) to their costs, of the same shape."""

    @abstractmethod
    def menu(self, profile: Profile, publisher: int, also: Iterable[int] = ()) -> dict[int, float]:
        """The payoffs of the choices worth a look, which include the present one, the best and `also`."""

    @abstractmethod
    def decisions(self, profile: Profile, publisher: int) -> tuple[Floats, list[int]]:
        """A choice as separate decisions: what each option of each pays, and the options taken."""

    @abstractmethod
    def decided(self, publisher: int, options: list[int], worth: Floats) -> int:
        """The choice that takes these options. If there is none, `worth` (decisions, options) says what to add."""

    def relevance(self, profiles: Ints | Profile) -> Floats:
        return self.written(profiles).real

    def at(self, randomness: float) -> Self:
        return replace(self, randomness=float(randomness))

    def under(self, scenario: Scenario) -> Self:
        """The same market under the rules of a scenario with the same publishers."""
        return replace(self, rules=Rules.of(scenario), randomness=scenario.ranker.randomness_used)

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
            ways=tuple([self.ways[i] for i in order.publishers]),
            quality=None if self.quality is None else self.quality.take(publishers, 0).take(topics, 1),
            rules=self.rules if boost is None else replace(self.rules, boost=boost.take(publishers)),
        )

    @property
    def publishers(self) -> int:
        return len(self.documents)

    @property
    def profiles(self) -> int:
        return math.prod(self.shape)

    @property
    def cells(self) -> int:
        """The size of one profile's relevances."""
        return self.publishers * len(self.demand)

    @cached_property
    def cell_cost(self) -> float:
        """How many times the work of a plain ranker a cell takes, for crowds of a usual size."""
        if len(self.rules.attention) == 1 and not self.rules.answer.credit:
            return 4.0 if self.rules.ranker.call_cells else 1.0  # an own rule is called only for distinct crowds
        share = np.mean([np.count_nonzero(table) / table.size for table in self.documents])
        share = max(share, self.is_separable * np.mean(~self.may_leave))  # with no costs, a page covers everything
        usual_crowd = min(self.publishers, int(share * self.publishers) + 4)
        return self.rules.work(self.publishers, usual_crowd) / self.publishers

    @cached_property
    def alone(self) -> tuple[Floats, Floats]:
        """Without catalogues: the relevance and the cost of a page on each one topic, both (publishers, topics)."""
        relevance = np.array([table.diagonal() for table in self.documents])
        return relevance, np.array([table[: len(self.demand)] for table in self.costs])

    @cached_property
    def states(self) -> tuple[Written, Floats]:
        """As `alone`, with a last axis for what a publisher can do on a topic: nothing, and then each of its ways.

        A state that a publisher does not have costs infinitely much.
        """
        topics = np.arange(len(self.demand))
        shape = self.publishers, len(topics), 1 + max(self.ways)
        documents, costs = np.zeros(shape, self.documents[0].dtype), np.full(shape, np.inf)
        costs[..., 0] = 0
        for i, ways in enumerate(self.ways):
            documents[i, :, 1 : 1 + ways] = self.documents[i][: len(topics) * ways].reshape(-1, ways, len(topics))[
                topics, :, topics
            ]
            costs[i, :, 1 : 1 + ways] = self.costs[i][: len(topics) * ways].reshape(-1, ways)
        return documents, costs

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
        return (
            np.array([table.real.min(where=table.real > TIE, initial=_FAINT) for table in self.documents])
            / _FAINT
            * GAIN
        )

    def is_out(self, profiles: Ints) -> Bools:
        return (profiles == np.array(self.shape) - 1) & self.may_leave

    def summed(self, values: Floats) -> Floats:
        """Over the last axis, the topics, by demand."""
        return values @ self.demand

    def crowd(self, documents: Written) -> Crowd:
        return self.rules.crowd(documents, self.randomness)

    def on_a_topic(self, options: Sequence[Written]) -> tuple[Floats, Floats]:
        """Earnings and welfare for one unit of demand, when each publisher offers any one of its `options`.

        Welfare has an axis for each publisher, and earnings one more in front.
        """
        sizes = tuple(map(len, options))
        earned, welfare = np.empty((self.publishers, math.prod(sizes))), np.empty(math.prod(sizes))
        for some in slices(len(welfare), self.publishers):
            crowd = self.crowd(combined(options, np.arange(*some.indices(len(welfare)))))
            earned[:, some], welfare[some] = crowd.earned(), crowd.welfare
        return earned.reshape(-1, *sizes), welfare.reshape(sizes)

    def payoffs(self, profiles: Ints, earned: Floats) -> Floats:
        """Shape (rows, publishers): what is `earned` (publishers, rows) in the profiles, less their costs."""
        return earned.T - self.spent(profiles) if self.usual or self.may_leave.any() else earned.T

    def values(self, profiles: Ints) -> tuple[Floats, Floats]:
        """Profiles (rows, publishers) to payoffs (rows, publishers) and welfare (rows)."""
        payoff, welfare = np.empty(profiles.shape), np.empty(len(profiles))
        for rows in slices(len(profiles), self.cells):
            crowd = self.crowd(self.written(profiles[rows]))
            payoff[rows] = self.payoffs(profiles[rows], self.summed(crowd.earned()))
            welfare[rows] = self.summed(crowd.welfare)
        return payoff, welfare
