"""Publishers who err: the logit equilibrium at one noise, and along all of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gtrank.analysis.market.outcome import Outcome, mixed_outcome
from gtrank.analysis.market.solution import outcome_keys
from gtrank.basics import checks
from gtrank.basics.arrays import Strategies
from gtrank.basics.errors import InputError
from gtrank.basics.version import __version__
from gtrank.model.documents import choice_names
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import EFFORT, Budget, Progress, check_effort, silent
from gtrank.solvers.equilibria import logit_branch
from gtrank.solvers.result import MixedEquilibrium
from gtrank.solvers.size import has_logit

LEAST_NOISE, MOST_NOISE = 1e-6, 1e6
DICE = math.inf  # the noise at which every choice is as likely as any other
# Round values, about evenly spaced in their logarithm, from 100 readers in 100 down to 0.1.
NOISES = (1.0, *(step / 10**power for power in (2, 3, 4) for step in (80, 60, 50, 40, 30, 25, 20, 15, 12, 10)))
Branch = dict[float, MixedEquilibrium]
_QUICK_EFFORT, _QUICK_CHOICES = 0.2, 200  # all publishers' together


@dataclass(frozen=True)
class Logit:
    """`outcome` has the measures, as expectations. `regret` is the most that anyone would gain by never erring."""

    scenario: Scenario
    noise: float
    outcome: Outcome
    regret: float

    @property
    def strategies(self) -> Strategies:
        assert self.outcome.strategies
        return self.outcome.strategies

    @property
    def welfare(self) -> float:
        return self.outcome.welfare

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values. `choices` names the entries of `strategies`."""
        head = {"version": __version__, "title": self.scenario.title, "noise": self.noise, "regret": self.regret}
        measures = {key: value for key, value in outcome_keys(self.scenario, self.outcome).items() if key != "profile"}
        choices = [list(names) for names in choice_names(self.scenario)]
        return head | measures | {"publishers": list(self.scenario.publisher_names), "choices": choices}


def nearest_noise(noise: float) -> float:
    """The one of NOISES."""
    return min(NOISES, key=lambda step: abs(math.log(step / noise)))


def is_quick(scenario: Scenario) -> bool:
    """Whether the branch through all NOISES takes no more than about a second."""
    return has_logit(scenario, _QUICK_EFFORT) and sum(game_of(scenario).shape) <= _QUICK_CHOICES


def branch(scenario: Scenario, noises: Sequence[float], effort: float = EFFORT, progress: Progress = silent) -> Branch:
    """By noise, from the largest. Those that the effort does not reach are left out."""
    falling = sorted(set(noises), reverse=True)
    return dict(zip(falling, logit_branch(game_of(scenario), falling, Budget(effort, progress)), strict=False))


def logit(scenario: Scenario, noise: float, *, effort: float = EFFORT, progress: Progress = silent) -> Logit:
    """The first point of the principal branch at this noise, which is in the unit of payoffs. Arguments as `solve`."""
    check_effort(effort)
    noise = checks.number("The noise", noise, LEAST_NOISE, MOST_NOISE)
    if not has_logit(scenario, effort):
        raise InputError(
            "This market has too many combinations on a topic for the logit equilibrium; reduce the publishers, the "
            "tactics or the choices of document."
        )
    if not (found := branch(scenario, [noise], effort, progress).get(noise)):
        raise InputError(f"The logit branch did not reach a noise of {noise:g}; raise the effort or the noise.")
    return Logit(scenario, noise, mixed_outcome(scenario, found.strategies), found.regret)
