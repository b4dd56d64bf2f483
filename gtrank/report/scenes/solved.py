"""A scenario with its solution, and the same at any level of one lever."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from gtrank.analysis.market.outcome import Outcome, is_equilibrium, outcome_of
from gtrank.analysis.market.solution import Solution
from gtrank.basics.arrays import Profile
from gtrank.model.levers import Lever
from gtrank.model.measures import EDIT
from gtrank.model.scenario import Ranking, Scenario
from gtrank.report.scenes.results import Results, market_of
from gtrank.solvers.budget import PAGE_EFFORT


@dataclass(frozen=True)
class Solved:
    """`outcome` is the chosen equilibrium, or else the worst. `effort` is that of the search."""

    scenario: Scenario
    solution: Solution
    outcome: Outcome | None
    results: Results
    effort: float = field(default=PAGE_EFFORT, kw_only=True)

    @staticmethod
    def of(scenario: Scenario, chosen: Profile | None, results: Results, effort: float = PAGE_EFFORT) -> "Solved":
        solution = results.solution(scenario, effort)
        outcome = outcome_of(scenario, chosen) if chosen else solution.worst
        return Solved(scenario, solution, outcome, results, effort=effort)

    def arrangement(self, edit: float = EDIT) -> Outcome:
        """A single arrangement to look into, even when none is stable."""
        if self.outcome and not self.outcome.strategies and edit == EDIT:
            return self.outcome
        return outcome_of(self.scenario, self.outcome.profile if self.outcome else self.solution.optimal_profile, edit)

    @property
    def stand_in(self) -> str:
        """What `arrangement` is, when it is not an equilibrium."""
        if self.solution.outcome:
            return ""
        if self.outcome:
            return "Publishers keep moving; this is one moment, and the key figures are averages"
        return "With no equilibrium known, this is the best possible arrangement"

    @cached_property
    def prp(self) -> Solution:
        """The baseline of every change, searched for as long. The PRP by another name has the same result."""
        if self.scenario.ranker.is_same_rule(Ranking()):
            return replace(self.solution, scenario=market_of(self.scenario))
        return self.results.solution(market_of(self.scenario), self.effort)


def apart_from(scenario: Scenario, lever: Lever | None) -> Scenario:
    """The same wherever the lever stands. The title goes, since an example's changes with its first edit."""
    return (lever.at_zero(scenario) if lever else scenario).model_copy(update={"title": ""})


@dataclass(frozen=True)
class Along:
    """The visitor's market while a lever moves. As on release, a chosen equilibrium stays where it is one."""

    scenario: Scenario
    lever: Lever
    chosen: Profile | None

    @staticmethod
    def of(scenario: Scenario, lever: Lever, chosen: Profile | None) -> "Along":
        return Along(apart_from(scenario, lever), lever, chosen)

    def at(self, value: float, results: Results) -> Solved:
        scenario = self.lever.apply(self.scenario, value)
        chosen = self.chosen if self.chosen and is_equilibrium(scenario, self.chosen) else None
        return Solved.of(scenario, chosen, results)
