"""Lists, costs, boosts and answers, against brute force; and markets past twelve publishers."""

import itertools
import math

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market import play
from gtrank.analysis.market.outcome import is_equilibrium, moves, outcome_of
from gtrank.model import scenario as limits
from gtrank.model.documents import choice_names, choice_of, set_number, topic_set, topic_sets, topics_of
from gtrank.model.edits import changed
from gtrank.model.games import game_of
from gtrank.solvers import optimum as optima
from gtrank.solvers import slot_program
from gtrank.solvers.budget import Budget
from gtrank.solvers.pure import by_entry, by_table, local_search
from tests.markets import case, outlets
from tests.reference import KINDS, RANKER_NAMES, Slow, market, random_scenario
from tests.solvers.test_any_rule import check_every_search
from tests.solvers.test_pure import every


@pytest.mark.parametrize("ranker", RANKER_NAMES)
@pytest.mark.parametrize("kind", [*KINDS, "any"])
def test_every_search_agrees_with_brute_force(kind, ranker, monkeypatch):
    for seed in range(60 if kind == "single" else 25):
        scenario = random_scenario(f"{ranker} {seed}", kind, ranker, levers=True)
        game, slow = game_of(scenario), Slow(scenario)
        truth = slow.equilibria()
        check_every_search(game, truth, monkeypatch)
        assert optima.optimum(game).value == pytest.approx(max(map(slow.available, slow.profiles())))
        if seed < 5:
            found = local_search.search(game, Budget(0.002), None, np.random.default_rng(0))
            assert found.count <= len(truth)
            assert all(tuple(profile) in truth for profile in found.groups.profiles.tolist())


@pytest.mark.parametrize("seed", range(16))
def test_the_searches_agree_on_nine_publishers(seed):
    game = game_of(random_scenario(seed, publishers=9, topics=2 + seed % 2, levers=True))
    one, other = every(game, 5), by_table.search(game, Budget(5))
    assert (one.count, one.complete) == (other.count, other.complete)
    assert one.groups.welfare[[0, -1][: one.count]] == pytest.approx(
        other.groups.welfare[[0, -1][: one.count]], abs=1e-8
    )


@pytest.mark.parametrize("seed", range(36))
def test_entry_agrees_with_the_table_on_seven_publishers(seed, monkeypatch):
    scenario = random_scenario(seed, "any", RANKER_NAMES[seed % 6], 7, 2, levers=True).with_ranker(None, seed % 4 / 4)
    game = game_of(scenario)
    monkeypatch.setattr(by_entry, "MOST_LISTED", 0)
    one, other = by_entry.search(game, Budget(5)), by_table.search(game, Budget(5))
    assert (one.count, one.complete) == (other.count, other.complete)
    assert one.groups.welfare[[0, -1][: one.count]] == pytest.approx(
        other.groups.welfare[[0, -1][: one.count]], abs=1e-8
    )


def test_having_to_cover_a_topic_can_change_welfare_and_not_only_the_count():
    """The weak outlet is paid nothing and would best be nowhere, but wherever it is, it takes readers."""
    more = {"reward": "contribution", "documents": {"max_topics": 2, "focus": 1}}
    scenario = market([1, 1], [[1, 1], [0.2, 0.2]], "lottery", 1, **more)
    found = by_entry.search(game_of(scenario), Budget())
    assert found.groups.welfare[-1] == pytest.approx(0.8) == max(Slow(scenario).equilibria().values())


def test_outlets_that_win_nothing_are_counted_without_being_listed():
    scenario = market([1] * 30, [[1] * 30] + [[0.5] * 30] * 49, documents={"max_topics": 30, "focus": 1})
    solved = gtrank.solve(scenario, effort=0.1).pure
    assert (solved.count, solved.complete, solved.worst_welfare) == ((2**30 - 1) ** 49, True, pytest.approx(1))


def test_identical_outlets_are_counted_without_being_listed():
    """Each topic pays 1/12 in all, which covers the costs of five."""
    data = market([1] * 12, [[1] * 12] * 40, documents={"max_topics": 12, "focus": 1}).to_dict()
    data["publishers"] = [own | {"cost": 0.015} for own in data["publishers"]]
    solved = gtrank.solve(gtrank.Scenario.from_dict(data), effort=1).pure
    assert (solved.count, solved.complete) == (math.comb(40, 5) ** 12, True)


def test_one_outlet_covers_the_topics_that_pay_their_cost():
    scenario = outlets(1, 10, attention=[1])
    own, total = scenario.publishers[0], sum(topic.demand for topic in scenario.topics)
    paying = tuple(t for t, topic in enumerate(scenario.topics) if topic.demand / total * own.quality[t] > own.cost)
    assert topics_of(scenario, 0, gtrank.solve(scenario).outcome.profile[0]) == paying


def test_entry_past_its_budget_gives_true_bounds():
    scenario = outlets(14, 10, ranker={"name": "softmax", "randomness": 0.6})
    whole, part = (gtrank.solve(scenario, effort=effort).pure for effort in (10, 1e-6))
    assert (whole.complete, part.complete) == (True, False)
    assert 0 < part.count <= whole.count
    assert whole.worst_welfare - 1e-12 <= part.worst_welfare <= part.best_welfare <= whole.best_welfare + 1e-12
    assert all(is_equilibrium(scenario, group.profile) for group in (*part.groups[:2], whole.groups[0]))


def test_pages_are_numbered_without_being_listed():
    for topics in range(1, 8):
        for number, chosen in enumerate((*topic_sets(topics, topics), ())):
            assert (topic_set(topics, number), set_number(topics, chosen)) == (chosen, number)
    scenario = outlets(2, 30)
    names, last = choice_names(scenario)[0], choice_of(scenario, 0, range(30))
    assert (len(names), last, names[-1], names[30]) == (2**30, 2**30 - 2, "Stays out", "T0 + T1")
    assert topics_of(scenario, 0, names.index("T1 + T10 + T29")) == (1, 10, 29)
    assert "T10 + T1" not in names


@pytest.mark.parametrize("seed", range(12))
def test_a_game_too_wide_to_list_is_the_same_game(seed, monkeypatch):
    scenario = random_scenario(seed, "any", None, 3, 3, levers=True)
    slow = Slow(scenario)
    profile = list(slow.profiles())[seed * 7]
    listed, best = outcome_of(scenario, profile), [move.gain for move in moves(scenario, profile)]
    monkeypatch.setattr(limits, "MOST_CHOICES", 3)
    assert scenario.is_wide
    assert outcome_of(scenario, profile).payoff == pytest.approx(listed.payoff)
    assert [move.gain for move in moves(scenario, profile)] == pytest.approx(best)
    for rule in ("best_response", "fictitious_play", "no_regret"):
        run = play.run(scenario, profile, rule)
        assert run.settled == (slow.regret(run.steps[-1].profile) <= 1e-9)


def test_a_market_of_any_topics_has_true_equilibria():
    scenario = case("any-topics-25-by-14")
    slow = Slow(changed(scenario, ("documents", "max_topics"), 1))
    for group in gtrank.solve(scenario).pure.groups:
        for topic, demand in enumerate(slow.demand):
            crowd = [topic in topics_of(scenario, i, choice) for i, choice in enumerate(group.profile)]
            for i, own in enumerate(scenario.publishers):
                column = tuple(p.quality[topic] * (crowd[j] or j == i) for j, p in enumerate(scenario.publishers))
                assert (demand * slow.topic(column)[0][i] > own.cost) == crowd[i]


def test_fifty_publishers_on_thirty_topics_get_a_true_equilibrium_and_an_honest_label():
    scenario = outlets(50, 30, is_any=False)
    solution, slow = gtrank.solve(scenario, effort=0.1), Slow(scenario)
    assert (solution.pure.complete, solution.optimum_exact) == (False, True)
    profile, (payoff, welfare) = solution.outcome.profile, slow.value(solution.outcome.profile)
    assert solution.outcome.welfare == pytest.approx(welfare)
    for i, choice in itertools.product(range(0, 50, 7), range(31)):
        assert slow.value((*profile[:i], choice, *profile[i + 1 :]))[0][i] <= payoff[i] + 1e-9


@pytest.mark.parametrize("kind", KINDS[1:])
def test_the_integer_program_and_the_climb_against_brute_force(kind, monkeypatch):
    for seed in range(20):
        scenario = changed(random_scenario(seed, kind, None, 3, 3, levers=True), ("attention",), [3, 2])
        game, slow = (
            game_of(changed(scenario, ("documents", "focus"), 0.8)),
            Slow(changed(scenario, ("documents", "focus"), 0.8)),
        )
        truth = max(map(slow.available, slow.profiles()))
        profile, is_exact = slot_program.solved(game)
        assert (slow.available(profile), is_exact) == (pytest.approx(truth), True)
        with monkeypatch.context() as patch:
            patch.setattr(optima, "MOST_PROFILES", 0)
            climbed = optima.optimum(game)
        assert climbed.value <= truth + 1e-12
        assert not climbed.is_exact or climbed.value == pytest.approx(truth)
        for i, choice in itertools.product(range(3), range(min(game.shape))):
            assert slow.available((*climbed.profile[:i], choice, *climbed.profile[i + 1 :])) <= climbed.value + 1e-9
