"""The folds under a room: its students, its downloads, and its key."""

from collections.abc import Callable
from datetime import UTC, datetime

import streamlit as st

from gtrank.content.glossary import tip
from gtrank.rooms import rounds, store
from gtrank.rooms.report import exports
from gtrank.rooms.rules.topic_game import is_same_market
from gtrank.rooms.settings import RoomView
from gtrank.ui import show, state, widgets
from gtrank.ui.rooms import keyring, students
from gtrank.ui.rooms.panel import Desk


def folds(desk: Desk) -> None:
    for label, key, draw in (
        ("Students: lock the room, names, removing", "students", students.draw),
        ("Download the results", "downloads", _downloads),
        ("Leave, return from another device, or delete", "keeping", _keeping),
    ):
        if (fold := st.expander(label, key=key, on_change="rerun")).open:
            with fold:
                draw(desk)


def _downloads(desk: Desk) -> None:
    rooms, code = store.shared(), desk.room.code

    def maker(name: str) -> Callable[[], bytes]:
        return lambda: exports.named(rooms.record(rounds.current(rooms, code)), name).make()

    with st.container(horizontal=True):
        for name, file in exports.files(desk.record).items():
            show.download(file.label, maker(name), file.name, f"export_{name.replace('.', '_')}", mime=file.kind)
    kept = "The room stays until you delete it."
    if expiry := rooms.expiry(desk.room):
        kept = f"Unless it is played in, the room is deleted on {datetime.fromtimestamp(expiry, UTC):%Y-%m-%d}."
    show.caption(f"These hold every closed round. {kept}")


def _keeping(desk: Desk) -> None:
    code, key = desk.room.code, keyring.key_of(desk.room.code)
    show.caption(f"This browser remembers the room. Anywhere else you need its key. {tip('room.key')}")
    with st.container(horizontal=True):
        show.download("Save the key", lambda: f"{key}\n", f"room-{code}-key.txt", "save_key", mime="text/plain")
        if (shown := st.popover("Show the key on this screen", key="show_key", on_change="rerun")).open:
            shown.code(key, language=None)
    with st.container(horizontal=True):
        widgets.once("Leave it open and go back", "leave", desk.form.replace, RoomView())
        with st.popover("Forget it on this computer"):
            show.caption("For a shared computer. The room stays, and only its key leads back to it.")
            widgets.once("Forget it", "forget", _forget, desk)
        with st.popover("Delete the room"):
            show.caption("Every name, move and score goes for good. Download the results first.")
            widgets.once(f"Delete room {code}", "delete", delete, desk, type="primary")


def _forget(desk: Desk) -> None:
    keyring.forget(desk.room.code)
    desk.form.replace(RoomView())


def delete(desk: Desk) -> None:
    """After a rehearsal, the rules go back to those that it started with, ready for the class."""
    room = desk.room
    store.shared().delete(room)
    _forget(desk)
    if room.is_rehearsal and room.topic_rounds and is_same_market(room.scenario, state.scenario()):
        state.replace(room.topic_rounds[0].scenario)
    show.notify(f"Room {room.code} is deleted.")
