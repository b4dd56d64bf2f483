"""Version 0.1.0, served from git's history, so that a benchmark can time it in the same run."""

import io
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path

_COMMIT = "652d3f3"
_CHECKOUT = Path(__file__).parent.parent


def versions() -> Iterator[tuple[str, Path]]:
    """A name, and the folder in which to start a server of that version."""
    yield "This version", _CHECKOUT
    archive = subprocess.run(["git", "archive", _COMMIT], cwd=_CHECKOUT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        yield "Version 0.1.0", Path(folder)
