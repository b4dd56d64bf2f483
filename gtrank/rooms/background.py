"""What a server does for its rooms unasked, from its start to its stop."""

import logging
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from gtrank.basics.errors import InputError
from gtrank.rooms import rounds, store

_TICK_SECONDS = 0.25
_SWEEP_SECONDS = 3600
_AFTER_FAULT_SECONDS = 30
_OPEN_FILES = 10_000
_log = logging.getLogger(__name__)


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    _allow_many_connections()
    stopped = threading.Event()
    threads = [
        threading.Thread(target=_repeat, args=(chore, seconds, stopped), name="rooms-chores", daemon=True)
        for chore, seconds in ((keep_time, _TICK_SECONDS), (_sweep, _SWEEP_SECONDS))
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:  # also after a second Ctrl+C, which cancels this task
        stopped.set()
        for thread in threads:
            thread.join()
        store.close_shared()


def _repeat(chore: Callable[[store.Store], None], seconds: float, stopped: threading.Event) -> None:
    """A server that never had a room writes nothing. A fault is logged once, and the chore is tried again."""
    logged = ""
    while not stopped.is_set():
        pause = seconds
        try:
            if store.has_database():
                chore(store.shared())
        except Exception as error:
            if str(error) != logged:
                _log.warning("%s (%s)", error, store.data_folder(), exc_info=not isinstance(error, InputError))
            logged, pause = str(error), max(seconds, _AFTER_FAULT_SECONDS)
        stopped.wait(pause)


def keep_time(rooms: store.Store) -> None:
    """Close and open timed rounds with nobody connected. One room's fault holds up no other."""
    for code in rooms.due():
        with suppress(Exception):  # it is raised again to whoever asks for that room
            rounds.current(rooms, code)


def _sweep(rooms: store.Store) -> None:
    rooms.delete_expired()
    rooms.database.checkpoint()  # a server that was killed may have left deleted names in the log


def _allow_many_connections() -> None:
    """Each phone holds a connection or two, and a process may start with leave for as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
