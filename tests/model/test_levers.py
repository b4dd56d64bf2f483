import pytest

from gtrank.basics.errors import InputError
from gtrank.model import edits, levers
from gtrank.model.identity import Shift
from tests.markets import preset
from tests.reference import random_scenario


def test_keys_are_those_that_links_hold():
    keys = ["randomness", "boost-0", "boost-1", "share", "fidelity", "credit", "positions"]
    assert list(levers.levers(preset("two-authors"))) == keys


@pytest.mark.parametrize("seed", range(8))
def test_a_lever_moves_over_its_whole_range_and_alone(seed):
    scenario = random_scenario(seed, "single", levers=True)
    every = levers.levers(scenario).values()
    for lever in every:
        assert lever.apply(scenario, lever.value(scenario)) == scenario
        for value in (lever.low, lever.low + lever.step, lever.high):
            moved = lever.apply(scenario, value)
            assert [own.value(moved) for own in every] == [
                value if own == lever else own.value(scenario) for own in every
            ]
        for value in (lever.low - lever.step, lever.high + lever.step):
            with pytest.raises(InputError):
                lever.apply(scenario, value)


@pytest.mark.parametrize(
    ("weights", "positions", "expected"),
    [
        ([1], 3, (4, 2, 1)),
        ([4, 2, 1], 1, (1,)),
        ([42.3, 11.9], 4, (42.3, 11.9, 8.4, 6)),
        ([1, 0.6309], 3, (1, 0.6309, 0.5)),
        ([10, 9, 3], 4, (10, 9, 3, 1)),
        ([10, 9, 3], 2, (10, 9)),
        ([1, 1e-200], 3, (1, 1e-200, 5e-324)),
    ],
)
def test_a_list_keeps_its_shape_at_another_length(weights, positions, expected):
    scenario = edits.changed(preset("newsroom"), ("attention",), weights)
    assert levers.POSITIONS.apply(scenario, positions).attention == expected


def test_each_starting_point_is_recognised():
    for shape in levers.ATTENTION_SHAPES.values():
        assert levers.attention_shape(shape.apply(preset("own-brand"))) is shape
    assert levers.attention_shape(edits.changed(preset("newsroom"), ("attention",), [1, 1])) is None


def test_rules_go_onto_another_market_and_boosts_follow_names():
    rules = levers.boost(2).apply(levers.SHARE.apply(preset("own-brand", "lottery", 0.3), 0.4), -0.1)
    market = edits.remove_publisher(levers.boost(3).apply(preset("own-brand"), 0.9), 1)
    assert levers.under_rules_of(market, rules) == edits.remove_publisher(rules, 1)
    assert levers.under_rules_of(preset("contribution"), preset("newsroom")).format == 1
    assert [levers.boost(i).following(Shift(rules, market)) for i in (1, 2)] == [None, levers.boost(1)]
