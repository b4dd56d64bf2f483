"""The size of interactive pages, and the time from the command to the file. Run `python -m benchmarks.explorable`."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gtrank

OPENING = Path(gtrank.__file__).parent / "content" / "presets" / "newsroom.json"
TWO = ("--slider", "randomness", "--slider", "demand:Health")
CASES = ((), ("--view", "robustness"), ("--slider", "demand:Health"), ("--rankers",), TWO)

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "page.html"
        for flags in CASES:
            start, arguments = time.perf_counter(), ["explorable", str(OPENING), "-o", str(output), *flags]
            subprocess.run([sys.executable, "-m", "gtrank", *arguments], check=True, capture_output=True)
            seconds, size = time.perf_counter() - start, output.stat().st_size / 1000
            print(f"{' '.join(flags) or 'As it is':50} {size:6.0f} kB {seconds:5.1f} s")
