"""Bringing a market or a table of visits in, from a file or from pasted text, and showing how it was read."""

import time
from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

import streamlit as st

from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.files.market_table import ForForecastError
from gtrank.files.markets.choices import Choices
from gtrank.files.markets.reader import Reading
from gtrank.files.markets.source import Source, parse_text
from gtrank.files.scenario_json import MOST_BYTES
from gtrank.files.tables import is_table
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.words import capital
from gtrank.report.table_preview import preview
from gtrank.ui import show, upload, widgets
from gtrank.ui.forecast import offer
from gtrank.ui.table_choices import Choose

PASTED = "the pasted table"
Found = TypeVar("Found", bound=Reading)
Result = TypeVar("Result", Scenario, Outlets)


@dataclass(frozen=True)
class Table(Generic[Found]):
    source: Source
    asked: Choices
    reading: Found


@dataclass
class Arrival(Generic[Found, Result]):
    """The last thing brought in: at which uploader, what came of it, and on which page that was first shown.

    `result` is None when it was refused, or waits for a choice. `offered` is the file, if it seems meant for Forecast.
    """

    place: str
    report: str = ""
    result: Result | None = None
    table: Table[Found] | None = None
    offered: offer.File | None = None
    page: str = ""
    time: float = field(default_factory=time.time)


def _sentence(message: object) -> str:
    """A message may begin with the file's name, whose case must stay."""
    return capital(str(message)) if str(message).startswith(PASTED) else str(message)


class Importer(ABC, Generic[Found, Result]):
    """A subclass says what a table is read as. `noun` is what the visitor calls the result."""

    noun: str

    @abstractmethod
    def parse(self, data: bytes, name: str) -> Source: ...

    @abstractmethod
    def read(self, source: Source, choices: Choices) -> Found: ...

    @abstractmethod
    def adopt_table(self, source: Source, reading: Found) -> tuple[str, Result]:
        """Make it the visitor's, and return the report with it. Raises the reading's problem."""

    @abstractmethod
    def adopt_saved(self, data: bytes, name: str) -> tuple[str, Result]:
        """The same, for a file that is no table."""

    @abstractmethod
    def is_in_use(self, result: Result) -> bool: ...

    @abstractmethod
    def draw_choices(self, reading: Found, asked: Choices, choose: Choose) -> None: ...

    @property
    def arrival(self) -> Arrival[Found, Result]:
        arrival: Arrival[Found, Result] = st.session_state.get(f"_arrival_{self.noun}") or Arrival("")
        return arrival

    def _arrive(self, arrival: Arrival[Found, Result]) -> None:
        st.session_state[f"_arrival_{self.noun}"] = arrival

    def _refuse(self, arrival: Arrival[Found, Result], error: InputError, file: offer.File | None) -> None:
        if isinstance(error, ForForecastError):
            report, table = f"{_sentence(error.finding)} {error.rest}".strip(), arrival.table if error.rest else None
            self._arrive(replace(arrival, report=report, result=None, table=table, offered=file))
        else:
            self._arrive(replace(arrival, report=_sentence(error), result=None))

    def _read(self, arrival: Arrival[Found, Result], source: Source, asked: Choices, file: offer.File | None) -> None:
        arrival = replace(arrival, table=Table(source, asked, found := self.read(source, asked)))
        try:
            report, result = self.adopt_table(source, found)
        except InputError as error:
            self._refuse(arrival, error, file)
        else:
            self._arrive(replace(arrival, report=report, result=result))

    def take(self, place: str, name: str, content: bytes | str) -> None:
        try:
            if isinstance(content, bytes) and not is_table(name):
                self._arrive(Arrival(place, *self.adopt_saved(content, name)))
            else:
                source = parse_text(content, name) if isinstance(content, str) else self.parse(content, name)
                self._read(Arrival(place), source, Choices(), (name, content))
        except InputError as error:
            self._refuse(Arrival(place), error, (name, content))

    def uploader(self, label: str, place: str) -> None:
        """The drop zone. Any kind of file may be dropped, so that one which gtrank cannot read is told why."""
        upload.drop_zone(label, place, lambda files: self.take(place, *next(iter(files.items()))), MOST_BYTES)

    def paste_box(self, place: str) -> None:
        with st.form("paste", border=False):
            st.text_area("Copy the cells in your spreadsheet, header included, and paste them here", key="pasted")
            st.form_submit_button(
                "Use this table", on_click=lambda: self.take(place, PASTED, st.session_state["pasted"])
            )

    def status(self, place: str, *, is_aside: bool = False) -> None:
        """What came of the last file, for under the uploader that took it. One that `is_aside` is not by the panel."""
        arrival = self.arrival
        with st.container(key=f"{place}_status"):
            if arrival.place != place:
                return
            where = " The page shows how it was read." if is_aside and arrival.table is not None else ""
            if arrival.result is None:
                show.problem(f"{arrival.report} Your {self.noun} is unchanged.{where}")
                if arrival.offered:
                    offer.button(arrival.offered, place)
            elif self.is_in_use(arrival.result):
                st.success(show.escape(arrival.report + where), icon=":material/check:")
            if is_aside or arrival.table is None:
                show.bring_into_view(f"{place}_status", arrival.time)

    def panel(self, place: str, page: str, *, is_aside: bool = False) -> None:
        """The table as it was understood. Once it gives a result, it stays on the page where it arrived."""
        arrival = self.arrival
        with st.container(key=f"{place}_reading"):
            if arrival.place != place or arrival.table is None:
                return
            arrival.page = arrival.page or page
            if arrival.result is None or arrival.page == page:
                with st.container(border=True, key="table_reading"):
                    self._panel(replace(arrival, page=page), arrival.table, is_aside)
                show.bring_into_view("table_reading", arrival.time)

    def _panel(self, arrival: Arrival[Found, Result], table: Table[Found], is_aside: bool) -> None:
        def choose(asked: Choices) -> None:
            self._read(arrival, table.source, asked, arrival.offered)

        found: Reading = table.reading
        result = arrival.result
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            sheet = f", sheet {isolated(found.choices.sheet)}," if found.choices.sheet else ""
            st.markdown(f"**{show.escape(f'How {isolated(table.source.name)}{sheet} was read')}**", width="stretch")
            widgets.once("Close" if result else "Discard", "table_close", self._arrive, Arrival(""))
        with st.container():
            if result is None and is_aside:
                show.problem(f"Not in use yet. {arrival.report}")
            if result and not self.is_in_use(result):
                st.warning(
                    f"The {self.noun} on this page has changed since. Any choice here replaces it with this table."
                )
                widgets.button("Use this table again", "table_again", choose, table.asked)
        cells, controls = st.columns(2, gap="medium") if found.rows else [st.container()] * 2
        with cells.container(key="table_notes", gap="xsmall"):
            if found.rows:
                st.html(str(preview(found)))
            title: str = result.title if result and found.title else found.title
            notes = [*([f"The title is {isolated(title)}."] if title else []), *(note.text for note in found.notices)]
            for note in notes or (["Nothing was left out or assumed."] if result else []):
                st.text(_sentence(note))
        with controls:
            self.draw_choices(table.reading, table.asked, choose)
