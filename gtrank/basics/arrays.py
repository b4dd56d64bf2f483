"""Array types, and averages over an array's axes."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Profile = tuple[int, ...]  # each player's choice


def expected(values: Floats, strategies: tuple[Floats, ...], keep: tuple[int, ...] = ()) -> Floats:
    """Average a table with one axis a player over everyone's mixed strategy, except those of the players in `keep`."""
    for axis in reversed(range(len(strategies))):
        if axis not in keep:
            values = np.moveaxis(values, axis, -1) @ strategies[axis]
    return values
