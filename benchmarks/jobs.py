"""CPU times of calls. As a script it times the jobs that `baseline.worker` sends, so it must run on 0.1.0 too."""

import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import gtrank
from gtrank.model.games import game_of
from gtrank.solvers.pure import pure_equilibria

Answer = TypeVar("Answer")
JOBS: dict[str, Callable[[gtrank.Scenario], object]] = {
    "count": lambda scenario: pure_equilibria(game_of(scenario)).count,
    "solve": lambda scenario: gtrank.solve(scenario).pure.complete,
}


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


if __name__ == "__main__":
    for line in sys.stdin:
        job, market, count = json.loads(line)
        result = timed(partial(JOBS[job], gtrank.Scenario.from_dict(market)), count)
        print(json.dumps([*result, gtrank.__file__]), flush=True)
