"""Checks on the arguments of public functions. `name` is the subject of the sentence that refuses a value."""

from numbers import Integral, Real

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError, quoted

LARGEST_SEED = 2**32 - 1


def number(name: str, value: object, low: float, high: float) -> float:
    if not isinstance(value, Real) or not low <= value <= high:  # type: ignore[operator]
        raise InputError(f"{name} must be a number from {low:,.12g} to {high:,.12g}, not {quoted(value)}.")
    return float(value)


def whole(name: str, value: object, low: int, high: int) -> int:
    if not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {quoted(value)}.")
    return int(value)


def finite_array(values: object, complaint: str, dimensions: tuple[int, ...] = (), largest: float = np.inf) -> Floats:
    """A rectangular copy of `values` as finite floats, with one of the numbers of `dimensions` if any are given."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise InputError(complaint) from None
    if (dimensions and array.ndim not in dimensions) or not (np.isfinite(array) & (np.abs(array) <= largest)).all():
        raise InputError(complaint)
    return array
