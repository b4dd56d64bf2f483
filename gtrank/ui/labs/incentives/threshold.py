"""Why public reviews get stuck, and the threshold policy."""

from gtrank.labs.incentives import threshold_policy
from gtrank.labs.incentives.report import threshold as report
from gtrank.labs.incentives.settings import FIRST, SECOND
from gtrank.report.drawing.words import whole
from gtrank.ui.labs.incentives import controls

STORY = (
    f"A town has two restaurants, {FIRST} and {SECOND}. Diners come one at a time, and each wants a good meal tonight. "
    "One visit reveals a restaurant's true score. An app can publish every review, or keep them and give advice."
)
METHOD = r"""
Each true score is drawn once, evenly from its range. Call the restaurant with the higher expected score option 1, the
other option 2, and let $m = E R_2$. Diners know the ranges, the app's policy and their place in the queue.

**Public reviews.** Diner 1 takes option 1. Diner 2 tries option 2 only if $R_1 < m$. If she does not, nobody ever will.

**Private advice (the threshold policy).** Diner $t$ is the first to try option 2 when $R_1$ lies in $(i_{t-1}, i_t]$.
She cannot tell that case from the one in which option 2 was already found to be better, so she obeys as long as

$$
E[(R_1 - m)\,1\{i_{t-1} < R_1 \le i_t\}] \le E[(R_2 - R_1)^+\,1\{R_1 \le i_{t-1}\}].
$$

Each threshold is as high as that allows. With $T$ diners it stops at the $c$ where a trial no longer pays for those
still to come: $(T - t)\,E[(R_2 - c)^+] = c - m$.

**Forced.** A planner whom diners must obey starts with whichever restaurant gives the higher total, and has diner 2
try the other one whenever the first scored below $c$.

Source: Kremer, Mansour and Perry, *Implementing the Wisdom of the Crowd* (2014). The closed forms for even ranges are
gtrank's own.
"""


def draw(page: controls.Page) -> None:
    settings = page.settings
    with page.controls:
        controls.scores(page)
        page.form.slider("diners", "Diners (horizon)", 1, term="horizon")
    policy = threshold_policy(settings.first_range, settings.second_range, settings.diners)
    advised, public = (whole(policy.missed(last)) for last in (policy.thresholds[-1], policy.rewards.second_mean))
    figures = [
        page.figure("Total score: public reviews", policy.transparent.sum(), "transparency"),
        page.figure("Total score: private advice", policy.obedient.sum(), "threshold"),
        page.figure("Total score: forced", policy.forced.sum(), "planner"),
        page.figure("Better place never found", advised, "missed", change=f"{public} if public"),
    ]
    charts = {"explorers": report.explorers_chart(policy), "welfare": report.welfare_chart(policy)}
    basis = "Averages over all the towns that the ranges allow."
    page.present(report.sentence(policy), figures, {"exact": basis}, **charts)
