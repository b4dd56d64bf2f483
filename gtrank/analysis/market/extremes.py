"""The worst and the best pure equilibrium, without the count."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.ranges import points
from gtrank.analysis.market.solution import EFFORT, check_effort, plain
from gtrank.basics.display import Plotted
from gtrank.basics.version import __version__
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Progress, silent
from gtrank.solvers.optimum import optimum
from gtrank.solvers.pure import pure_equilibria


@dataclass(frozen=True)
class Extremes(Plotted):
    """Unless `complete`, these are the ends of what was found. With no pure equilibrium they are None."""

    scenario: Scenario
    worst_welfare: float | None
    best_welfare: float | None
    worst: Outcome | None
    best: Outcome | None
    complete: bool
    optimum: float
    optimum_exact: bool
    price_of_anarchy: float | None

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        ends = {"worst": self.worst and plain(self.worst), "best": self.best and plain(self.best)}
        return (
            {"version": __version__, "title": self.scenario.title}
            | {k: v for k, v in vars(self).items() if k != "scenario"}
            | ends
        )


def extremes(scenario: Scenario, *, effort: float = EFFORT, progress: Progress = silent) -> Extremes:
    """The range of welfare over all pure equilibria, even where they are too many to count. Arguments as `solve`."""
    check_effort(effort)
    game = game_of(scenario)
    found = pure_equilibria(game, effort, progress, listing=False)
    best = optimum(game, found.groups.profiles, effort)
    own = points(scenario, game, best.value, np.array([game.randomness]), [found])[0]
    ends = own.worst_welfare, own.best_welfare, own.worst, own.best
    return Extremes(scenario, *ends, found.has_ends, best.value, best.is_exact, own.price_of_anarchy)
