"""The picture of one interleaved comparison: two rankings, and between them the list that the user sees."""

from gtrank.files.cells import letter
from gtrank.labs.clicks.comparison import Comparison
from gtrank.labs.clicks.report.sentences import TEAMS
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.colours import BLUE, GREY, ORANGE
from gtrank.report.drawing.plot import Axis, Bars, Label, Layer, Line, Plot

COLOURS, SIDES = (BLUE, ORANGE), (-1, 1)
SIDE_WIDTH, MIDDLE_WIDTH = 0.48, 0.96
HEADINGS = ("Current", "Shown to the user", "Candidate")


def board(comparison: Comparison, step: int) -> Chart:
    """The comparison after `step` steps. A line joins each pick to the ranking that it came from."""
    places = len(comparison.shown)
    picked = comparison.shown[:step].tolist()
    actions = [
        "" if step <= places else "clicked" if clicked else "skipped" if read else "not read"
        for read, clicked in zip(comparison.read, comparison.clicked, strict=True)
    ]
    layers: list[Layer] = [Label(heading, x, 0) for x, heading in enumerate(HEADINGS, -1)]

    def box(x: float, width: float, place: int, text: str, colour: str, opacity: float) -> None:
        layers.append(Bars("", [x], [place + 1.4], colour, base=place + 0.6, width=width, opacity=opacity))
        layers.append(Label(text, x, place + 1))

    def name(document: int) -> str:
        grade = comparison.grades[document]
        stars = f"{grade}★" if grade and comparison.grades.max() > 2 else "★" * grade  # three stars overflow a phone
        return f"{letter(document)} {stars}".strip()

    for team, ranking in enumerate(comparison.rankings):
        for place, document in enumerate(ranking):
            colour, opacity = (GREY, 0.12) if document in picked else (COLOURS[team], 0.25)
            box(SIDES[team], SIDE_WIDTH, place, name(document), colour, opacity)
    for place, (document, team) in enumerate(zip(comparison.shown, comparison.teams, strict=True)):
        if place >= step:
            box(0, MIDDLE_WIDTH, place, "", GREY, 0.06)
            continue
        latest, action, side = place == step - 1, actions[place], SIDES[team]
        text = f"{name(document)} · {action}" if action else name(document)
        opacity = 0.55 if action == "clicked" else 0.12 if action else 0.25
        box(0, MIDDLE_WIDTH, place, text, COLOURS[team], opacity)
        source = comparison.rankings[team].tolist().index(document)
        x = [side * (1 - SIDE_WIDTH / 2), side * MIDDLE_WIDTH / 2]
        layers.append(Line("", x, [source + 1, place + 1], COLOURS[team], width=3.5 if latest else 1.5))

    down = Axis("Place", places + 0.5, -0.5, ticks={place: str(place) for place in range(1, places + 1)}, grid=False)
    picture = Plot(layers, Axis("", -1.27, 1.27, ticks={}), down, 50 + 33 * places)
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
