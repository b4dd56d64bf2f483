"""A map of the worst equilibrium over one lever, and a second lever or one demand or quality."""

from dataclasses import dataclass

from gtrank.analysis.market.curves import evenly
from gtrank.analysis.market.outcome import NOTICEABLE, Outcome, movers
from gtrank.analysis.market.ranges import WelfareRange
from gtrank.analysis.policy.allowance import allowance
from gtrank.analysis.policy.axes import Axis, at_rest, levels, solved_at
from gtrank.model.edits import Input, changed
from gtrank.model.games import game_of
from gtrank.model.levers import RANDOMNESS
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Progress, part_of, silent
from gtrank.solvers.size import is_by_topic


@dataclass(frozen=True)
class Map:
    """`cells[row][column]` is at `rows[row]` of `up` and `columns[column]` of `across`. `region` numbers cells by their
    worst equilibrium, from the commonest; `examples` has one for each region. Cells with no pure one are in region -1.
    """

    scenario: Scenario
    across: Axis
    up: Axis | Input
    columns: tuple[float, ...]
    rows: tuple[float, ...]
    cells: tuple[tuple[WelfareRange, ...], ...]
    region: tuple[tuple[int, ...], ...]
    examples: tuple[Outcome, ...]


def _rows(scenario: Scenario, up: Axis | Input, steps: int) -> list[float]:
    """A quality runs from 0 to 1, and a demand from 0 to twice the largest."""
    if not isinstance(up, Input):
        return levels(up, steps)
    top = min(2 * max(topic.demand for topic in scenario.topics), 1e308) if up.is_demand else 1.0
    values = [top * share for share in evenly(steps)]
    if up.is_demand and not any(t.demand for index, t in enumerate(scenario.topics) if index != up.path[1]):
        del values[0]  # the only demand cannot be 0
    return values


def chart_regions(scenario: Scenario, across: Axis, up: Axis | Input, progress: Progress = silent) -> Map:
    scenario = at_rest(scenario, across) if isinstance(up, Input) else at_rest(scenario, across, up)
    allowed = allowance(scenario)
    high, wide = allowed.grid
    is_batched = across == RANDOMNESS and is_by_topic(scenario)
    rows, columns = _rows(scenario, up, high), levels(across, wide if is_batched else min(wide, 20))
    markets = [changed(scenario, up.path, v) if isinstance(up, Input) else up.apply(scenario, v) for v in rows]
    each = 1 / len(rows)
    cells = [
        tuple(solved_at(market, across, columns, allowed.effort, "optimum", part_of(progress, row * each, each)))
        for row, market in enumerate(markets)
    ]
    # Those who are identical in every cell.
    corners = [game_of(across.apply(market, columns[-1])).twins for market in (markets[0], markets[-1])]
    twins = [[i for i in one if i in other] for one in corners[0] for other in corners[1] if {*one} & {*other}]
    examples: list[Outcome] = []

    def region_of(outcome: Outcome) -> int:
        alike = (index for index, example in enumerate(examples) if not movers(example, outcome, twins))
        if (index := next(alike, len(examples))) == len(examples):
            examples.append(outcome)
        return index

    # The cells with the fewest idle publishers go first, so that a region's example names everyone who matters in it.
    worst = dict.fromkeys(cell.outcome for row in cells for cell in row if cell.outcome and cell.basis == "pure")
    busiest = sorted(worst, key=lambda outcome: (sum(x <= NOTICEABLE for x in outcome.exposure), outcome.profile))
    numbers: dict[Outcome | None, int] = {outcome: region_of(outcome) for outcome in busiest}
    found = [[numbers.get(cell.outcome, -1) for cell in row] for row in cells]
    order = sorted(range(len(examples)), key=lambda index: -sum(row.count(index) for row in found))
    renamed = {old: new for new, old in enumerate(order)} | {-1: -1}
    region = tuple(tuple(renamed[index] for index in row) for row in found)
    commonest_first = tuple(examples[i] for i in order)
    return Map(scenario, across, up, tuple(columns), tuple(rows), tuple(cells), region, commonest_first)
