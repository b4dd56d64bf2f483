"""The lab's charts and tables."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from gtrank.basics.estimates import Estimate
from gtrank.files.csv_export import Columns
from gtrank.labs.contest.analysis import MEASURES, Analysis, Summary
from gtrank.labs.contest.game import Game
from gtrank.labs.contest.regularization import Fit, Regularization
from gtrank.labs.contest.report import sentences
from gtrank.labs.contest.report.rounds import ordinal
from gtrank.labs.contest.rivals import STRATEGIES
from gtrank.labs.contest.simulation import Simulation
from gtrank.report.drawing.chart import BLUE, GREY, RED, Chart, axis, band, colour, dots, figure, line, upright
from gtrank.report.drawing.words import whole

Series = Mapping[str, Sequence[Estimate | None]]
MOST_POINTS = 2500
_VARIETY = 5  # the first colour that no author has
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x")
_ROBUSTNESS = {
    "kendall_distance": ("Share of pairs that swap", "fewer pairs swap", "more pairs swap"),
    "top_change": ("Share of rounds with a new winner", "the winner changes less", "the winner changes more"),
    "rbo": ("Overlap at the top (RBO)", "the top is less steady", "the top is steadier"),
}


def _line(x: Sequence[float], y: Sequence[float], name: str, index: int, size: int = 7, width: int = 2) -> go.Scatter:
    marker = {"symbol": _SYMBOLS[index % len(_SYMBOLS)], "size": size}
    return line(name, list(x), list(y), colour(index), width=width, mode="lines+markers", marker=marker)


def _curves(
    title: str,
    x: Sequence[float],
    series: Series,
    x_axis: dict[str, Any],
    y_axis: dict[str, Any],
    mark: float | None = None,
    first_colour: int = 0,
) -> Chart:
    """Estimates as lines inside their 95% intervals, with a dotted line at `mark`. An empty series keeps its colour."""
    bands, lines = [], []
    columns: dict[str, Sequence[object]] = {x_axis["title"]["text"]: x}
    for index, (name, values) in enumerate(series.items(), first_colour):
        known = [(place, value) for place, value in zip(x, values, strict=False) if value]
        if not known:
            continue
        places = [place for place, _ in known]
        lows, highs = zip(*(value.interval or (value.mean, value.mean) for _, value in known), strict=True)
        bands.append(band(places, lows, highs, colour(index)))
        lines.append(_line(places, [value.mean for _, value in known], name, index))
        columns |= _estimate_columns(name, values)
    drawn = figure([*bands, *lines], x_axis, y_axis, height=330, showlegend=len(series) > 1, hovermode="x unified")
    if mark is not None:
        drawn.add_shape(upright(mark, dash="dot"))
    return Chart(title, drawn, columns)


def _estimate_columns(name: str, values: Sequence[Estimate | None]) -> dict[str, Sequence[object]]:
    intervals = [(value and value.interval) or (None, None) for value in values]
    return {
        name: [value and value.mean for value in values],
        f"{name}, 95% low": [low for low, _ in intervals],
        f"{name}, 95% high": [high for _, high in intervals],
    }


def _round_axis(first: int, last: int) -> dict[str, Any]:
    return axis("Round", range=[first - 0.3, last + 0.3], dtick=max((last - first) // 8, 1), zeroline=False)


def _share_axis(title: str) -> dict[str, Any]:
    return axis(title, range=[-0.03, 1.03], tickformat=".0%", hoverformat=".1%")


def ranks(game: Game) -> Chart:
    """The bump chart."""
    numbers = range(len(game.rounds))
    places = {name: [played.positions[seat] for played in game.rounds] for seat, name in enumerate(game.authors)}
    traces = [
        _line(numbers, places[name], name, seat, *(11, 2) if seat else (16, 5)) for seat, name in enumerate(places)
    ]
    y = axis("Position", range=[len(places) + 0.4, 0.6], dtick=1)
    start, now = (ordinal(places[game.authors[0]][index]) for index in (0, -1))
    title = f"You started {start}" + (f" and are now {now}" if game.played else "")
    drawn = figure(traces, _round_axis(0, game.rules.rounds), y, height=280)
    return Chart(title, drawn, {"Round": numbers, **places})


def variety(game: Game) -> Chart:
    numbers = range(len(game.rounds))
    likeness = [played.likeness for played in game.rounds]
    series = {"Words in common": likeness, "Unique information lost": [played.unique_lost for played in game.rounds]}
    traces = [_line(numbers, values, name, index) for index, (name, values) in enumerate(series.items(), _VARIETY)]
    title = f"On average, two texts have {whole(likeness[-1])} of their words in common"
    title += f", against {whole(likeness[0])} at the start" if game.played else " at the start"
    drawn = figure(traces, _round_axis(0, game.rules.rounds), _share_axis("Share of words"), height=280)
    return Chart(title, drawn, {"Round": numbers, **series})


def simulated(simulation: Simulation, randomness: float) -> dict[str, Chart]:
    """Each strategy's wins, and the variety of the last round's texts, against randomness."""
    outcomes, now = simulation.outcomes, simulation.at(randomness)
    levels = [outcome.randomness for outcome in outcomes]
    x = axis("Randomness", range=[-0.03, 1.03], tickformat=".2f", zeroline=False)
    wins = {strategy.label: [outcome.wins.get(name) for outcome in outcomes] for name, strategy in STRATEGIES.items()}
    texts = {
        "Words in common": [outcome.likeness for outcome in outcomes],
        "Unique information lost": [outcome.unique_lost for outcome in outcomes],
    }
    effect = {-1: "less alike", 0: "about as alike", 1: "more alike"}[outcomes[-1].likeness_change.direction]
    fair, alike = "At full randomness, every strategy has the same chance", f"At full randomness, texts end up {effect}"
    won, shared = _share_axis("Rounds won, per author"), _share_axis("Share of words, last round")
    return {
        "wins": _curves(fair, levels, wins, x, won, now.randomness),
        "simulated_variety": _curves(alike, levels, texts, x, shared, now.randomness, _VARIETY),
    }


def by_round(summary: Summary) -> dict[str, Chart]:
    """The charts of a competition, of those that its files allow."""
    numbers, pooled = list(summary.by_round), summary.pooled
    groups = {
        "gain": (("gain_toward_winner", "control"), axis("Change in similarity (cosine)", hoverformat="+.3f")),
        "ranking": (("kendall_distance", "top_change", "rbo"), _share_axis("Against the round before")),
        "variety": (("likeness", "unique_lost", "query_share"), _share_axis("Share of words")),
        "edits": (("texts_changed", "winners_keep_text"), _share_axis("Share of texts")),
    }
    charts, x = {}, _round_axis(numbers[0], numbers[-1])
    for key, (names, y) in groups.items():
        if names[0] in pooled:
            series = {MEASURES[name].label: [found.get(name) for found in summary.by_round.values()] for name in names}
            title, first_colour = _point(names[0], summary), _VARIETY * (key == "variety")
            charts[f"by_round_{key}"] = _curves(title, numbers, series, x, y, first_colour=first_colour)
    return charts


def _point(name: str, summary: Summary) -> str:
    if name == "gain_toward_winner":
        return sentences.imitation(summary.pooled)
    (first, start), *rest = ((number, found[name].mean) for number, found in summary.by_round.items() if name in found)
    subject = {"kendall_distance": "Pairs that swap", "likeness": "Words in common", "texts_changed": "Texts changed"}
    form = MEASURES[name].form
    end = "".join(f", {value:{form}} in round {number}" for number, value in rest[-1:])
    return f"{subject[name]}: {start:{form}} in round {first}{end}"


def measures_table(summary: Summary) -> Columns:
    """Every measure with its interval, pooled and then by round."""
    rounds = {"All": summary.pooled} | {str(number): found for number, found in summary.by_round.items()}
    rows = [(name, number, found[name]) for name in summary.pooled for number, found in rounds.items() if name in found]
    return {
        "Measure": [MEASURES[name].label for name, _, _ in rows],
        "Round": [number for _, number, _ in rows],
        **_estimate_columns("Mean", [value for _, _, value in rows]),
        "Cases": [value.count for _, _, value in rows],
    }


def rankers_table(analysis: Analysis) -> Columns:
    """The pooled measures, with a column for each ranker."""
    names = [name for name in analysis.overall.pooled if name != "gain_over_control"]
    return {"Measure": [MEASURES[name].label for name in names]} | {
        f"Ranker {ranker}": [summary.pooled[name].mean if name in summary.pooled else None for name in names]
        for ranker, summary in analysis.by_ranker.items()
    }


def against_penalty(result: Regularization, fit: Fit, measure: str) -> dict[str, Chart]:
    """A robustness measure with its change-normalised forms, and ranking quality, against the penalty."""
    penalties = [other.penalty for other in result.fits]
    x = axis("Penalty", type="log", tickvals=[0.01, 1, 100, 10_000], ticktext=["0.01", "1", "100", "10,000"])
    label, falling, rising = _ROBUSTNESS[measure]
    forms = {"Plain": "", "Sum": "_sum", "Difference": "_difference", "Relative": "_relative"}
    robustness = {
        name: [other.measures[measure + ending] for other in result.fits]
        for name, ending in forms.items()
        if measure + ending in fit.measures
    }
    changes = result.fits[-1].changes
    effect = {-1: falling, 0: "there is no clear change", 1: rising}[changes[measure].direction]
    quality = {-1: "is lower", 0: "shows no clear change", 1: "is higher"}[changes["ndcg"].direction]
    start, y = "At the strongest penalty,", axis(label, rangemode="tozero", tickformat=".0%", hoverformat=".1%")
    ndcg = {"Ranking quality (nDCG)": [other.measures["ndcg"] for other in result.fits]}
    ndcg_axis = axis(*ndcg, hoverformat=".3f")
    return {
        "robustness_curve": _curves(f"{start} {effect}", penalties, robustness, x, y, fit.penalty),
        "quality_curve": _curves(f"{start} ranking quality {quality}", penalties, ndcg, x, ndcg_axis, fit.penalty),
    }


def smallest_edits(result: Regularization, fit: Fit) -> Chart:
    """Each pair's real edit against the smallest that could swap it. A large file is thinned to evenly spaced pairs."""
    pairs = result.pairs
    shown = np.arange(0, len(pairs.edit), -(-len(pairs.edit) // MOST_POINTS))
    widest = 1.03 * max(float(max(other.smallest_edit.max() for other in result.fits)), 0.01)
    tallest = 1.03 * max(float(pairs.edit.max()), 0.01)
    least, made, hover = fit.smallest_edit.round(4), pairs.edit.round(4), "needed %{x:.3f}, made %{y:.3f}"
    kept, swapped = shown[~fit.swapped[shown]], shown[fit.swapped[shown]]
    traces = [
        dots("Kept their order", least[kept], made[kept], BLUE, "circle", 5, marker_opacity=0.4, hovertemplate=hover),
        dots("Swapped", least[swapped], made[swapped], RED, "x", 5, marker_opacity=0.9, hovertemplate=hover),
        line("No swap below this line", [0, widest], [0, widest], GREY, "dash", width=2),
    ]
    x = axis("Smallest edit that could swap the pair", range=[-0.01 * widest, widest])
    y = axis("Edit that the pair made", range=[-0.02 * tallest, tallest])
    safe = float((pairs.edit < fit.smallest_edit).mean())
    title = f"{whole(safe)} of pairs edited too little to swap"
    title += f" ({len(shown):,} of {len(pairs.edit):,} are drawn)" if len(shown) < len(pairs.edit) else ""
    columns: Columns = {
        "Query": pairs.query,
        "Edited for round": pairs.round,
        "Author": pairs.first,
        "Rival": pairs.second,
        "Smallest edit": fit.smallest_edit.tolist(),
        "Edit made": pairs.edit.tolist(),
        "Swapped": np.where(fit.swapped, "yes", "no").tolist(),
    }
    return Chart(title, figure(traces, x, y, height=370), columns)
