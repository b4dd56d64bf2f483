"""What is stored stays: through a restart, a full disk, a second replica and a later release."""

import contextlib
import sqlite3

import pytest

from gtrank.basics.errors import InputError
from gtrank.rooms import database, limits, rounds
from gtrank.rooms.database import Database
from gtrank.rooms.refusals import Unavailable
from gtrank.rooms.store import Store
from tests.rooms.client import Room, serving


@contextlib.contextmanager
def another_server(store, room):
    other = Store(store.database.path.parent, store.now)
    with contextlib.closing(other.database), serving(lambda: other) as address:
        yield Room(address, room.code, room.host)


def test_replicas_share_a_room(store, room):
    with another_server(store, room) as there:
        ada, ben = room.join(), there.join()
        assert there.view(ada)["round"] is None
        room.start()
        there.move(ada, 1, choice=1), room.move(ben, 1, choice=2)
        assert there.close(1)["counts"][:2] == [[0, 1, 0], [0, 0, 1]]
        assert room.view(ben)["topics"]["last"]["choice"] == 2


def test_a_round_that_was_closed_but_not_scored_is_scored_by_whoever_asks_next(store, room, monkeypatch):
    player = room.join()
    room.move(player, room.start(), choice=1)
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "_result", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            rounds.close(store, store.room(room.code), 1)
    with another_server(store, room) as restarted:
        assert restarted.view(player)["topics"]["last"]["choice"] == 1


def limit_pages(store, pages):
    store.database.write(lambda connection: connection.execute(f"PRAGMA max_page_count = {pages}").fetchall())


def test_a_full_disk_is_named_loses_nothing_and_passes(store, room, clock):
    players = [room.join() for _ in range(30)]
    room.start(activity="contest", seconds=60)
    limit_pages(store, 1)
    answers = [room.ask("PUT", "/rounds/1/move", {"text": f"{'word ' * 50}{'x' * 300}"}, one) for one in players]
    refused = [answer for answer in answers if answer.status != 200]
    assert 0 < len(refused) < 30
    assert {(answer.status, "disk is full" in answer.data["error"]) for answer in refused} == {(503, True)}
    assert [room.view(one)["round"]["move"] is not None for one in players] == [a.status == 200 for a in answers]
    clock.now += 60
    assert room.view(players[0])["contest"]["ranked_in"] == 0
    assert room.export("players.csv")
    assert room.ask("POST", "/rounds", {}, room.host).status == 503
    limit_pages(store, 10**6)
    assert sum(text.startswith("word") for text in room.close(1)["texts"]) >= 30 - len(refused)


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with serving(lambda: Store(tmp_path / "file" / "data")) as address:
        answer = Room(address, "BCDFHJ").ask("GET")
    assert answer.status == 503
    assert "cannot use its data folder (not a directory)" in answer.data["error"]


def test_a_file_from_a_newer_release_or_another_program_is_refused_untouched(tmp_path):
    Database(tmp_path).close()
    path = tmp_path / database.FILE_NAME
    for statement, words in (("user_version = 999", "newer gtrank"), ("application_id = 7", "not gtrank's")):
        with contextlib.closing(sqlite3.connect(path)) as connection:
            connection.execute(f"PRAGMA {statement}")
        before = path.read_bytes()
        with pytest.raises(Unavailable, match=words):
            Database(tmp_path)
        assert path.read_bytes() == before
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(Unavailable, match="is damaged"):
        Database(tmp_path)


def test_a_migration_runs_once_and_wholly_or_not_at_all(store, room, monkeypatch):
    player, released = room.join(), database.MIGRATIONS
    step = ("ALTER TABLE rooms ADD COLUMN colour TEXT",)
    monkeypatch.setattr(database, "MIGRATIONS", (*released, (*step, "nonsense")))
    with pytest.raises(Unavailable):
        Database(store.database.path.parent)
    monkeypatch.setattr(database, "MIGRATIONS", (*released, step))
    for _ in range(2):
        with another_server(store, room) as upgraded:
            assert upgraded.view(player)["you"]["number"] == 1
    assert store.database.rows("PRAGMA user_version")[0][0] == len(released) + 1


def test_a_played_room_stays_and_those_that_hold_nothing_from_a_student_go(address, store, clock):
    joined, empty = Room.open(address), Room.open(address)
    robots, watched, named, played = (Room.open(address, robots=3, typed_names=True) for _ in range(4))
    joined.join(), watched.join(), named.join(name="Ada"), robots.close(robots.start())
    played.move(played.join(), played.start(), choice=0)
    rooms, end = (joined, named, played, empty, robots, watched), clock.now + 90 * limits.DAY
    assert [store.expiry(store.room(room.code)) for room in rooms] == [None] * 3 + [end] * 3
    for clock.now, statuses in ((end - 1, [200] * 6), (end + 3650 * limits.DAY, [200] * 3 + [404] * 3)):
        store.delete_expired()
        assert [room.ask("GET").status for room in rooms] == statuses


def test_an_operators_period_runs_from_the_last_use_and_spares_open_homework(address, store, room, clock, monkeypatch):
    monkeypatch.setenv("GTRANK_KEEP_DAYS", "7")
    idle, homework, player, start = Room.open(address), Room.open(address), room.join(), clock.now
    room.start(), homework.join(), homework.start(seconds=30 * limits.DAY)
    clock.now += 5 * limits.DAY
    room.move(player, 1, choice=0)
    for day, statuses in ((11.9, [404, 200, 200]), (12.1, [404, 404, 200]), (37.1, [404, 404, 404])):
        clock.now = start + day * limits.DAY
        store.delete_expired()
        assert [one.ask("GET").status for one in (idle, room, homework)] == statuses


@pytest.mark.parametrize("days", ["0", "-1", "a term", "1.5", "9" * 30])
def test_a_period_that_is_no_number_of_days_deletes_nothing(store, room, clock, monkeypatch, days):
    monkeypatch.setenv("GTRANK_KEEP_DAYS", days)
    clock.now += 100 * limits.DAY
    with pytest.raises(InputError, match="GTRANK_KEEP_DAYS must be"):
        store.delete_expired()
    assert room.view()


def test_deleting_leaves_no_name_on_disk_and_no_address_was_ever_there(address, store):
    room, kept = Room.open(address, typed_names=True), Room.open(address)
    room.move(room.join(name="Wilhelmina"), room.start(activity="contest"), text="Xylophones sell.")
    room.close(1)

    def on_disk():
        return b"".join(path.read_bytes() for path in store.database.path.parent.iterdir())

    assert (b"Wilhelmina" in on_disk(), b"127.0.0.1" in on_disk()) == (True, False)
    room.do("DELETE", secret=room.host)
    assert (b"Wilhelmina" in on_disk(), b"Xylophones" in on_disk()) == (False, False)
    assert (room.ask("GET").status, kept.ask("GET").status) == (404, 200)
