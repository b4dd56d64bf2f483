"""The optional lines of a table that are neither topics nor publishers: costs and boosts."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from gtrank.basics.errors import quoted
from gtrank.files.cells import Money, is_percent, number_fault
from gtrank.files.layout import Grid, Line, Role, having
from gtrank.files.market_table import cost_heading
from gtrank.files.markets.building import Market
from gtrank.files.markets.choices import Message, Stop
from gtrank.files.markets.words import BOOST, COST, EMPTY, is_a_sum_of_money, is_in_percent

Place = tuple[int, int]  # a cell's row and column
COST_IS_A_SHARE = "a cost is a share of all the traffic there is, such as 0.02 or 2%"
_NOTHING = (*EMPTY, "n/a", "na", "none")
_OF_A_TOPIC = re.compile(r"costs?(?: ?[:\-–] ?| of | for | on | )\(?(.+?)\)?|(.+?):? \(?costs?\)?", re.IGNORECASE)


def _topic_of(label: str, topics: list[str]) -> str | None:
    """The topic in a heading such as "Cost: Health" or "Health cost"."""
    found = _OF_A_TOPIC.fullmatch(label.removesuffix("(%)").strip())
    named = (found[1] or found[2]).casefold() if found else None
    ours = (topic for topic in topics if label in (cost_heading(topic), f"{cost_heading(topic)} (%)"))
    return next(ours, None) or next((topic for topic in topics if topic.casefold() == named), None)


def in_money(line: Line, name: str) -> Stop:
    remedy = "divide each by what all the traffic earns and take the currency off, or drop it"
    return Stop(f"In {name}, {line.named} holds sums of money, but {COST_IS_A_SHARE}; {remedy}.", "drop", line.id)


def _is_cost(label: str) -> bool:
    return label in COST or is_a_sum_of_money(label)


def cost_rows(grid: Grid) -> list[int]:
    """The rows that are named like a cost. A catalogue's item is none, whoever owns it."""
    items = having(grid.columns, "items")
    return [i for i in having(grid.rows, "data") if _is_cost(grid.rows[i].label) and not any(grid.cells[i, items])]


def with_cost_row(grid: Grid, kept: set[str], exact: bool) -> tuple[Grid, list[Message]]:
    """A row named like a cost holds what each topic costs, unless it was `kept` as a publisher or gtrank wrote it."""
    rows, notices = list(grid.rows), []
    for i in cost_rows(grid):
        if exact:
            notices.append(Message(f"{quoted(rows[i].label)} was read as a publisher; put any costs in a column."))
        elif rows[i].id not in kept:
            rows[i] = replace(rows[i], role="cost")
            text = f"{quoted(rows[i].label)} was read as what each topic costs every publisher."
            notices.append(Message(text, "keep", (rows[i].id,)))
    return replace(grid, rows=tuple(rows)), notices


def with_levers(grid: Grid, kept: set[str], exact: bool) -> tuple[Grid, list[Message]]:
    """A column named like a cost or a boost is one, unless it has a demand or was `kept`: then it is a topic."""
    columns, demand, notices = list(grid.columns), having(grid.rows, "demand"), []
    labels = [line.label for line in columns if line.role != "names"]
    for j in having(columns, "data"):
        line = columns[j]
        role: Role | None = "cost" if _is_cost(line.label) else "boost" if line.label in BOOST else None
        role = "cost" if "cost" in line.label.casefold() and _topic_of(line.label, labels) else role
        has_demand = any(grid.text(i, j).casefold() not in _NOTHING for i in demand)
        if role is None or (line.id in kept and (has_demand or not demand)):
            continue
        if has_demand:
            text = (
                f"{quoted(line.label)} was read as a topic, as it has a demand; clear that cell to make it the {role}."
            )
            notices += [] if exact else [Message(text)]
            continue
        columns[j] = replace(line, role=role)
        if not demand:
            notices.append(Message(f"{quoted(line.label)} was read as each publisher's {role}.", "keep", (line.id,)))
    return replace(grid, columns=tuple(columns)), notices


class Levers:
    """Reads the costs and boosts of a market whose qualities are out of `scale`. Raises Stop."""

    def __init__(self, market: Market, scale: float, percent_costs: bool) -> None:
        self.market, self.grid, self.notices = market, market.grid, list[Message]()
        self.scale, self.percent_costs = scale, percent_costs
        topics = [self.grid.columns[j].label for j in market.columns]
        everything = [line.label for line in self.grid.columns if line.role in ("topic", "left out")]
        self.columns: dict[tuple[str, int | None], int] = {}
        self.numbers: dict[Place, float] = {}
        for j in having(self.grid.columns, "cost", "boost"):
            line = self.grid.columns[j]
            topic = _topic_of(line.label, everything)
            if topic is None or topic in topics:
                first = self.columns.setdefault((line.role, topics.index(topic) if topic else None), j)
                if first != j:
                    raise self._twice(self.grid.columns[first], line)
                self.numbers |= self._numbers(line, [(i, j) for i in market.rows], topic or "")
        self.of_topics = self._cost_row()

    def _twice(self, first: Line, second: Line) -> Stop:
        text = f"In {self.market.name}, {first.named} and {second.named} both hold the {first.role}; drop one."
        return Stop(text, "drop", first.id, second.id)

    def _cost_row(self) -> list[float]:
        """Each topic's cost, if a row gives them."""
        if not (rows := having(self.grid.rows, "cost")):
            return []
        lines = [line for line in self.grid.lines if line.role == "cost"]
        if len(lines) > 1:
            raise self._twice(*lines[:2])
        cells = [(rows[0], j) for j in self.market.columns]
        numbers = self._numbers(lines[0], cells)
        return [numbers.get(cell, 0.0) for cell in cells]

    def _numbers(self, line: Line, places: list[Place], topic: str = "") -> dict[Place, float]:
        """For the cells that hold anything. The name of the line's `topic` is no part of its unit."""
        market, cells, values = self.market, self.grid.cells, self.grid.values
        places = [place for place in places if self.grid.text(*place).casefold() not in _NOTHING]
        heading = line.label.casefold().replace(topic.casefold(), "", 1)
        if line.role == "cost" and any(is_a_sum_of_money(heading) or isinstance(cells[at], Money) for at in places):
            raise in_money(line, market.name)
        for place in places:
            if not np.isfinite(values[place]):
                raise Stop(f"{market.place(*place)} {number_fault(cells[place])}.", "drop", line.id)
        plain = {place for place in places if not is_percent(cells[place]) and values[place]}
        in_percent = is_in_percent(heading) or (self.percent_costs and line.role == "cost")
        unit = 100 if in_percent else self._unit(line, sorted(plain))
        numbers = {
            place: float(Decimal(repr(float(values[place]))) / Decimal(str(unit if place in plain else 1)))
            for place in places
        }
        for place, number in numbers.items():
            if line.role == "boost" and abs(number) > 1:
                raise market.stop_at(*place, f"a boost runs from -{unit:g} to {unit:g}", "drop", line.id)
            if line.role == "cost" and (number < 0 or (number > 1 and not market.exact)):
                if unit == 1 and place in plain and 1 < number <= 100:
                    remedy = f"{COST_IS_A_SHARE}, so say if they are percentages"
                    raise market.stop_at(*place, remedy, "percent_costs", True)
                raise market.stop_at(*place, COST_IS_A_SHARE, "drop", line.id)
        return numbers

    def _unit(self, line: Line, plain: list[Place]) -> float:
        """Costs are never marks. Boosts are, when some is too large to be anything else."""
        scale = self.scale
        if scale == 1 or not plain:
            return 1
        if line.role == "boost" and max(abs(self.grid.values[place]) for place in plain) > 1:
            self.notices.append(Message(f"The boosts were read as marks out of {scale:g}, like the qualities."))
            return scale
        if line.role == "boost" and scale < 100:
            remedy = f"that could be out of 1 or out of {scale:g}, so write the boosts as percentages of the top mark"
            raise self.market.stop_at(*plain[0], remedy, "drop", line.id)
        notice = Message(f"The {line.role}s were read as they stand, and not as marks out of {scale:g}.")
        self.notices += [notice] if notice not in self.notices else []
        return 1

    def of(self, rows: list[int]) -> dict[str, Any]:
        """The keys of the publisher that has these rows. A topic with no cost of its own has the general one."""
        given: dict[tuple[str, int | None], float] = {}
        for key, j in self.columns.items():
            for i in (i for i in rows if (i, j) in self.numbers):
                if given.setdefault(key, self.numbers[i, j]) != self.numbers[i, j]:
                    remedy = f"a publisher has one {key[0]} for all its items, so make them the same"
                    raise self.market.stop_at(i, j, remedy)
        cost, topics = given.get(("cost", None), 0.0), range(len(self.market.columns))
        each = [given.get(("cost", topic), cost) for topic in topics]
        is_listed = any(("cost", topic) in given for topic in topics)
        return {"boost": given.get(("boost", None), 0.0), "cost": each if is_listed else self.of_topics or cost}
