"""The best policy drawn as an indented tree, which reads the same on a phone and on a wide screen."""

import textwrap
from typing import Any

from gtrank.labs.dialogue.jaguar import SENSES, label
from gtrank.labs.dialogue.tree import Branch
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import GREY, colour
from gtrank.report.drawing.plot import Axis, Dots, Label, Layer, Line, Plot
from gtrank.report.drawing.words import whole

MOST_DRAWN = 13
_INDENT, _LINE_LENGTH, _LINE_HEIGHT = 5, 38, 20  # hundredths of the width, characters and pixels
_NO_BREAK = "\N{NO-BREAK SPACE}"


def tree_chart(tree: Branch) -> Chart:
    opened = _opened(tree)
    layers: list[Layer] = []

    def draw(branch: Branch, top: float) -> float:
        """Draw a branch and all below it from the line `top` down, and return where the next may start."""
        left, lines = _INDENT * len(branch.answers), _lines(branch, branch.answers in opened)
        layers.extend(Label(text, left + 3, top + row, "start") for row, text in enumerate(lines))
        below = top + len(lines) + 0.6
        for child in branch.branches if branch.answers in opened else ():
            layers.append(Line("", [left, left, left + _INDENT], [top, below, below], GREY, width=1.5))
            below = draw(child, below)
        layers.append(Dots("", [left], [top], colour(branch.answers[-1]) if branch.answers else GREY, "square", 13))
        return below

    bottom = draw(tree, 0)
    height = round(_LINE_HEIGHT * (bottom + 2))
    drawn = Plot(layers, Axis("", -3, 100, ticks={}), Axis("", bottom, -1, ticks={}), height)
    branches = list(tree.walk())
    most = max(len(branch.answers) for branch in branches)
    title = f"The best policy {('never asks', 'asks at most once')[most] if most < 2 else f'asks up to {most} times'}"
    if sum(isinstance(layer, Dots) for layer in layers) < len(branches):
        title += f" (the download has all {len(branches)} branches)"
    columns: dict[str, Any] = {
        "Answers so far": [", ".join(SENSES[sense] for sense in branch.answers) or "none" for branch in branches],
        "Share of searches": [branch.chance for branch in branches],
        "Screens shown, until a hit": [" then ".join(_screens(branch)) for branch in branches],
        "Share of searches then asked": [branch.ask_chance for branch in branches],
    }
    return Chart(title, drawn, columns)


def _opened(tree: Branch) -> set[tuple[int, ...]]:
    """The questions whose answers are drawn: the most often asked, and so parents first, while there is room."""
    opened, count = set(), 1
    for branch in sorted(tree.walk(), key=lambda branch: (-round(branch.ask_chance, 12), len(branch.answers))):
        count += len(branch.branches)
        if count > MOST_DRAWN:
            break
        opened.add(branch.answers)
    return opened


def _screens(branch: Branch) -> list[str]:
    return [" + ".join(map(label, screen)) for screen in branch.screens]


def _lines(branch: Branch, opened: bool) -> list[str]:
    lines = ["Query “jaguar”"]
    if branch.answers:
        lines = [f"Answer “{SENSES[branch.answers[-1]]}” ({whole(branch.chance)})"]
    if branch.screens:
        text = " → ".join(_screens(branch))
        for sense in SENSES:
            text = text.replace(f"{sense} ", sense + _NO_BREAK)
        lines += textwrap.wrap(f"Show {text}", _LINE_LENGTH)
    if branch.branches:
        ask = f"If no hit ({whole(branch.ask_chance)}), ask" if branch.screens else "Ask which jaguar"
        lines.append(ask if opened else f"{ask} (not drawn)")
    return lines
