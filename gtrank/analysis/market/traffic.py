"""One arrangement in detail: who gets each topic's readers, who deserves them, and whose edit would move them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gtrank.analysis.market.outcome import Outcome
from gtrank.basics.arrays import Floats, Profile
from gtrank.model.games import as_listed, game_of
from gtrank.model.levers import FIDELITY
from gtrank.model.measures import scaled, traffic_moved
from gtrank.model.rankers import threshold
from gtrank.model.scenario import Scenario


@dataclass(frozen=True, eq=False)
class Traffic:
    """`relevance`, `shares`, `clicks`, `fair_shares` (Shapley values), `scores` and `appeal` are (publishers, topics).

    A score is what the ranker sees, and `appeal` the part of it that comes from a tactic and goes undetected.
    A share of a topic's readers is clicks plus credit for the answer. `by_topic` is what each topic's readers get, and
    `available` what they would get from the best ranking of the same pages.
    """

    demand: Floats
    relevance: Floats
    shares: Floats
    fair_shares: Floats
    clicks: Floats
    by_topic: Floats
    available: Floats
    scores: Floats
    appeal: Floats

    @property
    def welfare(self) -> float:
        return float(self.by_topic @ self.demand)


def traffic(scenario: Scenario, profile: Profile) -> Traffic:
    game = game_of(scenario)
    crowd, rules = game.crowd(game.written(profile)), game.rules
    relevance, fair = crowd.relevance, rules.fair_shares(crowd.relevance)
    got = crowd.traffic, fair, crowd.clicks, crowd.welfare, rules.worth(relevance)
    return Traffic(game.demand, relevance, *got, rules.scores(crowd.documents), rules.fooled * crowd.documents.imag)


def answer_part(scenario: Scenario, outcome: Outcome) -> float:
    """How much of the welfare comes from the platform's own answer: what is lost if that is worth nothing."""
    game = game_of(FIDELITY.apply(scenario, 0))
    if outcome.strategies:
        return max(0.0, outcome.welfare - as_listed(game).mixed_offers(tuple(map(np.array, outcome.strategies)))[1])
    return max(0.0, outcome.welfare - float(game.values(np.array([outcome.profile]))[1][0]))


def spending(scenario: Scenario, outcome: Outcome) -> list[float]:
    """What each publisher's page costs it; in a mixed equilibrium, on average."""
    game = game_of(scenario)
    if outcome.strategies:
        return [float(costs @ chances) for costs, chances in zip(game.costs, outcome.strategies, strict=True)]
    return list(game.spent(np.array([outcome.profile]))[0].tolist())


def edit_effects(scenario: Scenario, profile: Profile, edit: float) -> Floats:
    """Shape (publishers, 2): the share of all traffic that changes hands when a publisher edits up, or down."""
    game = game_of(scenario)
    crowd = game.crowd(game.written(np.array([profile])))
    return traffic_moved(crowd, game.summed, np.array([game.randomness]), edit)[..., 0]


@dataclass(frozen=True)
class Band:
    """The stretch of relevance from `low` to `high`, split evenly among the publishers who reach it.

    `weight` is how much of the readers' attention that many pages can serve: 1 with one result and no answer.
    """

    low: float
    high: float
    members: tuple[int, ...]
    weight: float = 1.0

    @property
    def each(self) -> float:
        return (self.high - self.low) * self.weight / len(self.members)


def bands(relevance: Floats, slots: Sequence[float] | Floats = (1.0,)) -> list[Band]:
    """The arithmetic of the Shapley value on one topic. `slots` is as in `Rules`."""
    found = []
    for low, high in pairwise(sorted({0.0, *relevance.round(12).tolist()})):
        members = tuple(np.flatnonzero(relevance.round(12) >= high).tolist())
        found.append(Band(low, high, members, float(sum(slots[: len(members)]))))
    return found


@dataclass(frozen=True)
class Rota:
    """Equity of attention (Biega, Gummadi and Weikum 2018): who is first for each of many identical queries.

    All attention is on the first result.
    `unfairness` is the L1 distance between accumulated attention and accumulated relevance after each query.
    `quality` is the mean relevance shown over the best on offer, and `consistency` the chance that two queries drawn
    from the series got the same first result.
    """

    winners: tuple[int, ...]
    unfairness: tuple[float, ...]
    attention: tuple[float, ...]
    deserved: tuple[float, ...]
    quality: float
    consistency: float


def rota(relevance: Sequence[float], least_ndcg: float, queries: int) -> Rota:
    """Each query goes to the document owed the most, among those whose nDCG@1, `s / top`, reaches `least_ndcg`.

    Some relevance must be positive. A minimum of 1 leaves only the leaders, as the PRP does.
    """
    given = np.array(relevance)
    deserved = scaled(given)
    allowed = threshold(given, 1 - least_ndcg) > 0
    attention, winners, unfairness = np.zeros(len(given)), [], []
    for query in range(1, queries + 1):
        owed = np.where(allowed, query * deserved - attention, -np.inf)
        winners.append(int(owed.round(9).argmax()))
        attention[winners[-1]] += 1
        unfairness.append(float(np.abs(attention - query * deserved).sum()))
    share = attention / queries
    quality, consistency = float(share @ given / given.max()), float(share @ share)
    received, due = tuple(share.tolist()), tuple(deserved.tolist())
    return Rota(tuple(winners), tuple(unfairness), received, due, quality, consistency)
