"""Duels: search engines and predictors that compete for users."""

import streamlit as st

from gtrank.labs.duels.settings import DuelSettings
from gtrank.ui import shell
from gtrank.ui.labs.duels import ranking, regression, retrieval

form = shell.open_page("duels", DuelSettings)
view = {"ranking": ranking, "regression": regression, "retrieval": retrieval}[form.value.view]
st.title(view.QUESTION)
form.views(
    {"ranking": "Ranking duel", "regression": "Best-response regression", "retrieval": "Answering a strong ranker"}
)
view.draw(form)
