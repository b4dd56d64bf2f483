"""Files made to waste time or memory. The tests count the work done before the refusal, not the time."""

import io
import tomllib
import zipfile
from pathlib import Path

import pytest

from gtrank.basics.errors import InputError
from gtrank.files import cells, delimited, layout, xlsx
from gtrank.files.markets.reading import read
from gtrank.files.markets.source import parse
from gtrank.files.scenario_json import MOST_BYTES
from gtrank.files.tables import read_table
from gtrank.files.text import MEGABYTE
from gtrank.files.workbook import write_workbook
from gtrank.rooms.limits import MOST_PLAYERS, MOST_ROUNDS
from tests.markets import preset
from tests.workbooks import HEAVY, sheet_with, workbook_with


@pytest.fixture
def work(monkeypatch):
    """How many XML elements, rows and grids were handled."""
    counts = {"elements": 0, "rows": 0, "grids": 0}

    def counted(function, key):
        def call(*arguments):
            counts[key] += 1
            return function(*arguments)

        return call

    walk = xlsx._Package.walk
    monkeypatch.setattr(
        xlsx._Package, "walk", lambda self, path, start, *rest: walk(self, path, counted(start, "elements"), *rest)
    )
    monkeypatch.setattr(cells.Rows, "add", counted(cells.Rows.add, "rows"))
    monkeypatch.setattr(layout, "grid_of", counted(layout.grid_of, "grids"))
    return counts


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("empty cells", "too many cells or formats"),
        ("full cells", "cells, which is the limit"),
        ("styles", "too many cells or formats"),
        ("shared strings", "too many cells or formats"),
        ("column XFD", "Cell XFD5 of m.xlsx lies beyond the limit of 500 columns"),
        ("far cell", "Cell XFD1048576"),
        ("zip bomb", "unpacked, is larger"),
        ("entities", "not a readable xlsx"),
        ("nesting", "not a readable xlsx"),
    ],
)
def test_a_heavy_workbook_is_refused_before_the_work(work, kind, cause):
    with pytest.raises(InputError, match=cause):
        parse(HEAVY[kind](), "m.xlsx")
    assert (work["elements"] < 300, work["grids"]) == (True, 0)


@pytest.mark.parametrize("kind", ["huge row number", "merged range"])
def test_what_is_only_declared_costs_nothing(work, kind):
    assert read(parse(HEAVY[kind](), "m.xlsx")).scenario.publisher_names == ("Ada", "Zoë")
    assert (work["elements"] < 300, work["rows"]) == (True, 4)


def test_a_labs_workbook_is_refused_by_its_cells_however_small_the_file(work):
    with pytest.raises(InputError, match="1,000,000 cells"):
        read_table(HEAVY["full cells"](), "m.xlsx", limit=20 * MEGABYTE)
    assert work["rows"] == 0


def test_a_note_far_below_makes_no_rows_between():
    note = '<row r="1048576"><c r="SF1048576" t="inlineStr"><is><t>note</t></is></c></row>'
    found = read(parse(workbook_with(sheet=sheet_with(note)), "m.xlsx"))
    assert (len(found.grid), len(found.grid[0]), found.problem) == (5, 5, None)


@pytest.mark.parametrize("filler", [b"\n", b",", b";;\r\n", b" \t\n"])
def test_a_blank_megabyte_is_never_split(monkeypatch, filler):
    monkeypatch.delattr(delimited, "_split")
    with pytest.raises(InputError, match="is empty"):
        parse(filler * (1_000_000 // len(filler)), "m.csv")


@pytest.mark.parametrize(
    ("data", "cause", "most_rows"),
    [
        (b"1\n" * 500_000, "more than 50,100 rows", 50_101),
        (b"1," * 500_000, "500 columns", 0),
        (b"1," * 499 + b"1\n" + b"1\n" * 12_000, "250,000 cells", 12_001),
        (b"\n" * 2_000_000 + b"1", "1,048,576 lines", 0),
        (b"1" * 50_000_001, "limit of 50 MB", 0),
    ],
    ids=["long", "wide", "sparse", "blank", "large"],
)
def test_too_much_text_is_refused_before_any_grid(work, data, cause, most_rows):
    with pytest.raises(InputError, match=cause):
        parse(data, "m.csv")
    assert (work["rows"], work["grids"]) == (most_rows, 0)


def test_the_moves_of_a_full_room_are_passed_over_on_the_way_to_its_market(work):
    move = f"<row>{'<c><v>1</v></c>' * 13}</row>"
    moves = f"<worksheet><sheetData>{move * MOST_PLAYERS * MOST_ROUNDS}</sheetData></worksheet>"
    small, out = zipfile.ZipFile(io.BytesIO(write_workbook(preset("newsroom"), {"Moves": [["round"]]}))), io.BytesIO()
    with zipfile.ZipFile(out, "w") as full:
        for name in small.namelist():
            full.writestr(name, moves if name.endswith("sheet3.xml") else small.read(name))
    assert len(out.getvalue()) > 10 * MEGABYTE
    assert read(parse(out.getvalue(), "results.xlsx")).scenario == preset("newsroom")
    assert work["rows"] < 100


def test_the_server_takes_as_much_as_the_uploader_states():
    config = tomllib.loads((Path(__file__).parents[2] / ".streamlit/config.toml").read_text(encoding="utf-8"))
    assert config["server"]["maxUploadSize"] * MEGABYTE >= MOST_BYTES
