"""Ranking rules: each turns one topic's relevances into chances of being shown first.

Every rule takes `relevance` with publishers on the first axis, and a `randomness` that broadcasts against the other
axes. A topic's chances are at least 0, sum to at most 1, and depend on that topic alone. To add a ranker, write its
function and add its row to RANKERS. A list of results follows from the rule (`lists.py`); a `Listing` makes it faster.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto
from typing import NamedTuple

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.model.list_formulas import by_bands, by_pool, by_race, by_rank
from gtrank.model.tolerances import TIE

Randomness = float | Floats
Formula = Callable[[Floats, Floats, Floats], Floats]
_NEARLY_ZERO = 1e-300


def _scaled(weight: Floats) -> Floats:
    return weight / np.maximum(weight.sum(axis=0), _NEARLY_ZERO)


def _sharpened(relevance: Floats, lag: Floats, randomness: Randomness) -> Floats:
    """Weight `exp(-lag (1 - r) / r)`, with no lag for those tied with the leader."""
    sharpness = (1 - randomness) / np.maximum(randomness, _NEARLY_ZERO)
    behind = relevance < relevance.max(axis=0) - TIE
    exponent = lag * behind * -sharpness
    # Clipping keeps exp off its slow path for numbers that underflow.
    return _scaled(np.exp(np.maximum(exponent, -600.0)) * ((exponent > -600.0) & (relevance > TIE)))


def threshold(relevance: Floats, randomness: Randomness) -> Floats:
    """An even split among those with `s >= (1 - r) top`."""
    close = relevance >= (1 - randomness) * relevance.max(axis=0) - TIE
    return _scaled((close & (relevance > TIE)).astype(float))


def prp(relevance: Floats, randomness: Randomness = 0.0) -> Floats:
    """The best wins, and ties split evenly."""
    return threshold(relevance, 0.0)


def softmax(relevance: Floats, randomness: Randomness) -> Floats:
    """Weight `exp((s - top) / T)` with `T = r / (4 (1 - r))`."""
    return _sharpened(relevance, 4 * (relevance.max(axis=0) - relevance), randomness)


def proportional(relevance: Floats, randomness: Randomness) -> Floats:
    """Weight `s^((1 - r) / r)`."""
    logarithm = np.log(np.maximum(relevance, TIE))
    return _sharpened(relevance, logarithm.max(axis=0) - logarithm, randomness)


def lottery(relevance: Floats, randomness: Randomness) -> Floats:
    """The PRP with chance `1 - r`, otherwise uniform among the relevant."""
    return (1 - randomness) * prp(relevance) + randomness * threshold(relevance, 1.0)


def shapley(relevance: Floats, randomness: Randomness = 0.0) -> Floats:
    """Each band of relevance is split among those who reach it, so the chances sum to `top`, or to 1 past that."""
    relevance = np.minimum(relevance, 1)
    ladder = np.sort(relevance, axis=0)
    shares = np.zeros(relevance.shape)
    # Summed by parts: the k-th largest value v takes min(s, v) / (k (k - 1)) from a publisher with relevance s.
    for rank in range(2, len(ladder) + 1):
        if rank > 8 and not ladder[-rank].any():
            break
        shares += np.minimum(relevance, ladder[-rank]) / (rank * (rank - 1))
    return (relevance - shares) * (relevance > TIE)


class Guarantee(Flag):
    """What may be assumed of a ranker with a reward. Each allows a shortcut; results are exact without any."""

    NONE = 0
    # A publisher with relevance 0 earns nothing and need not be counted, so payoffs depend only on who shares a topic.
    NEEDS_RELEVANCE = auto()
    # No publisher earns more on a topic than it would there alone.
    BEST_ALONE = auto()
    # A document that earns nothing changes nothing for readers or rivals. One that gets no traffic in a crowd earns
    # nothing when others join.
    HARMLESS_LOSERS = auto()
    # No publisher earns more when a rival joins its topic, or raises its relevance or its score there.
    RIVALS_NEVER_HELP = auto()
    # The same, for a rival whose score is no higher than its own.
    WEAKER_NEVER_HELP = auto()
    # Publishers who swap documents and boosts swap payoffs, and readers get the same.
    ANONYMOUS = auto()
    # At randomness 0 the ranker is the PRP.
    PRP_AT_ZERO = auto()


EVERY_GUARANTEE = ~Guarantee.NONE


class Listing(NamedTuple):
    """A formula of `list_formulas.py`, and about how many cells it takes for so many documents and positions.

    Unless `is_sequential`, the formula defines the list, in place of applying the rule position by position.
    """

    formula: Formula
    work: Callable[[int, int], float]
    is_sequential: bool = True


def _race(strength: Callable[[Floats], Floats]) -> Listing:
    return Listing(lambda s, r, weights: by_race(s, strength(s), r, weights), lambda n, k: 45 * n * (k + 3))


@dataclass(frozen=True)
class Ranker:
    """A rule with its display name, properties and source."""

    name: str
    label: str
    shares: Callable[[Floats, Randomness], Floats]
    uses_randomness: bool
    always_shows: bool
    source: str
    guarantees: Guarantee = Guarantee.NONE
    listing: Listing | None = None
    summary: str = ""  # of an own rule, which has no entry in the glossary
    call_cells: float = 0.0  # the work of one crowd, for a rule that takes them one at a time


class _Rankers(dict[str, Ranker]):
    def __missing__(self, name: str) -> Ranker:
        """The name of an own rule brings its ranker along."""
        if not isinstance(declared := getattr(name, "ranker", None), Ranker):
            raise KeyError(name)
        return declared


_OURS, _FAIR = "gtrank's own definition", "Ben-Porat and Tennenholtz (2018)"
_ALL, _NOT_PRP = EVERY_GUARANTEE, ~Guarantee.PRP_AT_ZERO
_PUSHY = ~Guarantee.RIVALS_NEVER_HELP  # a new leader can push a third document under the threshold
_BEST = Listing(lambda s, r, weights: by_rank(s, 0 * r, weights), lambda n, k: 5 * n)
_LOTS = Listing(by_rank, lambda n, k: 5 * n)
_LINEAR, _POWER = _race(lambda s: 4 * s), _race(lambda s: np.log(np.maximum(s, TIE)))
_POOL = Listing(by_pool, lambda n, k: n * k + k**2 * 2**k / 4)
_BANDS = Listing(by_bands, lambda n, k: 3 * n, is_sequential=False)
RANKERS = _Rankers(
    (ranker.name, ranker)
    for ranker in (
        Ranker("prp", "Best result first (PRP)", prp, False, True, "Robertson (1977)", _ALL, _BEST),
        Ranker("softmax", "Close runners-up can win (softmax)", softmax, True, True, _OURS, _ALL, _LINEAR),
        Ranker("threshold", "The good enough share (threshold)", threshold, True, True, _OURS, _PUSHY, _POOL),
        Ranker("proportional", "Chances follow quality (proportional)", proportional, True, True, _OURS, _ALL, _POWER),
        Ranker("lottery", "Sometimes draw lots (lottery)", lottery, True, True, _OURS, _ALL, _LOTS),
        Ranker("shapley", "Fair shares (Shapley)", shapley, False, False, _FAIR, _NOT_PRP, _BANDS),
    )
)
BUILT_IN = tuple(RANKERS)
DIALS = tuple(name for name, ranker in RANKERS.items() if ranker.uses_randomness)
