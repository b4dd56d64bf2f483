"""The lab's charts and tables."""

from collections.abc import Mapping, Sequence

import numpy as np

from gtrank.basics.estimates import Estimate
from gtrank.files.csv_export import Columns
from gtrank.labs.contest.analysis import MEASURES, Analysis, Summary
from gtrank.labs.contest.game import Game
from gtrank.labs.contest.regularization import Fit, Regularization
from gtrank.labs.contest.report import sentences
from gtrank.labs.contest.report.rounds import ordinal
from gtrank.labs.contest.rivals import STRATEGIES
from gtrank.labs.contest.simulation import Simulation
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREY, RED, colour
from gtrank.report.drawing.plot import Axis, Band, Dots, Layer, Line, Plot, Rule, Symbol
from gtrank.report.drawing.words import whole

Series = Mapping[str, Sequence[Estimate | None]]
MOST_POINTS = 2500
_VARIETY = 5  # the first colour that no author has
_SYMBOLS: tuple[Symbol, ...] = ("circle", "square", "diamond", "triangle-up", "x")
_ROBUSTNESS = {
    "kendall_distance": ("Share of pairs that swap", "fewer pairs swap", "more pairs swap"),
    "top_change": ("Share of rounds with a new winner", "the winner changes less", "the winner changes more"),
    "rbo": ("Overlap at the top (RBO)", "the top is less steady", "the top is steadier"),
}


def _line(x: Sequence[float], y: Sequence[float], name: str, index: int, size: int = 7, width: int = 2) -> Line:
    return Line(name, x, y, colour(index), width=width, symbol=_SYMBOLS[index % len(_SYMBOLS)], size=size)


def _curves(
    title: str, x: Sequence[float], series: Series, across: Axis, up: Axis, mark: float | None = None, first: int = 0
) -> Chart:
    """Estimates as lines inside their 95% intervals, with a dotted line at `mark`.

    Colours count from `first`, and an empty series keeps its colour.
    """
    bands, lines = [], []
    columns: dict[str, Sequence[object]] = {across.title: x}
    for index, (name, values) in enumerate(series.items(), first):
        known = [(place, value) for place, value in zip(x, values, strict=False) if value]
        if not known:
            continue
        places = [place for place, _ in known]
        lows, highs = zip(*(value.interval or (value.mean, value.mean) for _, value in known), strict=True)
        bands.append(Band("", places, lows, highs, colour(index)))
        lines.append(_line(places, [value.mean for _, value in known], name, index))
        columns |= _estimate_columns(name, values)
    rules = [] if mark is None else [Rule(x=mark, dash="dot")]
    return Chart(title, Plot([*bands, *lines, *rules], across, up, 330), columns)


def _estimate_columns(name: str, values: Sequence[Estimate | None]) -> dict[str, Sequence[object]]:
    intervals = [(value and value.interval) or (None, None) for value in values]
    return {
        name: [value and value.mean for value in values],
        f"{name}, 95% low": [low for low, _ in intervals],
        f"{name}, 95% high": [high for _, high in intervals],
    }


def _round_axis(first: int, last: int) -> Axis:
    return Axis("Round", first - 0.3, last + 0.3, whole=True)


def _share_axis(title: str) -> Axis:
    return Axis(title, -0.03, 1.03, ".1%")


def ranks(game: Game) -> Chart:
    """The bump chart."""
    numbers = range(len(game.rounds))
    places = {name: [played.positions[seat] for played in game.rounds] for seat, name in enumerate(game.authors)}
    sizes = [(16, 5)] + [(11, 2)] * len(game.rules.rivals)  # the player stands out
    lines = [_line(numbers, places[name], name, seat, *sizes[seat]) for seat, name in enumerate(places)]
    y = Axis("Position", len(places) + 0.4, 0.6, whole=True)
    start, now = (ordinal(places[game.authors[0]][index]) for index in (0, -1))
    title = f"You started {start}" + (f" and are now {now}" if game.played else "")
    drawn = Plot(lines, _round_axis(0, game.rules.rounds), y, 280)
    return Chart(title, drawn, {"Round": numbers, **places})


def variety(game: Game) -> Chart:
    numbers = range(len(game.rounds))
    likeness = [played.likeness for played in game.rounds]
    series = {"Words in common": likeness, "Unique information lost": [played.unique_lost for played in game.rounds]}
    lines = [_line(numbers, values, name, index) for index, (name, values) in enumerate(series.items(), _VARIETY)]
    title = f"On average, two texts have {whole(likeness[-1])} of their words in common"
    title += f", against {whole(likeness[0])} at the start" if game.played else " at the start"
    drawn = Plot(lines, _round_axis(0, game.rules.rounds), _share_axis("Share of words"), 280)
    return Chart(title, drawn, {"Round": numbers, **series})


def simulated(simulation: Simulation, randomness: float) -> dict[str, Chart]:
    """Each strategy's wins, and the variety of the last round's texts, against randomness."""
    outcomes, now = simulation.outcomes, simulation.at(randomness)
    levels = [outcome.randomness for outcome in outcomes]
    x = Axis("Randomness", -0.03, 1.03, ".2f")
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
        "gain": (("gain_toward_winner", "control"), Axis("Change in similarity (cosine)", form="+.3f")),
        "ranking": (("kendall_distance", "top_change", "rbo"), _share_axis("Against the round before")),
        "variety": (("likeness", "unique_lost", "query_share"), _share_axis("Share of words")),
        "edits": (("texts_changed", "winners_keep_text"), _share_axis("Share of texts")),
    }
    charts, x = {}, _round_axis(numbers[0], numbers[-1])
    for key, (names, y) in groups.items():
        if names[0] in pooled:
            series = {MEASURES[name].label: [found.get(name) for found in summary.by_round.values()] for name in names}
            title, first_colour = _point(names[0], summary), _VARIETY * (key == "variety")
            charts[f"by_round_{key}"] = _curves(title, numbers, series, x, y, first=first_colour)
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
    x = Axis("Penalty", log=True)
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
    start, y = "At the strongest penalty,", Axis(label, 0, form=".1%")
    ndcg_axis = Axis("Ranking quality (nDCG)", form=".3f")
    ndcg = {ndcg_axis.title: [other.measures["ndcg"] for other in result.fits]}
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
    kept, swapped = shown[~fit.swapped[shown]], shown[fit.swapped[shown]]
    layers: list[Layer] = [
        Dots("Kept their order", fit.smallest_edit[kept], pairs.edit[kept], BLUE, "circle", 5, opacity=0.4),
        Dots("Swapped", fit.smallest_edit[swapped], pairs.edit[swapped], RED, "x", 5, opacity=0.9),
        Line("No swap below this line", [0, min(widest, tallest)], [0, min(widest, tallest)], GREY, "dash", 2),
    ]
    x = Axis("Smallest edit that could swap the pair", -0.01 * widest, widest, ".3f")
    y = Axis("Edit that the pair made", -0.02 * tallest, tallest, ".3f")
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
    return Chart(title, Plot(layers, x, y, 370), columns)
