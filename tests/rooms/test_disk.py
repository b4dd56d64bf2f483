"""The one file is whole, what was deleted is gone from it, and each fault of the disk has its own remedy."""

import contextlib
import errno
import os
import random
import shutil
import signal
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from gtrank.rooms import database
from gtrank.rooms import store as stores
from gtrank.rooms.database import FILE_NAME, Database
from gtrank.rooms.refusals import Unavailable
from tests.browser.driver import server_process
from tests.rooms.client import Room


def in_a_copy(folder, tmp_path, query):
    """From the one file, without its log."""
    with contextlib.closing(sqlite3.connect(shutil.copy(folder / FILE_NAME, tmp_path / "copy"))) as connection:
        return connection.execute(query).fetchall()


def on_disk(store):
    return b"".join(path.read_bytes() for path in store.database.path.parent.iterdir())


def until(is_so):
    for _ in range(600):
        if is_so():
            return
        time.sleep(0.05)
    raise AssertionError("it never happened")


@contextlib.contextmanager
def in_mid_read(path):
    with contextlib.closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM players").fetchall()
        yield


def test_the_file_alone_is_whole_once_a_round_has_closed(store, room, tmp_path):
    room.move(room.join(), room.start(), choice=2)
    room.close(1)
    query = "SELECT choice, result IS NOT NULL FROM moves, rounds"
    assert in_a_copy(store.database.path.parent, tmp_path, query) == [(2, 1)]


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM], ids=lambda stop: stop.name)
def test_a_real_server_runs_a_series_alone_and_leaves_one_whole_file(tmp_path, stop):
    data = tmp_path / "data"
    with server_process(env=os.environ | {"GTRANK_DATA": str(data)}) as (address, process):
        series, room = Room.open(address), Room.open(address)
        series.start(seconds=1, repeats=1)
        with contextlib.closing(sqlite3.connect(data / FILE_NAME)) as watcher:
            until(lambda: watcher.execute("SELECT count(result) FROM rounds").fetchall() == [(2,)])
        room.move(room.join(), room.start(), choice=2)
        process.send_signal(stop)
        process.wait(60)
    assert [path.name for path in data.iterdir()] == [FILE_NAME]
    assert in_a_copy(data, tmp_path, "SELECT choice FROM moves") == [(2,)]


def test_a_replica_that_stops_leaves_the_file_whole_and_refuses_late_writes(store, room, tmp_path):
    replica = Database(store.database.path.parent)
    room.join()
    replica.close()
    assert in_a_copy(store.database.path.parent, tmp_path, "SELECT number FROM players") == [(1,)]
    with pytest.raises(Unavailable, match="stopping"):
        replica.write(lambda connection: None)


@pytest.mark.parametrize("patience", [0, 60])
def test_deleting_beside_a_busy_reader_stalls_nobody_and_leaves_no_name(address, store, monkeypatch, patience):
    monkeypatch.setattr(database, "_BUSY_SECONDS", patience)
    room, kept = Room.open(address, typed_names=True), Room.open(address)
    room.join(name="Wilhelmina"), room.close(room.start()), room.join(name="Bartholomew")
    with ThreadPoolExecutor() as pool:
        with in_mid_read(store.database.path):
            deleting = pool.submit(room.do, "DELETE", secret=room.host)
            until(lambda: room.ask("GET").status == 404)
            assert kept.move(kept.join(), kept.start(), choice=0)
            assert not (patience and deleting.done())
        deleting.result()
        if not patience:
            until(lambda: Path(f"{store.database.path}-wal").stat().st_size == 0)
    assert [name for name in (b"Wilhelmina", b"Bartholomew") if name in on_disk(store)] == []


def test_no_copy_stays_of_a_row_that_moved_between_pages(store):
    """Rows of several rooms, in mixed order and of mixed length, make SQLite shift them about."""
    rng, owners = random.Random(1), "ABCDEF"
    rows = [(owner, rng.random(), f"Text of {owner}" + "." * rng.randrange(400)) for owner in owners * 2000]
    write = store.database.write
    write(lambda db: db.execute("CREATE TABLE texts (owner, place, text, PRIMARY KEY (owner, place)) WITHOUT ROWID"))
    write(lambda db: db.executemany("INSERT INTO texts VALUES (?, ?, ?)", rows))
    write(lambda db: db.execute("DELETE FROM texts WHERE owner IN ('B', 'D', 'F')"))
    assert store.database.wipe_log()
    assert [owner for owner in owners if f"Text of {owner}".encode() in on_disk(store)] == ["A", "C", "E"]


def test_a_damaged_page_is_found_at_the_start_and_when_writing(store, room, tmp_path, monkeypatch):
    room.move(room.join(), room.start(), choice=0)
    folder = store.database.back_up(tmp_path / "damaged").parent
    with contextlib.closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        query = "SELECT (rootpage - 1) * page_size FROM sqlite_master, pragma_page_size WHERE name = 'moves'"
        (start,) = connection.execute(query).fetchone()
    with (folder / FILE_NAME).open("r+b") as file:
        file.seek(start), file.write(b"\xff" * 100)
    monkeypatch.setenv("GTRANK_DATA", str(folder))
    with pytest.raises(Unavailable, match=r"is damaged.*backup"):
        stores.shared()
    with contextlib.closing(Database(folder)) as opened, pytest.raises(Unavailable, match="is damaged"):
        opened.write(lambda connection: connection.execute("UPDATE moves SET choice = 1"))


def test_a_read_only_file_is_found_at_the_start(store, monkeypatch):
    connect = sqlite3.connect  # the superuser may write to any file, so permissions would not do
    monkeypatch.setattr(sqlite3, "connect", lambda path, **rest: connect(f"{path.as_uri()}?mode=ro", uri=True, **rest))
    monkeypatch.setenv("GTRANK_DATA", str(store.database.path.parent))
    with pytest.raises(Unavailable, match=r"read-only.*allow writing"):
        stores.shared()


@pytest.mark.parametrize(
    ("number", "remedy"),
    [
        (errno.ENOSPC, "free some space"),
        (errno.EROFS, "allow writing"),
        (errno.EACCES, "allow writing"),
        (errno.EIO, "its disk"),
    ],
)
def test_a_folder_that_cannot_be_made_gets_the_remedy_for_its_cause(tmp_path, monkeypatch, number, remedy):
    def refuse(*_, **__):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(Unavailable, match=remedy):
        Database(tmp_path / "data")
