"""A couple and a coach party, who crowd each other."""

import itertools

import numpy as np

from gtrank.basics.wording import listed
from gtrank.files.csv_export import Columns
from gtrank.labs.incentives.joint import JointExploration, Stage
from gtrank.labs.incentives.settings import FIRST, SECOND, IncentiveSettings
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.plot import Axis, Cells, Plot, categories
from gtrank.report.drawing.words import amount, gap, whole

CHOICES = (f"Both at {FIRST}", f"Coach at {SECOND}", f"Couple at {SECOND}", f"Both at {SECOND}")


def _states(settings: IncentiveSettings) -> np.ndarray:
    return np.array(list(itertools.product(settings.first_values, settings.second_values)))


def knowledge(stage: Stage, settings: IncentiveSettings) -> str:
    """Which of the uncertain scores the recommender knows."""
    alike = stage.signal[:, None] == stage.signal
    known = {}
    for name, scores in zip((FIRST, SECOND), _states(settings).T, strict=True):
        settled = ~(alike & (scores[:, None] != scores)).any(axis=1)
        if settled.any():
            known[name] = name if settled.all() else f"sometimes {name}"
    return "both" if list(known.values()) == [FIRST, SECOND] else listed(known.values()) or "nothing"


def sentence(result: JointExploration) -> str:
    first, last = result.stages[0], result.stages[-1]
    early, late = int(first.explorable.any(axis=0).sum()), int(last.explorable.any(axis=0).sum())
    difference = last.welfare - result.published
    against = f"{gap(result.published, last.welfare)} {'more' if difference > 0 else 'less'} than"
    return (
        f"At first, advice that both groups obey can reach {early} of the 4 joint choices; what the app learns opens "
        f"{late - early or 'no'} more. The groups then score {amount(last.welfare)} together, "
        f"{'the same as' if abs(difference) < 1e-7 else against} if both true scores were public."
    )


def stages_chart(result: JointExploration, settings: IncentiveSettings) -> Chart:
    known = [knowledge(stage, settings) for stage in result.stages]
    stages = [f"Stage {number}\nknows\n{text}" for number, text in enumerate(known, 1)]
    chances = np.array([stage.largest_chance for stage in result.stages]).T
    labels = [[whole(chance) if chance else "no" for chance in row] for row in chances]
    blues = "#eef5fb", "#8fbde3"
    cells = Cells(range(len(stages)), range(len(CHOICES)), chances, blues, Axis("", 0, 1, ".0%"), labels)
    drawn = Plot([cells], categories("", stages), categories("", CHOICES, downward=True), 260)
    counts = [str(number) for number, _ in itertools.groupby((chances > 0).sum(axis=0))]
    when = " from the start" if counts == ["4"] else " at every stage" if len(counts) == 1 else ""
    opened = ", then ".join(counts)
    title = f"The app can try {opened} of the 4 joint choices{when}. Each cell shows how often, at most."
    columns = {"Stage": range(1, len(known) + 1), "Knows": known, **dict(zip(CHOICES, chances, strict=True))}
    return Chart(title, drawn, columns | {"Best welfare": [stage.welfare for stage in result.stages]})


def policy_table(stage: Stage, settings: IncentiveSettings) -> Columns:
    """For each pair of true scores, the best obeyed advice and every joint choice that can be tried."""
    states, rows = np.unique(_states(settings), axis=0, return_index=True)
    advice = [
        ", ".join(f"{name} {whole(chance)}" for name, chance in zip(CHOICES, row.round(7), strict=True) if chance)
        for row in stage.policy[rows]
    ]
    reachable = [
        "All four" if row.all() else ", ".join(itertools.compress(CHOICES, row)) for row in stage.explorable[rows]
    ]
    return {FIRST: states[:, 0], SECOND: states[:, 1], "Best advice": advice, "Can be tried": reachable}
