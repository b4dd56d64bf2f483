"""A forecast on many markets like the table's, each with every outlet's costs a little off."""

from dataclasses import dataclass

import numpy as np

from gtrank.analysis.forecast.outcome import Forecast, forecast
from gtrank.basics.arrays import Bools, Floats
from gtrank.model.forecast.entry import Market
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Plan, Remedy
from gtrank.model.order import falling

MARKETS = 200
Range = tuple[float, float]


def cost_factors(table: Outlets, plan: Plan) -> Floats:
    """(1 + markets, outlets), the table's own market first. An outlet gets the same draws wherever its row stands."""
    today = table.columns
    order = falling(list(zip(today.total.astype(np.float32), today.revenue, today.costs, strict=True)), table.names)[
        ::-1
    ]
    drawn = np.random.default_rng(plan.seed).uniform(-1, 1, (MARKETS, len(order)))
    return 1 + plan.uncertainty * np.vstack([np.zeros(len(order)), drawn[:, np.argsort(order)]])


def usual(values: Floats) -> Range:
    """The range that holds the first value, and at least 9 in 10 of the others."""
    rest, cut = np.sort(values[1:]), (len(values) - 1) // 20
    return float(min(values[0], rest[cut])), float(max(values[0], rest[-1 - cut]))


@dataclass(frozen=True, eq=False)
class Spread:
    """Each array has a row for each market, the table's own first. `gaps` and `is_open` have a column an outlet."""

    gaps: Floats
    is_open: Bools
    settles: Bools
    readers: Floats

    @property
    def closures(self) -> Floats:
        return (~self.is_open).sum(axis=1).astype(float)

    @property
    def at_risk(self) -> Floats:
        return (self.gaps > 0).sum(axis=1).astype(float)

    @property
    def chances(self) -> Floats:
        """Each outlet's chance of closing."""
        return (~self.is_open[1:]).mean(axis=0)


def spread(table: Outlets, plan: Plan, remedy: Remedy, cut: float = 0.0) -> Spread:
    """`cut` is the share of its costs that an outlet saves before it closes."""
    market = Market(table, plan.change, remedy)
    need = market.need(cost_factors(table, plan), cut)
    is_open, settles = market.settle(need)
    return Spread(market.shortfall(need), is_open, settles, market.readers(is_open))


@dataclass(frozen=True, eq=False)
class Option:
    """The change with one remedy, or with none."""

    forecast: Forecast
    spread: Spread

    @property
    def name(self) -> str:
        return self.forecast.remedy.name


def option(table: Outlets, plan: Plan, remedy: Remedy) -> Option:
    return Option(forecast(table, plan.change, remedy), spread(table, plan, remedy))
