"""The Policy page's plots along a lever: the curve, the design's settings and their frontier."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gtrank.analysis.market.compare import Comparison, rules_key
from gtrank.analysis.market.outcome import NOTICEABLE
from gtrank.analysis.policy.advice import Advice
from gtrank.analysis.policy.axes import RANKER, Axis, Menu, is_continuous, levels
from gtrank.analysis.policy.design import Candidate, frontier, score
from gtrank.analysis.policy.tipping import Curve, Level, Tip
from gtrank.files.csv_export import by_column
from gtrank.model.levers import Lever
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario
from gtrank.report.drawing import plot
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREY, ORANGE, colour
from gtrank.report.drawing.plot import Dash, Dots, Layer, Line, Mark, Plot, Rule, Symbol
from gtrank.report.drawing.words import capital, difference, points, whole
from gtrank.report.market.curves import lie_apart
from gtrank.report.policy.advice_text import label
from gtrank.report.policy.axis_text import axis_name, axis_value, in_a_sentence
from gtrank.report.policy.policy_text import sides

_DASHES: tuple[Dash, ...] = ("dot", "solid", "dash", "dashdot", "longdash", "dot")
_SYMBOLS: tuple[Symbol, ...] = ("square", "circle", "triangle-up", "cross", "x", "star")
_MARKS: dict[str, tuple[str, Symbol]] = {
    "partial": ("Partial search", "circle-open"),
    "mixed": ("Mixed equilibrium", "square"),
    "lower bound": ("Lower bound", "triangle-up"),
}
_MOST_UPRIGHTS = 12
_WELFARE = plot.Axis("Readers' satisfaction", form=".1%")


def lever_axis(axis: Axis, scenario: Scenario) -> plot.Axis:
    values, name = levels(axis, 2), axis_name(axis, scenario, str)
    if not is_continuous(axis):
        ticks = {value: axis_value(axis, value) for value in values}
        return plot.Axis(name, values[0] - 0.5, values[-1] + 0.5, ticks=ticks)
    room = 0.02 * (values[-1] - values[0])
    is_share = isinstance(axis, Lever) and axis.kind not in ("randomness", "boost")
    return plot.Axis(name, values[0] - room, values[-1] + room, ".1%" if is_share else ".4g")


def with_after(curve: Curve, comparison: Comparison) -> Curve:
    """After's own result in its place, since its search was the longer one."""
    after, effect = comparison.policy.scenario, comparison.effect
    now = Level(curve.axis.value(after), comparison.policy.found, effect.unadapted.welfare if effect else None)
    if after.ranker.name == "prp" != curve.scenario.ranker.name:
        now = replace(now, value=0.0)
    others = [level for level in curve.levels if level.value != now.value]
    return replace(curve, levels=tuple(sorted([*others, now], key=lambda level: level.value)))


def after_on(curve: Curve, after: Scenario) -> Level | None:
    """The level of the curve that has After's rules."""
    near = (level for level in curve.levels if level.value in (0, curve.axis.value(after)))
    wanted = rules_key(after)
    return next((level for level in near if rules_key(curve.axis.apply(curve.scenario, level.value)) == wanted), None)


def _kind_of(level: Level) -> str:
    """The level's basis, or "partial" for a pure equilibrium from a search that stopped early."""
    return "partial" if level.found.basis == "pure" and not level.found.extremes_exact else level.found.basis


def curve_columns(curve: Curve) -> dict[str, Sequence[object]]:
    rows = []
    for level in curve.levels:
        at = axis_value(curve.axis, level.value) if isinstance(curve.axis, Menu) else level.value
        found = level.found
        rows.append((at, found.worst_welfare, found.best_welfare, level.unadapted, found.basis, found.extremes_exact))
    header = ("Worst welfare", "Best welfare", "Welfare in an A/B test", "Equilibrium", "Complete")
    return dict(by_column((axis_name(curve.axis, curve.scenario, str), *header), rows))


def uprights(curve: Curve) -> tuple[list[Tip], str]:
    """The tipping points to draw, which are the same wherever After stands, and what to call them."""
    tips = sorted(curve.tips, key=lambda tip: tip.weight)[-_MOST_UPRIGHTS:]
    which = f"the main {len(tips)} of {len(curve.tips)} " if len(tips) < len(curve.tips) else ""
    return tips, f"{which}tipping points"


def curve_chart(curve: Curve, comparison: Comparison) -> Chart:
    before, after = comparison.baseline, comparison.policy.scenario
    x, worst = [level.value for level in curve.levels], [level.found.worst_welfare for level in curve.levels]

    def along(name: str, y: plot.Values, hue: str, dash: Dash, symbol: Symbol, width: float = 2.5) -> Layer:
        return Line(name, x, y, hue, dash, width) if is_continuous(curve.axis) else Dots(name, x, y, hue, symbol)

    layers = [along("Once publishers adapt", worst, BLUE, "solid", "circle")]
    best, across = [level.found.best_welfare for level in curve.levels], lever_axis(curve.axis, curve.scenario)
    if lie_apart(worst, best):
        layers.append(along("The best stable outcome", best, BLUE, "dot", "circle-open", 1.5))
    if before.worst:
        layers.append(along("In an A/B test", [level.unadapted for level in curve.levels], ORANGE, "dash", "x"))
        ends = [across.low, *x, across.high]
        layers.append(Line("Before", ends, [before.worst.welfare] * len(ends), GREY, width=1.5))
    for kind, (name, symbol) in _MARKS.items():
        if some := [level for level in curve.levels if _kind_of(level) == kind]:
            welfare = [level.found.worst_welfare for level in some]
            layers.append(Dots(name, [level.value for level in some], welfare, BLUE, symbol, 7))
    if now := after_on(curve, after):
        layers.append(Mark("After", [now.value], [now.found.worst_welfare]))
    tips, named = uprights(curve)
    layers += [Rule(x=(tip.low.value + tip.high.value) / 2, dash="dot", width=1) for tip in tips]
    drawn = Plot(layers, across, _WELFARE, 360)
    title = f"Readers' satisfaction against {in_a_sentence(curve.axis, curve.scenario)}"
    return Chart(title + (f"; dotted uprights are {named}" if tips else ""), drawn, curve_columns(curve))


def _by_ranker(settings: Sequence[Candidate], is_split: bool) -> list[tuple[int, str, list[Candidate]]]:
    """A place in the palette, a name and the settings of each series."""
    if not is_split:
        return [(1, "Settings tried", list(settings))]
    groups = ([setting for setting in settings if setting.scenario.ranker.name == name] for name in RANKERS)
    return [(index, axis_value(RANKER, index), group) for index, group in enumerate(groups) if group]


def _named(some: Sequence[Candidate], before: Scenario) -> list[str]:
    return [capital(sides(before, setting.scenario)[1]) for setting in some]


def settings_chart(advice: Advice, before: Scenario) -> Chart:
    """Each setting on the user's own numbers, along the first lever that the design moves."""
    found = advice.design
    axis = next((moved for moved in found.moved if moved != RANKER), RANKER)
    is_line, layers = is_continuous(axis) and {*found.moved} <= {RANKER, axis}, list[Layer]()
    for index, name, some in _by_ranker(found.candidates, RANKER in found.moved and axis != RANKER):
        some.sort(key=lambda setting: axis.value(setting.scenario))
        x, y = [axis.value(setting.scenario) for setting in some], [setting.outcome.welfare for setting in some]
        if is_line and some[1:]:
            layers.append(Line(name, x, y, colour(index), _DASHES[index % len(_DASHES)]))
        else:
            symbol = _SYMBOLS[index % len(_SYMBOLS)]
            layers.append(Dots(name, x, y, colour(index), symbol, 8, notes=_named(some, before)))
    if advice.pick:
        layers.append(Mark(label(advice), [axis.value(advice.pick.scenario)], [advice.pick.outcome.welfare]))
    layers += [Rule(y=advice.before.welfare, dash="dot")] if advice.before else []
    rows = [(sides(before, c.scenario, str)[1], c.outcome.welfare, c.complete) for c in found.candidates]
    return Chart(
        "Each setting on your exact numbers, which a small error can upset"
        + ("; the level line is Before" if advice.before else ""),
        Plot(layers, lever_axis(axis, before), _WELFARE, 360),
        by_column(("Setting", "Worst welfare", "Complete"), rows),
    )


def frontier_chart(advice: Advice, before: Scenario, against: str) -> Chart:
    settings = advice.design.candidates
    front = frontier(settings, against)

    def placed(some: Sequence[Candidate]) -> tuple[list[float], list[float]]:
        return [score(c.outcome, against) for c in some], [c.outcome.welfare for c in some]

    x, y = (np.repeat(values, 2) for values in placed(front))
    layers: list[Layer] = [Line("Frontier", x[:-1], y[1:], GREY, width=2)]
    layers.append(Dots("Frontier", *placed(front), GREY, "circle-open", notes=_named(front, before)))
    for index, name, some in _by_ranker(settings, RANKER in advice.design.moved):
        symbol, size = _SYMBOLS[index % len(_SYMBOLS)], 6 if some[1:] else 12
        layers.append(Dots(name, *placed(some), colour(index), symbol, size, notes=_named(some, before)))
    if advice.pick:
        layers.append(Mark(label(advice), *placed([advice.pick])))
    title = "No setting has a known stable outcome"
    if front:
        cost = difference(front[-1].outcome.welfare, front[0].outcome.welfare)
        ends = [whole(score(end.outcome, against)) for end in (front[0], front[-1])]
        title = f"Raising {against} from {ends[0]} to {ends[1]} costs {points(cost)} of satisfaction"
        if cost < NOTICEABLE or ends[0] == ends[1]:
            title = f"Among these settings, more {against} costs readers next to nothing"
            title = title if cost < NOTICEABLE else f"On the frontier, {against} stays at {ends[0]}"
    minimum = getattr(advice.minimums, against)
    least = min((score(candidate.outcome, against) for candidate in settings), default=0.0)
    across = plot.Axis(against.capitalize(), least - 0.03, 1.03, ".1%")
    on_front = set(map(id, front))
    rows = [
        (sides(before, c.scenario, str)[1], score(c.outcome, against), c.outcome.welfare, id(c) in on_front)
        for c in settings
    ]
    columns = by_column(("Setting", against.capitalize(), "Welfare", "On the frontier"), rows)
    layers += [Rule(x=minimum, dash="dot")] if minimum > 0 else []
    return Chart(title, Plot(layers, across, _WELFARE, 360), columns)
