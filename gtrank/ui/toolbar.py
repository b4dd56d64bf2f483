"""The strip above every page: the first lesson's offer, the share link and the presentation switch."""

import io

import streamlit as st

from gtrank.content.glossary import tip
from gtrank.files.market_views import LessonsView
from gtrank.files.scenario_json import write_json
from gtrank.files.settings import Settings
from gtrank.ui import address, show, state, widgets
from gtrank.ui.classroom import sandbox
from gtrank.ui.site import HOME, LABS, SCENARIO_PAGES, page_file


def draw(page: str, query: dict[str, str], view: Settings) -> None:
    if page == "lessons":
        st.session_state["_has_seen_lessons"] = True
    with st.container(key="toolbar", horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        with st.container(key="lesson_offer", width="stretch"):
            if page == HOME and not st.session_state.get("_has_seen_lessons") and not state.presenting():
                st.page_link(page_file("lessons"), label="New here? Take the first lesson", icon=":material/school:")
        share = st.popover("Share", icon=":material/qr_code:", type="tertiary", key="share_menu", on_change="rerun")
        if share.open:
            with share:
                _share(page, address.clean_start(query, view) if isinstance(view, LessonsView) else query)
        widgets.toggle("Presentation", "presentation", state.presenting(), state.present, help=tip("presentation"))
    with st.container(key="unsaved"):
        if address.HELD in query:
            _unsaved()
        if page in SCENARIO_PAGES:
            sandbox.way_back(page)


def _unsaved() -> None:
    scenario = state.scenario()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning("This market is too large for a link, so only this tab holds it. Save it before you close the tab.")
        show.download("Save scenario", lambda: write_json(scenario), "scenario.json", "save_large")


def _share(page: str, query: dict[str, str]) -> None:
    import segno

    if address.HELD in query:
        st.warning("This market is too large for a link. Save it as a scenario file and share that.")
        return
    link = address.for_others(page, query)
    image = io.BytesIO()
    with st.container(key="share", horizontal=True):
        try:
            segno.make_qr(link, error="l").save(image, kind="png", scale=12)
        except segno.DataOverflowError:
            st.caption("This link is too long for a QR code.")
        else:
            st.container(key="share_code", width="content").image(image.getvalue(), output_format="PNG")
        with st.container(width=300):
            is_clean = address.PLACE in query
            opens = "starts here afresh, without your answers" if is_clean else "opens the page as you have set it"
            st.caption(f"This link {opens}." + " Uploads do not travel in it." * (page in LABS))
            st.container(key="share_link").code(link, language=None, wrap_lines=len(link) < 100)
            if address.is_local(link):
                st.caption("It works only on this computer. To let a room join, start with `gtrank serve --room`.")
