"""Widths, heights and page setup, so that a sheet shows and prints all of its text."""

import math
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import repeat, zip_longest
from typing import Any, Literal

# Widths are in digits of the default font, as xlsx counts them, and heights in points.
_NARROWEST, _PADDING = 6, 2
_WIDEST_HEADING = 12
_WIDEST_NAME, _WIDEST_SENTENCE = 45, 80
_PORTRAIT, _LANDSCAPE = 125, 200  # what a page holds once it is shrunk to about two thirds
_LINE, _TALLEST = 15, 409
_MARGIN = 0.5  # inches
Place = Literal["plain", "wrapped", "over text", "over numbers"]  # the last two are headings


class Layout:
    """Of a write-only openpyxl sheet that will get these rows. The first holds the headings.

    Those and the first column repeat on every page. Numbers show so many `decimals`, or else as many as they need.
    """

    def __init__(self, sheet: Any, rows: Sequence[Sequence[object]], decimals: int | None) -> None:
        from openpyxl.utils import get_column_letter

        columns = list(zip_longest(*rows))
        widest = _WIDEST_SENTENCE if len(columns) <= 2 else _WIDEST_NAME
        self._sheet, self._rows = sheet, rows
        self._widths = [_width(column, widest, decimals) for column in columns]
        self._headings: list[Place] = [
            "over text" if any(cell and isinstance(cell, str) for cell in column[1:]) else "over numbers"
            for column in columns
        ]
        for number, width in enumerate(self._widths, 1):
            sheet.column_dimensions[get_column_letter(number)].width = width + _PADDING
        sheet.freeze_panes = "A2"
        _set_up_page(sheet, sum(self._widths) + _PADDING * len(columns))

    def start_row(self, number: int) -> Iterable[Place]:
        """Sets the height of a row, counted from 1, just before it is written. Gives its cells' places."""
        self._sheet.row_dimensions.clear()
        lines = max(map(_lines, self._rows[number - 1], self._widths), default=1)
        if lines > 1:
            self._sheet.row_dimensions[number].height = min(lines * _LINE, _TALLEST)
        return self._headings if number == 1 else repeat("wrapped" if lines > 1 else "plain")


def dress(cell: Any, place: Place) -> None:
    from openpyxl.styles import Alignment, Font

    if place == "wrapped":
        cell.alignment = Alignment(wrap_text=True, vertical="top")
    elif place != "plain":
        cell.font = Font("Calibri", 11, bold=True)
        cell.alignment = Alignment("right" if place == "over numbers" else "left", "bottom", wrap_text=True)


def _set_up_page(sheet: Any, total: int) -> None:
    from openpyxl.worksheet.page import PageMargins

    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.orientation = "portrait" if total <= _PORTRAIT else "landscape"
    sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = math.ceil(total / _LANDSCAPE), 0
    sheet.page_margins = PageMargins(left=_MARGIN, right=_MARGIN)
    sheet.print_title_rows, sheet.print_title_cols = "1:1", "A:A"
    sheet.print_options.gridLines = True
    sheet.oddHeader.left.text, sheet.oddHeader.right.text = "&A", "&P"  # the sheet's name, and the page's number


def _width(column: tuple[object, ...], widest: int, decimals: int | None) -> int:
    """A heading wraps sooner than the cells under it, but not within a word."""
    heading, *texts = (_spaced(_shown(cell, decimals)) for cell in column)
    needs = (_NARROWEST, min(len(heading), _WIDEST_HEADING), *map(len, heading.split()), *map(len, texts))
    return min(max(needs), widest)


def _shown(value: object, decimals: int | None) -> str:
    if isinstance(value, float):
        return f"{value:.{decimals}f}" if decimals else f"{value:.9g}"
    return "" if value is None else str(value)


def _spaced(text: str) -> str:
    """With each East Asian character twice, as it takes the room of two."""
    return text if text.isascii() else "".join(c + c if unicodedata.east_asian_width(c) in "WF" else c for c in text)


def _lines(value: object, width: int) -> int:
    if not isinstance(value, str) or len(text := _spaced(value)) <= width:
        return 1
    return len(textwrap.wrap(text, width))
