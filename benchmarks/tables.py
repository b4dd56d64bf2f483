"""CPU time and peak memory of opening heavy workbooks, in gtrank and in openpyxl. Each try is stopped after 3 s."""

import subprocess
import sys

from tests.workbooks import HEAVY

READERS = {
    "gtrank": "from gtrank.files.opening import open_bytes\nwork = lambda: open_bytes(data, 'm.xlsx')",
    "openpyxl": (
        "def work():\n"
        "    sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True).worksheets[0]\n"
        "    sheet.reset_dimensions()\n"
        "    sum(1 for row in sheet.values)"
    ),
}
TRY = """
import contextlib, io, resource, signal, sys, time, openpyxl
data = sys.stdin.buffer.read()
{reader}
signal.setitimer(signal.ITIMER_PROF, 3)
start = time.process_time()
with contextlib.suppress(ValueError):
    work()
print(f"{{time.process_time() - start:.2f}} s, {{resource.getrusage(0).ru_maxrss // 1000}} MB")
"""


def main() -> None:
    for kind, make in HEAVY.items():
        data = make()
        for name in sys.argv[1:] or READERS:
            command = [sys.executable, "-c", TRY.format(reader=READERS[name])]
            result = subprocess.run(command, input=data, stdout=subprocess.PIPE, check=False)
            print(f"{kind:16} {name:9} {result.stdout.decode().strip() or 'stopped'}", flush=True)


if __name__ == "__main__":
    main()
