"""CPU time of the writing contest's views and readers: `python -m benchmarks.contest`."""

import statistics
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from gtrank.basics.errors import InputError
from gtrank.files.settings import to_token
from gtrank.labs.contest import analyse, read_competition, read_features, regularize, simulate
from gtrank.labs.contest.competition import MOST_BYTES, MOST_DOCUMENTS
from gtrank.labs.contest.features import sample_letor
from gtrank.labs.contest.settings import ContestSettings, PlayRules
from gtrank.labs.contest.simulation import sample_competition
from gtrank.location import app_folder

LAST_ROUND = PlayRules(rounds=10, moves=tuple(f"Solar panels pay for themselves in {n} years." for n in range(10)))
VIEWS = {
    "Play, after round 10": ContestSettings(play=LAST_ROUND),
    "Simulate": ContestSettings(view="simulate"),
    "Analyse a competition": ContestSettings(view="analyse"),
    "Regularization": ContestSettings(view="regularization"),
}
FILLINGS = {
    "one-cell rows": ("a.csv", b"a\n"),
    "blank rows": ("a.csv", b"\n"),
    "blank lines of positions": ("a.position", b"\n"),
    "tiny documents": ("a.trectext", b"<DOC><DOCNO>ROUND-1-1-A</DOCNO></DOC>"),
}


def _words(seed: int) -> str:
    return " ".join(f"w{seed * step % 4999}" for step in range(150))


def report(label: str, job: Callable[[], object], repeats: int = 5) -> None:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    print(f"{label:<64}{1000 * statistics.median(times):6.0f} ms")


def refuse(files: dict[str, bytes]) -> None:
    with suppress(InputError):
        read_competition(files)


def main() -> None:
    # As under st.App, every page goes through the shell.
    PagesManager.is_pages_directory_enabled = False  # type: ignore[method-assign, assignment]
    for label, settings in VIEWS.items():
        app = AppTest.from_file(app_folder() / "app.py", default_timeout=120).switch_page("pages/contest.py")
        app.query_params["v"] = to_token(settings)
        assert app.run().metric, "the page gave no result"
        report(f"{label}: a rerun of the page", app.run)
    report("Simulate: 120 contests", simulate)
    largest = {"contests": 1000, "rounds": 10, "authors": ["imitate"] * 4 + ["stuff"], "give_up": False}
    report("Simulate: 1,000 contests of 10 rounds and 5 authors", partial(simulate, None, **largest), 1)
    report("Analyse: the sample", lambda: analyse(sample_competition()))
    report("Regularization: the sample, 65 fits", lambda: regularize(read_features(sample_letor(), "sample")))
    rows = (f"{n // 50},{n // 5 % 10 + 1},{n % 5},{_words(n)},{n % 5 + 1}\n" for n in range(MOST_DOCUMENTS))
    table = {"large.csv": "".join(["query,round,author,text,position\n", *rows]).encode()}
    report("Analyse: 20,000 documents of 150 words", lambda: analyse(read_competition(table)), 1)
    for label, (name, line) in FILLINGS.items():
        report(f"Refusing 20 MB of {label}", partial(refuse, {name: line * (MOST_BYTES // len(line))}), 1)


if __name__ == "__main__":
    main()
