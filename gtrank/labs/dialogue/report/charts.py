"""The lab's charts, but for the tree. A sense keeps one colour, and so does an engine."""

from dataclasses import replace
from typing import Any

import numpy as np

from gtrank.labs.dialogue.jaguar import SENSES, WITHIN_SENSE, CostCurves, PolicyMap, label
from gtrank.labs.dialogue.planner import POLICIES, Plan
from gtrank.labs.dialogue.play import Conversation
from gtrank.labs.dialogue.reading import Reading
from gtrank.labs.dialogue.report.sentences import ENGINES
from gtrank.labs.dialogue.search import TOLERANCE
from gtrank.labs.dialogue.settings import READING_ITEMS
from gtrank.report.drawing.chart import BarRows, Chart, plain_bar
from gtrank.report.drawing.colours import GREY, RED, colour
from gtrank.report.drawing.plot import Axis, Bars, Cells, Dash, Dots, Hatch, Label, Layer, Line, Plot, Rule, categories
from gtrank.report.drawing.words import amount, gap, percent, whole

_VIOLET = colour(7)
_ENGINE_LINES: tuple[tuple[str, Dash, int], ...] = ((_VIOLET, "solid", 4), (GREY, "dash", 2), (RED, "dot", 2))
_POLICY_COLOURS = ("#e4e6e8", "#a2d6f3", "#9a82e3")
_HATCHES: tuple[Hatch, ...] = ("", "/", ".", "x")
_COST, _SHARE = "Expected cost, in screens", "Searchers who mean the car"
_RANKED = 8


def beliefs(conversation: Conversation) -> Chart:
    history = conversation.beliefs
    moves = [str(move) for move in range(1, len(conversation.turns) + 1)] + (["End"] if conversation.found else [])
    by_sense = dict(zip(SENSES, history.T.tolist(), strict=False))
    places = range(len(history))
    bars = [
        Bars(name, places, top, colour(sense), top - chances, hatch=_HATCHES[sense], notes=list(map(percent, chances)))
        for sense, (name, chances, top) in enumerate(zip(SENSES, history.T, history.cumsum(axis=1).T, strict=False))
    ]
    leader = int(history[-1].round(12).argmax())
    first, now = whole(history[0, leader]), whole(history[-1, leader])
    course = f"is {now}" if first == now else f"has gone from {first} to {now}"
    title = f"Its belief in the {SENSES[leader].lower()} {course}"
    if conversation.over and not conversation.found:
        title = "After your last reply, no sense of “jaguar” fits"
    drawn = Plot(bars, categories("Move", moves + [""] * (5 - len(moves))), Axis("The engine's belief", 0, 1, ".1%"))
    return Chart(title, drawn, {"Move": moves} | by_sense)


def ranking(conversation: Conversation) -> Chart:
    """The unseen documents at the latest move, beside their chances one move before."""
    rankings, on_screen = conversation.rankings, {} if conversation.over else conversation.turns[-1].documents
    before, now = rankings[0], rankings[-1]
    top = list(now)[:_RANKED]
    rows = []
    for document in top:
        text = whole(now[document]) + (f", was {whole(before[document])}" if conversation.replies else "")
        name = f"{'▶ ' if document in on_screen else ''}{label(document)}"
        rows.append((name, [plain_bar(0, now[document], colour(document.sense), text)]))
    drawn = BarRows(rows, 0, 1, "The chance that you want each result left. ▶ marks those on screen.")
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
    bars = [
        Bars("", [place], [value], shade, labels=[amount(value)])
        for place, (value, (shade, _, _)) in enumerate(zip(values, _ENGINE_LINES, strict=True))
    ]
    saving = 1 - plan.expected_cost / plan.prp_cost
    title = "Asking saves nothing" if plan.policy == "never ask" else f"Asking saves {whole(saving)} of the cost"
    drawn = Plot(bars, categories("Engine", list(ENGINES.values())), _cost_axis(len(plan.search.senses)))
    return Chart(title, drawn, {"Engine": list(ENGINES.values()), _COST: values})


def curves(found: CostCurves, senses: int, car_share: float) -> Chart:
    series = dict(zip(ENGINES.values(), (found.best, found.prp, found.likeliest), strict=True))
    layers: list[Layer] = [
        Line(name, found.shares, values, *look)
        for (name, values), look in zip(series.items(), _ENGINE_LINES, strict=True)
    ]
    savings = np.subtract(found.prp, found.best).round(9)
    title = "Asking saves nothing, whatever share of searchers mean the car"
    if savings.max() > TOLERANCE:
        most = savings.argmax()
        saving = gap(found.prp[most], found.best[most])
        title = f"Asking saves up to {saving}, when {whole(found.shares[most])} mean the car"
    up = _cost_axis(senses, 0.9)
    here = Label("Your setting", car_share, 0.97 * up.ends[1], "end" if car_share > 0.5 else "start")
    layers += [Rule(x=car_share, width=1), here]
    drawn = Plot(layers, Axis(_SHARE, 0, 1, ".0%"), up, 360)
    return Chart(title, drawn, {_SHARE: found.shares} | series)


def policies(grid: PolicyMap, car_share: float, question_cost: float) -> Chart:
    kinds = np.array(grid.policies)
    notes = np.array(POLICIES)[kinds.T].tolist()
    cells = Cells(grid.shares, grid.costs, kinds.T, _POLICY_COLOURS, Axis("", 0, 2), notes=notes)
    keys = [
        Dots(name.capitalize(), [None], [None], shade, "square", 14)
        for name, shade in zip(POLICIES, _POLICY_COLOURS, strict=True)
    ]
    here = Dots("Your setting", [car_share], [question_cost], RED, "star", 18)
    up = Axis("Cost of a question, in screens", -0.05, grid.costs[-1] + 0.05, grid=False)
    layers: list[Layer] = [cells, *reversed(keys), *_region_labels(grid), here]
    drawn = Plot(layers, Axis(_SHARE, 0.025, 0.975, ".1%", grid=False), up, 380)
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
    lines: list[Line] = []
    named = (("Best order", orders.best), ("Likeliest first (PRP)", orders.prp))
    for (name, order), look in zip(named, _ENGINE_LINES, strict=False):
        items = [READING_ITEMS[item] for item in order.items]
        line = Line(name, cards, order.running_surplus, *look, "circle", labels=items)
        lines.append(replace(line, labels_at="below") if lines else line)
        columns |= {f"{name}: item": items, f"{name}: surplus so far": order.running_surplus}
    title = "Both orders end level"
    if orders.best.surplus > orders.prp.surplus + TOLERANCE:
        title = f"The best order ends {gap(orders.best.surplus, orders.prp.surplus)} ahead of the likeliest first"
    lowest = -6.5 if min(orders.prp.running_surplus + orders.best.running_surplus) < 0 else -1
    across = Axis("Cards shown", 0.5, len(cards) + 0.5, whole=True)
    return Chart(title, Plot(lines, across, Axis("Expected surplus so far", lowest, 10.5, ".2f")), columns)


def _region_labels(grid: PolicyMap) -> list[Label]:
    """Each policy's name at the deepest point of its region, where there is room for it."""
    from scipy.ndimage import distance_transform_edt

    kinds, labels = np.array(grid.policies), []
    for kind, name in enumerate(POLICIES):
        depth = distance_transform_edt(np.pad(kinds == kind, 1), sampling=1 / np.array(kinds.shape))[1:-1, 1:-1]
        row, column = np.unravel_index(depth.argmax(), depth.shape)
        if depth.max() >= 0.11:
            text = name.capitalize().replace(", ", ",\n")
            labels.append(Label(text, grid.shares[row], grid.costs[column], boxed=True))
    return labels


def _cost_axis(senses: int, lowest: float = 0) -> Axis:
    """Up to the cost of showing every document one at a time in a random order, which no engine here exceeds."""
    return Axis(_COST, lowest, (senses * len(WITHIN_SENSE) + 1) / 2, ".2f")
