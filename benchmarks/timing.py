"""CPU times of calls."""

import statistics
import time
from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")


def timed(work: Callable[[], Answer], repeats: int = 1) -> tuple[float, Answer]:
    """The median CPU time, and the last answer."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        answer = work()
        times.append(time.process_time() - start)
    return statistics.median(times), answer


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    return timed(work, repeats)[0]
