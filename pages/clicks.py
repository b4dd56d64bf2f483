"""Learning from clicks: can a ranker learn without hurting its users?"""

from gtrank.labs.clicks.settings import ClickSettings
from gtrank.ui import lab
from gtrank.ui.labs.clicks import comparison, fresh, learning, safeguards

VIEWS = {
    "comparison": ("One comparison", "How do clicks pick the better of two rankers?", comparison),
    "learning": ("Learning", "Can a ranker learn from clicks without hurting users?", learning),
    "safeguards": ("Safeguards", "What does it cost to keep a learning ranker safe?", safeguards),
    "fresh": ("Fresh documents", "Is it worth showing a document that nobody has clicked?", fresh),
}

lab.run("clicks", ClickSettings, {key: lab.View.of(*row) for key, row in VIEWS.items()})
