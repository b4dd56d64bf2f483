"""Estimates with 95% intervals: Student's t for a mean, and Wilson's for a proportion."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from gtrank.basics.arrays import Floats

_UPPER = 0.975
_NORMAL = NormalDist().inv_cdf(_UPPER)


@dataclass(frozen=True)
class Estimate:
    """The mean of `count` observations. `margin` is half the width of `interval`; one group has no interval."""

    mean: float
    margin: float
    interval: tuple[float, float] | None = None
    count: int = 0

    @property
    def direction(self) -> int:
        """1 or -1 when the whole interval lies above or below zero, otherwise 0."""
        if self.interval is None:
            return 0
        return int(self.interval[0] > 1e-12) - int(self.interval[1] < -1e-12)

    def sign(self, least: float) -> int:
        """1 or -1 when the mean is further from 0 than both its margin and `least`; otherwise 0."""
        return int(np.sign(self.mean)) if abs(self.mean) > max(self.margin, least) else 0

    def span(self, form: str = ".3f") -> str:
        """The interval in words, with its ends in the given number format."""
        return "no interval" if self.interval is None else " to ".join(format(end, form) for end in self.interval)


def student(count: int) -> float:
    """How many standard errors make the margin of a mean of `count`: 12.706 for two, and 1.96 in the limit."""
    from scipy.special import stdtrit

    return float(stdtrit(count - 1, _UPPER))


def margins(repeats: Floats) -> Floats:
    """Half the width of the interval of each mean over the first axis, `t sd / sqrt(n)`."""
    return np.asarray(student(len(repeats)) * repeats.std(axis=0, ddof=1) / np.sqrt(len(repeats)))


def margin(repeats: Floats) -> float:
    return float(margins(repeats))


def wilson(count: float, total: float, quantile: float = _NORMAL) -> tuple[float, float]:
    """The interval for the proportion `count / total`."""
    share, pull = count / total, quantile**2 / total
    centre, half = share + pull / 2, (pull * share * (1 - share) + pull**2 / 4) ** 0.5
    return (centre - half) / (1 + pull) if share > 0 else 0.0, (centre + half) / (1 + pull) if share < 1 else 1.0


def estimate(
    values: ArrayLike, groups: Sequence[Hashable] | None = None, *, signed: bool = True, binary: bool = False
) -> Estimate:
    """The mean m of n values in G groups that move together (by default, one each), with a cluster-robust t interval.

    The variance is `G / (G - 1) sum_g (sum_{i in g} (x_i - m))^2 / n^2`. Unless `signed`, the values and so the
    interval lie in [0, 1]. `binary` values get Wilson's interval at the effective sample size `m (1 - m) / variance`,
    at most n, so that 0 out of 15 does not claim certainty.
    """
    sample = np.asarray(values, dtype=float)
    mean, count = float(sample.mean()), len(sample)
    numbers: dict[Hashable, int] = {}
    members = range(count) if groups is None else [numbers.setdefault(group, len(numbers)) for group in groups]
    residuals = np.bincount(members, sample - mean)
    size = len(residuals)
    if size < 2:
        return Estimate(mean, np.inf, None, count)
    variance = size / (size - 1) * float(residuals @ residuals) / count**2
    if binary:
        effective = min(mean * (1 - mean) / max(variance, 1e-300), count) if 0 < mean < 1 else size
        low, high = wilson(mean * effective, effective, student(size))
    else:
        half = student(size) * variance**0.5
        low, high = (mean - half, mean + half) if signed else (max(mean - half, 0.0), min(mean + half, 1.0))
    return Estimate(mean, (high - low) / 2, (low, high), count)
