"""Bringing a market in: from a file, or from pasted text."""

import streamlit as st

from gtrank.errors import InputError
from gtrank.files.market_table import Opened
from gtrank.files.markets import parse_text, read
from gtrank.files.opening import open_bytes
from gtrank.report.words import capital, counted
from gtrank.ui import show, state, widgets


def uploader(label: str, key: str) -> None:
    def take() -> None:
        if file := st.session_state[key]:
            _adopt(open_bytes(file.getvalue(), file.name), file.name)

    kinds = ["json", "csv", "tsv", "txt", "xlsx"]
    st.file_uploader(label, kinds, key=key, max_upload_size=1, on_change=lambda: widgets.attempt(take))


def _adopt(opened: Opened, name: str) -> None:
    scenario = state.under_present_rules(opened, name)
    state.start_from(scenario)
    size = f"{counted(len(scenario.publishers), 'publisher')} and {counted(len(scenario.topics), 'topic')}"
    kept = "" if opened.has_rules else " The ranker and the rules are as you had them."
    show.notify(" ".join((f"Opened {name}: {size}.{kept}", *opened.notices)))


def paste_box() -> None:
    with st.form("paste", border=False):
        text = st.text_area("Copy the cells in your spreadsheet, header included, and paste them here", key="pasted")
        if st.form_submit_button("Use this table"):
            try:
                _adopt(read(parse_text(text)).opened(), "the pasted table")
            except InputError as error:
                show.problem(capital(str(error)))
            else:
                st.rerun()
