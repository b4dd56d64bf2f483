"""Visitors' runs take turns, in order of arrival.

Python runs one thread at a time. Left to share it, a crowd's runs all finish late, and most are overtaken by their own
visitor's next move when nearly done. In a queue, a run that has been overtaken ends before it has cost anything.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

_LONGEST_TURN = 0.1  # seconds, after which the next run starts beside a slow one


@dataclass
class _Turn:
    started: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)
    lapses_at: float = 0.0


class Queue:
    def __init__(self, longest_turn: float = _LONGEST_TURN) -> None:
        self._longest_turn, self._lock = longest_turn, threading.Lock()
        self._last: _Turn | None = None

    @contextmanager
    def turn(self) -> Iterator[None]:
        own = _Turn()
        with self._lock:
            before, self._last = self._last, own
        try:
            if before:
                before.started.wait()
                before.ended.wait(max(0.0, before.lapses_at - time.monotonic()))
            own.lapses_at = time.monotonic() + self._longest_turn
            own.started.set()
            yield
        finally:
            own.started.set()
            own.ended.set()


shared = Queue()
