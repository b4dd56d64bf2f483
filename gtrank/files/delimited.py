"""Text with commas, semicolons, tabs or bars between its cells, as a sheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from gtrank.basics.errors import InputError
from gtrank.files.cells import Rows, Sheet
from gtrank.files.csv_export import FORMULA_STARTS
from gtrank.files.numbers import readings

_GUARDED = re.compile(f"^'(?='*[{re.escape(FORMULA_STARTS)}])")
_BLANK_LINES = re.compile(r"[\r\n][\s,;]*[\r\n]")
_LINE_BREAK = re.compile(r"[\r\n]")
_DECLARED = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE = 100_000
_MOST_LINES = 2**20  # as in a spreadsheet, empty ones included


def text_sheet(text: str, name: str, most_cells: int, most_rows: int, delimiter: str = "") -> Sheet:
    if "\0" in text:
        raise InputError(f'{name} is not text that gtrank reads; save it again as "CSV UTF-8" or as xlsx.')
    if not re.search(r"[^\s,;]", text):
        return Sheet("")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise InputError(f"{name} has more than {_MOST_LINES:,} lines, which is the limit.")
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    if not delimiter:
        sample = _BLANK_LINES.sub("\n", text)[:_SAMPLE]
        delimiter = max("\t;,|", key=lambda delimiter: _regularity(sample, name, delimiter))
    rows = Rows(name, most_rows, most_cells)
    for line, cells, written in _split(text, name, delimiter):
        if _LINE_BREAK.search(written.rstrip("\r\n")) or "\n" in cells[-1]:
            _check_quotes(written, line, name, delimiter)
        rows.check_column(line, len(cells) - 1)
        if "'" in written:
            cells = [_GUARDED.sub("", cell) for cell in cells]
        rows.add(line, [cell.strip() for cell in cells])
    return Sheet("", tuple(rows.rows), delimiter)


def _split(text: str, name: str, delimiter: str) -> Iterator[tuple[int, list[str], str]]:
    """Each row that holds anything: its number, its cells, and the text that it was written as."""
    text, start = text + "\n", 0
    file = io.StringIO(text, newline="")
    reader = csv.reader(file, delimiter=delimiter, skipinitialspace=delimiter != " ")
    try:
        for line, cells in enumerate(reader, 1):
            written, start = text[start : file.tell()], file.tell()
            if cells and "".join(cells).strip():
                while not cells[-1].strip():
                    cells.pop()
                yield line, cells, written
    except csv.Error:
        raise InputError(f"Line {reader.line_num} of {name} is too long, or a quote above it is not closed.") from None


def _check_quotes(written: str, line: int, name: str, delimiter: str) -> None:
    """A stray quote does no harm within a line. One that reaches past its line would swallow the rows below."""
    try:
        next(csv.reader([written], delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True))
    except csv.Error:
        raise InputError(
            f"Row {line} of {name} has a quote that is not closed; remove it, or add the closing quote."
        ) from None


def _regularity(sample: str, name: str, delimiter: str) -> int:
    """How well the delimiter gives rows of one width. Rows with numbers count for more than lines of prose."""
    rows = [cells for _, cells, _ in islice(_split(sample, name, delimiter), 50) if len(cells) > 1]
    widths = Counter(map(len, rows))
    return widths.total() + max(widths.values(), default=0) + sum(any(map(readings, cells[:20])) for cells in rows)
