"""Visitors' runs take turns.

Python runs one thread at a time. Left to share it, a crowd's runs all finish late, and most are overtaken by their own
visitor's next move when nearly done. In a queue, a run that has been overtaken ends before it has cost anything.

Turns go in order of arrival while the server keeps up. Past that, the newest goes first: the oldest is the likeliest to
be overtaken, and serving it first would make every answer late. A server that is nearly full has short queues that
clear by themselves, and these must not count.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field


@dataclass
class _Turn:
    asked: float = field(default_factory=time.monotonic)
    started: threading.Event = field(default_factory=threading.Event)
    ended: threading.Event = field(default_factory=threading.Event)


@dataclass
class Queue:
    """In seconds: after `longest_turn` the next run starts beside a slow one. A wait of `behind` means that the server
    is not keeping up, and one of `longest_wait` goes first all the same.
    """

    longest_turn: float = 0.25
    behind: float = 1.0
    longest_wait: float = 8.0
    last_started: float = 0.0
    _waiting: deque[_Turn] = field(default_factory=deque)
    _arrival: threading.Condition = field(default_factory=threading.Condition)

    def __post_init__(self) -> None:
        threading.Thread(target=self._give_turns, name="turns", daemon=True).start()

    @contextmanager
    def turn(self) -> Iterator[None]:
        turn = _Turn()
        with self._arrival:
            self._waiting.append(turn)
            self._arrival.notify()
        try:
            turn.started.wait()
            yield
        finally:
            turn.ended.set()

    def _give_turns(self) -> None:
        while True:
            with self._arrival:
                self._arrival.wait_for(lambda: self._waiting)
                self.last_started = time.monotonic()
                is_behind = self.behind < self.last_started - self._waiting[0].asked < self.longest_wait
                turn = self._waiting.pop() if is_behind else self._waiting.popleft()
            turn.started.set()
            turn.ended.wait(self.longest_turn)


shared = Queue()
