"""The rooms' SQLite file: its schema, and reads and writes that are safe from any thread or replica."""

import queue
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TypeVar

from gtrank.rooms.refusals import Unavailable
from gtrank.rooms.schema import APPLICATION_ID, MIGRATIONS

Value = TypeVar("Value")
Change = Callable[[sqlite3.Connection], Value]
FILE_NAME = "rooms.sqlite3"
_BUSY_SECONDS = 10


class Database:
    """One connection reads. Another, in a thread of its own, commits all the waiting changes with one disk sync."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with self._explained(), ExitStack() as unless_opened:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
            self._writer = self._connect()
            unless_opened.callback(self._writer.close)
            self._version()
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                self._writer.execute(f"PRAGMA {pragma}")
            self._migrate()
            self._reader = self._connect()
            unless_opened.pop_all()
        self._reading = threading.Lock()
        self._changes: queue.SimpleQueue[tuple[Change[Any], Future[Any]] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="rooms-writer", daemon=True)
        self._thread.start()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        return connection

    def _version(self) -> int:
        version, owner, tables = self._writer.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise Unavailable(
                f"{FILE_NAME} in the data folder is not gtrank's; move it, or choose another with --data."
            )
        if version > len(MIGRATIONS):
            raise Unavailable("The rooms were saved by a newer gtrank; upgrade gtrank to open them.")
        return int(version)

    def _migrate(self) -> None:
        """All steps or none. The version is read under the lock, as another replica may be starting too."""
        with self._writer:
            self._writer.execute("BEGIN IMMEDIATE")
            for number, step in list(enumerate(MIGRATIONS, 1))[self._version() :]:
                for statement in (*step, f"PRAGMA user_version = {number}"):
                    self._writer.execute(statement)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.DatabaseError) as error:
            if isinstance(error, sqlite3.IntegrityError | sqlite3.ProgrammingError):
                raise
            cause = (getattr(error, "strerror", None) or str(error)).lower()
            raise Unavailable(
                f"The server cannot use its data folder ({cause}), so nothing was saved; "
                "whoever runs it should free some space or choose another folder with --data."
            ) from None

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._reading, self._explained():
            return self._reader.execute(query, values).fetchall()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """For several queries that must see the same moment."""
        with self._reading, self._explained(), self._reader:
            self._reader.execute("BEGIN")
            yield self._reader

    def write(self, change: Change[Value]) -> Value:
        """Returns once the change is on disk. One that raises leaves no trace. It must be quick: others wait for it."""
        future: Future[Value] = Future()
        self._changes.put((change, future))
        return future.result()

    def _work(self) -> None:
        while True:
            waiting = [self._changes.get()]
            waiting += [self._changes.get() for _ in range(self._changes.qsize())]
            batch = [entry for entry in waiting if entry]
            try:
                with self._explained(), self._writer:
                    self._writer.execute("BEGIN IMMEDIATE")
                    outcomes = [self._apply(change) for change, _ in batch]
            except Exception as error:
                outcomes = [(None, error)] * len(batch)
            for (_, future), (value, fault) in zip(batch, outcomes, strict=True):
                future.set_exception(fault) if fault else future.set_result(value)
            if None in waiting:
                return

    def _apply(self, change: Change[Any]) -> tuple[Any, Exception | None]:
        self._writer.execute("SAVEPOINT change")
        try:
            return change(self._writer), None
        except sqlite3.OperationalError:
            raise  # SQLite may have rolled back the whole batch
        except Exception as error:
            self._writer.execute("ROLLBACK TO change")
            return None, error

    def wipe_log(self) -> None:
        """Empty the write-ahead log, which still holds copies of what was deleted."""
        with self._reading, self._explained():
            self._reader.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._changes.put(None)
        self._thread.join()
        self._reader.close()
        self._writer.close()
