"""`gtrank rooms`, beside a server that is running on the same folder."""

import contextlib
import os
import sqlite3

import pytest
from click.testing import CliRunner

from gtrank.cli import main
from gtrank.commands import serving as serve_command
from gtrank.rooms.store import Store, days_kept
from tests.rooms.client import Room, serving


@pytest.fixture
def run(store):
    def invoke(*words, status=0, **options):
        result = CliRunner().invoke(
            main, ["rooms", *map(str, words), "--data", str(store.database.path.parent)], **options
        )
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.mark.parametrize("words", ["", "list", "export BCDFHJ", "key BCDFHJ", "delete BCDFHJ --yes", "backup copy"])
def test_no_database_is_made_where_there_is_none(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    for folder in (".", "missing"):
        result = CliRunner().invoke(main, ["rooms", "--data", folder, *words.split()])
        assert (result.exit_code, f"There are no rooms in {folder};" in result.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_the_list(address, room, clock, run):
    room.join(), room.join(), room.start()
    clock.now += 60
    rehearsal = Room.open(address, robots=4)
    _, _, first, second = (line.split() for line in run().stdout.splitlines())
    assert first[:5] == [room.code, "2027-01-15", "08:00", "2", "1"]
    assert [*second[:5], second[-1]] == [rehearsal.code, "2027-01-15", "08:01", "0", "0", "(rehearsal)"]
    assert "There is no room" in run("key", "ZZZZZZ", status=1).stderr


def test_the_export_is_the_hosts_and_says_what_it_leaves_out(room, run, tmp_path):
    room.move(room.join(), room.start(), choice=1), room.close(1), room.start()
    assert "Round 2 is not finished" in run("export", room.code.lower(), "-o", tmp_path / "marks").stderr
    written = {path.name.removeprefix(f"room-{room.code}-"): path for path in (tmp_path / "marks").iterdir()}
    assert written.keys() >= {"debrief.html", "moves.csv", "players.csv", "results.xlsx"}
    assert written["moves.csv"].read_bytes() == room.export("moves.csv")


def test_exporting_scores_homework_that_is_over_and_opens_no_round(address, store, clock, run, tmp_path):
    clock.now = 1e9
    room = Room.open(address)
    room.move(room.join(), room.start(seconds=60, repeats=2), choice=1)
    run("export", room.code, "-o", tmp_path)
    assert (tmp_path / f"room-{room.code}-moves.csv").read_text("utf-8-sig").splitlines()[1].startswith("1,topics,1,1,")
    assert len(store.room(room.code).rounds) == 1


def test_a_new_key_replaces_the_old_and_seats_and_tickets_stay(room, run):
    player = room.join(ticket="t" * 32)
    for _ in range(2):
        code, secret = run("key", room.code).stdout.strip().split("-")
        assert (code, room.ask("POST", "/rounds", {}, room.host).status) == (room.code, 403)
        room.host = secret
        assert room.join(ticket="t" * 32) == player
        room.close(room.move(player, room.start(), choice=0)["round"])
    assert len(room.view(room.host)["players"]) == 1


def test_deleting_asks_first_and_leaves_no_name(address, store, run):
    room = Room.open(address, typed_names=True)
    room.join(name="Wilhelmina")
    assert "1 student and 0 rounds" in run("delete", room.code, input="n\n", status=1).stdout
    assert room.view()
    assert run("delete", room.code, "--yes").stderr == ""
    assert room.ask("GET").status == 404
    assert not any(b"Wilhelmina" in path.read_bytes() for path in store.database.path.parent.iterdir())


def test_a_backup_holds_the_open_rounds_moves_and_overwrites_nothing(store, room, clock, run, tmp_path):
    room.move(player := room.join(), room.start(), choice=2)
    run("backup", tmp_path / "copy")
    assert os.listdir(tmp_path / "copy") == ["rooms.sqlite3"]
    for folder in (tmp_path / "copy", store.database.path.parent):
        assert "already holds rooms" in run("backup", folder, status=1).stderr
    restored = Store(tmp_path / "copy", clock)
    with contextlib.closing(restored.database), serving(lambda: restored) as address:
        assert Room(address, room.code).view(player)["round"]["move"] == 2


def test_a_damaged_round_is_named(store, room, run, tmp_path):
    room.close(room.start())
    with contextlib.closing(sqlite3.connect(store.database.path)) as connection:
        connection.executescript("UPDATE rounds SET result = '{'")
    for words in ([], ["export", room.code, "-o", tmp_path]):
        assert "Round 1 of this room is damaged" in run(*words).stderr


def test_the_period_comes_from_the_flag_or_else_the_variable(monkeypatch):
    periods = []
    monkeypatch.setattr(serve_command, "launch", lambda *_: periods.append(days_kept()))
    for variable, words in (
        ("", []),
        ("30", []),
        ("30", ["--keep-days", "7"]),
        ("never", []),
        ("", ["--keep-days", "0"]),
    ):
        monkeypatch.setenv("GTRANK_KEEP_DAYS", variable)
        CliRunner().invoke(main, ["serve", *words])
    assert periods == [None, 30, 7]
