"""A scenario's pure equilibria across levels of randomness."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from gtrank.analysis.market.outcome import for_edit, outcome_of, outcomes, replayed
from gtrank.analysis.market.ranges import WelfareRange, measured, without_pure
from gtrank.analysis.market.solution import Solution
from gtrank.basics.arrays import slices
from gtrank.basics.errors import InputError
from gtrank.basics.version import __version__
from gtrank.model.game import Game
from gtrank.model.games import game_of
from gtrank.model.measures import EDIT
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import PAGE_EFFORT, Budget, Progress, check_effort, part_of, silent
from gtrank.solvers.equilibria import along
from gtrank.solvers.optimum import Optimum, optimum
from gtrank.solvers.result import Certainty
from gtrank.solvers.size import is_quick
from gtrank.solvers.smoothness import loose_bound

MOST_LEVELS = 10_001
MEASURES = ("available", "breadth", "robustness", "consistency", "exposure_gap")
_MOST_CELLS_IN_TWENTIETHS = 600  # publishers times topics


@dataclass(frozen=True)
class Sweep:
    scenario: Scenario
    optimum: float
    points: tuple[WelfareRange, ...]
    optimum_exact: bool = True

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values. A point's choices and measures are those of its worst pure equilibrium."""
        rows = [
            {"randomness": point.randomness, **point.to_dict(), "choices": point.worst and list(point.worst.choices)}
            | {name: getattr(point.worst, name, None) for name in MEASURES}
            | {"unsettled": point.unsettled and _stand_in_keys(point.unsettled)}
            for point in self.points
        ]
        head = {"version": __version__, "title": self.scenario.title, "ranker": self.scenario.ranker.name}
        return head | {"optimum": self.optimum, "optimum_exact": self.optimum_exact, "points": rows}


def _stand_in_keys(found: WelfareRange) -> dict[str, Any]:
    return {"kind": "mixed" if found.worst else "floor", "welfare": found.worst_welfare, "complete": found.complete}


def evenly(steps: int) -> list[float]:
    """Levels from 0 to 1 in `steps` equal steps."""
    return [step / steps for step in range(steps + 1)]


def sweep(
    scenario: Scenario,
    randomness: Iterable[float] | None = None,
    *,
    effort: float = 1.0,
    progress: Progress = silent,
    mixed: bool = False,
) -> Sweep:
    """The pure equilibria under the scenario's ranker at each level of `randomness`: by default 0, 0.01, ..., 1.

    `effort` is the allowance of work for each level, as in `solve`. With `mixed`, a level without a pure equilibrium
    gets a mixed one, or else the lower bound. Without a payoff table there is at best a loose one.
    """
    check_effort(effort)
    levels = np.fromiter(islice(evenly(100) if randomness is None else randomness, MOST_LEVELS + 1), float)
    if not (0 < len(levels) <= MOST_LEVELS and ((levels >= 0) & (levels <= 1)).all()):
        raise InputError(f"A sweep takes 1 to {MOST_LEVELS:,} levels of randomness, each from 0 to 1.")
    game = game_of(scenario)
    solved = levels if game.rules.ranker.uses_randomness else levels[:1]
    results = list(along(game, solved, Certainty.ALL, Budget(effort, part_of(progress, 0, 0.6))))
    best = optimum(game, np.concatenate([result.groups.profiles for result in results]), effort)
    found: list[WelfareRange] = []
    for some in slices(len(solved), game.cells * game.cell_cost / 4):
        found += measured(game, best, solved[some], results[some])
        progress(0.6 + 0.2 * len(found) / len(solved))
    holes = [k for k, point in enumerate(found) if mixed and not point.count]
    for place, k in enumerate(holes):
        budget = Budget(effort, part_of(progress, 0.8 + 0.2 * place / len(holes), 0.2 / len(holes)))
        found[k] = replace(found[k], unsettled=_stand_in(scenario, game.at(found[k].randomness), best, budget))
    if not game.rules.ranker.uses_randomness:
        found = [replace(found[0], randomness=level) for level in levels.tolist()]
    return Sweep(scenario, best.value, tuple(found), best.is_exact)


def _stand_in(scenario: Scenario, game: Game, best: Optimum, budget: Budget) -> WelfareRange | None:
    """What is drawn at the game's level, where no pure equilibrium is known."""
    if (found := without_pure(scenario.with_ranker(None, game.randomness), budget)).basis != "none":
        return found
    budget.spend(0)
    bound = loose_bound(game, best)
    return WelfareRange.of(bound, game.randomness) if bound else None


def overview(scenario: Scenario, effort: float = PAGE_EFFORT / 4, progress: Progress = silent) -> Sweep:
    """Every hundredth of randomness for a quick market, every twentieth for a large one, and every tenth past that.

    With appeal, many levels need a mixed equilibrium, which is never quick.
    """
    steps = (
        100
        if is_quick(scenario) and not scenario.has_appeal
        else 20
        if game_of(scenario).cells <= _MOST_CELLS_IN_TWENTIETHS
        else 10
    )
    return sweep(scenario, evenly(steps), effort=effort, mixed=True, progress=progress)


def with_edit(curve: Sweep, edit: float, progress: Progress = silent) -> Sweep:
    """The same equilibria, with robustness measured for an edit of another size."""
    if edit == EDIT:
        return curve
    game, found = game_of(curve.scenario), []
    for point in curve.points:
        if point.worst and point.best:
            profiles = np.array([*dict.fromkeys((point.worst.profile, point.best.profile))])
            ends = outcomes(curve.scenario, game, profiles, np.full(len(profiles), point.randomness), edit)
            found.append(replace(point, worst=ends[0], best=ends[-1]))
        elif point.unsettled and point.mixed:
            again = replayed(point.mixed, curve.scenario.with_ranker(None, point.randomness), edit)
            found.append(replace(point, unsettled=replace(point.unsettled, worst=again)))
        else:
            found.append(point)
        progress(len(found) / len(curve.points))
    return replace(curve, points=tuple(found))


def with_solution(curve: Sweep, solution: Solution, edit: float) -> Sweep:
    """A curve whose point at the solution's level, if it was cut short, is replaced by the solution's longer search."""
    level, groups = solution.scenario.ranker.randomness, solution.pure.groups
    if solution.optimum >= curve.optimum:
        curve = replace(curve, optimum=solution.optimum, optimum_exact=curve.optimum_exact or solution.optimum_exact)
    if not solution.worst or any(p.randomness == level and p.extremes_exact and p.outcome for p in curve.points):
        return curve
    if groups:
        worst, best = (outcome_of(solution.scenario, group.profile, edit) for group in (groups[0], groups[-1]))
        point = replace(solution.pure, randomness=level, worst=worst, best=best, groups=())
    else:
        mixed = replace(solution.leading, worst=for_edit(solution.worst, solution.scenario, edit))
        point = replace(solution.pure, randomness=level, unsettled=mixed)
    others = [p for p in curve.points if p.randomness != level]
    return replace(curve, points=tuple(sorted([*others, point], key=lambda p: p.randomness)))
