"""The market as a spreadsheet. Its cells are text, read like a file's. A draft not in use stays as typed."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import streamlit as st

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.wording import listed
from gtrank.files.cells import letter
from gtrank.files.market_table import to_rows
from gtrank.files.markets.choices import Choices
from gtrank.files.markets.levers import COST_IS_A_SHARE
from gtrank.files.markets.reading import read
from gtrank.files.markets.source import from_cells
from gtrank.model.edits import with_items_renamed
from gtrank.model.faults import MOST_TOPICS
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.words import capital, editable
from gtrank.ui import show, state, widgets
from gtrank.ui.spare_tactics import with_tactics_of

_FEWEST_COLUMNS = MOST_TOPICS + 4  # so that a paste of any market fits, with its names, items, costs and boosts
Cells = list[list[str]]


@dataclass
class _Sheet:
    """The editor reports edits against `base`, so that stays fixed, and the cursor in place, while a visitor types.

    `hold` says why the draft is not in use, and `pasted` is the draft without what a paste left of the old table.
    `place` says where it was last typed in.
    """

    number: int
    market: object
    base: Cells
    draft: Cells
    edited: set[tuple[int, int]] = field(default_factory=set)
    hold: str = ""
    pasted: Cells | None = None
    notices: str = ""
    place: str = ""

    @property
    def key(self) -> str:
        return f"cells_{self.number}"

    @property
    def letters(self) -> list[str]:
        return list(map(letter, range(len(self.base[0]))))


def _numbers(scenario: Scenario) -> object:
    """What the grid shows of a scenario."""
    return scenario.topics, scenario.publishers


def _start(scenario: Scenario) -> _Sheet:
    rows = [[cell if isinstance(cell, str) else editable(cell) for cell in row] for row in to_rows(scenario)]
    cells = [row + [""] * max(2, _FEWEST_COLUMNS - len(row)) for row in rows]
    last: _Sheet | None = st.session_state.get("_sheet")
    st.session_state["_sheet"] = sheet = _Sheet(last.number + 1 if last else 0, _numbers(scenario), cells, cells)
    return sheet


def _sheet(scenario: Scenario) -> _Sheet:
    sheet: _Sheet | None = st.session_state.get("_sheet")
    if sheet is None or (sheet.market != _numbers(scenario) and not sheet.hold):
        return _start(scenario)
    if sheet.key not in st.session_state:  # the editor was off screen and has forgotten its edits
        sheet.number, sheet.base, sheet.edited = sheet.number + 1, sheet.draft, set()
    return sheet


def _take_edits(sheet: _Sheet, place: str) -> None:
    if (edits := st.session_state.get(sheet.key)) is None or sheet is not st.session_state["_sheet"]:
        return
    letters = sheet.letters
    kept = [
        (row, edits["edited_rows"].get(index, {}))
        for index, row in enumerate(sheet.base)
        if index not in edits["deleted_rows"]
    ] + [([""] * len(letters), added) for added in edits["added_rows"]]
    draft = [[typed.get(letter, cell) or "" for letter, cell in zip(letters, row, strict=True)] for row, typed in kept]
    edited = {(i, j) for i, (_, typed) in enumerate(kept) for j, letter in enumerate(letters) if letter in typed}
    is_same_length = len(draft) >= len(sheet.draft)
    fresh = {
        (i, j)
        for i, j in edited
        if is_same_length and draft[i][j] and ((i, j) not in sheet.edited or sheet.draft[i][j] != draft[i][j])
    }
    sheet.draft, sheet.edited, sheet.place = draft, edited, place
    if not _asks_about_leftovers(sheet, fresh):
        _use(sheet)


def _asks_about_leftovers(sheet: _Sheet, fresh: set[tuple[int, int]]) -> bool:
    """Whether a table with names was pasted at the top left, and old rows or columns stick out from under it."""
    rows, columns = ({cell[axis] for cell in fresh} for axis in (0, 1))
    if len(rows) < 2 or len(columns) < 2 or min(columns) > 0 or min(rows) > 2:
        return False
    height, width = max(rows) + 1, max(columns) + 1
    left = [row[0] for row in sheet.draft[height:] if any(row)] + [name for name in sheet.draft[0][width:] if name]
    if left:
        sheet.pasted = [row[:width] + [""] * (len(row) - width) for row in sheet.draft[:height]]
        names = listed(map(quoted, dict.fromkeys(left)), 5)
        sheet.hold = f"What you pasted is smaller than the table, and leaves {names} from before."
    return bool(left)


def _use(sheet: _Sheet) -> None:
    sheet.pasted = None
    try:
        opened = read(from_cells(sheet.draft), Choices(literal=True)).opened()
        typed = state.under_present_rules(opened).model_copy(update={"title": state.scenario().title})
        typed = with_tactics_of(state.scenario(), typed)
        state.replace(with_items_renamed(state.scenario(), typed))
    except InputError as error:
        sheet.hold = capital(str(error))
    else:
        notices = capital(" ".join((*opened.notices, *_ruinous(state.scenario()))))
        sheet.market, sheet.hold, sheet.notices = _numbers(typed), "", notices


def _ruinous(scenario: Scenario) -> list[str]:
    """A file with such a cost is refused. The grid must hold any scenario, so it only points the cost out."""
    names = [quoted(publisher.name) for publisher in scenario.publishers if np.max(publisher.cost) > 1]
    return [f"No page can earn back the cost above 1 of {listed(names, 3)}: {COST_IS_A_SHARE}."] if names else []


def _use_only_the_paste(sheet: _Sheet) -> None:
    if sheet.pasted:
        sheet.number, sheet.base, sheet.draft, sheet.edited = sheet.number + 1, sheet.pasted, sheet.pasted, set()
        _use(sheet)


def _discard() -> None:
    _start(state.scenario())


def grid(scenario: Scenario, place: str) -> None:
    """`place` completes "the grid ...", for a reminder on another view."""
    sheet = _sheet(scenario)
    cells = pd.DataFrame(sheet.base, columns=sheet.letters, index=range(1, len(sheet.base) + 1), dtype=str)
    st.caption(
        "Type or paste over any cells. Row 1 names the topics; qualities run from 0 to 1. "
        "Fill a spare column to add a topic, or the bottom row to add a publisher. Clear one to remove it. "
        "Columns named Cost and Boost, with no demand, set those."
    )
    widths = {
        c: st.column_config.TextColumn(width=min(260, 45 + 7 * max(map(len, cells[c]), default=0))) for c in cells
    }
    st.data_editor(
        cells,
        key=sheet.key,
        on_change=_take_edits,
        args=(sheet, place),
        num_rows="dynamic",
        hide_index=False,
        column_config=widths,
        placeholder="",
    )
    with st.container(key="grid_fault"):
        if sheet.hold:
            _held(sheet, scenario)
            show.bring_into_view("grid_fault", sheet.hold)
        elif sheet.notices:
            st.info(show.escape(sheet.notices))


def _held(sheet: _Sheet, scenario: Scenario) -> None:
    moved_on = " The market has changed since you typed this, and the grid would replace it."
    st.warning(show.escape(f"Not in use yet. {sheet.hold}{moved_on if sheet.market != _numbers(scenario) else ''}"))
    with st.container(horizontal=True):
        if sheet.pasted:
            widgets.once("Use only what I pasted", "grid_only", _use_only_the_paste, sheet, type="primary")
            widgets.once("Keep those too", "grid_keep", _use, sheet)
        widgets.once("Discard my changes", "grid_discard", _discard)


def reminder() -> None:
    """For views without the grid: its draft is not what the figures are made from."""
    sheet: _Sheet | None = st.session_state.get("_sheet")
    with st.container(key="grid_reminder"):
        if sheet and sheet.hold:
            text = f"These figures do not use what you typed in the grid {sheet.place}. {sheet.hold}"
            st.warning(show.escape(text))
            widgets.once("Discard that draft", "grid_forget", _discard)
