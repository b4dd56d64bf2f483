"""Entering and leaving a room. Inside one, the visitor's market is that of its next round."""

from contextlib import suppress

import streamlit as st

from gtrank.basics.errors import InputError
from gtrank.rooms import store
from gtrank.rooms.records import Room
from gtrank.rooms.rules.topic_game import is_same_market
from gtrank.rooms.settings import RoomView
from gtrank.ui import state
from gtrank.ui.form import Form
from gtrank.ui.rooms import host_keys

_REHEARSAL = "_room_rehearsal"


def attend(room: Room) -> None:
    """In every run that shows a room. A rehearsal is remembered, since it may be deleted from another device."""
    if room.is_rehearsal:
        st.session_state[_REHEARSAL] = room


def leave(form: Form[RoomView]) -> None:
    """After a rehearsal, the rules go back to those that it started with, ready for the class."""
    if form.value.code:
        with suppress(InputError):  # since a reload on another page, this visit may not have shown the room
            attend(store.shared().room(form.value.code))
    if rehearsal := st.session_state.get(_REHEARSAL):
        if is_same_market(rehearsal.scenario, state.scenario()):
            state.replace(rehearsal.first_scenario)
        del st.session_state[_REHEARSAL]
    form.replace(RoomView())


def _is_edited_for(room: Room) -> bool:
    """Whether the visitor's market is the room's with edits of hers, and not just an example or another room's."""
    work = state.work()
    if not is_same_market(room.scenario, work.scenario) or not (state.can_undo() or work.is_hers or work.origin_token):
        return False
    if room.is_rehearsal:
        return work.scenario != room.first_scenario
    return all(other.is_rehearsal or other.scenario != work.scenario for other in host_keys.rooms())


def enter(form: Form[RoomView], room: Room) -> None:
    if form.value.code != room.code:
        leave(form)
    host_keys.keep(room.code)
    if state.scenario() != room.scenario and not _is_edited_for(room):
        state.start_from(room.scenario)
    form.replace(RoomView(code=room.code, view=room.rounds[-1].activity if room.rounds else "topics"))
