"""A forecast's tables: of remedies, of groups and of outlets. Each shows rounded words, and downloads whole numbers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from gtrank.analysis.forecast.nearby import Option, usual
from gtrank.analysis.forecast.outcome import Forecast
from gtrank.analysis.forecast.remedies import Comparison, places
from gtrank.basics.user_text import exported, isolated
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import TODAY
from gtrank.model.order import falling
from gtrank.report.drawing.chart import Chart, Table
from gtrank.report.drawing.words import capital, whole
from gtrank.report.forecast import amounts, sentences
from gtrank.report.forecast.amounts import between, count

Row = TypeVar("Row")
SHOWN = 25


@dataclass(frozen=True)
class Column(Generic[Row]):
    """With a `range`, which may be None for a row, the cell has it in brackets and the download two more columns."""

    heading: str
    value: Callable[[Row], Any]
    write: Callable[[Any], str] = isolated
    range: Callable[[Row], tuple[float, float] | None] | None = None

    def cell(self, row: Row) -> str:
        text, ends = self.write(self.value(row)), self.range and self.range(row)
        if not ends or (told := between(ends, self.write)) == text:
            return text
        return f"{text} ({told})".replace(" ", "\N{NO-BREAK SPACE}")


def table(title: str, rows: Sequence[Row], columns: Sequence[Column[Row]]) -> Chart:
    numbers: dict[str, list[Any]] = {}
    for column in columns:
        values = [column.value(row) for row in rows]
        numbers[column.heading] = [exported(value) if column.write is str else value for value in values]
        if column.range:
            ends = [column.range(row) or (value, value) for row, value in zip(rows, values, strict=True)]
            numbers |= {
                f"{column.heading}, {name}": [pair[k] for pair in ends] for k, name in enumerate(("low", "high"))
            }
    cells = [[column.cell(row) for column in columns] for row in rows]
    return Chart(title, Table([isolated(column.heading) for column in columns], cells, SHOWN), numbers)


def short_money(outlets: Outlets) -> Callable[[float], str]:
    return lambda value: amounts.money(outlets, value, short=True) if value else "none"


def short_visits(value: float) -> str:
    return amounts.visits(value, short=True)


def remedies(comparison: Comparison) -> Chart:
    Entry = tuple[str, Forecast, Option | None]
    rows: list[Entry] = [(TODAY, comparison.today, None), *((o.name, o.forecast, o) for o in comparison.options)]
    money = short_money(comparison.table)

    def nearby(measure: str) -> Callable[[Entry], tuple[float, float] | None]:
        return lambda row: usual(getattr(row[2].spread, measure)) if row[2] else None

    revenue = Column[Entry]("Revenue from visits", lambda row: sum(row[1].end.revenue), money)
    columns: list[Column[Entry]] = [
        Column("Option", lambda row: row[0]),
        Column("Outlets at risk", lambda row: len(row[1].at_risk), count),
        Column("Short by", lambda row: sum(row[1].gaps), money),
        Column("Closures", lambda row: len(row[1].closed), count, nearby("closures")),
        Column("Readers get", lambda row: row[1].readers, amounts.readers, nearby("readers")),
        Column("Visits", lambda row: sum(row[1].visits), short_visits),
        *([revenue] if comparison.table.has_money else []),
        Column("Bill", lambda row: row[1].credit_bill + row[1].support_bill, money),
        Column("Topics with one outlet or none", lambda row: len(row[1].end.thin_topics), count),
    ]
    return table(
        "Today, the change, and each remedy" if comparison.plan.remedies else "Today and the change", rows, columns
    )


def payers(comparison: Comparison) -> Chart:
    outlets, change = comparison.table, comparison.plan.change
    columns: list[Column[Option]] = [
        Column("Remedy", lambda option: option.name),
        Column("What it is", lambda o: f"{capital(sentences.what_it_does(outlets, change, o.forecast.remedy))}.", str),
        Column("Who pays", lambda option: sentences.who_pays(comparison.base, option), str),
    ]
    return table("What each remedy is, and who pays", comparison.options[1:], columns)


def groups(comparison: Comparison, options: Sequence[Option]) -> Chart | None:
    """A row for each group under each option."""
    outlets, today = comparison.table, comparison.today.end
    if not outlets.groups:
        return None
    loose = [row for row, outlet in enumerate(outlets.outlets) if not outlet.group]
    members = [*outlets.groups.items(), *([("In no group", loose)] if loose else [])]
    Entry = tuple[str, list[int], Option]
    rows: list[Entry] = [(name, own_rows, option) for name, own_rows in members for option in options]
    money = short_money(outlets)

    def added(values: Callable[[Forecast], Sequence[float]]) -> Callable[[Entry], float]:
        return lambda row: float(np.take(values(row[2].forecast), row[1]).sum())

    def closures(row: Entry) -> np.ndarray:
        return (~row[2].spread.is_open[:, row[1]]).sum(axis=1)

    columns: list[Column[Entry]] = [
        Column("Group", lambda row: row[0]),
        *([Column[Entry]("Option", lambda row: row[2].name)] if options[1:] else []),
        Column("Outlets", lambda row: len(row[1]), count),
        Column("At risk", added(lambda found: [gap > 0 for gap in found.gaps]), count),
        Column("Short by", added(lambda found: found.gaps), money),
        Column("Closures", lambda row: int(closures(row)[0]), count, lambda row: usual(closures(row))),
        Column("Visits today", added(lambda _: today.visits), short_visits),
        Column("Visits in the end", added(lambda found: found.visits), short_visits),
    ]
    if outlets.has_money:
        columns.append(Column("Profit today", added(lambda _: today.profit), money))
        columns.append(Column("Profit in the end", added(lambda found: found.end.profit), money))
    return table("By group", rows, columns)


def most_exposed(option: Option) -> list[int]:
    """All rows: the likeliest to close first, then by shortfall, then by size."""
    table = option.forecast.outlets
    keys = zip(option.spread.chances, option.forecast.gaps, table.columns.total, strict=True)
    return falling(list(keys), table.names)


def outlets(comparison: Comparison, most: int | None = None) -> Chart:
    """The first blow for each outlet, and its chance of closing under each option.

    With `most`, for print: so many outlets, and the three best remedies.
    """
    today, base, names = comparison.today.end, comparison.base.forecast, comparison.table.names
    money = short_money(comparison.table)
    columns: list[Column[int]] = [
        Column("Outlet", names.__getitem__),
        Column("Visits today", today.visits.__getitem__, short_visits),
        Column("Visits at first", base.first.visits.__getitem__, short_visits),
    ]
    if comparison.table.has_money:
        columns.append(Column("Profit today", today.profit.__getitem__, money))
        columns.append(Column("Profit at first", base.first.profit.__getitem__, money))
    place = places(comparison.spreads, comparison.plan.aim)
    best = sorted(range(1, len(place)), key=place.__getitem__)[: 3 if most else None]
    for option in (comparison.options[k] for k in sorted((0, *best))):
        heading = f"Closes: {option.name}" if comparison.plan.remedies else "Chance of closing"
        columns.append(Column(heading, option.spread.chances.tolist().__getitem__, whole))
    return table("Each outlet, and its chance of closing", most_exposed(comparison.base)[:most], columns)


def one_forecast(found: Forecast) -> Chart:
    frame, money = found.table(), short_money(found.outlets)
    columns: list[Column[str]] = [Column("Outlet", str)]
    for key in (f"{measure}{moment}" for measure in found.measures for moment in ("_today", "")):
        heading = capital(key.replace("_", " ")) + ("" if "_" in key else " in the end")
        columns.append(Column(heading, frame[key].get, short_visits if key.startswith("visits") else money))
    columns.append(
        Column("Outlook", lambda name: "closes" if frame.closed[name] else "at risk" if frame.at_risk[name] else "")
    )
    return table("Each outlet", found.outlets.names, columns)
