"""A solver's result, measured: how many equilibria there are, how they serve readers, and how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from operator import getitem
from typing import Any, Literal

import numpy as np

from gtrank.analysis.market.outcome import Outcome, mixed_outcome, outcomes
from gtrank.basics.arrays import Floats, Profile
from gtrank.model.documents import choice_names
from gtrank.model.game import Game
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import TIE, check_rounding
from gtrank.solvers.budget import Budget
from gtrank.solvers.equilibria import equilibria
from gtrank.solvers.optimum import Optimum, optimum
from gtrank.solvers.result import Certainty, Equilibria, Found, Kind, MixedEquilibrium

_MOST_TIED = 24
_TIED_CELLS = 3e6  # fewer of the tied are measured where that would take more
_KEYS = ("count", "complete", "worst_welfare", "best_welfare", "price_of_anarchy", "extremes_exact")


@dataclass(frozen=True)
class Group:
    """`count` equilibria that differ only by swapping identical publishers or by where the `idle` ones sit."""

    profile: Profile
    choices: tuple[str, ...]
    idle: tuple[bool, ...]
    count: int
    welfare: float
    payoff: tuple[float, ...]


@dataclass(frozen=True)
class WelfareRange:
    """The equilibria of one kind at one level of randomness, or a bound under them all, which is `worst_welfare`.

    Unless `complete`, `count` is at least what it says. Unless `extremes_exact`, so are `best_welfare` and
    `price_of_anarchy`, and `worst_welfare` is at most what it says.

    The rest is there where it was asked for. `worst` and `best` are the two ends, measured. `groups` lists pure
    equilibria and `equilibria` mixed ones, worst first. `unsettled` stands in where no pure one is known.
    """

    kind: Kind
    certainty: Certainty
    method: str
    count: int
    randomness: float
    worst_welfare: float | None
    best_welfare: float | None
    optimum: Optimum | None = None
    worst: Outcome | None = None
    best: Outcome | None = None
    equilibria: tuple[MixedEquilibrium, ...] = ()
    all_listed: bool = False
    groups: tuple[Group, ...] = ()
    unsettled: "WelfareRange | None" = None

    @staticmethod
    def of(
        found: Equilibria, randomness: float, best: Optimum | None = None, ends: Sequence[Outcome] = ()
    ) -> "WelfareRange":
        """`ends` are its worst and its best equilibrium, where they have been measured."""
        welfare = [end.welfare for end in ends] or found.welfare.tolist() or [None]
        lowest, highest = ends or (None, None)
        told = found.kind, found.certainty, found.method, found.count, randomness, welfare[0], welfare[-1]
        return WelfareRange(*told, best, lowest, highest, found.mixed, found.all_listed)

    @property
    def basis(self) -> Kind | Literal["none"]:
        return "none" if self.worst_welfare is None else self.kind

    @property
    def complete(self) -> bool:
        return self.certainty == Certainty.ALL

    @property
    def extremes_exact(self) -> bool:
        return self.kind != "lower bound" and self.certainty >= Certainty.ENDS

    @property
    def price_of_anarchy(self) -> float | None:
        return price_of_anarchy(self.optimum.value, self.worst_welfare) if self.optimum else None

    @property
    def outcome(self) -> Outcome | None:
        """The worst equilibrium known, which is a mixed one where no pure one is."""
        return self.worst or self.mixed

    @property
    def mixed(self) -> Outcome | None:
        return self.unsettled.worst if self.unsettled else None

    def to_dict(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in _KEYS}


def price_of_anarchy(optimum: float, worst: float | None) -> float | None:
    if worst is None or worst <= TIE:
        return None
    check_rounding(worst - optimum, "Welfare must not pass the optimum")
    return max(1.0, optimum / worst)


def pure_range(
    scenario: Scenario, wanted: Certainty, budget: Budget, with_groups: bool = False
) -> tuple[WelfareRange, Optimum]:
    game = game_of(scenario)
    result = equilibria(game, wanted, budget)
    best = optimum(game, result.groups.profiles, budget.effort)
    (found,) = measured(game, best, np.array([game.randomness]), [result])
    if with_groups and (worst := found.worst):
        groups = sorted(_groups(game, result.groups), key=lambda group: group.profile != worst.profile)
        found = replace(found, groups=tuple(groups))
    return found, best


def _groups(game: Game, found: Found) -> list[Group]:
    names, (payoff, welfare) = choice_names(game.source), game.values(found.profiles)
    columns = (column.tolist() for column in (found.profiles, found.idle, found.size, welfare, payoff))
    return [
        Group(tuple(profile), tuple(map(getitem, names, profile)), tuple(idle), size, value, tuple(pay))
        for profile, idle, size, value, pay in zip(*columns, strict=True)
    ]


def mixed_range(scenario: Scenario, result: Equilibria, best: Optimum | None) -> WelfareRange:
    worst = mixed_outcome(scenario, result.mixed[0].strategies) if result.mixed else None
    return replace(WelfareRange.of(result, scenario.ranker.randomness_used, best), worst=worst)


def without_pure(scenario: Scenario, budget: Budget) -> WelfareRange:
    """Where no pure equilibrium is known: a mixed one, or else the lower bound."""
    game = game_of(scenario)
    result = equilibria(game, Certainty.WORST, budget, "mixed")
    if not result.count:
        result = equilibria(game, Certainty.ALL, budget, "lower bound")
    return replace(mixed_range(scenario, result, None), best_welfare=None)


def measured(game: Game, best: Optimum | None, levels: Floats, results: Sequence[Equilibria]) -> list[WelfareRange]:
    """Of pure equilibria that tie for the worst welfare, the one shown is the least robust, then the least fair."""
    most = int(np.clip(_TIED_CELLS / (game.cells * game.publishers * game.cell_cost), 1, _MOST_TIED))
    picks = []
    for result in results:
        welfare = result.welfare[:most].tolist()
        tied = [row for row, value in enumerate(welfare) if value <= welfare[0] + TIE]
        picks.append([*tied, -1] if len(result.welfare) > len(tied) else tied)
    profiles = np.concatenate([each.groups.profiles.take(rows, 0) for each, rows in zip(results, picks, strict=True)])
    every = iter(outcomes(game.source, game, profiles, np.repeat(levels, [len(rows) for rows in picks])))
    found = []
    for level, result, rows in zip(levels.tolist(), results, picks, strict=True):
        ends = list(islice(every, len(rows)))
        if ends:
            highest = ends.pop() if rows[-1] == -1 else None
            worst = min(ends, key=_severity) if len(ends) > 1 else ends[0]
            ends = [worst, highest or worst]
        found.append(WelfareRange.of(result, level, best, ends))
    return found


def _severity(outcome: Outcome) -> tuple[float, ...]:
    return tuple(round(v, 9) for v in (outcome.robustness, -outcome.exposure_gap, outcome.consistency, outcome.breadth))
