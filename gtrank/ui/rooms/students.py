"""The fold in which the host locks the room and sees to its students."""

import streamlit as st

from gtrank.basics.errors import validated
from gtrank.basics.user_text import isolated
from gtrank.content.glossary import tip
from gtrank.rooms import limits, seats, store
from gtrank.rooms.records import Player, Room
from gtrank.rooms.requests import PlayerChange, RoomChange
from gtrank.ui import show, widgets
from gtrank.ui.rooms.panel import RoomPage


def draw(page: RoomPage) -> None:
    room = page.room

    def setter(field: str) -> widgets.Write:
        return lambda on: seats.change_room(store.shared(), page.now(), RoomChange(**{field: on}))

    widgets.toggle("Lock the room", "locked", room.locked, setter("locked"), help=tip("room.lock"))
    widgets.toggle(
        "Students type their names", "typed", room.typed_names, setter("typed_names"), help=tip("room.typed_names")
    )
    show.caption(
        "Only what a student sends under her name counts for her marks, and a contest only if she sends every text "
        "under it. Whatever is sent while this is off stays anonymous."
    )
    players = {player.shown_number: player for player in store.shared().players(room).values()}
    entries = {number: _entry(room, players[number]) for number in sorted(players)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # A select box keeps the words of the entry that was chosen, so each change gets a new one.
        key = f"player_{st.session_state.get('_players_changed', 0)}"
        number = st.selectbox(
            "Player", list(entries), None, entries.__getitem__, key=key, width=320, placeholder="Choose or type"
        )
        st.button("Refresh the list", key="refresh_players", type="tertiary")
    if number in players:
        _actions(page, players[number])


def _entry(room: Room, player: Player) -> str:
    """A removed player's name may be why she was removed, so it stays off the screen."""
    return f"{player.shown_number}. {isolated(room.label(player))}"


def _actions(page: RoomPage, player: Player) -> None:
    number, label = player.shown_number, show.escape(isolated(page.room.label(player)))
    with st.container(horizontal=True):
        if player.name and page.room.typed_names and not player.removed:
            with st.popover("Correct the name"), st.form(f"correct_{number}", border=False):
                key = f"name_{number}_{player.name}"
                st.text_input("Name", player.name, limits.LONGEST_NAME, key=key)
                st.form_submit_button("Save the name", on_click=widgets.attempt, args=(_correct, page, number, key))
        if player.removed:
            widgets.once("Let back in", f"restore_{number}", _restore, page, number)
        else:
            with st.popover("Remove"):
                st.markdown(f"Remove {label}? A move in the open round is dropped. You can let the player back in.")
                widgets.once("Yes, remove", f"remove_{number}", _remove, page, number, type="primary")
        with st.popover("Erase"):
            st.markdown(
                f"Erase {label} for good? The player is removed. The name and every text go from this server, also "
                "where others copied them, but not from files that you have downloaded. This cannot be undone."
            )
            widgets.once("Yes, erase for good", f"erase_{number}", _erase, page, number, type="primary")


def _done(sentence: str) -> None:
    st.session_state["_players_changed"] = st.session_state.get("_players_changed", 0) + 1
    show.notify(sentence)


def _correct(page: RoomPage, number: int, key: str) -> None:
    seats.change_player(store.shared(), page.now(), number, validated(PlayerChange, {"name": st.session_state[key]}))
    _done(f"The name of player {number} is corrected.")


def _remove(page: RoomPage, number: int) -> None:
    seats.change_player(store.shared(), page.now(), number, PlayerChange(removed=True))
    _done(f"Player {number} is removed. To take that back, choose the player again.")


def _restore(page: RoomPage, number: int) -> None:
    seats.change_player(store.shared(), page.now(), number, PlayerChange(removed=False))
    _done(f"Player {number} is back in the room.")


def _erase(page: RoomPage, number: int) -> None:
    is_wiped = seats.erase(store.shared(), page.now(), number)
    caveat = "" if is_wiped else " The disk is busy or full and may still hold a copy, so erase again later."
    _done(f"The name and texts of player {number} are erased.{caveat}")
