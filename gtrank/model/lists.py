"""A list of results. The ranker fills position 1 by its rule, then position 2 from the documents left, and so on.

Each function gives the attention that every document can expect, `e[i] = sum_k weights[k] P(i is in position k)`.
Scores have the publishers on their first axis, with 0 for those who are not shown.
"""

import math
from functools import lru_cache
from itertools import combinations, pairwise

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, slices
from gtrank.basics.errors import InputError
from gtrank.model.rankers import Formula, Guarantee, Randomness, Ranker
from gtrank.model.tolerances import TIE

_MOST_CELLS = 2e7  # of work for one crowd
_ALIKE = (0, 3, 6, 10, 16, 25, 1 << 30)  # crowds whose sizes lie between two of these are worked on together


def attention(ranker: Ranker, score: Floats, randomness: Randomness, weights: Floats) -> Floats:
    """For any crowds. Where the rule allows, only the documents that are there take part."""
    publishers, shape = len(score), np.broadcast_shapes(score.shape[1:], np.shape(randomness))
    score = np.broadcast_to(score, (publishers, *shape)).reshape(publishers, -1)
    dial = np.broadcast_to(randomness, shape).ravel()
    if Guarantee.NEEDS_RELEVANCE not in ranker.guarantees:
        return _listed(ranker, score, dial, weights).reshape(publishers, *shape)
    size, seen = (score > TIE).sum(axis=0), np.zeros(score.shape)
    for fewest, most in pairwise(_ALIKE):
        if fewest < publishers and len(crowds := np.flatnonzero((size > fewest) & (size <= most))):
            key = -score[:, crowds] if Guarantee.ANONYMOUS in ranker.guarantees else score[:, crowds] <= TIE
            order = key.argsort(axis=0, kind="stable")[: size[crowds].max()]
            seen[order, crowds] = _listed(ranker, score[order, crowds], dial[crowds], weights)
    return seen.reshape(publishers, *shape)


def work(ranker: Ranker, documents: int, positions: int) -> float:
    """About how many cells of work one crowd takes."""
    return _cheapest(ranker, documents, min(positions, documents))[1]


def _cheapest(ranker: Ranker, documents: int, positions: int) -> tuple[Formula | None, float]:
    removals = (2 * documents + ranker.call_cells / 4) * sum(math.comb(documents, gone) for gone in range(positions))
    if (listing := ranker.listing) and (listing.work(documents, positions) < removals or not listing.is_sequential):
        return listing.formula, listing.work(documents, positions)
    return None, removals


def _listed(ranker: Ranker, score: Floats, dial: Floats, weights: Floats) -> Floats:
    weights, seen = weights[: len(score)], np.empty(score.shape)
    formula, cells = _cheapest(ranker, len(score), len(weights))
    if cells > _MOST_CELLS:
        raise InputError(
            f"A list of {len(weights)} from {len(score)} documents has too many orders for the rule {ranker.name}; "
            "shorten the list."
        )
    for some in slices(len(dial), cells / 4):
        arguments = score[:, some], dial[some], weights
        seen[:, some] = formula(*arguments) if formula else _by_removal(ranker, *arguments)
    return seen


def _by_removal(ranker: Ranker, score: Floats, dial: Floats, weights: Floats) -> Floats:
    """The definition: follow the chance of each set of documents that can have filled the positions so far."""
    drawn = ranker.shares(score, dial)[:, None]
    seen = weights[0] * drawn[:, 0]
    for position, weight in enumerate(weights[1:], 1):
        left, last, earlier = _removals(len(score), position)
        drawn = drawn[last, earlier].sum(axis=1) * ranker.shares(score[:, None] * left, dial)
        seen += weight * drawn.sum(axis=1)
    return seen


@lru_cache(maxsize=256)
def _removals(documents: int, gone: int) -> tuple[Bools, Ints, Ints]:
    """For each set of so many documents: who is left, its members, and the number of the set without each member."""
    smaller = {subset: number for number, subset in enumerate(combinations(range(documents), gone - 1))}
    sets = list(combinations(range(documents), gone))
    members = np.array(sets)
    left = (members != np.arange(documents)[:, None, None]).all(axis=2, keepdims=True)
    return left, members, np.array([[smaller[subset[:k] + subset[k + 1 :]] for k in range(gone)] for subset in sets])


def over_subsets(ranker: Ranker, score: Floats, randomness: Randomness, weights: Floats) -> Floats:
    """For when the last axis holds every set of the publishers, in the order of their bit masks.

    `V_k[C] = weights[k] p(C) + sum_i p_i(C) V_{k+1}[C - i]`, where the sum is a product with one sparse matrix.
    """
    from scipy.sparse import csr_array

    if ranker.listing and not ranker.listing.is_sequential:
        return attention(ranker, score, randomness, weights)
    shares, publishers, weights = ranker.shares(score, randomness), len(score), weights[: len(score)]
    first = np.ascontiguousarray(shares.reshape(publishers, -1).T)
    place, smaller, starts = _one_fewer(publishers, len(first))
    drawing, seen = csr_array((first.take(place), smaller, starts), (len(first), len(first))), weights[-1] * first
    for weight in weights[-2::-1]:
        seen = drawing @ seen + weight * first
    return np.ascontiguousarray(seen.T).reshape(shares.shape)


@lru_cache(maxsize=8)
def _one_fewer(publishers: int, crowds: int) -> tuple[Ints, Ints, Ints]:
    """For each member of each crowd: its place in an array (crowds, publishers), and the crowd without it.

    The last is where each crowd's members begin.
    """
    crowd, member = np.nonzero(np.arange(crowds)[:, None] >> np.arange(publishers) & 1)
    return crowd * publishers + member, crowd ^ 1 << member, crowd.searchsorted(np.arange(crowds + 1))
