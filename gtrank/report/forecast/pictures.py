"""A forecast's pictures. A bar is scaled to its own outlet, so that a small one can be seen beside a large one."""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from gtrank.analysis.forecast.nearby import Option
from gtrank.analysis.forecast.outcome import Forecast
from gtrank.analysis.forecast.remedies import Comparison
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.order import falling
from gtrank.report.drawing.chart import Bar, BarRows, Chart, Custom, Span, plain_bar
from gtrank.report.drawing.colours import BLUE, GREY, RED, faint
from gtrank.report.drawing.markup import render
from gtrank.report.drawing.plot import Axis, Bars, Plot, categories
from gtrank.report.drawing.words import whole
from gtrank.report.forecast import amounts
from gtrank.report.forecast.tables import SHOWN, most_exposed, short_money, short_visits

Moment = Literal["first", "end"]
MOMENTS: dict[Moment, str] = {"first": "At first, with all still open", "end": "In the end, after the closures"}
_MOST_DRAWN, _MOST_TOPICS = 60, 12


def _largest(sizes: np.ndarray, names: Sequence[str], most: int, noun: str) -> list[tuple[str, list[int]]]:
    """The largest first, each with its place. Those past `most` are taken together."""
    order = falling(sizes.tolist(), names)
    kept = order if len(order) <= most else order[: most - 1]
    rest = [(counted(len(order) - len(kept), f"other {noun}"), order[len(kept) :])] if len(order) > most else []
    return [(names[k], [k]) for k in kept] + rest


def visits_today(table: Outlets) -> Chart:
    visits = table.columns.visits
    rows = _largest(table.columns.total, table.names, SHOWN, "outlet")
    columns = _largest(visits.sum(axis=0), table.topics, _MOST_TOPICS, "topic")
    cells = np.array([[visits[np.ix_(down, across)].sum() for _, across in columns] for _, down in rows])
    shades = 0.6 * np.sqrt(cells / cells.max())
    drawn = [
        (
            name,
            [(short_visits(cell) if cell else "", faint(BLUE, shade)) for cell, shade in zip(*line, strict=True)],
            short_visits(line[0].sum()),
        )
        for (name, _), *line in zip(rows, cells, shades, strict=True)
    ]
    html = render("visits", topics=[name for name, _ in columns], rows=drawn)
    corner = next(name for name in ("Outlet", "Outlet's name") if name not in table.topics)
    numbers = {corner: table.names} | dict(zip(table.topics, visits.T.tolist(), strict=True))
    return Chart("Visits today: the darker the cell, the more it has", Custom(html), numbers)


def profit_today(today: Forecast) -> Chart:
    table, profit = today.outlets, today.end.profit
    order = falling(table.columns.total.tolist(), table.names)[:_MOST_DRAWN]
    shares, money = _margins(table, profit), short_money(table)
    rows = [
        (
            isolated(table.names[row]),
            [
                plain_bar(
                    0,
                    shares[row],
                    BLUE if profit[row] >= 0 else RED,
                    f"{whole(abs(shares[row]))}, {money(profit[row])}",
                )
            ],
        )
        for row in order
    ]
    scale = "Profit, as a share of the revenue that comes from visits" + _drawn(table, order)
    title = "How much of its visits each outlet could lose and still cover its costs"
    return Chart(title, BarRows(rows, min(0, *shares), 1, scale, SHOWN), {"Outlet": table.names, "Profit": profit})


def _margins(table: Outlets, profit: Sequence[float]) -> list[float]:
    revenue = table.columns.revenue
    return [
        float(np.clip(gain / size if size else np.sign(gain), -1, 1))
        for gain, size in zip(profit, revenue, strict=True)
    ]


def _drawn(table: Outlets, order: Sequence[int]) -> str:
    return (
        f". {len(order)} of the {len(table.outlets)} outlets are drawn; the CSV has all."
        if len(order) < len(table.outlets)
        else "."
    )


def _before_and_after(
    option: Option, moment: Moment, before: Sequence[float], after: Sequence[float], text: Callable[[int], str]
) -> tuple[list[tuple[str, list[Bar]]], str]:
    """Rows stay in order of size while a slider moves, unless there are too many to draw."""
    found, table = option.forecast, option.forecast.outlets
    by_size = falling(table.columns.total.tolist(), table.names)
    order = by_size if len(by_size) <= _MOST_DRAWN else most_exposed(option)[:_MOST_DRAWN]
    names, rows = table.names, []
    for row in order:
        is_hit = bool(found.gaps[row]) if moment == "first" else not found.end.is_open[row]
        old, new = (sorted((0, values[row])) for values in (before, after))
        spans = [Span(old[0], old[1], GREY, hollow=True), Span(new[0], new[1], RED if is_hit else BLUE)]
        spans.sort(key=lambda span: span.start - span.end)  # the shorter lies on top
        note = (" (at risk)" if moment == "first" else " (closes)") if is_hit else ""
        rows.append((isolated(names[row]) + note, [Bar(spans, text(row))]))
    return rows, _drawn(table, order)


def visits_change(comparison: Comparison, moment: Moment) -> Chart:
    table, today, after = comparison.table, comparison.today.visits, getattr(comparison.base.forecast, moment).visits
    shares = [min(new / old, 2) if old else 0 for old, new in zip(today, after, strict=True)]
    rows, drawn = _before_and_after(
        comparison.base, moment, [float(old > 0) for old in today], shares,
        lambda row: f"{short_visits(today[row])} → {short_visits(after[row])}",
    )  # fmt: skip
    scale = f"Hatched: today. Solid: after. From none to twice the outlet's visits today{drawn}"
    title = f"{MOMENTS[moment]}, visits go from {amounts.visits(sum(today))} to {amounts.visits(sum(after))}"
    return Chart(
        title, BarRows(rows, 0, 2, scale, SHOWN), {"Outlet": table.names, "Visits today": today, "Visits after": after}
    )


def profit_change(comparison: Comparison, moment: Moment) -> Chart | None:
    table, today, stage = comparison.table, comparison.today.end.profit, getattr(comparison.base.forecast, moment)
    if not table.has_money:
        return None

    def text(row: int) -> str:
        old, new = (amounts.money(table, profit[row], short=True) for profit in (today, stage.profit))
        return f"{old} → {new if stage.is_open[row] else 'closed'}"

    rows, drawn = _before_and_after(
        comparison.base, moment, _margins(table, today), _margins(table, stage.profit), text
    )
    scale = f"Hatched: today. Solid: after. Left of the line is a loss. Each is scaled to the outlet's revenue{drawn}"
    old, new = (amounts.money(table, sum(profit)) for profit in (today, stage.profit))
    title = f"{MOMENTS[moment]}, profit goes from {old} to {new}"
    numbers = {"Outlet": table.names, "Profit today": today, "Profit after": stage.profit}
    return Chart(title, BarRows(rows, -1, 1, scale, SHOWN), numbers)


def who_falls_short(comparison: Comparison, most: int) -> Chart:
    """For the note. Where nobody does, whose visits change most."""
    table, base, today = comparison.table, comparison.base, comparison.today.visits
    gaps, chances, names = base.forecast.gaps, base.spread.chances, table.names
    if order := [row for row in most_exposed(base) if gaps[row]]:
        values = chances.tolist()
        texts = {row: f"{whole(values[row])}; short by {short_money(table)(gaps[row])}" for row in order}
        title, scale = "The outlets at risk, and their chance of closing if nothing is done", ""
    else:
        after = base.forecast.first.visits
        values = [new - old for old, new in zip(today, after, strict=True)]
        order = sorted(range(len(names)), key=lambda row: (-abs(values[row]), names[row]))
        texts = {row: f"{short_visits(today[row])} → {short_visits(after[row])} visits" for row in order}
        title, scale = "Whose visits change most, if nothing is done", "The bar is the change in visits."
    shown = order[:most]
    rows = [
        (isolated(names[row]), [plain_bar(0, values[row], RED if gaps[row] or values[row] < 0 else BLUE, texts[row])])
        for row in shown
    ]
    scale += f" These are the first {most} of {len(order):,}." if order[most:] else ""
    return Chart(
        title,
        BarRows(rows, min(0, *values), max(any(gaps), *values), scale.strip()),
        {"Outlet": names, "Amount": values},
    )


def for_notebook(found: Forecast, measure: str) -> Chart:
    """The largest outlets' visits, revenue or profit at each moment."""
    frame = found.table().nlargest(SHOWN, "visits_today")
    places, moments = (
        np.arange(len(frame)),
        (("Today", "_today", GREY), ("At first", "_at_first", RED), ("In the end", "", BLUE)),
    )
    layers = [
        Bars(name, places + 0.27 * (k - 1), frame[measure + ending].tolist(), colour, width=0.27)
        for k, (name, ending, colour) in enumerate(moments)
    ]
    plot = Plot(layers, categories("", list(frame.index)), Axis(measure.capitalize(), form=",.0f"))
    return Chart(f"{len(found.at_risk):,} at risk, and {len(found.closed):,} closed", plot, frame.to_dict("list"))
