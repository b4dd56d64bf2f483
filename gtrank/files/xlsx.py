"""The cells of an xlsx workbook, plain or strict, in time and memory that follow what the file holds.

Workbook libraries build every row, cell or style that a file declares, and their fast readers do not tell what is
hidden. So the few parts that matter are streamed through expat here. benchmarks/tables.py compares the two ways.
"""

import io
import math
import posixpath
import re
import zipfile
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cache
from urllib.parse import unquote
from xml.parsers import expat

from gtrank.basics.errors import InputError, quoted
from gtrank.files import number_formats
from gtrank.files.cells import MOST_COLUMNS, Cell, ErrorValue, Formula, Money, Percent, Rows, Sheet, WithUnit
from gtrank.files.numbers import readings
from gtrank.files.text import MEGABYTE, check_size
from gtrank.files.units import Unit

MOST_SHEETS = 100
_MOST_UNPACKED = 150 * MEGABYTE
_MOST_SHARED_CELLS = 1_000_000  # a small file can pack many more, and they are slower to read than in text
# XML tags and attributes in the parts that are read: so many for each cell that holds a value, and so many besides.
_MARKUP_OF_A_VALUE = 12
_MOST_OTHER_MARKUP = 1_500_000
_DEEPEST = 50
_MOST_FORMATS = 1000
_LETTERS = re.compile(r"[A-Z]{1,3}")
_RANGE = re.compile(r"([A-Z]+)(\d+):([A-Z]+)(\d+)")
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TRUE, _FALSE = ("1", "true"), ("0", "false")
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, LookupError, ValueError, EOFError, OSError, RuntimeError)
_GENERAL: tuple[number_formats.Kind, Unit] = ("number", Unit())
Attributes = dict[str, str]


class _Package:
    """The zip archive. Each part's markup is counted against one allowance before it is parsed."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name, self.archive = name, zipfile.ZipFile(io.BytesIO(data))
        self.entries = {_part_name(entry.filename): entry for entry in self.archive.infolist()}
        self.bytes, self.markup = _MOST_UNPACKED, _MOST_OTHER_MARKUP
        check_size(sum(entry.file_size for entry in self.archive.infolist()), name, self.bytes, ", unpacked,")

    def _part(self, path: str, rows: Rows | None) -> bytes:
        entry = self.entries[_part_name(path)]
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(path)  # zipfile unpacks the other methods without a bound
        self.bytes -= entry.file_size
        if self.bytes >= 0:
            with self.archive.open(entry) as file:
                content = file.read(entry.file_size)
            markup = content.count(b"<") + content.count(b"=")
            if rows:
                values = (content.count(b"v>") + content.count(b"is>")) // 2
                rows.check_cells(values)
                markup -= _MARKUP_OF_A_VALUE * values
            if markup <= self.markup:
                self.markup -= max(markup, 0)
                return content
        subject = rows.name if rows else self.name
        raise InputError(f"{subject} has too many cells or formats, used or empty; copy the table to a new workbook.")

    def walk(
        self,
        path: str,
        start: Callable[[str, Attributes], object],
        end: Callable[[str, str], object] = lambda tag, text: None,
        rows: Rows | None = None,
    ) -> None:
        """Call `start(tag, attributes)` and `end(tag, text)` for each element. Tags lose their prefixes.

        A sheet's values are counted against the limit of its `rows` first.
        """
        content = self._part(path, rows)
        texts: list[str] = []
        depth = 0

        def opened(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            if (depth := depth + 1) > _DEEPEST:
                raise ValueError(path)
            texts.clear()
            start(tag.rpartition(":")[2] if ":" in tag else tag, attributes)

        def closed(tag: str) -> None:
            nonlocal depth
            depth -= 1
            end(tag.rpartition(":")[2] if ":" in tag else tag, "".join(texts))

        def doctype(*declaration: object) -> None:
            raise ValueError(path)  # entities can be declared only there, and no workbook has one

        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = opened, closed
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = texts.append, doctype
        parser.Parse(content, True)

    def links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and path of each part that a part refers to, by id."""
        folder, file = posixpath.split(path)
        found = {}

        def start(tag: str, link: Attributes) -> None:
            if tag == "Relationship":
                target = posixpath.normpath(posixpath.join(folder, link["Target"].replace("\\", "/")))
                found[link["Id"]] = (link["Type"].rpartition("/")[2], target)

        self.walk(posixpath.join(folder, "_rels", f"{file}.rels"), start)
        return found


class _Book:
    """What the sheets share: their list, the strings, and what each style shows a number as.

    `uncalculated` says that a script wrote it, and left its formulas for the next program to calculate.
    """

    def __init__(self, package: _Package) -> None:
        self.package, self.from_1904, self.uncalculated = package, False, False
        self.sheets: list[tuple[str, str, bool]] = []
        self.strings: list[str] = []
        self.styles: list[tuple[number_formats.Kind, Unit]] = []
        top = dict(package.links("").values())
        self.untouched = self._is_untouched(top.get("core-properties", ""))
        path = top["officeDocument"]
        self.links = package.links(path)
        package.walk(path, self._listed)
        parts = dict(self.links.values())
        if "styles" in parts:
            self._read_styles(parts["styles"])
        if "sharedStrings" in parts:
            self._read_strings(parts["sharedStrings"])

    def _is_untouched(self, path: str) -> bool:
        properties: dict[str, str] = {}
        if _part_name(path) in self.package.entries:
            self.package.walk(path, lambda tag, attributes: None, properties.__setitem__)
        return properties.get("creator", "").startswith("gtrank ") and "lastModifiedBy" not in properties

    def _text(self, stored: str) -> str:
        """`_x000D_` stands for a unit of UTF-16, except from openpyxl, which writes for gtrank and escapes nothing."""
        if self.untouched or "_x" not in stored:
            return stored.strip()
        units = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), stored)
        return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()

    def _listed(self, tag: str, attributes: Attributes) -> None:
        if tag == "workbookPr" and "date1904" in attributes:
            self.from_1904 = attributes["date1904"] in _TRUE
        elif tag == "calcPr":
            self.uncalculated = attributes.get("fullCalcOnLoad") in _TRUE or attributes.get("calcCompleted") in _FALSE
        elif tag == "sheet":
            link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
            kind, path = self.links.get(link, ("", ""))
            if kind == "worksheet":
                title = self._text(attributes["name"])
                self.sheets.append((title, path, attributes.get("state", "visible") != "visible"))
            if len(self.sheets) > MOST_SHEETS:
                raise InputError(f"{self.package.name} has more than {MOST_SHEETS} sheets, which is the limit.")

    def _read_styles(self, path: str) -> None:
        kinds, section = {number: (kind, Unit()) for number, kind in number_formats.BUILT_IN.items()}, ""

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal section
            if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
                section = tag
            elif tag == "xf" and section == "cellXfs":
                self.styles.append(kinds.get(attributes.get("numFmtId", ""), _GENERAL))
            elif tag == "numFmt" and section == "numFmts" and len(kinds) < _MOST_FORMATS:
                code = attributes.get("formatCode", "")[:255]
                kinds[attributes["numFmtId"]] = number_formats.kind_of(code), number_formats.unit_of(code)

        self.package.walk(path, start)

    def _read_strings(self, path: str) -> None:
        runs: list[str] = []

        def end(tag: str, text: str) -> None:
            if tag == "t":
                runs.append(text)
            elif tag == "rPh":  # a guide to pronunciation
                del runs[-1:]
            elif tag == "si":
                self.strings.append(self._text("".join(runs)))
                runs.clear()

        self.package.walk(path, lambda tag, attributes: None, end)

    def cell(self, attributes: Attributes, text: str) -> Cell:
        kind = attributes.get("t", "n")
        if kind == "s":
            return self.strings[int(text)]
        if kind == "b":
            return str(text in _TRUE)
        if kind == "e":
            return ErrorValue(text)
        if kind != "n" or not math.isfinite(number := float(text)):
            return self._text(text)
        index = int(attributes.get("s") or 0)
        style, unit = self.styles[index] if index < len(self.styles) else _GENERAL
        if style == "date":
            from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

            return str(from_excel(number, MAC_EPOCH if self.from_1904 else WINDOWS_EPOCH)) if 0 <= number < 2e6 else "#"
        if style == "percent sign":
            return Percent(Decimal(repr(number)) / 100)
        if style == "percent":
            return Percent(number)
        if style == "money" or unit.multiple:
            shown = Money(number) if style == "money" else WithUnit(number)
            shown.unit = unit
            return shown
        return number


class _Cells:
    """Turns the elements of one sheet into rows."""

    def __init__(self, book: _Book, rows: Rows) -> None:
        self.book, self.rows = book, rows
        self.line, self.column, self.hidden, self.stored = 0, -1, False, ""
        self.runs: list[str] = []
        self.formula: str | None = None
        self.attributes: Attributes = {}
        self.cells: list[Cell] = []
        self.hidden_columns = 0  # one bit a column

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self.attributes, self.stored, self.runs, self.formula = attributes, "", [], None
            self.column = _column(attributes["r"].rstrip("0123456789")) if "r" in attributes else self.column + 1
        elif tag == "row":
            self.line, self.column = int(attributes.get("r", self.line + 1)), -1
            self.hidden = _is_hidden(attributes, "ht")
        elif tag == "col" and _is_hidden(attributes, "width"):
            first, last = (min(max(int(attributes[key]), 1), MOST_COLUMNS + 1) for key in ("min", "max"))
            self.hidden_columns |= max((1 << last) - (1 << first - 1), 0)
        elif tag == "mergeCell" and (corners := _RANGE.fullmatch(attributes.get("ref", ""))):
            self._merge(_column(corners[1]), int(corners[2]), _column(corners[3]), int(corners[4]))

    def end(self, tag: str, text: str) -> None:
        if tag == "v":
            self.stored = text
        elif tag == "c":
            self._place("".join(self.runs).strip() or self.stored.strip())
        elif tag == "t":
            self.runs.append(text)
        elif tag == "rPh":
            del self.runs[-1:]
        elif tag == "f":
            self.formula = text
        elif tag == "row" and self.cells:
            self.rows.add(self.line, self.cells, self.hidden)
            self.cells = []

    def _place(self, text: str) -> None:
        cell = self.book.cell(self.attributes, text) if text else ""
        if self.formula is not None:
            # A script stores 0, or nothing, as the result of every formula.
            is_stand_in = self.book.uncalculated and cell in (0, "", "0")
            if is_stand_in or (not text and self.attributes.get("t") != "str"):
                cell = Formula(f"={self.formula}")
        if cell != "":
            self.rows.check_column(self.line, self.column)
            self.cells += [""] * (self.column + 1 - len(self.cells))
            self.cells[self.column] = cell

    def _merge(self, left: int, top: int, right: int, bottom: int) -> None:
        """A merged cell holds for each of its rows that has other cells, and a row's number for each of its columns.

        Words across columns are a title or the heading of a group, and stay in the first.
        """
        rows = self.rows.rows
        first = bisect_left(rows, top, key=lambda row: row.line)
        end = bisect_right(rows, bottom, key=lambda row: row.line)
        if first == end or rows[first].line != top or (cell := rows[first].cell(left)) == "":
            return
        is_number = not isinstance(cell, str) or readings(cell)
        width = min(right + 1, MOST_COLUMNS) - left if is_number and any(rows[first].cells[:left]) else 1
        for index in range(first, end) if width > 0 else ():
            cells = [*rows[index].cells, *[""] * (left + width - len(rows[index].cells))]
            cells[left : left + width] = [cell] * width
            self.rows.count(max(width, len(cells) - len(rows[index].cells)))
            rows[index] = replace(rows[index], cells=tuple(cells))


def _is_hidden(attributes: Attributes, size: str) -> bool:
    return attributes.get("hidden") in _TRUE or attributes.get(size) in ("0", "0.0")


def _part_name(path: str) -> str:
    """The names of parts are the same in any case. Some Windows programs write them with backslashes."""
    return unquote(path).replace("\\", "/").lstrip("/").lower()


@cache
def _column(letters: str) -> int:
    if not _LETTERS.fullmatch(letters):
        raise ValueError(letters)
    number = 0
    for character in letters:
        number = number * 26 + ord(character) - ord("A") + 1
    return number - 1


def workbook_sheets(data: bytes, name: str, most_rows: int, most_cells: int, first: Mapping[str, int]) -> list[Sheet]:
    """Every worksheet, in order. `first` gives some their limit of cells, and the rest share `most_cells`."""
    try:
        book, sheets, cells_left = _Book(_Package(data, name)), {}, min(most_cells, _MOST_SHARED_CELLS)
        for title, path, hidden in sorted(book.sheets, key=lambda sheet: (sheet[0] not in first, sheet[2])):
            subject = f"{name} (sheet {quoted(title)})" if len(book.sheets) > 1 else name
            cells = _Cells(book, rows := Rows(subject, most_rows, first.get(title, cells_left)))
            try:
                book.package.walk(path, cells.start, cells.end, rows)
            except InputError as error:
                sheets[title] = Sheet(title, hidden=hidden, fault=str(error))
            else:
                columns = frozenset(c for c in range(MOST_COLUMNS) if cells.hidden_columns >> c & 1)
                sheets[title] = Sheet(title, tuple(rows.rows), "", hidden, columns, untouched=book.untouched)
                cells_left -= 0 if title in first else rows.cells
        return [sheets[title] for title in dict.fromkeys(title for title, _, _ in book.sheets)]
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            f"{name} is not a readable xlsx workbook; save it again as xlsx, without a password."
        ) from None
