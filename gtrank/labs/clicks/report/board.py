"""The picture of one interleaved comparison: two rankings, and between them the list that the user sees."""

from typing import Any

import plotly.graph_objects as go

from gtrank.labs.clicks.comparison import Comparison, letter
from gtrank.labs.clicks.report.sentences import TEAMS
from gtrank.report.drawing.chart import BLUE, GREY, ORANGE, Chart, axis, faint, figure

COLOURS, SIDES = (BLUE, ORANGE), (-1, 1)
SIDE_WIDTH, MIDDLE_WIDTH = 0.24, 0.48


def board(comparison: Comparison, step: int) -> Chart:
    """The comparison after `step` steps. A line joins each pick to the ranking that it came from."""
    places = len(comparison.shown)
    picked = comparison.shown[:step].tolist()
    actions = [
        "" if step <= places else "clicked" if clicked else "skipped" if read else "not read"
        for read, clicked in zip(comparison.read, comparison.clicked, strict=True)
    ]
    shapes, labels = [], []

    def box(x: float, half: float, place: int, text: str, colour: str, opacity: float, bold: bool = False) -> None:
        corners = {"x0": x - half, "x1": x + half, "y0": place + 0.6, "y1": place + 1.4}
        outline = {"color": colour, "width": 3 if bold else 1}
        shapes.append(
            corners | {"type": "rect", "fillcolor": faint(colour, opacity), "line": outline, "layer": "below"}
        )
        labels.append((x, place + 1, f"<b>{text}</b>" if bold else text))

    def name(document: int) -> str:
        grade = comparison.grades[document]
        stars = f"{grade}★" if grade and comparison.grades.max() > 2 else "★" * grade  # three stars overflow a phone
        return f"{letter(document)} {stars}".strip()

    for team, ranking in enumerate(comparison.rankings):
        for place, document in enumerate(ranking):
            colour, opacity = (GREY, 0.08) if document in picked else (COLOURS[team], 0.25)
            box(SIDES[team], SIDE_WIDTH, place, name(document), colour, opacity)
    for place, (document, team) in enumerate(zip(comparison.shown, comparison.teams, strict=True)):
        if place >= step:
            box(0, MIDDLE_WIDTH, place, "", GREY, 0)
            continue
        latest, action, side = place == step - 1, actions[place], SIDES[team]
        text = f"{name(document)} · {action}" if action else name(document)
        opacity = 0.45 if action == "clicked" else 0.08 if action else 0.25
        box(0, MIDDLE_WIDTH, place, text, COLOURS[team], opacity, bold=latest or action == "clicked")
        source = comparison.rankings[team].tolist().index(document)
        ends = {"x0": side * (1 - SIDE_WIDTH), "y0": source + 1, "x1": side * MIDDLE_WIDTH, "y1": place + 1}
        shapes.append(ends | {"type": "line", "line": {"color": COLOURS[team], "width": 3 if latest else 1.5}})

    across, down, texts = zip(*labels, strict=True)
    headings = ["Current", "Shown to the user", "Candidate"]
    ticks: dict[str, Any] = {"tickvals": [-1, 0, 1], "ticktext": headings, "tickangle": 0}
    picture = figure(
        [go.Scatter(x=across, y=down, text=texts, mode="text", textfont={"size": 14}, hoverinfo="skip")],
        axis(range=[-1.27, 1.27], side="top", showgrid=False, zeroline=False, tickfont={"size": 14}, **ticks),
        axis("Place", range=[places + 0.5, 0.5], dtick=1, showgrid=False, zeroline=False),
        height=50 + 33 * places,
        shapes=shapes,
    )
    columns = {
        "Place": range(1, places + 1),
        "Current ranker": [letter(document) for document in comparison.rankings[0]],
        "Candidate": [letter(document) for document in comparison.rankings[1]],
        "Shown": [letter(document) for document in picked],
        "Its grade": comparison.grades[picked].tolist(),
        "Picked by": [TEAMS[team] for team in comparison.teams[:step]],
        "User": actions,
    }
    title = "A click counts for the side that picked the document" if step > places else "Two rankings become one list"
    return Chart(f"{title} (more stars, more relevant)", picture, columns)
