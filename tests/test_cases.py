"""Scenarios whose answers come from brute force and Gambit's exact solver, and answers known in closed form."""

import json

import pytest

import gtrank
from gtrank.model.rankers import RANKERS
from tests.markets import CASES, case, preset
from tests.reference import market

EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))
EXPECTED |= json.loads((CASES / "platform-expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_case(name):
    found = json.loads(json.dumps(gtrank.solve(case(name)).to_dict(), allow_nan=False))
    for section, expected in EXPECTED[name].items():
        for key, value in expected.items() if isinstance(expected, dict) else [(None, expected)]:
            assert (found[section][key] if key else found[section]) == pytest.approx(value, abs=1e-9), (section, key)


@pytest.mark.parametrize("e", [0.02, 0.1, 0.25])
def test_the_surveys_example(e):
    def pure(ranker, randomness=0.0):
        return gtrank.solve(market([1, 1 - e], [[1, 1], [1 - e, e]], ranker, randomness)).pure

    assert pure("prp").price_of_anarchy == pytest.approx(2 * (1 - e) / (1 + e - e * e))
    assert pure("lottery", 2 * e - 0.01).price_of_anarchy > 1.2
    assert pure("lottery", 2 * e).count == 3
    assert pure("lottery", 2 * e + 0.001).price_of_anarchy == pytest.approx(1)


@pytest.mark.parametrize("ranker", [name for name, r in RANKERS.items() if r.always_shows])
@pytest.mark.parametrize("n", [2, 5, 12])
def test_equal_qualities(ranker, n):
    scenario = market([n] + [1] * (n - 1), [[1] * n] * n, ranker, 0.4)
    assert gtrank.solve(scenario).pure.price_of_anarchy == pytest.approx(2 - 1 / n)


def test_the_newsroom_and_the_backfire_across_randomness():
    points = gtrank.sweep(preset("newsroom")).points
    assert [round(points[k].price_of_anarchy, 3) for k in (0, 10, 12, 100)] == [1.277, 1.287, 1.004, 1.074]
    assert points[11].count == 2
    assert [round(p.price_of_anarchy, 2) for p in gtrank.sweep(preset("backfire"), [0, 0.8, 1]).points] == [
        1,
        1.63,
        2.45,
    ]


def test_shapley_is_not_always_best_for_readers():
    assert gtrank.solve(preset("recommender", "proportional", 0.5)).outcome.welfare == pytest.approx(0.809, abs=5e-4)


def test_idle_publishers_are_shown_where_they_come_closest():
    solution = gtrank.solve(preset("newsroom"))
    assert solution.outcome.choices == ("Celebrities", "Celebrities", "Health", "Local news", "Health")
    assert [(group.count, group.idle) for group in solution.pure.groups] == [(9, (False, True, True, False, False))]
    assert solution.outcome.robustness == pytest.approx(0.8)
