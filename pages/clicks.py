"""Learning from clicks: can a ranker learn without hurting its users?"""

from gtrank.labs.clicks.settings import ClickSettings
from gtrank.ui.lab import View, run
from gtrank.ui.labs.clicks import comparison, fresh, learning, safeguards

VIEWS = {
    "comparison": View(
        "One comparison", "How do clicks pick the better of two rankers?", comparison.draw, comparison.METHOD
    ),
    "learning": View(
        "Learning", "Can a ranker learn from clicks without hurting users?", learning.draw, learning.METHOD
    ),
    "safeguards": View(
        "Safeguards", "What does it cost to keep a learning ranker safe?", safeguards.draw, safeguards.METHOD
    ),
    "fresh": View(
        "Fresh documents", "Is it worth showing a document that nobody has clicked?", fresh.draw, fresh.METHOD
    ),
}
run("clicks", ClickSettings, VIEWS)
