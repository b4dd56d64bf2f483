"""The strip above every page: the first lesson's offer, the share link and the presentation switch."""

import io

import streamlit as st

from gtrank.content.glossary import tip
from gtrank.files.market_views import LessonsView
from gtrank.files.scenario_json import write_json
from gtrank.files.settings import Settings
from gtrank.report.market import method
from gtrank.rooms.settings import RoomView
from gtrank.ui import address, explorable, form, show, state, widgets
from gtrank.ui.classroom import sandbox
from gtrank.ui.dragging import declare
from gtrank.ui.forecast import sharing
from gtrank.ui.site import FORECAST, HOME, LABS, SCENARIO_PAGES, page_file
from gtrank.ui.workarounds import reuse


def draw(page: str, query: dict[str, str], view: Settings) -> None:
    declare.steady("frame-toolbar")
    with st.container(key="frame-toolbar", horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        with st.container(key="frame-lesson-offer", width="stretch"):
            if page == HOME and "lessons" not in form.tokens() and not state.presenting():
                offer = {"label": "New here? Take the first lesson", "icon": ":material/school:"}
                reuse.draw(st.page_link, page_file("lessons"), **offer)
        if not (isinstance(view, RoomView) and view.code):  # students need the room's own QR code
            _share_menu(page, query, view)
        is_on = state.presenting()
        widgets.toggle("Presentation", "frame-presentation", is_on, state.present, help=tip("presentation"))
    with st.container(key="frame-unsaved"):
        if address.HELD in query:
            _unsaved()
        if page in SCENARIO_PAGES:
            sandbox.way_back(page)


def _unsaved() -> None:
    scenario = state.scenario()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning("This market is too large for a link, so only this tab holds it. Save it before you close the tab.")
        show.download("Save scenario", lambda: write_json(scenario), "scenario.json", "frame-save")


def _share_menu(page: str, query: dict[str, str], view: Settings) -> None:
    if menu := widgets.fold("Share", "frame-share-menu", st.popover, icon=":material/qr_code:", type="tertiary"):
        with menu:
            _share(page, address.clean_start(query, view) if isinstance(view, LessonsView) else query, view)


def _contents(page: str, query: dict[str, str]) -> str:
    """What she gives away with the link."""
    if "s" in query:
        return "It holds your market's names and numbers, so anyone who has the link can read them."
    if page == FORECAST:
        return sharing.CONTENTS
    if page in LABS:
        return "It holds the numbers and texts that you typed, and the names of your uploads, but not the files."
    return ""


def _share(page: str, query: dict[str, str], view: Settings) -> None:
    import segno

    if address.HELD in query:
        st.warning("This market is too large for a link. Save it as a scenario file and share that.")
        return
    if (fragment := sharing.fragment_on_request() if page == FORECAST else "") is None:
        return
    link = address.for_others(page, query) + fragment
    image = io.BytesIO()
    with st.container(key="frame-share", horizontal=True):
        try:
            segno.make_qr(link, error="l").save(image, kind="png", scale=12)
        except segno.DataOverflowError:
            st.caption("This link is too long for a QR code.")
        else:
            st.container(key="frame-share-code", width="content").image(image.getvalue(), output_format="PNG")
        with st.container(width=300):
            is_clean = address.PLACE in query
            opens = "starts here afresh, without your answers" if is_clean else "opens the page as you have set it"
            st.caption(f"This link {opens}. {_contents(page, query)}".strip())
            st.container(key="frame-share-link").code(link, language=None, wrap_lines=len(link) < 100)
            if address.is_local(link):
                st.caption("It works only on this computer. To let a room join, start with `gtrank serve --room`.")
            if page in (*method.QUESTIONS, FORECAST) or (isinstance(view, LessonsView) and view.view == "lessons"):
                st.caption(f"For slides, a course page or homework, use “{explorable.LABEL}” at the foot of the page.")
