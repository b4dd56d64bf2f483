"""Replicator dynamics, told and drawn as shares of two populations."""

import numpy as np

from gtrank.analysis.market.play import Populations
from gtrank.basics.arrays import Floats
from gtrank.model.documents import choice_names, is_out
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREY, colour
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.plot import DASHES, Axis, Line, Plot
from gtrank.report.drawing.words import payoff, percent, whole
from gtrank.report.market import choices
from gtrank.report.market.chances import likeliest
from gtrank.report.market.curves import share_axis
from gtrank.report.market.measures import PLAIN
from gtrank.report.parts import Basis

NAME = "Copy what pays (replicator)"
BASIS = Basis(
    "exact",
    "Each publisher stands for a crowd of its like, of which half start on its choice above and half evenly on all "
    "choices. A choice spreads as fast as it pays more than the crowd's average. Nothing is drawn at random.",
)
_MOST_LINES = 6
_POINTS = 100  # along a line
_STILL = 0.002  # a share that stays this near its end has stopped moving


def _commonest(run: Populations, publisher: int) -> str:
    """ "96% of publishers like Ada choose Health", at the end."""
    scenario, end = run.scenario, run.shares[-1][publisher]
    choice = likeliest(end)
    deed = "stay out" if is_out(scenario, publisher, choice) else f"choose {choices.page(scenario, publisher, choice)}"
    return f"{whole(end[choice])} of publishers like {publisher_labels(scenario)[publisher]} {deed}"


def summary(run: Populations) -> str:
    rounds = len(run.shares) - 1
    if run.settled:
        return (
            f"Within {rounds} rounds the shares settle: {_commonest(run, 0)}, and {_commonest(run, 1)}. "
            f"Readers' satisfaction starts at {percent(run.welfare[0])} and ends at {percent(run.welfare[-1])}."
        )
    return (
        f"After {rounds} rounds the shares are still shifting, since one choice pays "
        f"{payoff(run.regret, run.scenario.reward)} more than its crowd's average. "
        f"Readers' satisfaction averages {percent(run.mean_welfare)} over those rounds."
    )


def _drawn_rounds(paths: list[Floats]) -> range:
    """All of them, halved for as long as nothing moves in the later half."""
    shares = np.hstack(paths)
    last = len(shares) - 1
    while last % 2 == 0 and np.abs(shares[last // 2 :] - shares[-1]).max() < _STILL:
        last //= 2
    return range(0, last + 1, max(last // _POINTS, 1))


def _plot(lines: list[Line], rounds: range, up: str) -> Plot:
    return Plot(lines, Axis("Round", 0, rounds[-1], whole=True), share_axis(up))


def _shares(run: Populations, publisher: int, path: Floats, rounds: range) -> Chart:
    scenario, drawn = run.scenario, path[rounds]
    largest = sorted(np.argsort(-(path.mean(axis=0) + path.max(axis=0)).round(6), kind="stable")[:_MOST_LINES].tolist())
    lines = [
        Line(choices.page(scenario, publisher, choice, str), rounds, drawn[:, choice], colour(choice), dash)
        for choice, dash in zip(largest, DASHES, strict=False)
    ]
    if path.shape[1] > _MOST_LINES:
        lines.append(Line("All other choices", rounds, np.delete(drawn, largest, 1).sum(axis=1), GREY, width=1))
    names = choice_names(scenario)[publisher]
    columns = {"Round": range(len(path))} | {f"Share of {n}": y for n, y in zip(names, path.T.tolist(), strict=True)}
    title = f"In the end, {_commonest(run, publisher)}"
    return Chart(title, _plot(lines, rounds, "Share of the crowd"), columns)


def charts(run: Populations) -> tuple[Chart, Chart, Chart]:
    """Each population's shares, and what readers get."""
    paths = [np.array(shares) for shares in zip(*run.shares, strict=True)]
    rounds = _drawn_rounds(paths)
    line = Line(PLAIN["welfare"], rounds, [run.welfare[k] for k in rounds], BLUE)
    title = f"Readers' satisfaction stays between {percent(min(run.welfare))} and {percent(max(run.welfare))}"
    columns = {"Round": range(len(run.welfare)), "Welfare": run.welfare}
    welfare = Chart(title, _plot([line], rounds, PLAIN["welfare"]), columns)
    return _shares(run, 0, paths[0], rounds), _shares(run, 1, paths[1], rounds), welfare
