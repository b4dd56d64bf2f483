"""Why the rooms' file cannot be used, each cause with its own remedy."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from gtrank.rooms.refusals import Unavailable

DAMAGED = (
    "The server's file of rooms is damaged, so nothing was saved; whoever runs it should keep that data folder, "
    "save what can still be read with gtrank rooms export, and start on a backup or a new folder with --data."
)


def cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()


def _fault(error: OSError | sqlite3.DatabaseError) -> str:
    """What is wrong, and its own remedy."""
    code = getattr(error, "sqlite_errorcode", 0)
    kind, number = code & 0xFF, getattr(error, "errno", None)  # the low byte is SQLite's primary result code
    if kind in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return DAMAGED
    if kind == sqlite3.SQLITE_FULL or code == sqlite3.SQLITE_IOERR_SHMSIZE or number in (errno.ENOSPC, errno.EDQUOT):
        state, remedy = "The server's disk is full", "free some space"
    elif kind in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) or number in (
        errno.EACCES,
        errno.EPERM,
        errno.EROFS,
    ):
        state = "The server's data folder is read-only or closed to it"
        remedy = "allow writing to that folder and its files, or copy it and name the copy with --data"
    elif kind == sqlite3.SQLITE_BUSY:
        state, remedy = "Another program has locked the server's file of rooms", "close that program"
    else:
        state = f"The server cannot use its data folder ({cause(error)})"
        remedy = "check that folder and its disk, or choose another with --data"
    return f"{state}, so nothing was saved; whoever runs it should {remedy}."


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
        raise
    except (OSError, sqlite3.DatabaseError) as error:
        raise Unavailable(_fault(error)) from None
