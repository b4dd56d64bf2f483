"""A market as the table that gtrank writes: topics are columns, publishers are rows, and one row is the demand."""

from dataclasses import dataclass

from gtrank.files.cells import Cell
from gtrank.model.scenario import Scenario

CORNER = "Publisher"
ITEM = "Item"
DEMAND = "Demand"
# Written in place of "Demand" when a publisher has that very name, and then the only one that counts.
DEMAND_BESIDE_A_NAMESAKE = "Demand (readers)"


@dataclass(frozen=True)
class Opened:
    """A scenario from a file. `has_rules` is false for a bare table, which says nothing of ranker or reward."""

    scenario: Scenario
    notices: tuple[str, ...] = ()
    has_rules: bool = True


def to_rows(scenario: Scenario) -> list[list[Cell]]:
    """A catalogue has a second column, Item, and one row an item."""
    namesake = any(name.casefold().startswith("demand") for name in scenario.publisher_names)
    items = [ITEM] if scenario.kind == "catalogue" else []
    rows: list[list[Cell]] = [
        [CORNER, *items, *scenario.topic_names],
        [DEMAND_BESIDE_A_NAMESAKE if namesake else DEMAND, *[""] * len(items), *(t.demand for t in scenario.topics)],
    ]
    for publisher in scenario.publishers:
        names = [[item.name] for item in publisher.items] if publisher.items else [[""] * len(items)]
        rows += [[publisher.name, *name, *row] for name, row in zip(names, publisher.rows, strict=True)]
    return rows
