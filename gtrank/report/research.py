"""The results that only a program asks for, told and drawn: a chosen profile, a run of the dynamics, and one noise."""

import numpy as np

from gtrank.analysis.market.mistakes import Logit, branch
from gtrank.analysis.market.outcome import NOTICEABLE, mixed_outcome
from gtrank.analysis.research.dynamics import Play
from gtrank.analysis.research.profiles import Evaluation
from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed, mid_sentence
from gtrank.model.measures import Measure
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREY
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.plot import Axis, Layer, Line, Mark, Plot, Shade
from gtrank.report.drawing.words import number, payoff, payoff_unit, payoffs, percent
from gtrank.report.market.curves import share_axis
from gtrank.report.market.measures import PLAIN

_RULES = {
    "best_response": "best response",
    "fictitious_play": "fictitious play",
    "no_regret": "no-regret learning",
    "replicator": "replicator dynamics",
}
_NOISES = np.geomspace(0.001, 1, 25).tolist()
_MOST_CHOICES = 4


def verdict(found: Evaluation) -> str:
    if found.is_equilibrium:
        return "This is an equilibrium: no publisher gains by changing alone."
    i = int(np.argmax(found.regrets))
    return (
        f"This is not an equilibrium. {publisher_labels(found.scenario)[i]} gains most by changing alone: "
        f"{payoffs(found.regrets[i], 0, found.scenario.reward)[0]}, with {isolated(found.best_replies[i])}."
    )


def reply_rows(found: Evaluation) -> list[tuple[str, ...]]:
    """A header, and a row for each publisher."""
    replies = zip(publisher_labels(found.scenario), found.best_replies, found.regrets, strict=True)
    rows = [(name, isolated(best), payoffs(regret, 0)[0]) for name, best, regret in replies]
    return [("Per 100 readers", "Best reply", "Regret"), *rows]


def play_summary(run: Play) -> str:
    steps = counted(len(run.welfare) - 1, "move" if run.rule == "best_response" else "round")
    end = "are in an equilibrium" if run.settled else "are not in an equilibrium"
    if run.cycle_from is not None:
        end = f"are back at step {run.cycle_from}, and go round that cycle for ever"
    seed = f" Simulated, with seed {run.seed}." if run.rule == "no_regret" else ""
    regret = f" The largest regret is {payoff(run.regret[-1], run.scenario.reward)}." if run.regret else ""
    return (
        f"After {steps} of {_RULES[run.rule]}, publishers {end}. Readers' satisfaction starts at "
        f"{percent(run.welfare[0])}, ends at {percent(run.welfare[-1])} and averages {percent(run.mean_welfare)}."
        f"{regret}{seed}"
    )


def play_rows(run: Play) -> list[tuple[str, ...]]:
    """A header, and a row for each publisher."""
    rows: list[tuple[str, ...]] = [("Publisher", "Payoff at the end (in 100)", "Choices over all steps")]
    for name, pay, made in zip(publisher_labels(run.scenario), run.payoff[-1], run.frequencies, strict=True):
        often = (f"{percent(share)} {isolated(choice)}" for choice, share in made.items() if share >= NOTICEABLE)
        rows.append((name, payoff(pay), listed(often, _MOST_CHOICES)))
    return rows


def play_chart(run: Play, measure: Measure) -> Chart:
    if measure != "welfare":
        raise InputError("Play measures only welfare; gtrank.evaluate gives any step's other measures.")
    steps = list(range(len(run.welfare)))
    average = (np.cumsum(run.welfare) / np.arange(1, len(steps) + 1)).tolist()
    layers: list[Layer] = [] if run.cycle_from is None else [Shade(run.cycle_from, steps[-1])]
    layers.append(Line(PLAIN[measure], steps, run.welfare, BLUE, symbol=None if steps[1:] else "circle"))
    layers.append(Line("Average so far", steps, average, GREY, "dash"))
    title = f"Under {_RULES[run.rule]}, readers' satisfaction averages {percent(run.mean_welfare)}"
    drawn = Plot(layers, Axis("Step", whole=True), share_axis(PLAIN[measure]))
    return Chart(title, drawn, {"Step": steps, "Welfare": run.welfare})


def logit_summary(found: Logit) -> str:
    reward = found.scenario.reward
    return (
        f"If publishers make mistakes (the logit equilibrium at a noise of {number(100 * found.noise)} "
        f"{payoff_unit(reward)}), readers' satisfaction averages {percent(found.welfare)}. The most that a publisher "
        f"would gain by never erring is {payoff(found.regret, reward)}."
    )


def logit_chart(found: Logit, measure: Measure) -> Chart:
    """The result is a mark on its branch."""
    if measure == "price_of_anarchy":
        raise InputError("A logit equilibrium has no price of anarchy; plot its welfare.")
    points = branch(found.scenario, [*_NOISES, found.noise])
    outcomes = [mixed_outcome(found.scenario, point.strategies) for point in points.values()]
    noises, values = list(points), [getattr(outcome, measure) for outcome in outcomes]
    now, name = getattr(found.outcome, measure), PLAIN[measure]
    is_simulated = measure == "robustness" and any(outcome.robustness_margin for outcome in outcomes)
    label = f"{name} (simulated)" if is_simulated else name
    layers: list[Layer] = [Line(label, noises, values, BLUE), Mark("Now", [found.noise], [now])]
    title = f"At a noise of {number(found.noise)}, {mid_sentence(label)} is {percent(now)}"
    across = Axis("Noise, as a share of all traffic", form=".3g", log=True)
    return Chart(title, Plot(layers, across, share_axis(name)), {"Noise": noises, name: values})
