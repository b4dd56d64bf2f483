"""Mean matching against the average over every profile, by each of its methods."""

import math

import numpy as np
import pytest

from gtrank.analysis.classroom import mean_matching as module
from gtrank.analysis.classroom.mean_matching import check_in_reach, mean_matching
from gtrank.basics.errors import InputError
from gtrank.model.edits import as_catalogue
from gtrank.model.games import game_of
from tests.markets import large, outlets
from tests.reference import Slow, random_scenario, with_tactics


def hands_of(scenario, seed, students=4):
    rng = np.random.default_rng(seed)
    return [np.bincount(rng.integers(0, size, students), minlength=size).tolist() for size in game_of(scenario).shape]


def brute_force(scenario, hands):
    slow, welfare = Slow(scenario), 0.0
    offers = [np.zeros(len(own)) for own in hands]
    for profile in slow.profiles():
        chances = [own[choice] / sum(own) for own, choice in zip(hands, profile, strict=True)]
        payoff, served = slow.value(profile)
        welfare += math.prod(chances) * served
        for role, choice in enumerate(profile):
            offers[role][choice] += math.prod(chances[:role] + chances[role + 1 :]) * payoff[role]
    return np.concatenate(offers), welfare


@pytest.mark.parametrize("skipped", [(), ("_is_small",), ("_is_small", "_has_subsets")], ids=len)
@pytest.mark.parametrize("kind", ["single", "several", "catalogue"])
def test_each_exact_method_is_the_average_over_every_profile(kind, skipped, monkeypatch):
    for name in skipped:
        monkeypatch.setattr(module, name, lambda *_: False)
    for seed in range(23):
        scenario = random_scenario(seed, kind, levers=seed % 3 > 0)
        if seed >= 15:
            scenario = with_tactics(random_scenario(seed, kind, None, 2 + (kind == "single"), 2, seed % 3 > 0), seed)
        hands = hands_of(scenario, seed)
        found, (offers, welfare) = mean_matching(scenario, hands), brute_force(scenario, hands)
        assert (found.draws, found.margin) == (0, 0)
        assert found.welfare == pytest.approx(welfare, abs=1e-9)
        assert np.concatenate(found.offers) == pytest.approx(offers, abs=1e-9)


def test_a_simulation_is_seeded_unbiased_and_within_its_margin(monkeypatch):
    scenario = outlets(12, 3, is_any=False, attention=[1])
    hands = hands_of(scenario, 0, students=20)
    exact = mean_matching(scenario, hands)
    monkeypatch.setattr(module, "_has_subsets", lambda game: False)
    monkeypatch.setattr(module, "_ALLOWANCE", 40_000)
    runs = [mean_matching(scenario, hands, seed) for seed in range(40)]
    assert exact.draws == 0 < runs[0].draws < 200
    assert runs[0] == mean_matching(scenario, hands, 0) != runs[1]
    assert sum(abs(run.welfare - exact.welfare) <= run.margin < 0.05 for run in runs) >= 36
    assert np.mean([run.offers for run in runs], axis=0) == pytest.approx(np.array(exact.offers), abs=0.003)


def test_twelve_roles_with_a_list_and_a_small_class_in_fifty_roles_are_exact():
    listed = outlets(12, 12, is_any=False)
    assert mean_matching(listed, hands_of(listed, 0, students=40)).draws == 0
    many = outlets(50, 30, is_any=False)
    hands = hands_of(many, 0, students=1)
    found, profile = mean_matching(many, hands), np.array([[own.index(1) for own in hands]])
    assert found.draws == 0
    assert found.welfare == pytest.approx(game_of(many).values(profile)[1][0])
    assert found.offers[7] == pytest.approx(game_of(many).offers(profile, 7)[0])


def test_a_market_out_of_reach_is_refused_with_the_reason():
    check_in_reach(outlets(50, 30, is_any=False))
    dense = as_catalogue(large(40, 8, documents={"max_topics": 7}, attention=[5, 4, 3, 2, 1]))
    with pytest.raises(InputError, match=r"over a second a round.*fewer results"):
        check_in_reach(dense)
