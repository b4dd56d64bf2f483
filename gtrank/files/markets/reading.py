"""A source under some choices: the table as it was understood, and its market or its problem."""

from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from gtrank.basics.errors import InputError, quoted
from gtrank.files import labels
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.layout import Grid, having
from gtrank.files.market_table import ForForecastError, Opened, to_rows
from gtrank.files.markets import reader, roles, shapes
from gtrank.files.markets.building import Market
from gtrank.files.markets.choices import NO_DEMAND, Choices, Message, Spelling, Stop, find_all
from gtrank.files.markets.levers import Levers, cost_rows, with_cost_row, with_levers
from gtrank.files.markets.reader import Reading
from gtrank.files.markets.source import Part, Source
from gtrank.files.markets.words import LIKELY, demand_rank
from gtrank.files.migration import migrated
from gtrank.files.tables import Table
from gtrank.files.visits.recognising import recognised
from gtrank.files.workbook import MARKET_SHEET, with_rules
from gtrank.model.scenario import Scenario


@dataclass(frozen=True)
class MarketReading(Reading):
    """Has either a `scenario` or a `problem`. `other_kind` says what it looks like instead, if that is for Forecast."""

    scenario: Scenario | None = None
    has_rules: bool = False
    rules: Table | None = None
    other_kind: str = ""

    def opened(self, spelling: Spelling | None = None) -> Opened:
        """Raises the problem as an InputError."""
        if self.other_kind and self.problem:
            rest = f"As a market: {self.problem.worded(spelling, 'use')}" if self.rows else ""
            raise ForForecastError(self.other_kind, rest)
        notices = self.told(spelling)
        assert self.scenario
        return Opened(self.scenario, notices, self.has_rules, self.rules)


@np.errstate(invalid="ignore")  # a cell that could be two numbers is infinite until it is refused
def read(source: Source, choices: Choices = Choices()) -> MarketReading:  # noqa: B008 (frozen)
    """Never raises: a fault is the reading's `problem`."""
    sheets = tuple(part.name for part in source.parts)
    if source.plan:
        finding = f"{source.label} is a forecast's workbook, not a market of qualities."
        return MarketReading((), choices, problem=Message(finding), other_kind=finding)
    try:
        part, notices = _pick(source, choices)
    except Stop as stop:
        return MarketReading(sheets, replace(choices, sheet=None), problem=stop.message)
    is_ours = _is_ours(source, part)
    other = None if is_ours or choices.literal or source.rules else recognised(part, choices)
    finding = other.finding(source.label) if other else ""
    if other and other.level == "sure":
        return MarketReading(sheets, replace(choices, sheet=part.name), problem=Message(finding), other_kind=finding)
    reading = _Reader(source, part, choices, is_ours).reading()
    if other and other.level == "likely" and reading.scenario and choices.scale is None:
        doubt = Message("If its numbers are qualities, choose the scale.", "scale", (reading.choices.scale or 1,))
        reading = replace(reading, choices=replace(reading.choices, scale=None), scenario=None, problem=doubt)
    notices += reading.notices
    return replace(reading, sheets=sheets, rules=source.rules, notices=tuple(notices), other_kind=finding)


def _is_ours(source: Source, part: Part) -> bool:
    """Whether gtrank would write just this table for the market that it holds when nothing is guessed."""
    if part.grid is None or not (source.data or (source.rules and part.name == MARKET_SHEET)):
        return False
    if having(part.grid.lines, "left out"):
        return False
    if not (source.data or part.untouched) and cost_rows(shapes.as_it_stands(part.grid)):
        return False  # a row Cost that was added to a template looks just like a publisher
    scenario = _Reader(replace(source, rules=None), part, Choices(literal=True), False).reading().scenario
    if scenario is None:
        return False
    return (
        rows_to_csv(to_rows(scenario)) == source.data if source.data else to_rows(scenario) == part.grid.cells.tolist()
    )


def _pick(source: Source, choices: Choices) -> tuple[Part, list[Message]]:
    """In a workbook that holds visits and no market, the part to refuse is that of the visits."""
    promise = cache(partial(_promise, source))
    if choices.sheet is None and len(source.parts) > 1 and not source.rules:
        visits = next((part for part in source.parts if recognised(part, choices)), None)
        if visits and all(promise(part) < 2 for part in source.parts):
            return visits, []
    return reader.pick(source, choices, "the market", MARKET_SHEET, source.rules is not None, promise)


def _promise(source: Source, part: Part) -> int:
    """2 for a part that holds a market, though perhaps with a fault; 1 for other numbers, or too many; 0 for words."""
    if part.grid is None or ((other := recognised(part, Choices())) and other.level != "perhaps"):
        return 1
    grid = part.understood
    numbers = grid.part(having(grid.rows, "data"), having(grid.columns, "data")).numeric.sum()
    if not numbers:
        return 0
    reading = _Reader(replace(source, rules=None), part, Choices(), False).reading()
    has_demand = any(demand_rank(line.label) >= LIKELY for line in grid.lines)
    sizeable = len(having(reading.rows, "publisher")) > 1 and len(having(reading.columns, "topic")) > 1
    plausible = has_demand or reading.scenario or (grid.values[having(grid.rows, "data")] <= 100).sum() > numbers / 2
    return 2 if (sizeable and plausible) or (reading.scenario and (has_demand or numbers > 1)) else 1


class _Reader:
    """Reads one part step by step, so that a problem still leaves what was understood before it."""

    grid: Grid

    def __init__(self, source: Source, part: Part, choices: Choices, ours: bool) -> None:
        self.source, self.part, self.name = source, part, source.label
        self.choices = replace(choices, sheet=part.name)
        self.exact = (ours and choices.names is not False) or choices.literal
        self.asked, self.title = choices, ""
        self.notices: list[Message] = []

    def reading(self) -> MarketReading:
        if self.part.grid is None:
            return MarketReading((), self.choices, problem=Message(self.part.fault, "sheet"))
        if self.exact:
            self.grid = shapes.as_it_stands(self.part.grid)
        elif self.asked.names is False:
            self.grid = shapes.understood(self.part.grid, has_names=False)
        else:
            self.grid = self.part.understood
        scenario = problem = None
        try:
            self._arrange()
            scenario = self._build()
        except Stop as stop:
            problem = stop.message
        except InputError as error:
            problem = Message(str(error))
        grid = reader.cast(self.grid, "publisher")
        notices = (*self.notices, *reader.left_out(grid.lines))
        title, has_rules = scenario.title if scenario else self.title, self.source.rules is not None
        shown = grid.rows, grid.columns, reader.texts(grid)
        return MarketReading((), self.choices, title, *shown, notices, problem, scenario, has_rules)

    def _arrange(self) -> None:
        choices, name = self.asked, self.name
        self.title = shapes.title_of(self.grid)
        if not self.exact and (wide := shapes.widened(roles.chosen(self.grid, choices, name, strict=False), name)):
            used = {line.id for line in self.grid.lines} | {line.label for line in self.grid.columns}
            keep, drop = (tuple(id for id in ids if id not in used) for ids in (choices.keep, choices.drop))
            choices = replace(choices, keep=keep, drop=drop)
            self.grid, self.notices = wide
        elif choices.names is None and not self.exact:
            shapes.check_names(self.grid, name)
        self.choices = replace(self.choices, names=choices.names is not False)
        self.grid = roles.chosen(self.grid, choices, name)
        self.kept = find_all(choices.keep, self.grid.lines, name, "keep")

        swap = choices.swap
        if swap is None and (swap := not self.exact and roles.topics_are_rows(self.grid, choices, name)):
            text = "The rows were read as topics, and the columns as publishers."
            self.notices.append(Message(text, "swap", (False,)))
        self.choices = replace(self.choices, swap=swap)
        self.grid = roles.turned(self.grid) if swap else self.grid

        self.grid, notices = roles.with_demand(self.grid, replace(choices, literal=self.exact), name)
        if not choices.literal:
            self.grid, costs = with_cost_row(self.grid, self.kept, self.exact)
            notices += costs
        self.grid, doubts = with_levers(self.grid, self.kept, self.exact)
        self.grid, assumed = roles.in_thousands(self.grid)
        self.notices += notices + doubts + assumed
        demand = [self.grid.rows[i].id for i in having(self.grid.rows, "demand")]
        self.choices = replace(self.choices, demand=demand[0] if demand else NO_DEMAND)
        if not choices.literal:
            self._totals()
        if choices.names is False:
            self.grid = shapes.numbered(self.grid)
        if choices.empty_as_zero:
            self.grid = roles.with_zeros(self.grid)

    def _totals(self) -> None:
        found = {id: kind for id, kind in roles.totals(self.grid).items() if id not in self.kept}
        if not self.exact:
            self.grid = roles.without_totals(self.grid, found)
        for noun, lines in (("publisher", self.grid.rows), ("topic", self.grid.columns)):
            by_label = {line.label: line for line in lines if line.role == "data" and line.id not in self.kept}
            for line in by_label.values():
                if line.id in found:
                    doubt = f"though it equals the {found[line.id]} of the others"
                elif not self.exact and (line.label in labels.TOTAL or line.label in labels.STATISTIC):
                    doubt = "as its numbers are not the sum or the average of the others"
                else:
                    continue
                self.notices.append(Message(f"{quoted(line.label)} was read as a {noun}, {doubt}.", "drop", (line.id,)))

    def _build(self) -> Scenario:
        market = Market(reader.cast(self.grid, "publisher"), self.name, self.exact)
        market.check_shape()
        market.check_numbers()
        scale = market.scale(self.asked.scale or (1 if self.exact else None))
        self.choices = replace(self.choices, scale=scale)
        if scale != 1 and self.asked.scale is None:
            self.notices.append(Message(f"The qualities were read as marks out of {scale}.", "scale"))
        levers = Levers(market, scale, self.asked.percent_costs)
        self.notices += levers.notices
        content = market.content(scale, self.title, levers.of)
        if (self.source.rules or self.source.data) and not self.asked.literal:
            scenario, notices = migrated(content)
            self.notices += map(Message, notices)
        else:
            scenario = Scenario.from_dict(content)
        left_out = [line.label for line in self.grid.lines if line.role == "left out"]
        return with_rules(scenario, self.source.rules, left_out) if self.source.rules else scenario
