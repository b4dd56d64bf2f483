"""Does a comparison hold up? Repeat it on many markets near this one, and on unrelated ones of the same size."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from statistics import NormalDist
from typing import Any, Literal

import numpy as np

from gtrank.analysis.market.compare import Direction, direction_of
from gtrank.analysis.policy import samples
from gtrank.analysis.policy.allowance import QUICK, Allowance, allowance
from gtrank.analysis.policy.samples import Family, Sample, market_at, under, welfare_in
from gtrank.analysis.policy.worst import worst_of
from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError
from gtrank.basics.estimates import margin, wilson
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Progress, part_of, silent

Mapper = Callable[..., Iterable[list[tuple[float, bool]]]]
UNCERTAINTY = 0.1
USUAL_MARKETS = QUICK.markets  # the most that anyone waits for in the dashboard
MOST_MARKETS = 100_000
_MOST_NUMBERS = 50_000_000


@dataclass(frozen=True)
class Plan:
    """The rules of `scenario` against those of `baseline`, which has the same market."""

    scenario: Scenario
    baseline: Scenario
    markets: int
    uncertainty: float = UNCERTAINTY
    seed: int = 0
    has_unrelated: bool = True


@dataclass(frozen=True)
class Share:
    """A share of the markets, with its 95% Wilson interval."""

    count: int
    share: float
    low: float
    high: float

    @staticmethod
    def of(count: int, markets: int) -> "Share":
        return Share(count, count / markets, *wilson(count, markets))


@dataclass(frozen=True)
class Case:
    scenario: Scenario
    change: float


@dataclass(frozen=True)
class Trial:
    """One family of markets. A change is NaN, and `undecided`, where a side has no known equilibrium. In `partial` of
    the others a search stopped early, so the change is between the worst equilibria found.

    `driver` is the input whose rank correlation with the change is strongest, when that is beyond chance.
    """

    changes: tuple[float, ...]
    shares: dict[Direction | Literal["undecided"], Share]
    partial: int
    mean: float | None = None
    margin: float | None = None
    driver: tuple[str, float] | None = None
    worst: Case | None = None
    best: Case | None = None


@dataclass(frozen=True)
class Study:
    plan: Plan
    nearby: Trial
    unrelated: Trial | None

    def to_dict(self) -> dict[str, Any]:
        def summary(trial: Trial) -> dict[str, Any]:
            cases = {"worst_case": trial.worst, "best_case": trial.best}
            return {
                **{name: vars(share) for name, share in trial.shares.items()},
                "partial": trial.partial,
                "mean_change": trial.mean,
                "margin": trial.margin,
                "driver": trial.driver and {"input": trial.driver[0], "rank_correlation": trial.driver[1]},
                **{key: c and {"change": c.change, "scenario": c.scenario.to_dict()} for key, c in cases.items()},
            }

        def rules(side: Scenario) -> dict[str, Any]:
            boosts = {publisher.name: publisher.boost for publisher in side.publishers if publisher.boost}
            return side.model_dump(mode="json", include={"ranker", "reward", "attention", "answer"}) | {
                "boosts": boosts
            }

        plan = self.plan
        return {
            "ranker": plan.scenario.ranker.model_dump(),
            "baseline": plan.baseline.ranker.model_dump(),
            "before": rules(plan.baseline),
            "after": rules(plan.scenario),
            "markets": plan.markets,
            "uncertainty": plan.uncertainty,
            "seed": plan.seed,
            "nearby": summary(self.nearby),
            "unrelated": self.unrelated and summary(self.unrelated),
        }


def usual_plan(after: Scenario, before: Scenario, allowed: Allowance, uncertainty: float, seed: int) -> Plan:
    """With as many markets as can be studied while a visitor waits."""
    return Plan(after, before, min(allowed.markets, USUAL_MARKETS), uncertainty, seed, allowed.has_unrelated)


def study(plan: Plan, progress: Progress = silent, mapper: Mapper = map) -> Study:
    """`mapper` may be a process pool's `map`; the result is the same."""
    if not 1 <= plan.markets <= (most := min(MOST_MARKETS, _MOST_NUMBERS // samples.width(plan.scenario))):
        raise InputError(f"A study of a market this size takes 1 to {most:,} markets, not {plan.markets:,}.")
    if not 0 <= plan.uncertainty < 1:
        raise InputError(f"The uncertainty must be at least 0 and below 1, not {plan.uncertainty}.")
    allowed, part = allowance(plan.baseline), 0.5 if plan.has_unrelated else 1.0

    def tried(family: Family, report: Progress) -> Trial:
        numbers = samples.draw(plan.scenario, Sample(family, plan.markets, plan.uncertainty, plan.seed))
        step, found = 10 if allowed == QUICK else 1, list[tuple[float, bool]]()
        for some in mapper(partial(_changes, plan, allowed.effort), np.split(numbers, range(step, plan.markets, step))):
            found += some
            report(len(found) / plan.markets)
        return _trial(plan, numbers, np.array([change for change, _ in found]), sum(cut for _, cut in found))

    nearby = tried("nearby", part_of(progress, 0, part))
    return Study(plan, nearby, tried("unrelated", part_of(progress, part, part)) if plan.has_unrelated else None)


def _changes(plan: Plan, effort: float, numbers: Floats) -> list[tuple[float, bool]]:
    """Each market's change, and whether it rests on a partial search."""
    found = []
    for row in numbers:
        market = market_at(plan.scenario, row)
        old, new = (worst_of(side, effort, "welfare") for side in (under(plan.baseline, market), market))
        change = welfare_in(new) - welfare_in(old)
        found.append((change, not (math.isnan(change) or (old.complete and new.complete))))
    return found


def _trial(plan: Plan, numbers: Floats, changes: Floats, partial: int) -> Trial:
    directions = ["undecided" if math.isnan(change) else direction_of(change) for change in changes.tolist()]
    names: tuple[Direction | Literal["undecided"], ...] = ("better", "same", "worse", "undecided")
    shares = {name: Share.of(directions.count(name), len(directions)) for name in names}
    decided = ~np.isnan(changes)
    numbers, known = numbers[decided], changes[decided]
    if not len(known):
        return Trial(tuple(changes.tolist()), shares, partial)
    worst, best = (
        Case(market_at(plan.scenario, numbers[row]), float(known[row])) for row in (known.argmin(), known.argmax())
    )
    half = margin(known) if len(known) > 1 else None
    driver = _driver(plan.scenario, numbers, known) if direction_of(best.change - worst.change) != "same" else None
    return Trial(tuple(changes.tolist()), shares, partial, float(known.mean()), half, driver, worst, best)


def _driver(scenario: Scenario, numbers: Floats, changes: Floats) -> tuple[str, float] | None:
    """Spearman's correlation, tested at 5% over all the inputs together (Bonferroni)."""
    from scipy.stats import rankdata

    least = NormalDist().inv_cdf(1 - 0.025 / numbers.shape[1]) / math.sqrt(len(changes) - 1)
    if least > 1:
        return None
    ranks = rankdata(np.column_stack((numbers, changes.round(9))), axis=0)
    ranks -= ranks.mean(axis=0)
    ranks /= np.maximum(np.linalg.norm(ranks, axis=0), 1e-300)
    correlation = ranks[:, -1] @ ranks[:, :-1]
    strongest = int(np.abs(correlation).argmax())
    if abs(correlation[strongest]) < least:
        return None
    return samples.label(scenario, strongest), float(correlation[strongest])
