"""The optional columns of a table that are not topics: each publisher's cost and boost."""

import re
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np

from gtrank.basics.errors import quoted
from gtrank.files.cells import is_percent, number_fault
from gtrank.files.layout import Grid, Line, Role, having
from gtrank.files.market_table import cost_heading
from gtrank.files.markets.building import Market
from gtrank.files.markets.choices import Message, Stop
from gtrank.files.markets.words import BOOST, COST

COST_IS_A_SHARE = "a cost is a share of all the traffic there is, such as 0.02 or 2%"
_NOTHING = ("", "-", "–", "—", "n/a", "na", "none")
_OF_A_TOPIC = re.compile(r"costs?(?: ?[:\-–] ?| of | for | on | )\(?(.+?)\)?|(.+?):? \(?costs?\)?", re.IGNORECASE)


def _topic_of(label: str, topics: list[str]) -> str | None:
    """The topic in a heading such as "Cost: Health" or "Health cost"."""
    found = _OF_A_TOPIC.fullmatch(label.removesuffix("(%)").strip())
    named = (found[1] or found[2]).casefold() if found else None
    ours = (own for own in topics if label in (cost_heading(own), f"{cost_heading(own)} (%)"))
    return next(ours, None) or next((own for own in topics if own.casefold() == named), None)


def with_levers(grid: Grid, kept: set[str], exact: bool) -> tuple[Grid, list[Message]]:
    """A column named like a cost or a boost is one, unless it has a demand or was `kept`: then it is a topic."""
    columns, demand, notices = list(grid.columns), having(grid.rows, "demand"), []
    labels = [line.label for line in columns if line.role != "names"]
    for j in having(columns, "data"):
        line = columns[j]
        role: Role | None = "cost" if line.label in COST else "boost" if line.label in BOOST else None
        role = "cost" if "cost" in line.label.casefold() and _topic_of(line.label, labels) else role
        has_demand = any(grid.text(i, j).casefold() not in _NOTHING for i in demand)
        if role is None or (line.id in kept and (has_demand or not demand)):
            continue
        if has_demand:
            text = (
                f"{quoted(line.label)} was read as a topic, as it has a demand; clear that cell to make it the {role}."
            )
            notices += [Message(text)] * (not exact)
            continue
        columns[j] = replace(line, role=role)
        if not demand:
            notices.append(Message(f"{quoted(line.label)} was read as each publisher's {role}.", "keep", (line.id,)))
    return replace(grid, columns=tuple(columns)), notices


class Levers:
    """Reads the columns of a market whose qualities are out of `scale`. Raises Stop."""

    def __init__(self, market: Market, scale: int) -> None:
        self.market, self.grid, self.notices = market, market.grid, list[Message]()
        topics = [self.grid.columns[j].label for j in market.columns]
        everything = [line.label for line in self.grid.columns if line.role in ("topic", "left out")]
        self.columns: dict[tuple[str, int | None], int] = {}
        for j in having(self.grid.columns, "cost", "boost"):
            line = self.grid.columns[j]
            topic = _topic_of(line.label, everything)
            if topic is None or topic in topics:
                first = self.columns.setdefault((line.role, topics.index(topic) if topic else None), j)
                if first != j:
                    text = (
                        f"In {market.name}, {self.grid.columns[first].named} and {line.named} both hold the {line.role}"
                    )
                    raise Stop(f"{text}; drop one.", "drop", self.grid.columns[first].id, line.id)
        self.numbers = {j: self._numbers(j, scale) for j in self.columns.values()}

    def _numbers(self, j: int, scale: int) -> dict[int, float]:
        """By row, for the cells that hold anything."""
        market, line = self.market, self.grid.columns[j]
        rows = [i for i in market.rows if self.grid.text(i, j).casefold() not in _NOTHING]
        for i in rows:
            if not np.isfinite(self.grid.values[i, j]):
                raise Stop(f"{market.place(i, j)} {number_fault(self.grid.cells[i, j])}.", "drop", line.id)
        plain = [i for i in rows if not is_percent(self.grid.cells[i, j]) and self.grid.values[i, j]]
        unit = 100 if "%" in line.label and not market.exact else self._unit(line, j, plain, scale)
        numbers = {i: float(Decimal(repr(float(self.grid.values[i, j]))) / (unit if i in plain else 1)) for i in rows}
        for i, number in numbers.items():
            if line.role == "boost" and abs(number) > 1:
                raise market.stop_at(i, j, f"a boost runs from -{unit} to {unit}", "drop", line.id)
            if line.role == "cost" and (number < 0 or (number > 1 and not market.exact)):
                raise market.stop_at(i, j, COST_IS_A_SHARE, "drop", line.id)
        return numbers

    def _unit(self, line: Line, j: int, plain: list[int], scale: int) -> int:
        """Costs are never marks. Boosts are, when some is too large to be anything else."""
        if scale == 1 or not plain:
            return 1
        if line.role == "boost" and np.abs(self.grid.values[plain, j]).max() > 1:
            self.notices.append(Message(f"The boosts were read as marks out of {scale}, like the qualities."))
            return scale
        if line.role == "boost" and scale < 100:
            remedy = f"that could be out of 1 or out of {scale}, so write the boosts as percentages of the top mark"
            raise self.market.stop_at(plain[0], j, remedy, "drop", line.id)
        notice = Message(f"The {line.role}s were read as they stand, and not as marks out of {scale}.")
        self.notices += [notice] * (notice not in self.notices)
        return 1

    def of(self, rows: list[int]) -> dict[str, Any]:
        """The keys of the publisher that has these rows. A topic with no cost of its own has the general one."""
        given: dict[tuple[str, int | None], float] = {}
        for key, j in self.columns.items():
            for i in (i for i in rows if i in self.numbers[j]):
                if given.setdefault(key, self.numbers[j][i]) != self.numbers[j][i]:
                    raise self.market.stop_at(
                        i, j, f"a publisher has one {key[0]} for all its items, so make them the same"
                    )
        cost, topics = given.get(("cost", None), 0.0), range(len(self.market.columns))
        each = [given.get(("cost", topic), cost) for topic in topics]
        is_listed = any(("cost", topic) in given for topic in topics)
        return {"boost": given.get(("boost", None), 0.0), "cost": each if is_listed else cost}
