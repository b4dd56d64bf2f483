"""Tables of visits and plans that gtrank writes, opened again."""

import io

import openpyxl
import pytest

from gtrank.basics.errors import InputError
from gtrank.content.catalogue import forecast_sample
from gtrank.files import labels
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.forecast_file import write_forecast
from gtrank.files.markets import words as market_words
from gtrank.files.visits import words
from gtrank.files.visits.opening import open_visits
from gtrank.files.visits.writing import to_rows, write_visits_workbook
from gtrank.model.forecast.outlets import Outlet, Outlets
from gtrank.model.forecast.rules import Change, Goal, Plan, Remedy


def awkward_names():
    """Every word that the reader knows, and names that look like numbers, units or marks."""
    vocabularies = [
        v for m in (labels, market_words, words) for v in vars(m).values() if isinstance(v, labels.Vocabulary)
    ]
    names = {word.capitalize() for vocabulary in vocabularies for word in vocabulary.words.split()}
    odd = ["2024", "1.2m", "-", "#N/A", "=1+1", "Outlet: A", "Topic: A", "Group: A", "A (m)", "A (%)", "€", "A\u00a0B"]
    return [*odd, "Total revenue", "Other income", "Source: us", "Item", "a.com (position)", *sorted(names)]


@pytest.mark.parametrize("start", range(0, len(awkward_names()), 100))
def test_what_gtrank_writes_reads_back_whatever_its_names(saved, start):
    names = awkward_names()[start : start + 100]
    outlets = [
        Outlet(
            name=name, group=name, visits=(12.345 * (k % 3),) * len(names), revenue=k + 0.125, costs=k, advantage=1.125
        )
        for k, name in enumerate(names[:: 1 if start else -1])
    ]
    currency = ["€", "Ft", "USD", "m", "", "CHF"][start // 100 % 6]
    table = Outlets(title="visits", currency=currency, topics=names, outlets=outlets)
    assert open_visits(saved(rows_to_csv(to_rows(table)), "visits.csv")).table == table


PLAN = Plan(
    change=Change(answer_share=0.3, prominence=(("Total", 2),), theta=2.5),
    remedies=(Remedy(name="2025", answer_credit=0.5), Remedy(name="=Aid", flatten=0.1, support=(("Local", 5e4),))),
    goal=Goal(aim="readers", among="Local", readers=97.5, helped="Ada"),
    aim="closures",
    seed=7,
)
TABLE = Outlets(
    title="Our market (in thousands)",
    currency="£",
    topics=("Sport", "Total"),
    outlets=[Outlet(name=name, group="Local", visits=(50, 50), revenue=1 / 3, costs=4) for name in ("Ada", "Total")],
)


def edited(**cells):
    results = {"Plan": [["x"], [1.0]], "Rules": [["Rule", "Value"], ["a", 1.0]], "Outlets": to_rows(TABLE)}
    book = openpyxl.load_workbook(io.BytesIO(write_visits_workbook(TABLE, PLAN, results)))
    for cell, value in cells.items():
        book.worksheets[cell.startswith("plan_")][cell.removeprefix("plan_")] = value
    book.save(out := io.BytesIO())
    return out.getvalue()


def test_a_workbook_gives_its_table_and_plan_again(read, saved):
    for plan in (PLAN, None):
        opened = read(write_visits_workbook(TABLE, plan, {}))
        assert (opened.table, opened.plan, opened.notices) == (TABLE, plan, ())
    opened = read(edited(C2=70, plan_D3="40%"))
    assert opened.table.outlets[0].visits == (70, 50)
    assert opened.plan == PLAN.model_copy(update={"change": PLAN.change.model_copy(update={"answer_share": 0.4})})
    assert "taken out" in " ".join(read(edited(), drop="Total").notices)
    sample = forecast_sample()
    opened = open_visits(saved(write_forecast(sample), "f.json"))
    assert (opened.table, opened.plan) == (sample.table, sample.plan)


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({"plan_D3": 30}, "answer share in cell D3 of the sheet Plan of visits.xlsx must be at most 1"),
        ({"plan_C5": "Totl"}, 'Cell C5 of the sheet Plan of visits.xlsx names "Totl".*nearest is "Total"'),
        ({"plan_B3": "Answer shar"}, 'Cell B3 .* nearest is "Answer share"'),
    ],
)
def test_a_fault_in_the_plan_is_named(read, cells, said):
    with pytest.raises(InputError, match=said):
        read(edited(**cells))
