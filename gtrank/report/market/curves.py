"""Measures drawn against randomness."""

from collections.abc import Sequence
from typing import Any

from gtrank.analysis.market.curves import Sweep
from gtrank.analysis.market.outcome import NOTICEABLE
from gtrank.model.measures import Measure
from gtrank.model.rankers import RANKERS
from gtrank.report.drawing.chart import BLUE, GREEN, ORANGE, RED, Chart, axis, dots, faint, figure, line, upright
from gtrank.report.drawing.words import difference, level, percent, points, ratio, whole
from gtrank.report.market.measures import LOWER_IS_BETTER, SHORT, value_of

Series = list[float | None]
_COLOURS = (BLUE, ORANGE)
_DASHES = ("solid", "dash")


def share_axis(title: str) -> dict[str, Any]:
    return axis(title, range=[0, 1.03], tickformat=".0%", hoverformat=".1%")


def randomness_axis() -> dict[str, Any]:
    return axis("Randomness", range=[-0.02, 1.02], hoverformat=".2f", zeroline=False)


def series(curve: Sweep, measure: Measure, end: str = "worst") -> Series:
    return [value_of(measure, getattr(point, end), curve.optimum) for point in curve.points]


def finding(curve: Sweep, measure: Measure) -> str:
    """The point that a curve makes."""
    name = SHORT[measure]
    known = [(v, p.randomness) for v, p in zip(series(curve, measure), curve.points, strict=True) if v is not None]
    if not RANKERS[curve.scenario.ranker.name].is_dial:
        return f"{name} stays the same, since this ranker ignores randomness"
    if not known:
        return f"{name} has no value in a pure equilibrium at any level of randomness"
    if len(known) < len(curve.points):
        name = f"Where a pure equilibrium is known, {name.lower()}"
    if len(known) == 1 < len(curve.points):
        return f"A pure equilibrium is known only at randomness {level(known[0][1])}"
    if max(known)[0] - min(known)[0] < NOTICEABLE:
        return f"{name} does not change with randomness"
    sign = 1 if measure in LOWER_IS_BETTER else -1
    value, randomness = min(known, key=lambda pair: round(sign * pair[0], 9))
    shown = ratio(value) if measure == "price_of_anarchy" else percent(value)
    where = f"at randomness {level(randomness)}" if randomness else "with no randomness"
    found = "" if all(point.complete for point in curve.points) else ", as far as the search went"
    return f"{name} is {'lowest' if sign > 0 else 'highest'} {where} ({shown}){found}"


def caveat(curve: Sweep) -> str:
    """What the gaps and the open marks of a curve mean; nothing when it has none."""
    notes = []
    if any(point.complete and not point.count for point in curve.points):
        notes.append("Where the line has a gap, there is no pure equilibrium.")
    if not all(point.complete for point in curve.points):
        notes.append("At open marks the search stopped early, so worse equilibria may exist.")
    return " ".join(notes)


def _band(x: Sequence[float], worst: Series, best: Series, colour: str, legend: bool) -> dict[str, Any]:
    """One closed shape for each unbroken stretch of the curve."""
    xs: Series = []
    ys: Series = []
    stretch: list[tuple[float, float, float]] = []
    for at, low, high in (*zip(x, worst, best, strict=True), (0.0, None, None)):
        if low is not None and high is not None:
            stretch.append((at, low, high))
        elif stretch:
            xs += [*(s[0] for s in stretch), *(s[0] for s in reversed(stretch)), None]
            ys += [*(s[1] for s in stretch), *(s[2] for s in reversed(stretch)), None]
            stretch = []
    shape = {"x": xs, "y": ys, "mode": "none", "fill": "toself", "fillcolor": faint(colour, 0.25), "hoverinfo": "skip"}
    return shape | {"name": "Range up to the best", "showlegend": legend}


def against_randomness(
    curve: Sweep, measures: Sequence[Measure], randomness: float, now: Sequence[float | None]
) -> Chart:
    """One or two measures in the worst equilibrium, with a band to the best, and the values `now` marked."""
    x = [point.randomness for point in curve.points]
    traces, columns = [], dict[str, Sequence[object]](Randomness=x)
    highest = 1.0
    for index, measure in enumerate(measures):
        worst, best, colour = series(curve, measure), series(curve, measure, "best"), _COLOURS[index]
        name = SHORT[measure] if len(measures) > 1 else "Worst equilibrium"
        traces.append(_band(x, worst, best, colour, len(measures) == 1))
        traces.append(line(name, x, worst, colour, _DASHES[index]))
        padded = [None, *worst, None]
        odd = [k for k, p in enumerate(curve.points) if not p.complete or (padded[k] is None and padded[k + 2] is None)]
        if odd:
            symbols = ["circle" if curve.points[k].complete else "circle-open" for k in odd]
            marks = dots(name, [x[k] for k in odd], [worst[k] for k in odd], colour, size=6, showlegend=False)
            traces.append(marks.update(marker_symbol=symbols))
        columns |= {f"{SHORT[measure]}, worst equilibrium": worst, f"{SHORT[measure]}, best equilibrium": best}
        highest = max([highest, *filter(None, worst)])
    columns |= {"Pure equilibria": [p.count for p in curve.points], "Complete": [p.complete for p in curve.points]}
    traces.append(mark([randomness] * len(now), now))
    if measures[0] == "price_of_anarchy":
        y = axis(SHORT[measures[0]], range=[0.98, max(1.5, highest * 1.05)], hoverformat=".2f")
    else:
        y = share_axis(SHORT[measures[0]] if len(measures) == 1 else "Share")
    title = ". ".join(dict.fromkeys(finding(curve, measure) for measure in measures))
    return Chart(
        title,
        figure(traces, randomness_axis(), y, height=275, shapes=[upright(randomness, width=1, dash="dot")]),
        columns,
    )


def mark(x: Sequence[float | None], y: Sequence[float | None], name: str = "Now") -> dict[str, Any]:
    """The diamond that marks a setting."""
    marker = {"color": RED, "size": 12, "symbol": "diamond", "line": {"color": "white", "width": 1}}
    return {"x": list(x), "y": list(y), "mode": "markers", "name": name, "marker": marker, "cliponaxis": False}


def trade_off(curve: Sweep, now: tuple[float, float, float] | None) -> Chart:
    """Welfare and breadth against robustness, one mark a level. `now` is (robustness, welfare, breadth)."""
    x, levels = series(curve, "robustness"), [point.randomness for point in curve.points]
    drawn: tuple[tuple[Measure, str, str], ...] = (("welfare", BLUE, "circle"), ("breadth", GREEN, "square-open"))
    hover = "Randomness %{customdata:.2f}<br>Robustness %{x:.1%}<br>%{y:.1%}"
    traces = [
        dots(SHORT[measure], x, series(curve, measure), colour, symbol, 6, customdata=levels, hovertemplate=hover)
        for measure, colour, symbol in drawn
    ]
    if now:
        traces.append(mark([now[0]] * 2, now[1:]))
    known = [point.worst for point in curve.points if point.worst]
    title = "No level of randomness has a known pure equilibrium"
    if known:
        sturdiest = max(known, key=lambda outcome: (round(outcome.robustness, 3), outcome.welfare))
        cost = difference(sturdiest.welfare, max(outcome.welfare for outcome in known))
        price = f"is {points(cost)} below the best welfare" if cost >= NOTICEABLE else "has the best welfare"
        title = f"The most robust setting {price}, and covers {whole(sturdiest.breadth)} of readers"
    least = min((value for value in x if value is not None), default=0.0)
    across = axis("Robustness", range=[least - 0.03, 1.02], tickformat=".0%")
    columns = {"Randomness": levels, "Robustness": x} | {SHORT[m]: series(curve, m) for m, _, _ in drawn}
    return Chart(title, figure(traces, across, share_axis("Welfare and breadth"), height=300), columns)
