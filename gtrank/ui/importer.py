"""Bringing a market in."""

import streamlit as st

from gtrank.basics.user_text import isolated
from gtrank.content.provenance import without_a_stale_title
from gtrank.files.market_table import Opened
from gtrank.files.markets.choices import Choices
from gtrank.files.markets.reader import title_from
from gtrank.files.markets.reading import MarketReading, read
from gtrank.files.markets.source import Source, parse
from gtrank.files.opening import open_bytes
from gtrank.files.policy_view import PolicyView
from gtrank.files.saved_question import saved_question
from gtrank.model.scenario import Scenario
from gtrank.report.policy.policy_text import sides
from gtrank.ui import market_picker, show, state, table_choices
from gtrank.ui.arrivals import PASTED, Importer
from gtrank.ui.form import Form

SIDEBAR, POLICY = "open", "upload"  # the two uploaders' keys
_PAGE, POLICY_PAGE = "_page_of_the_sidebar", "policy"


def _adopt(opened: Opened, name: str, source: Source | None = None) -> str:
    """Make it the visitor's market, and return the report. A table with no title is named after its file."""
    scenario, form = state.under_present_rules(opened), Form("policy", PolicyView)
    saved, notices = saved_question(source, scenario) if source else (None, ())
    scenario = without_a_stale_title(scenario) if opened.rules else scenario
    if source and not (scenario.title or saved or name == PASTED):
        scenario = scenario.model_copy(update={"title": title_from(name)})
    settings, rules, table = form.value.for_another_market(), "", scenario
    if saved:
        settings = saved.model_copy(update={"view": "compare" if settings.view == "question" else settings.view})
        rules = f"Policy now has its Before, and its question: {saved.asked.title}"
    elif not opened.has_rules:
        if settings.question and st.session_state.get(_PAGE) == POLICY_PAGE:
            scenario, settings = form.value.asked_of_table(table, state.scenario())
        rules = f"The ranker{', the tactics' if scenario.tactics else ''} and the rules are as you had them."
        if scenario != table:
            rules = f"To ask the question, After has {sides(table, scenario)[1]}; you can change that at the top."
    state.start_from(scenario, asked=None if scenario == table else settings.asked)
    form.replace(settings)
    return " ".join(filter(None, (f"Opened {isolated(name)}: {market_picker.size(scenario)}.", rules, *notices)))


class _Markets(Importer[MarketReading, Scenario]):
    noun = "market"

    def parse(self, data: bytes, name: str) -> Source:
        return parse(data, name)

    def read(self, source: Source, choices: Choices) -> MarketReading:
        return read(source, choices)

    def adopt_table(self, source: Source, reading: MarketReading) -> tuple[str, Scenario]:
        return _adopt(reading.opened(), source.name, source), state.scenario()

    def adopt_saved(self, data: bytes, name: str) -> tuple[str, Scenario]:
        opened = open_bytes(data, name)
        return " ".join((_adopt(opened, name), *opened.notices)), state.scenario()

    def is_in_use(self, result: Scenario) -> bool:
        return result.market == state.scenario().market

    def draw_choices(self, reading: MarketReading, asked: Choices, choose: table_choices.Choose) -> None:
        table_choices.of_market(reading, asked, choose)


_MARKETS = _Markets()
uploader = _MARKETS.uploader


def paste_box() -> None:
    _MARKETS.paste_box(POLICY)


def status(place: str) -> None:
    _MARKETS.status(place, is_aside=place == SIDEBAR)


def reading(place: str, page: str) -> None:
    if place == SIDEBAR:
        st.session_state[_PAGE] = page
    _MARKETS.panel(place, page, is_aside=place == SIDEBAR)


def reminder() -> None:
    """For other views: a table that still waits for a choice on the Policy page."""
    arrival = _MARKETS.arrival
    with st.container(key="table_reminder"):
        if arrival.place == POLICY and arrival.table and arrival.result is None:
            name = isolated(arrival.table.source.name)
            text = f"These figures do not use {name} yet. Finish or discard it in Policy, Your market."
            st.warning(show.escape(text))
