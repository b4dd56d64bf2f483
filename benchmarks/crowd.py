"""A crowd on one process, each visitor moving a slider every four seconds whether or not the last move was answered.

python -m benchmarks.crowd [VISITORS ...]
"""

import asyncio
import random
import statistics
import subprocess
import sys
from contextlib import AsyncExitStack

from benchmarks.classroom import PAUSE, SLIDERS, own_market
from benchmarks.visitor import Visitor, cpu_seconds, visiting
from tests.browser.driver import server_process

MOVES = 8


async def student(visitor: Visitor, rng: random.Random) -> list[float | None]:
    """The seconds until each move was answered; None for one that the next overtook."""
    await asyncio.sleep(rng.random() * PAUSE)
    times: list[float | None] = []
    for _ in range(MOVES):
        key, scale = rng.choice(SLIDERS)
        pause = PAUSE * rng.uniform(0.75, 1.25)
        try:
            times.append(
                seconds := await asyncio.wait_for(visitor.move(key, round(rng.randint(1, 99) * scale, 2)), pause)
            )
            await asyncio.sleep(pause - seconds)
        except TimeoutError:
            times.append(None)
    return times


async def main(address: str, pid: int, visitors: int) -> None:
    async with AsyncExitStack() as stack:
        crowd = [await stack.enter_async_context(visiting(address, own_market(n))) for n in range(visitors)]
        before = cpu_seconds(pid)
        by_visitor = await asyncio.gather(*map(student, crowd, map(random.Random, range(visitors))))
        moves = [wait for waits in by_visitor for wait in waits]
        cost = (cpu_seconds(pid) - before) / len(moves)
    times = [float("inf") if t is None else 1000 * t for t in moves]
    tail = sorted(times)[len(times) * 95 // 100]
    print(f"{visitors} visitors: median {statistics.median(times):.0f} ms, ", end="")
    print(f"95th percentile {tail:.0f} ms, {moves.count(None)} of {len(moves)} overtaken, ", end="")
    print(f"{1000 * cost:.0f} ms of CPU a move")


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or (40, 70, 100)):
        with server_process(stdout=subprocess.DEVNULL) as (server, process):
            asyncio.run(main(server, process.pid, count))
