"""Measures drawn against randomness."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from gtrank.analysis.market.curves import Sweep
from gtrank.analysis.market.outcome import NOTICEABLE
from gtrank.analysis.market.ranges import price_of_anarchy
from gtrank.content.glossary import term
from gtrank.files.csv_export import by_column
from gtrank.model.measures import Measure
from gtrank.model.rankers import RANKERS
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREEN, ORANGE
from gtrank.report.drawing.colours import colour as palette
from gtrank.report.drawing.plot import Axis, Band, Dash, Dots, Layer, Line, Mark, Plot, Rule, Symbol, Values
from gtrank.report.drawing.words import difference, level, percent, points, ratio, whole
from gtrank.report.market.measures import LOWER_IS_BETTER, PLAIN, SHORT, value_of
from gtrank.solvers.budget import PAGE_EFFORT
from gtrank.solvers.size import has_logit, has_table

_COLOURS = (BLUE, ORANGE)
_DASHES: tuple[Dash, ...] = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
_RANDOMNESS = Axis("Randomness", -0.02, 1.02, ".2f")


def share_axis(title: str) -> Axis:
    return Axis(title, -0.02, 1.03, ".1%")


def _levels(curve: Sweep) -> list[float]:
    return [point.randomness for point in curve.points]


def series(curve: Sweep, measure: Measure, end: str = "worst") -> list[float | None]:
    return [value_of(measure, getattr(point, end), curve.optimum) for point in curve.points]


def bounds(curve: Sweep, measure: Measure) -> list[float | None]:
    """Where not even a mixed equilibrium is known: a bound, lower on welfare and upper on the price of anarchy."""
    lowest = [p.unsettled.worst_welfare if p.unsettled and not p.mixed else None for p in curve.points]
    if measure == "price_of_anarchy" and any(lowest) and has_table(curve.scenario):  # a loose one would dwarf the curve
        return [price_of_anarchy(curve.optimum, value) for value in lowest]
    return lowest if measure == "welfare" else [None] * len(lowest)


def lie_apart(worst: Values, best: Values) -> bool:
    """Whether two lines differ noticeably anywhere that both are known."""
    pairs = zip(worst, best, strict=True)
    return any(abs(high - low) >= NOTICEABLE for low, high in pairs if low is not None and high is not None)


def finding(curve: Sweep, measure: Measure, now: float | None = None, randomness: float = 0.0) -> str:
    """The point that a curve makes, over its pure equilibria and the mixed ones that stand in for them.

    `now` is the value that is marked at `randomness`. In a chosen equilibrium, or between levels, it may pass the peak.
    """
    name = PLAIN[measure]
    values = [value_of(measure, point.outcome, curve.optimum) for point in curve.points]
    known = [(value, point) for value, point in zip(values, curve.points, strict=True) if value is not None]
    if not RANKERS[curve.scenario.ranker.name].uses_randomness:
        return f"{name} stays the same, since this ranker ignores randomness"
    if not known:
        return f"{name} has no value in a known equilibrium at any level of randomness"
    if len(known) == 1 < len(curve.points):
        return f"{name} has a known value only at randomness {level(known[0][1].randomness)}"
    if len(known) < len(curve.points):
        name = f"Where it has a known value, {name.lower()}"
    found = "" if all(point.extremes_exact for point in curve.points) else ", as far as the search went"
    if max(value for value, _ in known) - min(value for value, _ in known) < NOTICEABLE:
        return f"{name} does not change with randomness{found}"
    sign = 1 if measure in LOWER_IS_BETTER else -1
    value, point = min(known, key=lambda pair: round(sign * pair[0], 9))
    is_bound = not (curve.optimum_exact and point.extremes_exact)
    peak = value if now is None else sign * min(sign * value, sign * now)
    shown, at_best = (ratio(v, is_bound) if measure == "price_of_anarchy" else percent(v) for v in (value, peak))
    where = f"at randomness {level(point.randomness)}" if point.randomness else "with no randomness"
    kind = ", in a mixed equilibrium" if point.mixed else ""
    basis = "going by the worst stable outcome" if randomness in _levels(curve) else "among the levels on the line"
    found = found if shown == at_best else f", {basis}{found}"
    return f"{name} is {'lowest' if sign > 0 else 'highest'} {where} ({shown}{kind}){found}"


def caveat(curve: Sweep, measures: Sequence[Measure] = ("welfare",)) -> str:
    """What the dotted stretches, gaps and marks of a curve mean; nothing when it has none."""
    notes, unsettled = [], [point.unsettled for point in curve.points if point.unsettled]
    is_large = not all(point.count for point in curve.points) and not has_table(curve.scenario)
    if mixed := [prices for prices in unsettled if prices.outcome]:
        is_worst = all(prices.complete for prices in mixed)
        which = "the worst mixed equilibrium" if is_worst else "a mixed equilibrium; worse may exist"
        is_sure = all(point.complete for point in curve.points if point.mixed)
        none = "there is no stable outcome" if is_sure else "no stable outcome was found"
        notes.append(f"Where the line is dotted, {none}, and it shows {which}.")
    if "robustness" in measures and any(point.mixed and point.mixed.robustness_margin for point in curve.points):
        notes.append("Robustness in a mixed equilibrium is simulated.")
    has_triangles = any(value is not None for measure in measures for value in bounds(curve, measure))
    if has_triangles:
        notes.append(
            "Where no equilibrium was found, triangles mark a proven lower bound, which equilibria may lie far above."
            if is_large
            else "Where no mixed equilibrium was found either, triangles mark the worst that it could be."
        )
    if gaps := [p for p in curve.points if not (p.count or p.mixed or (p.unsettled and has_triangles))]:
        unsure = "the search stopped before it found a stable outcome, though one may exist"
        none = "there is no stable outcome" if all(p.complete for p in gaps) else unsure
        is_in_reach = has_logit(curve.scenario, PAGE_EFFORT)
        reason = "a short search found none" if is_in_reach else "this market is too large to find it"
        why = f" A mixed equilibrium always exists, but {reason}." if is_large else ""
        notes.append(f"Where the line has a gap, {none}.{why}")
    if any(point.count and not point.extremes_exact for point in curve.points):
        notes.append("At open marks the search stopped early, so worse stable outcomes may exist.")
    if not curve.optimum_exact:
        notes.append("The cost of competition is from the best arrangement found, and may be higher.")
    return " ".join(notes)


def _unsettled(curve: Sweep, measure: Measure, colour: str, is_alone: bool) -> Iterator[Line | Dots]:
    """Where no pure equilibrium is known. The dotted line reaches out to the pure ones on either side."""
    pure, mixed, bound = series(curve, measure), series(curve, measure, "mixed"), bounds(curve, measure)
    if any(value is not None for value in mixed):
        is_near = [any(value is not None for value in mixed[max(k - 1, 0) : k + 2]) for k in range(len(mixed))]
        y = [
            (value if value is not None else other) if near else None
            for value, other, near in zip(mixed, pure, is_near, strict=True)
        ]
        yield Line("Mixed equilibrium" if is_alone else f"{PLAIN[measure]}, mixed", _levels(curve), y, colour, "dot")
    if any(value is not None for value in bound):
        if measure == "welfare":
            yield Dots("Lower bound", _levels(curve), bound, colour, "triangle-up", 7)
        else:
            yield Dots("Upper bound", _levels(curve), bound, colour, "triangle-down", 7)


def _dots(curve: Sweep, line: Line) -> Iterator[Dots]:
    """Open ones where the search stopped early, and full ones where a value stands alone."""
    padded, points = [None, *line.y, None], curve.points
    kinds: dict[Symbol, list[bool]] = {
        "circle-open": [not point.extremes_exact for point in points],
        "circle": [p.extremes_exact and padded[k] is None and padded[k + 2] is None for k, p in enumerate(points)],
    }
    for style, wanted in kinds.items():
        if any(wanted):
            y = [value if is_wanted else None for value, is_wanted in zip(line.y, wanted, strict=True)]
            yield Dots(line.name, line.x, y, line.colour, style, 6, in_legend=False)


def against_randomness(
    curve: Sweep, measures: Sequence[Measure], randomness: float, now: Sequence[float | None]
) -> Chart:
    """One or two measures in the worst equilibrium, with a band to the best, and the values `now` marked."""
    x, is_alone = _levels(curve), len(measures) == 1
    drawn, columns = list[Line | Dots | Band](), dict[str, Sequence[object]](Randomness=x)
    for index, measure in enumerate(measures):
        worst, best, colour = series(curve, measure), series(curve, measure, "best"), _COLOURS[index]
        line = Line("Worst stable outcome" if is_alone else PLAIN[measure], x, worst, colour, _DASHES[index])
        band = "Other stable outcomes" if is_alone else f"{line.name} in other stable outcomes"
        in_legend = is_alone or lie_apart(worst, best)
        drawn += [Band(band, x, worst, best, colour, 0.25, in_legend), line, *_dots(curve, line)]
        columns |= {f"{SHORT[measure]}, worst equilibrium": worst, f"{SHORT[measure]}, best equilibrium": best}
        if any(point.unsettled for point in curve.points):
            drawn += _unsettled(curve, measure, colour, is_alone)
            mixed, bound = series(curve, measure, "mixed"), bounds(curve, measure)
            more = {"mixed equilibrium": mixed, "bound from the floor": bound}
            columns |= {f"{SHORT[measure]}, {kind}": y for kind, y in more.items() if set(y) != {None}}
    columns |= {"Pure equilibria": [p.count for p in curve.points], "Complete": [p.complete for p in curve.points]}
    columns["Worst and best are exact"] = [p.extremes_exact for p in curve.points]
    up = share_axis(PLAIN[measures[0]] if is_alone else "Share")
    if measures[0] == "price_of_anarchy":
        heights = (layer.high if isinstance(layer, Band) else layer.y for layer in drawn)
        top = max(1.5, *(1.05 * (value or 0) for y in (now, *heights) for value in y))
        up = Axis(up.title, 1 - (top - 1) / 25, top, ".2f")
    title = ". ".join(dict.fromkeys(finding(curve, m, value, randomness) for m, value in zip_longest(measures, now)))
    mark = Mark("Now", [randomness] * len(now), now, in_legend=any(value is not None for value in now))
    layers: list[Layer] = [*drawn, Rule(x=randomness, dash="dot", width=1), mark]
    return Chart(title, Plot(layers, _RANDOMNESS, up, 275), columns)


def side_by_side(sweeps: Sequence[Sweep], measure: Measure) -> Chart:
    """One line for each sweep, by its worst pure equilibrium. The first is drawn boldest."""
    layers, rows = list[Layer](), []
    names = [sweep.scenario.ranker.name for sweep in sweeps]
    for index, curve in enumerate(sweeps):
        x, y = _levels(curve), series(curve, measure)
        name = names[index] if names.count(names[index]) == 1 else f"{names[index]} ({index + 1})"
        layers.append(Line(name, x, y, palette(index), _DASHES[index % len(_DASHES)], 2 if index else 4))
        if partial := [k for k, point in enumerate(curve.points) if not point.extremes_exact]:
            across, up = [x[k] for k in partial], [y[k] for k in partial]
            layers.append(Dots("The search stopped early", across, up, palette(index), "circle-open", 6))
        rows += [(name, *point) for point in zip(x, y, strict=True)]
    form = ".2f" if measure == "price_of_anarchy" else ".1%"
    title = f"{PLAIN[measure]} in the worst stable outcome of each ranker"
    drawn = Plot(layers, _RANDOMNESS, Axis(PLAIN[measure], form=form))
    return Chart(title, drawn, by_column(("Ranker", "Randomness", SHORT[measure]), rows))


def trade_off(curve: Sweep, now_x: Sequence[float | None] = (), now_y: Sequence[float | None] = ()) -> Chart:
    """Welfare and breadth against robustness, one mark a level. `now_x` and `now_y` place the diamonds."""
    shown, levels = [p.outcome for p in curve.points], _levels(curve)

    def values(measure: Measure) -> list[float | None]:
        return [value_of(measure, outcome, curve.optimum) for outcome in shown]

    x = values("robustness")
    drawn: tuple[tuple[Measure, str, Symbol], ...] = (("welfare", BLUE, "circle"), ("breadth", GREEN, "square-open"))
    notes = [f"Randomness {level(randomness)}" for randomness in levels]
    layers = [Dots(term(m).name, x, values(m), hue, symbol, 6, notes=notes) for m, hue, symbol in drawn]
    layers += [Mark("Now", now_x, now_y)] if now_x else []
    known = [outcome for outcome in shown if outcome]
    title = "No level of randomness has a known equilibrium"
    if known:
        sturdiest = max(known, key=lambda outcome: (round(outcome.robustness, 3), outcome.welfare))
        cost = difference(sturdiest.welfare, max(outcome.welfare for outcome in known))
        price = f"costs {points(cost)} of satisfaction" if cost >= NOTICEABLE else "also satisfies readers most"
        title = f"The most robust setting {price}, and covers {whole(sturdiest.breadth)} of readers"
    least = min((value for value in x if value is not None), default=0.0)
    across = Axis("Robustness", least - 0.03, 1.02, ".1%")
    columns = {"Randomness": levels, "Robustness": x} | {SHORT[m]: values(m) for m, _, _ in drawn}
    return Chart(title, Plot(layers, across, share_axis("Share"), height=300), columns)
