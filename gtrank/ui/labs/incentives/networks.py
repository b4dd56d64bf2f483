"""Diners who see one another."""

from gtrank.labs.incentives.report import networks as report
from gtrank.ui import show, work
from gtrank.ui.labs.incentives import controls

STORY = (
    "Back at the restaurants of step 1, the app runs its plain threshold policy. But now diners see where some "
    "earlier diners went, though not how they liked it. That can give the app's secret away."
)
METHOD = r"""
The restaurants and the threshold policy are those of step 1; the number of diners is set here.
Everyone knows the network. For each diner, every case (whose
turn it was to explore, and which restaurant is better) is grouped by what she would see and be told, given that
everyone before her obeyed. She refuses if obeying has a negative expected gain in any group. The chart shows her worst
group.

**The repair** gives each diner one of three roles, in order of arrival.

- An *explorer* sees only diners whose choice is fixed, so she learns nothing from them. Explorers take the thresholds
  of step 1 in turn.
- A diner who sees one explorer, and otherwise only fixed choices, is told the favourite. That explorer gains nothing on
  average from her trial, so copying her gains nothing either.
- A diner who sees more is told the best restaurant known. So is everyone once exploring ends.

Waiting for the next explorer has a cost, so the app tries stopping after each one. It also tries passing over diners
whom many others see, and keeps the plan with the highest total score. A better obeyed policy may exist, so the cost
shown is the most that being seen need cost. A diner who is indifferent obeys.

Source: Bahar, Smorodinsky and Tennenholtz, *Economic Recommendation Systems* (2016), who show the failure and that a
repair exists on suitable networks. This repair is gtrank's own.
"""


def draw(page: controls.Page) -> None:
    settings = page.settings
    page.form.include("Friends seen", "friends")
    with page.controls:
        page.form.choice("network", "Each diner sees", report.NETWORKS, term="network")
        if settings.network == "friends":
            page.form.slider("friends", "Friends seen", 1, term="friends")
            page.form.seed()
        page.form.slider("crowd", "Diners (horizon)", 1, term="horizon")
        with show.extras("Possible scores (priors)", "ranges"):
            controls.scores(page)
    result = work.result("Checking every diner", settings, lambda _: settings.observed())
    figures = [
        page.figure("Diners who would refuse", str(len(result.naive.refusers)), "refusers"),
        page.figure("Total score: public reviews", result.policy.transparent.sum(), "transparency"),
        page.figure("Total score: repaired advice", result.repaired.expected.sum(), "repair"),
        page.figure("Total score: nobody seen", result.naive.expected.sum(), "threshold"),
    ]
    charts = {"obeying": report.worth_chart(result), "roles": report.network_chart(result)}
    basis = "For this network and these two policies. A cheaper repair may exist."
    page.present(report.sentence(result), figures, {"exact": basis}, **charts)
    if result.naive.refusers:
        with page.results:
            show.caption("Who could detect being the explorer under the plain policy:")
            formats = {"Can be this sure she explores": "percent", "Gain from obeying": "%.3f"}
            show.table(report.refusers_table(result), "refusers", formats)
