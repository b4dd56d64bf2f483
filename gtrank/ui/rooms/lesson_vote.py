"""The way from a lesson's step into the room that this browser hosts."""

import streamlit as st

from gtrank.basics.errors import InputError
from gtrank.content.lesson_files import Lesson
from gtrank.report.classroom.lessons import stage
from gtrank.rooms import requests, rounds, store
from gtrank.rooms.records import Room, VoteSetup
from gtrank.rooms.settings import RoomView
from gtrank.ui import show
from gtrank.ui.form import Form
from gtrank.ui.rooms import entering, host_keys, votes
from gtrank.ui.site import page_file


def put_to_the_room(lesson: Lesson, step: int) -> None:
    """Buttons that open the step's prediction as a vote. A student's browser hosts no room, and gets none."""
    host_keys.mount()
    for place, room in enumerate(_offered()):
        label = f"Put this to the {'rehearsal' if room.is_rehearsal else 'room'} {room.code}"
        if st.button(label, key="to_rehearsal" if place else "to_room", icon=":material/how_to_vote:"):
            _put(room, lesson, step)


def _offered() -> list[Room]:
    """The latest real room, and after it a rehearsal that she has been in since."""
    rehearsal: list[Room] = []
    for room in host_keys.rooms():
        if not room.is_rehearsal:
            return [room, *rehearsal]
        rehearsal = rehearsal or [room]
    return rehearsal


def _put(room: Room, lesson: Lesson, step: int) -> None:
    current = stage(lesson, step)
    try:
        asked, now = requests.new_round(votes.prediction(current)), room.open_round
        is_open = now and isinstance(now.setup, VoteSetup) and now.setup.question.split() == current.question.split()
        if not is_open:  # else this is a second click
            rounds.open_round(store.shared(), room, asked)
    except InputError as error:
        show.complain(str(error))
    form = Form("room", RoomView)
    if form.value.code != room.code:
        entering.enter(form, room)
    form.update(view="vote", asking=False, prediction=votes.prediction_name(lesson.key, step))
    st.switch_page(page_file("room"))
