import math

import numpy as np
import pytest

import gtrank
from gtrank.model.edits import changed
from gtrank.model.games import game_of
from gtrank.solvers.budget import Budget
from gtrank.solvers.equilibria import along, equilibria
from gtrank.solvers.optimum import optimum
from gtrank.solvers.pure import by_table, by_topic, groups, local_search
from gtrank.solvers.result import Certainty
from tests.markets import catalogue, large, outlets
from tests.reference import KINDS, RANKER_NAMES, Slow, market, random_scenario


def every(game, effort=1.0):
    return equilibria(game, Certainty.ALL, Budget(effort))


def check(found, truth):
    assert found.complete
    assert found.count == len(truth) == found.groups.size.sum()
    assert all(tuple(profile) in truth for profile in found.groups.profiles.tolist())
    if truth:
        assert found.groups.welfare[[0, -1]] == pytest.approx([min(truth.values()), max(truth.values())], abs=1e-8)


@pytest.mark.parametrize("ranker", RANKER_NAMES)
def test_the_topic_search_agrees_with_brute_force(ranker, monkeypatch):
    for seed in range(70):
        scenario = random_scenario(seed, "single", ranker)
        game, truth = game_of(scenario), Slow(scenario).equilibria()
        check(every(game), truth)
        check(list(along(game, np.array([0.4, game.randomness, 0.0]), Certainty.ALL, Budget()))[1], truth)
        with monkeypatch.context() as patch:
            patch.setattr(by_topic, "NARROW_FROM", 1)
            patch.setattr(by_topic, "PAIRS_AT_ONCE", 16)
            check(every(game), truth)


@pytest.mark.parametrize("ranker", RANKER_NAMES)
@pytest.mark.parametrize("kind", KINDS)
def test_the_table_search_and_the_optimum_agree_with_brute_force(kind, ranker):
    for seed in range(100, 120):
        scenario = random_scenario(seed, kind, ranker)
        game, slow = game_of(scenario), Slow(scenario)
        check(by_table.search(game, Budget()), slow.equilibria())
        value, profile, _ = optimum(game)
        assert value == pytest.approx(max(map(slow.available, slow.profiles()))) == slow.available(profile)


@pytest.mark.parametrize("seed", range(24))
def test_the_two_searches_agree_on_nine_publishers(seed):
    game = game_of(random_scenario(seed, publishers=9, topics=3 + seed % 2))
    one, other = every(game, 5), by_table.search(game, Budget(5))
    assert (one.count, one.complete) == (other.count, other.complete)
    assert one.groups.welfare[:1] == pytest.approx(other.groups.welfare[:1], abs=1e-8)
    assert one.groups.welfare[-1:] == pytest.approx(other.groups.welfare[-1:], abs=1e-8)


def test_idle_publishers_are_counted_without_being_listed():
    found = every(game_of(market([1] * 12, [[1] + [0] * 11] + [[0] * 12] * 11)), 0.01)
    assert (found.count, found.complete, len(found.groups.size)) == (12**11, True, 1)


def test_identical_publishers_with_broad_documents_are_counted_without_being_listed():
    """Twelve publishers have 3^12 profiles but only 91 ways to seat them. A broad page is never shown here."""
    scenario = market([1, 1], [[1, 1]] * 12, documents={"max_topics": 2, "focus": 0.5})
    found = every(game_of(scenario), 0.01)
    assert (found.count, found.complete, len(found.groups.size)) == (math.comb(12, 6), True, 1)


def test_a_count_can_pass_64_bits():
    scenario = market([1] * 12, [[0] * 12] * 12, documents={"max_topics": 2})
    assert gtrank.solve(scenario).to_dict()["pure"]["count"] == 78**12


def test_an_overflowing_pool_keeps_the_count_and_both_ends(monkeypatch):
    game = game_of(large(8, 4, spread=0.01))
    whole = every(game)
    monkeypatch.setattr(groups, "_MOST_POOLED", 64)
    monkeypatch.setattr(by_topic, "PAIRS_AT_ONCE", 500)
    for trimmed in (every(game), by_table.search(game, Budget())):
        assert (trimmed.count, trimmed.complete, trimmed.all_listed) == (whole.count, True, False)
        assert trimmed.groups.welfare[[0, -1]] == pytest.approx(whole.groups.welfare[[0, -1]], abs=1e-12)


@pytest.mark.parametrize(
    "scenario",
    [large(10, 6, spread=0.01), large(5, 4, "shapley", documents={"max_topics": 2})],
    ids=["single", "several"],
)
def test_past_its_budget_a_search_gives_true_bounds(scenario):
    whole, part = (gtrank.solve(scenario, effort=effort).pure for effort in (10, 0.002))
    assert (whole.complete, part.complete, part.all_listed) == (True, False, False)
    assert 0 < part.count <= whole.count
    assert part.price_of_anarchy <= whole.price_of_anarchy + 1e-12
    assert all(Slow(scenario).regret(group.profile) <= 1e-9 for group in part.groups[:10])


@pytest.mark.parametrize("kind", KINDS)
def test_restarts_find_only_equilibria_and_never_overcount(kind):
    for seed in range(15):
        scenario = random_scenario(seed, kind)
        truth = Slow(scenario).equilibria()
        found = local_search.search(game_of(scenario), Budget(0.003), None, np.random.default_rng(0))
        assert bool(truth) <= found.count <= len(truth)
        assert all(tuple(profile) in truth for profile in found.groups.profiles.tolist())


@pytest.mark.parametrize("topics_a_page", [1, 2])
def test_publishers_asked_together_rest_only_in_equilibria(topics_a_page):
    scenario = changed(outlets(4, 8, documents={"max_topics": topics_a_page}), ("publishers", 1, "cost"), 0)
    game, slow = game_of(scenario), Slow(scenario)
    found = local_search.search(game, Budget(0.001), None, np.random.default_rng(0)).groups.profiles
    assert len(found)
    assert all(slow.regret(tuple(profile)) <= 1e-9 for profile in found[:3].tolist())
    for i, offers in enumerate(game.offers_to(found[:1], np.arange(4))[:, 0]):
        truth = [slow.value((*found[0, :i], c, *found[0, i + 1 :]))[0][i] for c in range(game.shape[i])]
        assert offers.tolist() == pytest.approx(truth + [-np.inf] * (len(offers) - len(truth)))


def test_a_search_that_cannot_check_one_profile_within_its_budget_does_not_begin():
    budget = Budget(0.01 / (game := game_of(catalogue(50, 20, 30, attention=[1] * 10))).cell_cost)
    found = local_search.search(game, budget, None, np.random.default_rng(0))
    assert (found.count, found.complete, budget.spent) == (0, False, 0)


def test_a_progress_callback_can_abandon_the_work():
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        gtrank.solve(large(spread=0.01), effort=10_000, progress=interrupt)
