"""Paying diners to explore."""

from gtrank.labs.incentives import guaranteed_share, payment_frontier
from gtrank.labs.incentives.report import payments as report
from gtrank.labs.incentives.report.common import limit
from gtrank.labs.incentives.settings import FIRST, SECOND
from gtrank.ui import show, work
from gtrank.ui.labs.incentives import controls

STORY = (
    f"Suppose that reviews must be public, so nothing can be hidden. {FIRST} is well known by now. The app can still "
    f"offer a voucher that makes up what a diner expects to lose at {SECOND}."
)
METHOD = r"""
Each evening counts $\gamma$ times as much as the one before. Rewards and vouchers are discounted sums, in good meals.
The budget $b$ and the reward $\rho$ are shares of what the best policy would earn if diners had to obey. The budget
limits the average payment, not the payment in every town. Vouchers are not taken off the reward.

**Worst case.** Whatever the restaurants and the priors, the share $\rho$ can be reached when

$$
\sqrt{b} + \sqrt{1 - \rho} > \sqrt{\gamma},
$$

and for some it cannot when the left side is smaller. The curve is the boundary.

**This town.** One restaurant is known, and the other has a Beta prior. For a price on vouchers, backward induction over
the good and bad reviews finds the policy with the highest reward less cost. Each price gives one corner of the curve,
correct to about a millionth. Tossing a coin between two policies reaches the line between their corners, so the best
trade-off lies on that line or very slightly above. A diner who is indifferent follows the app.

Source: Frazier, Kempe, Kleinberg and Kleinberg, *Incentivizing Exploration* (2014). The example is gtrank's own.
"""


def draw(page: controls.Page) -> None:
    with page.controls:
        page.form.slider("budget_percent", "Voucher budget", 0.5, format="%.1f%%", term="budget")
        page.form.slider("patience_percent", "Weight of tomorrow (discount)", 1, format="%d%%", term="discount")
        with show.extras("What diners believe (priors)", "priors"):
            controls.mean(page, 0, "good meals (known)", "known")
            controls.beliefs(page, [1])
    settings = page.settings
    budget, discount = settings.budget_percent / 100, settings.patience_percent / 100
    town = settings.means[0] / 100, settings.prior(1), discount
    frontier = work.result("Pricing the vouchers", town, lambda _: payment_frontier(*town))
    figures = [
        page.figure("Share secured, worst case", limit(guaranteed_share(budget, discount)), "guarantee"),
        page.figure("Reward here, unpaid", frontier.unpaid, "reward"),
        page.figure("Reward here, your budget", frontier.share(budget) * frontier.optimum, "reward"),
        page.figure("Best possible reward", frontier.optimum, "reward"),
    ]
    curve, vouchers = report.frontier_chart(frontier, budget, discount), report.instance_chart(frontier)
    bound = "The worst case is a proved limit over all restaurants and priors, rounded down."
    exact = "The corners of this town's curve. The lines between them can be reached."
    sentence = report.sentence(frontier, budget, discount)
    page.present(sentence, figures, {"bound": bound, "exact": exact}, frontier=curve, vouchers=vouchers)
