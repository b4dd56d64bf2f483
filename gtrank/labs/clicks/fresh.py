"""Exploration for fresh documents: one top slot, an incumbent, and a newcomer that nobody has clicked yet."""

from dataclasses import dataclass

import numpy as np
from pydantic import Field

from gtrank.basics.arrays import Floats, Ints
from gtrank.basics.errors import validated
from gtrank.basics.estimates import Estimate, estimate
from gtrank.files.settings import Settings
from gtrank.labs.clicks.learning import Seed
from gtrank.solvers.budget import Progress, silent

BATCHES, NEWCOMERS = 20, 100


class _Slot(Settings):
    incumbent: float = Field(ge=0, le=1)
    newcomer: float = Field(ge=0.01, le=0.99)
    share: float = Field(ge=0, le=1)
    queries: int = Field(ge=1, le=100_000)
    informed: bool
    seed: Seed


@dataclass(frozen=True, eq=False)
class Fresh:
    """Expected clicks in all the queries under each rule; `never` and `oracle` are exact.

    `gains` is clicks over never exploring after each count of `queries`: (fixed share, Thompson) x batches x counts.
    """

    never: float
    fixed_share: Estimate
    thompson: Estimate
    oracle: float
    chance_better: float
    queries: Ints
    gains: Floats


def explore_fresh(
    incumbent: float = 0.3,
    newcomer: float = 0.25,
    share: float = 0.05,
    queries: int = 1000,
    informed: bool = False,
    seed: int = 1,
    *,
    progress: Progress = silent,
) -> Fresh:
    """Compare rules for the slot when the incumbent's click rate is c and the newcomer's is p ~ Beta(1, b).

    b makes the mean of p `newcomer`. The ranker learns both rates from flat priors; an `informed` one knows c and b.
    The fixed share shows the newcomer with chance `share`, and otherwise whichever has the higher posterior mean.
    Thompson sampling shows whichever has the higher draw from its posterior. Ties go to the incumbent.
    The oracle knows p, and earns `E max(c, p) = c + (1 - c)^(b + 1) / (b + 1)` a query.
    """
    given = {"incumbent": incumbent, "newcomer": newcomer, "share": share, "queries": queries, "informed": informed}
    slot = validated(_Slot, given | {"seed": seed})
    b = 1 / slot.newcomer - 1
    marks = np.unique(np.linspace(0, slot.queries, 101).round().astype(np.intp))
    gains, never = _gains(slot, b, marks, progress), slot.incumbent * slot.queries
    return Fresh(
        never=never,
        fixed_share=estimate(never + gains[0, :, -1]),
        thompson=estimate(never + gains[1, :, -1]),
        oracle=never + slot.queries * (1 - slot.incumbent) ** (b + 1) / (b + 1),
        chance_better=(1 - slot.incumbent) ** b,
        queries=marks,
        gains=gains,
    )


def _gains(slot: _Slot, b: float, marks: Ints, progress: Progress) -> Floats:
    random, shape = np.random.default_rng(slot.seed), (BATCHES, NEWCOMERS)
    # Each batch takes one newcomer from every percentile, which removes most of the noise.
    rates = 1 - ((np.arange(NEWCOMERS) + random.random(shape)) / NEWCOMERS) ** (1 / b)
    hits, misses = np.ones((2, 2, 2, *shape))  # each is rules x (incumbent, newcomer) x batches x newcomers
    misses[:, 1] = b if slot.informed else 1
    showings, gains = np.zeros((2, *shape)), [np.zeros((2, BATCHES))]
    for count in np.diff(marks):
        progress(len(gains) / len(marks))
        for _ in range(count):
            guesses = np.array([hits[0] / (hits[0] + misses[0]), random.beta(hits[1], misses[1])])
            fresh = guesses[:, 1] > (slot.incumbent if slot.informed else guesses[:, 0]) + 1e-12
            fresh[0] |= random.random(shape) < slot.share
            luck = random.random(shape)
            shown, clicked = np.stack([~fresh, fresh], axis=1), np.array([luck < slot.incumbent, luck < rates])
            hits += shown & clicked
            misses += shown & ~clicked
            showings += fresh
        gains.append((showings * (rates - slot.incumbent)).mean(axis=-1))
    return np.stack(gains, axis=-1)
