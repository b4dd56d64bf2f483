"""CPU time of each view of the writing contest, charts included: `python benchmarks/contest.py`."""

import time
from collections.abc import Callable
from functools import partial

from gtrank.labs.contest import analyse, play, read_competition, read_features, regularize, simulate
from gtrank.labs.contest.features import sample_letor
from gtrank.labs.contest.regularization import Regularization
from gtrank.labs.contest.report import charts
from gtrank.labs.contest.simulation import sample_competition


def play_last_round() -> None:
    game = play(rounds=10, randomness=0.3, moves=[f"Solar panels pay for themselves in {n} years." for n in range(10)])
    charts.ranks(game)
    charts.variety(game)


def run_contests(
    rounds: int = 6, authors: tuple[str, ...] = ("imitate", "imitate", "stuff", "stay"), **more: bool
) -> None:
    charts.simulated(simulate(None, rounds=rounds, authors=authors, **more), 0.3)


def analyse_sample() -> None:
    charts.by_round(analyse(read_competition({"sample.csv": sample_competition().to_csv()})).overall)


def move_penalty(result: Regularization) -> None:
    charts.against_penalty(result, result.at(100), "kendall_distance")
    charts.smallest_edits(result, result.at(100))


def fit_sample() -> Regularization:
    return regularize(read_features(sample_letor(), "sample"))


def main() -> None:
    jobs: dict[str, Callable[[], object]] = {
        "Play: round 10, or a slider": play_last_round,
        "Simulate: opening": run_contests,
        "Simulate: randomness slider": partial(charts.simulated, simulate(), 0.5),
        "Simulate: rounds slider at 10, five authors who never give up": partial(
            run_contests, 10, ("imitate",) * 4 + ("stuff",), give_up=False
        ),
        "Analyse: the sample": analyse_sample,
        "Regularization: opening, 65 fits": lambda: move_penalty(fit_sample()),
        "Regularization: penalty slider": partial(move_penalty, fit_sample()),
    }
    for label, job in jobs.items():
        job()  # the first call also loads libraries
        start = time.process_time()
        job()
        print(f"{label:<64}{1000 * (time.process_time() - start):6.0f} ms")


if __name__ == "__main__":
    main()
