"""One forecast on the table's own numbers."""

from dataclasses import dataclass, field
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from gtrank.basics.arrays import Bools
from gtrank.basics.version import __version__
from gtrank.model.forecast.entry import Market
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import NO_REMEDY, Change, Remedy

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Stage:
    """The outlets at one moment, in the table's order. `thin_topics` have visits today, and one open outlet or none."""

    is_open: tuple[bool, ...]
    visits: tuple[float, ...]
    revenue: tuple[float, ...]
    profit: tuple[float, ...]
    thin_topics: tuple[str, ...]


@dataclass(frozen=True)
class Forecast:
    """`first` is the first blow, with all still open, and `gaps` each outlet's shortfall then. `end` follows closures.

    Where the table has no money, the stages' revenue, the gaps and the credit count visits.
    """

    outlets: Outlets = field(repr=False)
    change: Change
    remedy: Remedy
    readers: float
    first: Stage = field(repr=False)
    end: Stage = field(repr=False)
    gaps: tuple[float, ...] = field(repr=False)
    credit_bill: float
    support_bill: float
    settles: bool

    @property
    def at_risk(self) -> tuple[str, ...]:
        return tuple(compress(self.outlets.names, self.gaps))

    @property
    def closed(self) -> tuple[str, ...]:
        return tuple(name for name, is_open in zip(self.outlets.names, self.end.is_open, strict=True) if not is_open)

    @property
    def visits(self) -> tuple[float, ...]:
        return self.end.visits

    @property
    def revenue(self) -> tuple[float, ...] | None:
        return self.end.revenue if self.outlets.has_money else None

    @property
    def shortfall(self) -> float | None:
        return sum(self.gaps) if self.outlets.has_money else None

    @property
    def bill(self) -> float | None:
        return self.credit_bill + self.support_bill if self.outlets.has_money else None

    @property
    def measures(self) -> tuple[str, ...]:
        return ("visits", "revenue", "profit") if self.outlets.has_money else ("visits",)

    def to_dict(self) -> dict[str, Any]:
        lists = {"outlets": self.outlets.names, "at_risk": self.at_risk, "closed": self.closed, "visits": self.visits}
        found = {"version": __version__, "readers": self.readers, "settles": self.settles}
        found |= {key: list(values) for key, values in lists.items()}
        money = {"revenue": list(self.end.revenue), "shortfall": self.shortfall, "bill": self.bill}
        return found | (money | {"currency": self.outlets.currency} if self.outlets.has_money else {})

    def table(self) -> "pandas.DataFrame":
        """A row for each outlet."""
        import pandas

        today, outlets = forecast(self.outlets, Change()).end, self.outlets
        columns: dict[str, Any] = {"group": [outlet.group for outlet in outlets.outlets]} if outlets.groups else {}
        for measure in self.measures:
            stages = {f"{measure}_today": today, f"{measure}_at_first": self.first, measure: self.end}
            columns |= {name: getattr(stage, measure) for name, stage in stages.items()}
        columns |= {"shortfall": self.gaps} if outlets.has_money else {}
        columns |= {"at_risk": np.array(self.gaps) > 0, "closed": ~np.array(self.end.is_open)}
        return pandas.DataFrame(columns, index=pandas.Index(outlets.names, name="outlet"))


def _stage(market: Market, is_open: Bools) -> Stage:
    today = market.table.columns
    visits, credited = (values.sum(axis=1) for values in market.by_topic(is_open))
    revenue = market.revenue(visits + credited) * is_open
    profit = np.where(is_open, revenue + today.other_income + market.support - market.costs, 0.0)
    is_thin = ((today.visits[is_open] > 0).sum(axis=0) <= 1) & today.visits.any(axis=0)
    thin = tuple(compress(market.table.topics, is_thin))
    return Stage(tuple(is_open.tolist()), tuple(visits.tolist()), tuple(revenue.tolist()), tuple(profit.tolist()), thin)


def forecast(table: Outlets, change: Change, remedy: Remedy = NO_REMEDY) -> Forecast:
    market = Market(table, change, remedy)
    need = market.need()
    (is_open,), (settles,) = market.settle(need[None])
    first, end = (_stage(market, state) for state in (np.ones_like(is_open), is_open))
    credit, support = map(float, market.bills(is_open))
    gaps, readers = tuple(market.shortfall(need).tolist()), float(market.readers(is_open))
    return Forecast(table, change, remedy, readers, first, end, gaps, credit, support, bool(settles))


def carried(table: Outlets) -> list[int]:
    """The outlets that lose money today."""
    today = table.columns
    return np.flatnonzero(today.costs > (today.revenue + today.other_income) * (1 + 1e-9)).tolist()


def break_even_fidelity(found: Forecast) -> float | None:
    """What an answer must be worth, beside a visit, for readers to get what they get today. None without answers."""
    is_open = np.array(found.end.is_open)
    changes = (found.change.model_copy(update={"answer_fidelity": fidelity}) for fidelity in (0.0, 1.0))
    worthless, as_a_visit = (float(Market(found.outlets, change, found.remedy).readers(is_open)) for change in changes)
    return max(0.0, (100 - worthless) / (as_a_visit - worthless)) if as_a_visit > worthless else None
