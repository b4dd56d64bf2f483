"""A scenario's pure equilibria across levels of randomness."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from gtrank.analysis.market.outcome import outcome_of, outcomes
from gtrank.analysis.market.ranges import Point, points
from gtrank.analysis.market.solution import Solution, check_effort
from gtrank.basics.errors import InputError
from gtrank.model.game import Game
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import PAGE_EFFORT, Progress, silent
from gtrank.solvers.optimum import optimum
from gtrank.solvers.pure import along
from gtrank.solvers.pure.by_topic import NARROW_FROM, applies

MOST_LEVELS = 10_001
MEASURES = ("available", "breadth", "robustness", "consistency", "exposure_gap")
_QUICK_TABLE = 20_000  # cells


@dataclass(frozen=True)
class Sweep:
    scenario: Scenario
    optimum: float
    points: tuple[Point, ...]
    optimum_exact: bool = True

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values. A point's choices and measures are those of its worst pure equilibrium."""
        rows = [
            {"randomness": point.randomness, **point.to_dict(), "choices": point.worst and list(point.worst.choices)}
            | {name: getattr(point.worst, name, None) for name in MEASURES}
            for point in self.points
        ]
        head = {"title": self.scenario.title, "ranker": self.scenario.ranker.name}
        return head | {"optimum": self.optimum, "optimum_exact": self.optimum_exact, "points": rows}


def is_quick(scenario: Scenario) -> bool:
    """Whether one setting of this market is solved in about a millisecond."""
    game = Game.of(scenario)
    if applies(game):
        return game.publishers < NARROW_FROM and len(game.demand) <= 12
    return game.profiles * game.cells <= _QUICK_TABLE


def is_by_topic(scenario: Scenario) -> bool:
    """Whether the topic-by-topic search applies, which solves many levels of a small market at once."""
    return applies(Game.of(scenario))


def evenly(steps: int) -> list[float]:
    """Levels from 0 to 1 in `steps` equal steps."""
    return [step / steps for step in range(steps + 1)]


def sweep(
    scenario: Scenario, randomness: Iterable[float] | None = None, *, effort: float = 1.0, progress: Progress = silent
) -> Sweep:
    """The pure equilibria under the scenario's ranker at each level of `randomness`: by default 0, 0.01, ..., 1.

    `effort` is the allowance of work for each level, as in `solve`.
    """
    check_effort(effort)
    levels = np.fromiter(islice(evenly(100) if randomness is None else randomness, MOST_LEVELS + 1), float)
    if not (0 < len(levels) <= MOST_LEVELS and ((levels >= 0) & (levels <= 1)).all()):
        raise InputError(f"A sweep takes 1 to {MOST_LEVELS:,} levels of randomness, each from 0 to 1.")
    game = Game.of(scenario)
    solved = levels if game.rules.ranker.is_dial else levels[:1]
    results = list(along(game, solved, effort, progress))
    best = optimum(game, np.concatenate([result.groups.profiles for result in results]), effort)
    found = points(scenario, game, best.value, solved, results)
    if not game.rules.ranker.is_dial:
        found = [replace(found[0], randomness=level) for level in levels.tolist()]
    return Sweep(scenario, best.value, tuple(found), best.is_exact)


def overview(scenario: Scenario, effort: float = PAGE_EFFORT / 4, progress: Progress = silent) -> Sweep:
    """Every hundredth of randomness for a quick market, every twentieth for a large one."""
    return sweep(scenario, evenly(100 if is_quick(scenario) else 20), effort=effort, progress=progress)


def with_edit(curve: Sweep, edit: float) -> Sweep:
    """The same equilibria, with robustness measured for an edit of another size."""
    pairs = [(end.profile, p.randomness) for p in curve.points for end in (p.worst, p.best) if end]
    if not pairs:
        return curve
    profiles, levels = map(np.array, zip(*pairs, strict=True))
    fresh = iter(outcomes(curve.scenario, Game.of(curve.scenario), profiles, levels, edit))
    return replace(
        curve, points=tuple(replace(p, worst=next(fresh), best=next(fresh)) if p.worst else p for p in curve.points)
    )


def with_solution(curve: Sweep, solution: Solution, edit: float) -> Sweep:
    """A curve whose point at the solution's level, if it was cut short, is replaced by the solution's longer search."""
    level, groups = solution.scenario.ranker.randomness, solution.pure.groups
    if not groups or any(p.randomness == level and p.complete for p in curve.points):
        return curve
    worst, best = (outcome_of(solution.scenario, group.profile, edit) for group in (groups[0], groups[-1]))
    point = Point(**solution.pure.to_dict(), randomness=level, worst=worst, best=best)
    others = [p for p in curve.points if p.randomness != level]
    return replace(curve, points=tuple(sorted([*others, point], key=lambda p: p.randomness)))
