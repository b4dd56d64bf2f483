"""What the market's pages showed before the present result, so that they can say what changed."""

import streamlit as st

from gtrank.analysis.market.change import Shown


def before(now: Shown | None) -> Shown | None:
    """Record `now`, and return the last result that differed from it. None stands for no known equilibrium."""
    previous: Shown | None
    previous, latest = st.session_state.get("_last_shown", (None, None))
    if now != latest:
        previous = latest
        st.session_state["_last_shown"] = (previous, now)
    return previous
