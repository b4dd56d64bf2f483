"""A lesson's market on the market's own pages, and the way back to the one that it replaced."""

import streamlit as st

from gtrank.basics.arrays import Profile
from gtrank.basics.errors import quoted
from gtrank.content import provenance
from gtrank.content.catalogue import presets
from gtrank.content.lesson_files import Step
from gtrank.files.market_views import EquilibriaView, ExposureView
from gtrank.model.scenario import Scenario
from gtrank.ui import show, state, widgets
from gtrank.ui.form import Form
from gtrank.ui.site import page_file


def open_step(step: Step, scenario: Scenario, arrangement: Profile | None) -> None:
    """Go to the page that draws what the step draws, on the step's own arrangement if it has one."""
    state.step_to(state.stand_in(scenario, presets().get(step.market), is_from_lesson=True))
    page = "robustness" if step.show == "edits" else "market"
    if step.show in ("exposure", "bands"):
        page = "exposure"
        Form(page, ExposureView).update(view="shares", arrangement=arrangement or ())
    elif arrangement:
        page = "equilibria"
        Form(page, EquilibriaView).update(view="moves", arrangement=arrangement)
    st.switch_page(page_file(page))


def way_back(page: str) -> None:
    if not state.work().is_from_lesson or (hers := state.stood_in_for()) is None:
        return
    name = provenance.heading(hers.scenario)
    with st.container(key="frame-set-aside", horizontal=True, vertical_alignment="center"):
        st.info(show.escape(f"The lesson's market has replaced the one you had{f', {quoted(name)}' if name else ''}."))
        if page == "lessons":
            widgets.once("Bring my market back", "frame-restore", state.step_to, hers)
        elif st.button("Back to the lesson and my market", key="frame-restore"):
            state.step_to(hers)
            st.switch_page(page_file("lessons"))
        widgets.once("Keep this one", "frame-keep", state.keep_stand_in, type="tertiary")
