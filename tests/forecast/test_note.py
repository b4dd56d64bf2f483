"""The note, its workbook, the saved file and the command."""

import io
import json
import re
from html import unescape

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner

import gtrank
from gtrank.analysis.forecast.remedies import compare
from gtrank.cli import main
from gtrank.content.catalogue import forecast_sample
from gtrank.files.forecast_file import open_forecast, write_forecast
from gtrank.files.visits.opening import open_visits
from gtrank.files.visits.writing import write_visits_workbook
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Change, Plan, Remedy
from gtrank.report.forecast import amounts, note, sentences
from tests.forecast.reference import random_table
from tests.forecast.test_analysis import TWO
from tests.forecast.test_model import CASES, assert_same

SAMPLE = forecast_sample()
NEWS, SHOP = (CASES / "forecast" / f"{name}.csv" for name in ("news", "shop-visits-only"))
MIXED = Remedy(name="Mix", answer_credit=0.25, flatten=0.15, prominence=(("Small", 1.35),), support=(("Small", 120),))
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def findings(table, plan):
    return note.Findings.of(compare(table, plan))


def first_page(html):
    text = unescape(re.sub("<[^>]*>", " ", re.search('<section id="summary".*?</section>', html, re.S)[0]))
    return " ".join(text.split())


def run(*arguments):
    return CliRunner().invoke(main, ["forecast", *map(str, arguments)])


@pytest.mark.parametrize(
    ("table", "plan"),
    [
        (SAMPLE.table, SAMPLE.plan),
        (SAMPLE.table, Plan()),
        (SAMPLE.table, Plan(change=Change(answer_share=1), remedies=(Remedy(name="Nothing yet"),))),
        (random_table(np.random.default_rng(5), 30, 3), Plan(change=Change(answer_share=0.3), remedies=(MIXED,))),
        (SHOP, Plan(change=Change(prominence=(("House Brand", 5),)), remedies=(Remedy(name="Dice", flatten=0.3),))),
        (
            SHOP,
            Plan(
                change=Change(answer_share=0.2, prominence=(("House Brand", 1),)),
                remedies=(Remedy(name="Pay", answer_credit=1),),
            ),
        ),
    ],
)
def test_page_one_has_no_jargon_and_no_bare_decimal(table, plan):
    page = first_page(note.note(findings(table if isinstance(table, Outlets) else open_visits(table).table, plan)))
    assert not re.findall(r"(?i)softmax|PRP|equilibri|payoff|θ|fidelity|\bnan\b|\binf\b|(?-i:None)", page)
    assert not re.findall(r"(?<![€\d.,])\d+\.\d+(?![\d%km]| million| billion)", page)
    assert "What would change the answer" in page


def test_the_sentences_say_what_was_worked_out_by_hand():
    plan = Plan(change=Change(answer_share=0.2), remedies=(Remedy(name="Credit", answer_credit=1),))
    assert sentences.three_sentences(compare(TWO, plan)) == (
        "If AI answers take 20% of visits, Town Crier can no longer cover its costs, by £2.50.",
        "If nothing is done, 1 outlet is likely to close (Town Crier), and readers lose 6.9% of what they get today.",
        "Judged by what readers get, “Credit” helps: with it no outlet is likely to close, readers get as much as "
        "today, and the platform's bill is £20.",
    )


@pytest.mark.parametrize(
    ("currency", "value", "long", "short"),
    [
        ("€", 232_800, "€233,000", "€233k"),
        ("£", -999_600, "−£1 million", "−£1m"),
        ("CHF", 2.5e9, "2.5 billion CHF", "2.5bn CHF"),
    ],
)
def test_money_is_in_her_currency(currency, value, long, short):
    table = TWO.model_copy(update={"currency": currency})
    assert [" ".join(amounts.money(table, value, form).split()) for form in (False, True)] == [long, short]


def test_names_stay_text_and_the_workbook_opens_as_the_same_forecast(tmp_path):
    names = ("<script>alert(1)</script>", "=SUM(A1)")
    rows = [dict(row) | {"name": name, "group": "الجزيرة"} for row, name in zip(TWO.outlets, names, strict=True)]
    table = Outlets(title="<b>", currency="£", topics=TWO.topics, outlets=rows)
    plan = Plan(change=Change(answer_share=0.2), remedies=(Remedy(name="=<i>", support=(("الجزيرة", 3),)),))
    found = findings(table, plan)
    assert not re.search("<script|<i>[^<]|<b></", note.note(found))
    (tmp_path / "a.xlsx").write_bytes(data := note.workbook(found))
    cells = [cell for sheet in openpyxl.load_workbook(io.BytesIO(data)) for row in sheet for cell in row]
    assert not [cell.value for cell in cells if cell.data_type == "f" or "\u2068" in str(cell.value)]
    opened = open_visits(tmp_path / "a.xlsx")
    assert (opened.table.outlets, opened.table.currency, opened.plan) == (table.outlets, "£", plan)


def test_a_title_and_remarks_on_the_sheet_plan_lose_no_remedy(tmp_path):
    book = openpyxl.load_workbook(io.BytesIO(write_visits_workbook(SAMPLE.table, SAMPLE.plan, {})))
    book["Plan"].insert_rows(1)
    book["Plan"]["A1"], book["Plan"]["E2"], book["Plan"]["E4"] = "Draft for the board", "Remarks", "check this"
    book.save(tmp_path / "a.xlsx")
    assert open_visits(tmp_path / "a.xlsx").plan == SAMPLE.plan


def test_a_saved_forecast_opens_whole_and_a_newer_one_is_refused():
    assert open_forecast(write_forecast(SAMPLE), "f.json") == SAMPLE
    with pytest.raises(gtrank.InputError, match="format 2, from a newer gtrank"):
        open_forecast(b'{"forecast": 2}', "f.json")


@pytest.mark.parametrize("case", json.loads((CASES / "forecast-expected.json").read_text())[2::2])
def test_the_command_gives_the_known_answers(case):
    flags = []
    for rule, value in case["rules"].items():
        for entry in value.items() if isinstance(value, dict) else [[value]]:
            flags += [f"--{rule.replace('_', '-')}", *entry]
    assert_same(json.loads(run(CASES / "forecast" / case["file"], *flags, "--json").stdout), case["expected"])


def test_remedies_come_from_flags_or_the_saved_file(tmp_path):
    flags = [
        "--remedy",
        "Pay",
        "credit=0.5",
        "--remedy",
        "Aid",
        "support:Town Crier=20000",
        "--remedy",
        "Aid",
        "flatten=0.2",
    ]
    first = run(NEWS, "--answer-share", 0.3, *flags, "--json", "-o", tmp_path / "saved.json")
    assert first.stdout == run(tmp_path / "saved.json", "--json").stdout
    none, pay, aid = json.loads(first.stdout)["options"]
    assert (none["shortfall"], pay["bill"]) == pytest.approx((226000, 327380.0811))
    assert aid["closed"] == list(
        gtrank.forecast(tmp_path / "saved.json", flatten=0.2, support={"Town Crier": 20000}).closed
    )
    assert (
        "10 of the 12 outlets can no longer cover their costs, by 226,000 in all" in run(tmp_path / "saved.json").stdout
    )
    assert run(tmp_path / "saved.json", "-o", tmp_path / "note.html").exit_code == 0
    assert "“Pay”" in first_page((tmp_path / "note.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--remedy", "Aid", "support:Town Cryer=5"], 'The support of "Aid" names "Town Cryer"'),
        (["--remedy", "Aid", "credt=0.5"], 'the nearest is "credit"'),
        (["--remedy", "Aid", "credit=lots"], 'must be a number, not "lots"'),
        (["--remedy", "Today", "credit=1"], "choose another name"),
        ([part for k in range(6) for part in ("--remedy", k, "credit=1")], "at most 5"),
        (["-o", "note.pdf"], "must end in .html"),
    ],
)
def test_bad_flags_are_named(flags, message):
    result = run(NEWS, *flags)
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr
