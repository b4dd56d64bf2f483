"""Array types, averages over an array's axes, and work in pieces."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Written = NDArray[Any]  # relevances; where a tactic has appeal, complex numbers whose imaginary part is that
Strategies = tuple[tuple[float, ...], ...]  # the chance of each choice of each publisher
Profile = tuple[int, ...]  # each player's choice
Item = TypeVar("Item")
_CELLS_AT_ONCE = 100_000  # keeps the work in the processor's cache

# glibc hands freed memory back to the system, and faults it in again for the next array, until it has once freed a
# block larger than the work in hand. This is that block. It is never touched, and it halves the time of a ranker.
np.empty(10 * _CELLS_AT_ONCE)


def expected(values: Floats, strategies: tuple[Floats, ...], keep: tuple[int, ...] = ()) -> Floats:
    """Average a table with one axis a player over everyone's mixed strategy, except those of the players in `keep`."""
    for axis in reversed(range(len(strategies))):
        if axis not in keep:
            values = np.moveaxis(values, axis, -1) @ strategies[axis]
    return values


def combined(options: Sequence[NDArray[Any]], numbers: Ints) -> NDArray[Any]:
    """Shape (players, numbers): these combinations of the players' options, the last one's changing fastest."""
    rows = []
    for option in reversed(options):
        numbers, place = np.divmod(numbers, len(option))
        rows.append(option.take(place))
    return np.array(rows[::-1])


def slices(rows: int, cells_a_row: float) -> list[slice]:
    """Split rows into runs that are small enough to work on at once."""
    step = max(1, int(_CELLS_AT_ONCE / cells_a_row))
    return [slice(start, start + step) for start in range(0, rows, step)]


def thinned(items: Sequence[Item], steps: int) -> list[Item]:
    """Evenly from the first to the last, in at most so many steps."""
    return [items[k] for k in dict.fromkeys(round(k * (len(items) - 1) / steps) for k in range(steps + 1))]
