"""The worst and the best pure equilibrium at each of several levels of randomness."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from gtrank.analysis.market.outcome import Outcome, outcomes
from gtrank.basics.arrays import Floats
from gtrank.model.game import Game
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import TIE, check_rounding
from gtrank.solvers.pure.groups import PureEquilibria

_MOST_TIED = 24
_TIED_CELLS = 3e6  # fewer of the tied are measured where that would take more


@dataclass(frozen=True)
class WelfareRange:
    """How many equilibria there are and how they serve readers.

    Unless `complete`, `count` is at least what it says. Unless `extremes_exact`, so are `best_welfare` and
    `price_of_anarchy`, and `worst_welfare` is at most what it says. A complete search has exact extremes.
    """

    count: int
    complete: bool
    worst_welfare: float | None
    best_welfare: float | None
    price_of_anarchy: float | None
    extremes_exact: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        if self.complete and not self.extremes_exact:
            object.__setattr__(self, "extremes_exact", True)

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in WelfareRange.__dataclass_fields__}


def price_of_anarchy(optimum: float, worst: float | None) -> float | None:
    if worst is None or worst <= TIE:
        return None
    check_rounding(worst - optimum, "Welfare must not pass the optimum")
    return max(1.0, optimum / worst)


@dataclass(frozen=True)
class Unsettled:
    """What readers get where no pure equilibrium is known.

    `outcome` is a mixed equilibrium, and the worst one if `complete`. Without it, `welfare` is a floor under every
    coarse correlated equilibrium, and the tightest one if `complete`.
    """

    welfare: float
    complete: bool
    outcome: Outcome | None

    def to_dict(self) -> dict[str, Any]:
        return {"kind": "mixed" if self.outcome else "floor", "welfare": self.welfare, "complete": self.complete}


@dataclass(frozen=True)
class Point(WelfareRange):
    """The pure equilibria at one level of randomness, or else what is `unsettled`, if that was looked for."""

    randomness: float
    worst: Outcome | None
    best: Outcome | None
    unsettled: Unsettled | None = None

    @property
    def mixed(self) -> Outcome | None:
        return self.unsettled.outcome if self.unsettled else None


def points(
    scenario: Scenario, game: Game, optimum: float, levels: Floats, results: Sequence[PureEquilibria]
) -> list[Point]:
    """Of equilibria that tie for the worst welfare, the one shown is the least robust, then the least fair."""
    picks, most = (
        list[list[int]](),
        int(np.clip(_TIED_CELLS / (game.cells * game.publishers * game.cell_cost), 1, _MOST_TIED)),
    )
    for result in results:
        welfare = result.groups.welfare[:most].tolist()
        tied = [row for row, value in enumerate(welfare) if value <= welfare[0] + TIE]
        picks.append(tied + ([-1] if len(result.groups.welfare) > len(tied) else []))
    profiles = np.concatenate([own.groups.profiles.take(rows, 0) for own, rows in zip(results, picks, strict=True)])
    measured = iter(outcomes(scenario, game, profiles, np.repeat(levels, [len(rows) for rows in picks])))
    found = []
    for level, result, rows in zip(levels.tolist(), results, picks, strict=True):
        own = list(islice(measured, len(rows)))
        worst = best = low = high = None
        if own:
            worst = min(own[:-1] if rows[-1] == -1 else own, key=_severity) if len(own) > 1 else own[0]
            best = own[-1] if rows[-1] == -1 else worst
            low, high = worst.welfare, best.welfare
        found.append(
            Point(
                result.count,
                result.complete,
                low,
                high,
                price_of_anarchy(optimum, low),
                level,
                worst,
                best,
                extremes_exact=result.has_ends,
            )
        )
    return found


def _severity(outcome: Outcome) -> tuple[float, ...]:
    return tuple(round(v, 9) for v in (outcome.robustness, -outcome.exposure_gap, outcome.consistency, outcome.breadth))
