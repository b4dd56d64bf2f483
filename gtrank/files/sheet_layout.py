"""Widths, heights and page setup, so that a sheet shows and prints all of its text."""

import math
import textwrap
import unicodedata
from typing import Any

# Widths are in digits of the default font, as xlsx counts them, and heights in points.
_NARROWEST, _PADDING = 6, 2
_WIDEST_HEADING = 12
_WIDEST_NAME, _WIDEST_SENTENCE = 45, 80
_PORTRAIT, _LANDSCAPE = 125, 200  # what a page holds once it is shrunk to about two thirds
_LINE, _TALLEST = 15, 409
_MARGIN = 0.5  # inches


def lay_out(sheet: Any) -> None:
    """For an openpyxl sheet whose first row holds the headings. Those and the first column repeat on every page."""
    from openpyxl.styles import Alignment, Font
    from openpyxl.worksheet.page import PageMargins

    columns = list(sheet.columns)
    widest = _WIDEST_SENTENCE if len(columns) <= 2 else _WIDEST_NAME
    widths = [_width(column, widest) for column in columns]
    for column, width in zip(columns, widths, strict=True):
        sheet.column_dimensions[column[0].column_letter].width = width + _PADDING
    wrapped, bold = Alignment(wrap_text=True, vertical="top"), Font("Calibri", 11, bold=True)
    for row in sheet.rows:
        lines = max(_lines(cell.value, width) for cell, width in zip(row, widths, strict=True))
        if lines > 1:
            sheet.row_dimensions[row[0].row].height = min(lines * _LINE, _TALLEST)
            for cell in row:
                cell.alignment = wrapped
    for heading, *cells in columns:
        is_numeric = all(not isinstance(cell.value, str) for cell in cells)
        heading.font = bold
        heading.alignment = Alignment("right" if is_numeric else "left", "bottom", wrap_text=True)
    sheet.freeze_panes = "A2"

    total = sum(widths) + _PADDING * len(widths)
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.orientation = "portrait" if total <= _PORTRAIT else "landscape"
    sheet.page_setup.fitToWidth, sheet.page_setup.fitToHeight = math.ceil(total / _LANDSCAPE), 0
    sheet.page_margins = PageMargins(left=_MARGIN, right=_MARGIN)
    sheet.print_title_rows, sheet.print_title_cols = "1:1", "A:A"
    sheet.print_options.gridLines = True
    sheet.oddHeader.left.text, sheet.oddHeader.right.text = "&A", "&P"  # the sheet's name, and the page's number


def _width(column: tuple[Any, ...], widest: int) -> int:
    """A heading wraps sooner than the cells under it, but not within a word."""
    heading, *texts = (_spaced(_shown(cell)) for cell in column)
    needs = (_NARROWEST, min(len(heading), _WIDEST_HEADING), *map(len, heading.split()), *map(len, texts))
    return min(max(needs), widest)


def _shown(cell: Any) -> str:
    if isinstance(cell.value, float):
        decimals = cell.number_format.partition(".")[2]
        return f"{cell.value:.{len(decimals)}f}" if decimals else f"{cell.value:.9g}"
    return "" if cell.value is None else str(cell.value)


def _spaced(text: str) -> str:
    """With each East Asian character twice, as it takes the room of two."""
    return text if text.isascii() else "".join(c + c if unicodedata.east_asian_width(c) in "WF" else c for c in text)


def _lines(value: object, width: int) -> int:
    if not isinstance(value, str) or len(text := _spaced(value)) <= width:
        return 1
    return len(textwrap.wrap(text, width))
