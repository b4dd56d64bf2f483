"""Bringing a market in, from a file or from pasted text, and showing how its table was read."""

import time
from dataclasses import dataclass, field, replace
from pathlib import PurePath

import streamlit as st

from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.content.provenance import without_a_stale_title
from gtrank.files.market_table import Opened
from gtrank.files.markets.choices import Choices
from gtrank.files.markets.reading import Reading, read
from gtrank.files.markets.source import Source, parse, parse_text
from gtrank.files.opening import open_bytes
from gtrank.files.policy_view import PolicyView
from gtrank.files.saved_question import saved_question
from gtrank.files.scenario_json import MOST_BYTES
from gtrank.files.tables import is_table
from gtrank.model.scenario import LONGEST_TITLE, Scenario
from gtrank.report.drawing.words import capital
from gtrank.report.policy.policy_text import sides
from gtrank.report.table_preview import preview
from gtrank.ui import market_picker, show, state, table_choices, upload, widgets
from gtrank.ui.form import Form

SIDEBAR, POLICY = "open", "upload"  # the two uploaders' keys
_PASTED = "the pasted table"
_PAGE, POLICY_PAGE = "_page_of_the_sidebar", "policy"


@dataclass(frozen=True)
class _Table:
    source: Source
    asked: Choices
    reading: Reading


@dataclass
class _Arrival:
    """The last thing brought in: at which uploader, what came of it, and on which page that was first shown.

    `market` is None when it was refused, or waits for a choice.
    """

    place: str
    report: str = ""
    market: Scenario | None = None
    table: _Table | None = None
    page: str = ""
    time: float = field(default_factory=time.time)

    @property
    def is_in_use(self) -> bool:
        return self.market is not None and self.market.market == state.scenario().market


def _arrival() -> _Arrival:
    arrival: _Arrival = st.session_state.get("_arrival") or _Arrival("")
    return arrival


def _arrive(arrival: _Arrival) -> None:
    st.session_state["_arrival"] = arrival


def _adopt(opened: Opened, name: str, source: Source | None = None) -> str:
    """Make it the visitor's market, and return the report. A table with no title is named after its file."""
    scenario, form = state.under_present_rules(opened), Form("policy", PolicyView)
    saved, notices = saved_question(source, scenario) if source else (None, ())
    scenario = without_a_stale_title(scenario) if opened.rules else scenario
    if source and not (scenario.title or saved or name == _PASTED):
        stem = "".join(c for c in " ".join(PurePath(name).stem.split()) if c.isprintable())
        scenario = scenario.model_copy(update={"title": stem[:LONGEST_TITLE]})
    settings, rules, table = form.value.for_another_market(), "", scenario
    if saved:
        settings = saved.model_copy(update={"view": "compare" if settings.view == "question" else settings.view})
        rules = f"Policy now has its Before, and its question: {saved.asked.title}"
    elif not opened.has_rules:
        if settings.question and st.session_state.get(_PAGE) == POLICY_PAGE:
            scenario, settings = form.value.asked_of_table(table, state.scenario())
        rules = "The ranker and the rules are as you had them."
        if scenario != table:
            rules = f"To ask the question, After has {sides(table, scenario)[1]}; you can change that at the top."
    state.start_from(scenario, asked=None if scenario == table else settings.asked)
    form.replace(settings)
    return " ".join(filter(None, (f"Opened {isolated(name)}: {market_picker.size(scenario)}.", rules, *notices)))


def _sentence(message: object) -> str:
    """A message may begin with the file's name, whose case must stay."""
    return capital(str(message)) if str(message).startswith(_PASTED) else str(message)


def _read(arrival: _Arrival, source: Source, asked: Choices) -> None:
    arrival = replace(arrival, table=_Table(source, asked, found := read(source, asked)))
    try:
        _arrive(replace(arrival, report=_adopt(found.opened(), source.name, source), market=state.scenario()))
    except InputError as error:
        _arrive(replace(arrival, report=_sentence(error), market=None))


def _take(place: str, name: str, content: bytes | str) -> None:
    try:
        if isinstance(content, str):
            _read(_Arrival(place), parse_text(content, name), Choices())
        elif is_table(name):
            _read(_Arrival(place), parse(content, name), Choices())
        else:
            opened = open_bytes(content, name)
            _arrive(_Arrival(place, " ".join((_adopt(opened, name), *opened.notices)), state.scenario()))
    except InputError as error:
        _arrive(_Arrival(place, _sentence(error)))


def uploader(label: str, place: str) -> None:
    """The drop zone. Any kind of file may be dropped, so that one which gtrank cannot read is told why."""
    upload.drop_zone(label, place, lambda files: _take(place, *next(iter(files.items()))), MOST_BYTES)


def paste_box() -> None:
    with st.form("paste", border=False):
        st.text_area("Copy the cells in your spreadsheet, header included, and paste them here", key="pasted")
        st.form_submit_button("Use this table", on_click=lambda: _take(POLICY, _PASTED, st.session_state["pasted"]))


def status(place: str) -> None:
    """What came of the last file, for under the uploader that took it."""
    arrival = _arrival()
    with st.container(key=f"{place}_status"):
        if arrival.place != place:
            return
        where = " The page shows how it was read." if place == SIDEBAR and arrival.table is not None else ""
        if arrival.market is None:
            show.problem(f"{arrival.report} Your market is unchanged.{where}")
        elif arrival.is_in_use:
            st.success(show.escape(arrival.report + where), icon=":material/check:")
        if place == SIDEBAR or arrival.table is None:
            show.bring_into_view(f"{place}_status", arrival.time)


def reading(place: str, page: str) -> None:
    """The table as it was understood. Once it gives a market, it stays on the page where it arrived."""
    if place == SIDEBAR:
        st.session_state[_PAGE] = page
    arrival = _arrival()
    with st.container(key=f"{place}_reading"):
        if arrival.place != place or arrival.table is None:
            return
        arrival.page = arrival.page or page
        if arrival.market is None or arrival.page == page:
            with st.container(border=True, key="table_reading"):
                _panel(replace(arrival, page=page), arrival.table)
            show.bring_into_view("table_reading", arrival.time)


def _panel(arrival: _Arrival, table: _Table) -> None:
    def choose(asked: Choices) -> None:
        _read(arrival, table.source, asked)

    found = table.reading
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        sheet = f", sheet {isolated(found.choices.sheet)}," if found.choices.sheet else ""
        st.markdown(f"**{show.escape(f'How {isolated(table.source.name)}{sheet} was read')}**", width="stretch")
        widgets.once("Close" if arrival.market else "Discard", "table_close", _arrive, _Arrival(""))
    with st.container():
        if arrival.market is None and arrival.place == SIDEBAR:
            show.problem(f"Not in use yet. {arrival.report}")
        if arrival.market and not arrival.is_in_use:
            st.warning("The market on this page has changed since. Any choice here replaces it with this table.")
            widgets.button("Use this table again", "table_again", choose, table.asked)
    cells, controls = st.columns(2, gap="medium") if found.rows else [st.container()] * 2
    with cells.container(key="table_notes", gap="xsmall"):
        if found.rows:
            st.html(str(preview(found)))
        title = arrival.market.title if arrival.market and found.title else found.title
        notes = [*([f"The title is {isolated(title)}."] if title else []), *(note.text for note in found.notices)]
        for note in notes or (["Nothing was left out or assumed."] if arrival.market else []):
            st.text(_sentence(note))
    with controls:
        table_choices.draw(found, table.asked, choose)


def reminder() -> None:
    """For other views: a table that still waits for a choice on the Policy page."""
    arrival = _arrival()
    with st.container(key="table_reminder"):
        if arrival.place == POLICY and arrival.table and arrival.market is None:
            name = isolated(arrival.table.source.name)
            text = f"These figures do not use {name} yet. Finish or discard it in Policy, Your market."
            st.warning(show.escape(text))
