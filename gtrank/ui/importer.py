"""Bringing a market in, from a file or from pasted text, and showing how its table was read."""

from dataclasses import dataclass, replace
from pathlib import PurePath

import streamlit as st

from gtrank.errors import InputError
from gtrank.files.market_table import Opened
from gtrank.files.markets import Choices, Reading, Source, parse, parse_text, read
from gtrank.files.opening import open_bytes
from gtrank.files.tables import is_table
from gtrank.files.text import MEGABYTE
from gtrank.model.scenario import LONGEST_TITLE, Scenario
from gtrank.report.table_preview import preview
from gtrank.report.words import capital, counted
from gtrank.ui import show, state, table_choices, upload, widgets
from gtrank.user_text import isolated

SIDEBAR, POLICY = "open", "upload"  # the two uploaders' keys
_PASTED = "the pasted table"


@dataclass(frozen=True)
class _Table:
    """A table under the visitor's choices. `fault` says why it gives no market."""

    source: Source
    asked: Choices
    reading: Reading
    fault: str
    market: Scenario | None


@dataclass
class _Arrival:
    """The last thing brought in: at which uploader, what came of it, and on which page that was first shown."""

    place: str
    report: str = ""
    is_refused: bool = False
    table: _Table | None = None
    page: str = ""


def _arrival() -> _Arrival:
    arrival: _Arrival = st.session_state.get("_arrival") or _Arrival("")
    return arrival


def _arrive(arrival: _Arrival) -> None:
    st.session_state["_arrival"] = arrival


def _adopt(opened: Opened, name: str) -> str:
    """Make it the visitor's market, and return the report. A table with no title is named after its file."""
    scenario = state.under_present_rules(opened)
    if not (scenario.title or opened.has_rules or name == _PASTED):
        stem = "".join(c for c in " ".join(PurePath(name).stem.split()) if c.isprintable())
        scenario = scenario.model_copy(update={"title": stem[:LONGEST_TITLE]})
    state.start_from(scenario)
    size = f"{counted(len(scenario.publishers), 'publisher')} and {counted(len(scenario.topics), 'topic')}"
    return f"Opened {isolated(name)}: {size}." + " The ranker and the rules are as you had them." * (
        not opened.has_rules
    )


def _read(place: str, source: Source, asked: Choices, page: str = "") -> None:
    reading = read(source, asked)
    try:
        report = _adopt(reading.opened(), source.name)
    except InputError as error:
        report = capital(str(error)) if source.name == _PASTED else str(error)
        _arrive(_Arrival(place, report, True, _Table(source, asked, reading, report, None), page))
    else:
        _arrive(_Arrival(place, report, False, _Table(source, asked, reading, "", state.scenario()), page))


def _take(place: str, name: str, content: bytes | str) -> None:
    try:
        if isinstance(content, str):
            _read(place, parse_text(content, name), Choices())
        elif is_table(name):
            _read(place, parse(content, name), Choices())
        else:
            opened = open_bytes(content, name)
            _arrive(_Arrival(place, " ".join((_adopt(opened, name), *opened.notices))))
    except InputError as error:
        _arrive(_Arrival(place, capital(str(error)) if name == _PASTED else str(error), True))


def uploader(label: str, place: str) -> None:
    """The drop zone. Any kind of file may be dropped, so that one which gtrank cannot read is told why."""
    upload.inbox(label, place, lambda files: _take(place, *next(iter(files.items()))), MEGABYTE)


def paste_box() -> None:
    with st.form("paste", border=False):
        st.text_area("Copy the cells in your spreadsheet, header included, and paste them here", key="pasted")
        st.form_submit_button("Use this table", on_click=lambda: _take(POLICY, _PASTED, st.session_state["pasted"]))


def status(place: str) -> None:
    """What came of the last file, for under the uploader that took it."""
    arrival = _arrival()
    with st.container(key=f"{place}_status"):
        if arrival.place != place or not arrival.report:
            return
        where = " The page behind this menu shows how it was read." * (place == SIDEBAR and arrival.table is not None)
        if arrival.is_refused:
            show.problem(f"{arrival.report} Your market is unchanged.{where}")
        else:
            st.success(show.escape(arrival.report + where), icon=":material/check:")


def reading(place: str, page: str) -> None:
    """The table as it was understood. Once it gives a market, it stays on the page where it arrived."""
    arrival = _arrival()
    with st.container(key=f"{place}_reading"):
        if arrival.place != place or (table := arrival.table) is None:
            return
        arrival.page = arrival.page or page
        if table.fault or arrival.page == page:
            with st.container(border=True, key="table_reading"):
                _panel(replace(arrival, page=page), table)


def _panel(arrival: _Arrival, table: _Table) -> None:
    def choose(asked: Choices) -> None:
        _read(arrival.place, table.source, asked, arrival.page)

    found, now = table.reading, state.scenario()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        sheet = f", sheet {isolated(found.sheet)}," if found.sheet else ""
        st.markdown(f"**{show.escape(f'How {isolated(table.source.name)}{sheet} was read')}**", width="stretch")
        widgets.once("Discard" if table.fault else "Close", "table_close", _arrive, _Arrival(""))
    with st.container(key="table_notes", gap="xsmall"):
        if table.fault and arrival.place == SIDEBAR:
            show.problem(f"Not in use yet. {table.fault}")
        if table.market and (table.market.topics, table.market.publishers) != (now.topics, now.publishers):
            st.warning("The market on this page has changed since. Any choice here replaces it with this table.")
            widgets.button("Use this table again", "table_again", choose, table.asked)
        notes = [f"The title is {isolated(found.title)}."] * bool(found.title) + [own.text for own in found.notices]
        for note in notes or ["Nothing was left out or assumed."] * (not table.fault):
            st.text(note[:1].upper() + note[1:] if note.startswith(_PASTED) else note)
    cells, controls = st.columns(2, gap="medium") if found.rows else [st.container()] * 2
    if found.rows:
        cells.html(str(preview(found)))
    with controls:
        table_choices.draw(found, table.asked, choose)


def reminder() -> None:
    """For other views: a table that still waits for a choice on the Policy page."""
    arrival = _arrival()
    with st.container(key="table_reminder"):
        if arrival.place == POLICY and arrival.table and arrival.table.fault:
            name = isolated(arrival.table.source.name)
            st.warning(
                show.escape(f"These figures do not use {name} yet. Finish or discard it in Policy, Your market.")
            )
