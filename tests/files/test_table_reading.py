"""Kinds of table, and the choices that read them. The market is always that of cases/tables/clean.csv."""

import datetime
import io
import random

import openpyxl
import pytest

import gtrank
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.market_table import to_rows
from gtrank.files.markets.choices import Choices
from gtrank.files.markets.reading import read
from gtrank.files.markets.source import from_cells, parse, parse_text
from gtrank.files.opening import open_bytes
from gtrank.files.workbook import write_workbook
from tests.markets import CASES

TABLES = CASES / "tables"
HEAD, DEMAND, ADA, ZOE = "Publisher,Sport,Santé,Money", "Demand,50,30,20", "Ada,0.9,0.5,0.3", "Zoë,0.4,0.8,0.6"
CLEAN = f"{HEAD}/{DEMAND}/{ADA}/{ZOE}"
MARKS = f"{HEAD}/{DEMAND}/Ada,90,50,30/Zoë,40,80,60"
LONG = "Ada,Sport,0.9,50/Ada,Santé,0.5,30/Ada,Money,0.3,20/Zoë,Sport,0.4,50/Zoë,Santé,0.8,30/Zoë,Money,0.6,20"
MARKET = ({"Sport": 0.5, "Santé": 0.3, "Money": 0.2}, {"Ada": (0.9, 0.5, 0.3), "Zoë": (0.4, 0.8, 0.6)})
STOPS = {
    "out-of-5.csv": ("out of", {"scale": 5}),
    "two-tables.xlsx": ("2025", {"sheet": "2025"}),
    "formula-never-calculated.xlsx": ("formula", None),
}


def cells(table):
    return [row.split(",") for row in table.split("/")]


def joined(rows):
    return "/".join(",".join(row) for row in rows)


def turned(table):
    return joined(zip(*cells(table), strict=True))


def with_column(table, place, column):
    return joined([*row[:place], cell, *row[place:]] for row, cell in zip(cells(table), column.split(","), strict=True))


def reading(table, **choices):
    return read(parse_text(table.replace("/", "\n"), "m.csv"), Choices(**choices))


def market(scenario):
    total = sum(topic.demand for topic in scenario.topics)
    return {t.name: round(t.demand / total, 9) for t in scenario.topics}, {
        p.name: p.quality for p in scenario.publishers
    }


def said(found):
    return " ".join(notice.text for notice in found.notices)


def book(change=lambda workbook: None, **sheets):
    workbook, out = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.active)
    for title, table in sheets.items():
        sheet = workbook.create_sheet(title)
        for row in cells(table):
            sheet.append([float(cell) if cell[:1].isdigit() else cell or None for cell in row])
    change(workbook)
    workbook.save(out)
    return parse(out.getvalue(), "m.xlsx")


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("path", sorted(TABLES.rglob("*.*")), ids=lambda path: str(path.relative_to(TABLES)))
def test_the_saved_files(path):
    stops = STOPS if path.parent == TABLES else {"clean.ods": ("save it as xlsx", None)}
    cause, choices = stops.get(path.name, (None, {}))
    if cause:
        with pytest.raises(gtrank.InputError, match=cause):
            gtrank.load(path)
    if choices is not None:
        assert market(gtrank.load(path, **choices)) == MARKET


KINDS = [
    *((CLEAN.replace("Demand", word), word) for word in ("Searches", "Weight", "Nachfrage", "Demande", "Búsquedas")),
    *(
        (f"{CLEAN}/{word},0.65,0.65,0.45", "average")
        for word in ("Avg.", "Overall", "Mittelwert", "Moyenne", "Media", "")
    ),
    *((f"{CLEAN}/{word},1.3,1.3,0.9", "sum") for word in ("Grand Total", "Gesamt", "Suma", "")),
    (f"{HEAD}/Mean,0.65,0.65,0.45/{ADA}/Total,1.3,1.3,0.9/{ZOE}/{DEMAND}", "Mean"),
    (f"{CLEAN}/Total,51.3,31.3,20.9", "sum"),
    (with_column(CLEAN, 1, "Total score,,1.7,1.8"), "sum"),
    (with_column(CLEAN, 2, "Average,100,0.57,0.6"), "average"),
    (with_column(CLEAN, 4, ",100,1.7,1.8"), "sum"),
    (with_column(MARKS, 4, "Average,33,57,60"), "average"),
    (turned(with_column(CLEAN + "/Total,1.3,1.3,0.9", 4, "Total,100,1.7,1.8,3.5")), "rows were read as topics"),
    (turned(CLEAN).replace("Publisher,Demand", "Thema,Gewicht"), "Gewicht"),
    (turned(MARKS).replace("Publisher", ""), "out of 100"),
    (with_column(CLEAN, 0, "ID,,101,205"), "numbers or ranks"),
    (with_column(CLEAN, 0, "Code,,P1,P2"), "Code"),
    (with_column(MARKS, 4, "Rank,,2,1"), "numbers or ranks"),
    (with_column(with_column(CLEAN, 2, "Owner,,Kim,Lee"), 5, "Kommentar,,2024,ask"), "remarks"),
    (with_column(CLEAN, 0, "Notes,,new,old"), "remarks"),
    (with_column(CLEAN, 0, "Region,,North,South"), "remarks"),
    (with_column(CLEAN, 4, "Checked,,2025-03-01,2025-04-01"), "remarks"),
    (with_column(CLEAN, 4, ",,check this,"), "remarks"),
    (f"{HEAD}/{DEMAND}/Dailies/{ADA}/Note: estimated,see below/{ZOE}", "Dailies"),
    (f"{CLEAN}/Source: survey,2025/n =,1200/Respondents,120,130,90", "Respondents"),
    (f"{CLEAN}//Compiled by Kim,2025", "Compiled"),
    (f"Our market/Year,2025/Made by,Kim,,draft//{CLEAN}", "above the header"),
    (f"{HEAD}/,score,score,score/{DEMAND}/{ADA}/{ZOE}", "row 2"),
    (f"Publisher,Topic,Quality,Demand/{LONG}", "long form"),
    (joined([row[2], row[3], row[1], row[0]] for row in cells(f"Outlet,Subject,Score,Searches/{LONG}")), "long form"),
    (f"Who,What,How good,Demand/{LONG}/Source: survey", "long form"),
    (f"{CLEAN}//Key,Meaning/0,useless/1,perfect", "leaving out"),
]


@pytest.mark.parametrize(("table", "notice"), KINDS)
def test_a_kind_of_table_gives_the_market_and_says_how(table, notice):
    for found in (reading(table), *([] if "-0" in table else [read(book(Data=table))])):
        assert found.problem is None
        assert (market(found.scenario), notice in said(found)) == (MARKET, True)


def test_many_kinds_at_once():
    table = with_column(with_column(MARKS, 4, "Total,100,170,180"), 2, "Notes,,à vérifier,")
    data = f"Marché 2025//{table}//Source: enquête".replace(",", ";").replace("/", "\r\n").encode("cp1252")
    found = read(parse(data, "m.csv"))
    assert (market(found.scenario), found.title) == (MARKET, "Marché 2025")
    assert found.choices == Choices(sheet="", swap=False, scale=100, demand="row 4", names=True)
    assert [line.role for line in found.columns] == ["names", "topic", "left out", "topic", "topic", "left out"]
    assert [line.role for line in found.rows] == ["left out", "header", "demand", "publisher", "publisher", "left out"]
    assert found.grid[3] == ("Ada", "90", "à vérifier", "50", "30", "170")


@pytest.mark.parametrize("name", ["Total Film", "Notes on a Scandal", "Demand Media", "Weight Watchers", "Cy", "N"])
def test_a_name_is_data_even_when_it_equals_the_mean(name):
    found = reading(with_column(f"{CLEAN}/{name},0.65,0.65,0.45", 4, f"{name},33.3,0.57,0.6,0.58"))
    assert (found.scenario.publisher_names[2], found.scenario.topic_names[3], found.notices) == (name, name, ())


@pytest.mark.parametrize("row", ["Average,0.66,0.65,0.45", "Total,0.1,0.2,0.3", "Average,1,1,0"])
def test_a_total_that_is_none_is_kept_and_pointed_out(row):
    found = reading(f"{CLEAN}/{row}")
    assert (len(found.scenario.publishers), "was read as a publisher" in said(found)) == (3, True)


@pytest.mark.parametrize(
    ("table", "cause", "choice", "mended"),
    [
        (f"{HEAD}/{DEMAND}/Ada,9,5,3/Zoë,4,8,6", "out of 10 or 100", "scale", {"scale": 10}),
        (CLEAN.replace("0.8", "7"), 'Cell C4 of m.csv (column "Santé") holds "7"', "scale", None),
        (CLEAN.replace("0.8", "85"), '"85"', "scale", None),
        (f"{HEAD}/{DEMAND}/Ada,9,5,3/Zoë,4,85,6", '"85"', "scale", None),
        (f"{HEAD}/{DEMAND}/Ada,18,10,12/Zoë,14,16,12", '"18"', "scale", None),
        (MARKS.replace("80", "0.8"), "other qualities run from 0 to 1", "scale", None),
        (CLEAN.replace("0.8", "O.8"), '"O.8", which is not a number', "drop", None),
        (with_column(CLEAN, 4, "Arts,,0.2,o.4"), "Cell E2", "drop", {"drop": ("Arts",)}),
        (f"{HEAD}/Ada,0.9,#REF!,0.3/Zoë,0.4,#REF!,0.6", "#REF!", "drop", None),
        (with_column(CLEAN, 4, "Staff,,12,40"), "Cell E2", "drop", {"drop": ("e",)}),
        (f"{CLEAN}/Total,1.9,1.3,1.2", "Total", "drop", {"drop": ("5",)}),
        (CLEAN.replace("Demand", "Appetite"), "if this row is the demand", "demand", {"demand": "appetite"}),
        (turned(CLEAN).replace("Demand", "Appetite"), "if this column is", "demand", {"demand": "column B"}),
        (turned(f"{HEAD}/{ADA}/{ZOE}").replace("Publisher", "Topic"), "topics or publishers", "swap", None),
        (
            MARKS.replace("Demand", "Searches") + "/Weight,1,1,1",
            "both named",
            "demand",
            {"demand": "2", "drop": ("5",)},
        ),
        (f"Old/{MARKS.replace('90', '70')}//New/{CLEAN}", '"A1:D5" or "A7:D11"', "sheet", {"sheet": "A7:D11"}),
        (f"{CLEAN}/{MARKS}", "several tables", "sheet", {"sheet": "A1:D4"}),
        (joined([*row, "", *row] for row in cells(CLEAN)), "several tables", "sheet", {"sheet": "F1:I4"}),
        (f"Publisher,Topic,Quality,Demand/{LONG}/Ada,Sport,1,50", "twice", "drop", {"drop": ("row 8",)}),
        (f"Publisher,Topic,Quality,Demand/{LONG[:-2]}25", "one demand in row 4", "drop", None),
        (
            f"Publisher,Topic,Quality,Demand/{LONG.rpartition('/')[0]}",
            '"Zoë" on "Money" is empty',
            "empty_as_zero",
            None,
        ),
        ("Ada,90,50,30/Zoë,40,80,60", "names in a row above", None, None),
    ],
)
def test_doubt_stops_and_names_the_choice(table, cause, choice, mended):
    found = reading(table)
    assert (found.scenario, found.problem.choice) == (None, choice)
    assert cause in found.problem.text
    assert "--" not in found.problem.text
    if mended:
        assert market(reading(table, **mended).scenario) == MARKET


def test_choices_overrule_the_automatic_reading():
    table = f"{CLEAN}/Average,0.65,0.65,0.45"
    assert reading(table, keep=("Average",)).scenario.publisher_names == ("Ada", "Zoë", "Average")
    assert reading(table, drop=("Ada", "C")).scenario.publishers[0].quality == (0.4, 0.6)
    assert reading(table, drop=("Ada",)).scenario.publisher_names == ("Zoë",)
    assert [topic.demand for topic in reading(CLEAN, demand="none").scenario.topics] == [1, 1, 1]
    assert reading(f"{HEAD}/{ADA}/{ZOE}", swap=True).scenario.topic_names == ("Ada", "Zoë")
    assert 'no row or column "Bob"' in reading(CLEAN, drop=("Bob",)).problem.text


@pytest.mark.parametrize("table", [table for table, _ in KINDS])
def test_the_choices_in_force_give_the_same_reading(table):
    source = parse_text(table.replace("/", "\n"))
    assert read(source, read(source).choices).scenario == read(source).scenario


def test_a_table_over_the_limits_is_shown_and_can_be_cut_down():
    rows = [["Publisher", *(f"T{t}" for t in range(60))], *([f"P{p}", *["0.5"] * 60] for p in range(300))]
    found = reading(joined(rows))
    assert "300 publishers and the limit is 50, and 60 topics" in found.problem.text
    assert (len(found.grid), len(found.grid[0])) == (301, 61)
    scenario = reading(joined(rows), drop=tuple(line.id for line in (*found.rows[4:], *found.columns[3:]))).scenario
    assert (scenario.publisher_names, scenario.topic_names) == (("P0", "P1", "P2"), ("T0", "T1"))


def test_what_a_workbook_hides_is_left_out_and_said():
    def hide(workbook):
        workbook["Old"].sheet_state = "hidden"
        workbook["New"].column_dimensions["C"].hidden = True

    source = book(hide, New=with_column(CLEAN, 2, "Arts,5,1,1"), Old=MARKS)
    found = read(source)
    assert (market(found.scenario), "hidden" in said(found), '"Old"' in said(found)) == (MARKET, True, True)
    assert "Arts" in read(source, Choices(keep=("C",))).scenario.topic_names


@pytest.mark.parametrize(("cell", "cause"), [("#DIV/0!", "#DIV/0!"), (datetime.date(1900, 1, 9), "1900-01-09")])
def test_an_error_or_a_date_is_no_number(cell, cause):
    assert cause in read(book(lambda workbook: workbook["Data"].cell(3, 2, cell), Data=MARKS)).problem.text


def test_a_percentage_is_not_divided_by_the_scale():
    def percent(workbook):
        workbook["Data"].cell(3, 2, 0.9).number_format = "0%"

    assert market(read(book(percent, Data=MARKS), Choices(scale=100)).scenario) == MARKET


def test_a_literal_reading_guesses_nothing():
    found = read(from_cells(cells(f"{CLEAN}/Average,0.65,0.65,0.45/Weight,1,1,1")), Choices(literal=True))
    assert (found.scenario.publisher_names[2:], found.notices) == (("Average", "Weight"), ())
    assert "from 0 to 1" in read(from_cells(cells(MARKS)), Choices(literal=True)).problem.text


NASTY = [
    *("Total", "Average", "Notes", "Topic", "Quality", "Demand", "Item", "Publisher", "Demand share", "demand", "ID"),
    *("Demand (readers)", "1", "2", "3", "0.5", "1,234", "a;b;c;d;e;f", "x, y", '"q"', "=1+1", "'=x", "'", "-", "#N/A"),
    *(
        "Source: x",
        "sep=;",
        "a\xa0b",
        "أخبار",
        "新闻",
        "ข่าว",
        "🙂",
        "_x000D_",
        "TRUE",
        "50%",
        "a  b",
        "row 3",
        "a\u2028b",
    ),
]


def nasty_market(rng):
    topics = rng.sample(NASTY, rng.randint(1, 4))

    def numbers():
        return [rng.choice([0, 0, 0.25, 0.5, 0.5, 1, 1e-7, rng.random()]) for _ in topics]

    def publisher(name):
        if rng.random() < 0.15:
            return {"name": name, "items": [{"name": item, "relevance": numbers()} for item in rng.sample(NASTY, 2)]}
        return {"name": name, "quality": numbers()}

    return gtrank.Scenario.from_dict(
        {
            "format": 1,
            "topics": [{"name": name, "demand": rng.choice([0.5, 1, 1.234, 2024, 1e20])} for name in topics],
            "publishers": [publisher(name) for name in rng.sample(NASTY, rng.randint(1, 5))],
        }
    )


def test_whatever_gtrank_writes_opens_whole():
    rng = random.Random(0)
    for turn in range(400):
        scenario = nasty_market(rng)
        assert open_bytes(rows_to_csv(to_rows(scenario)), "m.csv").scenario == scenario
        assert read(from_cells(to_rows(scenario)), Choices(literal=True)).scenario == scenario
        if turn < 80:
            assert (
                open_bytes(write_workbook(scenario, {"More": [["x", "y"], ["z", 0.5]]}), "m.xlsx").scenario == scenario
            )


def test_qualities_that_equal_the_topics_names_are_no_second_header():
    found = reading("Publisher,0.5,0.25/Demand,1,2/Ada,1,1/Zoë,0.5,0.25/Cy,0,0")
    assert found.scenario.publisher_names == ("Ada", "Zoë", "Cy")


def test_a_total_added_to_a_template_is_left_out_or_pointed_out():
    scenario = reading(CLEAN).scenario
    for row, left_out in ((b"Total,1.3,1.3,0.9\r\n", True), (b"Average,0.65,0.65,0.45\r\n", False)):
        opened = open_bytes(rows_to_csv(to_rows(scenario)) + row, "m.csv")
        assert (opened.scenario == scenario, "of the others" in opened.notices[0]) == (left_out, True)


def test_no_table_and_no_choice_makes_a_reading_raise():
    rng = random.Random(1)
    words = ["", "", "", "0.5", "0.5", "1", "7", "85", "1,234", "9%", "Ada", "x", *NASTY[:12]]
    for _ in range(1500):
        width = rng.randint(1, 6)
        rows = [["x"], *([rng.choice(words) for _ in range(rng.choice([0, width, width, width]))] for _ in range(6))]
        source = parse(
            rows_to_csv(rng.sample(rows, 7)[: rng.randint(1, 7)] + [["x"]] * rng.randint(0, 1) + [["1"]]), "m.csv"
        )
        lines = [*"12ABC", "Total", "none"]
        swap, demand, keep, drop = rng.choice([None, True]), *(rng.choice(lines) for _ in range(3))
        for choices in (Choices(), Choices(swap=swap, demand=demand), Choices(keep=(keep,), drop=(drop,), swap=swap)):
            found = read(source, choices)
            assert (found.scenario is None) != (found.problem is None)


def test_a_publisher_may_be_called_traffic():
    table = "Publisher,A,B\nAda,1,0.5\nTraffic,{}\n"
    assert open_bytes(table.format("0.8,0.7").encode(), "m.csv").scenario.publisher_names == ("Ada", "Traffic")
    assert open_bytes(table.format("0.8,0.2").encode(), "m.csv").scenario.topics[1].demand == 0.2
