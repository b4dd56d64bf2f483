"""Version 0.1.0, served from git's history, so that a benchmark can time it in the same run."""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from gtrank import Scenario

_COMMIT = "652d3f3"
CHECKOUT = Path(__file__).parent.parent
# From a job of `benchmarks.jobs`, a market and a number of repeats, to the median CPU seconds and the job's answer.
Worker = Callable[[str, Scenario, int], tuple[float, Any]]


@contextmanager
def baseline() -> Iterator[Path]:
    """A folder that holds its source."""
    archive = subprocess.run(["git", "archive", _COMMIT], cwd=CHECKOUT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        yield Path(folder)


def versions() -> Iterator[tuple[str, Path]]:
    """A name, and the folder in which to start a server of that version."""
    yield "This version", CHECKOUT
    with baseline() as folder:
        yield "Version 0.1.0", folder


@contextmanager
def worker(folder: Path) -> Iterator[Worker]:
    """A process with that folder's engine, which stays loaded between jobs."""
    command, env = [sys.executable, f"{CHECKOUT}/benchmarks/jobs.py"], os.environ | {"PYTHONPATH": str(folder)}
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def ask(job: str, scenario: Scenario, repeats: int) -> tuple[float, Any]:
            assert process.stdout
            print(json.dumps([job, scenario.to_dict(), repeats]), file=process.stdin, flush=True)
            took, answer, source = json.loads(process.stdout.readline())
            assert Path(source).is_relative_to(folder), "another version answered"
            return took, answer

        yield ask
