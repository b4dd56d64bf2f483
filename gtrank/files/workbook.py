"""An xlsx workbook: the market and its rules, which gtrank reads back, and sheets of results."""

import io
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import getitem
from typing import Any

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.version import MAKER
from gtrank.files.market_table import to_rows
from gtrank.files.tables import Table
from gtrank.model.edits import all_changed
from gtrank.model.scenario import MOST_POSITIONS, Scenario

MARKET_SHEET = "Market"
RULES_SHEET = "Rules"
RULES_HEADER = ("Rule", "Value")
_RULES: dict[str, tuple[int | str, ...]] = {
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
_POSITIONS = [f"Attention {position}" for position in range(1, MOST_POSITIONS + 1)]
_WORDS = ("Title", "Ranker", "Reward")
Sheet = Sequence[Sequence[object]]


def write_workbook(scenario: Scenario, results: Mapping[str, Sheet]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    data: Any = scenario.to_dict()
    rules = [RULES_HEADER, *((label, reduce(getitem, path, data)) for label, path in _RULES.items() if path[0] in data)]
    rules += zip(_POSITIONS, data.get("attention", ()), strict=False)
    book = Workbook()
    book.properties.creator = MAKER
    book.remove(book.active)
    sheets: dict[str, Sheet] = {MARKET_SHEET: to_rows(scenario), RULES_SHEET: rules, **results}
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([None if value == "" else value for value in row])
        for column in sheet.columns:
            for cell in column:
                if isinstance(cell.value, str):
                    # openpyxl takes text that begins with = for a formula, and #N/A for an error.
                    cell.data_type, cell.quotePrefix = "s", cell.value.startswith(("=", "+", "-", "@"))
                elif isinstance(cell.value, float) and title in results:
                    cell.number_format = "0.0000"
                elif isinstance(cell.value, float) and float(f"{cell.value:.16g}") != cell.value:
                    # openpyxl writes 16 digits, and some numbers need 17 to come back the same.
                    cell.value, cell.data_type = repr(cell.value), "n"
            column[0].font = Font(bold=True)
            widest = max((len(cell.value) for cell in column if isinstance(cell.value, str)), default=0)
            sheet.column_dimensions[column[0].column_letter].width = min(max(widest + 2, 11), 70)
        sheet.freeze_panes = "A2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def with_rules(scenario: Scenario, rules: Table) -> Scenario:
    """The scenario under what the sheet Rules says."""
    values: dict[str, object] = {}
    for row in rules.rows:
        if (label := row.text(0)) not in (*_RULES, *_POSITIONS):
            raise InputError(
                f"The rule {quoted(label)} on the sheet Rules of {rules.name} is not known; check its spelling."
            )
        values[label] = row.text(1) if label == "Title" else row.text(1).lower()
        if label not in _WORDS:
            number = rules.number(row, 1)
            values[label] = int(number) if number.is_integer() else number
    positions = _POSITIONS[: sum(label in _POSITIONS for label in values)]
    if missing := [label for label in positions if label not in values]:
        raise InputError(f"The sheet Rules of {rules.name} skips {quoted(missing[0])}; number the positions from 1.")
    attention = [values.pop(label) for label in positions] or [1]
    return all_changed(
        scenario, {_RULES[label]: value for label, value in values.items()} | {("attention",): attention}
    )
