"""The rooms' SQLite file: reads and writes that are safe from any thread or replica, and keeping the file whole."""

import errno
import queue
import sqlite3
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from gtrank.basics.errors import InputError
from gtrank.files.text import cause
from gtrank.rooms.refusals import Unavailable
from gtrank.rooms.schema import APPLICATION_ID, MIGRATIONS

Value = TypeVar("Value")
Change = Callable[[sqlite3.Connection], Value]
FILE_NAME = "rooms.sqlite3"
_BUSY_SECONDS = 10
_CHECKPOINT_SECONDS = 1
# A try at emptying the log holds up writers while it waits for readers, so tries are short and spaced.
_TRY_SECONDS, _PAUSE_SECONDS = 0.05, 0.2
_DAMAGED = (
    "The server's file of rooms is damaged, so nothing was saved; whoever runs it should keep that data folder, "
    "save what can still be read with gtrank rooms export, and start on a backup or a new folder with --data."
)
_NO_ACCESS = (errno.EACCES, errno.EPERM, errno.EROFS)


class Database:
    """One connection reads. Another, in a thread of its own, commits all the waiting changes with one disk sync.

    Changes go to SQLite's write-ahead log. A third connection moves them into the file, so that no read waits for that.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        with _explained(), ExitStack() as opened:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)
            self._writer = opened.enter_context(self._connect())
            self._version()
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                self._writer.execute(f"PRAGMA {pragma}")
            self._migrate()
            self._reader = opened.enter_context(self._connect())
            self._emptier = opened.enter_context(self._connect(_TRY_SECONDS))
            self._connections = opened.pop_all()
        self._reading, self._writing, self._emptying, self._queueing = (threading.Lock() for _ in range(4))
        self._closed = threading.Event()
        self._changes: queue.SimpleQueue[tuple[Change[Any], Future[Any]] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="rooms-writer", daemon=True)
        self._thread.start()

    def _connect(self, timeout: float = _BUSY_SECONDS) -> closing[sqlite3.Connection]:
        connection = sqlite3.connect(self.path, timeout=timeout, isolation_level=None, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        connection.text_factory = lambda data: data.decode(errors="replace")  # a damaged byte fails no query
        return closing(connection)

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

    def check(self) -> None:
        """Read all of the file and write to it, to find a fault before a class does."""
        if self.rows("PRAGMA integrity_check(1)")[0][0] != "ok":
            raise Unavailable(_DAMAGED)
        self.write(lambda connection: connection.execute(f"PRAGMA application_id = {APPLICATION_ID}").close())

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._reading, _explained():
            return self._reader.execute(query, values).fetchall()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """For several queries that must see the same moment."""
        with self._reading, _explained(), self._reader:
            self._reader.execute("BEGIN")
            yield self._reader

    def write(self, change: Change[Value]) -> Value:
        """Returns once the change is on disk. One that raises leaves no trace. It must be quick: others wait for it."""
        future: Future[Value] = Future()
        with self._queueing:
            if self._closed.is_set():
                raise Unavailable("The server is stopping, so nothing was saved; try again once it has started.")
            self._changes.put((change, future))
        return future.result()

    def _work(self) -> None:
        while True:
            waiting = [self._changes.get()]
            waiting += [self._changes.get() for _ in range(self._changes.qsize())]
            batch = [entry for entry in waiting if entry]
            try:
                with self._writing, _explained(), self._writer:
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
        except Exception as error:
            if type(error) in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise  # a fault of the file or the disk, after which SQLite may have rolled back the whole batch
            self._writer.execute("ROLLBACK TO change")
            return None, error

    def checkpoint(self) -> bool:
        """Move the log into the file, so that a copy of the file alone is whole. See `_empty_log`."""
        return self._empty_log(_CHECKPOINT_SECONDS)

    def wipe_log(self) -> bool:
        """After a write that deleted something: leave no copy of it in the log or the file. See `_empty_log`.

        SQLite overwrites a deleted row, but not the copies that it left behind when it moved the row between pages.
        Only rebuilding the file removes those. A disk with no room for that must still let a room be deleted.
        """
        is_rebuilt = False
        with self._writing, suppress(sqlite3.DatabaseError):
            self._writer.execute("VACUUM")
            is_rebuilt = True
        return self._empty_log(_BUSY_SECONDS) and is_rebuilt

    def _empty_log(self, seconds: float) -> bool:
        """Whether it was done within `seconds`. If not, as when another program is in mid-read, the tries go on."""
        done = threading.Event()

        def keep_trying() -> None:
            with self._emptying:
                while not self._closed.is_set():
                    if self._try_emptying():
                        done.set()
                        return
                    self._closed.wait(_PAUSE_SECONDS)

        threading.Thread(target=keep_trying, name="rooms-checkpoint", daemon=True).start()
        return done.wait(seconds)

    def _try_emptying(self) -> bool:
        with self._writing, suppress(sqlite3.DatabaseError):
            return not self._emptier.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]
        return False

    def back_up(self, folder: Path) -> Path:
        """Make `folder` a data folder with the rooms as they are now, while others read and write."""
        copy, unfinished = folder / FILE_NAME, folder / f"{FILE_NAME}.unfinished"
        try:
            if any(folder.glob(f"{FILE_NAME}*")):
                raise InputError(f"{folder} already holds rooms; name a new folder for the backup.")
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            unfinished.touch(mode=0o600)
            with ExitStack() as stack:
                stack.callback(unfinished.unlink, missing_ok=True)
                stack.enter_context(self._connect()).execute("VACUUM INTO ?", (str(unfinished.resolve()),))
                return unfinished.rename(copy)
        except (OSError, sqlite3.DatabaseError) as error:
            raise InputError(f"No backup was made in {folder}: {cause(error)}.") from None

    def close(self) -> None:
        """Changes that are waiting are written first. Closing again does nothing."""
        with self._queueing:
            self._closed.set()
            self._changes.put(None)
        self._thread.join()
        with self._emptying, self._reading:
            self._try_emptying()  # SQLite does it only for the last connection of all replicas
            self._connections.close()


def _fault(error: OSError | sqlite3.DatabaseError) -> str:
    """What is wrong, and its own remedy."""
    code = getattr(error, "sqlite_errorcode", 0)
    kind, number = code & 0xFF, getattr(error, "errno", None)  # the low byte is SQLite's primary result code
    if kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return _DAMAGED
    if kind == sqlite3.SQLITE_FULL or code == sqlite3.SQLITE_IOERR_SHMSIZE or number in (errno.ENOSPC, errno.EDQUOT):
        state, remedy = "The server's disk is full", "free some space"
    elif kind in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or number in _NO_ACCESS:
        state = "The server's data folder is read-only or closed to it"
        remedy = "allow writing to that folder and its files, or copy it and name the copy with --data"
    elif kind == sqlite3.SQLITE_BUSY:
        state, remedy = "Another program has locked the server's file of rooms", "close that program"
    else:
        state = f"The server cannot use its data folder ({cause(error)})"
        remedy = "check that folder and its disk, or choose another with --data"
    return f"{state}, so nothing was saved; whoever runs it should {remedy}."


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except (OSError, sqlite3.DatabaseError) as error:
        raise Unavailable(_fault(error)) from None
