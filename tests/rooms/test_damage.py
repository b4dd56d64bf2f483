"""A damaged value in the file costs its own round. The room is read, exported and played on."""

import contextlib
import csv
import html
import shutil
import sqlite3

import pytest

from gtrank.rooms.store import Store
from tests.markets import preset
from tests.rooms.client import Clock, Room, serving

ACTIVITIES = ["topics"] * 3 + ["vote"] * 2 + ["contest"] * 3
VOTE = {"question": "Which?", "options": ["This", "That"], "answer": 1}


@contextlib.contextmanager
def server_on(folder):
    store = Store(folder, Clock())
    with contextlib.closing(store.database), serving(lambda: store) as address:
        yield address


def play(room, players, activity, **rules):
    number = room.start(activity=activity, **(VOTE if activity == "vote" else rules))
    for place, player in enumerate(players):
        room.move(player, number, **({"text": f"Solar {number} {place}."} if activity == "contest" else {"choice": 1}))
    room.close(number)
    return number


def moves(room):
    return list(csv.DictReader(room.export("moves.csv").decode("utf-8-sig").splitlines()))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played")
    with server_on(folder) as address:
        room = Room.open(address)
        players = [room.join() for _ in range(3)]
        for number, activity in enumerate(ACTIVITIES, 1):
            play(
                room,
                players,
                activity,
                **{"scenario": preset("newsroom").with_ranker("softmax", 0.3).to_dict()} if number == 2 else {},
            )
        return folder, room, players, moves(room)


@contextlib.contextmanager
def damaged(played, tmp_path, statement):
    folder, room, *_ = played
    with contextlib.closing(sqlite3.connect(shutil.copy(folder / "rooms.sqlite3", tmp_path))) as connection:
        connection.executescript(statement)
    with server_on(tmp_path) as address:
        yield Room(address, room.code, room.host)


def read_everything(room, players):
    view = room.view(players[0])
    assert view["round"]["activity"] in view
    assert all(map(room.export, ("players.csv", "results.xlsx", "debrief.html", "contest-1.csv")))


LOST = [
    (1, "result = '{\"counts\": ['"),
    (2, "scenario = '[]'"),
    (2, "result = NULL"),
    (3, "result = json_set(result, '$.offers[0]', json('[]'))"),
    (4, "setup = CAST(x'ff00fe' AS TEXT)"),
    (5, "result = '{\"counts\": [3]}'"),
    (6, "setup = ''"),
    (7, "result = json_set(result, '$.positions[0]', 9)"),
    (8, "result = x'00'"),
    (8, "activity = 'cont', closed = NULL, result = NULL"),
]


@pytest.mark.parametrize(("number", "change"), LOST)
def test_a_damaged_round_is_named_and_left_out_and_the_room_goes_on(played, tmp_path, number, change):
    *_, players, before = played
    with damaged(played, tmp_path, f"UPDATE rounds SET {change} WHERE number = {number}") as room:
        assert moves(room) == [row for row in before if row["round"] != str(number)]
        view = room.view(room.host)
        assert (view["damaged"], len(view["results"])) == ([number], 7)
        assert view["warning"].startswith(f"Round {number} of this room is damaged")
        assert view["warning"] in html.unescape(room.export("debrief.html").decode())
        assert room.ask("POST", f"/rounds/{number}/close", None, room.host).status == 409
        read_everything(room, players)
        assert play(room, players, ACTIVITIES[number - 1]) == 9
        turns = {(row["round"], row["turn"]) for row in moves(room) if row["activity"] == ACTIVITIES[number - 1]}
        assert len(turns) == len({turn for _, turn in turns})
        read_everything(room, players)


def test_a_damaged_display_costs_no_score_and_is_mended_by_setting_it(played, tmp_path):
    with damaged(played, tmp_path, "UPDATE rounds SET display = '{' WHERE number = 5") as room:
        assert (moves(room), room.view(room.host)["damaged"]) == (played[3], [5])
        room.change(5, shown=True)
        assert room.view(room.host)["warning"] == ""


def test_a_round_whose_market_was_that_of_a_damaged_one_is_not_scored_by_another(played, tmp_path):
    change = "UPDATE rounds SET scenario = iif(number = 2, '{', NULL)"
    with damaged(played, tmp_path, change) as room:
        play(room, played[2], "topics")
        assert room.view(room.host)["damaged"] == [2, 3]


def test_the_rooms_own_market_is_taken_from_a_round(played, tmp_path):
    with damaged(played, tmp_path, "UPDATE rooms SET scenario = '{'") as room:
        assert moves(room) == played[3]


def test_a_room_with_no_market_left_keeps_its_votes_and_contests(played, tmp_path):
    with damaged(played, tmp_path, "UPDATE rooms SET scenario = '{'; UPDATE rounds SET scenario = NULL") as room:
        assert moves(room) == [row for row in played[3] if row["activity"] != "topics"]
        assert "market is damaged" in room.ask("POST", "/rounds", {}, room.host).data["error"]
        play(room, [*played[2], room.join()], "vote")
        read_everything(room, played[2])
