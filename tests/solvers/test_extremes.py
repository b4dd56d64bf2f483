"""The two ends by branch and bound, against brute force and against the full listing."""

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market.outcome import is_equilibrium
from gtrank.model.games import game_of
from gtrank.solvers.budget import Budget
from gtrank.solvers.pure import by_table, by_topic, extremes
from tests.markets import large, preset
from tests.reference import KINDS, RANKER_NAMES, Slow, random_scenario
from tests.solvers.test_pure import every
from tests.trial_rules import BREAKS, Guarantee, under


def ends(game):
    """From branch and bound alone, with no equilibrium in hand at the start."""
    search = by_topic.Search(game, np.array([game.randomness]), Budget())
    assert extremes.find_ends(search, Budget(10))
    return span(search.pool.groups().welfare)


def span(welfare):
    return [min(welfare), max(welfare)] if len(welfare) else []


@pytest.mark.parametrize("ranker", RANKER_NAMES)
def test_the_ends_agree_with_brute_force(ranker, monkeypatch):
    for seed in range(50):
        scenario = random_scenario(f"ends {seed}", "single", ranker, levers=seed % 2)
        monkeypatch.setattr(by_topic, "NARROW_FROM", 1 if seed % 4 < 2 else 8)
        assert ends(game_of(scenario)) == pytest.approx(span(Slow(scenario).equilibria().values()), abs=1e-8)


@pytest.mark.parametrize("seed", range(30))
def test_the_ends_agree_with_the_full_listing(seed):
    scenario = random_scenario(seed, publishers=8 + seed % 3, topics=3 + seed % 4, levers=seed % 2)
    if seed % 5 == 0:
        scenario = large(9, 5, "softmax", seed / 30, spread=0.05, reward="exposure")
    listing = every(game_of(scenario), 10)
    assert listing.complete
    assert ends(game_of(scenario)) == pytest.approx(span(listing.groups.welfare), abs=1e-8)


@pytest.mark.parametrize("rule", [rule for rule in BREAKS if Guarantee.NEEDS_RELEVANCE not in BREAKS[rule]])
def test_the_ends_need_no_guarantee(rule):
    for seed in range(10):
        game, slow = under(random_scenario(seed, "single", "lottery", 4, 3), rule, Guarantee.NEEDS_RELEVANCE)
        assert ends(game) == pytest.approx(span(slow.equilibria().values()), abs=1e-8)


def test_when_every_assignment_is_stable_the_ends_are_those_of_an_assignment_problem():
    """Near equals on topics of equal demand settle one to a topic, in any of 12! ways."""
    from scipy.optimize import linear_sum_assignment

    data = large(spread=0.01).to_dict()
    scenario = gtrank.Scenario.from_dict(data | {"topics": [t | {"demand": 1} for t in data["topics"]]})
    quality = np.array([publisher.quality for publisher in scenario.publishers])
    truth = [quality[linear_sum_assignment(quality, best)].mean() for best in (False, True)]
    found, page = gtrank.extremes(scenario), gtrank.solve(scenario, effort=0.6).pure
    assert ([found.worst_welfare, found.best_welfare], found.complete) == (pytest.approx(truth), True)
    assert (found.worst.welfare, found.best.welfare) == (found.worst_welfare, found.best_welfare)
    assert is_equilibrium(scenario, found.worst.profile)
    assert (page.complete, page.extremes_exact) == (False, True)
    assert page.price_of_anarchy == pytest.approx(truth[1] / truth[0])


@pytest.mark.parametrize("publishers", [13, 16])
def test_the_search_is_exact_past_twelve_publishers(publishers):
    game = game_of(
        random_scenario(publishers, "single", "softmax", publishers, 2, levers=publishers == 13).with_ranker(None, 0.4)
    )
    assert (by_topic.applies(game), by_topic.applies(game, 1)) == (False, True)
    ours, table = every(game), by_table.search(game, Budget(10))
    assert (ours.count, ours.complete, table.complete) == (table.count, True, True)
    assert ends(game) == pytest.approx(span(table.groups.welfare), abs=1e-8)


@pytest.mark.parametrize("kind", [*KINDS[1:], "any"])
def test_other_documents_have_extremes_too(kind):
    for seed in range(8):
        scenario = random_scenario(seed, kind, levers=True)
        found = gtrank.extremes(scenario)
        known = [] if found.worst is None else [found.worst_welfare, found.best_welfare]
        assert (known, found.complete) == (pytest.approx(span(Slow(scenario).equilibria().values()), abs=1e-8), True)


def test_no_equilibrium_and_no_budget_are_told_apart():
    none, cut = gtrank.extremes(preset("endless-chase")), gtrank.extremes(large(spread=0.01), effort=1e-5)
    assert (none.complete, none.to_dict()["worst"], none.price_of_anarchy, cut.complete) == (True, None, None, False)
