"""A lesson's market on the market's own pages, and the way back to the one that it replaced."""

from dataclasses import dataclass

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

_SLOT = "_set_aside"


@dataclass(frozen=True)
class _SetAside:
    work: state.Work
    lessons_origin: Scenario


def _set_aside() -> state.Work | None:
    """The visitor's own market, for as long as the one on show is a lesson's or an edit of it."""
    aside: _SetAside | None = st.session_state.get(_SLOT)
    now = state.work()
    return aside.work if aside and now.origin == aside.lessons_origin and now.scenario != aside.work.scenario else None


def open_step(step: Step, scenario: Scenario, arrangement: Profile | None) -> None:
    """Go to the page that draws what the step draws, on the step's own arrangement if it has one."""
    own = _set_aside() or state.work()
    state.start_from(scenario, presets().get(step.market))
    st.session_state[_SLOT] = _SetAside(own, state.work().origin)
    page = "robustness" if step.show == "edits" else "market"
    if step.show in ("exposure", "bands"):
        page = "exposure"
        Form(page, ExposureView).update(view="shares", arrangement=arrangement or ())
    elif arrangement:
        page = "equilibria"
        Form(page, EquilibriaView).update(view="moves", arrangement=arrangement)
    st.switch_page(page_file(page))


def way_back(page: str) -> None:
    if (own := _set_aside()) is None:
        st.session_state.pop(_SLOT, None)
        return
    name = provenance.heading(own.scenario)
    with st.container(key="set_aside", horizontal=True, vertical_alignment="center"):
        st.info(show.escape(f"The lesson's market has replaced the one you had{f', {quoted(name)}' * bool(name)}."))
        if page == "lessons":
            widgets.once("Bring my market back", "restore", state.step_to, own)
        elif st.button("Back to the lesson and my market", key="restore"):
            state.step_to(own)
            st.switch_page(page_file("lessons"))
        widgets.once("Keep this one", "keep_lessons", st.session_state.pop, _SLOT, None, type="tertiary")
