"""The lab's two kinds of prior, checked."""

from numpy.typing import ArrayLike

from gtrank.basics.checks import finite_array
from gtrank.basics.errors import InputError

Pair = tuple[float, float]
LARGEST = 1e6
SMALLEST = 1e-6


def beta_prior(name: str, value: ArrayLike) -> Pair:
    complaint = f"{name} must be a Beta prior (a, b): two numbers, each from a millionth to a million."
    array = finite_array(value, complaint, largest=LARGEST)
    if array.shape != (2,) or array.min() < SMALLEST:
        raise InputError(complaint)
    return float(array[0]), float(array[1])


def uniform_prior(name: str, value: ArrayLike) -> Pair:
    complaint = f"{name} must be a range (low, high) with low below high, both within a million of 0."
    array = finite_array(value, complaint, largest=LARGEST)
    if array.shape != (2,) or array[1] - array[0] < SMALLEST:
        raise InputError(complaint)
    return float(array[0]), float(array[1])
