"""A forecast's share link. Its numbers follow the #, which a browser sends to no server and so to no log."""

import streamlit as st

from gtrank.ui import show, widgets
from gtrank.ui.forecast import state
from gtrank.ui.workarounds import tab

CONTENTS = "It holds your table's visits and accounts, and your remedies, so anyone who has the link can read them."
_LONGEST = 60_000  # characters
_KEY, _ASKED, _TAKEN = "frame-forecast-link", "_forecast_link_asked", "_forecast_link_taken"
# The link is sent as state, since Streamlit drops a trigger that a newer request overtakes.
_mount = st.components.v2.component(
    "forecast_link",
    js="""export default ({ data, setStateValue }) => {
        const send = () => {
            if (!location.hash.startsWith("#f=")) return;
            setStateValue("link", { token: location.hash.slice(3), at: Date.now() });
            history.replaceState({}, "", location.pathname + location.search);
        };
        if (data.isTaken) setStateValue("link", null);
        send();
        addEventListener("hashchange", send);
        return () => removeEventListener("hashchange", send);
    }""",
)


def fragment_on_request() -> str | None:
    """None until she asks for a link to these very numbers, with the button drawn here."""
    now = state.saved()
    if st.session_state.get(_ASKED) != now:
        with st.container(width=300):
            show.caption(f"Your numbers are not in the address bar. You can make a link. {CONTENTS}")
            widgets.button(
                "Make a link that holds my numbers", "frame-make-link", st.session_state.update, {_ASKED: now}
            )
        return None
    if len(token := state.Held(now).token) > _LONGEST:
        st.warning("This table is too large for a link. Save it, and share the file.")
        return None
    return f"#f={token}"


def _open(token: str) -> None:
    saved = state.Held.of(token).saved
    state.adopt(saved.table, saved.plan)


def follow_link() -> None:
    """Open the link that the tab was sent to, once."""
    sent = (st.session_state.get(_KEY) or {}).get("link")
    if isinstance(sent, dict) and sent.get("at") != st.session_state.get(_TAKEN):
        st.session_state[_TAKEN] = sent.get("at")
        widgets.attempt(_open, str(sent.get("token")))
        st.rerun()  # so that the tab keeps it, or the fault is shown
    _mount(key=_KEY, data={"isTaken": bool(sent)}, **tab.events("link"))
