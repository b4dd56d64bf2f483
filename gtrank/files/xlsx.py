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
from collections.abc import Callable, Sequence
from xml.parsers import expat

from gtrank.basics.errors import InputError, quoted
from gtrank.files.cells import MOST_COLUMNS, Cell, Formula, Percent, Rows, Sheet
from gtrank.files.text import check_size

MOST_SHEETS = 100
# For each byte of the limit on the file: bytes once unpacked, and XML tags and attributes in the parts that are read.
_UNPACKED_RATIO = 20
_MARKUP_RATIO = 1.5
_DEEPEST = 50
_MOST_FORMATS = 1000
_REFERENCE = re.compile(r"([A-Z]{1,3})\d*")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_TRUE = ("1", "true")
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, LookupError, ValueError, EOFError, OSError, RuntimeError)
Attributes = dict[str, str]


class _Package:
    """The zip archive. Each part's markup is counted against one allowance before it is parsed."""

    def __init__(self, data: bytes, name: str, limit: int) -> None:
        self.name, self.archive = name, zipfile.ZipFile(io.BytesIO(data))
        self.bytes, self.markup = limit * _UNPACKED_RATIO, int(limit * _MARKUP_RATIO)
        check_size(sum(entry.file_size for entry in self.archive.infolist()), name, self.bytes, ", unpacked,")

    def _part(self, path: str, subject: str) -> bytes:
        entry = self.archive.getinfo(path)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(path)  # zipfile unpacks the other methods without a bound
        self.bytes -= entry.file_size
        if self.bytes >= 0:
            with self.archive.open(entry) as file:
                content = file.read(entry.file_size)
            if (markup := content.count(b"<") + content.count(b"=")) <= self.markup:
                self.markup -= markup
                return content
        raise InputError(f"{subject} has too many cells or formats, used or empty; copy the table to a new workbook.")

    def walk(
        self,
        path: str,
        start: Callable[[str, Attributes], object],
        end: Callable[[str, str], object] = lambda tag, text: None,
        subject: str = "",
    ) -> None:
        """Call `start(tag, attributes)` and `end(tag, text)` for each element. Tags lose their prefixes."""
        content = self._part(path, subject or self.name)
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
                target = posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/")
                found[link["Id"]] = (link["Type"].rpartition("/")[2], target)

        self.walk(posixpath.join(folder, "_rels", f"{file}.rels"), start)
        return found


class _Book:
    """What the sheets share: their list, the strings, and which styles show a date or a percentage."""

    def __init__(self, package: _Package) -> None:
        self.package, self.from_1904 = package, False
        self.sheets: list[tuple[str, str, bool]] = []
        self.strings: list[str] = []
        self.styles: list[str] = []
        path = dict(package.links("").values())["officeDocument"]
        self.links = package.links(path)
        package.walk(path, self._listed)
        parts = dict(self.links.values())
        if "styles" in parts:
            self._read_styles(parts["styles"])
        if "sharedStrings" in parts:
            self._read_strings(parts["sharedStrings"])

    def _listed(self, tag: str, attributes: Attributes) -> None:
        if tag == "workbookPr" and "date1904" in attributes:
            self.from_1904 = attributes["date1904"] in _TRUE
        elif tag == "sheet":
            link = next((value for key, value in attributes.items() if key.endswith(":id")), "")
            kind, path = self.links.get(link, ("", ""))
            if kind == "worksheet":
                self.sheets.append((attributes["name"], path, attributes.get("state", "visible") != "visible"))
            if len(self.sheets) > MOST_SHEETS:
                raise InputError(f"{self.package.name} has more than {MOST_SHEETS} sheets, which is the limit.")

    def _read_styles(self, path: str) -> None:
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

        def kind(code: str) -> str:
            return "date" if is_date_format(code) else "percent" if "%" in re.sub(r'"[^"]*"|\\.', "", code) else ""

        kinds = {str(number): kind(code) for number, code in BUILTIN_FORMATS.items()}
        section = ""

        def start(tag: str, attributes: Attributes) -> None:
            nonlocal section
            if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
                section = tag
            elif tag == "xf" and section == "cellXfs":
                self.styles.append(kinds.get(attributes.get("numFmtId", ""), ""))
            elif tag == "numFmt" and section == "numFmts" and len(kinds) < _MOST_FORMATS:
                kinds[attributes["numFmtId"]] = kind(attributes.get("formatCode", "")[:255])

        self.package.walk(path, start)

    def _read_strings(self, path: str) -> None:
        runs: list[str] = []

        def end(tag: str, text: str) -> None:
            if tag == "t":
                runs.append(text)
            elif tag == "rPh":  # a guide to pronunciation
                del runs[-1:]
            elif tag == "si":
                self.strings.append(_ESCAPE.sub(lambda found: chr(int(found[1], 16)), "".join(runs)).strip())
                runs.clear()

        self.package.walk(path, lambda tag, attributes: None, end)

    def cell(self, attributes: Attributes, text: str) -> Cell:
        kind = attributes.get("t", "n")
        if kind == "s":
            return self.strings[int(text)]
        if kind == "b":
            return str(text in _TRUE)
        if kind != "n" or not math.isfinite(number := float(text)):
            return text
        index = int(attributes.get("s") or 0)
        style = self.styles[index] if index < len(self.styles) else ""
        if style == "date":
            from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

            return str(from_excel(number, MAC_EPOCH if self.from_1904 else WINDOWS_EPOCH)) if 0 <= number < 2e6 else "#"
        return Percent(number) if style == "percent" else number


class _Cells:
    """Turns the elements of one sheet into rows."""

    def __init__(self, book: _Book, rows: Rows) -> None:
        self.book, self.rows = book, rows
        self.line, self.column, self.hidden, self.text, self.run = 0, -1, False, "", 0
        self.formula: str | None = None
        self.attributes: Attributes = {}
        self.cells: list[Cell] = []
        self.hidden_columns = 0  # one bit a column

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self.attributes, self.text, self.formula = attributes, "", None
            self.column = _column(attributes["r"]) if "r" in attributes else self.column + 1
        elif tag == "row":
            self.line, self.column = int(attributes.get("r", self.line + 1)), -1
            self.hidden = attributes.get("hidden") in _TRUE
        elif tag == "col" and attributes.get("hidden") in _TRUE:
            first, last = (min(max(int(attributes[key]), 1), MOST_COLUMNS + 1) for key in ("min", "max"))
            self.hidden_columns |= max((1 << last) - (1 << first - 1), 0)

    def end(self, tag: str, text: str) -> None:
        if tag in ("v", "t"):
            self.run = len(self.text)
            self.text += text
        elif tag == "c":
            if self.text or self.formula is not None:
                self._place()
        elif tag == "rPh":
            self.text = self.text[: self.run]
        elif tag == "f":
            self.formula = text
        elif tag == "row" and self.cells:
            self.rows.add(self.line, self.cells, self.hidden)
            self.cells = []

    def _place(self) -> None:
        cell: Cell = ""
        if text := self.text.strip():
            cell = self.book.cell(self.attributes, text)
        elif self.formula is not None and self.attributes.get("t") != "str":
            cell = Formula(f"={self.formula}")
        if cell != "":
            self.rows.check_column(self.line, self.column)
            self.cells += [""] * (self.column + 1 - len(self.cells))
            self.cells[self.column] = cell


def _column(reference: str) -> int:
    if not (found := _REFERENCE.fullmatch(reference)):
        raise ValueError(reference)
    number = 0
    for character in found[1]:
        number = number * 26 + ord(character) - ord("A") + 1
    return number - 1


def workbook_sheets(data: bytes, name: str, limit: int, most_rows: int, first: Sequence[str]) -> list[Sheet]:
    """Every worksheet, in order. `limit` bounds the file's bytes and also the cells of all its sheets."""
    try:
        book, sheets, cells_left = _Book(_Package(data, name, limit)), {}, limit
        for title, path, hidden in sorted(book.sheets, key=lambda sheet: (sheet[0] not in first, sheet[2])):
            subject = f"{name} (sheet {quoted(title)})" if len(book.sheets) > 1 else name
            cells = _Cells(book, Rows(subject, most_rows, cells_left))
            try:
                book.package.walk(path, cells.start, cells.end, subject)
            except InputError as error:
                sheets[title] = Sheet(title, hidden=hidden, fault=str(error))
            else:
                columns = frozenset(c for c in range(MOST_COLUMNS) if cells.hidden_columns >> c & 1)
                sheets[title] = Sheet(title, tuple(cells.rows.rows), "", hidden, columns)
                cells_left -= cells.rows.cells
        return [sheets[title] for title in dict.fromkeys(title for title, _, _ in book.sheets)]
    except InputError:
        raise
    except _DAMAGE:
        raise InputError(
            f"{name} is not a readable xlsx workbook; save it again as xlsx, without a password."
        ) from None
