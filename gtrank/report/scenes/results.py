"""The slow results that scenes ask for. Whoever shows a scene decides how they are computed and remembered."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, TypeVar

from gtrank.analysis.market import mistakes, play
from gtrank.analysis.market.axioms import Audit, audit
from gtrank.analysis.market.curves import Sweep, overview, with_edit
from gtrank.analysis.market.solution import Solution, headline, widened
from gtrank.basics.arrays import Profile
from gtrank.model.measures import EDIT
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Ranking, Scenario
from gtrank.solvers.budget import EFFORT, PAGE_EFFORT, Progress, silent
from gtrank.solvers.size import is_quick

Result = TypeVar("Result")
SEARCHING, PLAYING = "Searching for equilibria", "Playing the rounds"
ERRING = "Following mistakes from dice to none"
_CURVE_EFFORT = 0.1


class Runner(Protocol):
    def __call__(self, label: str, key: Hashable, compute: Callable[[Progress], Result]) -> Result:
        """The result that `label`, which says what is being done, and `key` name."""


@dataclass(frozen=True)
class Results:
    run: Runner

    @staticmethod
    def here(progress: Progress = silent, memory: dict[Hashable, Any] | None = None) -> "Results":
        """Computed in the caller's thread, and remembered in `memory`, or else for as long as this value lives."""
        known = {} if memory is None else memory

        def run(label: str, key: Hashable, compute: Callable[[Progress], Any]) -> Any:
            if (label, key) not in known:
                known[label, key] = compute(progress)
            return known[label, key]

        return Results(run)

    def solution(self, scenario: Scenario, effort: float = PAGE_EFFORT) -> Solution:
        return self.run(SEARCHING, (scenario, effort), lambda progress: headline(scenario, effort, progress))

    def full_solution(self, known: Solution, effort: float) -> Solution:
        key = (known.scenario, effort)
        return self.run("Looking at mixed equilibria", key, lambda progress: widened(known, effort, progress))

    def curve(self, scenario: Scenario, edit: float = EDIT) -> Sweep:
        """At every level of randomness, with robustness for an edit of that size."""
        key, is_small = scenario.with_ranker(randomness=0.0), is_quick(scenario) and not scenario.has_appeal
        allowance = _CURVE_EFFORT if RANKERS[key.ranker.name].uses_randomness and not is_small else PAGE_EFFORT / 2
        known = self.run("Trying every level of randomness", key, partial(overview, key, allowance))
        return known if edit == EDIT else self.run("Measuring edits", (key, edit), partial(with_edit, known, edit))

    def audited(self, scenario: Scenario) -> Audit:
        return self.run("Checking each ranker", scenario, lambda progress: audit(scenario, progress))

    def played(self, scenario: Scenario, start: Profile, rule: play.Rule, seed: int = 0) -> play.Run:
        key = (scenario, start, rule, seed)
        return self.run(PLAYING, key, lambda progress: play.run(*key, progress))

    def replicated(self, scenario: Scenario, start: Profile) -> play.Populations:
        return self.run(PLAYING, (scenario, start), lambda _: play.replicator(scenario, start))

    def branch(self, scenario: Scenario, noises: tuple[float, ...]) -> mistakes.Branch:
        key = (scenario, noises)
        return self.run(ERRING, key, lambda progress: mistakes.branch(*key, EFFORT, progress))


def market_of(scenario: Scenario) -> Scenario:
    """The scenario without its ranker, as a key."""
    return scenario.under(Ranking())
