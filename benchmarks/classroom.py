"""Forty visitors on one server, on loopback. Linux only, since it reads the server's memory from /proc.

First they move sliders. Then, as in `arrivals`, they all open one link on a freshly started server.

python -m benchmarks.classroom
"""

import asyncio
import random
import re
import statistics
from contextlib import AsyncExitStack

import gtrank
from benchmarks import arrivals
from benchmarks.visitor import VISITORS, Visitor, megabytes, visiting
from gtrank.model.edits import changed
from tests.browser.driver import server_process
from tests.markets import large, preset

PAUSE = 4.0
MOVES = 15
RERUNS = 5000
SLIDERS = (("randomness", 0.01), ("demand_0", 1), ("quality_0_1", 0.01))


def own_market(number: int) -> gtrank.Scenario:
    marked = changed(preset("newsroom"), ("publishers", 0, "name"), f"Visitor{number}x")
    return changed(marked, ("topics", 1, "demand"), 10 + number)


def markets_sent(visitor: Visitor) -> set[int]:
    return set(map(int, re.findall(rb"Visitor(\d+)x", visitor.received)))


async def move(visitor: Visitor, number: int, rng: random.Random) -> float:
    key, scale = rng.choice(SLIDERS)
    seconds = await visitor.move(key, round(rng.randint(1, 99) * scale, 2))
    assert markets_sent(visitor) <= {number}, "a visitor saw another's market"  # a move sends only what it changed
    return seconds


async def lesson(visitors: list[Visitor], seed: int) -> str:
    """Everyone moves a slider once in every four seconds, at a random moment."""

    async def student(number: int) -> list[float]:
        rng, start, times = random.Random(seed + number), asyncio.get_running_loop().time(), []
        for turn in range(MOVES):
            await asyncio.sleep(start + (turn + rng.random()) * PAUSE - asyncio.get_running_loop().time())
            times.append(1000 * await move(visitors[number], number, rng))
        return times

    times = [t for waits in await asyncio.gather(*map(student, range(VISITORS))) for t in waits]
    return f"median {statistics.median(times):.0f} ms, 95th percentile {statistics.quantiles(times, n=20)[-1]:.0f} ms"


async def hog(address: str) -> None:
    """Twelve nearly identical publishers on twelve topics: every move uses up the whole budget of every solver."""
    async with visiting(address, large(spread=0.01)) as visitor:
        for step in range(1, 100):
            await visitor.move("demand_0", step)


async def main(address: str, pid: int) -> None:
    async with AsyncExitStack() as stack:
        visitors = [await stack.enter_async_context(visiting(address, own_market(n))) for n in range(VISITORS)]
        assert list(map(markets_sent, visitors)) == [{n} for n in range(VISITORS)], "a visitor lacks its own market"
        print(f"{VISITORS} visitors: {await lesson(visitors, 0)}")
        rng, memory = random.Random(0), [megabytes(pid)]
        for rerun in range(1, RERUNS + 1):
            await move(visitors[rerun % VISITORS], rerun % VISITORS, rng)
            if rerun % 1000 == 0:
                memory.append(megabytes(pid))
        print(f"Memory after each 1,000 more reruns, in MB: {memory}")
        busy = asyncio.create_task(hog(address))
        print(f"With a 12 x 12 market being solved throughout: {await lesson(visitors, 100)}")
        assert not busy.done()
        busy.cancel()
    print("No visitor was sent another's market.")


if __name__ == "__main__":
    with server_process() as (server, process):
        asyncio.run(main(server, process.pid))
    arrivals.report([])
