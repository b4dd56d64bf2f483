"""Lessons: guided stories, and three things to do with a class."""

import streamlit as st

from gtrank.files.market_views import LessonsView
from gtrank.report.scenes.lessons import TERMS
from gtrank.ui import shell
from gtrank.ui.classroom import guided, playing, polling, printing
from gtrank.ui.market import method

NAMES = {"lessons": "Lessons", "play": "Be a publisher", "hands": "Show of hands", "worksheet": "Worksheet"}
ACTIVITIES = {"play": playing.view, "hands": polling.view, "worksheet": printing.view}

form = shell.open_page("lessons", LessonsView, guided.prepare)
with (top := st.container(key="lesson_views", horizontal=True, vertical_alignment="center")):
    form.views(NAMES)
if form.value.view == "lessons":
    guided.view(form, top)
else:
    ACTIVITIES[form.value.view](form)
method(*TERMS)
