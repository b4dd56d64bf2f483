"""Duels: search engines and predictors that compete for users."""

from gtrank.labs.duels.settings import DuelSettings
from gtrank.ui.lab import View, run
from gtrank.ui.labs.duels import ranking, regression, retrieval

VIEWS = {
    "ranking": View(
        "Ranking duel", "Can you beat a search engine that shows the best result first?", ranking.draw, ranking.METHOD
    ),
    "regression": View(
        "Best-response regression",
        "Can a forecast with more error be closer more often?",
        regression.draw,
        regression.METHOD,
    ),
    "retrieval": View(
        "Answering a strong ranker",
        "Can a weak search engine catch up without copying?",
        retrieval.draw,
        retrieval.METHOD,
    ),
}
run("duels", DuelSettings, VIEWS)
