"""Telling a visitor's change from the echo of a value that the page has since replaced.

With each request the browser reports every widget. After Undo, a second click can leave before the sliders have been
redrawn; Streamlit then takes their old values for changes, and would write them into the market again. So every run
that replaces a value ends by stamping a hidden widget, and the stamp in a request says how far the browser had got.
"""

import time
from dataclasses import dataclass, field

import streamlit as st

_STAMP = "frame-drawn-at"


@dataclass
class _Drawn:
    """Each widget's present value, and its earlier ones with the time at which each was replaced."""

    values: dict[str, object] = field(default_factory=dict)
    replaced: dict[str, list[tuple[str, object]]] = field(default_factory=dict)
    stamp: str = ""


def _drawn() -> _Drawn:
    drawn: _Drawn = st.session_state.setdefault("_drawn", _Drawn())
    return drawn


def _unconfirmed(key: str) -> list[tuple[str, object]]:
    reached = st.session_state.get(_STAMP, _drawn().stamp)
    return [entry for entry in _drawn().replaced.get(key, ()) if entry[0] > reached]


def draw(key: str, value: object) -> None:
    """Note the value that a widget is being drawn with."""
    drawn = _drawn()
    if drawn.values.get(key, value) != value:
        drawn.stamp = str(time.time_ns())  # later than any stamp that the browser has from an earlier connection
        drawn.replaced[key] = [*_unconfirmed(key), (drawn.stamp, drawn.values[key])]
    drawn.values[key] = value


def accept(key: str, value: object) -> bool:
    """Whether a reported value is the visitor's doing. If so, it is noted as the widget's present one."""
    drawn = _drawn()
    if value == drawn.values.get(key) or any(value == old for _, old in _unconfirmed(key)):
        return False
    drawn.values[key], drawn.replaced[key] = value, []
    return True


def is_behind(key: str) -> bool:
    """Whether the browser had yet to show the present value when it made this request."""
    return bool(_unconfirmed(key))


def forget() -> None:
    """After a run that failed: the browser drops the widgets that it did not reach, so all must be seeded again."""
    for key in _drawn().values:
        st.session_state.pop(key, None)


def stamp() -> None:
    """Call after every other widget of the run, in a hidden place."""
    if st.session_state.get(_STAMP) != _drawn().stamp:
        st.session_state[_STAMP] = _drawn().stamp
    st.text_input("Drawn at", key=_STAMP)
