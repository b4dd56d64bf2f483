"""The worst and best equilibrium of hard markets, and the reach past 12 publishers: python -m benchmarks.extremes"""

import statistics
import time
from functools import partial

import gtrank
from benchmarks.solvers import drawn, seconds
from gtrank.model.rankers import RANKERS

HARD = {
    "qualities within 0.01": {"randomness": 0.3, "spread": 0.01},
    "qualities within 0.1": {"randomness": 0.3, "spread": 0.1},
    **{f"exposure at {level}": {"randomness": level, "reward": "exposure"} for level in (0.8, 0.9, 1.0)},
}


def hard(publishers: int, topics: int, effort: float) -> list[tuple[float, bool]]:
    runs = []
    for kind in HARD.values():
        for seed in range(3):
            scenario, start = drawn(seed, publishers, topics, "softmax", **kind), time.process_time()  # type: ignore[arg-type]
            complete = gtrank.extremes(scenario, effort=effort).complete
            runs.append((time.process_time() - start, complete))
    return runs


if __name__ == "__main__":
    usual = [drawn(seed, 12, 8, ranker, 0.3) for ranker in RANKERS for seed in range(5)]
    typical = statistics.median(seconds(partial(gtrank.solve, scenario), 3) for scenario in usual)
    print(f"A typical 12 x 8 solve: {typical * 1e3:.0f} ms")
    listing = seconds(partial(gtrank.solve, drawn(0, 12, 8, "softmax", 1, reward="exposure")), 1)
    print(f"Listing 12 x 8, exposure at 1: {listing:.1f} s")
    for size in ((12, 8), (12, 12), (14, 8), (16, 8)):
        times, exact = zip(*hard(*size, 10), strict=True)
        middle, on_a_page = statistics.median(times), sum(complete for _, complete in hard(*size, 0.6))
        print(f"{size}: median {middle:.2f} s ({middle / typical:.1f} times), slowest {max(times):.2f} s, ", end="")
        print(f"exact in {sum(exact)} of {len(exact)}, and {on_a_page} at a page's effort")
