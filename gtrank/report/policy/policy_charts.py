"""The Policy page's plots along a lever: the curve, the design's settings and their frontier."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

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
from gtrank.report.drawing import chart
from gtrank.report.drawing.chart import (
    BLUE,
    GREY,
    ORANGE,
    Chart,
    colour,
    dots,
    figure,
    line,
    literal,
    mark,
    upright,
    wrapped,
)
from gtrank.report.drawing.words import capital, difference, points, whole
from gtrank.report.market.curves import lie_apart
from gtrank.report.policy.advice_text import label
from gtrank.report.policy.axis_text import axis_name, axis_value, in_a_sentence
from gtrank.report.policy.policy_text import sides

_DASHES = ("dot", "solid", "dash", "dashdot", "longdash", "dot")
_SYMBOLS = ("square", "circle", "triangle-up", "cross", "x", "hexagram")
_MARKS = {
    "partial": ("Partial search", "circle-open"),
    "mixed": ("Mixed equilibrium", "square"),
    "lower bound": ("Lower bound", "triangle-up"),
}
_MOST_UPRIGHTS = 12


def lever_axis(axis: Axis, scenario: Scenario, **options: Any) -> dict[str, Any]:
    values = levels(axis, 2)
    room = 0.02 * (values[-1] - values[0]) if is_continuous(axis) else 0.5
    style: dict[str, Any] = {"range": [values[0] - room, values[-1] + room], "zeroline": False}
    if not is_continuous(axis):
        style |= {"tickvals": values, "ticktext": [axis_value(axis, value) for value in values]}
    elif isinstance(axis, Lever) and axis.kind not in ("randomness", "boost"):
        style |= {"tickformat": ".0%", "hoverformat": ".1~%"}
    return chart.axis(wrapped(axis_name(axis, scenario, str), 45), **style | options)


def _welfare_axis() -> dict[str, Any]:
    return chart.axis("Readers' satisfaction", minallowed=-0.01, maxallowed=1.01, tickformat=".1~%", hoverformat=".1%")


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
    return next(
        (own for own in near if rules_key(curve.axis.apply(curve.scenario, own.value)) == rules_key(after)), None
    )


def kind_of(level: Level) -> str:
    """The level's basis, or "partial" for a pure equilibrium from a search that stopped early."""
    return "partial" if level.found.basis == "pure" and not level.found.extremes_exact else level.found.basis


def curve_title(curve: Curve) -> str:
    return f"Readers' satisfaction against {in_a_sentence(curve.axis, curve.scenario)}"


def curve_columns(curve: Curve) -> dict[str, Sequence[object]]:
    rows = [
        (
            axis_value(curve.axis, own.value) if isinstance(curve.axis, Menu) else own.value,
            *(
                own.found.worst_welfare,
                own.found.best_welfare,
                own.unadapted,
                own.found.basis,
                own.found.extremes_exact,
            ),
        )
        for own in curve.levels
    ]
    header = ("Worst welfare", "Best welfare", "Welfare in an A/B test", "Equilibrium", "Complete")
    return dict(by_column((axis_name(curve.axis, curve.scenario, str), *header), rows))


def uprights(curve: Curve) -> tuple[list[Tip], str]:
    """The tipping points to draw, which are the same wherever After stands, and what to call them."""
    tips = sorted(curve.tips, key=lambda tip: tip.weight)[-_MOST_UPRIGHTS:]
    return tips, (
        f"the main {len(tips)} of {len(curve.tips)} " if len(tips) < len(curve.tips) else ""
    ) + "tipping points"


def curve_chart(curve: Curve, comparison: Comparison) -> Chart:
    before, after = comparison.baseline, comparison.policy.scenario
    x, worst = [own.value for own in curve.levels], [own.found.worst_welfare for own in curve.levels]
    style: dict[str, Any] = {"mode": "lines" if is_continuous(curve.axis) else "markers", "marker_size": 11}
    traces: list[Any] = [line("Once publishers adapt", x, worst, BLUE, marker_color=BLUE, **style)]
    best = [own.found.best_welfare for own in curve.levels]
    if lie_apart(worst, best):
        traces.append(
            line("The best equilibrium", x, best, BLUE, "dot", width=1.5, marker_symbol="circle-open", **style)
        )
    if before.worst:
        tested = [own.unadapted for own in curve.levels]
        traces.append(line("In an A/B test", x, tested, ORANGE, "dash", marker_symbol="x", **style))
        traces.append(line("Before", [x[0] - 1, x[-1] + 1], [before.worst.welfare] * 2, GREY, width=1.5))
    for kind, (name, symbol) in _MARKS.items():
        if some := [own for own in curve.levels if kind_of(own) == kind]:
            traces.append(
                dots(name, [own.value for own in some], [own.found.worst_welfare for own in some], BLUE, symbol, 7)
            )
    if now := after_on(curve, after):
        traces.append(mark([now.value], [now.found.worst_welfare], "After"))
    tips, named = uprights(curve)
    shapes = [upright((tip.low.value + tip.high.value) / 2, width=1, dash="dot") for tip in tips]
    drawn = figure(traces, lever_axis(curve.axis, curve.scenario), _welfare_axis(), height=360, shapes=shapes)
    return Chart(curve_title(curve) + (f"; dotted uprights are {named}" if tips else ""), drawn, curve_columns(curve))


def _by_ranker(settings: Sequence[Candidate], is_split: bool) -> list[tuple[int, str, list[Candidate]]]:
    """A place in the palette, a name and the settings of each series."""
    if not is_split:
        return [(1, "Settings tried", list(settings))]
    groups = ([own for own in settings if own.scenario.ranker.name == name] for name in RANKERS)
    return [(index, axis_value(RANKER, index), own) for index, own in enumerate(groups) if own]


def _named(some: Sequence[Candidate], before: Scenario) -> list[str]:
    return [literal(capital(sides(before, own.scenario)[1])) for own in some]


def settings_chart(advice: Advice, before: Scenario) -> Chart:
    """Each setting on the user's own numbers, along the first lever that the design moves."""
    found = advice.design
    axis = next((own for own in found.moved if own != RANKER), RANKER)
    is_line, traces = is_continuous(axis) and {*found.moved} <= {RANKER, axis}, list[Any]()
    for index, name, some in _by_ranker(found.candidates, RANKER in found.moved and axis != RANKER):
        some.sort(key=lambda own: axis.value(own.scenario))
        x, y = [axis.value(own.scenario) for own in some], [own.outcome.welfare for own in some]
        if is_line and some[1:]:
            traces.append(line(name, x, y, colour(index), _DASHES[index % len(_DASHES)]))
        else:
            symbol = _SYMBOLS[index % len(_SYMBOLS)]
            traces.append(dots(name, x, y, colour(index), symbol, 8, hovertext=_named(some, before)))
    if advice.pick:
        traces.append(mark([axis.value(advice.pick.scenario)], [advice.pick.outcome.welfare], label(advice)))
    shapes = [chart.level(advice.before.welfare, dash="dot")] if advice.before else []
    rows = [(sides(before, c.scenario, str)[1], c.outcome.welfare, c.complete) for c in found.candidates]
    return Chart(
        "Each setting on your exact numbers, which a small error can upset"
        + ("; the level line is Before" if shapes else ""),
        figure(traces, lever_axis(axis, before), _welfare_axis(), height=360, shapes=shapes),
        by_column(("Setting", "Worst welfare", "Complete"), rows),
    )


def frontier_chart(advice: Advice, before: Scenario, against: str) -> Chart:
    settings = advice.design.candidates
    front = frontier(settings, against)

    def placed(some: Sequence[Candidate]) -> dict[str, Any]:
        x, y = [score(c.outcome, against) for c in some], [c.outcome.welfare for c in some]
        return {"x": x, "y": y, "hovertext": _named(some, before)}

    steps: dict[str, Any] = {"mode": "lines+markers", "line": {"color": GREY, "shape": "vh"}}
    traces: list[Any] = [dots("Frontier", hex_colour=GREY, symbol="circle-open", **placed(front), **steps)]
    for index, name, some in _by_ranker(settings, RANKER in advice.design.moved):
        symbol, size = _SYMBOLS[index % len(_SYMBOLS)], 6 if some[1:] else 12
        traces.append(dots(name, hex_colour=colour(index), symbol=symbol, size=size, **placed(some)))
    if advice.pick:
        traces.append(mark([score(advice.pick.outcome, against)], [advice.pick.outcome.welfare], label(advice)))
    title = "No setting has a known equilibrium"
    if front:
        cost = difference(front[-1].outcome.welfare, front[0].outcome.welfare)
        ends = [whole(score(end.outcome, against)) for end in (front[0], front[-1])]
        title = f"Raising {against} from {ends[0]} to {ends[1]} costs {points(cost)} of satisfaction"
        if cost < NOTICEABLE or ends[0] == ends[1]:
            title = f"Among these settings, more {against} costs readers next to nothing"
            title = title if cost < NOTICEABLE else f"On the frontier, {against} stays at {ends[0]}"
    floor = getattr(advice.minimums, against)
    least = min((score(candidate.outcome, against) for candidate in settings), default=0.0)
    across = chart.axis(against.capitalize(), range=[least - 0.03, 1.03], tickformat=".0%", hoverformat=".1%")
    on_front = set(map(id, front))
    rows = [
        (sides(before, c.scenario, str)[1], score(c.outcome, against), c.outcome.welfare, id(c) in on_front)
        for c in settings
    ]
    columns = by_column(("Setting", against.capitalize(), "Welfare", "On the frontier"), rows)
    shapes = [upright(floor, dash="dot")] if floor > 0 else []
    return Chart(title, figure(traces, across, _welfare_axis(), height=360, shapes=shapes), columns)
