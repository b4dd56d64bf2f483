"""Diners who see where earlier diners went."""

import numpy as np

from gtrank.files.csv_export import Columns
from gtrank.labs.incentives.networks import ObservedExploration
from gtrank.labs.incentives.report.common import diner_axis, diners
from gtrank.labs.incentives.report.threshold import impossible, names
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREEN, GREY, ORANGE, RED
from gtrank.report.drawing.plot import Axis, Bars, Dots, Layer, Line, Plot, Symbol
from gtrank.report.drawing.words import gap, number

NETWORKS = {
    "none": "Nobody",
    "line": "The diner just before",
    "tables": "Others in a group of four",
    "critic": "One famous critic (diner 2)",
    "friends": "A few random friends",
    "everyone": "Everyone before",
}
_MOST_DRAWN = 30


def sentence(result: ObservedExploration) -> str:
    if not result.policy.possible:
        return impossible(result.policy)
    refusers = result.naive.refusers
    if not refusers:
        return "What diners see here gives nobody a reason to refuse, so the plain threshold policy needs no repair."
    lost = gap(result.repaired.expected.sum(), result.naive.expected.sum())
    cost = f"a cost of {lost} in total score" if result.cost > 0 else "no cost"
    return (
        f"By watching others, {diners(refusers)} could tell that the advice is too likely an experiment, and would "
        f"refuse. Letting only {diners(result.repaired.explorers)} explore makes everyone obey again, at {cost}."
    )


def _drawn(result: ObservedExploration) -> list[int]:
    """The first diners, up to the last explorer."""
    last = max([10, *result.naive.explorers, *result.repaired.explorers]) + 2
    return list(range(1, min(last, _MOST_DRAWN, len(result.sees)) + 1))


def worth_chart(result: ObservedExploration) -> Chart:
    shown = _drawn(result)
    naive, repaired = result.naive.worth[: len(shown)], result.repaired.worth[: len(shown)]
    refuses = np.isin(np.arange(len(shown)), result.naive.refusers)
    bars = [
        Bars(f"Plain policy: {name}", np.array(shown)[chosen], naive[chosen], colour)
        for name, chosen, colour in (("obeys", ~refuses, GREY), ("refuses", refuses, RED))
        if chosen.any()
    ]
    rewards = result.policy.rewards
    reach = 1.1 * max(rewards.first[1] - rewards.second_mean, *np.abs(naive), *repaired)
    y = Axis("Gain from obeying, at worst", -reach, reach, ".3f")
    drawn = Plot([*bars, Dots("Repaired", shown, repaired, BLUE, "diamond", 9)], diner_axis(1, shown[-1]), y)
    worst = int(result.naive.worth.argmin())
    title = "Whatever they see, no diner loses by obeying"
    if result.naive.refusers:
        loss = number(-result.naive.worth[worst], 3)
        title = f"Under the plain policy, diner {worst + 1} can expect to lose {loss} by obeying"
    columns = {"Plain policy": result.naive.worth, "Repaired": result.repaired.worth}
    return Chart(title, drawn, {"Diner": range(1, len(result.sees) + 1), **columns})


def network_chart(result: ObservedExploration) -> Chart:
    shown, roles = _drawn(result), result.repaired.roles
    turn = np.append(np.linspace(0, np.pi, 15), np.nan)
    links = np.array([(seen + 1, user) for user in shown for seen in result.sees[user - 1]]).reshape(-1, 2)
    radius = np.diff(links) / 2
    x, y = links[:, :1] + radius * (1 - np.cos(turn)), np.sqrt(radius) * np.sin(turn)
    layers: list[Layer] = [Line("Sees", x.ravel(), y.ravel(), GREY, width=1.3, opacity=0.7)]
    looks: dict[str, tuple[str, str, Symbol]] = {
        "explorer": ("May explore", BLUE, "star"),
        "held": (f"Told {names(result.policy)[0]}", ORANGE, "square"),
        "informed": ("Told the best known", GREEN, "circle"),
    }
    size = 15 if len(shown) < 16 else 9
    for role, (name, colour, symbol) in looks.items():
        members = [user for user in shown if roles[user - 1] == role]
        layers.append(Dots(name, members, [0] * len(members), colour, symbol, size))
    top = 1.1 * max(1.5, np.sqrt(radius.max(initial=0)))
    drawn = Plot(layers, diner_axis(1, shown[-1]), Axis("", -0.12 * top, top, ticks={}))
    if not result.naive.refusers:
        title = "The plain policy can stay as it is"
    elif len(result.repaired.explorers) == 1:
        title = "The repair uses a single explorer"
    else:
        title = "In the repair, no explorer sees another"
    columns = {
        "Diner": range(1, len(roles) + 1),
        "Sees": [" ".join(str(seen + 1) for seen in sorted(row)) for row in result.sees],
        "Role": [looks[role][0] for role in roles],
        "Expected score": result.repaired.expected,
    }
    return Chart(title, drawn, columns)


def refusers_table(result: ObservedExploration) -> Columns:
    refusers = result.naive.refusers
    return {
        "Diner": [user + 1 for user in refusers],
        "Can be this sure she explores": result.naive.suspicion[refusers].tolist(),
        "Gain from obeying": result.naive.worth[refusers].tolist(),
    }
