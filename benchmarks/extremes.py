"""The worst and best equilibrium of hard markets, and the reach past 12 publishers: python -m benchmarks.extremes"""

import statistics
from functools import partial

import gtrank
from benchmarks.solvers import drawn, typical_markets
from benchmarks.timing import seconds, timed

HARD = {
    "qualities within 0.01": {"randomness": 0.3, "spread": 0.01},
    "qualities within 0.1": {"randomness": 0.3, "spread": 0.1},
    **{f"exposure at {level}": {"randomness": level, "reward": "exposure"} for level in (0.8, 0.9, 1.0)},
}


def hard(publishers: int, topics: int) -> list[gtrank.Scenario]:
    return [drawn(seed, publishers, topics, "softmax", **kind) for kind in HARD.values() for seed in range(3)]  # type: ignore[arg-type]


def extremes(scenario: gtrank.Scenario, effort: float = 10) -> tuple[float, bool]:
    took, found = timed(partial(gtrank.extremes, scenario, effort=effort))
    return took, found.complete


def described(markets: list[gtrank.Scenario]) -> str:
    """The machine's speed drifts, so each market is set against typical solves that are timed just before it."""
    usual = [partial(gtrank.solve, scenario) for scenario in typical_markets()]
    runs = [(statistics.median(map(seconds, usual)), *extremes(scenario)) for scenario in markets]
    typical, times, exact = zip(*runs, strict=True)
    ratio = statistics.median(took / unit for unit, took, _ in runs)
    speed = f"median {statistics.median(times):.2f} s, slowest {max(times):.2f} s"
    return f"{speed}, {ratio:.1f} times {statistics.median(typical) * 1e3:.0f} ms, exact in {sum(exact)} of {len(runs)}"


if __name__ == "__main__":
    for size in ((12, 8), (12, 12), (14, 8), (16, 8)):
        on_a_page = sum(extremes(scenario, 0.6)[1] for scenario in hard(*size))
        print(f"{size}: {described(hard(*size))}, and {on_a_page} at a page's effort")
