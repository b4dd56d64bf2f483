"""CPU times with tactics, and the logit branch beside Gambit's: `python -m benchmarks.tactics`."""

import io
import resource
import statistics
from functools import partial

import numpy as np

import gtrank
from benchmarks.timing import seconds, timed
from gtrank.analysis.market.ranges import without_pure
from gtrank.analysis.market.solution import headline
from gtrank.model.edits import with_tactics
from gtrank.model.scenario import Scenario, Tactic
from gtrank.model.tactics import GAME, INVEST
from gtrank.solvers.budget import EFFORT, PAGE_EFFORT, Budget
from tests.reference import market

NOISE = 0.005
RANKERS = (("prp", 0.0), ("softmax", 0.2), ("threshold", 0.2))


def markets(publishers: int, topics: int, tactics: list[Tactic], count: int, **more: object) -> list[Scenario]:
    rng = np.random.default_rng(0)
    drawn = [(rng.uniform(0.2, 1, topics), rng.uniform(0.1, 0.9, (publishers, topics)).round(2)) for _ in range(count)]
    return [with_tactics(market(*numbers, *ranker, **more), tactics) for numbers in drawn for ranker in RANKERS]


def summary(times: list[float]) -> str:
    return f"{statistics.median(times):.3f} s ({max(times):.3f})"


def single(publishers: int, topics: int, count: int) -> None:
    scenarios = markets(publishers, topics, [INVEST, GAME], count, reward="exposure")
    pure = [timed(partial(gtrank.extremes, scenario)) for scenario in scenarios]
    listed = [
        timed(partial(headline, scenario, EFFORT))
        for scenario, (_, ends) in zip(scenarios, pure, strict=True)
        if ends.worst
    ]
    ends = [timed(partial(without_pure, scenario, Budget(EFFORT))) for scenario in scenarios]
    logit = [seconds(partial(gtrank.logit, scenario, NOISE)) for scenario in scenarios]
    times = [time for time, found in pure if not found.worst] + [time for time, _ in listed]
    complete = sum(found.complete for _, found in pure if not found.worst) + sum(s.pure.complete for _, s in listed)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(
        f"{publishers} x {topics}, two tactics, {len(scenarios)} markets: all pure {summary(times)}, "
        f"{complete} complete; logit at {NOISE} {summary(logit)}; to the end {summary([t for t, _ in ends])}, "
        f"{sum(found.count for _, found in ends)} reached; {memory} MB"
    )


def on_any_topics() -> None:
    for tactic in (INVEST, GAME):
        cheap = tactic.model_copy(update={"cost": tactic.cost / 5})
        for scenario in markets(25, 14, [cheap], 1, documents={"max_topics": 14, "focus": 1}):
            time, found = timed(partial(headline, scenario, PAGE_EFFORT))
            told = f"{'exact' if found.pure.complete else 'partial'}, {'some' if found.pure.count else 'none'}"
            print(f"25 x 14, any topics, {tactic.name}, {scenario.ranker.name}: {time:.2f} s, {told}")


def beside_gambit(count: int = 2) -> None:
    import pygambit

    for scenario in markets(4, 3, [INVEST, GAME], count, reward="exposure"):
        game = pygambit.read_nfg(io.BytesIO(gtrank.to_nfg(scenario).encode()))
        theirs, result = timed(partial(pygambit.nash.logit_solve, game, maxregret=1e-8))
        ours, found = timed(partial(without_pure, scenario, Budget(EFFORT)), 3)
        chances = [float(result.equilibria[0][strategy]) for player in game.players for strategy in player.strategies]
        gap = np.abs(np.concatenate(found.equilibria[0].strategies) - chances).max()
        times = f"{ours:.3f} s, Gambit {theirs:.2f} s, {theirs / ours:.0f} times"
        print(f"4 x 3, {scenario.ranker.name}: {times}; chances within {gap:.0e}")


if __name__ == "__main__":
    gtrank.solve(gtrank.preset("arms-race"))  # loads the libraries
    single(5, 3, 5)
    single(8, 4, 2)
    on_any_topics()
    beside_gambit()
