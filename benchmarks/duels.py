"""Time one slider move in each view of the duels page: `python benchmarks/duels.py`."""

import statistics
import time

import numpy as np
from streamlit.testing.v1 import AppTest

from gtrank.files.csv_export import to_csv
from gtrank.files.settings import to_token
from gtrank.labs.duels.settings import DuelSettings
from gtrank.location import app_folder


def table(rows: int, inputs: int) -> bytes:
    columns = np.random.default_rng(0).integers(0, 100, (inputs, rows))
    target = columns.sum(axis=0) + np.random.default_rng(1).geometric(0.05, rows)
    return to_csv({f"x{number}": column for number, column in enumerate(columns)} | {"y": target})


def report(name: str, settings: DuelSettings, slider: str, upload: bytes = b"") -> None:
    """Print the median processor time of five reruns of the whole page."""
    app = AppTest.from_file(app_folder() / "app.py", default_timeout=120)
    app.switch_page("pages/duels.py")
    app.query_params["v"] = to_token(settings)
    app.run()
    if upload:
        start = time.process_time()
        app.file_uploader[-1].set_value(("table.csv", upload, "text/csv")).run()
        print(f"{name + ', reading the file':60} {time.process_time() - start:.2f} s")
    times = []
    for value in (10, 15, 20, 25, 35):
        start = time.process_time()
        app.slider(slider).set_value(value).run()
        times.append(time.process_time() - start)
        assert app.metric, "the page gave no result"
    print(f"{name:60} {statistics.median(times):.2f} s")


if __name__ == "__main__":
    uploading = DuelSettings(view="regression", source="upload")
    report("Ranking duel, 12 pages", DuelSettings(pages=12, step="lottery"), "demand_0")
    report("Regression, 500 simulated points", DuelSettings(view="regression", size=500), "outliers")
    report("Regression, diabetes data", DuelSettings(view="regression", source="diabetes"), "held_out")
    report("Regression, 5,000 rows and 10 inputs", uploading, "held_out", table(5_000, 10))
    report("Regression, 49,000 rows and 30 inputs", uploading, "held_out", table(49_000, 30))
    report("Answering a strong ranker", DuelSettings(view="retrieval"), "gap")
