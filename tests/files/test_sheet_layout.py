import io

import openpyxl

from gtrank.files.workbook import write_workbook
from tests.markets import large, preset


def book(scenario, **sheets):
    return openpyxl.load_workbook(io.BytesIO(write_workbook(scenario, sheets)))


def test_long_text_wraps_in_a_row_that_has_room_for_it():
    rows = [("Item", "Text"), ("Short", "Yes"), ("Latin", "word " * 90), ("Chinese", "字" * 225)]
    sheet = book(preset("newsroom"), Summary=rows)["Summary"]
    assert sheet.row_dimensions[2].height is None
    for row in (3, 4):
        assert sheet.cell(row, 2).alignment.wrap_text
        assert sheet.row_dimensions[row].height / 15 * sheet.column_dimensions["B"].width >= 450


def test_a_column_is_as_wide_as_its_numbers():
    sheet = book(preset("newsroom"), Results=[("N",), (123456789.5,)])["Results"]
    assert sheet.column_dimensions["A"].width > len("123456789.5000")


def test_a_sheet_fits_the_page_and_a_wide_one_repeats_its_names_on_the_next():
    sheets = book(large(3, 30))
    assert all(sheet.sheet_properties.pageSetUpPr.fitToPage for sheet in sheets)
    setups = [(sheet.page_setup.orientation, sheet.page_setup.fitToWidth) for sheet in sheets]
    assert setups == [("landscape", 2), ("portrait", 1)]
    assert (sheets["Market"].print_title_rows, sheets["Market"].print_title_cols) == ("$1:$1", "$A:$A")
