"""Small workbooks that declare or unpack to a great deal, for the tests and benchmarks of limits."""

import io
import re
import zipfile
from pathlib import Path

BASE = Path(__file__).parent / "cases/tables/libreoffice/hidden-row.xlsx"
PARTS = {"sheet": "xl/worksheets/sheet1.xml", "styles": "xl/styles.xml", "strings": "xl/sharedStrings.xml"}


def part(key):
    with zipfile.ZipFile(BASE) as archive:
        return archive.read(PARTS[key]).decode()


def sheet_with(rows="", after=""):
    """The clean market, with more rows and more elements after them."""
    return re.sub(r'<row r="5".*</sheetData>', f"{rows}</sheetData>{after}", part("sheet"))


def workbook_with(**parts):
    out, changed = io.BytesIO(), {PARTS[key]: text for key, text in parts.items()}
    with zipfile.ZipFile(BASE) as base, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in base.namelist():
            archive.writestr(name, changed.get(name) or base.read(name))
    return out.getvalue()


def _number_in_xfd(row):
    return f'<row r="{row}"><c r="XFD{row}"><v>1</v></c></row>'


HEAVY = {
    "huge row number": lambda: workbook_with(sheet=sheet_with('<row r="2000000000"/>')),
    "merged range": lambda: workbook_with(
        sheet=sheet_with(after='<mergeCells><mergeCell ref="A9:XFD1048576"/></mergeCells>')
    ),
    "empty cells": lambda: workbook_with(sheet=sheet_with(f"<row>{'<c/>' * 3_000_000}</row>")),
    "full cells": lambda: workbook_with(sheet=sheet_with(f"<row>{'<c><v>1</v></c>' * 400}</row>" * 10_000)),
    "styles": lambda: workbook_with(styles=part("styles").replace("</cellXfs>", "<xf/>" * 3_000_000 + "</cellXfs>")),
    "shared strings": lambda: workbook_with(strings=part("strings").replace("</sst>", "<si/>" * 3_000_000 + "</sst>")),
    "column XFD": lambda: workbook_with(sheet=sheet_with("".join(map(_number_in_xfd, range(5, 10_000))))),
    "far cell": lambda: workbook_with(sheet=sheet_with(_number_in_xfd(1_048_576))),
    "zip bomb": lambda: workbook_with(sheet=sheet_with(" " * 151_000_000)),
    "entities": lambda: workbook_with(sheet='<!DOCTYPE w [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><w>&b;</w>'),
    "nesting": lambda: workbook_with(sheet="<a>" * 1_000_000),
}
