"""The black-box reduction and the detail-free algorithm."""

from typing import get_args

from gtrank.basics.wording import listed
from gtrank.labs.incentives.report import reduction as report
from gtrank.labs.incentives.settings import KINDS, RESTAURANTS, Horizon, Runs
from gtrank.report.drawing.words import capital
from gtrank.ui import show, work
from gtrank.ui.labs.incentives import controls

STORY = (
    "The app first gets some reviews of each restaurant, hiding those trials as before. Then diners come in phases: "
    "one random diner in each goes where a learning algorithm wants, and the rest to the best place so far. In the "
    "race, restaurants take turns instead, and one drops out when its plain average is clearly behind."
)
METHOD = r"""
Each simulated town draws its restaurants' true chances of a good meal from the priors. Regret is the expected number of
good meals lost against always choosing the best restaurant. All three policies meet the same towns, and the regret
curves assume that the advice is followed. "Forced" is the algorithm by itself; for the race it is Thompson sampling.

**First trials.** Restaurants are sampled in order of prior mean. Each trial hides among diners who get the best choice
given the first reviews so far. The share of trials is the largest $1/L$ that is obeyed, and its slack is exact.

**Wrapping an algorithm (the black-box reduction).** One random diner in each phase of $L$ follows the algorithm, which
sees only its own results. The others get the highest posterior mean. For two restaurants $1/L \le g / (2g + d)$, as in
the last step, with the first reviews of both. For more, $L$ comes from a cautious bound, so a shorter phase may work
too.

**Kinds of diner (contexts).** The kinds are equally common, and each has its own true chances. Each further kind has
the priors moved along by one restaurant. A trial recommends the first, second, ... favourite of whoever arrives.

**The race (detail-free).** Averages replace posteriors, and an untried restaurant counts at its prior mean. A
restaurant drops out when, after $n$ reviews each, it trails by more than $\sqrt{(\ln T) / n}$; its turns go to the
leader. The race is obeyed only when it starts from enough reviews. The measured slack shows whether it does.

**Slack.** Each phase shows the lowest $E[(\mu_a - \mu_b)\,1\{\text{told } a\}]$ over kinds of diner, advice $a$ that
was given in some town, and alternatives $b$. The lowest of several noisy figures errs low. Each band is a 95% interval
for one point, not for the whole curve.

Source: Mansour, Slivkins and Syrgkanis, *Bayesian Incentive-Compatible Bandit Exploration* (2015). The phase lengths
are gtrank's own.
"""


def draw(page: controls.Page) -> None:
    settings = page.settings
    with page.controls:
        _controls(page)
    with page.results:
        key, button = settings.simulation_inputs(), "Run the simulation"
        result = work.on_request("Simulating towns", key, settings.simulation, is_quick=settings.quick, button=button)
    if result is None:
        page.answer(f"This simulation is too large to follow a slider. Press “{button}” to see the result.")
        return
    curves = {"public reviews": result.transparent, "private advice": result.regret, "forced": result.forced}
    figures = [
        page.figure(f"Good meals missed: {n}", report.final(curve), "regret") for n, curve in curves.items() if curve
    ]
    charts = {"regret": report.regret_chart(result)}
    if result.regret:
        charts["slack"] = report.slack_chart(result, settings)
    basis = f"{settings.runs:,} towns, seed {settings.seed}. Bands and ± are 95% intervals."
    page.present(report.sentence(result, settings), figures, {"simulated": basis}, **charts)
    if result.regret:
        with page.results:
            show.caption(report.schedule(result))


def _controls(page: controls.Page) -> None:
    form, settings = page.form, page.settings
    form.include("the other algorithms' settings", "samples", "race_samples", "contexts")
    further = (f"{field}.{index}" for field in ("means", "strengths") for index in range(2, len(RESTAURANTS)))
    form.include("beliefs about further restaurants", *further)
    form.choice("method", "Learning algorithm", report.METHODS, term="algorithm")
    form.slider("options", "Restaurants", 1, term="option")
    if settings.method == "race":
        form.slider("race_samples", "First reviews of each", 5, term="samples")
    else:
        form.slider("samples", "First reviews of each", 1, term="samples")
        kinds = {number: capital(listed(KINDS[:number])) for number in range(2, len(KINDS) + 1)}
        form.choice("contexts", "Kinds of diner (contexts)", {1: "All alike"} | kinds, term="context")
    with show.extras("What diners believe (priors)", "priors"):
        controls.beliefs(page, range(settings.options))
    with show.extras("Phases and simulation size", "simulation"):
        form.toggle("own_length", "Set the phase length myself", term="phase")
        form.slider("phase_length", "Diners in a phase", 1, disabled=not settings.own_length, term="phase")
        form.choice("horizon", "Diners (horizon)", {n: f"{n:,}" for n in get_args(Horizon)}, term="horizon")
        form.choice("runs", "Simulated towns", {n: f"{n:,}" for n in get_args(Runs)}, term="runs")
        form.seed()
