"""SciPy's mixed-integer solver, run so that it can be stopped. It takes no callback, so it gets its own process."""

import pickle
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gtrank.basics.errors import InputError
from gtrank.solvers.budget import Progress

_POLL = 0.1
_TURNS = threading.Semaphore(2)  # solvers at once, each with a core and about 100 MB
# The answer goes through the file, since the solver itself writes to standard output.
_CHILD = """
import pathlib, pickle, sys, scipy.optimize
file = pathlib.Path(sys.argv[1])
file.write_bytes(pickle.dumps(scipy.optimize.milp(**pickle.loads(file.read_bytes()))))
"""


def solved(problem: dict[str, Any], seconds: float, progress: Progress | None) -> Any:
    """`milp(**problem)` under a time limit. `progress` gets the share of that time used, and may raise to end it."""
    from scipy.optimize import milp

    problem = problem | {"options": {"time_limit": seconds, "mip_rel_gap": 0}}
    if progress is None:
        return milp(**problem)
    while not _TURNS.acquire(timeout=_POLL):
        progress(0)
    try:
        with TemporaryDirectory() as folder:
            (file := Path(folder, "problem")).write_bytes(pickle.dumps(problem))
            _watch([sys.executable, "-c", _CHILD, str(file)], seconds, progress)
            return pickle.loads(file.read_bytes())
    finally:
        _TURNS.release()


def _watch(command: list[str], seconds: float, progress: Progress) -> None:
    started = time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        try:
            while child.returncode is None:
                progress(min((time.monotonic() - started) / (seconds + 1), 1))  # a second to start
                with suppress(subprocess.TimeoutExpired):
                    child.wait(_POLL)
        finally:
            child.kill()
    if child.returncode:
        raise InputError("The exact solver stopped without an answer; try fewer points.")
