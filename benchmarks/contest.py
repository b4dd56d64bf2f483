"""CPU time of each view of the writing contest, and of refusing a file: python -m benchmarks.contest"""

from contextlib import suppress
from functools import partial

from benchmarks.lab_views import report, report_call
from gtrank.basics.errors import InputError
from gtrank.labs.contest import read_competition
from gtrank.labs.contest.competition import MOST_BYTES, MOST_DOCUMENTS
from gtrank.labs.contest.settings import ContestSettings as Settings
from gtrank.labs.contest.settings import PlayRules, SimulationRules

LAST_ROUND = PlayRules(rounds=10, moves=tuple(f"Solar panels pay for themselves in {n} years." for n in range(10)))
LARGEST = SimulationRules(contests=1000, rounds=10, authors=("imitate",) * 4 + ("stuff",), give_up=False)
CASES = {
    "Play, after round 10": Settings(play=LAST_ROUND),
    "Simulate, as it opens": Settings(view="simulate"),
    "Simulate, 1,000 contests of 10 rounds, 5 authors": Settings(view="simulate", simulation=LARGEST),
    "Analyse, as it opens": Settings(view="analyse"),
    "Regularization, as it opens": Settings(view="regularization"),
}
FILLINGS = {
    "one-cell rows": ("a.csv", b"a\n"),
    "blank rows": ("a.csv", b"\n"),
    "blank lines of positions": ("a.position", b"\n"),
    "tiny documents": ("a.trectext", b"<DOC><DOCNO>ROUND-1-1-A</DOCNO></DOC>"),
}


def table(words: int) -> tuple[str, bytes]:
    texts = (" ".join(f"w{n * step % 4999}" for step in range(words)) for n in range(MOST_DOCUMENTS))
    rows = (f"{n // 50},{n // 5 % 10 + 1},{n % 5},{text},{n % 5 + 1}\n" for n, text in enumerate(texts))
    return "large.csv", "".join(["query,round,author,text,position\n", *rows]).encode()


def refuse(files: dict[str, bytes]) -> None:
    with suppress(InputError):
        read_competition(files)


if __name__ == "__main__":
    for name, settings in CASES.items():
        report(name, "contest", settings)
    report("Analyse, a file of 20,000 documents of 150 words", "contest", Settings(view="analyse"), table(150))
    for name, (file, line) in FILLINGS.items():
        report_call(f"Refusing the largest file of {name}", partial(refuse, {file: line * (MOST_BYTES // len(line))}))
