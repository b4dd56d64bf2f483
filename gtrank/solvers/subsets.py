"""All subsets of a few publishers or topics, as bit masks."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gtrank.basics.arrays import Bools, Ints

Masks = NDArray[np.uint16]


class Subsets(NamedTuple):
    """Facts about all 2^n sets. `member` and `joined` (the set with each element added) are (2^n, n)."""

    masks: Masks
    bit: Masks
    member: Bools
    joined: Ints
    size: Ints
    by_size: Ints
    size_starts: Ints


@cache
def subsets(elements: int) -> Subsets:
    masks, bit = np.arange(1 << elements), 1 << np.arange(elements)
    member = (masks[:, None] & bit) > 0
    size = member.sum(axis=1)
    by_size = size.argsort(kind="stable")
    starts = np.searchsorted(size[by_size], np.arange(elements + 1))
    return Subsets(masks.astype(np.uint16), bit.astype(np.uint16), member, masks[:, None] | bit, size, by_size, starts)
