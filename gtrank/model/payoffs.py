"""The one statement of the game: what a topic's crowd earns, and what its readers get.

All is for one unit of demand. `documents` has every publisher on its first axis, with 0 for those who are elsewhere;
the other axes number separate topics or crowds. Solvers and measures know the game only from here, through `Game`.
A document is one number, so that arrays of them can be indexed and sorted: its relevance, plus i times any appeal.
In the formulas, s is a relevance and `top` the highest; z, f and c are the answer's share, fidelity and credit.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Written
from gtrank.model import lists
from gtrank.model.rankers import EVERY_GUARANTEE, RANKERS, Guarantee, Randomness, Ranker, shapley
from gtrank.model.scenario import Answer, Scenario
from gtrank.model.tolerances import TIE

Who = int | slice


class Crowd(NamedTuple):
    """The documents on a topic, once ranked. `traffic` is each one's `clicks`, plus its credit for the answer."""

    rules: "Rules"
    documents: Written
    clicks: Floats
    traffic: Floats

    @property
    def relevance(self) -> Floats:
        return self.documents.real

    def earned(self, who: Who = slice(None)) -> Floats:
        """What one publisher earns, or each, before costs."""
        return self.rules.reward.pay(self, who)

    @property
    def welfare(self) -> Floats:
        """The readers' expected satisfaction, `z f top + sum_i clicks s`."""
        clicked, answered = np.einsum("i...,i...->...", self.clicks, self.relevance), self.rules.answered
        return clicked + answered * self.relevance.max(axis=0) if answered else clicked


class Reward(NamedTuple):
    """How publishers are paid, and which of a ranker's guarantees still hold when they are paid so.

    Its words complete "pay for ...", stand as a sentence, and complete "A publisher's payoff on a topic is ...".
    """

    pay: Callable[[Crowd, Who], Floats]
    keeps: Guarantee
    paid_for: str
    motive: str
    recipe: str
    uses_traffic: bool = True


def _missed(crowd: Crowd, who: Who) -> Floats:
    """`worth(all) - worth(all but i)`: without i, each slot from its own down takes the next best document."""
    ladder, relevance = np.sort(crowd.relevance, axis=0)[::-1], crowd.relevance[who]
    missed = np.zeros(crowd.traffic[who].shape)
    for slot, upper, lower in zip(crowd.rules.slots, ladder, (*ladder[1:], 0), strict=False):
        missed += slot * (upper - lower) * (relevance >= upper)
    return missed


REWARDS = {
    "satisfaction": Reward(
        lambda crowd, who: crowd.traffic[who] * crowd.relevance[who],
        EVERY_GUARANTEE,
        paid_for="satisfied readers",
        motive="Publishers want visits, and each visit counts by how well it satisfies",
        recipe="its page's part of the readers, times the page's quality",
    ),
    "exposure": Reward(
        lambda crowd, who: crowd.traffic[who],
        EVERY_GUARANTEE,
        paid_for="visits",
        motive="Publishers want visits, and every visit counts the same",
        recipe="its page's part of the readers",
    ),
    "contribution": Reward(
        _missed,
        ~Guarantee.HARMLESS_LOSERS,
        paid_for="what would be missed",
        motive="Publishers are paid for what readers would miss without them",
        recipe="what the topic's readers get with the pages in order of quality, less what they would get without "
        "its page",
        uses_traffic=False,
    ),
}


@dataclass(frozen=True, eq=False)
class Rules:
    """What the platform decides. `attention` (positions) sums to 1, and `boost` (publishers) is None for no boosts.

    `fooled` is the part of an appeal that the ranker falls for: 1 less the detection, or 0 where no tactic has any.
    """

    ranker: Ranker
    reward: Reward
    attention: Floats = field(default_factory=lambda: np.ones(1))
    answer: Answer = field(default_factory=Answer)
    boost: Floats | None = None
    fooled: float = 0.0

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        boosts = [publisher.boost for publisher in scenario.publishers]
        ranker, reward, attention = RANKERS[scenario.ranker.name], REWARDS[scenario.reward], scenario.attention_shares
        boost, fooled = np.array(boosts) if any(boosts) else None, 1 - scenario.detection if scenario.has_appeal else 0
        return cls(ranker, reward, np.array(attention), scenario.answer, boost, fooled)

    @property
    def ranks_by_relevance(self) -> bool:
        return self.boost is None and not self.fooled

    @cached_property
    def guarantees(self) -> Guarantee:
        held, share = self.ranker.guarantees & self.reward.keeps, self.answer.share
        # The answer is written from the most relevant document, even when that gets no clicks.
        return held & ~Guarantee.HARMLESS_LOSERS if share == 1 or (share and not self.ranks_by_relevance) else held

    @property
    def is_monotone(self) -> bool:
        """Whether all clicks go to someone, and a higher score never wins any for a rival."""
        return self.ranker.always_shows and Guarantee.RIVALS_NEVER_HELP | Guarantee.ANONYMOUS in self.ranker.guarantees

    @property
    def answered(self) -> float:
        """`z f`: what the answer gives readers for each unit of `top`."""
        return self.answer.share * self.answer.fidelity

    @cached_property
    def slots(self) -> Floats:
        """The weight of a topic's k-th best document in the best that readers can get."""
        slots = (1 - self.answer.share) * self.attention
        slots[0] += self.answered
        return slots

    def scores(self, documents: Written) -> Floats:
        """What the ranker sees: `s + boost + fooled appeal` where `s > 0`, and 0 for a document that is never shown."""
        relevance = seen = documents.real
        if self.ranks_by_relevance:
            return relevance
        if self.fooled:
            seen = seen + self.fooled * documents.imag
        if self.boost is not None:
            seen = seen + self.boost.reshape(-1, *(1,) * (relevance.ndim - 1))
        return np.maximum(seen, 0) * (relevance > TIE)

    def spanning(self, documents: Written, among: Bools) -> tuple[Written, Written]:
        """A document that is no stronger than any of these on the last axis, in relevance and in score, and one that is
        no weaker. An absent one, 0, is the weakest.
        """
        relevance, seen = documents.real, documents.real + self.fooled * documents.imag
        is_there = among & (relevance > TIE)
        least = [np.where(among, values, np.inf).min(axis=-1) for values in (relevance, seen)]
        most = [np.where(is_there, values, bottom).max(axis=-1) for values, bottom in ((relevance, 0), (seen, -1))]
        weakest, strongest = (s + 1j * (score - s) / self.fooled if self.fooled else s for s, score in (least, most))
        return weakest, strongest

    def first(self, documents: Written, randomness: Randomness) -> Floats:
        """Each document's chance of position 1."""
        return self.ranker.shares(self.scores(documents), randomness)

    def crowd(self, documents: Written, randomness: Randomness, every_subset: bool = False) -> Crowd:
        """`clicks = (1 - z) attention` and `credit = z c shapley(s) / top`.

        With `every_subset`, the last axis must hold every set of the publishers, which makes a list faster.
        """
        if len(self.attention) == 1:
            seen = self.first(documents, randomness)
        else:
            listed = lists.over_subsets if every_subset else lists.attention
            seen = listed(self.ranker, self.scores(documents), randomness, self.attention)
        share = self.answer.share
        clicks = traffic = (1 - share) * seen if share else seen
        if credit := share * self.answer.credit:
            traffic = clicks + credit * shapley(documents.real) / np.maximum(documents.real.max(axis=0), TIE)
        return Crowd(self, documents, clicks, traffic)

    def worth(self, relevance: Floats) -> Floats:
        """The welfare of the best ranking of these documents, `sum_k slots[k] (k-th largest s)`."""
        if len(self.slots) == 1:
            return self.slots[0] * relevance.max(axis=0)
        best = np.sort(relevance, axis=0)[::-1][: len(self.slots)]
        return np.einsum("k,k...->...", self.slots[: len(best)], best)

    def fair_shares(self, relevance: Floats) -> Floats:
        """Each publisher's Shapley value, when a coalition has its `worth`."""
        if len(self.slots) == 1:
            return self.slots[0] * shapley(relevance)
        return lists.attention(RANKERS["shapley"], relevance, 0.0, self.slots)

    def work(self, publishers: int, documents: int) -> float:
        """About how many cells of work one crowd of so many documents takes."""
        positions = len(self.attention)
        listing = 2 * publishers + lists.work(self.ranker, documents, positions) if positions > 1 else 0
        return publishers * (1 + bool(self.answer.share * self.answer.credit) * (1 + documents / 4)) + listing
