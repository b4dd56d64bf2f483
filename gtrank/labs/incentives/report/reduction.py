"""The simulated policies: regret, and the slack of each phase."""

import numpy as np

from gtrank.basics.estimates import Estimate
from gtrank.basics.wording import counted, listed
from gtrank.labs.incentives.records import Curve
from gtrank.labs.incentives.report.common import ADVICE, FORCED, PUBLIC, STYLES, reviews_needed
from gtrank.labs.incentives.settings import KINDS, MOST_RACE_SAMPLES, MOST_SAMPLES, RESTAURANTS, IncentiveSettings
from gtrank.labs.incentives.simulation import Simulation
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, PINK
from gtrank.report.drawing.plot import Axis, Band, Dots, Layer, Line, Plot, Rule
from gtrank.report.drawing.words import amount, number, with_margin

METHODS = {"thompson": "Thompson sampling, wrapped", "ucb": "UCB, wrapped", "race": "Detail-free race"}


def final(curve: Curve) -> str:
    return with_margin(Estimate(curve.mean[-1], curve.margin[-1]), 1)


def started(result: Simulation, horizon: int) -> list[tuple[int, float]]:
    """The first round and the exact slack of each part of the sampling stage that begins within the horizon."""
    parts = zip(result.sampling_ends, result.sampling, strict=False)
    return [(end + 1, stage.slack) for end, stage in parts if end < horizon]


def _obedience(result: Simulation, settings: IncentiveSettings) -> str:
    """Whether diners obey. The sampling stage is exact; later phases are proved, or else judged by their intervals."""
    assert result.slack is not None
    if any(slack < 0 for _, slack in started(result, settings.horizon)):
        return "But diners would refuse during the first trials, where the slack is below zero."
    if not result.slack.rounds.size or not (settings.own_length or settings.method == "race"):
        return "Every diner does best by obeying."
    if (result.slack.mean + result.slack.margin < 0).any():
        return "But diners would probably refuse: in some phases the measured slack is below zero."
    if (result.slack.mean - result.slack.margin >= 0).all():
        return "The measured slack says that diners would obey."
    return "The measured slack is too near zero to say whether diners would obey."


def sentence(result: Simulation, settings: IncentiveSettings) -> str:
    if result.regret is None:
        return _obstacle(result, settings)
    advised, public = result.regret.mean[-1], result.transparent.mean[-1]
    margin = result.regret.margin[-1] + result.transparent.margin[-1]
    comparison = (
        "too close to tell from" if abs(advised - public) <= margin else "against" if advised < public else "worse than"
    )
    never_ends = result.sampling_ends[-1] >= settings.horizon
    late = " Trying each restaurant takes all the diners there are." if never_ends else ""
    return (
        f"Following the advice, {settings.horizon:,} diners miss about {amount(advised, 1)} good meals, "
        f"{comparison} {amount(public, 1)} with public reviews. {_obedience(result, settings)}{late}"
    )


def _obstacle(result: Simulation, settings: IncentiveSettings) -> str:
    obstacle = result.obstacle
    assert obstacle is not None
    name = RESTAURANTS[result.order[obstacle.context, obstacle.rank]]
    who = KINDS[obstacle.context] if settings.kinds > 1 else "diners"
    reviews = counted(settings.samples, "first review")
    if obstacle.samples_needed is not None:
        return (
            f"These priors make exploring impossible with {reviews}: {name} can never look best, so {who} would "
            f"refuse to try it. {reviews_needed(obstacle.samples_needed, MOST_SAMPLES)}"
        )
    if settings.method == "race":
        more = ", or take more first reviews" if settings.race_samples < MOST_RACE_SAMPLES else ""
        return (
            f"These priors make exploring impossible for the race: {who} trust them more than an average of "
            f"{settings.race_samples} reviews, and would refuse to try {name}. Make diners less sure{more}."
        )
    more = ", or take more first reviews" if settings.samples < MOST_SAMPLES else ""
    return (
        f"With {reviews}, no phase length can be proved to keep {who} going to {name}. "
        f"Set the phase length yourself and read the measured slack{more}."
    )


def schedule(result: Simulation) -> str:
    """Each part of the sampling stage tries a restaurant or, with several kinds of diner, a place in her order."""

    def crowd(size: int) -> str:
        return counted(size, "diner") if size <= 1_000_000 else "over a million diners"

    names = [RESTAURANTS[option] for option in result.order[0, 1:]]
    if len(result.order) > 1:
        names = [f"their {place} choice" for place in ("second", "third", "fourth", "fifth")]
    trials = (f"1 in {crowd(stage.length)} for {name}" for stage, name in zip(result.sampling, names, strict=False))
    return (
        f"First trials: {listed(trials)}. They take {crowd(result.sampling_ends[-1])} in all. "
        f"Each later phase has {crowd(result.phase_length or 0)}."
    )


def regret_chart(result: Simulation) -> Chart:
    policies = {ADVICE: result.regret, PUBLIC: result.transparent, FORCED: result.forced}
    curves = {name: curve for name, curve in policies.items() if curve is not None}
    rounds = result.forced.rounds.tolist()
    layers, columns = list[Layer](), {"Diners": rounds}
    for name, curve in curves.items():
        low, high = (curve.mean - curve.margin).tolist(), (curve.mean + curve.margin).tolist()
        layers += [Band("", rounds, low, high, STYLES[name][0]), Line(name, rounds, curve.mean, *STYLES[name])]
        columns |= {name: curve.mean.tolist(), f"{name}, 95% low": low, f"{name}, 95% high": high}
    tallest = max((curve.mean + curve.margin).max() for curve in curves.values())
    # The range grows by doubling, so that it stays put for most slider moves.
    top = rounds[-1] / 25 * 2 ** max(0, np.ceil(np.log2(max(tallest, 1) * 25 / rounds[-1])))
    drawn = Plot(layers, Axis("Diners so far", 0, rounds[-1]), Axis("Good meals missed (regret)", 0, top, ".1f"))
    if result.regret is None:
        return Chart("Only the two benchmarks can be run", drawn, columns)
    advised, public = (curve.mean[-1] - curve.mean[len(rounds) // 2] for curve in (result.regret, result.transparent))
    return Chart(f"In the second half, advice misses {advised:,.0f} and public reviews {public:,.0f}", drawn, columns)


def slack_chart(result: Simulation, settings: IncentiveSettings) -> Chart:
    assert result.slack is not None
    exact = started(result, settings.horizon)
    starts, slacks = [start for start, _ in exact], [slack for _, slack in exact]
    rounds, mean, margin = result.slack.rounds.tolist(), result.slack.mean, result.slack.margin
    low, high = (mean - margin).tolist(), (mean + margin).tolist()
    layers: list[Layer] = [
        Rule(y=0),
        Band("", rounds, low, high, BLUE),
        Line("Later phases, measured", rounds, mean, BLUE),
        Dots("First trials, exact", starts, slacks, PINK, "diamond"),
    ]
    least, most = min([-0.15, *low, *slacks]), max([0.15, *high, *slacks])
    y = Axis("Slack (obeyed at 0 or more)", 1.1 * least, 1.1 * most, ".4f")
    drawn = Plot(layers, Axis("First diner of the phase", -0.02 * settings.horizon, settings.horizon), y)
    notes = ["(exact)"] * len(slacks) + [f"± {number(half, 2)}" for half in margin]
    lowest, note = min(zip([*slacks, *mean], notes, strict=True), default=(0, ""))
    title = f"The lowest slack of any phase is {number(lowest, 2)} {note}" if note else "Nobody explores yet"
    columns = {
        "First diner": starts + rounds,
        "Basis": ["exact"] * len(starts) + ["simulated"] * len(rounds),
        "Slack": slacks + mean.tolist(),
        "95% low": slacks + low,
        "95% high": slacks + high,
    }
    return Chart(title, drawn, columns)
