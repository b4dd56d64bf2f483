import io

import numpy as np
import openpyxl
import pytest

from gtrank.basics.errors import InputError
from gtrank.files import tables
from gtrank.labs.duels import upload
from gtrank.labs.duels.upload import read_datasets

ROWS = [(f"Flat {n}", 40 + 2.5 * n, 900 + n * n) for n in range(10)]
CLEAN = "Name,Area,Rent\n" + "".join(f"{name},{area},{rent}\n" for name, area, rent in ROWS)
COLUMNS = {"Area": [row[1] for row in ROWS], "Rent": [row[2] for row in ROWS]}


def read(text):
    return read_datasets({"rents.csv": text.encode()})[""]


def values(dataset):
    return {name: list(column) for name, column in dataset.columns.items()}


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "Rents in May\n\n" + CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n"),
        CLEAN + "Total,512.5,9285\nSource: our survey\n",
        "".join(f"{n - 1 if n else ''},{line}\n" for n, line in enumerate(CLEAN.splitlines())),
        "Area,Rent\n" + "".join(f"{area} m2,£{rent}\n" for _, area, rent in ROWS),
        "Rating,Area,Rent\n" + "".join(f"Average,{area},{rent}\n" for _, area, rent in ROWS),
    ],
    ids=["clean", "continental", "total and note", "unnamed index", "units", "a category named like a total"],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert values(read(text)) == COLUMNS


def test_a_workbook_reads_like_csv():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("Name", "Area", "Rent"), *ROWS]:
        book.active.append(row)
    book.create_sheet("Notes").append(["Made up"])
    book.copy_worksheet(book.active)["C2"] = 1
    book.save(file)
    first, second = read_datasets({"rents.xlsx": file.getvalue()}).values()
    assert (values(first), second.columns["Rent"][0]) == (COLUMNS, 1)
    assert 'Sheet "Notes" is left out' in first.notes[-1]


def test_what_is_set_aside_is_named():
    notes = " ".join(read(CLEAN + "Total,512.5,9285\n").notes)
    assert "row 12" in notes
    assert '"Name"' in notes


def test_rows_with_gaps_are_left_out_and_the_rest_are_split():
    sample = read(CLEAN + "Loft,,1\nBarn,3,NA\n").sample(["Area"], "Rent", 0.3, seed=0)
    assert (sample.rows_left_out, sample.training) == (2, 7)
    assert sorted(map(tuple, np.c_[sample.inputs, sample.target])) == [row[1:] for row in ROWS]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CLEAN.replace("42.5", "4z.5"), r'Cell B3 of rents.csv \(column "Area"\) holds "4z.5"'),
        ("".join(f"{n},{n * n}\n" for n in range(10)), "add a first row that names the columns"),
        (CLEAN.replace("Rent", "Area"), '2 columns named "Area"'),
        (CLEAN.replace(",90", ",$90").replace(",9", ",£9"), "each in one unit"),
        ("Area,Rent\n1,2\n", "at least 8 rows"),
        ("Area,Rent\n" + "1,\n" * 9 + "2,3\n", 'most gaps is "Rent"'),
    ],
)
def test_a_table_that_cannot_be_used_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text).sample(["Area"], "Rent", 0.3, seed=0)


@pytest.mark.parametrize(
    ("usual", "negative"),
    [("{}", "(1,200)"), ("${}", "($1,200)"), ("${}", "$ (1,200.00)"), ("{} €", "(1 200 €)"), ("£{}", "-£1,200")],
)
def test_brackets_make_a_negative(usual, negative):
    text = "Area,Rent\n" + "".join(f"{area},{usual.format(rent)}\n" for _, area, rent in ROWS) + f'1,"{negative}"\n'
    assert values(read(text))["Rent"] == [*COLUMNS["Rent"], -1200]


def test_a_doubtful_cell_is_quoted_as_it_was_typed():
    dataset = read("Area,Rent\n" + "1,2\n" * 9 + '1,"(1,200)"\n')
    assert 'holds "(1,200)", which could mean -1.2 or -1200' in dataset.faults["Rent"]


@pytest.mark.parametrize("heading", ["ID", "flat_id", "FlatId", "No.", "#", "Unnamed: 0"])
def test_a_column_that_numbers_the_rows_is_used_only_when_chosen(heading):
    dataset = read(f"Area,Rent,{heading}\n" + "".join(f"{a},{r},{n}\n" for n, (_, a, r) in enumerate(ROWS)))
    assert dataset.chosen(None, None) == (["Area"], "Rent", [])
    assert dataset.chosen([2], 0) == dataset.chosen([heading], "Area") == ([heading], "Area", [])
    assert heading in dataset.notes[0]


def test_rows_are_copied_once_however_many_columns_have_a_unit(monkeypatch):
    made = []
    monkeypatch.setattr(upload, "Row", lambda *parts: made.append(1) or tables.Row(*parts))
    dataset = read(",".join(f"c{n}" for n in range(500)) + ("\n" + ",".join(["$5"] * 500)) * 10)
    assert (len(made), values(dataset)["c499"]) == (10, [5] * 10)


def test_too_many_rows_are_refused_before_any_is_studied(monkeypatch):
    monkeypatch.setattr(upload, "table_of", None)
    for rows, limit in ((10_000_000, "5 MB"), (60_000, "50,000 rows")):
        with pytest.raises(InputError, match=limit):
            read("1\n" * rows)
