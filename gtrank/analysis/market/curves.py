"""A scenario's pure equilibria across levels of randomness."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from gtrank.analysis.market.mixed_equilibria import mixed_of
from gtrank.analysis.market.outcome import outcome_of, outcomes, replayed
from gtrank.analysis.market.ranges import Point, Unsettled, points
from gtrank.analysis.market.solution import Solution, check_effort
from gtrank.basics.arrays import slices
from gtrank.basics.display import Plotted
from gtrank.basics.errors import InputError
from gtrank.basics.version import __version__
from gtrank.model.game import Game
from gtrank.model.games import as_listed, game_of
from gtrank.model.measures import EDIT
from gtrank.model.scenario import Scenario
from gtrank.solvers import smoothness
from gtrank.solvers.budget import PAGE_EFFORT, Budget, Progress, part_of, silent
from gtrank.solvers.correlated import coarse_floor
from gtrank.solvers.optimum import Optimum, optimum
from gtrank.solvers.pure import along, by_entry
from gtrank.solvers.pure.by_topic import NARROW_FROM, applies, table_work
from gtrank.solvers.table import MOST_PROFILES, payoff_table

MOST_LEVELS = 10_001
MEASURES = ("available", "breadth", "robustness", "consistency", "exposure_gap")
_LEAST_FLOOR = 0.1  # of the optimum; a lower one says nothing
_QUICK_TABLE = 20_000  # cells
_HUGE_PASS, _HUGE_PROFILE = 2e6, 50_000  # cells, for the tables or everyone's best reply; for one profile
_MOST_CELLS_IN_TWENTIETHS = 600  # publishers times topics


@dataclass(frozen=True)
class Sweep(Plotted):
    scenario: Scenario
    optimum: float
    points: tuple[Point, ...]
    optimum_exact: bool = True

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values. A point's choices and measures are those of its worst pure equilibrium."""
        rows = [
            {"randomness": point.randomness, **point.to_dict(), "choices": point.worst and list(point.worst.choices)}
            | {name: getattr(point.worst, name, None) for name in MEASURES}
            | {"unsettled": point.unsettled and point.unsettled.to_dict()}
            for point in self.points
        ]
        head = {"version": __version__, "title": self.scenario.title, "ranker": self.scenario.ranker.name}
        return head | {"optimum": self.optimum, "optimum_exact": self.optimum_exact, "points": rows}


def is_quick(scenario: Scenario) -> bool:
    """Whether one setting of this market is solved in about a millisecond."""
    game = game_of(scenario)
    if applies(game):
        return game.publishers < NARROW_FROM and len(game.demand) <= 12
    return game.profiles * game.cells <= _QUICK_TABLE


def is_huge(scenario: Scenario) -> bool:
    """Whether one setting of this market takes some tenths of a second, however low the effort."""
    game = game_of(scenario.with_ranker("softmax"))
    if by_entry.is_wanted(game):
        return game.cells * game.cell_cost > _HUGE_PROFILE
    return (table_work(game) if applies(game) else as_listed(game).pass_cells * game.cell_cost) > _HUGE_PASS


def is_by_topic(scenario: Scenario) -> bool:
    """Whether the topic-by-topic search applies, which solves many levels of a small market at once."""
    return applies(game_of(scenario))


def has_table(scenario: Scenario) -> bool:
    """Whether the payoff table is small enough for mixed equilibria and the tightest floor."""
    return game_of(scenario).profiles <= MOST_PROFILES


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
    gets a mixed one, or else the floor. Without a payoff table there is at best a loose floor.
    """
    check_effort(effort)
    levels = np.fromiter(islice(evenly(100) if randomness is None else randomness, MOST_LEVELS + 1), float)
    if not (0 < len(levels) <= MOST_LEVELS and ((levels >= 0) & (levels <= 1)).all()):
        raise InputError(f"A sweep takes 1 to {MOST_LEVELS:,} levels of randomness, each from 0 to 1.")
    game = game_of(scenario)
    solved = levels if game.rules.ranker.uses_randomness else levels[:1]
    results = list(along(game, solved, effort, part_of(progress, 0, 0.6)))
    best = optimum(game, np.concatenate([result.groups.profiles for result in results]), effort)
    found: list[Point] = []
    for some in slices(len(solved), game.cells * game.cell_cost / 4):
        found += points(scenario, game, best.value, solved[some], results[some])
        progress(0.6 + 0.2 * len(found) / len(solved))
    holes = [k for k, point in enumerate(found) if mixed and not point.count]
    for place, k in enumerate(holes):
        budget = Budget(effort, part_of(progress, 0.8 + 0.2 * place / len(holes), 0.2 / len(holes)))
        found[k] = replace(found[k], unsettled=_stand_in(scenario, game.at(found[k].randomness), best, budget))
    if not game.rules.ranker.uses_randomness:
        found = [replace(found[0], randomness=level) for level in levels.tolist()]
    return Sweep(scenario, best.value, tuple(found), best.is_exact)


def _stand_in(scenario: Scenario, game: Game, best: Optimum, budget: Budget) -> Unsettled | None:
    """What is drawn at the game's level, where no pure equilibrium is known."""
    if game.profiles <= MOST_PROFILES:
        return unsettled(scenario.with_ranker(None, game.randomness), best.value, budget)
    budget.spend(0)
    floor = smoothness.smooth_floor(game, best.profile) if smoothness.applies(game) else 0.0
    return Unsettled(floor, False, None) if floor >= _LEAST_FLOOR * best.value > 0 else None


def unsettled(scenario: Scenario, optimum: float, budget: Budget) -> Unsettled:
    """For a market with a payoff table and no pure equilibrium."""
    game = game_of(scenario)
    table = payoff_table(game.in_order)
    if (mixed := mixed_of(scenario, game.order, table, optimum, [], budget)) and mixed.outcome:
        return Unsettled(mixed.outcome.welfare, mixed.complete, mixed.outcome)
    return Unsettled(*coarse_floor(table, Budget(budget.effort, budget.progress)), None)


def overview(scenario: Scenario, effort: float = PAGE_EFFORT / 4, progress: Progress = silent) -> Sweep:
    """Every hundredth of randomness for a quick market, every twentieth for a large one, and every tenth past that."""
    steps = 100 if is_quick(scenario) else 20 if game_of(scenario).cells <= _MOST_CELLS_IN_TWENTIETHS else 10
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
            found.append(replace(point, unsettled=replace(point.unsettled, outcome=again)))
        else:
            found.append(point)
        progress(len(found) / len(curve.points))
    return replace(curve, points=tuple(found))


def with_solution(curve: Sweep, solution: Solution, edit: float) -> Sweep:
    """A curve whose point at the solution's level, if it was cut short, is replaced by the solution's longer search."""
    level, groups = solution.scenario.ranker.randomness, solution.pure.groups
    if solution.optimum >= curve.optimum:
        curve = replace(curve, optimum=solution.optimum, optimum_exact=curve.optimum_exact or solution.optimum_exact)
    if not groups or any(p.randomness == level and p.extremes_exact for p in curve.points):
        return curve
    worst, best = (outcome_of(solution.scenario, group.profile, edit) for group in (groups[0], groups[-1]))
    point = Point(**solution.pure.to_dict(), randomness=level, worst=worst, best=best)
    others = [p for p in curve.points if p.randomness != level]
    return replace(curve, points=tuple(sorted([*others, point], key=lambda p: p.randomness)))
