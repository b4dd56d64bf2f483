"""What a server does for its rooms unasked, from its start to its stop."""

import asyncio
import logging
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from starlette.concurrency import run_in_threadpool

from gtrank.basics.errors import InputError
from gtrank.rooms import store

_SWEEP_SECONDS = 3600
_OPEN_FILES = 10_000


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    _allow_many_connections()
    sweeper = asyncio.create_task(_sweep())
    yield
    sweeper.cancel()


async def _sweep() -> None:
    """Delete expired rooms at the start and every hour. A server that never had a room writes nothing."""
    while True:
        try:
            if store.has_database():
                await run_in_threadpool(lambda: store.shared().delete_expired())
        except InputError as error:
            logging.getLogger(__name__).warning("%s (%s)", error, store.data_folder())
        await asyncio.sleep(_SWEEP_SECONDS)


def _allow_many_connections() -> None:
    """Each phone holds a connection or two, and a process may start with leave for as few as 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
