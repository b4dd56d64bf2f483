"""Equity of attention (Biega, Gummadi and Weikum 2018), with all attention on the first result."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.model.measures import scaled
from gtrank.model.rankers import threshold


@dataclass(frozen=True)
class Rota:
    """Who is shown first for each of many identical queries.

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


def rota(relevance: Sequence[float], floor: float, queries: int) -> Rota:
    """Each query goes to the document owed the most, among those whose nDCG@1, `s / top`, is at least `floor`.

    Some relevance must be positive. A floor of 1 leaves only the leaders, as the PRP does.
    """
    given = np.array(relevance)
    deserved = scaled(given)
    allowed = threshold(given, 1 - floor) > 0
    attention, winners, unfairness = np.zeros(len(given)), [], []
    for query in range(1, queries + 1):
        owed = np.where(allowed, query * deserved - attention, -np.inf)
        winners.append(int(owed.round(9).argmax()))
        attention[winners[-1]] += 1
        unfairness.append(float(np.abs(attention - query * deserved).sum()))
    share = attention / queries
    return Rota(
        tuple(winners),
        tuple(unfairness),
        tuple(share.tolist()),
        tuple(deserved.tolist()),
        float(share @ given / given.max()),
        float(share @ share),
    )
