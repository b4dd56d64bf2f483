"""A scenario solved: its optimum, its equilibria and its floor."""

from dataclasses import asdict, dataclass, replace
from operator import getitem
from typing import Any, Literal

import numpy as np

from gtrank.analysis.market.mixed_equilibria import Mixed, mixed_of
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.ranges import WelfareRange, points, price_of_anarchy
from gtrank.basics.arrays import Profile
from gtrank.basics.display import Plotted
from gtrank.basics.errors import InputError
from gtrank.basics.version import __version__
from gtrank.model.documents import choice_names, named
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import check_rounding
from gtrank.solvers.budget import Budget, Progress, part_of, silent
from gtrank.solvers.correlated import SLACK, coarse_floor
from gtrank.solvers.optimum import optimum
from gtrank.solvers.pure import pure_equilibria
from gtrank.solvers.table import MOST_PROFILES, payoff_table

EFFORT = 10.0
MOST_EFFORT = 10_000.0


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
class Pure(WelfareRange):
    """The pure equilibria. `groups` runs from worst to best; unless `all_listed`, it holds only the two ends."""

    groups: tuple[Group, ...]
    all_listed: bool
    method: str


@dataclass(frozen=True)
class Floor:
    """No mixed equilibrium and no no-regret learning does worse. Unless `complete`, a tighter floor may exist."""

    worst_welfare: float
    price_of_anarchy: float | None
    complete: bool


@dataclass(frozen=True)
class Solution(Plotted):
    """`outcome` is the worst pure equilibrium. `mixed` and `coarse_correlated` are None where they are out of reach.

    Unless `optimum_exact`, the optimum is the best arrangement found, so it and every price of anarchy are "at least".
    """

    scenario: Scenario
    optimum: float
    optimal_profile: Profile
    pure: Pure
    outcome: Outcome | None
    mixed: Mixed | None = None
    coarse_correlated: Floor | None = None
    optimum_exact: bool = True

    @property
    def basis(self) -> Literal["pure", "mixed", "none"]:
        """Which kind of equilibrium leads: pure ones when any is known."""
        return "pure" if self.outcome else "mixed" if self.mixed and self.mixed.outcome else "none"

    @property
    def leading(self) -> WelfareRange:
        return self.mixed if self.mixed and self.basis == "mixed" else self.pure

    @property
    def worst(self) -> Outcome | None:
        """The worst known equilibrium of the leading kind."""
        return self.outcome or (self.mixed.outcome if self.mixed else None)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, as `gtrank solve --json` prints them."""
        pure = self.pure
        listing = {"groups": [plain(group) for group in pure.groups], "all_listed": pure.all_listed}
        mixed = self.mixed and self.mixed.to_dict() | {
            "method": self.mixed.method,
            "equilibria": [plain(equilibrium) for equilibrium in self.mixed.equilibria],
            "outcome": self.mixed.outcome and plain(self.mixed.outcome),
        }
        return {
            "version": __version__,
            "title": self.scenario.title,
            "topics": list(self.scenario.topic_names),
            "publishers": list(self.scenario.publisher_names),
            "ranker": self.scenario.ranker.model_dump(),
            "reward": self.scenario.reward,
            "optimum": self.optimum,
            "optimum_exact": self.optimum_exact,
            "optimal_choices": list(named(self.scenario, self.optimal_profile)),
            "pure": pure.to_dict() | listing | {"method": pure.method},
            "outcome": self.outcome and plain(self.outcome),
            "mixed": mixed,
            "coarse_correlated": self.coarse_correlated and plain(self.coarse_correlated),
        }


def plain(result: Any) -> dict[str, Any]:
    def listed(value: object) -> object:
        return [listed(entry) for entry in value] if isinstance(value, tuple) else value

    return {name: listed(value) for name, value in asdict(result).items()}


def check_effort(effort: float) -> None:
    if not 0 < effort <= MOST_EFFORT:
        raise InputError(f"The effort must be above 0 and at most {MOST_EFFORT:,.0f}, not {effort}.")


def solve(scenario: Scenario, *, effort: float = EFFORT, progress: Progress = silent) -> Solution:
    """Everything that can be said of a scenario.

    `effort` is each solver's allowance of work, 1 being about a second; past it, a result has `complete` false.
    `progress` is called with the share of the allowance spent.
    """
    check_effort(effort)
    return widened(_pure_solution(scenario, effort, part_of(progress, 0, 0.6)), effort, part_of(progress, 0.6, 0.4))


def headline(scenario: Scenario, effort: float = 1.0, progress: Progress = silent) -> Solution:
    """As `solve`, but the mixed equilibria and the floor are computed only when there is no pure equilibrium."""
    solution = _pure_solution(scenario, effort, progress)
    return solution if solution.outcome else widened(solution, effort, progress)


def _pure_solution(scenario: Scenario, effort: float, progress: Progress) -> Solution:
    game = game_of(scenario)
    result = pure_equilibria(game, effort, progress)
    best, best_profile, is_exact = optimum(game, result.groups.profiles, effort)
    point = points(scenario, game, best, np.array([game.randomness]), [result])[0]
    names, found = choice_names(scenario), result.groups
    payoff, welfare = game.values(found.profiles)
    groups = tuple(
        Group(tuple(profile), tuple(map(getitem, names, profile)), tuple(idle), size, value, tuple(pay))
        for profile, idle, size, value, pay in zip(
            *(column.tolist() for column in (found.profiles, found.idle, found.size, welfare, payoff)), strict=True
        )
    )
    if (worst := point.worst) is not None:
        groups = tuple(sorted(groups, key=lambda group: group.profile != worst.profile))
    pure = Pure(**point.to_dict(), groups=groups, all_listed=result.all_listed, method=result.method)
    return Solution(scenario, best, best_profile, pure, point.worst, optimum_exact=is_exact)


def widened(solution: Solution, effort: float, progress: Progress = silent) -> Solution:
    """Add the mixed equilibria and the coarse correlated floor, where the payoff table is small enough."""
    game = game_of(solution.scenario)
    if game.profiles > MOST_PROFILES or solution.coarse_correlated:
        return solution
    table = payoff_table(game.in_order)
    known = [group.profile for group in solution.pure.groups]
    budget = Budget(effort, part_of(progress, 0, 0.5))
    mixed = mixed_of(solution.scenario, game.order, table, solution.optimum, known, budget)
    floor, tight = coarse_floor(table, Budget(effort, part_of(progress, 0.5, 0.5)))
    lowest = min([floor, *(r.worst_welfare for r in (solution.pure, mixed) if r and r.worst_welfare is not None)])
    check_rounding(floor - lowest, "The floor must lie under every equilibrium", SLACK)
    bound = Floor(lowest, price_of_anarchy(solution.optimum, lowest), tight)
    return replace(solution, mixed=mixed, coarse_correlated=bound)
