"""The frame around every page: navigation, style, the address bar and the last resort for errors.

The frame's keys begin with "frame-". A page's controls are keyed by the names of fields, which hold no hyphen.
"""

import gc
from collections.abc import Callable
from copy import copy
from functools import cache
from pathlib import Path

# Plotly uses pandas as soon as it is in sys.modules, even while another visitor's thread is still importing it.
import pandas  # noqa: F401
import streamlit as st

from gtrank.basics.errors import InputError
from gtrank.files.settings import PageSettings
from gtrank.report.drawing.markup import stylesheet
from gtrank.ui import address, show, state, storage, toolbar
from gtrank.ui.dragging import declare
from gtrank.ui.form import Form
from gtrank.ui.site import HOME, SECTIONS, page_file
from gtrank.ui.workarounds import reuse, run_queue, stale_values, tab

_YOUNG_OBJECTS = 10_000  # a run makes about half as many; Python's own threshold would scan them several times over


def run() -> None:
    with run_queue.shared.turn():
        _draw()  # Streamlit ends a run that has been overtaken at its first call


def _draw() -> None:
    """Draw the frame and run the page that the address names."""
    page = st.navigation({section: list(map(copy, pages)) for section, pages in _pages().items()}, position="top")
    st.set_page_config(page_title=f"{page.title} · gtrank", page_icon="⚖️", layout="wide")
    hidden = st.container(key="frame-hidden")
    declare.begin()
    reuse.begin()
    try:
        page.run()
    except InputError as error:
        show.problem(str(error))
    except Exception:
        stale_values.forget()
        raise
    with hidden:
        stale_values.stamp()
        declare.publish()
    _settle_memory()


@cache
def _pages() -> dict[str, list[st.Page]]:
    """Making one asks the file system several times. A run marks the page that it shows, so each takes copies."""
    pages = {
        section: [
            st.Page(page_file(name), title=title, url_path="home" if name == HOME else name, default=name == HOME)
            for name, title in titles.items()
        ]
        for section, titles in SECTIONS.items()
    }
    # The default page answers only at /, so a hidden twin answers at its name.
    pages[""].append(st.Page(page_file(HOME), title=SECTIONS[""][HOME], url_path=HOME, visibility="hidden"))
    return pages


@cache
def _style(is_presenting: bool) -> str:
    names = ["style.css", *(["presentation.css"] if is_presenting else [])]
    page, *more = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in names)
    return f"<style>{''.join((page, stylesheet(), *more))}</style>"


@cache
def _settle_memory() -> None:
    """Once the libraries are loaded, take them out of garbage collection: scanning them stalls every visitor."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS, 5)


def open_page(
    page: str, model: type[PageSettings], prepare: Callable[[Form[PageSettings]], None] = lambda form: None
) -> Form[PageSettings]:
    """The first call of every page. Returns its settings, from the link when the visit starts with one.

    `prepare` may correct them before they go into the address.
    """
    form = Form(page, model)
    has_arrived = address.read(page, form)
    tab.take_steps()
    st.html(show.Html(_style(state.presenting())))
    tab.mount()
    if not has_arrived:
        storage.wait()
        st.caption("Fetching your market from this tab…")
        st.stop()
    prepare(form)
    query = address.write(page, form.value)
    storage.keep(page)
    toolbar.draw(page, query, form.value)
    is_refused = show.complaints(repeats=storage.has_spoken())  # the tab's own run comes before they have been read
    tab.acknowledge(is_refused)
    return form
