"""What was sent without a name never gains one, and a host can correct, remove, restore and erase a student."""

import contextlib
import io
import json
import shutil
import sqlite3
from pathlib import Path

import openpyxl
import pytest

from gtrank.rooms import limits
from gtrank.rooms.store import Store
from tests.rooms.client import Room, serving
from tests.rooms.test_reports import rows

VOTE = {"activity": "vote", "question": "Which?", "options": ["This", "That", "Neither"], "answer": 0}
RELEASED = Path(__file__).parents[1] / "released" / "rooms-0.2"


def play(room, players, moves, **body):
    number = room.start(**body)
    for player, move in zip(players, moves, strict=False):
        room.move(player, number, **{"text" if isinstance(move, str) else "choice": move})
    return room.close(number)


def switch(room, is_on):
    room.do("PATCH", "", {"typed_names": is_on}, room.host)


def name(room, player, typed):
    return room.do("PUT", "/name", {"name": typed}, player)


def change(room, number, **body):
    return room.ask("PATCH", f"/players/{number}", body, room.host)


def everything(room):
    """All that the host is given, as text."""
    book = openpyxl.load_workbook(io.BytesIO(room.export("results.xlsx")))
    files = [room.export(file).decode() for file in ("moves.csv", "players.csv", "contest-1.csv", "debrief.html")]
    told = [*files, json.dumps(room.view(room.host)), str([list(sheet.values) for sheet in book])]
    return "\n".join(told).replace(room.code, "CODE")


def test_nothing_that_the_host_is_given_tells_which_phone_took_which_name(address, clock, monkeypatch):
    monkeypatch.setattr("gtrank.rooms.seats.secrets.randbits", lambda bits: 7)
    start, told = clock.now, []
    for order in ((0, 1, 2), (2, 0, 1), (1, 3, 0)):
        clock.now = start
        room, phones = Room.open(address), []
        for _ in range(4):
            phones.append(room.join())
            clock.now += 60
        play(room, phones, (0, 1, 2, 0))
        play(room, phones, (2, 0, 1, 1), **VOTE)
        play(room, phones, ("Solar one.", "Panels two.", "Three."), activity="contest")
        switch(room, True)
        named = [phones[place] for place in order]
        for phone, typed in zip(named, ("Ann", "Bob", "Cy"), strict=True):
            name(room, phone, typed)
        play(room, named, (0, 1, 0), **VOTE)
        # Only the student who gave no name can be told apart, and nothing that she sent is listed under her nickname.
        (unnamed,) = set(range(1, 5)) - {place + 1 for place in order}
        lines = [row for row in rows(room.export("players.csv")) if row["player"] != str(unnamed)]
        host = room.view(room.host)
        host = [host["results"], [one for one in host["players"] if one["number"] != unnamed]]
        debrief = room.export("debrief.html").decode().replace(room.code, "")
        told.append([lines, host, debrief, room.export("moves.csv"), room.export("contest-1.csv")])
    assert told[0] == told[1] == told[2]
    assert [(row["name"], row["moves"], row["vote_points"]) for row in told[0][0]] == [
        ("Ann", "1", "100"),
        ("Bob", "1", "0"),
        ("Cy", "1", "100"),
    ]


def test_an_earlier_download_shares_no_number_nickname_role_or_time_with_a_name(room, clock):
    phones = [room.join(), room.join()]
    play(room, phones, (0, 1))
    earlier = rows(room.export("players.csv"))
    switch(room, True)
    clock.now += 60
    name(room, phones[1], "Bob"), name(room, phones[0], "Ann")
    play(room, phones, (0, 0))
    later = rows(room.export("players.csv"))
    for key in ("player", "nickname", "role", "joined"):
        assert not {row[key] for row in earlier} & {row[key] for row in later}
    assert [row["name"] for row in later] == ["Bob", "Ann"]
    moves = [row for row in rows(room.export("moves.csv")) if row["robot"] == "no"]
    assert [(row["name"], row["role"], row["payoff"], bool(row["points"])) for row in moves] == [
        *[("Anonymous", "", "", False)] * 2,
        ("Bob", "", "", True),
        ("Ann", "", "", True),
    ]
    assert room.view(phones[0])["you"]["role"] == 0


def test_a_move_counts_as_it_was_sent_even_if_names_are_switched_before_the_round_closes(address):
    room = Room.open(address, typed_names=True)
    ann, bob = room.join(name="Ann"), room.join(name="Bob")
    play(room, [ann, bob], (0, 1), **VOTE)
    switch(room, False)
    room.start(**VOTE)
    room.move(ann, 2, choice=2), room.move(bob, 2, choice=1)
    switch(room, True)
    room.move(bob, 2, choice=0)
    room.close(2)
    assert [(row["player"], row["name"], row["move"]) for row in rows(room.export("moves.csv"))] == [
        ("1", "Ann", "This"),
        ("2", "Bob", "That"),
        ("2", "Bob", "This"),
        ("", "Anonymous", "Neither"),
    ]


def test_a_text_that_carries_over_stays_without_a_name_and_the_next_contest_counts(room):
    ann, bob = room.join(), room.join()
    play(room, [ann], ["My secret."], activity="contest")
    switch(room, True)
    name(room, ann, "Ann"), name(room, bob, "Bob")
    desks = play(room, [ann, bob], ["My secret. And more.", "Signed."], activity="contest")["desks"]
    assert {desk for desk in desks if desk is not None} == {0, 2}
    assert "Ann" not in json.dumps(room.view(bob)) + room.export("contest-1.csv").decode()
    play(room, [ann], ["Fresh."], activity="contest", texts="bread")
    moves = rows(room.export("moves.csv"))
    assert [(row["round"], row["move"]) for row in moves if row["name"] == "Ann"] == [("3", "Fresh.")]
    assert ("2", "Signed.") in [(row["round"], row["move"]) for row in moves if row["name"] == "Bob"]


LATE = "UPDATE rooms SET revision = revision + 1;"
OPINION = """UPDATE rounds SET setup = replace(setup, '"answer":1', '"answer":null');"""
NAMELESS = "UPDATE players SET name = NULL, name_key = NULL WHERE name = 'Cy';"


@pytest.mark.parametrize(
    ("changes", "switched"),
    [("", False), (LATE, False), (OPINION, False), (LATE + OPINION, True), (LATE + NAMELESS, False)],
)
def test_a_released_room_keeps_its_marks_but_not_what_may_have_been_anonymous(tmp_path, clock, changes, switched):
    old = json.loads((RELEASED / "expected.json").read_text(encoding="utf-8"))
    with contextlib.closing(sqlite3.connect(shutil.copy(RELEASED / "rooms.sqlite3", tmp_path))) as file:
        file.executescript(changes)
    store = Store(tmp_path, clock)
    with contextlib.closing(store.database), serving(lambda: store) as address:
        room = Room(address, old["rooms"][0]["code"], old["rooms"][0]["host"])
        *earlier, voter = rows(room.export("moves.csv"))
        (zoe,) = (row for row in rows(room.export("players.csv")) if row["name"] == "Zoë")
    assert (voter["name"], voter["move"]) == ("Anonymous" if switched else "Zoë", "That")
    assert any(row["name"] == "Zoë" for row in earlier) == (NAMELESS not in changes)
    assert (zoe["player"] == "1") == (not switched and NAMELESS not in changes)
    assert zoe["vote_points"] == ("" if switched else "0" if OPINION in changes else "100")


@pytest.fixture
def written(address):
    """Wilhelmina's text wins. Bob copies one sentence whole and one into his own, and the robots copy too."""
    room = Room.open(address, typed_names=True)
    players = room.join(name="Wilhelmina"), room.join(name="Bob")
    hers = "Xylophone solar panels solar panels. Quokka panels hum. Solar panels"
    play(room, players, [hers, "Bob wrote this."], activity="contest", ranker="bm25")
    his = "Xylophone solar panels solar panels. I say Quokka panels hum loudly. Solar panels are mine."
    texts = play(room, players, [f"{hers}\nBob wrote this.", f"{his} Bob wrote this."], activity="contest")["texts"]
    assert sum("Xylophone" in text for text in texts) > 2
    play(room, players, (0, 1))
    return room, *players


def test_the_debrief_has_no_typed_name_and_no_download_has_a_removed_one(written):
    room, hers, _ = written
    debrief = room.export("debrief.html").decode()
    assert "Wilhelmina" not in debrief
    assert rows(room.export("players.csv"))[0]["nickname"] in debrief
    before = room.export("moves.csv")
    room.do("DELETE", "/players/1", secret=room.host)
    assert "Wilhelmina" not in everything(room)
    assert change(room, 1, removed=False).status == 200
    assert (room.view(hers)["you"]["name"], room.export("moves.csv")) == ("Wilhelmina", before)


def test_erasing_takes_a_name_and_its_words_off_the_disk_and_leaves_the_rest(written, store):
    room, hers, bob = written
    room.start(activity="contest")
    room.move(hers, 4, text="Zeppelins fly."), room.move(bob, 4, text="Quokka panels hum.")
    points = [row["points"] for row in rows(room.export("moves.csv"))]

    def left():
        stored = b"".join(path.read_bytes() for path in store.database.path.parent.iterdir())
        told = (stored.decode("latin-1") + everything(room)).lower()
        return [word for word in ("wilhelmina", "xylophone", "quokka", "zeppelins") if word in told]

    assert len(left()) == 4
    for _ in range(2):
        room.do("POST", "/players/1/erase", secret=room.host)
    assert left() == []
    moves = rows(room.export("moves.csv"))
    assert [row["points"] for row in moves] == points
    assert moves[3]["move"] == "[erased] I say [erased] loudly. Solar panels are mine. Bob wrote this."
    assert room.ask("GET", secret=hers).status == 403
    room.close(4)
    assert left() == []


@pytest.mark.parametrize("lost", [1, 2, 3])
def test_erasing_reaches_a_damaged_round(written, store, lost):
    room = written[0]
    damage = "UPDATE rounds SET result = substr(result, 2) WHERE number = ?"
    store.database.write(lambda connection: connection.execute(damage, (lost,)))
    switch(room, True)
    assert room.view(room.host)["damaged"] == [lost]
    assert room.do("POST", "/players/1/erase", secret=room.host) == {"wiped": True}
    assert b"Xylophone" not in b"".join(path.read_bytes() for path in store.database.path.parent.iterdir())
    assert room.view(room.host)["damaged"] == [lost]


def test_the_student_and_the_host_correct_a_name_and_the_marks_follow(address):
    room = Room.open(address, typed_names=True)
    ann, _, _ = room.join(name="Anm"), room.join(name="Bob"), room.join()
    play(room, [ann], [0], **VOTE)
    assert name(room, ann, "Ann")["number"] == 1
    assert change(room, 1, name="bob").status == 200
    assert room.view(ann)["you"]["name"] == "bob (2)"
    change(room, 1, name="Anne")
    assert [(row["name"], row["points"]) for row in rows(room.export("moves.csv"))] == [("Anne", "100")]
    assert [change(room, number, name="Cy").status for number in (3, 4)] == [409, 404]


def test_a_full_room_takes_nobody_back(room, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PLAYERS", 1)
    room.join(), change(room, 1, removed=True), room.join()
    assert "full" in change(room, 1, removed=False).data["error"]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"options": ["a", "x" * 301]}, "Option 2 has 301 characters; shorten it to 300."),
        ({"options": ["a", "b", " a"]}, "Options 1 and 3 are the same"),
        ({"options": ["a", "\u200b"]}, "Option 2 is blank"),
        ({"options": ["a"]}, "A vote needs 2 to 10 options"),
        ({"question": "x" * 1001}, "The question has 1,001 characters"),
        ({"why": "x" * 3001}, "The explanation has 3,001 characters"),
        ({"seconds": 31 * limits.DAY}, "A timer can run from 1 second to 30 days."),
    ],
)
def test_a_refusal_is_in_the_lecturers_words(room, fault, words):
    assert room.ask("POST", "/rounds", VOTE | fault, room.host).data["error"].startswith(words)
