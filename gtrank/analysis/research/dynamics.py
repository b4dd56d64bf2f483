"""The dynamics for a researcher: any rule, from any start and for any number of steps, as one kind of result."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from gtrank.analysis.market import play as usual
from gtrank.analysis.market.outcome import NOTICEABLE
from gtrank.analysis.market.solution import plain
from gtrank.analysis.research.profiles import Chances, Chosen, as_pure, as_strategies, read_profile
from gtrank.basics import checks
from gtrank.basics.arrays import Profile, Strategies
from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.version import __version__
from gtrank.model.documents import choice_names, named
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import as_shares
from gtrank.solvers import dynamics
from gtrank.solvers.budget import Progress, silent
from gtrank.solvers.table import payoff_table

MOST_STEPS = 10_000


@dataclass(frozen=True)
class Play:
    """`welfare`, `payoff`, `regret`, `profiles` and `shares` have an entry for the start and one for each step.

    Replicator dynamics has each population's `shares` in place of `profiles`, and best response has no `regret`.
    In a cycle, the last step repeats step `cycle_from`. Play has `settled` when it ends in an equilibrium.
    """

    scenario: Scenario
    rule: usual.Kind
    seed: int
    settled: bool
    welfare: tuple[float, ...]
    payoff: tuple[tuple[float, ...], ...]
    regret: tuple[float, ...]
    profiles: tuple[Profile, ...] = ()
    shares: tuple[Strategies, ...] = ()
    cycle_from: int | None = None

    @property
    def choices(self) -> tuple[tuple[str, ...], ...]:
        """The profiles, by name."""
        return tuple(named(self.scenario, profile) for profile in self.profiles)

    @property
    def mean_welfare(self) -> float:
        return sum(self.welfare) / len(self.welfare)

    @property
    def frequencies(self) -> tuple[dict[str, float], ...]:
        """For each publisher, the share of all steps in which it made each choice, from the most frequent."""
        counts: list[Any] = [Counter(made) for made in zip(*self.choices, strict=True)]
        for names, shares in zip(choice_names(self.scenario), zip(*self.shares, strict=True), strict=False):
            counts.append(Counter(dict(zip(names, np.sum(shares, axis=0).tolist(), strict=True))))
        return tuple({name: count / len(self.welfare) for name, count in each.most_common()} for each in counts)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        head = {"version": __version__, "title": self.scenario.title, "publishers": list(self.scenario.publisher_names)}
        course = {key: value for key, value in plain(self).items() if key != "scenario"}
        totals = {"mean_welfare": self.mean_welfare, "frequencies": list(self.frequencies)}
        return head | course | totals | {"choices": list(map(list, self.choices))}


def play(
    scenario: Scenario,
    rule: usual.Kind = "best_response",
    start: Chosen | None = None,
    *,
    steps: int | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Play:
    """Publishers adapting by "best_response", "fictitious_play", "no_regret" or, two of them, "replicator".

    `start` is a profile as `evaluate` takes it; by default each begins with what would serve readers best if it had no
    rivals. Best response stops before `steps` once it settles or cycles. Only no-regret learning uses the `seed`.
    """
    if rule not in (rules := get_args(usual.Kind)):
        advice = nearest(rule, rules) or f"; use one of {', '.join(rules)}"
        raise InputError(f"The rule {quoted(rule)} is not known{advice}.")
    seed = checks.whole("The seed", seed, 0, checks.LARGEST_SEED)
    steps = None if steps is None else checks.whole("The number of steps", steps, 1, MOST_STEPS)
    chances = read_profile(scenario, usual.first_instinct(scenario) if start is None else start)
    if rule == "replicator":
        return _evolved(scenario, chances, steps or usual.REPLICATOR_ROUNDS, seed)
    if not (pure := as_pure(chances)):
        raise InputError("Only replicator dynamics can start from a mixed profile; give each publisher one choice.")
    run = usual.run(scenario, pure, rule, seed, progress, steps or 0)
    welfare, payoff, profiles = zip(*((step.welfare, step.payoff, step.profile) for step in run.steps), strict=True)
    return Play(scenario, rule, seed, run.settled, welfare, payoff, run.regret, profiles, cycle_from=run.cycle_from)


def _evolved(scenario: Scenario, chances: Chances, steps: int, seed: int) -> Play:
    """No population ever leaves a pure start, so half of each is then spread evenly over its choices."""
    if reason := usual.why_no_replicator(scenario):
        raise InputError(reason)
    table, start = payoff_table(game_of(scenario)), tuple(map(np.array, as_strategies(scenario, chances)))
    start = tuple((shares + 1 / len(shares)) / 2 for shares in start) if as_pure(chances) else start
    first, second = dynamics.replicator(table.payoff, start, steps)
    offers = second @ table.payoff[0].T, first @ table.payoff[1]
    payoff = np.array([(offers[0] * first).sum(axis=1), (offers[1] * second).sum(axis=1)])
    regret = (np.array([each.max(axis=1) for each in offers]) - payoff).max(axis=0).clip(0)
    welfare = as_shares(((first @ table.welfare) * second).sum(axis=1))
    course = _tuples(welfare), _tuples(payoff.T), _tuples(regret)
    shares = tuple(zip(_tuples(first), _tuples(second), strict=True))
    return Play(scenario, "replicator", seed, bool(regret[-1] < NOTICEABLE), *course, shares=shares)


def _tuples(array: Any) -> tuple[Any, ...]:
    return tuple(map(tuple, array.tolist()) if array.ndim > 1 else array.tolist())
