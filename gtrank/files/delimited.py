"""Text with commas, semicolons or tabs between its cells, as a sheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from gtrank.basics.errors import InputError
from gtrank.files.cells import Cell, Rows, Sheet
from gtrank.files.csv_export import FORMULA_STARTS
from gtrank.files.numbers import readings

_GUARDED = re.compile(f"^'(?='*[{re.escape(FORMULA_STARTS)}])")
_BLANK_LINES = re.compile(r"[\r\n][\s,;]*[\r\n]")
_SAMPLE = 100_000


def text_sheet(text: str, name: str, most_cells: int, most_rows: int, delimiter: str = "") -> Sheet:
    if "\0" in text:
        raise InputError(f'{name} is not text that gtrank reads; save it again as "CSV UTF-8" or as xlsx.')
    if not re.search(r"[^\s,;]", text):
        return Sheet("")
    text = re.sub(r"\Asep=.(?=[\r\n])", "", text)
    if not delimiter:
        sample = _BLANK_LINES.sub("\n", text)[:_SAMPLE]
        delimiter = max("\t;,", key=lambda delimiter: _regularity(sample, name, delimiter))
    rows = Rows(name, most_rows, most_cells)
    for line, cells in _split(text, name, delimiter):
        rows.check_column(line, len(cells) - 1)
        unguarded: list[Cell] = [_GUARDED.sub("", cell).strip() if cell else cell for cell in cells]
        rows.add(line, unguarded)
    return Sheet("", tuple(rows.rows), delimiter)


def _split(text: str, name: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for line, cells in enumerate(reader, 1):
            if cells and "".join(cells).strip():
                while not cells[-1].strip():
                    cells.pop()
                yield line, cells
    except csv.Error:
        raise InputError(f"Line {reader.line_num} of {name} is too long, or a quote above it is not closed.") from None


def _regularity(sample: str, name: str, delimiter: str) -> int:
    """How well the delimiter gives rows of one width. Rows with numbers count for more than lines of prose."""
    rows = [cells for _, cells in islice(_split(sample, name, delimiter), 50) if len(cells) > 1]
    widths = Counter(map(len, rows))
    return widths.total() + max(widths.values(), default=0) + sum(any(map(readings, cells[:20])) for cells in rows)
