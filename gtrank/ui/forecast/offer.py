"""A file that another page has refused, handed to Forecast in one click."""

import streamlit as st

from gtrank.ui.site import FORECAST, page_file

File = tuple[str, bytes | str]  # its name, and its bytes or pasted text
_SLOT = "_for_forecast"


def button(file: File, key: str) -> None:
    # As `widgets.once`, but a callback cannot leave the page.
    if st.container(key=f"once_{key}_to_forecast").button("Open it in Forecast", f"{key}_to_forecast", type="primary"):
        st.session_state[_SLOT] = file
        st.switch_page(page_file(FORECAST))


def accepted() -> File | None:
    """The file that was handed over, once."""
    file: File | None = st.session_state.pop(_SLOT, None)
    return file
