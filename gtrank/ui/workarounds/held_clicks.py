"""The server's end of `held_clicks.js`: a run returns the number that came with its request.

The browser then knows that what was typed has been taken or refused, and that the page it sees was drawn since.
"""

import streamlit as st

_KEY = "frame-round-trip"
_mount = st.components.v2.component(
    "round_trip",
    js="""export default ({ data, setStateValue }) => {
        window.gtrankRoundTrip = { returned: data.number, send: (number) => setStateValue("number", number) };
    }""",
    css=f".st-key-{_KEY} {{ display: none; }}",
    isolate_styles=False,
)


def acknowledge() -> None:
    number = (st.session_state.get(_KEY) or {}).get("number")
    _mount(key=_KEY, data={"number": number}, on_number_change=lambda: None)
