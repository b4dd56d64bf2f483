"""A setting's worst equilibrium. Curves, maps and designs get it from `worst_along`, studies from `worst_in_each`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gtrank.analysis.market.curves import has_table, is_quick, unsettled
from gtrank.analysis.market.mixed_equilibria import worst_of_two
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.ranges import points
from gtrank.analysis.market.solution import Solution
from gtrank.basics.arrays import Floats
from gtrank.model.game import Game
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Budget, Progress, part_of, silent
from gtrank.solvers.optimum import optimum
from gtrank.solvers.pure import along, by_stack, pure_equilibria
from gtrank.solvers.pure.groups import PureEquilibria
from gtrank.solvers.table import MOST_PROFILES, payoff_table

Basis = Literal["pure", "mixed", "floor", "none"]
Detail = Literal["welfare", "outcome", "optimum"]  # each includes those before it


@dataclass(frozen=True)
class Worst:
    """`welfare` is that of the worst equilibrium known, and `best` of the best. Unless `complete`, worse may exist.

    With no pure equilibrium, the `basis` is a mixed one, or a floor that lies under every mixed one, or nothing.
    """

    basis: Basis
    complete: bool
    welfare: float | None = None
    best: float | None = None
    outcome: Outcome | None = None
    optimum: float | None = None
    optimum_exact: bool = True

    @staticmethod
    def of(solution: Solution) -> "Worst":
        found, floor = solution.leading, solution.coarse_correlated
        if solution.basis == "none" and floor:
            return Worst("floor", False, floor.worst_welfare)
        ends = found.worst_welfare, found.best_welfare
        return Worst(
            solution.basis, found.extremes_exact, *ends, solution.worst, solution.optimum, solution.optimum_exact
        )


def _in_batches(
    scenario: Scenario, game: Game, levels: Floats, effort: float, progress: Progress
) -> Iterator[tuple[Floats, list[PureEquilibria]]]:
    """Levels with their equilibria. A slow market's come one at a time, since measuring them reports no progress."""
    if len(levels) > 1 and is_quick(scenario):
        yield levels, list(along(game, levels, effort, progress))
        return
    each = 1 / len(levels)
    for place, level in enumerate(levels):
        found = pure_equilibria(game.at(level), effort, part_of(progress, place * each, each), listing=False)
        yield levels[place : place + 1], [found]


def worst_along(
    scenario: Scenario, levels: Sequence[float], effort: float, detail: Detail, progress: Progress = silent
) -> list[Worst]:
    """At each level of randomness. Two publishers with no pure equilibrium get their worst mixed one."""
    game = game_of(scenario)
    solved = np.array(levels if game.rules.ranker.uses_randomness else levels[:1], dtype=float)
    results: list[PureEquilibria] = []
    outcomes: list[Outcome | None] = []
    for some, latest in _in_batches(scenario, game, solved, effort, progress):
        results += latest
        if detail == "welfare":
            outcomes += [None] * len(some)
        else:
            outcomes += [point.worst for point in points(scenario, game, 1.0, some, latest)]
    found = []
    for level, result, outcome in zip(solved.tolist(), results, outcomes, strict=True):
        if len(welfare := result.groups.welfare):
            found.append(Worst("pure", result.has_ends, float(welfare[0]), float(welfare[-1]), outcome))
        elif game.publishers == 2:
            found.append(without_pure(scenario.with_ranker(randomness=level), effort))
        else:
            found.append(Worst("none", result.has_ends))
    if detail == "optimum":
        top = optimum(game, np.concatenate([result.groups.profiles for result in results]), effort)
        found = [replace(own, optimum=top.value, optimum_exact=top.is_exact) for own in found]
    return found * (len(levels) // len(found))


def worst_of(scenario: Scenario, effort: float, detail: Detail, progress: Progress = silent) -> Worst:
    return worst_along(scenario, [scenario.ranker.randomness_used], effort, detail, progress)[0]


def worst_in_each(setting: Scenario, markets: Sequence[Game], effort: float) -> Iterator[Worst]:
    """As `worst_of` for the worst welfare alone, on markets drawn from that of `setting`, under its rules."""
    like = markets[0].under(setting)
    if not by_stack.is_small(like):
        yield from (_worst_in(market.under(setting), effort) for market in markets)
        return
    step = by_stack.markets_at_once(like)
    for start in range(0, len(markets), step):
        tables = by_stack.tabulate_each(markets[start : start + step], like)
        for place, welfare in enumerate(tables.welfare.min(axis=0, where=tables.is_stable, initial=np.inf).tolist()):
            if welfare < np.inf:
                yield Worst("pure", True, welfare)
            elif like.publishers == 2:
                yield _mixed(markets[start + place].under(setting), effort)
            else:
                yield Worst("none", True)


def _worst_in(game: Game, effort: float) -> Worst:
    found = pure_equilibria(game, effort, listing=False, with_best=False)
    if len(found.groups.welfare):
        return Worst("pure", found.has_ends, float(found.groups.welfare[0]))
    if game.publishers != 2:
        return Worst("none", found.has_ends)
    return _mixed(game, effort) if game.profiles <= MOST_PROFILES else Worst("none", False)


def _mixed(game: Game, effort: float) -> Worst:
    welfare, complete = worst_of_two(payoff_table(game.in_order), Budget(effort))
    return Worst("none" if welfare is None else "mixed", complete, welfare)


def without_pure(scenario: Scenario, effort: float) -> Worst:
    """A mixed equilibrium, or else the floor, where the payoff table is small enough."""
    if not has_table(scenario):
        return Worst("none", False)
    found = unsettled(scenario, 1.0, Budget(effort))
    if found.outcome:
        return Worst("mixed", found.complete, found.welfare, None, found.outcome)
    return Worst("floor", False, found.welfare)
