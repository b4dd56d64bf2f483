"""A source under some choices: the table as it was understood, and its outlets or its problem."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.wording import listed
from gtrank.files.layout import Grid, Line, having
from gtrank.files.markets import reader, roles, shapes
from gtrank.files.markets.choices import NO_COLUMN, Choices, Message, Stop, find, find_all
from gtrank.files.markets.reader import Reading
from gtrank.files.markets.source import Part, Source
from gtrank.files.markets.words import demand_rank
from gtrank.files.units import unit_in
from gtrank.files.visits import columns, figures, framing, keywords, long_form, plan_rows, totals, words
from gtrank.files.visits.building import Builder, check_frame
from gtrank.files.visits.figures import MONEY, Figures
from gtrank.files.visits.recognising import says_qualities
from gtrank.files.workbook import VISITS_SHEET
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Plan

FOR_MARKETS = "open it on the page Market or Policy, or with `gtrank solve`"
_TOP_MARK = 100


@dataclass(frozen=True)
class VisitsReading(Reading):
    """Has either a `table` or a `problem`. `headings` are the columns that can be given a role.

    They differ from `columns` where the table `is_reshaped`, from long form or from a keyword export.
    """

    table: Outlets | None = None
    plan: Plan | None = None
    headings: tuple[Line, ...] = ()
    is_reshaped: bool = False


@np.errstate(invalid="ignore", over="ignore")  # a cell that could be two numbers is infinite until it is refused
def read_visits(source: Source, choices: Choices) -> VisitsReading:
    """Never raises: a fault is the reading's `problem`."""
    sheets = tuple(part.name for part in source.parts)
    try:
        if source.rules and not source.plan:
            raise Stop(f"{source.label} is a market of qualities, not a table of visits; {FOR_MARKETS}.")
        promise = cache(partial(_promise, source))
        part, notices = reader.pick(source, choices, "the table of visits", VISITS_SHEET, bool(source.plan), promise)
    except Stop as stop:
        return VisitsReading(sheets, replace(choices, sheet=None), problem=stop.message)
    found = _Reader(source, part, choices)
    reading = found.reading()
    if found.accounts:  # the notice would call their sheet left out
        notices = []
    return replace(reading, sheets=sheets, notices=(*notices, *reading.notices))


def _promise(source: Source, part: Part) -> int:
    """3 for a part that gives outlets; 2 for visits with a fault, or too many; 1 for other numbers; 0 for words."""
    if part.grid is None:
        return 2
    reading = _Reader(replace(source, parts=(part,), plan=None), part, Choices()).reading()
    if reading.table and len(reading.table.outlets) > 1:
        return 3
    if having(reading.columns, "topic") and len(having(reading.rows, "outlet")) > 1:
        return 2 if part.grid.numeric.any() else 0
    return int(part.grid.numeric.any())


def _upright(grid: Grid) -> Grid:
    return framing.turned(grid) if framing.outlets_are_columns(grid) else grid


def _has_money(grid: Grid) -> bool:
    return any(words.account_of(line.label) in ("revenue", "costs") for line in grid.columns if line.role == "data")


class _Reader:
    """Reads one part step by step, so that a problem still leaves what was understood before it."""

    grid: Grid

    def __init__(self, source: Source, part: Part, choices: Choices) -> None:
        self.source, self.part, self.name = source, part, source.label
        self.asked, self.choices = choices, replace(choices, sheet=part.name, curve=None)
        self.keep, self.drop = list(choices.keep), list(choices.drop)  # those that no line has answered to yet
        self.title = self.currency = ""
        self.remarks: list[str] = []
        self.accounts: Part | None = None
        self.headings: tuple[Line, ...] = ()  # of a table that was reshaped
        self.notices: list[Message] = []

    def reading(self) -> VisitsReading:
        if self.part.grid is None:
            return VisitsReading((), self.choices, problem=Message(self.part.fault, "sheet"))
        self.grid = framing.framed(self.part.grid)
        table = plan = problem = None
        try:
            self._arrange()
            table = self._build()
            plan = self._plan(table)
        except Stop as stop:
            table, problem = None, stop.message
        except InputError as error:
            table, problem = None, Message(str(error))
        grid = reader.cast(self.grid, "outlet")
        headings = (
            (*self.headings, *(line for line in grid.columns if line.id.startswith("accounts ")))
            if self.headings
            else grid.columns
        )
        if self.headings:
            grid = replace(grid, cells=np.vectorize(_rounded, otypes=[object])(grid.cells))
        notices = (*self.notices, *reader.left_out(grid.lines))
        choices, shown = columns.in_force(headings, self.choices), (grid.rows, grid.columns, reader.texts(grid))
        return VisitsReading(
            (), choices, self.title, *shown, notices, problem, table, plan, headings, bool(self.headings)
        )

    def _arrange(self) -> None:
        self.title = plan_rows.title_in(self.source.plan) if self.source.plan else shapes.title_of(self.grid)
        is_export = self._read_export()
        if not is_export:
            self._turn()
        self._join_accounts()
        self._choose()
        self.grid = framing.without_notes(self.grid)
        check_frame(self.grid, self.name)
        self.remarks += framing.remarks(self.grid)
        is_market = not is_export and says_qualities(self.grid)

        found = columns.Columns(
            self.grid, replace(self.asked, topics=NO_COLUMN) if is_export else self.asked, self.name
        )
        try:
            found.decide()
        finally:
            self.grid = found.grid
        self.notices += found.notices
        if is_long := bool(having(self.grid.columns, "topics")):
            self.grid = long_form.with_one_count(self.grid, self.name)
        self._settle([] if is_export else having(self.grid.columns, *framing.TOPICS))
        if not (is_export or self.source.plan):
            self._refuse_qualities(is_market)
        if is_long:
            figures.check(self.grid, self.name, having(self.grid.columns, *framing.TOPICS))
            self._reshape(*long_form.widened(self.grid, self.name))
            self._choose()
        find_all(self.keep, self.grid.lines, self.name, "keep")
        find_all(self.drop, self.grid.lines, self.name, "drop")
        if not is_export:
            self.grid, notices = totals.without_totals(self.grid, self.name)
            self.notices += notices

    def _choose(self) -> None:
        """Keep and drop the lines that this grid has. One that is kept is an outlet or a topic, whatever its name."""
        lines, found = self.grid.lines, list[set[str]]()
        ids = {line.id for line in lines if line.role not in ("header", "names")}
        for waiting in (self.keep, self.drop):
            found.append(set())
            for wanted in list(waiting):
                with suppress(Stop):
                    if wanted in ids or self.headings or not wanted.startswith(("outlet ", "topic ")):
                        found[-1] |= {wanted} if wanted in ids else find(wanted, lines, self.name, "keep")
                        waiting.remove(wanted)
        keep, drop = found
        grid = roles.chosen(self.grid, Choices(keep=tuple(keep), drop=tuple(drop)), self.name)
        rows = tuple(replace(line, role="outlet") if line.id in keep else line for line in grid.rows)
        across = tuple(replace(line, role="topic") if line.id in keep else line for line in grid.columns)
        self.grid = replace(grid, rows=rows, columns=across)

    def _read_export(self) -> bool:
        """If it is a keyword export, turn it into visits."""
        if self.asked.swap or not keywords.export_in(self.grid):
            return False
        self.choices = replace(self.choices, swap=False, curve=self.asked.curve or keywords.USUAL_CURVE)
        self._choose()
        self.grid = framing.without_notes(self.grid)
        if not (export := keywords.export_in(self.grid)):
            raise Stop(f"{self.name} is a keyword export, and needs its volume and the sites' positions.", "drop")
        self.remarks = framing.remarks(self.grid)
        self.grid = keywords.with_roles(self.grid, export, self.asked, self.name)
        self._settle([export.volume])
        self._reshape(*keywords.as_visits(self.grid, export, self.asked.curve or keywords.USUAL_CURVE, self.name))
        return True

    def _reshape(self, wide: Grid, notices: list[Message]) -> None:
        self.notices += [*notices, *reader.left_out(self.grid.lines)]
        self.headings, self.grid = reader.cast(self.grid, "outlet").columns, wide

    def _turn(self) -> None:
        swap = self.asked.swap
        if swap is None and (swap := framing.outlets_are_columns(self.grid)):
            text = "The rows were read as topics, and the columns as outlets."
            self.notices.append(Message(text, "swap", (False,)))
        self.choices = replace(self.choices, swap=swap)
        self.grid = framing.turned(self.grid) if swap else self.grid

    def _join_accounts(self) -> None:
        """A table without money takes it from the only other sheet that has money, and no visits, for its outlets."""
        if self.source.plan or _has_money(self.grid):
            return
        names, found = [words.key_of(line.label) for line in self.grid.rows], []
        for part in self.source.parts:
            if part is not self.part and part.grid is not None and not part.hidden:
                other = framing.without_notes(_upright(framing.framed(part.grid)))
                rows = having(other.rows, *framing.OUTLETS)
                row_of = {words.key_of(other.rows[i].label): i for i in rows}
                is_accounts = _has_money(other) and len(row_of) == len(rows) and not row_of.keys().isdisjoint(names)
                if is_accounts and _promise(self.source, part) < 3:
                    found.append((part, other, row_of))
        if len(found) != 1:
            return
        self.accounts, other, row_of = found[0]
        origins = [row_of.get(name) if name else None for name in names]
        origins[having(self.grid.rows, "header")[0]] = having(other.rows, "header")[0]
        for j in having(other.columns, "data"):
            line, heading = other.columns[j], words.bare(other.columns[j].label)
            is_money = heading in words.PERHAPS_REVENUE or heading in words.PERHAPS_COSTS
            if is_money or words.account_of(line.label) or line.label in words.GROUP:
                self.grid = long_form.with_column(self.grid, replace(line, id=f"accounts {j}"), other, origins, j)
        self.remarks += [f"Accounts {remark}" for remark in framing.remarks(other)]
        text = (
            f"The visits were read from {quoted(self.part.name)}, and the accounts from {quoted(self.accounts.name)}."
        )
        self.notices.append(Message(text))
        known = {*names, *(name for name, i in row_of.items() if totals.may_be_total(other.rows[i].label))}
        if unused := [quoted(other.rows[i].label) for name, i in row_of.items() if name not in known]:
            self.notices.append(
                Message(f"Left out the accounts of {listed(unused, reader.MOST_NAMED)}, with no visits.")
            )

    def _settle(self, counts: list[int]) -> None:
        found = Figures(self.grid, self.name, self.remarks, self.part.delimiter)
        found.settle_counts(counts)
        found.settle_money()
        found.settle_advantages()
        self.grid, self.notices = found.grid, self.notices + found.notices
        self.currency = found.currency if self.asked.currency is None else self.asked.currency
        self.choices = replace(self.choices, currency=self.currency)

    def _refuse_qualities(self, is_market: bool) -> None:
        """`is_market` is what the labels say. Small numbers that might be marks get a notice."""
        grid = self.grid
        rows = [i for i in having(grid.rows, *framing.OUTLETS) if not demand_rank(grid.rows[i].label)]
        counts = [j for j in having(grid.columns, *framing.TOPICS) if not demand_rank(grid.columns[j].label)]
        is_counted = any(words.is_of_counts(line.label) or unit_in(line.label).multiple for line in grid.columns)
        shares = [j for j, line in enumerate(grid.columns) if line.reason == columns.PERCENTAGES]
        values = np.nan_to_num(grid.values[np.ix_(rows, counts or shares)])
        if having(grid.columns, "revenue") or values.max(initial=0) > _TOP_MARK or not values.any():
            return
        if is_market or (values.max() <= 1 and (values % 1).any() and not is_counted):
            raise Stop(f"{self.name} holds qualities, not visits; {FOR_MARKETS}.")
        if not is_counted:
            doubt = "No number is above 100. They were read as visits; if they are marks for quality"
            self.notices.append(Message(f"{doubt}, {FOR_MARKETS}."))

    def _build(self) -> Outlets:
        builder = Builder(reader.cast(self.grid, "outlet"), self.name, self.asked)
        table = builder.table(self.title, self.currency if having(self.grid.columns, *MONEY) else "")
        self.notices += builder.notices
        return table

    def _plan(self, table: Outlets) -> Plan | None:
        """A name that the table lacks is a fault, unless a choice took it out."""
        if not self.source.plan:
            return None
        if self.asked == Choices(self.asked.sheet):
            return plan_rows.plan_in(self.source.plan, table)
        if not (plan := plan_rows.plan_in(self.source.plan, None)):
            return None
        plan, gone = plan.for_table(table)
        if gone:
            names = listed(map(quoted, gone), reader.MOST_NAMED)
            self.notices.append(Message(f"What the plan aimed at {names} does not apply, and was taken out."))
        return plan


def _rounded(cell: object) -> object:
    return round(cell, 2) if type(cell) is float else cell
