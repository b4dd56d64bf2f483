"""Public reviews against the threshold policy."""

from gtrank.labs.incentives.report.common import ADVICE, FORCED, PUBLIC, STYLES, diner_axis
from gtrank.labs.incentives.settings import RESTAURANTS
from gtrank.labs.incentives.threshold import ThresholdPolicy
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE
from gtrank.report.drawing.plot import Axis, Bars, Line, Plot
from gtrank.report.drawing.words import amount, gap, number, whole


def names(policy: ThresholdPolicy) -> tuple[str, str]:
    """The favourite and the outsider."""
    return RESTAURANTS[policy.favourite], RESTAURANTS[1 - policy.favourite]


def impossible(policy: ThresholdPolicy) -> str:
    favourite, outsider = names(policy)
    return (
        f"No advice can get anyone to try {outsider}: even at its worst, {favourite} scores at least as well as "
        f"{outsider} is expected to."
    )


def sentence(policy: ThresholdPolicy) -> str:
    if not policy.possible:
        return impossible(policy)
    favourite, outsider = names(policy)
    public, advised = policy.transparent.sum(), policy.obedient.sum()
    if advised - public < 1e-9:
        return (
            f"Private advice adds nothing here: with public reviews the second diner already tries {outsider} "
            f"whenever that pays for the {len(policy.obedient)} diners as a whole."
        )
    stuck = whole(1 - policy.tried(policy.rewards.second_mean))
    return (
        f"With public reviews, {stuck} of towns stick with {favourite} and never try {outsider}. Private advice that "
        f"everyone wants to obey cuts that to {whole(1 - policy.tried(policy.thresholds[-1]))}, and adds "
        f"{gap(public, advised)} to the diners' total score."
    )


def explorers_chart(policy: ThresholdPolicy) -> Chart:
    favourite, outsider = names(policy)
    users = list(range(2, policy.explorers + 2))
    lows, highs = policy.thresholds[: policy.explorers], policy.thresholds[1 : policy.explorers + 1]
    last = max(8, policy.explorers + 2)
    notes = [f"From {amount(low)} to {amount(high)}" for low, high in zip(lows, highs, strict=True)]
    bars = Bars(f"First to try {outsider}", users, highs, BLUE, base=lows, width=0.7, notes=notes)
    stop = [policy.rewards.clip(policy.rewards.second_mean)] * 2
    limit = Line("Where public reviews stop", [1.4, last + 0.6], stop, *STYLES[PUBLIC])
    y = Axis(f"{favourite}'s true score", *policy.rewards.first, ".2f")
    drawn = Plot([bars, limit], diner_axis(2, last), y)
    title = (
        f"Someone tries {outsider} whenever {favourite} scores up to {amount(highs[-1])}"
        if policy.explorers
        else f"Nobody tries {outsider}, whatever {favourite} scores"
    )
    return Chart(title, drawn, {"Diner": users, f"Explores if {favourite} scores above": lows, "and at most": highs})


def welfare_chart(policy: ThresholdPolicy) -> Chart:
    users = list(range(1, len(policy.obedient) + 1))
    curves = {ADVICE: policy.obedient, PUBLIC: policy.transparent, FORCED: policy.forced}
    rewards = policy.rewards
    low = min(rewards.first_mean, policy.forced.min(), rewards.second_mean)
    high = rewards.first_mean + rewards.informed_gain(*rewards.first)
    room = 0.05 * (high - low)
    lines = [Line(name, users, values, *STYLES[name]) for name, values in curves.items()]
    drawn = Plot(lines, Axis("Diner", 1, users[-1], whole=True), Axis("Expected score", low - room, high + room, ".3f"))
    gain = policy.obedient[-1] - policy.transparent[-1]
    title = (
        f"With advice the last diner expects {number(gain, 2)} more than with public reviews"
        if gain > 1e-9
        else "The last diner expects the same from advice as from public reviews"
    )
    return Chart(title, drawn, {"Diner": users, **curves, "Slack of the advice": policy.slack})
