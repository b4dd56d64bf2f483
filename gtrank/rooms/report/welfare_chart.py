"""The projector's chart: the class's welfare by round, against the equilibria and the optimum."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from gtrank.basics.wording import listed
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREEN, ORANGE
from gtrank.report.drawing.plot import Axis, Band, Dots, Label, Layer, Line, Plot, Rule
from gtrank.report.drawing.words import percent, whole
from gtrank.rooms.report.topic_report import Step, figures

_FEWEST_ROUNDS = 4
_MOST_LABELS = 12
_CHARACTERS = 36  # across the plot on a phone


def projected(chart: Chart) -> Chart:
    """The chart, now with larger type."""
    return replace(chart, figure=replace(chart.figure, large=True)) if isinstance(chart.figure, Plot) else chart


def _levels(values: Sequence[float | None]) -> list[float | None]:
    """Each round's value, twice: a level across that round."""
    return [value for value in values for _ in range(2)]


def _marks(steps: Sequence[Step]) -> list[tuple[Step, int]]:
    """Each round with a change of rule, and how many characters a line of its words may have; 0 if they do not fit.

    They must fit the rounds up to the next mark, on a phone too.
    """
    right, changed = max(len(steps), _FEWEST_ROUNDS), [step for step in steps if step.changes]
    ends = [*(step.round.turn for step in changed[1:]), right + 1]
    widths = (int(_CHARACTERS * (end - step.round.turn) / right) for step, end in zip(changed, ends, strict=False))
    return [
        (step, width if width >= 7 and len(textwrap.wrap(listed(step.changes), width)) <= 2 else 0)
        for step, width in zip(changed, widths, strict=True)
    ]


def footnotes(steps: Sequence[Step]) -> str:
    """The changes whose words do not fit on the chart, where each has a star."""
    return " ".join(f"* Round {step.round.turn}: {listed(step.changes)}." for step, width in _marks(steps) if not width)


def welfare_by_round(steps: Sequence[Step]) -> Chart:
    turns, last = [step.round.turn for step in steps], steps[-1]
    edges = [turn + side for turn in turns for side in (-0.5, 0.5)]
    welfare, optimum = [step.welfare for step in steps], [step.solution.optimum for step in steps]
    worst = [step.worst for step in steps]
    has_range = not all(step.is_unique for step in steps)
    is_complete = all(step.solution.leading.complete for step in steps)
    layers: list[Layer] = [
        Band("", [turn - 0.5, turn + 0.5], [step.worst] * 2, [step.best] * 2, ORANGE)
        for turn, step in zip(turns, steps, strict=True)
        if not step.is_unique
    ]
    name = "Best possible" if all(step.solution.optimum_exact for step in steps) else "Best found"
    layers.append(Line(name, edges, _levels(optimum), GREEN, "dot", width=3))
    if any(value is not None for value in worst):
        name = ("Equilibria, from the worst" if has_range else "Equilibrium") + ("" if is_complete else " found")
        layers.append(Line(name, edges, _levels(worst), ORANGE, "dash", width=3))
    labels = [
        percent(value) if len(steps) <= _MOST_LABELS or step is last else ""
        for step, value in zip(steps, welfare, strict=True)
    ]
    line = Line("The class", turns, welfare, BLUE, width=4, symbol="circle", size=12, labels=labels, labels_at="below")
    layers.append(line)
    if any(margins := [step.round.result.margin for step in steps]):
        low, high = (
            [value + side * margin for value, margin in zip(welfare, margins, strict=True)] for side in (-1, 1)
        )
        layers.append(Dots("", turns, welfare, BLUE, low=low, high=high))

    known = [value for value in (*welfare, *optimum, *worst) if value is not None]
    spread = max(max(known) - min(known), 0.1)
    right = max(len(steps), _FEWEST_ROUNDS)
    bottom, top = min(known) - 0.6 * spread, max(known) + 0.1 * spread
    for step, width in _marks(steps):
        text, start = textwrap.fill(listed(step.changes), width) if width else "*", step.round.turn - 0.5
        layers += [Rule(x=start, width=2), Label(text, start, bottom + 0.09 * (top - bottom), "start")]
    ticks = {tick / 100: f"{tick}%" for tick in range(0, 101, 5 if spread < 0.2 else 10 if spread < 0.5 else 20)}
    up = Axis("Readers' satisfaction", bottom, top, ".1%", ticks=ticks)
    drawn = Plot(layers, Axis("Round", 0.5, right + 0.5, whole=True), up, 330, large=True)
    share = f"{whole(min(last.welfare / optimum[-1], 1))} of what they could" if optimum[-1] else "nothing"
    rows = [{"round": step.round.turn, **figures(step)} for step in steps]
    columns = {key: [row[key] for row in rows] for key in rows[0]}
    return Chart(f"In round {last.round.turn}, readers got {share}", drawn, columns)
