"""The attention that each document can expect in a list, for one crowd at a time and without visiting every order.

Each formula takes a `ladder` (documents, crowds) of scores that fall along the first axis, with 0 for no document; a
`randomness` for each crowd; and the `weights` of at most as many positions as the ladder has rows.
"""

from functools import lru_cache

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.model.tolerances import TIE

_WIDEST_GAP = 40.0  # between two clocks' log rates; the slower one then rings first with chance 4e-18


def by_bands(ladder: Floats, randomness: Floats, weights: Floats) -> Floats:
    """A band of score that m documents reach is worth its width times the first m weights, split evenly among them."""
    sharers = np.arange(1, len(ladder) + 1)
    each = weights.cumsum()[np.minimum(sharers, len(weights)) - 1] / sharers
    bands = -np.diff(np.minimum(ladder, 1), axis=0, append=0) * each[:, None]
    return bands[::-1].cumsum(axis=0)[::-1] * (ladder > TIE)


def by_rank(ladder: Floats, randomness: Floats, weights: Floats) -> Floats:
    """Each position goes to the best that is left or, with chance r, to any. Only the order of scores matters."""
    levels, level_of = np.unique(randomness, return_inverse=True)
    value = _by_place(len(ladder), *(array.astype(float).tobytes() for array in (levels, weights)))
    return _ties_pooled(ladder, value[level_of, (ladder > TIE).sum(axis=0), 1:].T)


@lru_cache(maxsize=16)
def _by_place(documents: int, levels: bytes, weights: bytes) -> Floats:
    """What a document can expect from the list, by level, number of documents, and its place among them from 1."""
    r, ahead = np.frombuffer(levels)[:, None, None], np.arange(documents)
    left = ahead[:, None] + 1
    ahead_goes = (1 - r) * (ahead > 0) + r * ahead / left
    value = np.zeros((len(r), documents + 1, documents + 1))
    for weight in np.frombuffer(weights)[::-1]:
        shown = weight * ((1 - r) * (ahead == 0) + r / left)
        later = ahead_goes * value[:, :-1, :-1] + r * (left - 1 - ahead) / left * value[:, :-1, 1:]
        value[:, 1:, 1:] = (shown + later) * (ahead < left)
    return value


def _ties_pooled(ladder: Floats, values: Floats) -> Floats:
    leads = np.diff(ladder, axis=0, prepend=np.inf) < -TIE
    tie = leads.T.cumsum().reshape(leads.T.shape).T - 1
    return (np.bincount(tie.ravel(), values.ravel()) / np.bincount(tie.ravel()))[tie] * (ladder > TIE)


def by_race(ladder: Floats, strength: Floats, randomness: Floats, weights: Floats) -> Floats:
    """Drawing without replacement by the weights `exp(strength (1 - r) / r)` is a race of exponential clocks.

    A document takes position k when k - 1 clocks ring before its own. That chance is one integral over the logarithm
    of the time, on which the trapezoid rule is right to about 1e-12.
    """
    if not randomness.any():
        return by_rank(ladder, randomness, weights)
    present, positions = ladder > TIE, len(weights)
    gaps = -np.diff(strength, axis=0) * (np.diff(ladder, axis=0) < -TIE) * present[1:]
    gaps = np.minimum(gaps * (1 - randomness) / np.maximum(randomness, 1e-300), _WIDEST_GAP)
    lag = np.vstack((np.zeros(ladder.shape[1]), gaps.cumsum(axis=0)))
    # Before this span two clocks have hardly ever rung, and after it the list is full.
    span = lag[positions - 1] + 20
    nodes = int(span.max() * (3.3 + 0.17 * positions))
    moment = np.linspace(0, 1, nodes + 1)[:, None] * span - 16
    elapsed = np.exp(np.clip(moment - lag[:, None], -200, 5)) * present[:, None]
    silent = np.exp(-elapsed)
    rung, ringing = 1 - silent, elapsed * silent

    # `before[i][k]` is the chance that k of the clocks above i have rung. `after[k]` is what a clock that rings now
    # can expect when that is so, given the clocks below it.
    before, pushed = np.empty((len(ladder), positions, *moment.shape)), np.empty((positions - 1, *moment.shape))
    before[0, 0], before[0, 1:] = 1, 0
    for i in range(len(ladder) - 1):
        np.multiply(before[i], silent[i], out=before[i + 1])
        before[i + 1, 1:] += np.multiply(before[i, :-1], rung[i], out=pushed)
    after, seen = np.zeros(before.shape[1:]), np.empty(ladder.shape)
    after[1:] = weights[1:, None, None]
    for i in reversed(range(len(ladder))):
        seen[i] = np.einsum("nc,nc->c", np.einsum("knc,knc->nc", before[i], after), ringing[i])
        np.multiply(after[1:], rung[i], out=pushed)
        after *= silent[i]
        after[:-1] += pushed
    rate = np.exp(-np.minimum(lag, 200)) * present
    return seen * span / nodes + weights[0] * rate / np.maximum(rate.sum(axis=0), 1)


def by_pool(ladder: Floats, randomness: Floats, weights: Floats) -> Floats:
    """Each position is drawn evenly from a pool: those within the threshold of the best that is left.

    Only the first few documents, the heads, can be that best, so a state is the set of heads that are gone. The others
    differ only in the head under which they join the pool, and from then on each can expect the same.
    """
    heads, states = len(weights) - 1, np.arange(1 << len(weights) - 1)
    within = (ladder >= (1 - randomness) * ladder[: heads + 1, None] - TIE) & (ladder > TIE)
    there = (states >> np.arange(heads + 1)[:, None]) & 1 == 0
    best = there.argmax(axis=0)
    reach = within.sum(axis=1)[best]
    pooled = there[:-1, :, None] & (np.arange(heads)[:, None, None] < reach)
    pools = reach - np.arange(heads + 1)[:, None, None]
    chance, others = (pools > 0) / np.maximum(pools, 1), pools - pooled.sum(axis=0)

    def halves(values: Floats, head: int) -> Floats:
        """The states in which a head is there, and those in which it is gone."""
        return values.reshape(-1, 2, 1 << head, ladder.shape[1]).swapaxes(0, 1)

    open_to = [halves(pooled[head].astype(float), head)[0] for head in range(heads)]
    ahead = weights[:, None, None] * chance  # what one of the others in the pool can expect, by position and state
    for position in reversed(range(heads)):
        later = ahead[position + 1] * (others[position] - 1)
        for head in range(heads):
            halves(later, head)[0] += halves(ahead[position + 1], head)[1] * open_to[head]
        ahead[position] += later * chance[position]

    following = (states | 1 << best) % len(states)  # the state once the best is gone
    mass, shown, joining = np.zeros((3, *reach.shape))
    mass[0] = 1
    for position, weight in enumerate(weights):
        drawn = mass * chance[position]
        shown += weight * drawn
        if position < heads:
            joining += drawn * ahead[position + 1, following]
            mass = drawn * others[position]
            for head in range(heads):
                halves(mass, head)[1] += halves(drawn, head)[0] * open_to[head]
    under = np.arange(heads + 2)[:, None]
    by_head = ((best < under) & (under <= best[following])) @ joining
    by_head[0] = ahead[0, 0]
    return np.vstack(((shown * pooled).sum(axis=1), np.take_along_axis(by_head, (~within[:, heads:]).sum(axis=0), 0)))
