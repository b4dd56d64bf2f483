"""The fold in which the host locks the room and sees to its students."""

import streamlit as st

from gtrank.basics.user_text import isolated
from gtrank.content.glossary import tip
from gtrank.rooms import seats, store
from gtrank.rooms.requests import RoomChange
from gtrank.ui import widgets
from gtrank.ui.rooms.panel import Desk


def draw(desk: Desk) -> None:
    room = desk.room

    def setter(field: str) -> widgets.Write:
        return lambda on: seats.change_room(store.shared(), room, RoomChange(**{field: on}))

    widgets.toggle("Lock the room", "locked", room.locked, setter("locked"), help=tip("room.lock"))
    widgets.toggle(
        "Students type their names", "typed", room.typed_names, setter("typed_names"), help=tip("room.typed_names")
    )
    players = desk.record.players
    names = {n: f"{n}. {isolated(room.label(player))}" for n, player in players.items() if not player.removed}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        key = f"player_{len(room.removed)}"
        st.selectbox("Player", list(names), None, names.__getitem__, key=key, width=320, placeholder="Choose or type")
        widgets.once("Remove", "remove_player", _remove, desk, key)
        st.button("Refresh the list", key="refresh_players", type="tertiary")


def _remove(desk: Desk, key: str) -> None:
    if number := st.session_state.get(key):
        seats.remove(store.shared(), desk.room, number)
