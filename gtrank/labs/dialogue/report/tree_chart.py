"""The best policy drawn as an indented tree, which reads the same on a phone and on a wide screen."""

import textwrap
from typing import Any

from gtrank.labs.dialogue.jaguar import SENSES, label
from gtrank.labs.dialogue.tree import Branch
from gtrank.report.drawing.chart import GREY, Chart, axis, colour, faint, figure
from gtrank.report.drawing.words import whole

MAX_BOXES = 13
# In pixels, but for the line length, which is in characters.
_INDENT, _LINE, _PADDING, _GAP, _LINE_LENGTH = 22, 18, 6, 12, 38
_NO_BREAK = "\N{NO-BREAK SPACE}"


def tree_chart(tree: Branch) -> Chart:
    opened = _opened(tree)
    boxes: list[dict[str, Any]] = []
    links: list[dict[str, Any]] = []

    def draw(branch: Branch, top: int) -> int:
        """Draw a branch and all below it from `top` down, and return where the next may start."""
        left, lines = _INDENT * len(branch.answers), _lines(branch, branch.answers in opened)
        shade = colour(branch.answers[-1]) if branch.answers else GREY
        boxes.append(
            {"xref": "paper", "x": 0, "xanchor": "left", "xshift": left, "y": top, "yanchor": "top"}
            | {"text": "<br>".join(lines), "align": "left", "showarrow": False, "font": {"size": 14}}
            | {"bgcolor": faint(shade, 0.16), "bordercolor": shade, "borderpad": _PADDING}
        )
        bottom = top + _LINE * len(lines) + 2 * _PADDING + 2
        below = bottom + _GAP
        for child in branch.branches if branch.answers in opened else ():
            path = f"M {left + 9},{bottom} L {left + 9},{below + 15} L {left + _INDENT},{below + 15}"
            line = {"color": GREY, "width": 2}
            links.append(
                {"type": "path", "path": path, "xref": "paper", "xsizemode": "pixel", "xanchor": 0, "line": line}
            )
            below = draw(child, below)
        return below

    height = draw(tree, 2)
    x, y = axis(visible=False), axis(visible=False, range=[height, 0])
    drawn = figure([], x, y, height=height, margin=dict.fromkeys("lrtb", 0), annotations=boxes, shapes=links)
    branches = list(tree.walk())
    most = max(len(branch.answers) for branch in branches)
    title = f"The best policy {('never asks', 'asks at most once')[most] if most < 2 else f'asks up to {most} times'}"
    if len(boxes) < len(branches):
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
    opened, boxes = set(), 1
    for branch in sorted(tree.walk(), key=lambda branch: (-round(branch.ask_chance, 12), len(branch.answers))):
        boxes += len(branch.branches)
        if boxes > MAX_BOXES:
            break
        opened.add(branch.answers)
    return opened


def _screens(branch: Branch) -> list[str]:
    return [" + ".join(map(label, screen)) for screen in branch.screens]


def _lines(branch: Branch, opened: bool) -> list[str]:
    lines = ["<b>Query “jaguar”</b>"]
    if branch.answers:
        lines = [f"<b>Answer “{SENSES[branch.answers[-1]]}”</b> ({whole(branch.chance)})"]
    if branch.screens:
        text = " → ".join(_screens(branch))
        for sense in SENSES:
            text = text.replace(f"{sense} ", sense + _NO_BREAK)
        lines += textwrap.wrap(f"Show {text}", _LINE_LENGTH)
    if branch.branches:
        ask = f"If no hit ({whole(branch.ask_chance)}), <b>ask</b>" if branch.screens else "<b>Ask</b> which jaguar"
        lines.append(ask if opened else f"{ask} (not drawn)")
    return lines
