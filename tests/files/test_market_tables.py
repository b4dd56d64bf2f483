import csv
import io

import openpyxl
import pytest

import gtrank
from gtrank.files.csv_export import rows_to_csv, to_csv
from gtrank.files.market_table import to_rows
from gtrank.files.numbers import readings
from gtrank.files.opening import open_bytes
from gtrank.files.workbook import write_workbook
from gtrank.model.edits import add_publisher, changed
from tests.markets import awkward, preset

CLEAN = "Publisher,News,2024\nDemand,1200,800.5\nNA,0.745,0.5\nZoë,1,0.25\n"


def content(text, name="m.csv"):
    scenario = open_bytes(text.encode() if isinstance(text, str) else text, name).scenario
    return scenario.topics, scenario.publishers


def book(*sheets):
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = workbook.create_sheet()
        for row in rows:
            sheet.append(row)
    workbook.save(out)
    return out.getvalue()


def test_the_clean_file():
    topics, publishers = content(CLEAN)
    assert [(t.name, t.demand) for t in topics] == [("News", 1200), ("2024", 800.5)]
    assert [(p.name, p.quality) for p in publishers] == [("NA", (0.745, 0.5)), ("Zoë", (1, 0.25))]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
        CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1\u202f200"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ", "),
        CLEAN.replace("1200", '"1,200"'),
        CLEAN.replace("0.745", "74.5%").replace("0.25", "25 %"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN + "Source: our survey\n",
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Our market,,\n,,\n" + CLEAN,
        "Our market, spring\n" + CLEAN,
        "Our market, spring; draft\n\n" + CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace("\n", ",,\n\n"),
        "," + CLEAN.replace("\n", "\n,"),
        CLEAN.replace("Publisher", ""),
        CLEAN.replace("Demand", "Demand (searches a day)"),
        "Publisher,News,2024\nNA,0.745,0.5\nZoë,1,0.25\n DEMAND ,1200,800.5",
    ],
)
def test_a_file_as_people_save_it(text):
    assert content(text) == content(CLEAN)


def test_a_workbook_as_people_make_it():
    rows = [["Our market"], [], [None, "Publisher", "News", 2024], [None, "NA", 0.745, "0,5"], [None, "Zoë", 1, 0.25]]
    assert content(
        book([["Notes"], ["The data is on the next sheet"]], [*rows, [None, "demand", 1200, 800.5]]), "m.xlsx"
    ) == content(CLEAN)


def test_a_total_is_pointed_out():
    (notice,) = open_bytes(CLEAN.replace("2024", "Total").encode(), "m.csv").notices
    assert notice.startswith('"Total" was read as a topic')


def test_without_a_demand_row_demand_is_equal(tmp_path):
    (tmp_path / "m.csv").write_text(CLEAN.replace("Demand,1200,800.5\n", ""), encoding="utf-8")
    with pytest.warns(UserWarning, match="no row named Demand"):
        assert [topic.demand for topic in gtrank.load(tmp_path / "m.csv").topics] == [1, 1]


@pytest.mark.parametrize(
    ("data", "sentence"),
    [
        (CLEAN.replace("0.745", ""), 'Cell B3 of m.csv (column "News") is empty'),
        (CLEAN.replace(",0.25", ""), "Cell C4"),
        (CLEAN.replace("0.745", "7"), "other qualities run from 0 to 1"),
        (CLEAN.replace("0.745", "NaN"), '"NaN", which is not a number'),
        (CLEAN.replace("Demand", "Appetite"), "if this row is the demand"),
        (CLEAN.replace("1200", "-5"), "cannot be negative"),
        (CLEAN.replace("1200", "60%"), "mixes percentages"),
        (CLEAN.replace("0.745", "0,745"), "any number in row 3 that holds a comma"),
        (CLEAN.replace("Zoë", "NA"), 'Two publishers have the name "NA"'),
        (CLEAN.replace("Zoë", "demand"), "both named like the demand"),
        (CLEAN.replace("Zoë", ""), "Cell A4 of m.csv"),
        (CLEAN.replace("News", ""), "give the topic a name"),
        (CLEAN + "".join(f"P{k},1,1\n" for k in range(49)), "51 publishers and the limit is 50"),
        (CLEAN.partition("\n")[2], "put the topics' names in a row above it"),
        ("P;A;B\nDemand;1.200;3\nAda;1;1\n", "could mean 1.2 or 1200"),
        (bytes(range(256)), "is not text"),
        ("just words\n", "does not hold a market"),
        ("", "is empty"),
    ],
)
def test_what_is_ambiguous_is_named(data, sentence):
    with pytest.raises(gtrank.InputError) as caught:
        content(data)
    assert sentence in str(caught.value)


@pytest.mark.parametrize(("name", "sentence"), [("m.xlsx", "not a readable xlsx"), ("m.xls", "save it as xlsx or CSV")])
def test_a_workbook_that_is_not_one(name, sentence):
    with pytest.raises(gtrank.InputError, match=sentence):
        content(CLEAN, name)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,234", {1234, 1.234}),
        ("0,745", {0.745}),
        ("1.234,5", {1234.5}),
        ("1'000", {1000}),
        ("−5e-1", {-0.5}),
        ("1,2,3", set()),
    ],
)
def test_readings(text, values):
    assert set(readings(text).values()) == values


ROUND_TRIPS = [
    awkward(),
    preset("pollsters", "threshold", 0.125),
    preset("unique-information"),
    add_publisher(preset("recommender")),
    changed(preset("recommender"), ("publishers", 1), {"name": "Demand", "quality": [0.1, 0.2, 0.3]}),
    changed(preset("two-authors"), ("topics", 0, "name"), "Item"),
    changed(changed(preset("two-authors"), ("publishers", 0, "name"), "'=x"), ("title",), "=A1"),
]


@pytest.mark.parametrize("scenario", ROUND_TRIPS)
def test_the_templates_open_again(scenario):
    assert content(rows_to_csv(to_rows(scenario))) == (scenario.topics, scenario.publishers)
    assert open_bytes(write_workbook(scenario, {"Results": [["x"], [0.5]]}), "m.xlsx").scenario == scenario


def test_a_name_that_begins_with_an_equals_sign_stays_text():
    sheet = openpyxl.load_workbook(io.BytesIO(write_workbook(awkward(), {})))["Market"]
    assert (sheet["A6"].value, sheet["A6"].data_type) == ("=1+1", "s")
    text = to_csv({"=head": ["=1+1", "@x", -0.5, None]}).decode("utf-8-sig")
    assert [row[0] for row in csv.reader(io.StringIO(text))] == ["'=head", "'=1+1", "'@x", "-0.5", ""]
