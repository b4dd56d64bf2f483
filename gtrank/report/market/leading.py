"""Which rows of a large market come first. The rest are folded."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from gtrank.analysis.market.change import FEW

Row = TypeVar("Row")
SHOWN = 8


def leading(rows: Sequence[Row], sizes: Sequence[float], found: Collection[int] = ()) -> tuple[list[Row], int]:
    """The rows, and how many to show. A few keep their order. Of many, those `found` come first, then the largest."""
    if len(rows) <= FEW:
        return list(rows), len(rows)
    order = sorted(range(len(rows)), key=lambda row: (row not in found, -round(sizes[row], 9)))
    return [rows[row] for row in order], SHOWN
