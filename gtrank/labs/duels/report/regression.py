"""The regression duel as a sentence, a chart and a table."""

import hashlib
import math
from dataclasses import dataclass, replace

import numpy as np

from gtrank.basics.estimates import wilson
from gtrank.basics.wording import counted
from gtrank.files.csv_export import Columns
from gtrank.labs.duels.regression import RegressionDuel, Tally, regression_duel
from gtrank.labs.duels.samples import Sample
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREY, ORANGE
from gtrank.report.drawing.plot import Axis, Dots, Layer, Line, Plot, Symbol
from gtrank.report.drawing.words import percent
from gtrank.solvers.budget import Progress

MOST_DRAWN = 1_500
_WINNERS: dict[int, tuple[str, str, Symbol]] = {
    1: ("Challenger closer", BLUE, "circle"),
    -1: ("Least squares closer", ORANGE, "x"),
    0: ("Tie", GREY, "square-open"),
}


@dataclass(frozen=True, eq=False)
class Match:
    """A duel fitted to a sample's training points, and judged on its held-out ones."""

    sample: Sample
    duel: RegressionDuel
    held_out: Tally


def play(sample: Sample, seconds: float | None = None, progress: Progress | None = None) -> Match:
    """Use the fast solver or, given a time limit, the exact one."""
    duel = regression_duel(
        *sample.training_points, solver="exact" if seconds else "fast", seconds=seconds or 1, progress=progress
    )
    return Match(sample, duel, duel.tally(*sample.held_out_points))


def fingerprint(sample: Sample, seconds: float) -> str:
    """A short name for a run of the exact solver on these points."""
    content = sample.inputs.tobytes() + sample.target.tobytes() + f"{sample.training} {seconds}".encode()
    return hashlib.sha256(content).hexdigest()[:16]


def sentence(match: Match) -> str:
    training, held_out = match.duel.training, match.held_out
    if not training.wins and not training.losses:
        return "Least squares fits every training point exactly, so no line can win a point from it."
    if wilson(held_out.wins, held_out.points)[0] > 0.5:
        verdict = "a lead that is unlikely to be chance"
    elif wilson(held_out.losses, held_out.points)[0] > 0.5:
        luck = "its lead was luck (overfitting)" if training.wins > training.losses else "least squares is ahead"
        verdict = f"so {luck}"
    else:
        verdict = "too little evidence to say which line is ahead"
    return (
        f"A challenger is closer than the usual best-fit line (least squares) on {training.wins:,} of the "
        f"{training.points:,} points that both were fitted to. On {counted(held_out.points, 'new point')} "
        f"it wins {percent(held_out.score)}, {verdict}."
    )


def solver_note(duel: RegressionDuel) -> str:
    """What is proved about the challenger's training score."""
    wins = counted(duel.training.wins, "training point")
    by_scan = len(duel.challenger.slopes) == 1
    margin = "" if by_scan or duel.most_wins == duel.training.points - 1 else " that keeps the solver's margin"
    if duel.solver_wins is None:
        if duel.proven_best:
            return f"No line wins more than {wins}."
        return f"The fast solver won {wins}. A better line may exist."
    found = f"The exact solver won {duel.solver_wins:,} and the fast one {duel.fast_wins:,}."
    if duel.proven_best:
        return f"No line{margin} wins more than {wins}. {found}"
    return f"The best line found wins {wins}. No line{margin} wins more than {duel.most_wins:,}. {found}"


def error_change(tally: Tally) -> str:
    """The challenger's squared error against that of least squares, such as "+0.25%"."""
    ours, theirs = tally.challenger_squared_error, tally.least_squares_squared_error
    if ours == theirs:
        return "the same"
    if theirs == 0:
        return "higher"
    change = 100 * (ours / theirs - 1)
    if abs(change) < 0.001:
        return "under 0.001%"
    return f"{change:+,.0f}%" if abs(change) >= 10 else f"{change:+.2g}%"


def scores_table(match: Match) -> Columns:
    rows = [
        (f"{name}, {points}", won / tally.points, error)
        for points, tally in (("training", match.duel.training), ("held out", match.held_out))
        for name, won, error in (
            ("Least squares", tally.losses, tally.least_squares_squared_error),
            ("Challenger", tally.wins, tally.challenger_squared_error),
        )
    ]
    return dict(zip(("Line and points", "Won", "Squared error"), zip(*rows, strict=True), strict=True))


def lines_table(match: Match) -> Columns:
    lines = {"Least squares": match.duel.least_squares, "Challenger": match.duel.challenger}
    terms = {"Term": ["Intercept", *match.sample.input_names]}
    return terms | {name: [fitted.intercept, *fitted.slopes] for name, fitted in lines.items()}


def scatter_chart(match: Match, simulated: bool = False) -> Chart:
    """The training points by winner, with both lines. `simulated` ones have fixed axes, unless one lies outside.

    With several inputs, both axes are measured from the least-squares prediction; in that view both are still lines.
    """
    inputs, target = match.sample.training_points
    theirs, ours = match.duel.least_squares.predict(inputs), match.duel.challenger.predict(inputs)
    winner = match.duel.training.winner
    if inputs.shape[1] == 1:
        x, base = inputs[:, 0], np.zeros_like(target)
        x_axis, y_axis = Axis(match.sample.input_names[0]), Axis(match.sample.target_name)
    else:
        x, base = ours - theirs, theirs
        x_axis, y_axis = Axis("Challenger minus least squares"), Axis("True value minus least squares")
    y = target - base
    if simulated:
        x_axis = replace(x_axis, low=-0.2, high=10.2)
        y_axis = replace(y_axis, low=min(-3.0, y.min() - 1), high=max(21.0, y.max() + 1))

    drawn = np.arange(len(y)) < MOST_DRAWN
    layers: list[Layer] = [
        Dots(name, x[chosen], y[chosen], colour, symbol, 8 if len(y) <= 200 else 6, opacity=0.85)
        for side, (name, colour, symbol) in _WINNERS.items()
        if (chosen := drawn & (winner == side)).any()
    ]
    ends = [x.argmin(), x.argmax()]
    start, step = (theirs - base)[ends], (ours - theirs)[ends]
    # The two lines often coincide, so the challenger is drawn solid on a broad, pale least squares.
    layers.append(Line("Least squares", x[ends], start, ORANGE, width=8, opacity=0.45))
    layers.append(Line("Challenger", x[ends], start + step, BLUE))
    if (times := _magnification(match)) > 1:
        layers.append(Line(f"Its step, magnified {times:,} times", x[ends], start + times * step, BLUE, "dot", 1))
    title = "The challenger wins the points on its side of the least-squares line, however small its step"
    if not match.duel.training.wins:
        title = "The challenger wins no point"
    if not drawn.all():
        title += f" ({MOST_DRAWN:,} of {len(y):,} points drawn)"
    columns = {
        **{f"Input: {name}": values for name, values in zip(match.sample.input_names, inputs.T, strict=True)},
        f"Target: {match.sample.target_name}": target,
        "Least squares": theirs,
        "Challenger": ours,
        "Winner": [_WINNERS[side][0] for side in winner.tolist()],
    }
    return Chart(title, Plot(layers, x_axis, y_axis, 400), columns)


def magnification_note(match: Match) -> str | None:
    """What the chart's dotted line is, when it has one."""
    if (times := _magnification(match)) == 1:
        return None
    return (
        "The challenger's line lies very close to least squares. The dotted line is not a third forecast: it shows "
        f"which way the challenger steps, with the gap between the two drawn {times:,} times as wide."
    )


def _magnification(match: Match) -> int:
    """A round factor that makes the gap between the lines visible; 1 when it already is."""
    inputs, target = match.sample.training_points
    theirs = match.duel.least_squares.predict(inputs)
    heights = target if inputs.shape[1] == 1 else target - theirs
    widest = np.abs(match.duel.challenger.predict(inputs) - theirs).max()
    if widest == 0 or (wanted := np.ptp(heights) / 8 / widest) < 5:
        return 1
    power = 10 ** math.floor(math.log10(wanted))
    return max(factor * power for factor in (1, 2, 5) if factor == 1 or factor * power <= wanted)
