"""An xlsx workbook: the market and its rules, which gtrank reads back, and sheets of results."""

import io
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.version import MAKER
from gtrank.files.cells import Cell, Row
from gtrank.files.market_table import to_rows
from gtrank.files.sheet_layout import lay_out
from gtrank.files.tables import Table
from gtrank.model.edits import all_changed
from gtrank.model.identity import Path
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import MOST_POSITIONS, Scenario

MARKET_SHEET = "Market"
RULES_SHEET = "Rules"
RULES_HEADER = ("Rule", "Value")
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
}
POSITIONS = [f"Attention {position}" for position in range(1, MOST_POSITIONS + 1)]
# The rows that a policy workbook adds to the sheet Rules begin with one of these. They are no part of the scenario.
QUESTION, BEFORE = "Question", "Before: "
Sheet = Sequence[Sequence[object]]


def rule_rows(data: Any) -> list[tuple[str, Cell]]:
    """The rules among these keys of a scenario file."""
    rows = [(label, reduce(getitem, path, data)) for label, path in RULES.items() if path[0] in data]
    return [*rows, *zip(POSITIONS, data.get("attention", ()), strict=False)]


def write_workbook(scenario: Scenario, results: Mapping[str, Sheet], question: Sheet = ()) -> bytes:
    """The rows of `question` end the sheet Rules."""
    from openpyxl import Workbook

    book = Workbook()
    book.properties.creator = MAKER
    book.remove(book.active)
    rules = [RULES_HEADER, *rule_rows(scenario.to_dict()), *question]
    sheets: dict[str, Sheet] = {MARKET_SHEET: to_rows(scenario), RULES_SHEET: rules, **results}
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([None if value == "" else value for value in row])
        cells = [cell for row in sheet for cell in row]
        for cell in cells:
            if isinstance(cell.value, str):
                # openpyxl takes text that begins with = for a formula, and #N/A for an error.
                cell.data_type, cell.quotePrefix = "s", cell.value.startswith(("=", "+", "-", "@"))
            elif isinstance(cell.value, float) and title in results:
                cell.number_format = "0.0000"
            elif isinstance(cell.value, bool):
                cell.number_format = '"TRUE";"TRUE";"FALSE"'  # without it, LibreOffice shows some as 1 or 0
        lay_out(sheet)
        for cell in () if title in results else cells:
            if isinstance(cell.value, float) and float(f"{cell.value:.16g}") != cell.value:
                # openpyxl writes 16 digits, and some numbers need 17 to come back the same.
                cell.value, cell.data_type = repr(cell.value), "n"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def with_rules(scenario: Scenario, rules: Table) -> Scenario:
    """The scenario under what the sheet Rules says."""
    rows = {row.text(0): row for row in rules.rows if not row.text(0).startswith((QUESTION, BEFORE))}
    return all_changed(scenario, {("attention",): [1]} | rule_values(rules, rows))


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
    return InputError(
        f"The rule {quoted(row.text(0))} on the sheet Rules of {rules.name} is not known; check its spelling."
    )
