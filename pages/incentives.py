"""Incentives to explore: six steps of one story about diners and restaurants."""

import streamlit as st

from gtrank.labs.incentives.settings import IncentiveSettings
from gtrank.ui import shell
from gtrank.ui.labs.incentives import hidden, joint, networks, payments, reduction, threshold

VIEWS = {
    "threshold": ("1. Getting stuck", "How can a recommender get anyone to try the unknown option?", threshold.draw),
    "hidden": ("2. Hiding the trials", "How many trials can hide among honest advice?", hidden.draw),
    "reduction": ("3. Any algorithm", "Can a learning algorithm give advice that everyone obeys?", reduction.draw),
    "joint": ("4. Crowding", "What can be explored when diners crowd each other?", joint.draw),
    "payments": ("5. Paying", "What does it cost to pay diners to explore?", payments.draw),
    "networks": ("6. Being seen", "Does the advice still work when diners see each other?", networks.draw),
}

form = shell.open_page("incentives", IncentiveSettings)
_, question, draw = VIEWS[form.value.view]
st.title(question)
form.views({view: name for view, (name, _, _) in VIEWS.items()})
draw(form)
