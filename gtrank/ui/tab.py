"""The server's end of `tab.js`: a copy of the market that outlives the connection, and the presses of Undo and Redo."""

import secrets
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal

import streamlit as st

from gtrank.ui import state

# The last market that the tab showed, the last that was too large for a link, and the last that was no example.
Slot = Literal["latest", "large", "own"]
_SCRIPTS = sorted(Path(__file__).parent.glob("*.js"))
_mount = st.components.v2.component("tab", js="".join(file.read_text(encoding="utf-8") for file in _SCRIPTS))


@dataclass(frozen=True)
class _Question:
    number: int
    slot: Slot
    waiting: bool
    only_if_reconnected: bool


@dataclass
class _Visit:
    """What the tab sends names its visit, since it is sent again to whatever connection comes next."""

    name: str = field(default_factory=lambda: secrets.token_hex(4))
    steps_taken: int = 0
    asked: int = 0
    question: _Question | None = None


def _visit() -> _Visit:
    visit: _Visit = st.session_state.setdefault("_visit", _Visit())
    return visit


def _sent(name: str) -> dict[str, Any]:
    message = (st.session_state.get("tab") or {}).get(name)
    return message if isinstance(message, dict) and message.get("visit") == _visit().name else {}


def ask(slot: Slot, *, waiting: bool = False, only_if_reconnected: bool = False) -> None:
    """Ask for a stored market. A tab that has none says so only when the page is `waiting`."""
    visit = _visit()
    visit.asked += 1
    visit.question = _Question(visit.asked, slot, waiting, only_if_reconnected)


def answer(*slots: Slot) -> str | None:
    """The market that was asked for from one of `slots`, as a query, once. It is empty when the tab has none."""
    visit, sent = _visit(), _sent("answer")
    if visit.question is None or visit.question.slot not in slots or sent.get("number") != visit.question.number:
        return None
    visit.question = None
    return str(sent.get("market", ""))


def take_steps() -> None:
    """Undo and redo as often as was pressed since the last run."""
    visit, tally = _visit(), str(_sent("steps").get("tally", ""))
    for step in tally[visit.steps_taken :]:
        (state.undo if step == "<" else state.redo)()
        visit.steps_taken += 1


def mount(market: str = "", slots: tuple[Slot, ...] = ()) -> None:
    """Have the tab store a market, given as a query."""
    visit = _visit()
    data = {"visit": visit.name, "ask": visit.question and asdict(visit.question), "market": market, "slots": slots}
    declared: dict[str, Any] = {f"on_{name}_change": lambda: None for name in ("steps", "answer", "resumed")}
    _mount(key="tab", data=data, **declared)
