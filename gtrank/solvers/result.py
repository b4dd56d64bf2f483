"""What every solver returns: the equilibria that it found, and how sure it is."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, Strategies
from gtrank.model.order import Order

Kind = Literal["pure", "mixed", "lower bound"]
MOST_LISTED = 200  # from each end of the range of welfare


class Certainty(IntEnum):
    """What is wanted of a search, and what it achieved. Each level includes those before it.

    Whatever is found is an equilibrium, or a true bound. For a bound, ALL means that it is the tightest.
    """

    ANY = 0
    WORST = 1
    ENDS = 2  # the worst and the best
    ALL = 3  # and so their count


class Found(NamedTuple):
    """Pure equilibria, one a row. `size` is how many a row stands for; `level` numbers its setting in a sweep."""

    level: Ints
    profiles: Ints
    idle: Bools
    size: Ints
    welfare: Floats

    @staticmethod
    def none(publishers: int) -> "Found":
        profiles = np.zeros((0, publishers), dtype=np.int64)
        return Found(profiles.sum(axis=1), profiles, profiles > 0, profiles.sum(axis=1), np.zeros(0))

    def take(self, rows: Ints | slice) -> "Found":
        return Found(self.level[rows], self.profiles[rows], self.idle[rows], self.size[rows], self.welfare[rows])

    def restored(self, order: Order) -> "Found":
        """From the standard order to the scenario's."""
        return self._replace(profiles=order.restored(self.profiles), idle=order.by_publisher(self.idle))


@dataclass(frozen=True)
class MixedEquilibrium:
    """`strategies[i][c]` is the chance that publisher i makes choice c. `regret` is the most anyone gains by moving."""

    strategies: Strategies
    welfare: float
    payoff: tuple[float, ...]
    regret: float


@dataclass(frozen=True, eq=False)
class Equilibria:
    """`welfare` has an entry for each one that is listed, worst first: in `groups` if pure, or else in `mixed`.

    `count` includes those that are not listed. `method` is empty when none applies.
    """

    kind: Kind
    certainty: Certainty
    method: str
    count: int
    welfare: Floats
    groups: Found = Found.none(0)  # noqa: RUF009  (it is immutable)
    mixed: tuple[MixedEquilibrium, ...] = ()
    all_listed: bool = False

    @property
    def complete(self) -> bool:
        return self.certainty == Certainty.ALL


def all_if(is_complete: bool) -> Certainty:
    return Certainty.ALL if is_complete else Certainty.ANY
