"""Incentives to explore: six steps of one story about diners and restaurants."""

from gtrank.labs.incentives.settings import IncentiveSettings
from gtrank.ui import lab
from gtrank.ui.labs.incentives import hidden, joint, networks, payments, reduction, threshold

VIEWS = {
    "threshold": ("1. Getting stuck", "How can a recommender get anyone to try the unknown option?", threshold),
    "hidden": ("2. Hiding the trials", "How many trials can hide among honest advice?", hidden),
    "reduction": ("3. Any algorithm", "Can a learning algorithm give advice that everyone obeys?", reduction),
    "joint": ("4. Crowding", "What can be explored when diners crowd each other?", joint),
    "payments": ("5. Paying", "What does it cost to pay diners to explore?", payments),
    "networks": ("6. Being seen", "Does the advice still work when diners see each other?", networks),
}

lab.run("incentives", IncentiveSettings, {key: lab.View.of(*row) for key, row in VIEWS.items()})
