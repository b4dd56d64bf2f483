"""The least of one lever that meets a goal. More of a lever can close more outlets, so every step is tried."""

import math
from dataclasses import dataclass
from itertools import compress
from typing import Literal

import numpy as np

from gtrank.analysis.forecast.nearby import Option, option, spread
from gtrank.basics.arrays import Bools, Floats
from gtrank.model.forecast.entry import Market
from gtrank.model.forecast.outlets import MOST_ADVANTAGE, Outlets
from gtrank.model.forecast.rules import NO_REMEDY, Plan, Remedy
from gtrank.solvers.budget import Progress, part_of, silent

Lever = Literal["answer_credit", "prominence", "support"]
SURE = 0.9  # of the nearby markets
_SURE_TRIES = 12


@dataclass(frozen=True, eq=False)
class Scan:
    """At each of the `values`: the goal's `measure`, which is closures or readers, and whether the goal is met.

    `option` has the least that meets it, which does so in the share `holds` of the nearby markets. `safe` is a value
    that meets it in nearly all of them.
    """

    lever: Lever
    values: Floats
    measure: Floats
    is_met: Bools
    option: Option | None = None
    holds: float = 0.0
    safe: float | None = None

    @property
    def least(self) -> float:
        return float(self.values[self.is_met.argmax()])

    @property
    def fails_again(self) -> float | None:
        """The first value above the least that misses the goal."""
        return next(iter(self.values[~self.is_met & (self.values > self.least)].tolist()), None)


@dataclass(frozen=True, eq=False)
class Least:
    """`helped` names who gets the prominence or the support. There are no scans if `base` meets the goal already."""

    plan: Plan
    base: Option
    holds: float
    is_met: bool
    helped: tuple[str, ...]
    scans: tuple[Scan, ...] = ()


@dataclass(frozen=True)
class _Search:
    table: Outlets
    plan: Plan
    helped: tuple[str, ...] = ()

    def remedy(self, lever: Lever, value: float) -> Remedy:
        setting = value if lever == "answer_credit" else tuple((name, value) for name in self.helped)
        return NO_REMEDY.model_copy(update={lever: setting})

    def measure(self, is_open: Bools, readers: Floats) -> Floats:
        goal = self.plan.goal
        return readers if goal.aim == "readers" else (~is_open[:, self.table.rows_of(goal.among, "The goal")]).sum(1)

    def meets(self, measure: Floats) -> Bools:
        return measure >= self.plan.goal.readers - 1e-9 if self.plan.goal.aim == "readers" else measure == 0

    def at(self, remedy: Remedy) -> float:
        market = Market(self.table, self.plan.change, remedy)
        is_open = market.settle(market.need()[None])[0]
        return float(self.measure(is_open, market.readers(is_open))[0])

    def holds(self, remedy: Remedy) -> float:
        found = spread(self.table, self.plan, remedy)
        return float(self.meets(self.measure(found.is_open, found.readers))[1:].mean())

    def steps(self) -> dict[Lever, Floats]:
        """Support ends where nobody who gets it can fall short, in any nearby market."""
        market, steps = Market(self.table, self.plan.change), dict[Lever, Floats]()
        rows = [row for name in self.helped for row in self.table.rows_of(name, "The goal")]
        if self.plan.change.answer_share:
            steps["answer_credit"] = np.arange(1, 101) / 100
        if rows and len(rows) < len(self.table.outlets):
            advantages = np.round(market.advantage[rows].min() * np.arange(21, 201) / 20, 6)
            steps["prominence"] = advantages[advantages <= MOST_ADVANTAGE]
        most = market.shortfall(market.need(1 + self.plan.uncertainty))[rows].max(initial=0)
        if most and self.table.has_money:
            step = 10.0 ** math.floor(math.log10(most / 30))
            steps["support"] = np.round(step * np.arange(1, math.ceil(most / step) + 1), 12)
        return {lever: values for lever, values in steps.items() if len(values)}

    def scan(self, lever: Lever, values: Floats, progress: Progress) -> Scan:
        measure = np.zeros(len(values))
        for k, value in enumerate(values.tolist()):
            progress(0.5 * k / len(values))
            measure[k] = self.at(self.remedy(lever, value))
        is_met = self.meets(measure)
        if not is_met.any():
            return Scan(lever, values, measure, is_met)
        enough, shares = values[is_met], list[float]()
        tried = enough[np.unique(np.geomspace(1, len(enough), _SURE_TRIES).round().astype(int)) - 1].tolist()
        for value in tried:
            progress(0.5 + 0.5 * len(shares) / len(tried))
            shares.append(self.holds(self.remedy(lever, value)))
            if shares[-1] >= SURE:
                break
        least = option(self.table, self.plan, self.remedy(lever, tried[0]))
        return Scan(lever, values, measure, is_met, least, shares[0], value if shares[-1] >= SURE else None)


def least(table: Outlets, plan: Plan, progress: Progress = silent) -> Least:
    goal, base = plan.goal, option(table, plan, NO_REMEDY)
    among = set(table.rows_of(goal.among, "The goal") if goal.aim == "closures" else range(len(table.outlets)))
    at_risk = compress(table.names, (gap and row in among for row, gap in enumerate(base.forecast.gaps)))
    search = _Search(table, plan, (goal.helped,) if goal.helped else tuple(at_risk))
    is_met = search.meets(search.measure(base.spread.is_open, base.spread.readers))
    steps = {} if is_met[0] else search.steps()
    scans = (
        search.scan(lever, values, part_of(progress, k / len(steps), 1 / len(steps)))
        for k, (lever, values) in enumerate(steps.items())
    )
    return Least(plan, base, float(is_met[1:].mean()), bool(is_met[0]), search.helped, tuple(scans))
