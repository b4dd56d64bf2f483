"""A forecast's title and plan as the rows of a workbook's sheet Plan."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import BaseModel

from gtrank.basics.errors import InputError, Location, nearest, quoted, validated
from gtrank.basics.wording import mid_sentence
from gtrank.files.cells import Cell, Row
from gtrank.files.tables import Table
from gtrank.files.workbook import PLAN_HEADER, PLAN_SHEET
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Plan

_TITLE = ("Table", "Title")
_CHANGE, _REMEDY, _GOAL, _COMPARISON = "The change", "Remedy", "Goal", "Comparison"
# By part, the field of each setting.
_SETTINGS = {
    _CHANGE: {
        "Answer share": "answer_share",
        "Answer fidelity": "answer_fidelity",
        "Prominence": "prominence",
        "Margin": "margin",
        "Readiness to swap outlets": "theta",
    },
    _REMEDY: {
        "Name": "name",
        "Answer credit": "answer_credit",
        "Randomness": "flatten",
        "Prominence": "prominence",
        "Support": "support",
    },
    _GOAL: {"Aim": "aim", "No closures among": "among", "Readers at": "readers", "Help goes to": "helped"},
    _COMPARISON: {"Rank by": "aim", "Costs may be off by": "uncertainty", "Seed": "seed"},
}
_BY_NAME = ("prominence", "support")
_TEXTS = ("name", "aim", "among", "helped")
_PART, _SETTING, _TARGET, _VALUE = range(4)


def plan_rows(title: str, plan: Plan | None) -> list[tuple[Cell, ...]]:
    rows: list[tuple[Cell, ...]] = [PLAN_HEADER, (*_TITLE, "", title)]
    if plan:
        rows += _rows(_CHANGE, _CHANGE, plan.change)
        for number, remedy in enumerate(plan.remedies, 1):
            rows += _rows(f"{_REMEDY} {number}", _REMEDY, remedy)
        rows += [*_rows(_GOAL, _GOAL, plan.goal), *_rows(_COMPARISON, _COMPARISON, plan)]
    return rows


def _rows(label: str, part: str, values: BaseModel) -> Iterator[tuple[Cell, ...]]:
    for setting, field in _SETTINGS[part].items():
        value = getattr(values, field)
        for target, entry in value if field in _BY_NAME else [("", value)]:
            yield label, setting, target, entry


def title_in(sheet: Table) -> str:
    return next((row.text(_VALUE) for row in sheet.rows if row.cells[:2] == _TITLE), "")


def _cell(sheet: Table, row: Row, column: int) -> str:
    return f"Cell {sheet.letters[column]}{row.line} of the sheet {PLAN_SHEET} of {sheet.name}"


def _known(sheet: Table, row: Row, column: int, text: str, names: Iterable[str]) -> str:
    for name in names:
        if name.casefold() == text.casefold():
            return name
    advice = nearest(text, names) or "; check its spelling"
    raise InputError(f"{_cell(sheet, row, column)} holds {quoted(row.text(column))}, which is not known{advice}.")


def plan_in(sheet: Table, table: Outlets | None) -> Plan | None:
    """None if the sheet has only a title. A row with no value counts as absent. Names must be in a given `table`."""
    rows = [row for row in sheet.rows if row.cells[:2] != _TITLE and row.text(_VALUE)]
    content: dict[str, Any] = {"change": {}, "goal": {}, "remedies": []}
    remedies: dict[str, int] = {}
    origins: dict[tuple[int | str, ...], Row] = {}
    for row in rows:
        part = _known(sheet, row, _PART, re.sub(r" ?\d+$", "", row.text(_PART)), _SETTINGS)
        field = _SETTINGS[part][_known(sheet, row, _SETTING, row.text(_SETTING), _SETTINGS[part])]
        path: tuple[int | str, ...] = {_CHANGE: ("change",), _GOAL: ("goal",)}.get(part, ())
        if part == _REMEDY:
            label = row.text(_PART).capitalize()
            if label not in remedies:
                content["remedies"].append({"name": label})
            path = ("remedies", remedies.setdefault(label, len(remedies)))
        values = content["remedies"][path[1]] if part == _REMEDY else content[str(path[0])] if path else content
        path = (*path, field)
        value = row.text(_VALUE) if field in _TEXTS else sheet.number(row, _VALUE)
        if table and field in (*_BY_NAME, "among", "helped"):
            column = _TARGET if field in _BY_NAME else _VALUE
            table.rows_of(row.text(column), _cell(sheet, row, column))
        if field in _BY_NAME:
            path = (*path, len(values.setdefault(field, [])))
            values[field].append((row.text(_TARGET), value))
        elif path in origins:
            raise InputError(
                f"{_cell(sheet, row, _SETTING)} repeats the setting in row {origins[path].line}; keep one."
            )
        else:
            values[field] = value
        origins[path] = row

    def place(location: Location) -> str:
        row = origins.get(tuple(location)) or origins.get(tuple(location[:-1]))
        cell = mid_sentence(_cell(sheet, row, _VALUE)) if row else f"the sheet {PLAN_SHEET} of {sheet.name}"
        return f"the {row.text(_SETTING).lower() if row else 'list of remedies'} in {cell}"

    return validated(Plan, content, place) if rows else None
