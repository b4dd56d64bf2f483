"""Ranges, the order of remedies, who pays, and the least that meets a goal."""

from dataclasses import replace

import numpy as np
import pytest

from gtrank.analysis.forecast.assumptions import variants
from gtrank.analysis.forecast.least import least
from gtrank.analysis.forecast.nearby import cost_factors, spread, usual
from gtrank.analysis.forecast.outcome import forecast
from gtrank.analysis.forecast.remedies import compare, harm, leaders, places, to_those_not_at_risk
from gtrank.content.catalogue import forecast_sample
from gtrank.model.forecast.outlets import Outlet, Outlets
from gtrank.model.forecast.rules import NO_REMEDY, Change, Goal, Plan, Remedy
from tests.forecast.reference import random_table

SAMPLE = forecast_sample()
TWO = Outlets(
    currency="£",
    topics=["Local news"],
    outlets=[
        Outlet(name="Metro Daily", visits=[750], revenue=75, costs=54),
        Outlet(name="Town Crier", visits=[250], revenue=25, costs=22.5),
    ],
)


def with_costs(table, factors):
    rows = [dict(row) | {"costs": row.costs * factor} for row, factor in zip(table.outlets, factors, strict=True)]
    return Outlets(topics=table.topics, outlets=rows)


def test_each_nearby_market_is_the_forecast_of_a_table_with_those_costs():
    table, plan = random_table(np.random.default_rng(4), 14, 3), Plan(change=Change(answer_share=0.25))
    remedy = Remedy(answer_credit=0.2, support=(("Small", 30),))
    found, factors = spread(table, plan, remedy), cost_factors(table, plan)
    assert (factors[0] == 1).all()
    assert 0.95 <= factors.min() < 0.951 < 1.049 < factors.max() <= 1.05
    for k in range(0, 201, 5):
        alone = forecast(with_costs(table, factors[k]), plan.change, remedy)
        assert (tuple(found.is_open[k]), found.readers[k]) == (alone.end.is_open, pytest.approx(alone.readers))
        assert found.gaps[k] == pytest.approx(alone.gaps)


def test_a_chance_of_closing_has_its_closed_form():
    # With 88% of its revenue of 25, Town Crier closes when its costs of 22.5 are above 22.
    chances = spread(TWO, Plan(change=Change(answer_share=0.12)), NO_REMEDY).chances
    assert chances == pytest.approx([0, (1.05 - 22 / 22.5) / 0.1], abs=0.07)


def test_chances_do_not_depend_on_the_order_of_rows():
    turned = Outlets(topics=SAMPLE.table.topics, outlets=SAMPLE.table.outlets[::-1])
    one, other = (spread(table, SAMPLE.plan, NO_REMEDY).chances for table in (SAMPLE.table, turned))
    assert one.tolist() == other[::-1].tolist()
    assert ((one > 0) & (one < 1)).any()


def test_a_range_holds_nine_in_ten_and_the_tables_own_value():
    assert usual(np.array([50.0, *range(200)])) == (10, 189)
    assert usual(np.array([500.0, *range(200)])) == (10, 500)


def test_remedies_that_often_trade_places_tie():
    base = spread(TWO, Plan(), NO_REMEDY)
    swings = np.where(np.arange(201) % 5 < 3, 1, -1)
    none, steady, swinging, best = (replace(base, readers=90 + np.zeros(201) + gain) for gain in (0, 5, 5 + swings, 9))
    assert places([none, steady, swinging, best], "readers") == [4, 2, 2, 1]
    assert leaders([none, steady, swinging], "readers") == (1, 2)
    assert leaders([none, steady], "closures") == (0,)


def test_those_who_close_because_others_were_favoured_are_named():
    comparison = compare(SAMPLE.table, SAMPLE.plan)
    credit, prominence, support = (harm(comparison.base, option) for option in comparison.options[1:])
    assert credit.losers == support.losers == ()
    share = to_those_not_at_risk(*(forecast(TWO, Change(answer_share=0.2), Remedy(answer_credit=c)) for c in (0, 1)))
    assert share == pytest.approx(0.75)
    closed = [set(option.forecast.closed) for option in comparison.options]
    assert closed[2] - closed[0] == {"Buzzline"} <= {SAMPLE.table.names[row] for row in prominence.endangered}
    assert {SAMPLE.table.outlets[row].group for row in prominence.losers} == {"National", "Specialist"}


def test_the_least_credit_and_support_by_hand():
    credit, prominence, support = least(TWO, Plan(change=Change(answer_share=0.2))).scans
    assert (credit.least, credit.option.forecast.bill) == (0.5, pytest.approx(10))
    assert (support.least, support.option.forecast.bill) == (2.5, 2.5)
    # Town Crier needs 225 of the 800 visits, and Metro Daily 540: odds from 1.174 to 1.444 times today's.
    assert (prominence.least, prominence.fails_again) == (1.2, 1.45)
    assert support.holds < 0.9
    assert 2.5 + 0.8 * 1.125 <= support.safe <= 2.5 + 1.125 + 0.1


@pytest.mark.parametrize("goal", [Goal(among="Local"), Goal(aim="readers", readers=99.5, helped="Specialist")])
def test_no_smaller_step_meets_the_goal(goal):
    table, plan = SAMPLE.table, SAMPLE.plan.model_copy(update={"goal": goal})
    found, local = least(table, plan), {table.names[row] for row in table.groups["Local"]}
    assert found.scans[0].option
    for scan in found.scans:
        for value, is_met in list(zip(scan.values, scan.is_met, strict=True))[::7]:
            setting = value if scan.lever == "answer_credit" else [(name, value) for name in found.helped]
            alone = forecast(table, plan.change, Remedy(**{scan.lever: setting}))
            assert is_met == (alone.readers >= 99.5 if goal.aim == "readers" else local.isdisjoint(alone.closed))
            assert not (is_met and value < scan.least)


def test_each_variant_is_the_forecast_under_that_assumption():
    found = variants(compare(SAMPLE.table, SAMPLE.plan))
    tried = [
        ("answer_share", 0.2),
        ("answer_share", 0.4),
        ("answer_fidelity", 0.8),
        ("cut", 0.1),
        ("theta", 2),
        ("theta", 8),
    ]
    assert [(variant.assumption, variant.value) for variant in found] == tried
    for variant in found:
        is_cut = variant.assumption == "cut"
        table = with_costs(SAMPLE.table, [0.9] * 20) if is_cut else SAMPLE.table
        alone = forecast(
            table, SAMPLE.plan.change.model_copy(update={} if is_cut else {variant.assumption: variant.value})
        )
        assert (variant.spread.readers[0], variant.spread.gaps[0].sum()) == pytest.approx(
            (alone.readers, alone.shortfall)
        )
