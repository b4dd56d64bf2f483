"""What the platform declares before the game: its models of the user and its feed rule."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from gtrank.basics.arrays import Bools, Floats
from gtrank.basics.checks import finite_array
from gtrank.basics.errors import InputError, quoted

MAX_ITEMS = 14
MAX_MODELS = 16


@dataclass(frozen=True)
class Platform:
    """`models[j][z]` is the chance of a click on item z according to model j.

    `randomness` is the share of the feed that ignores the belief, and `weights` promote or demote items (all 1 when
    left out).
    """

    models: Sequence[Sequence[float]]
    randomness: float = 0.1
    weights: Sequence[float] | None = None

    def __post_init__(self) -> None:
        fault = "The models must be lists of click chances, all of the same length."
        if not (rates := finite_array(self.models, fault, (2,))).size:
            raise InputError(fault)
        if len(rates) > MAX_MODELS or rates.shape[1] > MAX_ITEMS:
            raise InputError(f"A platform can have at most {MAX_MODELS} models and {MAX_ITEMS} items.")
        if rates.min() < 0 or rates.max() > 1:
            raise InputError("Every click chance must be between 0 and 1.")
        if not rates.any(axis=1).all():
            raise InputError("Every model must expect a click on some item, or it gives no feed.")
        if not ((rates > 0) & (rates < 1)).all(axis=1).any():
            raise InputError("One model must have every chance above 0 and below 1, or some clicks rule out them all.")
        if not isinstance(self.randomness, Real) or not 0 < self.randomness <= 1:
            raise InputError(f"The randomness must be above 0 and at most 1, not {quoted(self.randomness)}.")
        fault = f"The weights must be {rates.shape[1]} numbers above 0, one for each item."
        weights = np.ones(rates.shape[1]) if self.weights is None else finite_array(self.weights, fault, (1,))
        if len(weights) != rates.shape[1] or weights.min() <= 0:
            raise InputError(fault)
        object.__setattr__(self, "models", tuple(map(tuple, rates.tolist())))
        object.__setattr__(self, "weights", tuple(weights.tolist()))

    @property
    def items(self) -> int:
        return len(self.models[0])

    def feed(self, expected: Floats) -> Floats:
        """The chance of showing each item, given its expected click rate m. Both have shape (..., items).

        feed(z) is proportional to weight(z) * (randomness / items + (1 - randomness) * m(z) / sum(m)).
        """
        total = expected.sum(axis=-1, keepdims=True)
        learned = expected / np.where(total > 0, total, 1)
        weights = np.asarray(self.weights)
        shares = weights / weights.max() * (self.randomness / self.items + (1 - self.randomness) * learned)
        return shares / shares.sum(axis=-1, keepdims=True)

    def mask(self, chosen: Iterable[int], name: str) -> Bools:
        """Item numbers, counted from 0, as one flag for each item."""
        fault = f"The {name} must be a list of item numbers from 0 to {self.items - 1}"
        if not isinstance(chosen, Iterable):
            raise InputError(f"{fault}, not {quoted(chosen)}.")
        flags = np.zeros(self.items, dtype=bool)
        for item in chosen:
            if isinstance(item, bool) or not isinstance(item, Integral) or not 0 <= item < self.items:
                raise InputError(f"{fault}; {quoted(item)} is not one.")
            flags[item] = True
        return flags


def log_chances(rates: Floats, clicked: Bools) -> Floats:
    """The log of the chance that a model gives to her response on each item; minus infinity rules the model out."""
    with np.errstate(divide="ignore"):
        return np.log(np.where(clicked, rates, 1 - rates))
