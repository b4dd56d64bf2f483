"""A scenario with its solution, and the same at any level of one lever."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from gtrank.analysis.market.learning import Learned, averaged, learned
from gtrank.analysis.market.outcome import Outcome, is_equilibrium, outcome_of, replayed
from gtrank.analysis.market.solution import Solution
from gtrank.basics.arrays import Profile
from gtrank.model.edits import with_tactics
from gtrank.model.games import game_of
from gtrank.model.levers import DETECTION, Lever
from gtrank.model.measures import EDIT
from gtrank.model.scenario import Ranking, Scenario
from gtrank.report.scenes.results import SEARCHING, Results, market_of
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
        """The `chosen` arrangement stays where it is an equilibrium."""
        solution = results.solution(scenario, effort)
        outcome = outcome_of(scenario, chosen) if chosen and is_equilibrium(scenario, chosen) else solution.worst
        return Solved(scenario, solution, outcome, results, effort=effort)

    def arrangement(self, edit: float = EDIT) -> Outcome:
        """A single arrangement to look into, even when none is stable."""
        if self.outcome and not self.outcome.strategies and edit == EDIT:
            return self.outcome
        return outcome_of(self.scenario, self.overall.profile if self.overall else self.solution.optimal_profile, edit)

    @cached_property
    def learned(self) -> Learned | None:
        """With tactics, what stands in where no equilibrium is known."""
        if self.outcome or not self.scenario.tactics:
            return None
        return self.results.run("Letting publishers learn", self.scenario, partial(learned, self.scenario))

    @property
    def sample(self) -> tuple[Outcome, ...]:
        """What the figures are made from: the equilibrium, or rounds of learning, or nothing."""
        return (self.outcome,) if self.outcome else self.learned.sample if self.learned else ()

    @cached_property
    def overall(self) -> Outcome | None:
        return averaged(self.sample)

    @cached_property
    def without_tactics(self) -> Solution:
        return self.results.solution(with_tactics(self.scenario, ()), self.effort)

    @property
    def stand_in(self) -> str:
        """What `arrangement` is, when it is not an equilibrium."""
        if self.solution.outcome:
            return ""
        if self.outcome:
            return "Publishers keep moving; this is one moment, and the key figures are averages"
        if self.learned:
            return "This is one round of simulated learning, and the key figures are averages"
        return "With no equilibrium known, this is the best possible arrangement"

    @cached_property
    def prp(self) -> Solution:
        """The baseline of every change, searched for as long. The PRP by another name has the same result."""
        if self.scenario.ranker.is_same_rule(Ranking()):
            return replace(self.solution, scenario=market_of(self.scenario))
        return self.results.solution(market_of(self.scenario), self.effort)


def apart_from(scenario: Scenario, lever: Lever | None) -> Scenario:
    """The same wherever the lever stands. The title goes, since an example's changes with its first edit."""
    return (lever.reset(scenario) if lever else scenario).model_copy(update={"title": ""})


@dataclass(frozen=True)
class Unmoved:
    """The visitor's market while a setting of the view moves."""

    scenario: Scenario
    chosen: Profile | None
    effort: float

    def at(self, value: float, results: Results) -> Solved:
        return Solved.of(self.scenario, self.chosen, results, self.effort)


@dataclass(frozen=True)
class Along:
    """The visitor's market while a lever moves."""

    scenario: Scenario
    lever: Lever
    chosen: Profile | None

    @staticmethod
    def of(scenario: Scenario, lever: Lever, chosen: Profile | None) -> "Along":
        return Along(apart_from(scenario, lever), lever, chosen)

    def at(self, value: float, results: Results) -> Solved:
        scenario = self.lever.apply(self.scenario, value)
        if self.lever == DETECTION and scenario.ranker.is_prp and not self.chosen:
            # Best result first goes by the order of the scores alone, so most steps leave the game as it was.
            alike = results.run(SEARCHING, (self, _order_of_scores(scenario)), lambda _: results.solution(scenario))
            if alike.basis == "mixed" and alike.mixed and alike.worst:
                mixed = replace(alike.mixed, worst=replayed(alike.worst, scenario))
                return Solved(scenario, replace(alike, scenario=scenario, mixed=mixed), mixed.worst, results)
        return Solved.of(scenario, self.chosen, results)


def _order_of_scores(scenario: Scenario) -> bytes:
    """On each topic, the rank of the score of every choice of every publisher, and of no score at all."""
    game = game_of(scenario)
    shape = max(map(len, game.documents)), len(game.demand)
    scores = game.rules.scores(np.array([np.resize(table, shape) for table in game.documents])).reshape(-1, shape[1])
    return np.array([np.unique([0, *column], return_inverse=True)[1] for column in scores.T.round(12)]).tobytes()
