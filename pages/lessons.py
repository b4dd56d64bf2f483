"""Lessons: guided stories, and three things to do with a class."""

from gtrank.files.market_views import LessonsView
from gtrank.ui import shell
from gtrank.ui.classroom import guided, playing, polling, printing
from gtrank.ui.market import method

VIEWS = {
    "lessons": ("Lessons", guided.view),
    "play": ("Be a publisher", playing.view),
    "hands": ("Show of hands", polling.view),
    "worksheet": ("Worksheet", printing.view),
}

form = shell.open_page("lessons", LessonsView, guided.prepare)
form.views({key: name for key, (name, _) in VIEWS.items()})
VIEWS[form.value.view][1](form)
method("prp", "softmax", "threshold", "reward", "equilibrium", "welfare", "price_of_anarchy", "shapley_value")
