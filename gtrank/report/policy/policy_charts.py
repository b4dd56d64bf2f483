"""The Policy page's plots: every ranker's curve, the trade-off frontier, and the map."""

from collections.abc import Sequence
from typing import Any

from gtrank.analysis.market.outcome import NOTICEABLE, Outcome
from gtrank.analysis.market.ranges import Point
from gtrank.analysis.policy.design import Candidate, Design, Scan, candidates, frontier, score
from gtrank.analysis.policy.regions import Map
from gtrank.files.csv_export import by_column
from gtrank.model.measures import Measure
from gtrank.model.rankers import RANKERS
from gtrank.model.tolerances import GAIN
from gtrank.report.drawing.chart import GREY, Chart, axis, colour, dots, figure, line, upright, wrapped
from gtrank.report.drawing.markup import Picture, named_table
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import difference, editable, level, number, percent, points, ratio, setting, whole
from gtrank.report.market.curves import mark, randomness_axis
from gtrank.report.market.measures import SHORT

_DASHES = ("dot", "solid", "dash", "dashdot", "longdash", "dot")
_SYMBOLS = ("square", "circle", "triangle-up", "cross", "x", "hexagram")
MOST_LETTERS = 12


def _label(ranker: str) -> str:
    return "PRP" if ranker == "prp" else ranker.capitalize()


def _welfare_axis() -> dict[str, Any]:
    return axis(
        "Welfare in the worst equilibrium", minallowed=-0.01, maxallowed=1.01, tickformat=".1~%", hoverformat=".1%"
    )


def welfare_curves(scans: Sequence[Scan], found: Design) -> Chart:
    traces = []
    for index, scan in enumerate(scans):
        x, y = [p.randomness for p in scan.points], [p.worst_welfare if p.complete else None for p in scan.points]
        if not RANKERS[scan.ranker].is_dial:
            x, y = [0.0, 1.0], y * 2
        traces.append(line(_label(scan.ranker), x, y, colour(index), _DASHES[index % len(_DASHES)]))
    title = "No setting qualifies"
    if found.advice:
        traces.append(mark([found.advice.ranking.randomness], [found.advice.outcome.welfare], "Advised"))
        title = f"Every ranker at every level; the advice is {setting(found.advice.ranking)}"
    rows = [(scan.ranker, p.randomness, p.worst_welfare, p.complete) for scan in scans for p in scan.points]
    columns = by_column(("Ranker", "Randomness", "Worst welfare", "Complete"), rows)
    return Chart(title, figure(traces, randomness_axis(), _welfare_axis(), height=360), columns)


def frontier_chart(scans: Sequence[Scan], found: Design, against: str) -> Chart:
    settings = candidates(scans)
    front = frontier(settings, against)

    def placed(some: Sequence[Candidate]) -> dict[str, Any]:
        x, y = [score(c.outcome, against) for c in some], [c.outcome.welfare for c in some]
        return {"x": x, "y": y, "hovertext": [setting(c.ranking) for c in some]}

    steps: dict[str, Any] = {"mode": "lines+markers", "line": {"color": GREY, "shape": "vh"}}
    traces = [dots("Frontier", hex_colour=GREY, symbol="circle-open", **placed(front), **steps)]
    for index, scan in enumerate(scans):
        own = [c for c in settings if c.ranking.name == scan.ranker and round(c.ranking.randomness * 1000) % 10 == 0]
        symbol, size = _SYMBOLS[index % len(_SYMBOLS)], 5 if own[1:] else 12
        traces.append(dots(_label(scan.ranker), hex_colour=colour(index), symbol=symbol, size=size, **placed(own)))
    if found.advice:
        traces.append(mark([score(found.advice.outcome, against)], [found.advice.outcome.welfare], "Advised"))
    title = "No setting has a known pure equilibrium"
    if front:
        cost = difference(front[-1].outcome.welfare, front[0].outcome.welfare)
        ends = [whole(score(end.outcome, against)) for end in (front[0], front[-1])]
        title = f"Raising {against} from {ends[0]} to {ends[1]} costs {points(cost)} of welfare"
        if cost < NOTICEABLE:
            title = f"The frontier is one point: {setting(front[-1].ranking)} is highest on both"
    floor = getattr(found.floors, against)
    least = min((score(candidate.outcome, against) for candidate in settings), default=0.0)
    across = axis(against.capitalize(), range=[least - 0.03, 1.03], tickformat=".0%", hoverformat=".1%")
    on_front = {candidate.ranking for candidate in front}
    rows = [
        (c.ranking.name, c.ranking.randomness, score(c.outcome, against), c.outcome.welfare, c.ranking in on_front)
        for c in settings
    ]
    columns = by_column(("Ranker", "Randomness", against.capitalize(), "Welfare", "On the frontier"), rows)
    shapes = [upright(floor, dash="dot")] * (floor > 0)
    return Chart(title, figure(traces, across, _welfare_axis(), height=360, shapes=shapes), columns)


def _letter(region: int) -> str:
    return chr(ord("A") + region) if 0 <= region < MOST_LETTERS else "none" if region < 0 else "other"


def _value(point: Point, measure: Measure) -> float | None:
    return point.price_of_anarchy if measure == "price_of_anarchy" else getattr(point.worst, measure, None)


def map_sentence(found: Map, measure: Measure) -> str:
    values = [v for row in found.cells for point in row if (v := _value(point, measure)) is not None]
    if not values:
        return f"{SHORT[measure]} has no value anywhere on this map."
    low, high = map(ratio if measure == "price_of_anarchy" else percent, (min(values), max(values)))
    span = f"is {low} throughout" if low == high else f"runs from {low} to {high}"
    regions = f"{len(found.examples)} different arrangements" if found.examples[1:] else "one arrangement"
    return f"Across the map {SHORT[measure].lower()} {span}, and publishers settle into {regions}."


def heat_map(found: Map, measure: Measure) -> Chart:
    x, y = [point.randomness for point in found.cells[0]], [float(editable(value)) for value in found.values]
    z = [[_value(point, measure) for point in row] for row in found.cells]
    half_x, half_y = (x[1] - x[0]) / 2, (y[1] - y[0]) / 2
    form = ".2f" if measure == "price_of_anarchy" else ".1%"
    notes = [
        [
            f"Input {number(value)}<br>Region {_letter(region)}{' (search stopped early)' * (not p.complete)}"
            for p, region in zip(*pair, strict=True)
        ]
        for value, *pair in zip(y, found.cells, found.region, strict=True)
    ]
    heat = {"type": "heatmap", "x": x, "y": y, "z": z, "colorscale": "Viridis", "text": notes, "hoverongaps": False}
    heat["colorbar"] = {"title": {"text": SHORT[measure], "side": "right"}, "tickformat": form, "thickness": 12}
    heat["hovertemplate"] = f"Randomness %{{x:.2f}}<br>%{{text}}<br>%{{z:{form}}}<extra></extra>"
    edge_x: list[float | None] = []
    edge_y: list[float | None] = []
    places: dict[int, list[tuple[int, int]]] = {}
    for row, regions in enumerate(found.region):
        for column, region in enumerate(regions):
            places.setdefault(region, []).append((row, column))
            left, bottom = x[column] - half_x, y[row] - half_y
            if column and regions[column - 1] != region:
                edge_x += [left, left, None]
                edge_y += [bottom, bottom + 2 * half_y, None]
            if row and found.region[row - 1][column] != region:
                edge_x += [left, left + 2 * half_x, None]
                edge_y += [bottom, bottom, None]
    edges = line("", edge_x, edge_y, "white", width=2, hoverinfo="skip", showlegend=False)
    tag = {"showarrow": False, "bgcolor": "white", "font": {"color": "black"}}
    letters = [
        tag | {"x": x[column], "y": y[row], "text": _letter(region)}
        for region, cells in places.items()
        if 0 <= region < MOST_LETTERS
        for row, column in [_middle(cells)]
    ]
    randomness, given = found.scenario.ranker.randomness, found.varied.value
    now = mark([randomness], [given]) | {"hovertemplate": f"Randomness {level(randomness)}<br>Input {number(given)}"}
    across = axis("Randomness", range=[-half_x, 1 + half_x], showgrid=False, zeroline=False)
    up = axis(wrapped(found.varied.label, 45), range=[y[0] - half_y, y[-1] + half_y], showgrid=False, zeroline=False)
    rows = [
        (value, p.randomness, _value(p, measure), _letter(region), p.complete)
        for value, *pair in zip(y, found.cells, found.region, strict=True)
        for p, region in zip(*pair, strict=True)
    ]
    columns = by_column((found.varied.label, "Randomness", SHORT[measure], "Region", "Complete"), rows)
    title = f"{SHORT[measure]} in the worst equilibrium; across each white line, publishers choose differently"
    return Chart(title, figure([heat, edges, now], across, up, height=440, annotations=letters), columns)


def _middle(cells: list[tuple[int, int]]) -> tuple[int, int]:
    """The cell of a region that is nearest to its centre."""
    row, column = (sum(values) / len(cells) for values in zip(*cells, strict=True))
    return min(cells, key=lambda cell: (2 * (cell[0] - row)) ** 2 + (cell[1] - column) ** 2)


def map_key(found: Map) -> Picture:
    def arrangement(example: Outcome, write: Naming) -> str:
        chosen = zip(found.scenario.publisher_names, example.choices, example.payoff, strict=True)
        return "; ".join(f"{write(name)}: {write(choice)}" for name, choice, payoff in chosen if payoff > GAIN)

    def rows(write: Naming) -> list[tuple[str, ...]]:
        return [(_letter(region), arrangement(e, write)) for region, e in enumerate(found.examples[:MOST_LETTERS])]

    title = (
        "Who offers what in each region"
        if len(found.examples) <= MOST_LETTERS
        else f"The {MOST_LETTERS} largest regions"
    )
    return named_table(title, ("Region", "Arrangement (idle publishers left out)"), rows)
