"""A scenario solved: its optimum, its equilibria and the lower bound."""

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

import numpy as np

from gtrank.analysis.market import tactics
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.ranges import WelfareRange, mixed_range, pure_range
from gtrank.basics.arrays import Profile
from gtrank.basics.version import __version__
from gtrank.model.documents import named
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import SLACK, check_rounding
from gtrank.solvers.budget import EFFORT, Budget, Progress, check_effort, part_of, silent
from gtrank.solvers.equilibria import equilibria
from gtrank.solvers.result import Certainty


@dataclass(frozen=True)
class Solution:
    """`outcome` is the worst pure equilibrium. `mixed` and `coarse_correlated` are None where they are out of reach.

    Unless `optimum_exact`, the optimum is the best arrangement found, so it and every price of anarchy are "at least".
    """

    scenario: Scenario
    optimum: float
    optimal_profile: Profile
    pure: WelfareRange
    outcome: Outcome | None
    mixed: WelfareRange | None = None
    coarse_correlated: WelfareRange | None = None
    optimum_exact: bool = True

    @property
    def basis(self) -> Literal["pure", "mixed", "none"]:
        """Which kind of equilibrium leads: pure ones when any is known."""
        return "pure" if self.outcome else "mixed" if self.mixed and self.mixed.outcome else "none"

    @property
    def leading(self) -> WelfareRange:
        return self.mixed if self.mixed and self.basis == "mixed" else self.pure

    @property
    def found(self) -> WelfareRange:
        """The leading kind or, where no equilibrium is known, the lower bound if there is one."""
        return self.coarse_correlated if self.basis == "none" and self.coarse_correlated else self.leading

    @property
    def lower_bound(self) -> float | None:
        return self.coarse_correlated.worst_welfare if self.coarse_correlated else None

    @property
    def worst(self) -> Outcome | None:
        """The worst known equilibrium of the leading kind."""
        return self.outcome or (self.mixed.outcome if self.mixed else None)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, as `gtrank solve --json` prints them."""
        pure, bound = self.pure, self.coarse_correlated
        listing = {"groups": [plain(group) for group in pure.groups], "all_listed": pure.all_listed}
        mixed = self.mixed and self.mixed.to_dict() | {
            "method": self.mixed.method,
            "equilibria": [plain(equilibrium) for equilibrium in self.mixed.equilibria],
            "outcome": self.mixed.outcome and outcome_keys(self.scenario, self.mixed.outcome),
        }
        return {
            "version": __version__,
            "title": self.scenario.title,
            "topics": list(self.scenario.topic_names),
            "publishers": list(self.scenario.publisher_names),
            "ranker": self.scenario.ranker.model_dump(),
            "reward": self.scenario.reward,
            "tactics": [tactic.model_dump() for tactic in self.scenario.tactics],
            "detection": self.scenario.detection,
            "optimum": self.optimum,
            "optimum_exact": self.optimum_exact,
            "optimal_choices": list(named(self.scenario, self.optimal_profile)),
            "pure": pure.to_dict() | listing | {"method": pure.method},
            "outcome": self.outcome and outcome_keys(self.scenario, self.outcome),
            "mixed": mixed,
            "coarse_correlated": bound
            and {key: getattr(bound, key) for key in ("worst_welfare", "price_of_anarchy", "complete")},
        }


def plain(result: Any) -> dict[str, Any]:
    def listed(value: object) -> object:
        return [listed(entry) for entry in value] if isinstance(value, tuple) else value

    return {name: listed(value) for name, value in asdict(result).items()}


def outcome_keys(scenario: Scenario, outcome: Outcome) -> dict[str, Any]:
    """An outcome as plain JSON values, with who uses which tactic and what their effort buys."""
    effort = {kind: list(spent) for kind, spent in tactics.effort(scenario, outcome)._asdict().items()}
    return plain(outcome) | {"tactic_use": tactics.use(scenario, outcome), "effort": effort}


def solve(scenario: Scenario, *, effort: float = EFFORT, progress: Progress = silent) -> Solution:
    """Everything that can be said of a scenario.

    `effort` is each solver's allowance of work, 1 being about a second; past it, a result has `complete` false.
    `progress` is called with the share of the allowance spent.
    """
    check_effort(effort)
    return widened(_pure_solution(scenario, effort, part_of(progress, 0, 0.6)), effort, part_of(progress, 0.6, 0.4))


def headline(scenario: Scenario, effort: float = 1.0, progress: Progress = silent) -> Solution:
    """As `solve`, but the mixed equilibria and the lower bound are computed only when there is no pure equilibrium."""
    solution = _pure_solution(scenario, effort, progress)
    return solution if solution.outcome else widened(solution, effort, progress)


def _pure_solution(scenario: Scenario, effort: float, progress: Progress) -> Solution:
    pure, best = pure_range(scenario, Certainty.ALL, Budget(effort, progress), with_groups=True)
    return Solution(scenario, best.value, best.profile, pure, pure.worst, optimum_exact=best.is_exact)


def widened(solution: Solution, effort: float, progress: Progress = silent) -> Solution:
    """Add the mixed equilibria and the coarse correlated bound, where they are within reach."""
    if solution.coarse_correlated or solution.mixed:
        return solution
    game, pure, budget = game_of(solution.scenario), solution.pure, Budget(effort, progress)
    known = np.array([group.profile for group in pure.groups])
    bound = equilibria(game, Certainty.ALL, budget.part(1, 0, 0.5), "lower bound")
    if not bound.method and pure.count:
        return solution
    mixed = equilibria(game, Certainty.ALL, budget.part(1, 0.5, 0.5), "mixed", known)
    solution = replace(solution, mixed=mixed_range(solution.scenario, mixed, pure.optimum) if mixed.method else None)
    if not bound.method:
        return solution
    lowest = min([*bound.welfare.tolist(), *mixed.welfare.tolist(), *([pure.worst.welfare] if pure.worst else [])])
    check_rounding(bound.welfare[0] - lowest, "The lower bound must lie under every equilibrium", SLACK)
    below = replace(WelfareRange.of(bound, game.randomness, pure.optimum), worst_welfare=lowest, best_welfare=None)
    return replace(solution, coarse_correlated=below)


@dataclass(frozen=True)
class Extremes:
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
        figures = {key: value for key, value in vars(self).items() if key != "scenario"}
        ends = {key: figures[key] and outcome_keys(self.scenario, figures[key]) for key in ("worst", "best")}
        return {"version": __version__, "title": self.scenario.title} | figures | ends


def extremes(scenario: Scenario, *, effort: float = EFFORT, progress: Progress = silent) -> Extremes:
    """The range of welfare over all pure equilibria, even where they are too many to count. Arguments as `solve`."""
    check_effort(effort)
    found, best = pure_range(scenario, Certainty.ENDS, Budget(effort, progress))
    ends = found.worst_welfare, found.best_welfare, found.worst, found.best
    return Extremes(scenario, *ends, found.extremes_exact, best.value, best.is_exact, found.price_of_anarchy)
