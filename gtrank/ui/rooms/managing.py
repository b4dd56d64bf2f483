"""The folds under a room: its students, its downloads, and its key."""

from datetime import UTC, datetime
from functools import partial

import streamlit as st

from gtrank.basics.wording import counted
from gtrank.content.glossary import tip
from gtrank.rooms import store
from gtrank.rooms.records import Room
from gtrank.rooms.report import exports
from gtrank.ui import show, widgets
from gtrank.ui.rooms import entering, host_keys, students
from gtrank.ui.rooms.panel import Action, RoomPage

_ENDING = "_room_ending"


def folds(page: RoomPage) -> None:
    for label, key, draw in (
        ("Students: lock the room, names, removing", "students", students.draw),
        ("Download the results", "downloads", _downloads),
        ("Leave, return from another device, or delete", "keeping", _keeping),
    ):
        if fold := widgets.fold(label, key):
            with fold:
                draw(page)


def _downloads(page: RoomPage) -> None:
    rooms, code, secret = store.shared(), page.room.code, host_keys.secret_of(page.room.code)

    def make(name: str) -> bytes:  # a download is made outside the visit, where the browser's keys cannot be read
        return exports.named(rooms.record(host_keys.unlocked(code, secret)), name).make()

    with st.container(horizontal=True):
        for name, file in exports.files(page.record).items():
            key = f"export_{name.replace('.', '_')}"
            show.download(file.label, partial(make, name), file.name, key, mime=file.kind)
    kept = "The room stays until you delete it."
    if expiry := rooms.expiry(page.room):
        kept = f"Unless it is played in, the room is deleted on {datetime.fromtimestamp(expiry, UTC):%Y-%m-%d}."
    show.caption(f"These hold every closed round. {kept}")


def _keeping(page: RoomPage) -> None:
    code, key = page.room.code, host_keys.key_of(page.room.code)
    show.caption(f"This browser remembers the room. Anywhere else you need its key. {tip('room.key')}")
    with st.container(horizontal=True):
        _save_key(code, "save_key", "Save the key")
        if shown := widgets.fold("Show the key on this screen", "show_key", st.popover):
            shown.code(key, language=None)
    with st.container(horizontal=True):
        widgets.once("Leave it open and go back", "leave", entering.leave, page.form)
        with st.popover("Forget it on this computer"):
            show.caption("For a shared computer. The room stays, and only its key leads back to it.")
            widgets.once("Forget it", "forget", _forget, page)
        with st.popover("Delete the room"):
            show.caption("Every name, move and score goes for good. Download the results first.")
            widgets.once(f"Delete room {code}", "delete", _delete, page, type="primary")


def _forget(page: RoomPage) -> None:
    host_keys.forget(page.room.code)
    entering.leave(page.form)


def _delete(page: RoomPage) -> None:
    store.shared().delete(page.now())
    _forget(page)
    show.notify(f"Room {page.room.code} is deleted.")


def _people(page: RoomPage) -> int:
    return sum(not player.robot for player in store.shared().players(page.room).values())


def end(page: RoomPage) -> None:
    """A rehearsal that people have joined, even since the page was drawn, is deleted only after a question."""
    if _people(page):
        st.session_state[_ENDING] = page.room.code
    else:
        _delete(page)


def ask_before_ending(page: RoomPage) -> None:
    if st.session_state.get(_ENDING) == page.room.code:
        st.warning(
            f"Besides the robots, {counted(_people(page), 'player')} joined this rehearsal. "
            "Deleting it deletes their names, moves and scores for good."
        )
        with st.container(horizontal=True):
            widgets.once("Keep it and leave", "keep_rehearsal", _answer, partial(entering.leave, page.form))
            widgets.once("Delete it all", "erase_rehearsal", _answer, partial(_delete, page))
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
    key = host_keys.key_of(code)
    show.download(label, lambda: f"{key}\n", f"room-{code}-key.txt", widget, mime="text/plain", help=tip("room.key"))
