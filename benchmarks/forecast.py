"""The forecast's CPU time and memory: `python -m benchmarks.forecast`."""

import resource

import numpy as np

from benchmarks.timing import seconds, timed
from gtrank.analysis.forecast.outcome import forecast
from gtrank.analysis.forecast.remedies import compare
from gtrank.model.forecast.rules import Change, Plan, Remedy
from gtrank.report.forecast.note import Findings
from tests.forecast.reference import random_table

CHANGE = Change(answer_share=0.3)
REMEDIES = (
    Remedy(name="Credit", answer_credit=0.5),
    Remedy(name="Prominence", prominence=(("Small", 1.5),)),
    Remedy(name="Randomness", flatten=0.2),
    Remedy(name="Support", support=(("Small", 2000),)),
    Remedy(name="All", answer_credit=0.2, flatten=0.1, prominence=(("Small", 1.2),), support=(("Small", 500),)),
)


def measure(outlets: int, topics: int) -> None:
    table = random_table(np.random.default_rng(0), outlets, topics)
    one, found = timed(lambda: forecast(table, CHANGE), 9)
    five, comparison = timed(lambda: compare(table, Plan(change=CHANGE, remedies=REMEDIES)))
    note = seconds(lambda: Findings.of(comparison))
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{outlets} x {topics}, {len(found.closed)} closures: one forecast {1000 * one:.1f} ms; five remedies on the "
        f"nearby markets {five:.2f} s; the rest of the note {note:.1f} s; {memory:.0f} MB"
    )


if __name__ == "__main__":
    measure(50, 30)
    measure(500, 100)
