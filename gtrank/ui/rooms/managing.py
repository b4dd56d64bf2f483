"""The folds under a room: its students, its downloads, and its key."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

import streamlit as st

from gtrank.content.glossary import tip
from gtrank.report.drawing.words import counted
from gtrank.rooms import rounds, store
from gtrank.rooms.records import Room
from gtrank.rooms.report import exports
from gtrank.ui import show, widgets
from gtrank.ui.rooms import doors, keyring, students
from gtrank.ui.rooms.panel import Action, Desk

_ENDING = "_room_ending"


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
    rooms, code, secret = store.shared(), desk.room.code, keyring.secret_of(desk.room.code)

    def hosted() -> Room:  # a download is made outside the visit, where the keyring cannot be read
        store.check_host(room := rounds.current(rooms, code), secret)
        return room

    def maker(name: str) -> Callable[[], bytes]:
        return lambda: exports.named(rooms.record(hosted()), name).make()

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
        _save_key(code, "save_key", "Save the key")
        if (shown := st.popover("Show the key on this screen", key="show_key", on_change="rerun")).open:
            shown.code(key, language=None)
    with st.container(horizontal=True):
        widgets.once("Leave it open and go back", "leave", doors.leave, desk.form)
        with st.popover("Forget it on this computer"):
            show.caption("For a shared computer. The room stays, and only its key leads back to it.")
            widgets.once("Forget it", "forget", _forget, desk)
        with st.popover("Delete the room"):
            show.caption("Every name, move and score goes for good. Download the results first.")
            widgets.once(f"Delete room {code}", "delete", _delete, desk, type="primary")


def _forget(desk: Desk) -> None:
    keyring.forget(desk.room.code)
    doors.leave(desk.form)


def _delete(desk: Desk) -> None:
    store.shared().delete(desk.now())
    _forget(desk)
    show.notify(f"Room {desk.room.code} is deleted.")


def _people(desk: Desk) -> int:
    return sum(not player.robot for player in store.shared().players(desk.room).values())


def end(desk: Desk) -> None:
    """A rehearsal that people have joined, even since the page was drawn, is deleted only after a question."""
    if _people(desk):
        st.session_state[_ENDING] = desk.room.code
    else:
        _delete(desk)


def ask_before_ending(desk: Desk) -> None:
    if st.session_state.get(_ENDING) == desk.room.code:
        st.warning(
            f"Besides the robots, {counted(_people(desk), 'player')} joined this rehearsal. "
            "Deleting it deletes their names, moves and scores for good."
        )
        with st.container(horizontal=True):
            widgets.once("Keep it and leave", "keep_rehearsal", _answer, partial(doors.leave, desk.form))
            widgets.once("Delete it all", "erase_rehearsal", _answer, partial(_delete, desk))
            widgets.once("Go on rehearsing", "go_on", _answer, lambda: None, type="tertiary")


def offer_key(room: Room) -> None:
    """Until the first round opens."""
    if not room.rounds and not room.is_rehearsal:
        with st.container(border=True, gap="xsmall"):
            _save_key(room.code, "save_new_key", "Save this room's key")
            st.caption("You need it in any other browser. It is not shown here. If you lose it, run `gtrank rooms`.")


def _answer(action: Action) -> None:
    action()
    st.session_state.pop(_ENDING, None)


def _save_key(code: str, widget: str, label: str) -> None:
    key = keyring.key_of(code)
    show.download(label, lambda: f"{key}\n", f"room-{code}-key.txt", widget, mime="text/plain", help=tip("room.key"))
