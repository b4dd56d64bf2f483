"""An xlsx workbook: the market and its rules, which gtrank reads back, and sheets of results."""

import io
from collections.abc import Collection, Mapping, Sequence
from functools import cache, reduce
from operator import getitem
from typing import Any

from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.user_text import isolated
from gtrank.basics.version import MAKER
from gtrank.files import cells
from gtrank.files.cells import Cell, Row
from gtrank.files.market_table import to_rows
from gtrank.files.sheet_layout import Layout, Place, dress
from gtrank.files.tables import Table
from gtrank.files.tactic_rows import is_tactic_row, tactic_rows, tactic_values
from gtrank.model.edits import all_changed
from gtrank.model.faults import MOST_POSITIONS
from gtrank.model.identity import Path
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario

MARKET_SHEET = "Market"
RULES_SHEET = "Rules"
RULES_HEADER = ("Rule", "Value")
VISITS_SHEET, PLAN_SHEET = "Visits and accounts", "Plan"  # of a forecast's workbook
PLAN_HEADER = ("Part", "Setting", "Outlet or group", "Value")
RULES: dict[str, Path] = {
    "Format": ("format",),
    "Title": ("title",),
    "Ranker": ("ranker", "name"),
    "Randomness": ("ranker", "randomness"),
    "Reward": ("reward",),
    "Topics a document": ("documents", "max_topics"),
    "Focus": ("documents", "focus"),
    "Answer share": ("answer", "share"),
    "Answer fidelity": ("answer", "fidelity"),
    "Answer credit": ("answer", "credit"),
    "Detection": ("detection",),
}
POSITIONS = [f"Attention {position}" for position in range(1, MOST_POSITIONS + 1)]
# The rows that a policy workbook adds to the sheet Rules begin with one of these. They are no part of the scenario.
QUESTION, BEFORE = "Question", "Before: "
_DECIMALS = 4  # shown of a result
Sheet = Sequence[Sequence[object]]


def rule_rows(data: Any) -> list[tuple[str, Cell]]:
    """The rules among these keys of a scenario file."""
    rows = [(label, reduce(getitem, path, data)) for label, path in RULES.items() if path[0] in data]
    return [*rows, *zip(POSITIONS, data.get("attention", ()), strict=False)]


def write_workbook(scenario: Scenario, results: Mapping[str, Sheet], question: Sheet = ()) -> bytes:
    """The rows of `question` end the sheet Rules."""
    data = scenario.to_dict() | ({"detection": scenario.detection} if scenario.tactics else {})  # even 0, to be edited
    rules = [RULES_HEADER, *rule_rows(data), *tactic_rows(scenario), *question]
    return write_sheets({MARKET_SHEET: to_rows(scenario), RULES_SHEET: rules}, results)


def write_sheets(inputs: Mapping[str, Sheet], results: Mapping[str, Sheet]) -> bytes:
    """The `inputs` come first, and keep their names and every digit, since gtrank reads them back."""
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    book.properties.creator = MAKER
    for sheets, decimals in ((inputs, None), (results, _DECIMALS)):
        for title, rows in sheets.items():
            _fill(book.create_sheet(title), rows, decimals)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _fill(sheet: Any, rows: Sheet, decimals: int | None) -> None:
    """Each row is written as it is added, so none stays in memory. Without `decimals`, numbers read back whole."""
    from openpyxl.cell import WriteOnlyCell

    layout = Layout(sheet, rows, decimals)

    @cache
    def styled(place: Place, number_format: str = "General", is_quoted: bool = False) -> Any:
        """One cell serves all that look alike, as styling a cell takes longer than writing it."""
        cell = WriteOnlyCell(sheet)
        cell.number_format, cell.quotePrefix = number_format, is_quoted
        dress(cell, place)
        return cell

    def written(value: object, place: Place) -> object:
        kind = None
        if value is None or value == "":
            return None
        if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "#")):
            # openpyxl takes text that begins with = for a formula, and #N/A for an error.
            cell, kind = styled(place, is_quoted=value[0] != "#"), "s"
        elif isinstance(value, bool):
            cell = styled(place, '"TRUE";"TRUE";"FALSE"')  # without it, LibreOffice shows some as 1 or 0
        elif isinstance(value, float) and decimals:
            cell = styled(place, "0." + "0" * decimals)
        elif isinstance(value, float) and float(f"{value:.16g}") != value:
            # openpyxl writes 16 digits, and some numbers need 17 to come back the same.
            cell, value, kind = styled(place), repr(float(value)), "n"
        elif place == "plain":
            return value
        else:
            cell = styled(place)
        cell.value = value
        cell.data_type = kind or cell.data_type
        return cell

    for number, row in enumerate(rows, 1):
        sheet.append(written(value, place) for value, place in zip(row, layout.start_row(number), strict=False))


def rules_table(sheet: cells.Sheet, name: str) -> Table | None:
    """gtrank's sheet Rules. One of the user's own, under that name, holds none of our rules."""
    if sheet.name != RULES_SHEET or not sheet.rows:
        return None
    is_ours = sheet.rows[0].cells == RULES_HEADER or not all(RULES.keys().isdisjoint(row.entries) for row in sheet.rows)
    return _under(RULES_HEADER, sheet, name) if is_ours else None


def plan_table(sheet: cells.Sheet, name: str) -> Table | None:
    return _under(PLAN_HEADER, sheet, name) if sheet.name == PLAN_SHEET else None


def _under(header: Sequence[str], sheet: cells.Sheet, name: str) -> Table | None:
    """The columns with these headings, whatever titles and remarks were added."""
    wanted = [heading.casefold() for heading in header]
    starts = (k for k, row in enumerate(sheet.rows) if set(wanted) <= set(map(str.casefold, row.entries)))
    if (start := next(starts, None)) is None:
        return None
    headings = [cells.text_of(cell).casefold() for cell in sheet.rows[start].cells]
    columns, name = list(map(headings.index, wanted)), isolated(name)
    for row in (row for row in sheet.rows[start:] if len(row.cells) > len(headings)):
        raise InputError(
            f"Row {row.line} of the sheet {sheet.name} of {name} has a cell under no heading; give a rule one value a "
            "row, and a column of remarks a heading."
        )
    head, *rows = (Row(row.line, tuple(map(row.cell, columns))) for row in sheet.rows[start:])
    return Table(name, "", head, tuple(row for row in rows if row.entries), tuple(map(cells.letter, columns)), "")


def with_rules(scenario: Scenario, rules: Table, left_out: Collection[str]) -> Scenario:
    """The scenario under what the sheet Rules says. `left_out` names the market's rows that were not read."""
    own = (row for row in rules.rows if not (row.text(0).startswith((QUESTION, BEFORE)) or is_tactic_row(row)))
    values = {("attention",): [1]} | rule_values(rules, {row.text(0): row for row in own})
    return all_changed(scenario, values | tactic_values(rules, scenario.publisher_names, left_out))


def rule_values(rules: Table, rows: Mapping[str, Row]) -> dict[Path, object]:
    """What these rows of the sheet Rules set, by key of the scenario file. `rows` is by the rule's label."""
    values: dict[str, object] = {}
    for label, row in rows.items():
        if label not in (*RULES, *POSITIONS):
            raise unknown_rule(rules, row)
        text = row.text(1)
        if label == "Title" or (label == "Ranker" and text in RANKERS):
            values[label] = text
        elif label in ("Ranker", "Reward"):
            values[label] = text.lower()
        else:
            values[label] = number_in(rules, row)
    positions = POSITIONS[: sum(label in POSITIONS for label in values)]
    if missing := [label for label in positions if label not in values]:
        raise InputError(f"The sheet Rules of {rules.name} skips {quoted(missing[0])}; number the positions from 1.")
    attention = [values.pop(label) for label in positions]
    found = {RULES[label]: value for label, value in values.items()}
    return found | {("attention",): attention} if attention else found


def number_in(rules: Table, row: Row) -> float:
    number = rules.number(row, 1)
    return int(number) if number.is_integer() else number


def unknown_rule(rules: Table, row: Row) -> InputError:
    advice = nearest(row.text(0), RULES) or "; check its spelling"
    return InputError(f"The rule {quoted(row.text(0))} on the sheet Rules of {rules.name} is not known{advice}.")
