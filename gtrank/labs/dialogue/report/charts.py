"""The lab's charts, but for the tree. A sense keeps one colour, and so does an engine."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from gtrank.labs.dialogue.jaguar import SENSES, WITHIN_SENSE, CostCurves, PolicyMap, label
from gtrank.labs.dialogue.planner import POLICIES, Plan
from gtrank.labs.dialogue.play import Conversation
from gtrank.labs.dialogue.reading import Reading
from gtrank.labs.dialogue.report.sentences import ENGINES
from gtrank.labs.dialogue.search import TOLERANCE
from gtrank.labs.dialogue.settings import READING_ITEMS
from gtrank.report.drawing.chart import GREY, RED, SKY, Chart, axis, colour, dots, faint, figure, hatched, line, upright
from gtrank.report.drawing.words import amount, gap, whole

_VIOLET = colour(7)
_ENGINE_LINES = ((_VIOLET, "solid", 4), (GREY, "dash", 2), (RED, "dot", 2))
_POLICY_COLOURS = (faint(GREY, 0.18), faint(SKY, 0.55), faint(_VIOLET, 0.8))
_PATTERNS = ("", "/", ".", "x")
_COST, _SHARE = "Expected cost, in screens", "Searchers who mean the car"
_RANKED = 8


def beliefs(conversation: Conversation) -> Chart:
    history = conversation.beliefs
    moves = [str(move) for move in range(1, len(conversation.turns) + 1)] + (["End"] if conversation.found else [])
    by_sense = dict(zip(SENSES, history.T.tolist(), strict=False))
    traces = [
        go.Bar(x=moves, y=chances, name=name, marker=_sense_marker([sense] * len(moves)), hovertemplate="%{y:.1%}")
        for sense, (name, chances) in enumerate(by_sense.items())
    ]
    leader = int(history[-1].round(12).argmax())
    first, now = whole(history[0, leader]), whole(history[-1, leader])
    course = f"is {now}" if first == now else f"has gone from {first} to {now}"
    title = f"Its belief in the {SENSES[leader].lower()} {course}"
    if conversation.over and not conversation.found:
        title = "After your last reply, no sense of “jaguar” fits"
    x = axis("Move", type="category", range=[-0.5, max(len(moves), 5) - 0.5], tickangle=0)
    y = axis("The engine's belief", range=[0, 1], tickformat=".0%")
    drawn = figure(traces, x, y, barmode="stack", legend_traceorder="normal")
    return Chart(title, drawn, {"Move": moves} | by_sense)


def ranking(conversation: Conversation) -> Chart:
    """The unseen documents at the latest move, beside their chances one move before."""
    rankings, on_screen = conversation.rankings, {} if conversation.over else conversation.turns[-1].documents
    before, now = rankings[0], rankings[-1]
    top = list(now)[:_RANKED]
    names = [f"{'▶ ' if document in on_screen else ''}{label(document)}" for document in top]
    marker = _sense_marker([document.sense for document in top])
    traces = [go.Bar(y=names, x=[now[d] for d in top], orientation="h", marker=marker, name="Now", showlegend=False)]
    if conversation.replies:
        tick = {"symbol": "diamond", "size": 10, "color": GREY, "line": {"color": "white", "width": 1}}
        traces.append(go.Scatter(y=names, x=[before[d] for d in top], mode="markers", marker=tick, name="One move ago"))
    across = axis("Chance that you want it", range=[-0.02, 1.02], tickformat=".0%")
    drawn = figure(traces, across, axis("Results left (▶ on screen)", type="category", range=[_RANKED - 0.5, -0.5]))
    columns: dict[str, Any] = {
        "Result": list(map(label, now)),
        "Chance now": list(now.values()),
        "Chance one move ago": [before[document] for document in now],
    }
    title = f"{label(top[0])} leads the results left, at {whole(now[top[0]])}"
    if conversation.over:
        title = f"You wanted {label(top[0])}" if conversation.found else "No result has any chance left"
    return Chart(title, drawn, columns)


def costs(plan: Plan) -> Chart:
    values = list(plan.costs.values())
    bars = go.Bar(
        x=[name.replace(" first", "<br>first").replace(" sense", "<br>sense") for name in ENGINES.values()],
        y=values,
        text=list(map(amount, values)),
        textposition="outside",
        marker_color=[shade for shade, _, _ in _ENGINE_LINES],
        hoverinfo="skip",
    )
    saving = 1 - plan.expected_cost / plan.prp_cost
    title = "Asking saves nothing" if plan.policy == "never ask" else f"Asking saves {whole(saving)} of the cost"
    drawn = figure([bars], axis("Engine", type="category"), _cost_axis(len(plan.search.senses)))
    return Chart(title, drawn, {"Engine": list(ENGINES.values()), _COST: values})


def curves(found: CostCurves, senses: int, car_share: float) -> Chart:
    series = dict(zip(ENGINES.values(), (found.best, found.prp, found.likeliest), strict=True))
    traces = [
        line(name, found.shares, values, shade, dash, width=width)
        for (name, values), (shade, dash, width) in zip(series.items(), _ENGINE_LINES, strict=True)
    ]
    savings = np.subtract(found.prp, found.best).round(9)
    title = "Asking saves nothing, whatever share of searchers mean the car"
    if savings.max() > TOLERANCE:
        most = savings.argmax()
        saving = gap(found.prp[most], found.best[most])
        title = f"Asking saves up to {saving}, when {whole(found.shares[most])} mean the car"
    note = {"text": "Your setting", "x": car_share, "y": 1, "yref": "paper", "showarrow": False}
    drawn = figure(
        traces,
        axis(_SHARE, tickformat=".0%", range=[0, 1]),
        _cost_axis(senses, 0.9),
        shapes=[upright(car_share, width=1)],
        annotations=[note | {"xanchor": "right" if car_share > 0.5 else "left"}],
        hovermode="x unified",
        height=360,
    )
    return Chart(title, drawn, {_SHARE: found.shares} | series)


def policies(grid: PolicyMap, car_share: float, question_cost: float) -> Chart:
    kinds = np.array(grid.policies)
    scale = [[(kind + end) / 3, shade] for kind, shade in enumerate(_POLICY_COLOURS) for end in (0, 1)]
    cells = go.Heatmap(
        x=grid.shares,
        y=grid.costs,
        z=kinds.T,
        text=np.array(POLICIES)[kinds.T],
        zmin=-0.5,
        zmax=2.5,
        colorscale=scale,
        showscale=False,
        hovertemplate="%{x:.1%} mean the car, a question costs %{y}:<br>%{text}<extra></extra>",
    )
    keys = [
        dots(name.capitalize(), [None], [None], shade, "square", 14, marker_line={"color": GREY, "width": 1})
        for name, shade in reversed(list(zip(POLICIES, _POLICY_COLOURS, strict=True)))
    ]
    rim = {"color": "white", "width": 1.5}
    here = dots("Your setting", [car_share], [question_cost], RED, "star", 18, marker_line=rim)
    drawn = figure(
        [cells, *keys, here],
        axis(_SHARE, tickformat=".0%", range=[0.025, 0.975], showgrid=False),
        axis("Cost of a question, in screens", range=[-0.05, grid.costs[-1] + 0.05], showgrid=False, zeroline=False),
        annotations=_region_labels(grid),
        height=380,
    )
    title = "Asking pays nowhere on this map"
    if kinds.any():
        title = f"Asking pays where questions are cheap enough: on {whole(float((kinds > 0).mean()))} of this map"
    columns: dict[str, Any] = {
        _SHARE: np.repeat(grid.shares, len(grid.costs)).tolist(),
        "Cost of a question": grid.costs * len(grid.shares),
        "Best policy": [POLICIES[kind] for kind in kinds.ravel()],
        "Saving against never asking": np.ravel(grid.savings).tolist(),
    }
    return Chart(title, drawn, columns)


def surplus(orders: Reading) -> Chart:
    cards = list(range(1, len(READING_ITEMS) + 1))
    columns: dict[str, Any] = {"Card": cards}
    traces = []
    named = (("Best order", orders.best, "top center"), ("Likeliest first (PRP)", orders.prp, "bottom center"))
    for (name, order, side), (shade, dash, width) in zip(named, _ENGINE_LINES, strict=False):
        items = [READING_ITEMS[item] for item in order.items]
        labels = {"text": items, "textposition": side, "mode": "lines+markers+text", "cliponaxis": False}
        traces.append(line(name, cards, order.running_surplus, shade, dash, width=width, **labels))
        columns |= {f"{name}: item": items, f"{name}: surplus so far": order.running_surplus}
    title = "Both orders end level"
    if orders.best.surplus > orders.prp.surplus + TOLERANCE:
        title = f"The best order ends {gap(orders.best.surplus, orders.prp.surplus)} ahead of the likeliest first"
    lowest = -6.5 if min(orders.prp.running_surplus + orders.best.running_surplus) < 0 else -1
    across = axis("Cards shown", dtick=1, range=[0.5, len(cards) + 0.5])
    return Chart(title, figure(traces, across, axis("Expected surplus so far", range=[lowest, 10.5])), columns)


def _region_labels(grid: PolicyMap) -> list[dict[str, Any]]:
    """Each policy's name at the deepest point of its region, where there is room for it."""
    from scipy.ndimage import distance_transform_edt

    kinds, labels = np.array(grid.policies), []
    for kind, name in enumerate(POLICIES):
        depth = distance_transform_edt(np.pad(kinds == kind, 1), sampling=1 / np.array(kinds.shape))[1:-1, 1:-1]
        row, column = np.unravel_index(depth.argmax(), depth.shape)
        if depth.max() >= 0.11:
            text = f"<b>{name.capitalize().replace(', ', ',<br>')}</b>"
            font = {"color": "white"} if name == "ask first" else {}
            labels.append(
                {"text": text, "x": grid.shares[row], "y": grid.costs[column], "showarrow": False, "font": font}
            )
    return labels


def _sense_marker(senses: list[int]) -> dict[str, Any]:
    return hatched([colour(sense) for sense in senses], [_PATTERNS[sense] for sense in senses])


def _cost_axis(senses: int, lowest: float = 0) -> dict[str, Any]:
    """Up to the cost of showing every document one at a time in a random order, which no engine here exceeds."""
    return axis(_COST, range=[lowest, (senses * len(WITHIN_SENSE) + 1) / 2])
