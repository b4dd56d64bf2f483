"""Tables as people and their programs save them, and what only the user can say about one."""

import json
import random

import pytest
from click.testing import CliRunner

import gtrank
from gtrank.cli import main
from gtrank.files.markets.choices import Choices
from gtrank.files.markets.reading import read
from gtrank.files.markets.source import parse
from tests.files.test_table_reading import (
    ADA,
    CLEAN,
    DEMAND,
    HEAD,
    LONG,
    MARKET,
    MARKS,
    ZOE,
    market,
    reading,
    said,
    turned,
    with_column,
)
from tests.markets import CASES

FOLDER = CASES / "more-tables"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
STOPS = {"unclosed-quote.csv", "out-of-50.csv", "cost-in-money.csv", "formula-cached-as-zero.xlsx"}
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def costs(found):
    assert found.problem is None
    return [publisher.cost for publisher in found.scenario.publishers]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_saved_file_gives_its_market_or_names_the_cause(name):
    if name in STOPS:
        with pytest.raises(gtrank.InputError) as caught:
            gtrank.load(FOLDER / name)
        assert EXPECTED[name]["or_stops_naming"] in str(caught.value).replace(name, "")
        return
    scenario, expected = gtrank.load(FOLDER / name), EXPECTED[name]["market"]
    demand, quality = market(scenario)
    assert (list(demand), list(quality)) == (expected["topics"], expected["publishers"])
    assert list(demand.values()) == pytest.approx(expected["demand"])
    assert [list(row) for row in quality.values()] == expected["quality"]
    assert json.loads(json.dumps([publisher.cost for publisher in scenario.publishers])) == expected["cost"]
    assert scenario.title == ""


@pytest.mark.parametrize(
    "rows",
    [f'"{ADA}/{ZOE}', f'"{ADA}/"{ZOE}', f'"{ADA}/"Zoë",0.4,0.8,0.6', f'{ADA}/Zoë,0.4,0.8,"0.6', f'{ADA},"x/{ZOE}'],
)
def test_a_quote_that_never_closes_stops(rows):
    with pytest.raises(gtrank.InputError, match="has a quote that is not closed"):
        reading(f"{HEAD}/{DEMAND}/{rows}")


def test_quotes_that_swallow_nothing_are_names():
    found = reading(f'{HEAD}/{DEMAND}/"Two/lines",1,1,1/12" Vinyl,1,1,1/"Best" News,1,1,1')
    assert found.scenario.publisher_names == ("Two lines", '12" Vinyl', "Best News")


@pytest.mark.parametrize(("first", "mark"), [("sep=|/", "|"), ('"sep=;"/', ";"), ("SEP=^/", "^"), ("", "|")])
def test_a_separator_may_be_declared(first, mark):
    assert market(reading(first + CLEAN.replace(",", mark)).scenario) == MARKET


@pytest.mark.parametrize("cell", ["９０％", "% 90", "٩٠٪", "٠٫٩", "۰.۹"])
def test_a_number_in_other_digits(cell):
    assert market(reading(CLEAN.replace("0.9", cell)).scenario) == MARKET


@pytest.mark.parametrize(
    "name", ["The Source", "Source", "La Fuente", "The Sample", "Status", "Le Commentaire", "Link", "The Cost"]
)
def test_an_outlet_named_like_a_note_is_an_outlet(name):
    table = MARKS.replace("Ada", name)
    for found in (reading(table), reading(turned(table)), reading(table.replace("50,30/", ",30/"), empty_as_zero=True)):
        assert found.scenario.publisher_names == (name, "Zoë")


@pytest.mark.parametrize("scale", [12.5, 20, 25, 30, 40, 50, 60, 75, 80, 150, 1000])
def test_marks_out_of_any_number_are_asked_about_and_read(scale):
    rows = (",".join([name, *(f"{scale * q:g}" for q in row)]) for name, row in MARKET[1].items())
    table = "/".join([HEAD, DEMAND, *rows])
    assert reading(table).scenario is None
    assert market(reading(table, scale=scale).scenario) == MARKET


@pytest.mark.parametrize("scale", [0, -5, float("nan"), float("inf"), "ten"])
def test_a_scale_must_be_a_number(scale):
    with pytest.raises(gtrank.InputError, match="scale must be a number"):
        gtrank.load(FOLDER / "out-of-50.csv", scale=scale)


@pytest.mark.parametrize("label", ["Cost", "costs", "Kosten", "Coût", "Cost per topic", "Production cost"])
def test_a_row_of_costs_is_each_topics_cost(label):
    for table in (f"{CLEAN}/{label},0.02,,4%", turned(f"{MARKS}/{label},0.02,,4%")):
        assert (market(reading(table).scenario), costs(reading(table))) == (MARKET, [(0.02, 0, 0.04)] * 2)
    assert reading(f"{CLEAN}/{label},0.1,0.2,0.3", keep=(label,)).scenario.publisher_names[2] == label


def test_costs_in_a_row_and_in_a_column_stop():
    assert "both hold the cost" in reading(with_column(CLEAN, 4, "Cost,,0.1,0.1") + "/Cost,0.1,0.2,0.3").problem.text


@pytest.mark.parametrize(
    "label",
    ["Cost ($m)", "Cost in €", "Cost USD", "Kosten [Mio. EUR]", "Cost (000s)", "Cost: Sport (£k)", "Coût (euros)"],
)
def test_a_cost_in_money_stops(label):
    long = "/".join(f"{row},0.5" for row in LONG.split("/"))
    for table in (
        with_column(CLEAN, 4, f"{label},,0.5,0.5"),
        with_column(f"{HEAD}/{ADA}/{ZOE}", 4, f"{label},0.5,0.5"),
        f"{CLEAN}/{label},0.5,0.5,0.5",
        f"Publisher,Topic,Quality,Demand,{label}/{long}",
    ):
        assert "sums of money" in reading(table).problem.text
        assert market(reading(table, drop=(label,)).scenario)[1] == MARKET[1]


def test_a_topics_name_is_no_unit():
    table = with_column(CLEAN, 4, "Cost: Sport,,0.1,0.1")
    for name in ("Euro 2028", "Top 1%", "$ Markets"):
        assert costs(reading(table.replace("Sport", name))) == [(0.1, 0, 0)] * 2


@pytest.mark.parametrize("label", ["Cost (percent)", "Cost (per cent)", "Kosten in Prozent", "Cost %"])
def test_a_heading_may_say_that_costs_are_percentages(label):
    assert costs(reading(with_column(CLEAN, 4, f"{label},,0.5,2"))) == [0.005, 0.02]


def test_she_may_say_that_costs_are_percentages():
    table = with_column(CLEAN, 4, "Cost,,2,0.5%")
    assert reading(table).problem.choice == "percent_costs"
    assert costs(reading(table, percent_costs=True)) == [0.02, 0.005]


def test_empty_cells_are_zero_when_she_says_so():
    rng = random.Random(0)
    for _ in range(300):
        topics = rng.randint(2, 6)
        rows = [[rng.choice([0, 0, 0.25, 0.9]) for _ in range(topics)] for _ in range(rng.randint(2, 6))]
        for place in range(max(topics, len(rows))):  # a name with no number at all is left out, as a heading is
            rows[place % len(rows)][place % topics] = 0.5
        lines = [f"Publisher,{','.join('ABCDEF'[:topics])}", *["Demand" + ",10" * topics] * rng.randint(0, 1)]
        lines += [f"P{i}," + ",".join(str(q or "") for q in row) for i, row in enumerate(rows)]
        found = reading("/".join(lines), empty_as_zero=True)
        assert [list(publisher.quality) for publisher in found.scenario.publishers] == rows


def test_a_table_without_names_stops_until_she_says_so():
    table = "Sport,Santé,Money/50,30,20/0.9,0.5,0.3/0.4,0.8,0.6/Source: our survey"
    assert reading(table).problem.choice == "names"
    assert reading(table, names=False).problem.options == ("row 2",)
    numbered = dict(zip(("Publisher 1", "Publisher 2"), MARKET[1].values(), strict=True))
    assert market(reading(table, names=False, demand="2").scenario) == (MARKET[0], numbered)
    found = reading("Ada,Zoë,Demand/0.9,0.4,50/0.5,0.8,30/0.3,0.6,20", names=False)
    assert market(found.scenario) == ({"Topic 1": 0.5, "Topic 2": 0.3, "Topic 3": 0.2}, MARKET[1])


def test_a_first_row_of_qualities_is_never_the_topics_names():
    for table in ("0.9,0.5,0.3/0.4,0.8,0.6", "90,50,30/40,80,60"):
        assert "names in a row above" in reading(table, names=False).problem.text


def test_a_top_mark_of_80_may_be_full_marks():
    assert reading(f"{HEAD}/{DEMAND}/Ada,80,40,24/Zoë,32,64,48").problem.options == (80, 100)


@pytest.mark.parametrize("first", ["Publisher,News,,Life", ",News,,Life", "#REF!"])
def test_the_headings_of_groups_and_an_error_are_no_title(first):
    scenario = reading(f"{first}/{CLEAN.removeprefix('Publisher')}").scenario
    assert (market(scenario), scenario.title) == (MARKET, "")


def test_numbers_may_be_names():
    assert reading("Firm,A,B/7,1,0/12,0,1", names=True).scenario.publisher_names == ("7", "12")
    for table in ("Firm,A,B/1,1,0/2,0,1", "Firm,A,B/2024,1,0/2030,0,1", "Publisher,A,B/7,1,0/12,0,1"):
        assert reading(table).scenario.topic_names == ("A", "B")


@pytest.mark.parametrize("error", ["#REF!", "#NV", "#NAME?", "#BEZUG!", "Err:502"])
def test_an_error_in_a_csv_is_no_name(error):
    for name in ("Ada", "Sport"):
        assert "a formula's error" in reading(CLEAN.replace(name, error)).problem.text


def test_thousands_beside_a_small_number_stay_in_doubt():
    table = b"Publisher;A;B\nDemand;1,500;20\nAda;90%;50%"
    assert "could mean 1.5 or 1500" in read(parse(table, "m.csv"), Choices()).problem.text
    assert "read as 1500" in said(read(parse(table.replace(b";20\n", b";200\n"), "m.csv")))


def test_the_command_line_and_load_take_the_same_choices(tmp_path):
    (path := tmp_path / "m.csv").write_text("Sport,Health,Cost\n30,,2\n15,24,0.5\n")
    flags, export = [], ["export", str(path), "-o", str(tmp_path / "m.json")]
    for flag in ("--no-names", "--empty-as-zero", "--scale 30", "--percent-costs"):
        assert flag in CliRunner().invoke(main, export + flags).stderr
        flags += flag.split()
    assert CliRunner().invoke(main, export + flags).exit_code == 0
    scenario = gtrank.load(path, names=False, empty_as_zero=True, scale=30, percent_costs=True)
    assert [(p.quality, p.cost) for p in scenario.publishers] == [((1, 0), 0.02), ((0.5, 0.8), 0.005)]
    assert gtrank.load(tmp_path / "m.json") == scenario
