"""Hidden exploration."""

from gtrank.labs.incentives import hidden_exploration
from gtrank.labs.incentives.report import hidden as report
from gtrank.labs.incentives.report.common import limit
from gtrank.labs.incentives.settings import FIRST, MOST_REVIEWS, SECOND
from gtrank.report.drawing.words import percent
from gtrank.ui import show, work
from gtrank.ui.labs.incentives import controls

STORY = (
    f"Now each meal is good or bad by chance, so one visit settles nothing. The app has private reviews of {FIRST}. "
    f"It sends a random share of diners to {SECOND} as explorers, and the rest to whichever looks better."
)
METHOD = r"""
A restaurant serves a good meal with an unknown chance $\mu$. Diners hold independent Beta priors: "60% good meals, as
sure as 5 reviews" is Beta(3, 2). The app has $k$ reviews of option 1 and none of option 2. Let

$$
g = E\big[\max(0,\ E[\mu_2 - \mu_1 \mid \text{reviews}])\big], \qquad d = E\mu_1 - E\mu_2.
$$

At exploration rate $\varepsilon$, the slack of the advice to take option 2 is $(1 - \varepsilon)\,g - \varepsilon\,d$.
So it is obeyed exactly when $\varepsilon \le g / (g + d)$. The gauge and its key figure show 100 times the slack,
divided by the chance of getting that advice. The sum behind $g$ runs over every possible number of good reviews.

If the exploring share is handed to an algorithm that may do anything, its worst habit is to pick option 2 just when it
looks worse. The limit is then $g / (2g + d)$; when option 2 is the favourite, it is $(g + d) / (2g + d)$.

Source: Mansour, Slivkins and Syrgkanis, *Bayesian Incentive-Compatible Bandit Exploration* (2015). The two limits are
gtrank's own working of their argument.
"""


def draw(page: controls.Page) -> None:
    with page.controls:
        page.form.slider("rate_percent", "Exploration rate", 0.5, format="%.1f%%", term="rate")
        page.form.slider("reviews", f"Reviews of {FIRST}", 1, term="samples")
        with show.extras("What diners believe (priors)", "priors"):
            controls.beliefs(page, range(2))
    settings, counts = page.settings, range(MOST_REVIEWS + 1)
    priors, reviews, rate = (settings.prior(0), settings.prior(1)), settings.reviews, settings.rate_percent / 100
    results = work.result("Summing over reviews", priors, lambda _: [hidden_exploration(*priors, k) for k in counts])
    result = results[reviews]
    figures = [
        page.figure("Largest rate obeyed", limit(result.largest_rate), "largest_rate"),
        page.figure(f"Diners sent to {SECOND}", percent(result.told(rate)), "told"),
        page.figure(f"{SECOND} really looks better", percent(result.honest), "honest"),
        page.figure("Extra good meals in 100, by obeying", report.extra_meals(result, rate), "worth"),
    ]
    charts = {"gauge": report.gauge(result, rate), "largest_rates": report.limits_chart(results, rate, reviews)}
    basis = "Summed over every possible set of reviews. The limit is rounded down."
    page.present(report.sentence(result, rate, reviews), figures, {"exact": basis}, **charts)
