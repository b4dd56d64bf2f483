"""Remedies beside today and beside the change alone: their order, and who pays for each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gtrank.analysis.forecast.nearby import Option, Spread, option, spread
from gtrank.analysis.forecast.outcome import Forecast, forecast
from gtrank.basics.arrays import Floats
from gtrank.model.forecast.entry import Market
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import NO_REMEDY, Aim, Change, Plan, Remedy

NOTICEABLE = 0.05  # of readers' index
_CLEAR_LEAD = 0.5  # wins less losses, as a share of the markets: three wins in four, if none is drawn
_CLEAR_RISE = 0.1  # in an outlet's chance of closing


def wins(spreads: Sequence[Spread], aim: Aim) -> Floats:
    """The share of the nearby markets in which the row's option does better than the column's."""
    scores = np.array([(spread.readers if aim == "readers" else -spread.closures)[1:] for spread in spreads])
    return (scores[:, None] > scores + NOTICEABLE).mean(axis=2)


def places(spreads: Sequence[Spread], aim: Aim) -> list[int]:
    """One more than the number of options that are clearly ahead. Two that often trade places are not told apart."""
    won = wins(spreads, aim)
    return [1 + int(ahead) for ahead in (won - won.T >= _CLEAR_LEAD).sum(axis=0)]


def leaders(spreads: Sequence[Spread], aim: Aim) -> tuple[int, ...]:
    """The options in first place. If the first, which is no remedy, is among them, it stands alone."""
    found = places(spreads, aim)
    best = tuple(k for k, place in enumerate(found) if place == min(found))
    return (0,) if 0 in best else best


@dataclass(frozen=True)
class Harm:
    """What a remedy costs outlets, against no remedy: revenue at the first blow, and a clearly higher risk of closing.

    The rows of those who pay come largest loss first.
    """

    revenue_lost: float
    losers: tuple[int, ...]
    endangered: tuple[int, ...]


def harm(base: Option, other: Option) -> Harm:
    lost = np.array(base.forecast.first.revenue) - other.forecast.first.revenue
    lost = np.where(lost > 1e-9 * np.array(base.forecast.first.revenue), lost, 0)
    rise = other.spread.chances - base.spread.chances
    is_endangered = (rise >= _CLEAR_RISE) | (base.spread.is_open[0] & ~other.spread.is_open[0])
    losers = [int(row) for row in np.argsort(-lost, kind="stable") if lost[row]]
    endangered = [int(row) for row in np.argsort(-rise, kind="stable") if is_endangered[row]]
    return Harm(float(lost.sum()), tuple(losers), tuple(endangered))


def to_those_not_at_risk(base: Forecast, other: Forecast) -> float:
    """The share of a remedy's credit that goes to outlets which cover their costs without it."""
    if not other.credit_bill:
        return 0.0
    credit = other.end.revenue - Market(other.outlets, other.change).revenue(np.array(other.visits)) * other.end.is_open
    return float(credit[np.equal(base.gaps, 0)].sum() / credit.sum())


@dataclass(frozen=True, eq=False)
class Comparison:
    """The first of the `options` is the change with no remedy."""

    table: Outlets
    plan: Plan
    today: Forecast
    options: tuple[Option, ...]

    @property
    def base(self) -> Option:
        return self.options[0]

    @property
    def spreads(self) -> list[Spread]:
        return [found.spread for found in self.options]

    @property
    def leaders(self) -> tuple[int, ...]:
        return leaders(self.spreads, self.plan.aim)


def compare(table: Outlets, plan: Plan, option_of: Callable[[Outlets, Plan, Remedy], Option] = option) -> Comparison:
    """`option_of` may remember its results: it is given only as much of the plan as they depend on."""
    common = Plan(change=plan.change, uncertainty=plan.uncertainty, seed=plan.seed)
    options = tuple(option_of(table, common, remedy) for remedy in (NO_REMEDY, *plan.remedies))
    return Comparison(table, plan, forecast(table, Change(margin=plan.change.margin)), options)


def with_gaps_paid(comparison: Comparison) -> Spread:
    """Each outlet at risk gets just its shortfall. That is sure to keep all open only on the table's figures."""
    gaps = zip(comparison.table.names, comparison.base.forecast.gaps, strict=True)
    return spread(comparison.table, comparison.plan, Remedy(support=tuple(pair for pair in gaps if pair[1])))
