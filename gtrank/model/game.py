"""A scenario as arrays, and the payoffs of its profiles: what each topic pays, summed by demand."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, Profile, expected
from gtrank.model.documents import relevances
from gtrank.model.payoffs import Crowd, Rules
from gtrank.model.rankers import Guarantee
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN, TIE

_CELLS_AT_ONCE = 100_000  # keeps the work in the processor's cache
_FAINT = 1e-3  # under this relevance, a document can take many readers and still earn next to nothing


@dataclass(frozen=True, eq=False)
class Game:
    """`demand` (topics) sums to 1. `documents[i]` (choices, topics) holds the relevances of publisher i's choices.

    `quality` (publishers, topics) is set only when every document has a single topic.
    """

    demand: Floats
    documents: tuple[Floats, ...]
    quality: Floats | None
    rules: Rules
    randomness: float

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        demand = np.array([topic.demand for topic in scenario.topics])
        demand /= demand.max()
        quality = np.array([p.quality for p in scenario.publishers]) if scenario.kind == "single" else None
        if quality is None:
            documents = tuple(relevances(scenario, publisher) for publisher in scenario.publishers)
        else:
            documents = tuple(quality[:, None, :] * np.eye(len(demand)))
        return cls(demand / demand.sum(), documents, quality, Rules.of(scenario), scenario.ranker.dial)

    def at(self, randomness: float) -> Self:
        return replace(self, randomness=float(randomness))

    @property
    def publishers(self) -> int:
        return len(self.documents)

    @property
    def shape(self) -> tuple[int, ...]:
        """How many choices each publisher has."""
        return tuple(len(documents) for documents in self.documents)

    @property
    def profiles(self) -> int:
        return math.prod(self.shape)

    @property
    def cells(self) -> int:
        """The work of valuing one profile."""
        return self.publishers * len(self.demand)

    @cached_property
    def twins(self) -> tuple[tuple[int, ...], ...]:
        """The publishers, in classes of those who can swap places."""
        if Guarantee.ANONYMOUS not in self.rules.guarantees:
            return tuple((publisher,) for publisher in range(self.publishers))
        classes: dict[bytes, list[int]] = {}
        for publisher, documents in enumerate(self.documents):
            classes.setdefault((documents + 0.0).tobytes(), []).append(publisher)
        return tuple(tuple(members) for members in classes.values())

    def copies(self, publisher: int) -> Ints:
        """For the first of each set of its choices that come to the same, the size of the set; 0 for the others."""
        first: dict[bytes, int] = {}
        originals = [first.setdefault(row.tobytes(), c) for c, row in enumerate(self.documents[publisher] + 0.0)]
        return np.bincount(originals, minlength=len(originals))

    def idle(self, payoff: Floats) -> Bools:
        """Which payoffs (rows, publishers) show that it matters to nobody where their publisher sits."""
        idle = (np.abs(payoff) <= GAIN) & (Guarantee.HARMLESS_LOSERS in self.rules.guarantees)
        return idle & (payoff <= self._idle_pay) if payoff[idle].any() else idle

    @cached_property
    def _idle_pay(self) -> Floats:
        return np.array([own.min(where=own > TIE, initial=_FAINT) for own in self.documents]) / _FAINT * GAIN

    def strongest(self) -> Ints:
        """Each publisher's choice that would serve readers best if it had no rivals."""
        return np.array([(documents @ self.demand).argmax() for documents in self.documents])

    def relevance(self, profiles: Ints | Profile) -> Floats:
        """Profiles (..., publishers) to relevances (publishers, ..., topics)."""
        choices = np.asarray(profiles)
        return np.array([documents[choices[..., i]] for i, documents in enumerate(self.documents)])

    def crowd(self, relevance: Floats) -> Crowd:
        return self.rules.crowd(relevance, self.randomness)

    def payoffs(self, profiles: Ints, crowd: Crowd) -> Floats:
        """Shape (rows, publishers): the payoffs of the profiles that make up `crowd`."""
        return (crowd.earned() @ self.demand).T

    def values(self, profiles: Ints) -> tuple[Floats, Floats]:
        """Profiles (rows, publishers) to payoffs (rows, publishers) and welfare (rows)."""
        payoff, welfare = np.empty(profiles.shape), np.empty(len(profiles))
        for rows in slices(len(profiles), self.cells):
            crowd = self.crowd(self.relevance(profiles[rows]))
            payoff[rows], welfare[rows] = self.payoffs(profiles[rows], crowd), crowd.welfare @ self.demand
        return payoff, welfare

    def offers(self, profiles: Ints, publisher: int) -> Floats:
        """Shape (rows, choices): what `publisher` would earn by each choice while the others stay put."""
        own = self.documents[publisher]
        # A topic's shares depend only on that topic, so each distinct relevance on it is valued once.
        levels, level_of = self._levels[publisher]
        offers = np.empty((len(profiles), len(own)))
        for rows in slices(len(profiles), self.offer_cells(publisher)):
            relevance = np.repeat(self.relevance(profiles[rows])[:, :, None, :], len(levels), axis=2)
            relevance[publisher] = levels
            earned = self.crowd(relevance).earned(publisher)
            offers[rows] = earned[:, level_of, np.arange(own.shape[1])] @ self.demand
        return offers

    def mixed_offers(self, strategies: tuple[Floats, ...]) -> tuple[list[Floats], float]:
        """What each choice of each publisher pays against the others' mixed strategies, and the expected welfare."""
        offers, welfare = [np.zeros(choices) for choices in self.shape], 0.0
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
        """For single-topic documents: payoffs, traffic and welfare when each crowd of `member` writes on each topic.

        `member` is (crowds, publishers). The first two are (publishers, topics, levels, crowds), and welfare lacks the
        first axis. Traffic is a share of the topic's readers.
        """
        assert self.quality is not None
        demand = self.demand[topics, None, None]
        # With the crowds side by side in memory, sums over publishers are faster.
        relevance = np.multiply(self.quality[:, topics, None, None], member.T[:, None, None, :], order="C")
        crowd = self.rules.crowd(relevance, levels[:, None])
        return crowd.earned() * demand, crowd.traffic, crowd.welfare * demand

    def offer_cells(self, publisher: int) -> int:
        """The work of one row of `offers`."""
        return self.cells * len(self._levels[publisher][0]) + self.documents[publisher].size // 2

    @cached_property
    def _levels(self) -> tuple[tuple[Floats, Ints], ...]:
        found = []
        for own in self.documents:
            order = own.argsort(axis=0)
            ladder = np.take_along_axis(own, order, axis=0)
            rank = (np.diff(ladder, axis=0, prepend=ladder[:1]) > 0).cumsum(axis=0)
            levels, level_of = np.zeros((rank.max() + 1, own.shape[1])), np.empty_like(rank)
            np.put_along_axis(levels, rank, ladder, axis=0)
            np.put_along_axis(level_of, order, rank, axis=0)
            found.append((levels, level_of))
        return tuple(found)


def slices(rows: int, cells_a_row: int) -> list[slice]:
    """Split rows into runs that are small enough to work on at once."""
    step = max(1, _CELLS_AT_ONCE // cells_a_row)
    return [slice(start, start + step) for start in range(0, rows, step)]
