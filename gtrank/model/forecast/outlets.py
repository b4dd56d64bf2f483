"""Today's market: each outlet's visits on each topic, and its accounts."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Self

import numpy as np
from pydantic import Field, StringConstraints, model_validator

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import Checked, InputError, nearest, quoted
from gtrank.model import faults
from gtrank.model.scenario import Name, Title

MOST_OUTLETS, MOST_TOPICS = 500, 100
LARGEST = 1e15  # of visits, or of money
LEAST_ADVANTAGE, MOST_ADVANTAGE = 0.01, 100
EVERYONE = "All outlets"
Amount = Annotated[float, Field(ge=0, le=LARGEST)]
Advantage = Annotated[float, Field(ge=LEAST_ADVANTAGE, le=MOST_ADVANTAGE)]


class Outlet(Checked):
    """`revenue` rises and falls with the visits, and `other_income` does not. `advantage` multiplies its odds today."""

    name: Name
    visits: Annotated[tuple[Amount, ...], Field(fail_fast=True, max_length=MOST_TOPICS)]
    revenue: Amount | None = None
    costs: Amount | None = None
    other_income: Amount = 0.0
    advantage: Advantage = 1.0
    group: Name | None = None


@dataclass(frozen=True, eq=False)
class Columns:
    """`visits` is (outlets, topics), and the rest (outlets). Without money, revenue counts visits and costs are 0."""

    visits: Floats
    total: Floats
    revenue: Floats
    costs: Floats
    other_income: Floats
    advantage: Floats


class Outlets(Checked):
    """Money is in whole units of the `currency`, which is a sign or a code, or empty where the table names none."""

    title: Title = ""
    currency: Annotated[str, StringConstraints(max_length=12, pattern=r"^\P{C}*$")] = ""
    topics: Annotated[tuple[Name, ...], Field(fail_fast=True, max_length=MOST_TOPICS)]
    outlets: Annotated[tuple[Outlet, ...], Field(fail_fast=True, max_length=MOST_OUTLETS)]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        faults.check_count("topics", len(self.topics), MOST_TOPICS)
        faults.check_count("outlets", len(self.outlets), MOST_OUTLETS)
        faults.check_unique("topics", self.topics)
        faults.check_unique("outlets", self.names)
        for outlet in self.outlets:
            name = quoted(outlet.name)
            if len(outlet.visits) != len(self.topics):
                raise ValueError(f"The visits of {name} need one number for each topic, {len(self.topics)} in all.")
            if (outlet.revenue is None) != (outlet.costs is None) or (outlet.revenue is None) == self.has_money:
                raise ValueError(f"Give revenue and costs for every outlet or for none; {name} differs.")
            if outlet.other_income and not self.has_money:
                raise ValueError(f"The other income of {name} needs its revenue and costs too.")
        if not any(any(outlet.visits) for outlet in self.outlets):
            raise ValueError("No outlet has any visits; at least one needs some.")
        return self

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(outlet.name for outlet in self.outlets)

    @property
    def has_money(self) -> bool:
        return self.outlets[0].revenue is not None

    @property
    def has_advantages(self) -> bool:
        return len({outlet.advantage for outlet in self.outlets}) > 1

    @cached_property
    def columns(self) -> Columns:
        visits = np.array([outlet.visits for outlet in self.outlets])
        rest = [(row.revenue or 0, row.costs or 0, row.other_income, row.advantage) for row in self.outlets]
        revenue, *others = np.array(rest, dtype=float).T
        total = visits.sum(axis=1)
        return Columns(visits, total, revenue if self.has_money else total, *others)

    @cached_property
    def groups(self) -> Mapping[str, list[int]]:
        """The rows of each, by its name; with "(group)" after a name that an outlet has too."""
        taken, rows = {*self.names, EVERYONE}, dict[str, list[int]]()
        for row, outlet in enumerate(self.outlets):
            if outlet.group:
                rows.setdefault(f"{outlet.group} (group)" if outlet.group in taken else outlet.group, []).append(row)
        return rows

    @cached_property
    def targets(self) -> Mapping[str, list[int]]:
        """The rows behind each name that a rule can be aimed at: everyone, a group or an outlet."""
        single = {name: [row] for row, name in enumerate(self.names)}
        return {EVERYONE: list(range(len(self.outlets))), **self.groups, **single}

    def rows_of(self, name: str, rule: str) -> list[int]:
        if name not in self.targets:
            advice = nearest(name, self.targets)
            raise InputError(f"{rule} names {quoted(name)}, which is no outlet or group in the table{advice}.")
        return self.targets[name]


def advantage_limits(*values: float) -> tuple[float, float, float]:
    """The ends and the step of a slider that has room for these advantages."""
    high = min(MOST_ADVANTAGE, 5 * math.ceil(max(values) / 5))
    return min(high / 100, *values), float(high), high / 100
