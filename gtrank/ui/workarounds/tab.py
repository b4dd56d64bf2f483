"""The server's end of the scripts that run once in a tab: it mounts them, and answers what they send."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import streamlit as st

from gtrank.report.drawing.markup import SCRIPTS
from gtrank.ui import state
from gtrank.ui.workarounds import reuse

_KEY = "frame-tab"
_SCRIPTS = [
    *sorted(file for folder in Path(__file__).parents[:2] for file in folder.glob("*.js")),
    SCRIPTS / "readings.js",
]
_mount = st.components.v2.component("tab", js="".join(file.read_text(encoding="utf-8") for file in _SCRIPTS))
_ROUND_TRIP = "frame-round-trip"
_mount_round_trip = st.components.v2.component(
    "round_trip",
    js="""export default ({ data, setStateValue }) => {
        window.gtrankRoundTrip = { ...data, send: (number) => setStateValue("number", number) };
    }""",
)


@dataclass
class _Visit:
    """What the tab sends names its visit, since it is sent again to whatever connection comes next."""

    name: str = field(default_factory=lambda: secrets.token_hex(4))
    steps_taken: int = 0


def _visit() -> _Visit:
    visit: _Visit = st.session_state.setdefault("_visit", _Visit())
    return visit


def visit_name() -> str:
    return _visit().name


def take_steps() -> None:
    """Undo and redo as often as was pressed since the last run."""
    visit, sent = _visit(), (st.session_state.get(_KEY) or {}).get("steps")
    tally = str(sent.get("tally", "")) if isinstance(sent, dict) and sent.get("visit") == visit.name else ""
    for step in tally[visit.steps_taken :]:
        (state.undo if step == "<" else state.redo)()
        visit.steps_taken += 1


def _ignore() -> None:
    pass


def events(*names: str) -> dict[str, Any]:
    """The arguments with which a component declares what it may send. The run reads that, so they do nothing."""
    return {f"on_{name}_change": _ignore for name in names}


def mount() -> None:
    reuse.draw(_mount, key=_KEY, data={"visit": visit_name()}, **events("steps", "resumed"))


def acknowledge(is_refused: bool) -> None:
    """Return the number that came with the request. `held_clicks.js` then knows that what was typed has been read.

    The page cannot tell it whether that was refused, since an old message stays there until the run ends.
    """
    number = (st.session_state.get(_ROUND_TRIP) or {}).get("number")
    data = {"returned": number, "isRefused": is_refused}
    reuse.draw(_mount_round_trip, key=_ROUND_TRIP, data=data, **events("number"))
