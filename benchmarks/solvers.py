"""The solvers against Gambit and QuantEcon, each ratio measured in this one run.

pip install -e ".[peers]"
python -m benchmarks.solvers
"""

import io
import resource
import statistics
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

import gtrank
from benchmarks.timing import seconds, timed
from gtrank.model.games import game_of
from gtrank.model.rankers import RANKERS
from gtrank.solvers.budget import Budget
from gtrank.solvers.equilibria import equilibria
from gtrank.solvers.mixed.vertex_enumeration import extreme_equilibria
from gtrank.solvers.result import Certainty
from gtrank.solvers.table import payoff_table
from tests.reference import market


def drawn(seed: int, publishers: int, topics: int, ranker: str, randomness: float, **more: Any) -> gtrank.Scenario:
    rng, spread = np.random.default_rng(seed), more.pop("spread", 1.0)
    quality = 1 - spread * rng.integers(0, 100, (publishers, topics)) / 100
    return market(rng.integers(10, 101, topics), quality.round(4), ranker, randomness, **more)


def typical_markets() -> list[gtrank.Scenario]:
    return [drawn(seed, 12, 8, ranker, 0.3) for ranker in RANKERS for seed in range(5)]


def tied(seed: int, topics: int) -> gtrank.Scenario:
    """Two publishers with qualities in quarters, under each ranker and reward in turn."""
    rng = np.random.default_rng(seed)
    ranker, reward = list(RANKERS)[seed % len(RANKERS)], ("satisfaction", "exposure")[seed // len(RANKERS) % 2]
    demand, quality = rng.integers(1, 5, topics), rng.integers(0, 5, (2, topics)) / 4
    return market(demand, quality, ranker, float(rng.choice([0.25, 0.5, 0.75])), reward=reward)


def gambit_game(scenario: gtrank.Scenario) -> Any:
    import pygambit

    return pygambit.read_nfg(io.StringIO(gtrank.to_nfg(scenario)))


def exact_gambit_game(scenario: gtrank.Scenario) -> Any:
    """With payoffs as the fractions that they are, since decimals break a tie between a mixture and a single choice."""
    import pygambit

    def fraction(value: float) -> Fraction:
        near = Fraction(value).limit_denominator(100_000)
        return near if abs(near - value) < 1e-15 else Fraction(f"{value:.12f}")

    return pygambit.Game.from_arrays(*np.vectorize(fraction)(payoff_table(game_of(scenario)).payoff))


def twelve_by_eight() -> float:
    """Runs before the peers are imported, so that the peak memory is gtrank's own."""
    times = [seconds(partial(gtrank.solve, scenario), 3) for scenario in typical_markets()]
    print(f"12 x 8, 30 games: median {statistics.median(times) * 1e3:.0f} ms, slowest {max(times) * 1e3:.0f} ms")
    hard: dict[str, Callable[[int], gtrank.Scenario]] = {
        "PRP, 12 x 3, nine idle publishers": lambda seed: drawn(seed, 12, 3, "prp", 0),
        "PRP, 12 x 8": lambda seed: drawn(seed, 12, 8, "prp", 0),
        "softmax 0.3, 12 x 12": lambda seed: drawn(seed, 12, 12, "softmax", 0.3),
        "exposure, softmax 0.8, 12 x 8": lambda seed: drawn(seed, 12, 8, "softmax", 0.8, reward="exposure"),
        "exposure, softmax 1, 12 x 8": lambda seed: drawn(seed, 12, 8, "softmax", 1, reward="exposure"),
        "qualities within 0.01, softmax 0.3, 12 x 8": lambda seed: drawn(seed, 12, 8, "softmax", 0.3, spread=0.01),
    }
    for name, make in hard.items():
        runs = []
        for seed in range(3):
            took, found = timed(partial(gtrank.solve, make(seed)))
            runs.append((took, found.pure.count, found.pure.complete))
        slowest, count, complete = max(runs)
        print(f"  {name}: slowest of three {slowest:.2f} s, {'' if complete else 'at least '}{count:,} equilibria")
    print(f"  peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000:.0f} MB")
    return statistics.median(times)


def pure_count(scenario: gtrank.Scenario) -> int:
    return equilibria(game_of(scenario), Certainty.ALL, Budget()).count


def six_by_six() -> float:
    import pygambit
    from quantecon import game_theory

    rows = []
    for seed in range(5):
        scenario = drawn(seed, 6, 6, "softmax", 0.3)
        theirs, table = gambit_game(scenario), payoff_table(game_of(scenario))
        normal_form = game_theory.NormalFormGame(np.moveaxis(table.payoff, 0, -1))
        brute = partial(game_theory.pure_nash_brute, normal_form, tol=1e-9)
        enumpure = partial(pygambit.nash.enumpure_solve, theirs)
        assert pure_count(scenario) == len(enumpure().equilibria) == len(brute())
        # The machine's speed drifts, so the two take turns, and each keeps its best round.
        rounds = [(seconds(partial(pure_count, scenario), 50), seconds(enumpure)) for _ in range(15)]
        rows.append((*map(min, zip(*rounds, strict=True)), seconds(brute)))
    ours, gambit, quantecon = map(statistics.median, zip(*rows, strict=True))
    print(f"6 x 6: gtrank {ours * 1e3:.2f} ms, Gambit {gambit * 1e3:.0f} ms ({gambit / ours:.0f} times), ", end="")
    print(f"QuantEcon {quantecon * 1e3:.0f} ms ({quantecon / ours:.0f} times)")
    return float(gambit)


def two_publishers() -> None:
    import pygambit

    def all_mixed(scenario: gtrank.Scenario) -> object:
        return extreme_equilibria(payoff_table(game_of(scenario)))

    ours = theirs = 0.0
    agreeing, games = 0, 1000
    all_mixed(tied(0, 8))  # imports nashpy
    for seed in range(games):
        scenario = tied(seed, 8)
        game, welfare = exact_gambit_game(scenario), payoff_table(game_of(scenario)).welfare
        ours += seconds(partial(all_mixed, scenario))
        took, result = timed(partial(pygambit.nash.enummixed_solve, game, rational=True))
        found, theirs = result.equilibria, theirs + took
        pairs = ([np.array([float(e[s]) for s in player.strategies]) for player in game.players] for e in found)
        values = [x @ welfare @ y for x, y in pairs]
        mixed = gtrank.solve(scenario).mixed
        assert mixed is not None
        ends = np.array([mixed.worst_welfare, mixed.best_welfare])
        if mixed.complete and np.allclose(ends, [min(values), max(values)], rtol=0, atol=1e-8):
            agreeing += 1
        else:
            print(f"  game {seed} differs: {ends} against {min(values)}, {max(values)}")
    print(f"2 x 8, all mixed: gtrank {ours / games * 1e3:.1f} ms, Gambit {theirs / games * 1e3:.1f} ms ", end="")
    print(f"({theirs / ours:.1f} times); same worst and best welfare in {agreeing} of {games} games with ties")


if __name__ == "__main__":
    large = twelve_by_eight()
    print(f"12 x 8 takes {large / six_by_six():.2f} of Gambit's time for 6 x 6")
    two_publishers()
