"""The map: a heat map of one measure, and the key to its regions."""

from dataclasses import replace
from itertools import product

from gtrank.analysis.market.outcome import NOTICEABLE, Outcome, movers
from gtrank.analysis.market.ranges import WelfareRange
from gtrank.analysis.policy.axes import Axis
from gtrank.analysis.policy.regions import Map
from gtrank.basics.wording import listed
from gtrank.files.csv_export import by_column
from gtrank.model.edits import Input
from gtrank.model.levers import RANDOMNESS
from gtrank.model.measures import Measure
from gtrank.model.scenario import Scenario
from gtrank.report.drawing import plot
from gtrank.report.drawing.chart import Chart, named_table
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.plot import Cells, Label, Line, Mark, Plot
from gtrank.report.drawing.words import editable, number, percent, ratio
from gtrank.report.market.measures import PLAIN, SHORT
from gtrank.report.policy.axis_text import axis_value, moves
from gtrank.report.policy.policy_charts import lever_axis

MOST_LETTERS = 12
_MOST_NAMED = 7
_VIRIDIS = ("#440154", "#3b528b", "#21918c", "#5ec962", "#fde725")


def _letter(region: int) -> str:
    return chr(ord("A") + region) if 0 <= region < MOST_LETTERS else "none" if region < 0 else "other"


def _value(cell: WelfareRange, measure: Measure) -> float | None:
    if measure == "price_of_anarchy":
        return cell.price_of_anarchy if cell.outcome else None
    return getattr(cell.outcome, measure, None)


def _values(found: Map, now: WelfareRange, measure: Measure) -> list[float]:
    """After lies between the cells' centres, so it can be the highest or the lowest."""
    cells = [now, *(cell for row in found.cells for cell in row)]
    return [value for cell in cells if (value := _value(cell, measure)) is not None]


def sentence(found: Map, now: WelfareRange, measure: Measure) -> str:
    if not (values := _values(found, now, measure)):
        return f"{PLAIN[measure]} has no value anywhere on this map."
    write = ratio if measure == "price_of_anarchy" else percent
    low, high = write(min(values)), write(max(values))
    span = f"is {low} throughout" if low == high else f"runs from {low} to {high}"
    here = f" ({write(at_after)} at After)" if low != high and (at_after := _value(now, measure)) is not None else ""
    count = len(found.examples)
    regions = f"{count} different arrangements" if count > 1 else "one arrangement" if count else "no known arrangement"
    mixed = sum(cell.basis == "mixed" for row in found.cells for cell in row)
    restless = f" In {mixed} of the {len(found.rows) * len(found.columns)} cells they never settle." if mixed else ""
    return f"Across the map {PLAIN[measure].lower()} {span}{here}, and publishers settle into {regions}.{restless}"


def basis(found: Map, measure: Measure) -> tuple[bool, str]:
    """Whether the map is exact, and what to know of it."""
    cells = [cell for row in found.cells for cell in row]
    is_cut = not all(cell.extremes_exact for cell in cells)
    is_low = measure == "price_of_anarchy" and any(cell.optimum and not cell.optimum.is_exact for cell in cells)
    notes = {
        "Each cell is solved at its centre.": True,
        "A cell with no stable outcome shows a mixed equilibrium.": any(cell.basis == "mixed" for cell in cells),
        "A blank cell has no known outcome.": any(cell.outcome is None for cell in cells),
        "In some cells the search was partial, so worse outcomes may exist.": is_cut,
        "The optimum is only the best found, so each cost of competition is at least what it says.": is_low,
    }
    return not (is_cut or is_low), " ".join(note for note, applies in notes.items() if applies)


def _written(varied: Axis | Input, value: float) -> str:
    return number(value) if isinstance(varied, Input) else axis_value(varied, value)


def place(varied: Axis | Input, after: Scenario) -> float:
    if isinstance(varied, Input):
        return varied.value
    return 0.0 if varied == RANDOMNESS and after.ranker.name == "prp" else varied.value(after)


def heat_map(found: Map, after: Scenario, now: WelfareRange, measure: Measure) -> Chart:
    x, y = list(found.columns), [float(editable(value)) for value in found.rows]
    z = [[_value(cell, measure) for cell in row] for row in found.cells]
    half_x, half_y = (x[1] - x[0]) / 2, (y[1] - y[0]) / 2
    form, values = ".2f" if measure == "price_of_anarchy" else ".1%", _values(found, now, measure) or [0.0]
    cells = [
        (across, up, cell, region)
        for up, *pair in zip(y, found.cells, found.region, strict=True)
        for across, cell, region in zip(x, *pair, strict=True)
    ]
    notes = [
        f"Across {_written(found.across, across)}\nUp {_written(found.up, up)}\nRegion {_letter(region)}"
        + ("" if cell.extremes_exact else " (partial search)")
        for across, up, cell, region in cells
    ]
    by_row = [notes[start : start + len(x)] for start in range(0, len(notes), len(x))]
    heat = Cells(x, y, z, _VIRIDIS, plot.Axis(PLAIN[measure], min(values), max(values), form), notes=by_row)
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
    edges = Line("", edge_x, edge_y, "#ffffff", width=2)
    letters = [
        Label(_letter(region), x[column], y[row], boxed=True)
        for region, members in places.items()
        if 0 <= region < MOST_LETTERS
        for row, column in [_middle(members)]
    ]
    here = Mark("After", [place(found.across, after)], [place(found.up, after)])
    across_axis, up_axis = (
        replace(
            plot.Axis(varied.label) if isinstance(varied, Input) else lever_axis(varied, after),
            low=centres[0] - half,
            high=centres[-1] + half,
            grid=False,
        )
        for varied, centres, half in ((found.across, x, half_x), (found.up, y, half_y))
    )
    rows = [
        (up, across, _value(cell, measure), _letter(region), cell.extremes_exact) for across, up, cell, region in cells
    ]
    columns = by_column((up_axis.title, across_axis.title, SHORT[measure], "Region", "Complete"), rows)
    title = f"{PLAIN[measure]} in the worst stable outcome; across each white line, publishers choose differently"
    return Chart(title, Plot([heat, edges, here, *letters], across_axis, up_axis, 440), columns)


def _middle(cells: list[tuple[int, int]]) -> tuple[int, int]:
    """Of the cells that lie deepest in a region, the nearest to its centre, which itself may lie outside."""
    inner = set(cells)
    while deeper := {(r, c) for r, c in inner if inner.issuperset(product((r - 1, r, r + 1), (c - 1, c, c + 1)))}:
        inner = deeper
    row, column = (sum(values) / len(cells) for values in zip(*cells, strict=True))
    return min(sorted(inner), key=lambda cell: (2 * (cell[0] - row)) ** 2 + (cell[1] - column) ** 2)


def key(found: Map) -> Chart:
    """In a market of many publishers, a region is told by how it differs from the commonest."""
    scenario, names = found.scenario, found.scenario.publisher_names

    def arrangement(example: Outcome, write: Naming) -> str:
        if len(names) <= _MOST_NAMED and not scenario.is_wide:
            shown = (i for i in range(len(names)) if example.exposure[i] > NOTICEABLE or example.out[i])
            return "; ".join(f"{write(names[i])}: {write(example.choices[i])}" for i in shown)
        if example is not (first := found.examples[0]):
            return f"As in A, but {moves(scenario, first, example, movers(first, example, ()), write)}"
        out = listed((write(name) for name, is_out in zip(names, example.out, strict=True) if is_out), _MOST_NAMED)
        return "The commonest arrangement" + (f". Staying out: {out}" if out else "")

    def rows(write: Naming) -> list[tuple[str, ...]]:
        return [(_letter(region), arrangement(e, write)) for region, e in enumerate(found.examples[:MOST_LETTERS])]

    is_all = len(found.examples) <= MOST_LETTERS
    title = "Who offers what in each region" if is_all else f"The {MOST_LETTERS} largest regions"
    return named_table(title, ("Region", "Arrangement (idle publishers left out)"), rows)
