import itertools
import random

import numpy as np
import pytest

from gtrank.analysis.market.outcome import outcome_of
from gtrank.model import measures
from gtrank.model.edits import changed
from gtrank.model.games import game_of
from gtrank.model.measures import potential
from tests.reference import KINDS, RANKER_NAMES, Slow, random_scenario


def slow_robustness(slow, profile, edit):
    worst = 0
    for i in range(len(profile)):
        for step in (edit, -edit):
            moved = 0
            for demand, column in zip(slow.demand, slow.columns(profile), strict=True):
                edited = [
                    min(1, max(0, round(s + step, 12))) if k == i and s > 0 else round(s, 12)
                    for k, s in enumerate(column)
                ]
                old, new = slow.topic(column)[2], slow.topic(tuple(edited))[2]
                moved += (
                    demand * (sum(abs(a - b) for a, b in zip(old, new, strict=True)) + abs(sum(old) - sum(new))) / 2
                )
            worst = max(worst, moved)
    return 1 - worst


def slow_shapley(slow, column):
    """What each publisher adds to the worth, averaged over every order of arrival."""
    orders = list(itertools.permutations(range(len(column))))
    added = np.zeros(len(column))
    for order in orders:
        added[list(order)] += np.diff([slow.worth([column[i] for i in order[:k]]) for k in range(len(order) + 1)])
    return added / len(orders)


@pytest.mark.parametrize("kind", KINDS)
def test_measures_match_their_definitions(kind):
    for seed in range(80):
        scenario, rng = random_scenario(seed, kind, levers=seed % 2), random.Random(seed)
        slow = Slow(scenario)
        profile, edit = rng.choice(list(slow.profiles())), rng.choice([0.05, 0.25])
        outcome = outcome_of(scenario, profile, edit)
        topics = list(zip(slow.demand, slow.columns(profile), strict=True))
        exposure = sum(d * np.array(slow.topic(column)[2]) for d, column in topics)
        shapley = sum(d * slow_shapley(slow, column) for d, column in topics)
        gap = abs(exposure / (exposure.sum() or 1) - shapley / (shapley.sum() or 1)).sum() / 2
        first = [(d, slow.chances(slow.scores(column))) for d, column in topics]
        same = sum(d * (sum(p * p for p in own) + (1 - sum(own)) ** 2) for d, own in first)
        answer = scenario.answer
        credit = answer.share * answer.credit * sum(d for d, column in topics if max(column) > 0)
        assert (sum(outcome.credit), np.add(outcome.clicks, outcome.credit)) == (
            pytest.approx(credit),
            pytest.approx(exposure),
        )
        assert outcome.out == tuple(choice == "Stays out" for choice in outcome.choices)
        assert outcome.payoff == pytest.approx(slow.value(profile)[0])
        assert outcome.welfare == pytest.approx(slow.value(profile)[1])
        assert outcome.available == pytest.approx(slow.available(profile))
        assert outcome.exposure == pytest.approx(exposure)
        assert outcome.shapley == pytest.approx(shapley)
        assert outcome.exposure_gap == pytest.approx(gap, abs=1e-9)
        assert outcome.breadth == pytest.approx(sum(d for d, column in topics if max(column) > 0))
        assert outcome.consistency == pytest.approx(same)
        assert outcome.robustness == pytest.approx(slow_robustness(slow, profile, edit), abs=1e-9)


@pytest.mark.parametrize("kind", KINDS)
def test_the_potential_is_exact(kind):
    for seed in range(40):
        scenario = changed(random_scenario(seed, kind, "shapley", levers=seed % 2), ("answer", "credit"), 0)
        scenario, rng = changed(scenario, ("reward",), "exposure"), random.Random(seed)
        slow, game = Slow(scenario), game_of(scenario)
        before = rng.choice(list(slow.profiles()))
        after = (rng.randrange(game.shape[0]), *before[1:])
        rise = np.diff(potential(game, np.array([before, after])))[0]
        assert rise == pytest.approx(slow.value(after)[0][0] - slow.value(before)[0][0], abs=1e-12)


@pytest.mark.parametrize("ranker", RANKER_NAMES)
def test_robustness_is_the_same_when_edits_are_skipped_by_their_bound(ranker, monkeypatch):
    monkeypatch.setattr(measures, "_BOUNDED_FROM", 0)
    for seed in range(12):
        scenario = random_scenario(seed, "any", ranker, publishers=4, levers=True)
        game, edit = game_of(scenario), (0.05, 0.25, 0.6)[seed % 3]
        profile = tuple(np.random.default_rng(seed).integers(np.array(game.shape) // 2, game.shape).tolist())
        truth = slow_robustness(Slow(scenario), profile, edit)
        assert outcome_of(scenario, profile, edit).robustness == pytest.approx(truth, abs=1e-9)
        if game.rules.is_monotone:
            edited = game.crowd(game.relevance(np.array([profile]))), game.summed, np.array([game.randomness]), edit
            assert (measures.traffic_moved(*edited) <= measures.moved_at_most(*edited) + 1e-11).all()
