"""A market's numbers beside a lesson or a game."""

import streamlit as st

from gtrank.content.lesson_words import USUAL, Wording
from gtrank.model.scenario import Scenario
from gtrank.report.classroom import market_sheet
from gtrank.report.scenes.lessons import sheet
from gtrank.ui import show, widgets


def draw(
    scenario: Scenario, role: int | None = None, legend_of: Scenario | None = None, wording: Wording = USUAL
) -> None:
    """A large market is folded away, but for the rows of the player's own `role`.

    A legend that grew as a slider moved would push that slider from under the finger: `legend_of` keeps it still.
    """
    is_large = market_sheet.is_large(scenario)
    label = show.escape(wording.say("numbers"))
    if not is_large:
        show.part(sheet(scenario), "sheet")
    elif role is not None and len(scenario.publishers[role].rows) <= market_sheet.MOST_ROWS:
        st.html(str(sheet(scenario, role)))
    if is_large and (fold := widgets.fold(label, "market_table")):
        fold.html(str(sheet(scenario)))
    with st.container(key="legend"):
        show.caption(wording.own("legend") or market_sheet.legend(legend_of or scenario))
