"""A setting's worst equilibrium. With no pure one, it is a mixed one for two publishers or with gaming."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from gtrank.analysis.market.ranges import WelfareRange, measured, mixed_range
from gtrank.model.game import Game
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Budget, Progress, silent
from gtrank.solvers.equilibria import along, equilibria, in_each
from gtrank.solvers.optimum import optimum
from gtrank.solvers.result import Certainty
from gtrank.solvers.size import is_quick

Detail = Literal["welfare", "outcome", "optimum"]  # each includes those before it


def _needs_mixed(scenario: Scenario, pure: int, certainty: Certainty) -> bool:
    """Elsewhere a market with no pure equilibrium is rare, and the search for a mixed one is not worth its time."""
    return not pure and certainty >= Certainty.WORST and (len(scenario.publishers) == 2 or scenario.has_appeal)


def worst_along(
    scenario: Scenario, levels: Sequence[float], effort: float, detail: Detail, progress: Progress = silent
) -> list[WelfareRange]:
    """At each level of randomness."""
    game, budget = game_of(scenario), Budget(effort, progress)
    solved = np.array(levels if game.rules.ranker.uses_randomness else levels[:1], dtype=float)
    # A slow market's levels come one at a time, since measuring them reports no progress.
    is_batched = len(solved) > 1 and is_quick(scenario)
    batches, wanted = ([solved], Certainty.ALL) if is_batched else (list(solved[:, None]), Certainty.ENDS)
    found: list[WelfareRange] = []
    profiles = []
    for place, some in enumerate(batches):
        results = list(along(game, some, wanted, budget.part(1, place / len(batches), 1 / len(batches))))
        profiles += [result.groups.profiles for result in results]
        found += (
            map(WelfareRange.of, results, some.tolist()) if detail == "welfare" else measured(game, None, some, results)
        )
    for place, pure in enumerate(found):
        if _needs_mixed(scenario, pure.count, pure.certainty):
            mixed = equilibria(game.at(pure.randomness), Certainty.WORST, budget.part(1, 1, 0), "mixed")
            if mixed.count:
                at_level = scenario.with_ranker(randomness=pure.randomness)
                found[place] = replace(mixed_range(at_level, mixed, None), best_welfare=None)
    if detail == "optimum":
        best = optimum(game, np.concatenate(profiles), effort)
        found = [replace(level, optimum=best) for level in found]
    return found * (len(levels) // len(found))


def worst_of(scenario: Scenario, effort: float, detail: Detail, progress: Progress = silent) -> WelfareRange:
    return worst_along(scenario, [scenario.ranker.randomness_used], effort, detail, progress)[0]


def worst_in_each(setting: Scenario, markets: Sequence[Game], effort: float) -> Iterator[WelfareRange]:
    """As `worst_of` for the worst welfare alone, on markets drawn from that of `setting`, under its rules."""
    like, budget = markets[0].under(setting), Budget(effort)
    for market, found in zip(markets, in_each(markets, like, budget), strict=True):
        if _needs_mixed(setting, found.count, found.certainty):
            found = equilibria(market.under(setting), Certainty.WORST, budget, "mixed")
        yield WelfareRange.of(found, like.randomness)


def welfare_in(found: WelfareRange) -> float:
    """NaN where no equilibrium is known."""
    return math.nan if found.worst_welfare is None or found.kind == "lower bound" else found.worst_welfare
