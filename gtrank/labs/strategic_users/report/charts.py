"""The lab's charts. Naive play is always blue and plain; strategic play is orange and hatched."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from gtrank.basics.arrays import Bools, Ints
from gtrank.basics.wording import counted
from gtrank.labs.strategic_users.effects import Replay
from gtrank.labs.strategic_users.limit import TOLERANCE, Outcome, Response
from gtrank.labs.strategic_users.platform import Platform
from gtrank.labs.strategic_users.remedies import Menu
from gtrank.labs.strategic_users.report.sentences import better_than_naive, miss, per_hundred
from gtrank.labs.strategic_users.settings import ITEMS, MODELS, MUSIC
from gtrank.labs.strategic_users.simulation import Simulation
from gtrank.report.drawing.chart import Bar, BarRows, Chart, plain_bar
from gtrank.report.drawing.colours import BLUE, GREEN, GREY, ORANGE, PINK, RED
from gtrank.report.drawing.plot import Axis, Band, Bars, Dash, Dots, Label, Line, Plot, Rule, Shade, Symbol, categories
from gtrank.report.drawing.words import percent, whole

_DASHES: tuple[Dash, ...] = ("solid", "dash", "dot", "dashdot", "longdash")
_MODEL_STYLES = dict(zip(MODELS, zip((GREEN, PINK, GREY, RED, BLUE), _DASHES, strict=True), strict=True))
_COLOURS = {"Naive": BLUE, "Strategic": ORANGE}
_CLICKS, _WELFARE = "Clicks per 100 items", "Her welfare per 100 items"


def belief(run: Simulation, models: Sequence[str]) -> Chart:
    rounds, shown = range(1, len(run.belief) + 1), _shown(run)
    columns: dict[str, Any] = {"Round": rounds}
    layers: list[Band | Line] = []
    for name, mean, margin in zip(models, run.belief.T, run.belief_margin.T, strict=True):
        colour, dash = _MODEL_STYLES[name]
        low, high = np.clip([mean - margin, mean + margin], 0, 1)[:, shown - 1]
        layers += [Band("", shown, low, high, colour), Line(name, shown, mean[shown - 1], colour, dash)]
        columns |= {f"Belief in {name}": mean.tolist(), f"{name}, 95% margin": margin.tolist()}
    leader = int(run.belief[-1].argmax())
    title = f"By round {len(rounds):,} the belief in “{models[leader]}” is {whole(run.belief[-1, leader])}"
    return Chart(title, Plot(layers, _rounds(run), Axis("The platform's belief", -0.02, 1.02, ".1%")), columns)


def feed(run: Simulation, likes: Sequence[int]) -> Chart:
    rounds, shown = range(1, len(run.feed) + 1), _shown(run)
    tops = run.feed[shown - 1].cumsum(axis=1).T
    layers, labels = list[Band | Line](), []
    for item, (top, share) in enumerate(zip(tops, run.feed[shown - 1].T, strict=True)):
        colour, label = GREEN if ITEMS[item] in MUSIC else PINK, _item(item, likes)
        layers.append(Band("", shown, top - share, top, colour, 0.6 if item in likes else 0.12))
        layers.append(Line("", shown, top, colour, width=1, notes=[f"{label}: {percent(part)}" for part in share]))
        if share[-1] >= 0.06:
            labels.append(Label(label, 0.9 * len(rounds), top[-1] - share[-1] / 2, "end"))
    first, last = (percent(share, 2) for share in run.feed[[0, -1]][:, list(likes)].sum(axis=1))
    title = f"Items she likes (♥) start at {first} of the feed and end at {last}"
    drawn = Plot([*layers, *labels], _rounds(run), Axis("Share of the feed", 0, 1, ".1%"))
    return Chart(title, drawn, {"Round": rounds} | dict(zip(ITEMS, run.feed.T.tolist(), strict=True)))


def feeds(response: Response, platform: Platform) -> Chart:
    likes = response.naive.clicks
    shares = {"Naive": response.naive.feed, "Strategic": response.strategic.feed}
    rows = []
    for item in range(len(ITEMS)):
        bars = [_level_bar(user, values[item], percent(values[item], 2)) for user, values in shares.items()]
        rows.append((_item(item, likes), bars))
    naive, strategic = (percent(sum(values[item] for item in likes), 2) for values in shares.values())
    title = f"Items she likes (♥) fill {naive} of a naive feed and {strategic} of a strategic one"
    top = max(max(rates) / sum(rates) for rates in platform.models)
    drawn = BarRows(rows, 0, top, "Share of the feed in the long run: naive (solid) and strategic (hatched).")
    return Chart(title, drawn, {"Item": ITEMS} | shares)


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
    groups: tuple[tuple[str, Bools, tuple[str, Symbol, int]], ...] = (
        ("No better", ~better & (hidden > 0), (GREY, "circle", 6)),
        ("Better than naive", better, (ORANGE, "triangle-up", 13)),
        ("Naive", hidden == 0, (BLUE, "square", 13)),
    )
    notes = np.array([f"Clicks {items}" for items in clicks])
    dots = [
        Dots(name, x[among], 100 * welfare[among], *look, notes=notes[among].tolist()) for name, among, look in groups
    ]
    across = Axis("Items on which she hides her taste", -0.5, len(ITEMS) + 0.5, ".0f", whole=True)
    drawn = Plot([Rule(y=100 * naive, colour=BLUE, dash="dot"), *dots], across, Axis(_WELFARE, -105, 105, ".2f"), 360)
    lie = "set of clicks lies" if count < 2 else "sets of clicks lie"
    title = f"{count or 'No'} {lie} above the line of naive play"
    columns: dict[str, Any] = {"Clicks": clicks, "Items hidden": hidden.tolist(), _WELFARE: (100 * welfare).tolist()}
    return Chart(title, drawn, columns)


def questions(responses: Sequence[Response], chosen: int) -> Chart:
    counts = list(range(len(responses)))
    columns: dict[str, Any] = {"Questions": counts, "She trusts the platform": [r.trusts for r in responses]}
    layers: list[Shade | Line | Dots] = [Shade(chosen - 0.3, chosen + 0.3)]
    users: tuple[tuple[str, list[Outcome], Symbol, int], ...] = (
        ("Strategic", [r.strategic for r in responses], "triangle-up", 14),
        ("Naive", [r.naive for r in responses], "square", 8),
    )
    for user, outcomes, symbol, size in users:
        worst, best = 100 * np.array([outcome.welfare_range for outcome in outcomes]).T
        layers.append(Line("", counts, worst, _COLOURS[user], width=2))
        layers.append(Dots(user, counts, worst, _COLOURS[user], symbol, size, worst, best))
        columns |= {f"{user}, worst case per 100": worst.tolist(), f"{user}, best case per 100": best.tolist()}
    last = max((count for count in counts if not responses[count].trusts), default=None)
    title = "Gaming does not pay, with or without questions"
    if last is not None:
        title = f"Gaming stops paying for good after {counted(last + 1, 'question')}"
    across = Axis("Questions asked", -0.5, counts[-1] + 0.5, whole=True)
    return Chart(title, Plot(layers, across, Axis(_WELFARE, 0, 105, ".2f")), columns)


def algorithms(menu: Menu) -> Chart:
    learning = menu.learning
    honest = {"Learns, not gamed": learning.naive.welfare} | dict(menu.fixed)
    gamed = {} if learning.trusts else {"Learns, gamed": learning.strategic.welfare}
    every = gamed | honest
    rows = [
        (name, [_level_bar("Strategic" if name in gamed else "Naive", value, per_hundred(value))])
        for name, value in every.items()
    ]
    drawn = BarRows(rows, 0, 1, f"{_WELFARE}, under each feed.")
    title = f"She does best with “{menu.choice}”" if menu.choice else "She does best with the feed that learns"
    return Chart(title, drawn, {"Feed": list(every), _WELFARE: [100 * value for value in every.values()]})


def _bars(title: str, across: str, cases: list[str], rates: Mapping[str, Sequence[float]]) -> Chart:
    scaled = {user: [100 * rate for rate in values] for user, values in rates.items()}
    bars = []
    for user, values in rates.items():
        x, labels = np.arange(len(cases)) + (-0.2 if user == "Naive" else 0.2), list(map(per_hundred, values))
        bars.append(Bars(user, x, scaled[user], _COLOURS[user], 0, 0.4, "" if user == "Naive" else "/", labels=labels))
    columns: dict[str, Any] = {across: cases} | {f"{_CLICKS}, {user.lower()}": v for user, v in scaled.items()}
    return Chart(title, Plot(bars, categories(across, cases), Axis(_CLICKS, 0, 110, ".2f")), columns)


def _level_bar(user: str, value: float, text: str) -> Bar:
    return plain_bar(0, value, _COLOURS[user], text, hollow=user == "Strategic")


def _effect(before: float, after: float) -> str:
    if abs(after - before) <= TOLERANCE:
        return "changes nothing"
    return "wins clicks" if after > before else "loses clicks"


def _item(item: int, likes: Sequence[int]) -> str:
    return f"{ITEMS[item]} ♥" if item in likes else ITEMS[item]


def _shown(run: Simulation) -> Ints:
    """Enough rounds for a smooth curve on a log scale. The download has them all."""
    return np.unique(np.geomspace(1, len(run.feed), 80).round().astype(np.int64))


def _rounds(run: Simulation) -> Axis:
    return Axis("Round (log scale)", 1, len(run.feed), log=True)
