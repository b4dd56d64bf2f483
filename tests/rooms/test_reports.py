"""What the projector says of a room, and what the host downloads."""

import csv
import io
from itertools import product

import openpyxl
import pytest

import gtrank
from gtrank.files.csv_export import rows_to_csv
from gtrank.labs.contest.readers import read_competition
from gtrank.labs.contest.texts import MOST_CHARACTERS
from gtrank.report.drawing.plot import Label, Rule
from gtrank.rooms import limits
from gtrank.rooms.report import topic_report, vote_report
from gtrank.rooms.report.welfare_chart import footnotes, welfare_by_round
from tests.markets import AWKWARD_NAMES, awkward, outlets, preset, restless
from tests.reference import market
from tests.rooms.client import Room


def labels(chart):
    return [layer.text.replace("\n", " ") for layer in chart.figure.layers if isinstance(layer, Label)]


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


@pytest.fixture
def played(address):
    """Ada's role goes to A under the PRP and to B under softmax; Ben's does the opposite."""
    room = Room.open(address, preset("two-authors"), typed_names=True)
    players = [room.join(name=name) for name in ("Ann", "Bob", "Cy")]
    for number, (scenario, choices) in enumerate(
        ((preset("two-authors"), (0, 1, 0)), (preset("two-authors", "softmax", 0.2), (1, 0))), 1
    ):
        room.start(scenario=scenario.to_dict())
        for player, choice in zip(players, choices, strict=False):
            room.move(player, number, choice=choice)
        room.close(number)
    return room


def test_the_projector_sets_each_round_beside_its_own_theory(played, store):
    first, second = steps = topic_report.steps(store.room(played.code))
    assert topic_report.summary(first) == (
        "In round 1 the class gave readers a satisfaction of 57.4%. "
        "The equilibrium gives 57.4%, and the best possible is 94.7%."
    )
    assert topic_report.summary(second).startswith(
        "In round 2, with softmax at 0.20, the class gave readers a satisfaction of 94.7%, up 37.3 points."
    )
    assert topic_report.who_moved(second).startswith("Ada moved most: 1 of 1 chose “B”, up from 0 of 2.")
    chart = welfare_by_round(steps)
    assert chart.columns["welfare"] == pytest.approx([109 / 190, 180 / 190])
    assert chart.columns["worst_equilibrium"] == pytest.approx([109 / 190, 180 / 190])
    assert [layer.x for layer in chart.figure.layers if isinstance(layer, Rule)] == [1.5]
    assert labels(chart)[0] == "softmax at 0.20"


def test_a_change_whose_words_do_not_fit_on_the_chart_is_told_under_it(played, store):
    played.close(played.start(scenario=preset("two-authors", "proportional", 0.5).to_dict()))
    played.close(played.start(scenario=preset("two-authors").to_dict()))
    steps = topic_report.steps(store.room(played.code))
    marks = labels(welfare_by_round(steps))
    assert marks == ["softmax at 0.20", "*", "*"]
    assert footnotes(steps) == "* Round 3: proportional at 0.50. * Round 4: best result first."


def test_every_move_and_score_is_exported_and_the_workbook_opens_as_the_market(played, tmp_path):
    moves = rows(played.export("moves.csv"))
    assert [(row["round"], row["name"], row["role"], row["move"], row["points"]) for row in moves] == [
        ("1", "Ann", "Ada", "A", "100"),
        ("1", "Bob", "Ben", "B", "100"),
        ("1", "Cy", "Ada", "A", "100"),
        ("2", "Ann", "Ada", "B", "100"),
        ("2", "Bob", "Ben", "A", "100"),
    ]
    assert float(moves[0]["payoff"]) == pytest.approx(100 / 190)
    attendance = [(row["name"], row["moves"], row["topics_points"]) for row in rows(played.export("players.csv"))]
    assert attendance == [("Ann", "2", "200"), ("Bob", "2", "200"), ("Cy", "1", "100")]
    (path := tmp_path / "results.xlsx").write_bytes(played.export("results.xlsx"))
    book = openpyxl.load_workbook(path)
    assert [row[4] for row in book["Moves"].values] == ["name", *(row["name"] for row in moves)]
    assert dict(zip(*list(book["Rounds"].values)[::2], strict=True))["changes"] == "softmax at 0.20"
    assert gtrank.load(path) == preset("two-authors", "softmax", 0.2)
    assert "up 37.3 points" in played.export("debrief.html").decode()


def test_names_and_texts_stay_text(address):
    room = Room.open(address, awkward(), typed_names=True)
    typed = [*AWKWARD_NAMES, "<script>x</script>", "@SUM(A1)"]
    players = [room.join(name=name) for name in typed]
    vote = {"activity": "vote", "question": "<script>q</script>", "options": ["=2+2", "<b>x</b>"], "why": "<b>x</b>"}
    for body, move in (({}, {"choice": 1}), (vote, {"choice": 0}), ({"activity": "contest"}, {"text": "=1 <script>"})):
        number = room.start(**body)
        for player in players:
            room.move(player, number, **move)
        room.close(number)
    assert [row["name"].removeprefix("'") for row in rows(room.export("players.csv"))] == typed
    for name in ("moves.csv", "players.csv", "contest-1.csv"):
        assert not [cell for row in rows(room.export(name)) for cell in row.values() if cell.startswith(("=", "@"))]
    book = openpyxl.load_workbook(io.BytesIO(room.export("results.xlsx")))
    assert [row[1] for row in book["Players"].values][1:] == typed
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {"s", "n"}
    html = room.export("debrief.html").decode()
    assert ("<script>" in html, "<b>x" in html, "&lt;script&gt;" in html) == (False, False, True)


@pytest.mark.parametrize(
    "scenario",
    [
        restless(),
        preset("endless-chase"),
        preset("equal-quality"),
        market([1], [[0.5]]),
        market([1, 0], [[0, 0], [0, 0]], "lottery", 1),
        outlets(14, 4, is_any=False),
    ],
    ids=["restless", "mixed", "many equilibria", "one of each", "nothing on offer", "costs and a list"],
)
@pytest.mark.parametrize("robots", [0, 9])
def test_corner_markets_are_told_in_whole_sentences(address, store, scenario, robots):
    room = Room.open(address, scenario, robots=robots)
    room.close(room.start()), room.close(room.start())
    steps = topic_report.steps(store.room(room.code))
    told = " ".join(tell(steps[-1]) for tell in (topic_report.summary, topic_report.who_moved, topic_report.basis))
    assert not {"None", "nan", "nan%"} & set(f"{told} {welfare_by_round(steps).title}".split())
    assert topic_report.summary(steps[-1]) in room.export("debrief.html").decode()


def test_a_second_vote_stands_beside_the_first(room, store):
    players = [room.join() for _ in range(4)]
    for number, choices in enumerate(((0, 1, 1, 1), (0, 0, 0, 1)), 1):
        room.start(activity="vote", question="Which?", options=["This", "That"], answer=0)
        for player, choice in zip(players, choices, strict=True):
            room.move(player, number, choice=choice)
        room.close(number)

    def told():
        votes = store.room(room.code).votes
        return vote_report.summary(votes[-1], vote_report.earlier(votes, votes[-1]))

    assert told() == "The vote is closed, with 4 answers. The tally is hidden."
    room.change(2, shown=True)
    assert told() == "“This” leads, with 3 of 4 voters (75%), against 25% the time before."
    assert [row["vote_points"] for row in rows(room.export("players.csv"))] == ["200", "100", "100", "0"]


def test_a_full_rooms_longest_contest_opens_in_the_lab():
    text = "新聞" * (MOST_CHARACTERS // 2)
    keys = product(range(limits.MOST_PLAYERS // 5), range(limits.MOST_CONTEST_ROUNDS + 1), range(5))
    rows = [(f"solar panels (G{group})", turn, f"Ada {group} {seat}", text, seat + 1) for group, turn, seat in keys]
    data = rows_to_csv([("query", "round", "author", "text", "position"), *rows])
    assert len(read_competition({"contest-1.csv": data}).entries) == len(rows)
