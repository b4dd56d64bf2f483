"""The forecast against the known answers, its definitions, the market's engine and its invariances."""

import dataclasses
import json
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gtrank
from gtrank.analysis.forecast.outcome import break_even_fidelity, forecast
from gtrank.content.catalogue import forecast_sample
from gtrank.model.forecast.entry import Market
from gtrank.model.forecast.outlets import Outlet, Outlets
from gtrank.model.forecast.rules import Change, Remedy
from tests.forecast import reference
from tests.forecast.reference import random_table
from tests.reference import market

CASES = Path(__file__).parents[1] / "cases"
TWO = CASES / "forecast" / "two-outlets.csv"
RULES = Change(answer_share=0.3, prominence=(("Outlet 1", 2),)), Remedy(answer_credit=0.2, flatten=0.1)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def assert_same(found, expected):
    for key, value in expected.items():
        assert found[key] == (value if key in ("at_risk", "closed") else pytest.approx(value, rel=1e-8, abs=1e-8)), key


def rebuilt(table, rows, **fields):
    return Outlets(**{"topics": table.topics, "outlets": list(rows)} | fields)


@pytest.mark.parametrize("case", json.loads((CASES / "forecast-expected.json").read_text()))
def test_known_answers(case):
    found = gtrank.forecast(CASES / "forecast" / case["file"], **case["rules"]).to_dict()
    assert_same(found, case["expected"])
    assert {key for key in ("revenue", "shortfall", "bill") if key in found} <= case["expected"].keys()


def test_random_markets_follow_the_definitions():
    rng, returns = np.random.default_rng(1), 0
    for _ in range(120):
        table = random_table(rng, int(rng.integers(2, 10)), int(rng.integers(1, 4)), advantages=True)
        z, c, r = rng.random(3) * [0.7, 1, 0.5] * (rng.random(3) < 0.7)
        f, theta, prominence, support = 2 * rng.random(), 1.1 + 8 * rng.random(), {"Outlet 0": 2.5}, {"Outlet 1": 40.0}
        change = Change(answer_share=z, answer_fidelity=f, theta=theta, prominence=prominence.items())
        found = forecast(table, change, Remedy(answer_credit=c, flatten=r, support=support.items()))
        back, expected = reference.forecast(table, support, theta, z=z, c=c, f=f, r=r, prominence=prominence)
        assert_same(found.to_dict(), expected)
        assert found.settles
        returns += back
    assert returns > 5


def test_with_no_rule_changed_the_forecast_is_the_table_to_the_last_digit():
    for table in (forecast_sample().table, random_table(np.random.default_rng(2), 40, 17, advantages=True)):
        found = forecast(table, Change())
        assert found.visits == tuple(sum(outlet.visits) for outlet in table.outlets)
        assert found.revenue == tuple(outlet.revenue for outlet in table.outlets)
        assert (found.readers, found.at_risk, found.closed, found.shortfall, found.bill) == (100, (), (), 0, 0)


@pytest.mark.parametrize("flatten", [0, 0.3, 1])
def test_without_advantages_shares_are_those_of_the_proportional_ranker(flatten):
    table = random_table(np.random.default_rng(3), 6, 3)
    visits, is_open = table.columns.visits, np.array([1, 1, 0, 1, 0, 1], dtype=bool)
    found = Market(table, Change(), Remedy(flatten=flatten)).by_topic(is_open)[0]
    for topic, column in enumerate(visits.T):
        merit = (column / column.sum())[is_open]
        scenario = market([1], merit[:, None].tolist(), "proportional", 1 / (2 - flatten), reward="exposure")
        shares = gtrank.solve(scenario).outcome.exposure
        assert found[is_open, topic] / column.sum() == pytest.approx(shares)


@pytest.mark.parametrize("seed", range(8))
def test_order_unit_and_halved_topics_change_nothing(seed):
    rng = np.random.default_rng(seed)
    table = random_table(rng, 12, 4, advantages=True)
    found = forecast(table, *RULES)
    shuffled = forecast(rebuilt(table, (table.outlets[i] for i in rng.permutation(12))), *RULES)
    assert (set(shuffled.closed), set(shuffled.at_risk)) == (set(found.closed), set(found.at_risk))
    pd.testing.assert_frame_equal(shuffled.table().sort_index(), found.table().sort_index())
    cents = [
        dict(row) | {key: 100 * getattr(row, key) for key in ("revenue", "costs", "other_income")}
        for row in table.outlets
    ]
    expected = {key: found.to_dict()[key] for key in ("readers", "at_risk", "closed", "visits")}
    scaled = {"shortfall": 100 * found.shortfall, "bill": 100 * found.bill}
    assert_same(forecast(rebuilt(table, cents), *RULES).to_dict(), expected | scaled)
    halves = [dict(row) | {"visits": (*row.visits[1:], *[row.visits[0] / 2] * 2)} for row in table.outlets]
    split = forecast(rebuilt(table, halves, topics=(*table.topics[1:], "A", "B")), *RULES)
    assert_same(split.to_dict(), expected | {"shortfall": found.shortfall, "bill": found.bill})


def test_of_twins_the_later_row_closes_and_an_outlet_without_visits_is_untouched():
    twin = {"visits": (100, 0), "revenue": 10, "costs": 9}
    rows = [Outlet(name="A", **twin), Outlet(name="B", **twin), Outlet(name="C", visits=(0, 0), revenue=5, costs=5)]
    found = forecast(Outlets(topics=("Read", "Unread"), outlets=rows), Change(answer_share=0.2))
    assert (found.at_risk, found.closed, found.revenue) == (("A", "B"), ("B",), (16, 0, 5))
    assert found.end.thin_topics == ("Read",)


def test_when_answers_take_everything_all_close_and_readers_get_nothing():
    found = gtrank.forecast(TWO, answer_share=1)
    assert (len(found.closed), found.readers, found.visits, break_even_fidelity(found)) == (2, 0, (0, 0), None)


def test_readers_break_even_at_the_fidelity_that_is_reported():
    fidelity = break_even_fidelity(gtrank.forecast(TWO, answer_share=0.2))
    assert fidelity == pytest.approx((0.75**-0.25 - 0.8) / 0.2)
    assert gtrank.forecast(TWO, answer_share=0.2, answer_fidelity=fidelity).readers == pytest.approx(100)


def test_a_group_stands_for_its_members_and_an_outlet_comes_before_its_group():
    table = forecast_sample().table
    local = [outlet.name for outlet in table.outlets if outlet.group == "Local"]
    by_group = Remedy(prominence=(("Town Crier", 3), ("Local", 1.5)), support=(("Local", 9000),))
    by_name = Remedy(
        prominence=(dict.fromkeys(local, 1.5) | {"Town Crier": 3}).items(), support=[(name, 9000) for name in local]
    )
    assert (
        forecast(table, Change(answer_share=0.3), by_group).to_dict()
        == forecast(table, Change(answer_share=0.3), by_name).to_dict()
    )


def test_the_result_is_frozen_and_has_a_table_and_a_plot():
    frame = pd.read_csv(TWO, index_col=0)
    found = gtrank.forecast(frame, answer_share=np.float64(0.2))
    assert (
        found.to_dict()
        == gtrank.forecast(TWO, answer_share=0.2).to_dict()
        == pickle.loads(pickle.dumps(found)).to_dict()
    )
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.readers = 1
    row = found.table().loc["Town Crier"]
    assert (row.visits_today, row.visits_at_first, row.profit_today, row.profit_at_first, row.closed) == (
        250,
        200,
        2.5,
        -2.5,
        True,
    )
    assert [list(bars.y) for bars in found.plot().data] == [[750, 250], [600, 200], [800, 0]]
    assert "Town Crier can no longer cover its costs" in found._repr_html_()


@pytest.mark.parametrize(
    ("file", "rules", "message"),
    [
        ("two-outlets", {"support": {"Town Cryer": 5}}, 'names "Town Cryer".*the nearest is "Town Crier"'),
        ("two-outlets", {"prominence": {"Town Crier": 0}}, 'The prominence of "Town Crier" must be at least 0.01'),
        ("two-outlets", {"prominence": 2}, "must be given by name"),
        ("two-outlets", {"answer_share": 30}, "The answer_share must be at most 1"),
        ("two-outlets", {"theta": 1}, "The theta must be above 1"),
        ("two-outlets", {"flatten": float("nan")}, "The flatten must be a finite number"),
        ("shop-visits-only", {"support": {"StyleHub": 5}}, "Support is money"),
    ],
)
def test_a_bad_rule_is_named(file, rules, message):
    with pytest.raises(gtrank.InputError, match=message):
        gtrank.forecast(CASES / "forecast" / f"{file}.csv", **rules)
