"""Forecast: from a table of visits and accounts to a two-page note."""

import streamlit as st

from gtrank.basics.version import MAKER
from gtrank.content.glossary import subject
from gtrank.report.scenes.forecast import QUESTIONS
from gtrank.ui import explorable, shell, show
from gtrank.ui.forecast import controls, sharing, state, views
from gtrank.ui.site import FORECAST

VIEWS = {
    "today": ("Today", "Who gets the visits today?", views.today),
    "change": ("The change", QUESTIONS["change"], views.change),
    "remedies": ("Remedies", QUESTIONS["remedies"], views.remedies),
    "least": ("The least it takes", "What is the least that meets your goal?", views.least),
    "sure": ("How sure", "How sure is this forecast?", views.sure),
    "note": ("The note", "What do you tell the board?", views.note),
}


def fit(_: object) -> None:
    if told := state.fit_plan():
        show.notify(told)


form = shell.open_page(FORECAST, state.ForecastView, fit)
sharing.follow_link()
_, question, draw = VIEWS[form.value.view]
st.title(question, anchor=False)
slot = st.container(key="verdict")
controls.data(state.table())
form.views({key: name for key, (name, _, _) in VIEWS.items()})
draw(slot)
explorable.of_forecast(form.value.view, state.table(), form.value.plan, form.value.moment)
show.method("\n\n".join((*(term.entry for term in subject(FORECAST).values()), f"{MAKER}.")))
