"""Duels: search engines and predictors that compete for users."""

from gtrank.labs.duels.settings import DuelSettings
from gtrank.ui import lab
from gtrank.ui.labs.duels import ranking, regression, retrieval

VIEWS = {
    "ranking": ("Ranking duel", "Can you beat a search engine that shows the best result first?", ranking),
    "regression": ("Best-response regression", "Can a forecast with more error be closer more often?", regression),
    "retrieval": ("Answering a strong ranker", "Can a weak search engine catch up without copying?", retrieval),
}

lab.run("duels", DuelSettings, {key: lab.View.of(*row) for key, row in VIEWS.items()})
