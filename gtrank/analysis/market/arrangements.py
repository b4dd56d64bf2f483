"""Every equilibrium, or every best arrangement, of a small market, written compactly enough for an answer key."""

from dataclasses import dataclass

import numpy as np

from gtrank.basics.arrays import Bools, Floats
from gtrank.model.game import Game
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import GAIN
from gtrank.solvers.table import MOST_PROFILES, payoff_table

Choices = tuple[tuple[int, ...], ...]
_MOST_WORK = 3_000_000  # cells of the payoff table; about a second


@dataclass(frozen=True)
class Family:
    """Arrangements of equal welfare: each publisher makes any one of its `choices`, whatever the others make."""

    choices: Choices
    welfare: float


def every_equilibrium(scenario: Scenario) -> tuple[Family, ...] | None:
    """From the worst to the best. None when the market is too large to go through."""
    if not _is_small(game := game_of(scenario)):
        return None
    table = payoff_table(game)
    content = [pay >= pay.max(axis=i, keepdims=True) - GAIN for i, pay in enumerate(table.payoff)]
    return _families(np.all(content, axis=0), table.welfare)


def every_optimum(scenario: Scenario) -> tuple[Family, ...] | None:
    """The arrangements with the highest welfare under the scenario's own ranker."""
    if not _is_small(game := game_of(scenario)):
        return None
    welfare = payoff_table(game).welfare
    return _families(welfare >= welfare.max() - GAIN, welfare)


def _is_small(game: Game) -> bool:
    return game.publishers < 32 and game.profiles <= min(MOST_PROFILES, _MOST_WORK / game.cells)  # NumPy's axes


def _families(wanted: Bools, welfare: Floats) -> tuple[Family, ...]:
    """One publisher at a time, join the families that differ only in its choice."""
    pairs = zip(welfare[wanted].round(9).tolist(), np.argwhere(wanted).tolist(), strict=True)
    found: list[tuple[float, Choices]] = [(value, tuple((choice,) for choice in profile)) for value, profile in pairs]
    for i in reversed(range(wanted.ndim)):
        joined: dict[tuple[float, Choices], list[int]] = {}
        for value, choices in found:
            joined.setdefault((value, choices[:i] + choices[i + 1 :]), []).extend(choices[i])
        found = [(value, (*rest[:i], tuple(sorted(members)), *rest[i:])) for (value, rest), members in joined.items()]
    return tuple(Family(choices, value) for value, choices in sorted(found))
