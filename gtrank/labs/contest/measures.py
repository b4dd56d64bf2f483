"""How far a ranking moved between two rounds (Goren, Kurland, Tennenholtz and Raiber, 2018).

A ranking lists authors, best first. The two rankings need not hold the same authors.
"""

from collections.abc import Hashable, Sequence

import numpy as np

from gtrank.basics.arrays import Floats

Ranking = Sequence[Hashable]
PERSISTENCE = 0.7
WEIGHTINGS = ("sum", "difference", "relative")


def kendall_distance(before: Ranking, after: Ranking) -> float | None:
    """The share of pairs that swap, among the authors in both rankings; None when there are fewer than two."""
    place = {author: index for index, author in enumerate(after)}
    places = np.array([place[author] for author in before if author in place])
    if len(places) < 2:
        return None
    return float(np.triu(places[:, None] > places).sum() / (len(places) * (len(places) - 1) / 2))


def top_change(before: Ranking, after: Ranking) -> float:
    """1 when the winner changes, otherwise 0."""
    return float(before[0] != after[0])


def rank_biased_overlap(before: Ranking, after: Ranking, persistence: float = PERSISTENCE) -> float:
    """Extrapolated RBO (Webber, Moffat and Zobel, 2010): `(1 - p) sum_d p^(d - 1) A_d` over all depths d.

    `A_d` is the overlap of the two top-d lists, divided by d. Past its end, a list is taken to go on agreeing
    at the rate it had there.
    """
    short, long = sorted((before, after), key=len)
    place = {author: index for index, author in enumerate(long)}
    joins = [max(index, place[author]) for index, author in enumerate(short) if author in place]
    overlap = np.bincount(np.array(joins, dtype=int), minlength=len(long)).cumsum()
    depth = np.arange(1, len(long) + 1)
    agreement = (overlap + overlap[len(short) - 1] * np.maximum(depth - len(short), 0) / len(short)) / depth
    weights = (1 - persistence) * persistence ** (depth - 1)
    weights[-1] += persistence ** len(long)
    return max(float(1 - weights @ (1 - agreement)), 0.0)


def swap_weights(first: Floats, second: Floats) -> dict[str, Floats]:
    """The weight `1 / (1 + delta)` of each pair's swap, from its two feature changes v1 and v2 (pairs x features).

    Delta is `|v1| + |v2|` (sum), `abs(|v1| - |v2|)` (difference) or `|v1 - v2|` (relative).
    """
    size1, size2, apart = (np.linalg.norm(change, axis=-1) for change in (first, second, first - second))
    deltas = size1 + size2, abs(size1 - size2), apart
    return {name: 1 / (1 + delta) for name, delta in zip(WEIGHTINGS, deltas, strict=True)}


def ndcg(grades: Floats) -> float | None:
    """`sum_i grade_i / log2(1 + i)` for grades in ranked order, over its best value; None when all are 0."""
    discounts = 1 / np.log2(np.arange(2, len(grades) + 2))
    best = np.sort(grades)[::-1] @ discounts
    return float(grades @ discounts / best) if best > 0 else None
