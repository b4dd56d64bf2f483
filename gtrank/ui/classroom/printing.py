"""The worksheet and its answer key."""

from functools import partial

import streamlit as st

from gtrank.analysis.market.compare import compare
from gtrank.analysis.policy.assessment import proposal
from gtrank.basics.wording import counted
from gtrank.files.market_views import LessonsView
from gtrank.report.classroom.worksheet import exercises, is_for_paper, worksheet
from gtrank.report.drawing.words import setting
from gtrank.report.scenes.results import market_of
from gtrank.ui import market_picker, results, show
from gtrank.ui.form import Form
from gtrank.ui.market import open_market


def view(form: Form[LessonsView]) -> None:
    market = open_market("What can students work out on paper?")
    ranking = proposal(market.scenario)
    policy = results.shared.solution(market.scenario.under(ranking))
    comparison = compare(results.shared.solution(market_of(market.scenario)), policy)
    scenario, questions = market.scenario, counted(len(exercises(comparison)), "question")
    if not is_for_paper(scenario):
        market.answer(
            f"{questions} on this market, printed whole. With {market_picker.size(scenario)} they need a spreadsheet; "
            "for paper, choose a smaller market."
        )
    else:
        market.answer(
            f"{questions} on this market. They use the best result first, which can be worked by hand, until the "
            f"last asks for a prediction about {setting(ranking)}."
        )
    with st.container(horizontal=True):
        for label, name, with_key in (
            ("Worksheet", "worksheet", False),
            ("Worksheet with answer key", "worksheet-key", True),
        ):
            show.download(label, partial(worksheet, comparison, with_key), f"{name}.html", name, mime="text/html")
    st.caption("Open the file and print it from your browser. The key starts on a new sheet.")
    show.document(worksheet(comparison, False), "The worksheet")
