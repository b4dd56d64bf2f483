"""Bringing a table of visits in."""

from dataclasses import dataclass

import streamlit as st

from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.content.catalogue import forecast_sample
from gtrank.files.markets.choices import Choices
from gtrank.files.markets.source import Source
from gtrank.files.visits.opening import open_saved, opened, parse_visits
from gtrank.files.visits.reading import VisitsReading, read_visits
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import MOST_REMEDIES, Plan
from gtrank.ui import table_choices
from gtrank.ui.arrivals import PASTED, Importer
from gtrank.ui.forecast import offer, state
from gtrank.ui.site import FORECAST

PLACE = "own_visits"  # the uploader's key
_ADOPTED = "_adopted_visits"


@dataclass(frozen=True)
class _Adopted:
    """The last reading that came into use: the plan that was `wanted`, and what of it `fitted` that table."""

    source: Source
    table: Outlets
    wanted: Plan
    fitted: Plan

    def restored(self, now: Plan) -> Plan:
        """`now`, with what that reading took out of it. What she has changed since stays as she has it."""
        wanted, fitted = ({remedy.name: remedy for remedy in plan.remedies} for plan in (self.wanted, self.fitted))
        remedies = [wanted[remedy.name] if remedy == fitted.get(remedy.name) else remedy for remedy in now.remedies]
        for place, (name, remedy) in enumerate(wanted.items()):
            if name not in (*fitted, *(other.name for other in remedies)) and len(remedies) < MOST_REMEDIES:
                remedies.insert(place, remedy)
        prominence = (self.wanted if now.change.prominence == self.fitted.change.prominence else now).change.prominence
        change = now.change.model_copy(update={"prominence": prominence})
        goal = (self.wanted if now.goal == self.fitted.goal else now).goal
        return now.model_copy(update={"change": change, "remedies": tuple(remedies), "goal": goal})


def _report(name: str, table: Outlets, told: str) -> str:
    size = f"{counted(len(table.outlets), 'outlet')} and {counted(len(table.topics), 'topic')}"
    return f"Opened {isolated(name)}: {size}, {'with' if table.has_money else 'without'} accounts. {told}".strip()


class _Visits(Importer[VisitsReading, Outlets]):
    noun = "table"

    def parse(self, data: bytes, name: str) -> Source:
        return parse_visits(data, name)

    def read(self, source: Source, choices: Choices) -> VisitsReading:
        return read_visits(source, choices)

    def adopt_table(self, source: Source, reading: VisitsReading) -> tuple[str, Outlets]:
        found, before = opened(reading, "" if source.name == PASTED else source.name), state.saved()
        last: _Adopted | None = st.session_state.get(_ADOPTED)
        corrected = last if last and last.source is source and last.table == before.table else None
        plan = corrected.restored(before.plan) if corrected else found.plan
        told = state.adopt(found.table, plan, corrects=corrected is not None)
        fitted = state.saved().plan
        wanted = plan or (fitted if before == forecast_sample() else before.plan)
        st.session_state[_ADOPTED] = _Adopted(source, found.table, wanted, fitted)
        return _report(source.name, found.table, told), found.table

    def adopt_saved(self, data: bytes, name: str) -> tuple[str, Outlets]:
        found = open_saved(data, name)
        return _report(name, found.table, state.adopt(found.table, found.plan)), found.table

    def is_in_use(self, result: Outlets) -> bool:
        return result == state.table()

    def draw_choices(self, reading: VisitsReading, asked: Choices, choose: table_choices.Choose) -> None:
        table_choices.of_visits(reading, asked, choose)


_VISITS = _Visits()


def controls() -> None:
    """The uploader and the paste box."""
    _VISITS.uploader("Upload your visits or a keyword export, as CSV or xlsx, or a saved forecast", PLACE)
    _VISITS.paste_box(PLACE)


def report() -> None:
    """What came of the last file, and how it was read. A file that another page offered is opened first."""
    if file := offer.accepted():
        _VISITS.take(PLACE, *file)
        st.rerun()  # what has been drawn, and what the tab keeps, are of the table before
    _VISITS.status(PLACE)
    _VISITS.panel(PLACE, FORECAST)
