"""Streamlit copies the whole session state for each select box and text box, only to look up its key."""

from types import SimpleNamespace

import streamlit as st
from streamlit.elements.widgets import selectbox, text_widgets


def avoid() -> None:
    uncopied = SimpleNamespace(filtered_state=st.session_state)
    for module in (selectbox, text_widgets):
        vars(module)["get_session_state"] = lambda: uncopied
