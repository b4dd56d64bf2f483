"""`solve_many` on 4 x 3 markets, against a loop over `solve`: python -m benchmarks.many"""

import os
import time
import tracemalloc
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import gtrank

MARKETS = 100_000
many = partial(gtrank.solve_many, progress=False)


def microseconds(work: Callable[[], object], markets: int) -> float:
    """Wall time a market, the least of three runs."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return 1e6 * min(times) / markets


def speed(ranker: str, randomness: float, pool: ProcessPoolExecutor) -> None:
    markets = gtrank.random_markets(MARKETS, ranker=ranker, randomness=randomness)
    listed = list(markets[: MARKETS // 2])
    loop = microseconds(lambda: [gtrank.solve(market) for market in listed[:200]], 200)
    for name, given in (("generated", markets), ("a list", listed)):
        one, two = (microseconds(partial(many, given, executor), len(given)) for executor in (None, pool))
        print(f"{ranker}, {name}: loop {loop:.0f} µs, one core {one:.0f} µs ({loop / one:.0f} times), ", end="")
        print(f"two {two:.0f} µs ({one / two:.2f} times)")


def memory(markets: int) -> None:
    tracemalloc.start()
    rows = many(gtrank.random_markets(markets, ranker="softmax", randomness=0.2))
    peak, table = tracemalloc.get_traced_memory()[1], rows.memory_usage(deep=True).sum()
    tracemalloc.stop()
    print(f"{markets:,} markets: peak {peak / 1e6:.0f} MB, for a table of {table / 1e6:.1f} MB")


if __name__ == "__main__":
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(2, get_context("spawn")) as workers:
        speed("prp", 0, workers)
        speed("softmax", 0.2, workers)
    for count in (MARKETS // 10, MARKETS):
        memory(count)
