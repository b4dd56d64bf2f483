from gtrank.labs.strategic_users.settings import StrategicUsersSettings
from gtrank.ui import lab
from gtrank.ui.labs import strategic_users as views

VIEWS = {
    "steer": ("Steer the feed", "What happens when a user clicks to steer her feed?", views.steer),
    "gaming": ("Gaming can help", "Can the platform gain when a user games her feed?", views.gaming),
    "logs": ("Logs can mislead", "Can the platform predict a new rule from its old logs?", views.logs),
    "richer": ("More models can hurt", "Can a richer picture of the user cost the platform clicks?", views.richer),
    "trust": ("The trust test", "Can she trust the platform with her real taste?", views.trust),
    "ask": ("Remedy: ask her", "Does she stop gaming when the platform asks what she likes?", views.ask),
    "choose": ("Remedy: let her choose", "Does she stop gaming when she can choose the algorithm?", views.choose),
}
METHOD = r"""
**The game.** The platform holds a few models of the user. Each gives a chance of a click on each item. “Music fan”
clicks only on music, “Sport fan” only on sport, and “Likes everything” on both. In each round the platform shows one
item, sees whether she clicks, and updates its belief by Bayes' rule. It starts with all models equally likely.

**The feed.** Let $m(z)$ be the chance of a click on item $z$ under the belief, $\varepsilon$ the randomness, and
$w(z)$ the item's weight (1 unless demoted). Item $z$ is shown with a chance proportional to

$$w(z) \left( \frac{\varepsilon}{8} + (1 - \varepsilon) \frac{m(z)}{\sum m} \right)$$

**Payoffs.** The platform gets 1 for a click. She gets +1 for a click on an item she likes and −1 for any other click.

**The long run.** A model is ruled out when it gives one of her responses chance 0, or when one rival explains her
clicks better (in expected log-likelihood) under the feed of every model still standing. If several survive, the
figures are worst cases over them and are marked as bounds.

**Strategic play.** She tries all 256 sets of clicks and keeps the one with the best worst case; ties go to the most
honest. She treats an item the same way every time: clicking at random is not searched. She trusts the platform when
clicking what she likes is best.

**Remedies.** When the platform asks about an item, her answer replaces every model's chance for it. She may lie, and
answering costs nothing. A fixed feed is the feed of one model, whatever she clicks.

**Source.** The game, its three effects, the trust test and the idea of both remedies are from Sarah Cen, Andrew Ilyas
and Aleksander Mądry, *A Game-Theoretic Perspective on Trustworthy Data-Driven Algorithms* (slides, 2023). The items,
the models, the feed formula and the form of each remedy are ours.
"""

lab.run("strategic_users", StrategicUsersSettings, {key: lab.View(*row, METHOD) for key, row in VIEWS.items()})
