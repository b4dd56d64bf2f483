"""Every kind of drawing as a screen reader walks it: a heading, then rows of cells."""

from html.parser import HTMLParser

import numpy as np
import pytest

import gtrank
from gtrank.report.drawing.chart import BarRows, Chart, plain_bar, table
from gtrank.report.drawing.plot import Axis, Band, Bars, Cells, Dots, Label, Line, Mark, Plot, categories
from gtrank.report.market import equilibria
from gtrank.report.market.arrangement import arrangements
from gtrank.report.parts import html
from tests.markets import preset

INK = "#000000"
ROLES = {"table": "table", "caption": "caption", "tr": "row", "th": "cell", "td": "cell"}


class Read(HTMLParser):
    """The text that is not hidden, by role: the headings, the tables' names, their rows, and what lies outside them."""

    def __init__(self, chart):
        super().__init__()
        self.open, self.headings, self.names, self.rows, self.rest = [], [], [], [], ""
        self.feed(html(chart))
        self.rows = [[" ".join(cell.split()) for cell in row] for row in self.rows]

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        role = attributes.get("role", ROLES.get(tag, "")).replace("rowheader", "cell").replace("columnheader", "cell")
        if tag != "img":
            self.open.append("hidden" if attributes.get("aria-hidden") == "true" else role)
        if role == "row":
            assert "table" in self.open
            self.rows.append([])
        elif role == "cell":
            self.rows[-1].append("")
        elif role == "table" and "aria-label" in attributes:
            self.names.append(attributes["aria-label"])

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, text):
        if "hidden" in self.open:
            return
        if "cell" in self.open:
            self.rows[-1][-1] += text
        elif text.strip():
            assert "caption" in self.open or "table" not in self.open
            if "heading" in self.open or "caption" in self.open:
                (self.headings if "heading" in self.open else self.names).append(text)
            else:
                self.rest += text


def plot(*layers, across=None, up=None):
    return Chart("Title", Plot(layers, across or Axis("X"), up or Axis("Y")), {"Step": [1], "Share": [1 / 3]})


@pytest.mark.parametrize(
    ("chart", "rows"),
    [
        (table("Title", ["Name", "Share"], [["<b>", "5%"]]), [["Name", "Share"], ["<b>", "5%"]]),
        (
            Chart("Title", BarRows([(name, [plain_bar(0, 1, INK, "5%")]) for name in "AB"], 0, 1, "From 0 to 1"), {}),
            [["A", "5%"], ["B", "5%"]],
        ),
        (
            plot(
                Line("<b>", [0, 1], [3, None], INK), Band("Top", [0, 1], [3, 4], [3, 5], INK), Line("", [0], [9], INK)
            ),
            [["X", "<b>", "Top"], ["0", "3", ""], ["1", "", "5"]],
        ),
        (
            plot(Bars("Old", [-0.2, 0.8], [1, 2], INK), Bars("New", [1.2], [3], INK), across=categories("", "ab")),
            [["", "Old", "New"], ["a", "1", ""], ["b", "2", "3"]],
        ),
        (
            plot(Band("", [0, 1], [1, 0], [4, 5], INK), Line("Mean", [0, 1], [2, 5], INK)),
            [["X", "Mean"], ["0", "2 (1 to 4)"], ["1", "5"]],
        ),
        (plot(Bars("Part", [0], [5], INK, base=3, notes=["2 of 5"])), [["X", "Part"], ["0", "2 of 5"]]),
        (
            plot(Dots("Mean", [1, 1], [2, 6], INK, low=[1, 6], high=[3, 6], notes=["a", "b"])),
            [["X", "Mean"], ["1", "2 (1 to 3), a; 6, b"]],
        ),
        (
            plot(Line("Level", [0.5, 1.5, 1.5, 2.5], [7, 7, 8, 8], INK), across=Axis("Round", whole=True)),
            [["Round", "Level"], ["1", "7"], ["2", "8"]],
        ),
        (
            plot(Line("Ada", [0, 1], [-0.2, 0.8], INK), up=categories("", ["News", "Sport"])),
            [["X", "Ada"], ["0", "News"], ["1", "Sport"]],
        ),
        (
            plot(Cells([0, 1], [5], [[0.2, None]], [INK, INK], Axis("Z", 0, 1, ".0%"), notes=[["At 0\nRegion A", ""]])),
            [["Y", "X 0", "X 1"], ["5", "20%, Region A", ""]],
        ),
        (plot(Label("A tree", 0, 0), up=Axis(ticks={})), [["Step", "Share"], ["1", "0.3333"]]),
    ],
)
def test_a_drawing_is_a_heading_and_a_table_and_nothing_twice(chart, rows):
    read = Read(chart)
    assert (read.headings, read.rows, read.rest) == (["Title"], rows, "")


def test_a_long_plot_gives_every_tenth_and_its_mark_and_says_so():
    x = np.arange(101)
    read = Read(plot(Line("Double", x, 2 * x, INK), Mark("Now", [33], [66])))
    assert read.rows[1:] == [[str(k), str(2 * k), "66" if k == 33 else ""] for k in sorted([*range(0, 101, 10), 33])]
    assert read.names == ["Y against X (12 of 101 rows)"]
    read = Read(plot(Cells(x, x, np.add.outer(x, 2 * x), [INK, INK], Axis("", 0, 300))))
    assert read.rows[2] == ["10", "10", "50", "90", "130", "170", "210"]
    assert read.names == ["Y against X (11 of 101 rows) (6 of 101 columns)"]


def test_the_market_reads_as_topics_by_arrangements():
    market = preset("newsroom")
    rows = Read(arrangements("", ("Now", market, (0, 0, 0, 2, 0)), ("Best", market, (1, 0, 0, 2, 0)))).rows
    assert rows[:2] == [["Topic", "Now", "Best"], ["Satisfaction", "58.0%", "87.5%"]]
    assert rows[3] == ["Health 35% of readers", "No page", "Metro Daily 100% of the topic, quality 0.9."]


def test_cards_and_the_payoff_matrix_say_whose_number_each_is():
    cards = Read(equilibria.group_cards(gtrank.solve(preset("newsroom")), 0, None))
    assert "1. Satisfaction 68.5%" in cards.headings
    assert cards.rows[0] == ["Metro Daily", "on Celebrities, earns 38.0"]
    market = preset("two-authors")
    cells = [cell for row in Read(equilibria.matrix(market)).rows[1:] for cell in row[1:]]
    assert [all(name in cell for name in market.publisher_names) for cell in cells] == [True] * 4
