"""The worst and best equilibrium of hard markets, and the reach past 12 publishers: python -m benchmarks.extremes"""

import statistics
from functools import partial

import gtrank
from benchmarks.baseline import baseline, worker
from benchmarks.jobs import timed
from benchmarks.solvers import drawn, seconds
from gtrank.model.rankers import RANKERS

HARD = {
    "qualities within 0.01": {"randomness": 0.3, "spread": 0.01},
    "qualities within 0.1": {"randomness": 0.3, "spread": 0.1},
    **{f"exposure at {level}": {"randomness": level, "reward": "exposure"} for level in (0.8, 0.9, 1.0)},
}


def hard(publishers: int, topics: int) -> list[gtrank.Scenario]:
    return [drawn(seed, publishers, topics, "softmax", **kind) for kind in HARD.values() for seed in range(3)]  # type: ignore[arg-type]


def extremes(markets: list[gtrank.Scenario], effort: float) -> list[tuple[float, bool]]:
    runs = [timed(partial(gtrank.extremes, scenario, effort=effort), 1) for scenario in markets]
    return [(took, found.complete) for took, found in runs]


def described(runs: list[tuple[float, bool]], typical: float) -> str:
    times, exact = zip(*runs, strict=True)
    middle = statistics.median(times)
    speed = f"median {middle:.2f} s ({middle / typical:.1f} times), slowest {max(times):.2f} s"
    return f"{speed}, exact in {sum(exact)} of {len(exact)}"


if __name__ == "__main__":
    usual = [drawn(seed, 12, 8, ranker, 0.3) for ranker in RANKERS for seed in range(5)]
    typical = statistics.median(seconds(partial(gtrank.solve, scenario), 3) for scenario in usual)
    print(f"A typical 12 x 8 solve: {typical * 1e3:.0f} ms")
    with baseline() as folder, worker(folder) as first_version:
        for size in ((12, 8), (12, 12), (14, 8), (16, 8)):
            markets = hard(*size)
            on_a_page = sum(complete for _, complete in extremes(markets, 0.6))
            print(f"{size}: {described(extremes(markets, 10), typical)}, and {on_a_page} at a page's effort")
            if size[0] <= 12:  # the baseline's limit; it finds the extremes by listing every equilibrium
                print(f"  version 0.1.0: {described([first_version('solve', own, 1) for own in markets], typical)}")
