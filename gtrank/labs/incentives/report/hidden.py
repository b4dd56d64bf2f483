"""Hidden exploration: the gauge, and the largest rate."""

from collections.abc import Sequence

from gtrank.basics.wording import counted
from gtrank.files.csv_export import Columns
from gtrank.labs.incentives.hidden import HiddenExploration
from gtrank.labs.incentives.report.common import limit, reviews_needed
from gtrank.labs.incentives.settings import FIRST, MOST_REVIEWS, SECOND
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREEN, GREY, ORANGE, RED
from gtrank.report.drawing.plot import Axis, Band, Bars, Dots, Label, Layer, Line, Plot
from gtrank.report.drawing.words import number, percent


def sentence(result: HiddenExploration, rate: float, reviews: int) -> str:
    if result.gap <= 0:
        return f"{SECOND} already looks at least as good as {FIRST}, so diners obey at any rate: nothing needs hiding."
    if result.gain == 0:
        return (
            f"Exploring is impossible: with {counted(reviews, 'review')}, {FIRST} cannot look worse than {SECOND}, "
            f"so anyone sent to {SECOND} knows it is an experiment. "
            f"{reviews_needed(result.samples_needed, MOST_REVIEWS)}"
        )
    act, reason = ("go", "honest often enough") if result.obeyed(rate) else ("refuse", "too often an experiment")
    return (
        f"A diner sent to {SECOND} should {act}: with {percent(rate)} of diners used as explorers, "
        f"the advice is {reason}. The limit is {limit(result.largest_rate)}."
    )


def extra_meals(result: HiddenExploration, rate: float) -> str:
    """What a diner sent to the second restaurant gains by obeying, in good meals out of 100."""
    worth = result.worth(rate)
    return "Nobody is sent" if worth is None else ("+" if worth > 1e-11 else "") + number(round(100 * worth, 9), 2)


def gauge(result: HiddenExploration, rate: float) -> Chart:
    worth, obeyed = result.worth(rate), result.obeyed(rate)
    reach = 110 * max(abs(result.gap), result.worth(0) or 0, 0.01)
    points = 100 * (worth or 0)
    verdict = ("" if worth is None else "Obey: " if obeyed else "Refuse: ") + extra_meals(result, rate)
    layers: list[Layer] = [
        Bars("Refuse", [-reach / 2], [1], RED, width=reach, opacity=0.35),
        Bars("Obey", [reach / 2], [1], GREEN, width=reach, opacity=0.35),
        Line("", [points] * 2, [0, 1.2], GREEN if obeyed else RED, width=7),
        Label(verdict, points, 1.45, "end" if points > reach / 2 else "start" if points < -reach / 2 else "middle"),
    ]
    across = Axis("Extra good meals in 100, by obeying", -reach, reach, grid=False)
    drawn = Plot(layers, across, Axis("", 0, 1.8, ticks={}), 200)
    if worth is None:
        title = f"Nobody is sent to {SECOND}"
    else:
        title = f"Told {SECOND}, a diner {'loses nothing' if obeyed else 'loses'} on average by obeying"
    columns: Columns = {"Exploration rate": [rate], "Slack": [result.slack(rate)], f"Gain when told {SECOND}": [worth]}
    return Chart(title, drawn, columns)


def limits_chart(results: Sequence[HiddenExploration], rate: float, reviews: int) -> Chart:
    """`results` holds one entry for each number of reviews from 0."""
    samples = list(range(len(results)))
    simple, arbitrary = [r.largest_rate for r in results], [r.largest_arbitrary_rate for r in results]
    layers: list[Layer] = [
        Band("", samples, [0] * len(samples), simple, BLUE, 0.12),
        Line(f"Trying {SECOND}", samples, simple, BLUE),
        Line("Any algorithm", samples, arbitrary, ORANGE, "dash"),
        Dots("Your setting", [reviews], [rate], GREY, "diamond"),
    ]
    across = Axis(f"Reviews of {FIRST}", -1, samples[-1] + 1)
    drawn = Plot(layers, across, Axis("Largest rate obeyed", -0.03, 1.03, ".1%"))
    if simple[0] == 1:
        title = f"Any rate of trying {SECOND} is obeyed, with or without reviews"
    elif simple[-1] == 0:
        title = f"Even {samples[-1]} reviews leave no room to explore"
    else:
        title = f"More reviews hide more exploring: {limit(simple[-1])} after {samples[-1]}"
    columns = {f"Largest rate, trying {SECOND}": simple, "Largest rate, any algorithm": arbitrary}
    return Chart(title, drawn, {"Reviews": samples, **columns})
