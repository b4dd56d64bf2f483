"""A market as the table that gtrank writes: topics are columns, publishers are rows, and one row is the demand."""

from dataclasses import dataclass

from gtrank.basics.errors import InputError
from gtrank.files.cells import Cell
from gtrank.files.tables import Table
from gtrank.model.scenario import Publisher, Scenario

CORNER = "Publisher"
ITEM = "Item"
DEMAND = "Demand"
COST, BOOST = "Cost", "Boost"
# Written in place of "Demand" when a publisher has that very name, and then the only one that counts.
DEMAND_BESIDE_A_NAMESAKE = "Demand (readers)"


@dataclass(frozen=True)
class Opened:
    """A scenario from a file. `has_rules` is false for a bare table, which says nothing of ranker or reward.

    `rules` is a workbook's sheet Rules.
    """

    scenario: Scenario
    notices: tuple[str, ...] = ()
    has_rules: bool = True
    rules: Table | None = None


class ForForecastError(InputError):
    """What was opened as a market is for Forecast. The `finding` says so, and the `rest` why it is no market."""

    def __init__(self, finding: str, rest: str = "") -> None:
        super().__init__(finding, rest)
        self.finding, self.rest = finding, rest

    def __str__(self) -> str:
        return f"{self.finding} Use `gtrank forecast`, or gtrank.forecast in Python. {self.rest}".strip()


def cost_heading(topic: str) -> str:
    return f"{COST}: {topic}"


def _levers(scenario: Scenario, publisher: Publisher) -> dict[str, Cell]:
    """Its cells under Cost, Boost and each topic's cost, where it has any."""
    cells: dict[str, Cell] = {BOOST: publisher.boost} if publisher.boost else {}
    if isinstance(publisher.cost, tuple):
        return cells | dict(zip(map(cost_heading, scenario.topic_names), publisher.cost, strict=True))
    return cells | ({COST: publisher.cost} if publisher.cost else {})


def to_rows(scenario: Scenario) -> list[list[Cell]]:
    """A catalogue has a second column, Item, and one row an item. Costs and boosts come last, with no demand."""
    namesake = any(name.casefold().startswith("demand") for name in scenario.publisher_names)
    items = [ITEM] if scenario.kind == "catalogue" else []
    levers = [_levers(scenario, publisher) for publisher in scenario.publishers]
    headings = (COST, BOOST, *map(cost_heading, scenario.topic_names))
    extras = [heading for heading in headings if any(heading in values for values in levers)]
    demands: list[Cell] = [*[""] * len(items), *(t.demand for t in scenario.topics), *[""] * len(extras)]
    rows: list[list[Cell]] = [
        [CORNER, *items, *scenario.topic_names, *extras],
        [DEMAND_BESIDE_A_NAMESAKE if namesake else DEMAND, *demands],
    ]
    for publisher, values in zip(scenario.publishers, levers, strict=True):
        names = [[item.name] for item in publisher.items] if publisher.items else [[""] * len(items)]
        for place, (name, row) in enumerate(zip(names, publisher.rows, strict=True)):
            rows.append([publisher.name, *name, *row, *("" if place else values.get(key, "") for key in extras)])
    return rows
