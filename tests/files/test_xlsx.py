"""What the xlsx format allows, beyond what one program writes."""

import io

import openpyxl
import pytest

from gtrank.files.markets.reading import read
from gtrank.files.markets.source import parse
from gtrank.files.number_formats import BUILT_IN, kind_of
from gtrank.files.workbook import write_workbook
from tests.files.test_table_reading import CLEAN, MARKET, book, market, reading, with_column
from tests.workbooks import part, sheet_with, workbook_with

KINDS = {
    "number": [
        "General",
        "G/標準",
        "0.00E+00",
        "##0.0e+0",
        "0_%",
        "0*%",
        "[Red]0.0",
        '0 "days"',
        "[$-409]0",
        "@",
        "# ?/?",
    ],
    "date": ["d-mmm", 'yyyy"年"m"月"', '[$-411]ggge"年"', "[$-404]e", "aaa", "[h]", "mm:ss.0", "[$-F800]dddd", "d/m;@"],
    "percent": ["0%", "0.0%;[Red]-0.0%", "0\\ %"],
    "percent sign": ['0.0"%"', "0\\%", '0" %"', '0"％"'],
    "money": ['"$"0.00', "$#,##0", "[$€-407]0.00", "0.00\\ [$CHF]", '0.0"円"', "\\£0"],
}


def with_row(name, number="<c><v>1</v></c>", **parts):
    row = f'<row r="5">{name}{number}<c><v>1</v></c><c><v>1</v></c></row>'
    return read(parse(workbook_with(sheet=sheet_with(row), **parts), "m.xlsx"))


def inline(text):
    return f'<c t="inlineStr"><is><t>{text}</t></is></c>'


@pytest.mark.parametrize(("code", "kind"), [(code, kind) for kind, codes in KINDS.items() for code in codes])
def test_what_a_number_format_shows(code, kind):
    assert kind_of(code) == kind


def test_the_built_in_formats_agree_with_their_codes():
    for number, code in openpyxl.styles.numbers.BUILTIN_FORMATS.items():
        assert BUILT_IN.get(str(number), "number") == kind_of(code)


@pytest.mark.parametrize("number", [27, 31, 36, 50, 56, 58, 71, 81])
def test_an_east_asian_date_is_no_number(number):
    styles = f'<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="{number}"/></cellXfs></styleSheet>'
    assert "1900-01-09" in with_row(inline("Cy"), '<c s="1"><v>9</v></c>', styles=styles).problem.text


@pytest.mark.parametrize(
    ("stored", "name"),
    [
        ("Two_x000D_\nlines", "Two lines"),
        ("_x65B0__x805e_", "新聞"),
        ("_xD83D__xDE00_", "😀"),
        ("_x005F_x0041_", "_x0041_"),
    ],
)
def test_escapes_in_every_kind_of_string(stored, name):
    for cell in (inline(stored), f'<c t="str"><f>A1</f><v>{stored}</v></c>'):
        assert with_row(cell).scenario.publisher_names[2] == name
    shared = with_row(inline("Cy"), strings=part("strings").replace("Ada", stored))
    assert shared.scenario.publisher_names[0] == name


@pytest.mark.parametrize("error", ["#N/A", "#GETTING_DATA"])
def test_an_error_is_no_name(error):
    assert "a formula's error" in with_row(f'<c t="e"><v>{error}</v></c>').problem.text


def test_a_formula_that_was_calculated_may_be_zero():
    assert with_row(inline("Cy"), "<c><f>1-1</f><v>0</v></c>").scenario.publishers[2].quality == (0, 1, 1)


def test_a_cost_shown_as_money_stops():
    def change(workbook):
        workbook["Data"]["E3"].number_format = '"$"0.00'

    assert "sums of money" in read(book(change, Data=with_column(CLEAN, 4, "Cost,,0.5,0.5"))).problem.text


def test_a_merged_cell_counts_for_all_that_it_covers():
    def merge(workbook):
        for cells in ("A1:F1", "B5:D5", "E4:E6", "F4:F5"):
            workbook["Data"].merge_cells(cells)

    table = "Our market/Publisher,A,B,C,Cost,Boost/Demand,1,1,1/Ada,1,1,0,0.02,0.3/Ben,0.5/Cy,0,0,1"
    scenario = read(book(merge, Data=table)).scenario
    found = [(p.quality, p.cost, p.boost) for p in scenario.publishers]
    assert found == [((1, 1, 0), 0.02, 0.3), ((0.5, 0.5, 0.5), 0.02, 0.3), ((0, 0, 1), 0.02, 0)]
    assert scenario.title == "Our market"


def test_a_row_of_no_height_is_hidden():
    row = f'<row r="5" ht="0">{inline("Old")}{"<c><v>1</v></c>" * 3}</row>'
    assert market(read(parse(workbook_with(sheet=sheet_with(row)), "m.xlsx")).scenario) == MARKET


def test_a_row_of_costs_added_to_a_template_is_no_publisher():
    workbook = openpyxl.load_workbook(io.BytesIO(write_workbook(reading(CLEAN).scenario, {})))
    workbook["Market"].append(["Cost", 0.02, 0.03, 0.04])
    workbook.properties.lastModifiedBy = ""
    workbook.save(out := io.BytesIO())
    scenario = read(parse(out.getvalue(), "m.xlsx")).scenario
    assert [publisher.cost for publisher in scenario.publishers] == [(0.02, 0.03, 0.04)] * 2


def test_a_publisher_named_cost_comes_back():
    scenario = reading(f"{CLEAN}/Cost,0.1,0.2,0.3", keep=("Cost",)).scenario
    assert read(parse(write_workbook(scenario, {}), "m.xlsx")).scenario == scenario
