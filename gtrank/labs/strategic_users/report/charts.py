"""The lab's charts. Naive play is always blue and plain; strategic play is orange and hatched."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gtrank.basics.arrays import Ints
from gtrank.basics.wording import counted
from gtrank.labs.strategic_users.effects import Replay
from gtrank.labs.strategic_users.limit import TOLERANCE, Response
from gtrank.labs.strategic_users.platform import Platform
from gtrank.labs.strategic_users.remedies import Menu
from gtrank.labs.strategic_users.report.sentences import better_than_naive, miss, per_hundred
from gtrank.labs.strategic_users.settings import ITEMS, MODELS, MUSIC
from gtrank.labs.strategic_users.simulation import Simulation
from gtrank.report.drawing.chart import (
    BLUE,
    GREEN,
    GREY,
    ORANGE,
    PINK,
    RED,
    Chart,
    axis,
    band,
    dots,
    faint,
    figure,
    level,
    line,
)
from gtrank.report.drawing.words import percent, whole

_MODEL_STYLES = dict(
    zip(MODELS, ((GREEN, "solid"), (PINK, "dash"), (GREY, "dot"), (RED, "dashdot"), (BLUE, "longdash")), strict=True)
)
_MARKERS: dict[str, Any] = {
    "Naive": {"color": BLUE},
    "Strategic": {"color": ORANGE, "pattern": {"shape": "/", "solidity": 0.15, "fgcolor": "white", "bgcolor": ORANGE}},
}
_CLICKS, _WELFARE = "Clicks per 100 items", "Her welfare per 100 items"
_TICKS = [1, 3, 10, 30, 100, 300, 1000]


def belief(run: Simulation, models: Sequence[str]) -> Chart:
    rounds, shown = range(1, len(run.belief) + 1), _shown(run)
    columns: dict[str, Any] = {"Round": rounds}
    traces = []
    for name, mean, margin in zip(models, run.belief.T, run.belief_margin.T, strict=True):
        colour, dash = _MODEL_STYLES[name]
        low, high = np.clip([mean - margin, mean + margin], 0, 1)[:, shown - 1]
        traces += [band(shown.tolist(), low, high, colour), line(name, shown, mean[shown - 1], colour, dash)]
        columns |= {f"Belief in {name}": mean.tolist(), f"{name}, 95% margin": margin.tolist()}
    leader = int(run.belief[-1].argmax())
    title = f"By round {len(rounds):,} the belief in “{models[leader]}” is {whole(run.belief[-1, leader])}"
    y = axis("The platform's belief", range=[-0.02, 1.02], tickformat=".0%")
    return Chart(title, figure(traces, _rounds(len(rounds)), y, hovermode="x unified"), columns)


def feed(run: Simulation, likes: Sequence[int]) -> Chart:
    rounds, shown = range(1, len(run.feed) + 1), _shown(run)
    traces, labels = [], []
    for item, name in enumerate(ITEMS):
        colour, label = GREEN if name in MUSIC else PINK, _item(item, likes)
        fill = faint(colour, 0.6 if item in likes else 0.12)
        traces.append(line(label, shown, run.feed[shown - 1, item], colour, width=1, stackgroup="feed", fillcolor=fill))
        if run.feed[-1, item] >= 0.05:
            middle = run.feed[-1, :item].sum() + run.feed[-1, item] / 2
            labels.append({"text": label, "y": middle, "x": 1, "xref": "paper", "xanchor": "left", "showarrow": False})
    first, last = (percent(share, 2) for share in run.feed[[0, -1]][:, list(likes)].sum(axis=1))
    title = f"Items she likes (♥) start at {first} of the feed and end at {last}"
    y = axis("Share of the feed", range=[0, 1], tickformat=".0%")
    margin = {"l": 8, "r": 70, "t": 8, "b": 8}
    drawn = figure(traces, _rounds(len(rounds)), y, annotations=labels, showlegend=False, margin=margin)
    return Chart(title, drawn, {"Round": rounds} | dict(zip(ITEMS, run.feed.T.tolist(), strict=True)))


def feeds(response: Response, platform: Platform) -> Chart:
    likes = response.naive.clicks
    shares = {"Naive": response.naive.feed, "Strategic": response.strategic.feed}
    names = [_item(item, likes) for item in range(len(ITEMS))]
    traces = [go.Bar(x=names, y=values, name=user, marker=_MARKERS[user]) for user, values in shares.items()]
    naive, strategic = (percent(sum(values[item] for item in likes), 2) for values in shares.values())
    title = f"Items she likes (♥) fill {naive} of a naive feed and {strategic} of a strategic one"
    top = 1.1 * max(max(rates) / sum(rates) for rates in platform.models)
    y = axis("Share of the feed in the long run", range=[0, top], tickformat=".0%")
    return Chart(title, figure(traces, axis("Item", type="category"), y), {"Item": ITEMS} | shares)


def forecasts(replay: Replay) -> Chart:
    rates = {
        user: [forecast.logged.click_rate, forecast.predicted.click_rate, forecast.actual.click_rate]
        for user, forecast in (("Naive", replay.naive), ("Strategic", replay.strategic))
    }
    title = f"The forecast is {miss(replay.strategic)} for a strategic user, and {miss(replay.naive)} for a naive one"
    return _bars(title, "Feed rule", ["Old rule", "New rule, forecast", "New rule, actual"], rates)


def families(before: Response, after: Response) -> Chart:
    rates = {
        "Naive": [before.naive.click_rate, after.naive.click_rate],
        "Strategic": [before.strategic.click_rate, after.strategic.click_rate],
    }
    naive, strategic = (_effect(*pair) for pair in rates.values())
    title = f"The extra model {naive} with a naive user, and {strategic} with a strategic one"
    return _bars(title, "The platform's models", ["Without “Mixed taste”", "With “Mixed taste”"], rates)


def options(response: Response) -> Chart:
    naive, count = response.naive.welfare, better_than_naive(response)
    likes = set(response.naive.clicks)
    clicks = [", ".join(ITEMS[i] for i in sorted(likes ^ set(o.departures))) or "nothing" for o in response.options]
    hidden = np.array([len(option.departures) for option in response.options])
    welfare = np.array([option.welfare for option in response.options])
    # Strategies with the same number of departures stand side by side, so that equal payoffs stay apart.
    place, total = np.arange(len(hidden)) - np.searchsorted(hidden, hidden), np.bincount(hidden)[hidden]
    x = hidden + 0.7 * ((place + 0.5) / total - 0.5)
    better = welfare > naive + TOLERANCE
    groups = (
        ("No better", ~better & (hidden > 0), (faint(GREY, 0.7), "circle", 6)),
        ("Better than naive", better, (ORANGE, "triangle-up", 13)),
        ("Naive", hidden == 0, (BLUE, "square", 13)),
    )
    hover = "Clicks %{text}<br>Welfare %{y:.2f}<extra></extra>"
    traces = [
        dots(name, x[members], 100 * welfare[members], *look, text=np.array(clicks)[members], hovertemplate=hover)
        for name, members, look in groups
    ]
    across = axis("Items on which she hides her taste", dtick=1, range=[-0.5, len(ITEMS) + 0.5], zeroline=False)
    y = axis(_WELFARE, range=[-105, 105])
    drawn = figure(traces, across, y, shapes=[level(100 * naive, BLUE, "dot")], height=360)
    lie = "set of clicks lies" if count < 2 else "sets of clicks lie"
    title = f"{count or 'No'} {lie} above the line of naive play"
    columns: dict[str, Any] = {"Clicks": clicks, "Items hidden": hidden.tolist(), _WELFARE: (100 * welfare).tolist()}
    return Chart(title, drawn, columns)


def questions(responses: Sequence[Response], chosen: int) -> Chart:
    counts = list(range(len(responses)))
    columns: dict[str, Any] = {"Questions": counts, "She trusts the platform": [r.trusts for r in responses]}
    traces = []
    for user, outcomes, size, symbol in (
        ("Strategic", [r.strategic for r in responses], 14, "triangle-up"),
        ("Naive", [r.naive for r in responses], 8, "square"),
    ):
        worst, best = 100 * np.array([outcome.welfare_range for outcome in outcomes]).T
        colour = _MARKERS[user]["color"]
        reach = {"array": best - worst, "symmetric": False, "arrayminus": 0 * best, "width": 0, "color": colour}
        traces.append(dots(user, counts, worst, colour, symbol, size, mode="lines+markers", error_y=reach))
        columns |= {f"{user}, worst case per 100": worst.tolist(), f"{user}, best case per 100": best.tolist()}
    last = max((count for count in counts if not responses[count].trusts), default=None)
    title = "Gaming does not pay, with or without questions"
    if last is not None:
        title = f"Gaming stops paying for good after {counted(last + 1, 'question')}"
    now = {"type": "rect", "yref": "paper", "x0": chosen - 0.3, "x1": chosen + 0.3, "y0": 0, "y1": 1}
    shade = now | {"fillcolor": faint(GREY), "line": {"width": 0}, "layer": "below"}
    across = axis("Questions asked", dtick=1, range=[-0.5, counts[-1] + 0.5], zeroline=False)
    return Chart(title, figure(traces, across, axis(_WELFARE, range=[0, 105]), shapes=[shade]), columns)


def algorithms(menu: Menu) -> Chart:
    learning = menu.learning
    honest = {"Learns, not gamed": learning.naive.welfare} | dict(menu.fixed)
    gamed = {} if learning.trusts else {"Learns, gamed": learning.strategic.welfare}
    traces = [
        _bar(user, bars.values(), y=list(bars), x=[100 * value for value in bars.values()], orientation="h")
        for user, bars in (("Strategic", gamed), ("Naive", honest))
        if bars
    ]
    drawn = figure(traces, axis(_WELFARE, range=[0, 115]), axis("Feed", type="category", autorange="reversed"))
    every = gamed | honest
    title = f"She does best with “{menu.choice}”" if menu.choice else "She does best with the feed that learns"
    return Chart(title, drawn, {"Feed": list(every), _WELFARE: [100 * value for value in every.values()]})


def _bars(title: str, across: str, cases: list[str], rates: Mapping[str, Sequence[float]]) -> Chart:
    scaled = {user: [100 * rate for rate in values] for user, values in rates.items()}
    ticks = [case.replace(", ", ",<br>") for case in cases]
    traces = [_bar(user, values, x=ticks, y=scaled[user]) for user, values in rates.items()]
    columns: dict[str, Any] = {across: cases} | {f"{_CLICKS}, {user.lower()}": v for user, v in scaled.items()}
    return Chart(title, figure(traces, axis(across, type="category"), axis(_CLICKS, range=[0, 110])), columns)


def _bar(user: str, payoffs: Iterable[float], **place: Any) -> go.Bar:
    text = list(map(per_hundred, payoffs))
    return go.Bar(name=user, marker=_MARKERS[user], text=text, textposition="outside", **place)


def _effect(before: float, after: float) -> str:
    if abs(after - before) <= TOLERANCE:
        return "changes nothing"
    return "wins clicks" if after > before else "loses clicks"


def _item(item: int, likes: Sequence[int]) -> str:
    return f"{ITEMS[item]} ♥" if item in likes else ITEMS[item]


def _shown(run: Simulation) -> Ints:
    """Enough rounds for a smooth curve on a log scale. The download has them all."""
    return np.unique(np.geomspace(1, len(run.feed), 80).round().astype(np.int64))


def _rounds(rounds: int) -> dict[str, Any]:
    return axis("Round (log scale)", type="log", range=[0, np.log10(rounds)], tickvals=_TICKS)
