"""Who may do and see what, and what the routes refuse."""

import json
import re

import pytest

from gtrank.location import PASSPHRASE_VARIABLE
from gtrank.rooms import api, limits, names
from tests.markets import preset
from tests.rooms.client import Room, call, serving

HOSTS_ONLY = [
    ("PATCH", "", {"locked": True}),
    ("POST", "/rounds", {}),
    ("PATCH", "/rounds/1", {"shown": True}),
    ("POST", "/rounds/1/close", None),
    ("GET", "/players", None),
    ("DELETE", "/players/1", None),
    ("PATCH", "/players/1", {"removed": True}),
    ("POST", "/players/1/erase", None),
    ("GET", "/exports/moves.csv", None),
    ("DELETE", "", None),
]
PLAYERS_ONLY = [("PUT", "/rounds/1/move", {"choice": 0}), ("PUT", "/name", {"name": "Eve"})]


def test_only_the_host_runs_the_room_and_only_a_player_moves(address, room):
    assert len(HOSTS_ONLY) + len(PLAYERS_ONLY) == len(api.ROUTES) - 3  # opening, looking and joining need no secret
    other = Room.open(address)
    player, strangers = room.join(), [other.host, other.join(), "0" * 32, "é"]
    room.start()
    before = room.view(room.host)
    for calls, insider in ((HOSTS_ONLY, player), (PLAYERS_ONLY, room.host)):
        for method, path, body in calls:
            assert room.ask(method, path, body).status == 401
            assert {room.ask(method, path, body, secret).status for secret in (insider, *strangers)} == {403}
    assert {room.ask("GET", secret=secret).status for secret in strangers} == {403}
    assert room.view(room.host) == before


def test_a_move_is_the_senders_own(room):
    ada, ben = room.join(), room.join()
    room.start()
    assert room.ask("PUT", "/rounds/1/move", {"choice": 1, "player": 2}, ada).status == 400
    room.move(ada, 1, choice=1)
    assert [room.view(one)["round"]["move"] for one in (ada, ben)] == [1, None]


@pytest.mark.parametrize(
    ("body", "moves"),
    [
        ({}, [{"choice": 0}, {"choice": 2}]),
        ({"activity": "vote", "question": "Q?", "options": ["a", "b"]}, [{"choice": 0}, {"choice": 1}]),
        ({"activity": "contest"}, [{"text": "One thing."}, {"text": "Another."}]),
    ],
    ids=["topics", "vote", "contest"],
)
def test_nobody_sees_anothers_move_in_an_open_round(room, body, moves):
    ada, ben, seen = room.join(), room.join(), []
    room.start(**body)
    for move in moves:
        room.move(ada, 1, **move)
        seen.append([room.view(), room.view(ben), room.view(room.host), room.export("moves.csv")])
    assert seen[0] == seen[1]
    assert [player["moved"] for player in seen[0][2]["players"]] == [True, False]


def test_secrets_are_long_and_stored_hashed(room, store):
    secrets = [room.host, room.join(), room.join(ticket="t" * 32)]
    stored = b"".join(path.read_bytes() for path in store.database.path.parent.iterdir())
    for secret in secrets:
        assert re.fullmatch("[0-9a-f]{32}", secret)
        assert secret.encode() not in stored
        assert bytes.fromhex(secret) not in stored
        assert secret not in json.dumps(room.view(room.host))


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"[0]",
        b"null",
        b"\xff\xfe",
        b"[" * 10_000,
        b'{"choice": 1, "choice": 2}',
        b'{"choice": NaN}',
        b'{"choice": 1' + b"0" * 5000 + b"}",
        b'{"\\ud800": 1}',
        *({"choice": choice} for choice in (-1, 3, 1.5, True, "1", None, [1], 10**15 - 1)),
        {"text": "A text."},
        {},
    ],
    ids=lambda body: str(body)[:24],
)
def test_a_malformed_move_is_refused_in_one_sentence_and_changes_nothing(room, body):
    player = room.join()
    room.move(player, room.start(), choice=1)
    answer = room.ask("PUT", "/rounds/1/move", body, player)
    assert (answer.status, answer.data["error"][-1]) == (400, ".")
    assert room.view(player)["round"]["move"] == 1


def test_other_malformed_requests_are_refused(address, room):
    vote = {"activity": "vote", "question": "Q?", "options": ["a", "b"]}
    rounds = [
        {"activity": ["x"]},
        {"seconds": 0},
        {"repeats": 1},
        {"scenario": 3},
        {"activity": "contest", "ranker": "x"},
    ]
    rounds += [
        vote | fault for fault in ({"options": ["a"]}, {"options": ["a", "a"]}, {"answer": 2}, {"question": " "})
    ]
    assert {room.ask("POST", "/rounds", body, room.host).status for body in rounds} == {400}
    joins = [{"name": "x" * 41}, {"name": 3}, {"name": "a\0"}, {"name": "\ud800"}, {"ticket": "short"}, {"role": 0}]
    assert {room.ask("POST", "/players", body).status for body in joins} == {400}
    assert {call(address, "POST", "/api/rooms", body).status for body in (None, {"scenario": {}}, b"x")} == {400}
    paths = ["/rounds/0/close", "/rounds/-1/close", f"/rounds/{'9' * 5000}/close", "/rounds/%C2%B2/close", "/nothing"]
    assert {room.ask("POST", path, None, room.host).status for path in paths} == {404}
    assert room.ask("GET", "/exports/nothing.csv", None, room.host).status == 404
    assert "no room" in call(address, "GET", "/api/rooms/AAAAAA").data["error"]


def test_oversized_bodies_are_refused(address, room):
    assert room.ask("POST", "/players", b" " * limits.LARGEST_BODY).status == 200
    assert room.ask("POST", "/players", b" " * (limits.LARGEST_BODY + 1)).status == 413
    assert call(address, "POST", "/api/rooms", b" " * (limits.LARGEST_BODY_WITH_SCENARIO + 1)).status == 413
    chunks = b"".join(b"1000\r\n" + b" " * 4096 + b"\r\n" for _ in range(5)) + b"0\r\n\r\n"
    chunked = call(address, "POST", f"/api/rooms/{room.code}/players", chunks, headers={"Transfer-Encoding": "chunked"})
    assert chunked.status == 413


def test_a_code_has_no_look_alikes_and_works_in_either_case(address, room):
    assert re.fullmatch("[A-Z]{6}", room.code)
    assert not set(names.CODE_LETTERS) & set("ILOQUG")
    assert Room(address, room.code.lower()).view()["code"] == room.code


def test_a_ticket_gives_the_same_seat_again_even_once_the_room_is_locked(room):
    first = room.do("POST", "/players", {"ticket": "a" * 32})
    room.do("PATCH", "", {"locked": True}, room.host)
    assert room.do("POST", "/players", {"ticket": "a" * 32}) == first
    assert room.ask("POST", "/players", {"ticket": "b" * 32}).status == 403
    room.move(first["player"], room.start(), choice=0)


def test_a_removed_player_is_out_and_so_is_her_open_move(room):
    player = room.join(ticket="a" * 32)
    room.move(player, room.start(), choice=0)
    room.do("DELETE", "/players/1", secret=room.host)
    assert "removed" in room.ask("GET", secret=player).data["error"]
    assert room.ask("PUT", "/rounds/1/move", {"choice": 0}, player).status == 403
    assert room.ask("POST", "/players", {"ticket": "a" * 32}).status == 403
    assert sum(map(sum, room.close(1)["counts"])) == 0


def test_names_are_generated_unless_typed_ones_are_allowed(room):
    early = room.do("POST", "/players", {"name": "Ada"})
    assert early["name"] != "Ada"
    assert room.ask("PUT", "/name", {"name": "Ada"}, early["player"]).status == 403
    room.do("PATCH", "", {"typed_names": True}, room.host)
    assert room.do("PUT", "/name", {"name": " Ada\n"}, early["player"])["name"] == "Ada"
    typed = ["ada", "Robot 2", early["name"], "Zoë"]
    given = [room.do("POST", "/players", {"name": name})["name"] for name in typed]
    assert given == ["ada (2)", "Robot 2 (2)", f"{early['name']} (2)", "Zoë"]
    assert room.do("POST", "/players", {"name": "\u200b"})["name"].isascii()
    room.do("PATCH", "", {"typed_names": False}, room.host)
    assert room.view(room.host)["players"][0]["name"] == early["name"]
    assert len({names.nickname(7, number) for number in range(1, limits.MOST_JOINS + 1)}) == limits.MOST_JOINS


def test_the_limits_of_players_rounds_and_rooms(address, monkeypatch):
    room = Room.open(address, robots=limits.MOST_PLAYERS - 1)
    room.join()
    assert "full" in room.ask("POST", "/players").data["error"]
    room.do("DELETE", "/players/3", secret=room.host)
    room.join()
    monkeypatch.setattr(limits, "MOST_ROUNDS", 2)
    assert room.ask("POST", "/rounds", {"seconds": 9, "repeats": 2}, room.host).status == 409
    room.close(room.start()), room.close(room.start())
    assert room.ask("POST", "/rounds", {}, room.host).status == 409
    monkeypatch.setattr(limits, "MOST_ROOMS", 1)
    assert call(address, "POST", "/api/rooms", {"scenario": preset("newsroom").to_dict()}).status == 409


def test_a_passphrase_guards_opening_but_not_joining(address, monkeypatch):
    body = {"scenario": preset("newsroom").to_dict()}
    assert call(address, "POST", "/api/rooms", body, headers={"Sec-Fetch-Site": "cross-site"}).status == 403
    monkeypatch.setenv(PASSPHRASE_VARIABLE, "öpen sesame")
    assert {call(address, "POST", "/api/rooms", body | more).status for more in ({}, {"passphrase": "open"})} == {403}
    assert Room.open(address, passphrase="öpen sesame").join()


def test_the_students_page_is_small_and_whole_under_any_base_path(store):
    with serving(lambda: store, "tools/gtrank") as address:
        page = call(address, "GET", "/tools/gtrank/play/BCDFHJ")
        assert call(address, "GET", "/tools/gtrank/api/rooms/BCDFHJ").data["error"].startswith("There is no room")
    assert (page.status, len(page.data) < 50_000) == (200, True)
    assert not re.search(rb'src=|href="(?!data:)|innerHTML', page.data)
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
