"""Learning from clicks: can a ranker learn without hurting its users?"""

import streamlit as st

from gtrank.labs.clicks.settings import ClickSettings
from gtrank.ui import shell
from gtrank.ui.labs.clicks import comparison, fresh, learning, safeguards

VIEWS = {
    "comparison": ("One comparison", "How do clicks pick the better of two rankers?", comparison.draw),
    "learning": ("Learning", "Can a ranker learn from clicks without hurting users?", learning.draw),
    "safeguards": ("Safeguards", "What does it cost to keep a learning ranker safe?", safeguards.draw),
    "fresh": ("Fresh documents", "Is it worth showing a document that nobody has clicked?", fresh.draw),
}

form = shell.open_page("clicks", ClickSettings)
_, question, draw = VIEWS[form.value.view]
st.title(question)
form.views({view: name for view, (name, _, _) in VIEWS.items()})
draw(form)
