"""The secrets of the rooms that this browser hosts. `host_keys.js` keeps them between visits."""

import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st

from gtrank.basics.errors import InputError
from gtrank.rooms import rounds, store
from gtrank.rooms.records import Room
from gtrank.ui.workarounds import tab

_mount = st.components.v2.component("host_keys", js=Path(__file__).with_suffix(".js").read_text(encoding="utf-8"))
_KEY = re.compile(r"([a-z]{6})-([0-9a-f]{32})")
_MOST = 50


@dataclass
class _Keys:
    """`stored` is what the browser has, and `changes` what this visit added or, as None, forgot. Latest last."""

    visit: str = field(default_factory=lambda: secrets.token_hex(4))
    stored: dict[str, str] | None = None
    changes: dict[str, str | None] = field(default_factory=dict)


def _keys() -> _Keys:
    state: _Keys = st.session_state.setdefault("_host_keys", _Keys())
    match (st.session_state.get("host_keys") or {}).get("keys"):
        case {"visit": state.visit, "keys": dict(keys)}:
            state.stored = {code: str(secret) for code, secret in list(keys.items())[-_MOST:]}
    return state


def mount(waiting: bool = False) -> bool:
    """Once in every run that uses the keys. Returns whether the browser has said which it has."""
    state = _keys()
    data = {"visit": state.visit, "changes": state.changes, "heard": state.stored is not None, "waiting": waiting}
    _mount(key="host_keys", data=data, **tab.events("keys"))
    return state.stored is not None


def _secrets() -> dict[str, str]:
    state = _keys()
    kept = {code: secret for code, secret in (state.stored or {}).items() if code not in state.changes}
    return kept | {code: secret for code, secret in state.changes.items() if secret}


def holds(code: str) -> bool:
    return code in _secrets()


def _change(code: str, secret: str | None) -> None:
    state = _keys()
    state.changes = {other: held for other, held in state.changes.items() if other != code} | {code: secret}


def keep(code: str, secret: str | None = None) -> None:
    """As the latest room. Without a secret, one that is held already."""
    _change(code, secret or secret_of(code))


def forget(code: str) -> None:
    _change(code, None)


def unlocked(code: str, secret: str | None) -> Room:
    """The room as it is now, if `secret` is its host's."""
    room = rounds.current(store.shared(), code)
    store.check_host(room, secret)
    return room


def hosted(code: str) -> Room:
    return unlocked(code, _secrets().get(code))


def rooms() -> Iterator[Room]:
    """The latest first. A key whose room is not here is kept: the server may have started on another data folder."""
    for code in reversed(_secrets()):
        with suppress(InputError):
            yield hosted(code)


def secret_of(code: str) -> str:
    return _secrets()[code]


def key_of(code: str) -> str:
    """What the host takes to another device."""
    return f"{code}-{secret_of(code)}"


def add_key(text: str) -> Room:
    if not (found := _KEY.search("".join(text.lower().split()))):
        raise InputError("A room's key is its six-letter code, a hyphen, and 32 letters and digits; paste all of it.")
    room = unlocked(found[1], found[2])
    keep(room.code, found[2])
    return room
