"""Search for the market in which a rule has the highest price of anarchy."""

import math
from typing import Any

import numpy as np

from gtrank.analysis.research.generators import blank_market, check_whole
from gtrank.analysis.research.rows import Family
from gtrank.basics.arrays import Floats
from gtrank.model.games import game_of
from gtrank.model.own_rules import Rule
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import TIE
from gtrank.solvers import stacks
from gtrank.solvers.budget import Budget, Progress, check_effort, silent
from gtrank.solvers.equilibria import equilibria
from gtrank.solvers.optimum import optimum
from gtrank.solvers.result import Certainty

_DECIMALS = 3  # on a finer grid, the search would find payoffs too small to count as gains
_POPULATION, _PATIENCE = 96, 40
_EFFORT_A_MARKET = 0.05


def worst_market(
    ranker: str | Rule,
    randomness: float,
    publishers: int,
    topics: int,
    *,
    seed: int = 0,
    effort: float = 1.0,
    progress: Progress = silent,
    **rules: Any,
) -> Scenario:
    """The worst market that a seeded search finds. Its price of anarchy is a lower bound, as its title says.

    Demands and qualities are whole thousandths. The search is differential evolution, begun afresh whenever it stalls.
    `effort` is its allowance of work, and `rules` are keys of a scenario file, such as `reward="exposure"`.
    """
    check_effort(effort)
    check_whole("seed", seed, 0)
    like = blank_market(publishers, topics, ranker, randomness, rules)
    search, rng, start = _Search(like, Budget(effort, progress)), np.random.default_rng(seed), None
    if min(publishers, topics) >= 2 and publishers * topics > 4:
        # A larger market can hold the worst small one, beside publishers with no quality and topics with no demand.
        small = _Search(blank_market(2, 2, ranker, randomness, rules), Budget(effort / 4, lambda done: progress(0)))
        start = np.pad(small.evolved(rng)[1].reshape(3, 2), ((0, publishers - 2), (0, topics - 2))).ravel()
    best = search.evolved(rng, start)
    while search.budget.left > 0:
        best = max(best, search.evolved(rng), key=lambda found: found[0])
    level = f" at {like.ranker.randomness:g}" if RANKERS[like.ranker.name].uses_randomness else ""
    title = f"Worst {publishers} × {topics} market found for {like.ranker.name}{level} (a lower bound)"
    return search.family(best[1][None]).market(0).model_copy(update={"title": title})


class _Search:
    def __init__(self, like: Scenario, budget: Budget) -> None:
        self.like, self.game, self.budget = like, game_of(like), budget
        self.is_stacked = stacks.applies(self.game)

    def family(self, points: Floats) -> Family:
        numbers, topics = points.clip(0, 1).round(_DECIMALS), len(self.like.topics)
        numbers[:, :topics] = (100 * numbers[:, :topics]).round(1) + ~numbers[:, :topics].any(axis=1, keepdims=True)
        return Family(self.like, np.column_stack((np.full(len(points), self.like.ranker.randomness), numbers)))

    def anarchy(self, points: Floats) -> Floats:
        """0 for a market with no pure equilibrium, or no welfare."""
        family, game, ends = self.family(points), self.game, []
        if self.is_stacked:
            for tables in map(stacks.tabulate, family.stacks()):
                ends.append((tables.optimum, tables.worst))
            a_crowd = game.publishers * game.cell_cost + game.rules.ranker.call_cells
            crowds = (len(game.demand) << game.publishers) * a_crowd
            self.budget.spend(len(points) * (crowds + game.profiles * game.publishers) + 80_000)
        for row in range(0 if self.is_stacked else len(points)):
            if row and self.budget.left <= 0:
                ends.append((np.zeros(1), np.ones(1)))
                continue
            row_game = game_of(family.market(row))
            found = equilibria(row_game, Certainty.WORST, Budget(_EFFORT_A_MARKET)).welfare
            ends.append((np.array([optimum(row_game).value]), np.append(found, np.inf)[:1]))
            crowds = math.prod(ways + 1 for ways in game.ways)
            self.budget.spend(100_000 + min(game.cells * crowds, 1_000_000) * 4 * game.cell_cost)
        best, worst = map(np.concatenate, zip(*ends, strict=True))
        return np.asarray(best / np.where(worst > TIE, worst, np.inf))

    def evolved(self, rng: np.random.Generator, start: Floats | None = None) -> tuple[float, Floats]:
        """Points may stray a little past 0 and 1, since the worst markets tend to lie on those edges."""
        count = _POPULATION if self.is_stacked else _POPULATION // 4
        points = rng.uniform(-0.3, 1.3, (count, self.game.cells + len(self.game.demand)))
        if start is not None:
            points[0] = start
        value, stalled = self.anarchy(points), 0
        while stalled < _PATIENCE and self.budget.left > 0:
            leaders = points[np.argsort(-value, kind="stable")[rng.integers(count // 4, size=count)]]
            one, other = points[rng.integers(count, size=(2, count))]
            moved = points + rng.uniform(0.3, 0.9, (count, 1)) * (leaders - points + one - other)
            trial = np.where(rng.random(points.shape) < 0.9, moved, points).clip(-0.3, 1.3)
            tried = self.anarchy(trial)
            stalled = 0 if tried.max() > value.max() + 1e-4 else stalled + 1
            points[tried >= value], value = trial[tried >= value], np.maximum(value, tried)
        return float(value.max()), points[value.argmax()]
