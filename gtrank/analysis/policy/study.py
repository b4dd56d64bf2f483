"""Does a comparison hold up? Repeat it on many markets near this one, and on unrelated ones of the same size."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from statistics import NormalDist
from typing import Any, Literal

import numpy as np

from gtrank.analysis.market.compare import Verdict, verdict_of
from gtrank.analysis.market.curves import is_quick
from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError
from gtrank.basics.estimates import margin, wilson
from gtrank.model.edits import inputs, with_numbers
from gtrank.model.game import Game
from gtrank.model.scenario import Ranking, Scenario
from gtrank.solvers.budget import Progress, silent
from gtrank.solvers.mixed.vertex_enumeration import extreme_equilibria
from gtrank.solvers.pure import pure_equilibria
from gtrank.solvers.table import MOST_PROFILES, payoff_table

Family = Literal["nearby", "unrelated"]
Mapper = Callable[..., Iterable[list[float]]]
FAMILIES: tuple[Family, ...] = ("nearby", "unrelated")
UNCERTAINTY = 0.1
USUAL_MARKETS = 500
MOST_MARKETS = 100_000
_MOST_NUMBERS = 50_000_000
_EFFORT = 0.2


@dataclass(frozen=True)
class Plan:
    """The scenario's ranker against `baseline`. A nearby market's inputs are off by up to `uncertainty` of each."""

    scenario: Scenario
    baseline: Ranking
    markets: int
    uncertainty: float = UNCERTAINTY
    seed: int = 0


@dataclass(frozen=True)
class Share:
    """A share of the markets, with its 95% Wilson interval."""

    count: int
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Case:
    scenario: Scenario
    change: float


@dataclass(frozen=True)
class Trial:
    """One family of markets. A change is NaN, and `undecided`, where a worst equilibrium is not known for certain.

    `driver` is the input whose rank correlation with the change is strongest, when that is beyond chance.
    """

    changes: tuple[float, ...]
    shares: dict[Verdict | Literal["undecided"], Share]
    mean: float | None
    margin: float | None
    driver: tuple[str, float] | None
    worst: Case | None
    best: Case | None


@dataclass(frozen=True)
class Study:
    plan: Plan
    nearby: Trial
    unrelated: Trial

    def to_dict(self) -> dict[str, Any]:
        def summary(trial: Trial) -> dict[str, Any]:
            cases = {"worst_case": trial.worst, "best_case": trial.best}
            return {
                **{name: vars(share) for name, share in trial.shares.items()},
                "mean_change": trial.mean,
                "margin": trial.margin,
                "driver": trial.driver and {"input": trial.driver[0], "rank_correlation": trial.driver[1]},
                **{key: c and {"change": c.change, "scenario": c.scenario.to_dict()} for key, c in cases.items()},
            }

        plan = self.plan
        return {
            "ranker": plan.scenario.ranker.model_dump(),
            "baseline": plan.baseline.model_dump(),
            "markets": plan.markets,
            "uncertainty": plan.uncertainty,
            "seed": plan.seed,
            "nearby": summary(self.nearby),
            "unrelated": summary(self.unrelated),
        }


def usual_plan(scenario: Scenario, baseline: Ranking, uncertainty: float, seed: int) -> Plan:
    """With as many markets of each family as can be studied while a visitor waits."""
    return Plan(scenario, baseline, USUAL_MARKETS if is_quick(scenario) else USUAL_MARKETS // 10, uncertainty, seed)


def study(plan: Plan, progress: Progress = silent, mapper: Mapper = map) -> Study:
    """`mapper` may be a process pool's `map`; the result is the same."""
    if not 1 <= plan.markets <= (most := min(MOST_MARKETS, _MOST_NUMBERS // len(inputs(plan.scenario)))):
        raise InputError(f"A study of a market this size takes 1 to {most:,} markets, not {plan.markets:,}.")
    if not 0 <= plan.uncertainty < 1:
        raise InputError(f"The uncertainty must be at least 0 and below 1, not {plan.uncertainty}.")
    step = 10 if is_quick(plan.scenario) else 1
    trials = []
    for index, family in enumerate(FAMILIES):
        numbers = _draw(plan, family)
        changes: list[float] = []
        for some in mapper(partial(_changes, plan), np.split(numbers, range(step, plan.markets, step))):
            changes += some
            progress((index + len(changes) / plan.markets) / len(FAMILIES))
        trials.append(_trial(plan, numbers, np.array(changes)))
    return Study(plan, *trials)


def _draw(plan: Plan, family: Family) -> Floats:
    """Shape (markets, inputs). Demands sum to 100, and all is rounded so that a case reads well when loaded."""
    rng = np.random.default_rng([plan.seed, FAMILIES.index(family)])
    given, topics = np.array([entry.value for entry in inputs(plan.scenario)]), len(plan.scenario.topics)
    if family == "unrelated":
        numbers = rng.integers(1, 10_001, (plan.markets, len(given))) / 10_000
    else:
        given[:topics] /= given[:topics].max()
        numbers = given * rng.uniform(1 - plan.uncertainty, 1 + plan.uncertainty, (plan.markets, len(given)))
    numbers[:, :topics] *= 100 / numbers[:, :topics].sum(axis=1, keepdims=True)
    numbers[:, topics:] = numbers[:, topics:].clip(0, 1)
    return numbers.round(4) if plan.uncertainty or family == "unrelated" else numbers


def _changes(plan: Plan, numbers: Floats) -> list[float]:
    markets = [with_numbers(plan.scenario, row) for row in numbers.tolist()]
    return [_worst(market) - _worst(market.under(plan.baseline)) for market in markets]


def _worst(scenario: Scenario) -> float:
    """The worst pure equilibrium's welfare; for two publishers without one, the worst mixed one's; otherwise NaN."""
    game = Game.of(scenario)
    found = pure_equilibria(game, _EFFORT)
    if found.complete and found.count:
        return float(found.groups.welfare[0])
    if found.complete and game.publishers == 2 and game.profiles <= MOST_PROFILES:
        table = payoff_table(game)
        if extremes := extreme_equilibria(table):
            return float(((extremes[0] @ table.welfare) * extremes[1]).sum(axis=1).min())
    return math.nan


def _trial(plan: Plan, numbers: Floats, changes: Floats) -> Trial:
    verdicts = ["undecided" if math.isnan(change) else verdict_of(change) for change in changes.tolist()]
    names: tuple[Verdict | Literal["undecided"], ...] = ("better", "same", "worse", "undecided")
    counts = {name: verdicts.count(name) for name in names}
    shares = {name: Share(n, n / len(verdicts), *wilson(n, len(verdicts))) for name, n in counts.items()}
    decided = ~np.isnan(changes)
    numbers, known = numbers[decided], changes[decided]
    if not len(known):
        return Trial(tuple(changes.tolist()), shares, None, None, None, None, None)
    worst, best = (
        Case(with_numbers(plan.scenario, numbers[row].tolist()), float(known[row]))
        for row in (known.argmin(), known.argmax())
    )
    half = margin(known) if len(known) > 1 else None
    driver = _driver(plan.scenario, numbers, known) if verdict_of(best.change - worst.change) != "same" else None
    return Trial(tuple(changes.tolist()), shares, float(known.mean()), half, driver, worst, best)


def _driver(scenario: Scenario, numbers: Floats, changes: Floats) -> tuple[str, float] | None:
    """Spearman's correlation, tested at 5% over all the inputs together (Bonferroni)."""
    from scipy.stats import rankdata

    ranks = rankdata(np.column_stack((numbers, changes.round(9))), axis=0)
    ranks -= ranks.mean(axis=0)
    ranks /= np.maximum(np.linalg.norm(ranks, axis=0), 1e-300)
    correlation = ranks[:, -1] @ ranks[:, :-1]
    strongest = int(np.abs(correlation).argmax())
    if abs(correlation[strongest]) * math.sqrt(len(changes) - 1) < NormalDist().inv_cdf(1 - 0.025 / len(correlation)):
        return None
    return inputs(scenario)[strongest].label, float(correlation[strongest])
