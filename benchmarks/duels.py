"""CPU time of each view of the duels page: python -m benchmarks.duels"""

import numpy as np

from benchmarks.lab_views import report
from gtrank.files.csv_export import to_csv
from gtrank.labs.duels.settings import DuelSettings as Settings

CASES = {
    "Ranking duel, 12 pages": Settings(pages=12, step="lottery"),
    "Regression, 500 simulated points": Settings(view="regression", size=500),
    "Regression, diabetes data": Settings(view="regression", source="diabetes"),
    "Answering a strong ranker": Settings(view="retrieval"),
}


def table(rows: int, inputs: int) -> tuple[str, bytes]:
    columns = np.random.default_rng(0).integers(0, 100, (inputs, rows))
    target = columns.sum(axis=0) + np.random.default_rng(1).geometric(0.05, rows)
    return "table.csv", to_csv({f"x{number}": column for number, column in enumerate(columns)} | {"y": target})


if __name__ == "__main__":
    for name, settings in CASES.items():
        report(name, "duels", settings)
    uploaded = Settings(view="regression", source="upload")
    for rows, inputs in ((5_000, 10), (49_000, 30)):
        report(f"Regression, a file of {rows:,} rows and {inputs} inputs", "duels", uploaded, table(rows, inputs))
