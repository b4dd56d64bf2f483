"""Long polling: however many phones wait for a room to change, one task watches the store for them.

It watches the store, not this process, so it also sees a timer run out and what another replica writes.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from starlette.concurrency import run_in_threadpool

from gtrank.basics.errors import InputError
from gtrank.rooms.rounds import current
from gtrank.rooms.store import Store

LONGEST_WAIT = 8.0  # seconds; a server that is told to stop first answers those who wait
_PAUSE = 0.2


@dataclass
class _Watch:
    task: asyncio.Task[None]
    waiting: int = 0


class Waiting:
    def __init__(self) -> None:
        self._watches: dict[tuple[str, int], _Watch] = {}

    async def until_changed(self, store: Store, code: str, revision: int) -> None:
        key = (code, revision)
        if key not in self._watches:
            self._watches[key] = _Watch(asyncio.create_task(_watch(store, code, revision)))
        watch = self._watches[key]
        watch.waiting += 1
        try:
            await asyncio.wait([watch.task], timeout=LONGEST_WAIT)
        finally:
            watch.waiting -= 1
            if not watch.waiting:
                self._watches.pop(key).task.cancel()


async def _watch(store: Store, code: str, revision: int) -> None:
    with suppress(InputError):  # each phone then asks for itself, and is told why
        while (await run_in_threadpool(current, store, code)).revision == revision:
            await asyncio.sleep(_PAUSE)
