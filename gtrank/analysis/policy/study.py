"""Does a comparison hold up? Repeat it on many markets near this one, and on unrelated ones of the same size."""

import math
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from gtrank.analysis.market.compare import Direction, direction_of
from gtrank.analysis.policy import samples
from gtrank.analysis.policy.allowance import QUICK, Allowance, allowance
from gtrank.analysis.policy.samples import Family, game_at, market_at
from gtrank.analysis.policy.worst import welfare_in, worst_in_each
from gtrank.analysis.research.generators import check_whole
from gtrank.analysis.research.many import mapped
from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError
from gtrank.basics.estimates import margin, wilson
from gtrank.basics.version import __version__
from gtrank.model.levers import under_rules_of
from gtrank.model.scenario import RULE_KEYS, Ranking, Scenario
from gtrank.solvers.budget import Progress, part_of, silent
from gtrank.solvers.result import Certainty

if TYPE_CHECKING:
    import pandas as pd

UNCERTAINTY = 0.1
USUAL_MARKETS = QUICK.markets  # the most that anyone waits for in the dashboard
MOST_MARKETS = 100_000
_MOST_NUMBERS = 50_000_000
_MOST_COLUMNS = 2000  # of inputs in a study's rows


@dataclass(frozen=True)
class StudyPlan:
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
    the others a search stopped early or found one mixed equilibrium of perhaps several, so the change is between the
    worst equilibria found.

    `driver` is the input whose rank correlation with the change is strongest, when that is beyond chance.
    """

    changes: tuple[float, ...]
    sides: tuple[tuple[float, float, bool], ...]  # each market's welfare before and after, and whether both are certain
    shares: dict[Direction | Literal["undecided"], Share]
    partial: int
    mean: float | None = None
    margin: float | None = None
    driver: tuple[str, float] | None = None
    worst: Case | None = None
    best: Case | None = None


@dataclass(frozen=True)
class Study:
    plan: StudyPlan
    nearby: Trial
    unrelated: Trial | None

    def rows(self) -> "pd.DataFrame":
        """One row for each market: each side's welfare at its worst equilibrium, the change, and the inputs."""
        import pandas as pd

        plan, frames = self.plan, []
        trials: dict[Family, Trial | None] = {"nearby": self.nearby, "unrelated": self.unrelated}
        for family, trial in trials.items():
            if trial:
                before, after, complete = zip(*trial.sides, strict=True)
                columns = {"before": before, "after": after, "change": trial.changes, "complete": complete}
                frame = pd.DataFrame({"family": family, "market": range(plan.markets), **columns})
                if samples.width(plan.scenario) <= _MOST_COLUMNS:
                    numbers = samples.draw(plan.scenario, family, plan.markets, plan.uncertainty, plan.seed)
                    labels, factors = samples.labels(plan.scenario), samples.factor_labels(plan.scenario)
                    names = [f"{label} (factor)" if label in factors else label for label in labels]
                    frame = frame.join(pd.DataFrame(numbers, columns=names))
                frames.append(frame)
        return pd.concat(frames, ignore_index=True).assign(version=__version__)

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
            return side.model_dump(mode="json", include=set(RULE_KEYS)) | {"boosts": boosts}

        plan = self.plan
        return {
            "version": __version__,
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


def usual_plan(after: Scenario, before: Scenario, allowed: Allowance, uncertainty: float, seed: int) -> StudyPlan:
    """With as many markets as can be studied while a visitor waits."""
    return StudyPlan(after, before, min(allowed.markets, USUAL_MARKETS), uncertainty, seed, allowed.has_unrelated)


def study(plan: StudyPlan, progress: Progress = silent, executor: Executor | None = None) -> Study:
    """The result is the same on any executor."""
    if not 1 <= plan.markets <= (most := min(MOST_MARKETS, _MOST_NUMBERS // samples.width(plan.scenario))):
        raise InputError(f"A study of a market this size takes 1 to {most:,} markets, not {plan.markets:,}.")
    if not 0 <= plan.uncertainty < 1:
        raise InputError(f"The uncertainty must be at least 0 and below 1, not {plan.uncertainty}.")
    allowed, part = allowance(plan.baseline), 0.5 if plan.has_unrelated else 1.0

    def tried(family: Family, report: Progress) -> Trial:
        numbers = samples.draw(plan.scenario, family, plan.markets, plan.uncertainty, plan.seed)
        step, found = 50 if allowed == QUICK else 1, list[tuple[float, float, bool]]()
        chunks = np.split(numbers, range(step, plan.markets, step))
        for some in mapped(partial(_sides, plan, allowed.effort), chunks, executor):
            found += some
            report(len(found) / plan.markets)
        return _trial(plan, numbers, tuple(found))

    nearby = tried("nearby", part_of(progress, 0, part))
    return Study(plan, nearby, tried("unrelated", part_of(progress, part, part)) if plan.has_unrelated else None)


def study_of(
    scenario: Scenario,
    baseline: Scenario | None = None,
    *,
    markets: int = USUAL_MARKETS,
    uncertainty: float = UNCERTAINTY,
    seed: int = 0,
    executor: Executor | None = None,
    progress: Progress = silent,
) -> Study:
    """The scenario's rules against those of `baseline`, by default the PRP, on nearby and on unrelated markets."""
    check_whole("seed", seed, 0)
    before = scenario.under(Ranking()) if baseline is None else under_rules_of(scenario, baseline)
    return study(StudyPlan(scenario, before, markets, uncertainty, seed), progress, executor)


def _sides(plan: StudyPlan, effort: float, numbers: Floats) -> list[tuple[float, float, bool]]:
    markets = [game_at(plan.scenario, row) for row in numbers]
    sides = zip(*(worst_in_each(side, markets, effort) for side in (plan.baseline, plan.scenario)), strict=True)
    return [
        (welfare_in(old), welfare_in(new), min(old.certainty, new.certainty) >= Certainty.WORST) for old, new in sides
    ]


def _trial(plan: StudyPlan, numbers: Floats, sides: tuple[tuple[float, float, bool], ...]) -> Trial:
    changes = np.array([after - before for before, after, _ in sides])
    partial = sum(not (is_certain or math.isnan(after - before)) for before, after, is_certain in sides)
    directions = ["undecided" if math.isnan(change) else direction_of(change) for change in changes.tolist()]
    names: tuple[Direction | Literal["undecided"], ...] = ("better", "same", "worse", "undecided")
    shares = {name: Share.of(directions.count(name), len(directions)) for name in names}
    decided = ~np.isnan(changes)
    numbers, known = numbers[decided], changes[decided]
    if not len(known):
        return Trial(tuple(changes.tolist()), sides, shares, partial)
    worst, best = (
        Case(market_at(plan.scenario, numbers[row]), float(known[row])) for row in (known.argmin(), known.argmax())
    )
    half = margin(known) if len(known) > 1 else None
    driver = _driver(plan.scenario, numbers, known) if direction_of(best.change - worst.change) != "same" else None
    return Trial(tuple(changes.tolist()), sides, shares, partial, float(known.mean()), half, driver, worst, best)


def _driver(scenario: Scenario, numbers: Floats, changes: Floats) -> tuple[str, float] | None:
    """Spearman's correlation, tested at 5% over all the inputs together (Bonferroni)."""
    least = NormalDist().inv_cdf(1 - 0.025 / numbers.shape[1]) / math.sqrt(len(changes) - 1)
    if least > 1:
        return None
    ranks = np.apply_along_axis(_ranks, 0, np.column_stack((numbers, changes.round(9))))
    ranks -= ranks.mean(axis=0)
    ranks /= np.maximum(np.linalg.norm(ranks, axis=0), 1e-300)
    correlation = ranks[:, -1] @ ranks[:, :-1]
    strongest = int(np.abs(correlation).argmax())
    if abs(correlation[strongest]) < least:
        return None
    return samples.labels(scenario)[strongest], float(correlation[strongest])


def _ranks(values: Floats) -> Floats:
    """Ties get their mean rank. SciPy's `rankdata` takes longer to import than a small study takes to run."""
    ordered = np.sort(values)
    return (ordered.searchsorted(values) + ordered.searchsorted(values, "right") + 1) / 2
