"""The slowest commands, at their default effort: processor seconds, and the longest wait between reports of progress.

python -m benchmarks.slow_tail [COMMAND [MARKET ...]]

Reading the file and writing the result are included; starting Python and loading SciPy are not.
"""

import io
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import numpy as np

from benchmarks.real_size import TEN
from gtrank.cli import main
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.market_table import to_rows
from gtrank.files.scenario_json import write_json
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Progress
from tests.markets import catalogue, large, outlets, preset

MARKETS: dict[str, Callable[[], Scenario]] = {
    "newsroom": lambda: preset("newsroom"),
    "answers": lambda: preset("answers"),
    "pollsters": lambda: preset("pollsters"),
    "endless-chase": lambda: preset("endless-chase"),
    "5x4-two-topics": lambda: large(5, 4, documents={"max_topics": 2}),
    "7x12": lambda: large(7, 12),
    "12x12": large,
    "12x12-hard": lambda: large(spread=0.01),
    "12x12-four-topics": lambda: large(documents={"max_topics": 4}),
    "12x1000-catalogue": catalogue,
    "25x14-any": outlets,
    "50x30": lambda: large(50, 30),
    "50x30-list-costs": lambda: outlets(50, 30, is_any=False),
    "50x30-two-topics": lambda: outlets(50, 30, documents={"max_topics": 2}),
    "50x30-any-ten": lambda: outlets(50, 30, costs=0, attention=TEN),
}
_LEFT_OUT = ("pollsters", "5x4-two-topics", "7x12", "12x12")  # unless asked for, to keep a run short
CASES = {
    "brief": [name for name in MARKETS if name not in _LEFT_OUT],
    "sweep": ["12x12-four-topics", "50x30-list-costs", "50x30-any-ten"],
    "solve": ["50x30-any-ten"],
}


@contextmanager
def arguments(command: str, scenario: Scenario) -> Iterator[list[str]]:
    """The command line, while its file exists."""
    with tempfile.TemporaryDirectory() as folder:
        is_table = scenario.kind == "catalogue" and len(scenario.publishers) > 2  # as a shop would bring it
        file = Path(folder, "market.csv" if is_table else "market.json")
        file.write_bytes(rows_to_csv(to_rows(scenario)) if is_table else write_json(scenario))
        flags = {"brief": ["-o", f"{folder}/brief.html"], "sweep": ["--ranker", "softmax"], "solve": []}[command]
        yield [command, str(file), *flags, *(["--ranker", "softmax"] if is_table else [])]


def run(command: str, scenario: Scenario) -> tuple[float, float]:
    moments: list[float] = []
    due = 0.0

    def note(done: float) -> None:
        nonlocal due
        if time.monotonic() > due:  # the processor's clock is too slow to read at every report
            due = time.monotonic() + 0.02
            moments.append(time.process_time())

    @contextmanager
    def watched(doing: str = "") -> Iterator[Progress]:
        yield note

    module = "gtrank.commands.policy" if command == "brief" else "gtrank.commands.solving"
    with arguments(command, scenario) as words, patch(f"{module}.progress_bar", watched):
        start = time.process_time()
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            main(words, standalone_mode=False)
        end = time.process_time()
    return end - start, float(np.diff([start, *moments, end]).max())


if __name__ == "__main__":
    run("solve", preset("endless-chase"))  # loads SciPy and nashpy
    wanted = {sys.argv[1]: sys.argv[2:] or [*MARKETS]} if sys.argv[1:] else CASES
    for command, names in wanted.items():
        for name in names:
            took, silent = run(command, MARKETS[name]())
            print(f"{command} {name:20} {took:5.1f} s, silent for {silent:3.1f} s", flush=True)
