"""The order of items that differ in reward and in the effort of reading them, one item to a card."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from gtrank.basics import checks
from gtrank.basics.errors import InputError

MAX_AMOUNT = 1e12


@dataclass(frozen=True)
class Order:
    """Item numbers from first to last, and the user's expected surplus after each further card."""

    items: tuple[int, ...]
    running_surplus: tuple[float, ...]

    @property
    def surplus(self) -> float:
        return self.running_surplus[-1]


@dataclass(frozen=True)
class Reading:
    """Each item's index, the order of falling index, and the order of falling chance."""

    indices: tuple[float, ...]
    best: Order
    prp: Order


def reading_order(items: Sequence[Sequence[float]]) -> Reading:
    """Order items (chance, reward, cost) for a user who reads on until she accepts one.

    Her expected surplus is the sum, over the cards she reaches, of chance * reward - cost. Falling order of the index
    reward - cost / chance makes it largest.
    """
    try:
        rows = [
            (
                checks.number("A chance", chance, 0, 1),
                checks.number("A reward", reward, 0, MAX_AMOUNT),
                checks.number("A cost", cost, 0, MAX_AMOUNT),
            )
            for chance, reward, cost in items
        ]
    except InputError:
        raise
    except (TypeError, ValueError):
        rows = []
    if not rows:
        raise InputError("The items must be a list of (chance, reward, cost), with at least one item.")
    indices = tuple(reward - cost / chance if chance else -math.inf for chance, reward, cost in rows)

    def ordered(keys: Sequence[float]) -> Order:
        order = sorted(range(len(rows)), key=lambda item: -keys[item])
        reach, running = 1.0, [0.0]
        for chance, reward, cost in (rows[item] for item in order):
            running.append(running[-1] + reach * (chance * reward - cost))
            reach *= 1 - chance
        return Order(tuple(order), tuple(running[1:]))

    return Reading(indices, ordered(indices), ordered([chance for chance, _, _ in rows]))
