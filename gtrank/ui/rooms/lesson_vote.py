"""The way from a lesson's step into the room that this browser hosts."""

import streamlit as st

from gtrank.basics.errors import InputError
from gtrank.content.lesson_files import Lesson
from gtrank.report.classroom.lessons import stage
from gtrank.rooms import requests, rounds, store
from gtrank.rooms.records import VoteSetup
from gtrank.rooms.settings import RoomView
from gtrank.ui import show
from gtrank.ui.form import Form
from gtrank.ui.rooms import keyring, lobby, votes
from gtrank.ui.site import page_file


def put_to_the_room(lesson: Lesson, step: int) -> None:
    """A button that opens the step's prediction as a vote. A student's browser hosts no room, and gets nothing."""
    keyring.mount()
    if not (found := keyring.rooms(1)):
        return
    room, current = found[0], stage(lesson, step)
    if not st.button("Put this to the room", key="to_room", icon=":material/how_to_vote:", help=f"Room {room.code}"):
        return
    try:
        asked, now = requests.new_round(votes.prediction(current)), room.open_round
        if not (now and isinstance(now.setup, VoteSetup) and now.setup.question == current.question):  # a second click
            rounds.open_round(store.shared(), room, asked)
    except InputError as error:
        show.complain(str(error))
    form = Form("room", RoomView)
    if form.value.code != room.code:
        lobby.enter(form, room)
    form.update(view="vote", asking=False, prediction=votes.prediction_name(lesson.key, step))
    st.switch_page(page_file("room"))
