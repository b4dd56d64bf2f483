"""Glossary and methods: every term in plain words. The help texts come from the same files."""

import streamlit as st

from gtrank.basics.version import __version__
from gtrank.content.glossary import matching
from gtrank.files.market_views import GlossaryView
from gtrank.ui import shell, show
from gtrank.ui.site import LABS

SUBJECTS = {"market": "The market", "forecast": "Forecast", "room": "Live rooms", **LABS}

form = shell.open_page("glossary", GlossaryView)
st.title("What do the words mean, and how is each number made?", anchor=False)
show.answer("Each term has a plain meaning first, then its formula and its source.")
st.text_input("Find a word", max_chars=100, width=420, **form.bound("search", "Find a word"))
if not form.value.search.strip():
    form.views(SUBJECTS, "subject")

subjects = SUBJECTS if form.value.search.strip() else [form.value.subject]
found = {subject: terms for subject in subjects if (terms := matching(subject, form.value.search))}
if not found:
    st.text("No term matches. Try a shorter word.")
for subject, terms in found.items():
    st.header(SUBJECTS[subject], anchor=False)
    st.container(width=820).markdown("\n\n".join(term.entry for term in terms))

show.method(
    "Equilibria are found by a complete search unless a page says *Bound*. The search is checked against brute force, "
    "and the mixed equilibria against the exact solver of Gambit. Results marked *Simulated* give their seed and "
    f"their uncertainty. gtrank {__version__}."
)
