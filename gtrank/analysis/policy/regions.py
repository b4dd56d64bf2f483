"""A map of the worst equilibrium over randomness and one demand or quality."""

from dataclasses import dataclass

from gtrank.analysis.market.curves import evenly, is_by_topic, is_quick, sweep
from gtrank.analysis.market.outcome import NOTICEABLE, Outcome, movers
from gtrank.analysis.market.ranges import Point
from gtrank.model.edits import Input, changed
from gtrank.model.game import Game
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Progress, part_of, silent

_EFFORT = 0.1


@dataclass(frozen=True)
class Map:
    """`cells[row][column]` is at `values[row]` of the input. `region` numbers cells by their worst equilibrium, from
    the commonest; `examples` has one for each region. Cells with no known pure equilibrium are in region -1.
    """

    scenario: Scenario
    varied: Input
    values: tuple[float, ...]
    cells: tuple[tuple[Point, ...], ...]
    region: tuple[tuple[int, ...], ...]
    examples: tuple[Outcome, ...]


def chart_regions(scenario: Scenario, varied: Input, progress: Progress = silent) -> Map:
    """A quality runs from 0 to 1, and a demand from 0 to twice the largest."""
    rows, columns = (20, 50 if is_by_topic(scenario) else 20) if is_quick(scenario) else (5, 10)
    top = min(2 * max(topic.demand for topic in scenario.topics), 1e308) if varied.is_demand else 1.0
    values = [top * share for share in evenly(rows)]
    if varied.is_demand and not any(t.demand for index, t in enumerate(scenario.topics) if index != varied.path[1]):
        del values[0]  # the only demand cannot be 0
    cells = [
        sweep(
            changed(scenario, varied.path, value),
            evenly(columns),
            effort=_EFFORT,
            progress=part_of(progress, row / len(values), 1 / len(values)),
        ).points
        for row, value in enumerate(values)
    ]
    twins = Game.of(changed(scenario, varied.path, top * 0.123456789)).twins  # those who are identical in every row
    examples: list[Outcome] = []

    def region_of(outcome: Outcome) -> int:
        alike = (index for index, example in enumerate(examples) if not movers(example, outcome, twins))
        if (index := next(alike, len(examples))) == len(examples):
            examples.append(outcome)
        return index

    # The cells with the fewest idle publishers go first, so that a region's example names everyone who matters in it.
    worst = {point.worst for row in cells for point in row if point.worst}
    busiest = sorted(worst, key=lambda outcome: (sum(x <= NOTICEABLE for x in outcome.exposure), outcome.profile))
    numbers = {outcome: region_of(outcome) for outcome in busiest}
    found = [[numbers[point.worst] if point.worst else -1 for point in row] for row in cells]
    order = sorted(range(len(examples)), key=lambda index: -sum(row.count(index) for row in found))
    renamed = {old: new for new, old in enumerate(order)} | {-1: -1}
    region = tuple(tuple(renamed[index] for index in row) for row in found)
    return Map(scenario, varied, tuple(values), tuple(cells), region, tuple(examples[index] for index in order))
