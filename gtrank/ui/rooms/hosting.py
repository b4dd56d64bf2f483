"""The lecturer's page: the lobby until there is a room, and then the activity that is on."""

from pathlib import Path

import streamlit as st

from gtrank.basics.errors import InputError
from gtrank.rooms.records import Activity, Room
from gtrank.rooms.refusals import Forbidden, Missing, NoSecret
from gtrank.rooms.report import damage
from gtrank.rooms.settings import RoomView
from gtrank.ui import show, state, widgets
from gtrank.ui.form import Form
from gtrank.ui.rooms import contest, entering, host_keys, lobby, managing, topics, votes
from gtrank.ui.rooms.panel import RoomPage

_STYLE = Path(__file__).with_name("room.css").read_text(encoding="utf-8")
_VIEWS = {"topics": topics.view, "contest": contest.view, "vote": votes.view}
_NAMES: dict[Activity, str] = {"topics": "Topic game", "contest": "Writing contest", "vote": "Vote"}


def view(form: Form[RoomView]) -> None:
    code = form.value.code
    has_heard = host_keys.mount(waiting=bool(code))
    if not code:
        lobby.view(form)
        return
    if not has_heard and not host_keys.holds(code):
        st.caption("Returning to your room…")
        return
    try:
        room = host_keys.hosted(code)
    except (NoSecret, Forbidden):
        lobby.without_key(form)
    except Missing as error:
        show.complain(str(error))
        entering.leave(form)
        st.rerun()
    else:
        _room(form, room)


def _room(form: Form[RoomView], room: Room) -> None:
    if state.is_blank():
        state.begin(state.opened(room.scenario))
    entering.attend(room)
    if room.open_round and room.open_round.activity != form.value.view:
        form.update(view=room.open_round.activity)
    st.html(f"<style>{_STYLE}</style>")
    switch = st.container(key="room_switch", horizontal=True, vertical_alignment="center")
    frame = st.container(key="room")
    head, side, body = (frame.container(key=f"room_{place}") for place in ("head", "panel", "stage"))
    page, under = RoomPage(form, room, head, side, body.container()), body.container()
    with switch:
        is_busy = room.open_round is not None
        form.choice("view", "Activity", _NAMES, "segments", label_visibility="collapsed", disabled=is_busy)
        if room.is_rehearsal:
            widgets.once("End the rehearsal", "end_rehearsal", managing.end, page, icon=":material/smart_toy:")
    with head.container(key="room_notice"):
        managing.ask_before_ending(page)
    try:
        _VIEWS[form.value.view](page)
    except InputError as error:  # the downloads and the key stay within reach
        with page.stage:
            show.problem(str(error))
    with side:
        managing.offer_key(room)
    with under:
        if notice := damage.notice(room):
            show.problem(notice)
        managing.folds(page)
