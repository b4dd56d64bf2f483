"""The market as a spreadsheet. Its cells are text, read like a file's, and a draft with a fault stays as typed."""

from dataclasses import dataclass
from string import ascii_uppercase

import pandas as pd
import streamlit as st

from gtrank.errors import InputError
from gtrank.files.market_table import to_rows
from gtrank.files.markets import Choices, from_cells, read
from gtrank.model.edits import changed
from gtrank.model.scenario import MOST_TOPICS, Scenario
from gtrank.report.words import capital
from gtrank.ui import show, state

_LETTERS = list(ascii_uppercase[: MOST_TOPICS + 2])


@dataclass
class _Sheet:
    """The editor reports edits against `base`, so that stays fixed, and the cursor in place, while a visitor types."""

    number: int
    market: object
    base: list[list[str]]
    draft: list[list[str]]
    fault: str = ""

    @property
    def key(self) -> str:
        return f"cells_{self.number}"


def _market(scenario: Scenario) -> object:
    return scenario.topics, scenario.publishers


def _sheet(scenario: Scenario) -> _Sheet:
    sheet: _Sheet | None = st.session_state.get("_sheet")
    if sheet is None or sheet.market != _market(scenario):
        rows = [[c if isinstance(c, str) else repr(c).removesuffix(".0") for c in row] for row in to_rows(scenario)]
        cells = [row + [""] * (len(_LETTERS) - len(row)) for row in rows]
        sheet = _Sheet(sheet.number + 1 if sheet else 0, _market(scenario), cells, cells)
    elif sheet.key not in st.session_state:  # the editor was off screen and has forgotten its edits
        sheet.number, sheet.base = sheet.number + 1, sheet.draft
    st.session_state["_sheet"] = sheet
    return sheet


def _apply(sheet: _Sheet) -> None:
    edits = st.session_state[sheet.key]
    kept = [
        dict(zip(_LETTERS, row, strict=True)) | edits["edited_rows"].get(index, {})
        for index, row in enumerate(sheet.base)
        if index not in edits["deleted_rows"]
    ]
    sheet.draft = [[row.get(letter) or "" for letter in _LETTERS] for row in (*kept, *edits["added_rows"])]
    try:
        opened = read(from_cells(sheet.draft), Choices(literal=True)).opened()
        state.replace(changed(state.under_present_rules(opened, ""), ("title",), state.scenario().title))
    except InputError as error:
        sheet.fault = f"Not applied yet. {capital(str(error))}"
    else:
        sheet.market, sheet.fault = _market(state.scenario()), capital(" ".join(opened.notices))


def grid(scenario: Scenario) -> None:
    sheet = _sheet(scenario)
    cells = pd.DataFrame(sheet.base, columns=_LETTERS, index=range(1, len(sheet.base) + 1), dtype=str)
    st.caption(
        "Type or paste over any cells. Row 1 names the topics; qualities run from 0 to 1. "
        "Fill a spare column to add a topic, or the bottom row to add a publisher. Clear one to remove it."
    )
    widths = {
        c: st.column_config.TextColumn(width=min(260, 45 + 7 * max(map(len, cells[c]), default=0))) for c in cells
    }
    st.data_editor(
        cells,
        key=sheet.key,
        on_change=_apply,
        args=(sheet,),
        num_rows="dynamic",
        hide_index=False,
        column_config=widths,
        placeholder="",
    )
    with st.container(key="grid_fault"):
        if sheet.fault:
            st.warning(show.escape(sheet.fault))
