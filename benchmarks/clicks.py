"""Time each view of the clicks lab and print what is learned, on the generated data or a LETOR file."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from gtrank.labs.clicks import explore_fresh, generated_dataset, learn, read_dataset
from gtrank.labs.clicks.comparison import compare_once
from gtrank.labs.clicks.learning import Outcomes
from gtrank.labs.clicks.report import charts
from gtrank.labs.clicks.report.board import board
from gtrank.labs.clicks.report.sentences import describe, safeguard_names, with_margin
from gtrank.labs.clicks.settings import SAFEGUARDS, ClickSettings


def timed(label: str, work: Callable[[], object]) -> None:
    start = time.process_time()
    work()
    print(f"{label:44}{time.process_time() - start:6.2f} s")


def print_quality(outcomes: Outcomes) -> None:
    for user, result in outcomes.items():
        print(f"  {user:14} ranker {with_margin(result.final, 3)}  shown {with_margin(result.experience, 3)}")


def main(path: Path | None) -> None:
    data = read_dataset(path.read_bytes(), path.name) if path else generated_dataset()
    settings = ClickSettings()
    print(describe(data))

    def learning() -> None:
        outcomes = learn(data, **settings.learning_plan().model_dump())
        for shown in (False, True):
            charts.learning_chart(outcomes, settings.user, shown=shown)
        print_quality(outcomes)

    timed("Learning: four users, 25 runs each", learning)
    timed("One comparison: a step", lambda: board(compare_once(data, settings.user, 1, 0), 5))
    for names in [(), *((name,) for name in SAFEGUARDS)]:

        def guarded(names: tuple[str, ...] = names) -> None:
            print_quality(learn(data, **settings.guarded_plan(names).model_dump()))

        timed(f"Safeguards: {safeguard_names(names)}", guarded)
    timed("Fresh documents", lambda: charts.fresh_chart(explore_fresh()))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
