"""The fit of the logit branch to a class, against a known noise and a direct maximisation."""

import math

import numpy as np
import pytest
from scipy.optimize import brentq, minimize_scalar
from scipy.special import softmax

import gtrank
from gtrank.analysis.classroom import noise_fit
from gtrank.analysis.classroom.noise_fit import fit
from tests.analysis.test_mean_matching import brute_force
from tests.markets import outlets, preset
from tests.reference import market

LONE = market([3, 1], [[1, 1]])  # its choices pay 0.75 and 0.25


@pytest.mark.parametrize(("key", "noise"), [("arms-race", 0.02), ("arms-race", 0.2), ("newsroom", 0.05)])
def test_a_large_class_gives_back_the_noise_that_it_played_with(key, noise):
    rng = np.random.default_rng(0)
    counts = [rng.multinomial(2000, chances).tolist() for chances in gtrank.logit(preset(key), noise).strategies]
    counts[1] = [0] * len(counts[1])  # a role that nobody played
    found = fit(preset(key), counts)
    assert (found.verdict, found.reached, found.noise) == ("noise", 0, pytest.approx(noise, rel=0.08))
    assert found.low < noise < found.high < 1.25 * found.low


def test_the_fit_is_that_of_a_direct_maximisation():
    scenario = market([3, 2], [[0.9, 0.6], [0.8, 0.5]], tactics=[{"name": "Game", "appeal": 0.3, "cost": 0.02}])
    counts = [[3, 6, 2, 1], [1, 4, 4, 1]]

    def log_likelihood(noise):
        chances = np.full((2, 4), 0.25)
        for _ in range(40):
            chances = softmax(brute_force(scenario, chances.tolist())[0].reshape(2, 4) / noise, axis=1)
        return float((counts * np.log(chances)).sum())

    best, found = minimize_scalar(lambda x: -log_likelihood(x), bounds=(0.08, 2)), fit(scenario, counts)
    assert (found.noise, found.log_likelihood) == (pytest.approx(best.x, rel=0.004), pytest.approx(-best.fun, abs=1e-4))
    assert found.welfare == pytest.approx(brute_force(scenario, found.strategies)[1])


def test_one_publisher_has_the_noise_and_the_interval_of_the_formula():
    def drop(noise):
        chance = 1 / (1 + math.exp(-0.5 / noise))
        return 30 * math.log(0.75 / chance) + 10 * math.log(0.25 / (1 - chance)) - 1.92

    found, noise = fit(LONE, [[30, 10]]), 0.5 / math.log(3)
    expected = noise, brentq(drop, 0.1, noise), brentq(drop, noise, 10)
    assert (found.noise, found.low, found.high) == pytest.approx(expected, rel=0.006)


def test_the_two_ends_and_a_market_in_which_noise_changes_nothing():
    perfect, worse, even = fit(LONE, [[9, 0]]), fit(LONE, [[2, 7]]), fit(LONE, [[5, 5]])
    assert (perfect.verdict, perfect.noise, perfect.low, perfect.strategies) == ("no mistakes", 0, 0, ((1, 0),))
    assert (worse.verdict, worse.noise, worse.high, worse.welfare) == ("dice", math.inf, math.inf, 0.5)
    assert (even.verdict, even.log_likelihood) == ("dice", pytest.approx(10 * math.log(0.5)))
    assert fit(market([1, 1], [[1, 1]]), [[3, 1]]).verdict == "any noise"


def test_a_class_that_plays_a_mixed_equilibrium_makes_no_mistakes():
    (end,) = gtrank.solve(preset("arms-race")).mixed.equilibria
    found = fit(preset("arms-race"), [[round(1000 * chance) for chance in row] for row in end.strategies])
    assert (found.low, found.noise < 1e-3, found.welfare) == (0, True, pytest.approx(end.welfare, abs=0.002))


def test_no_moves_a_market_out_of_reach_and_a_search_that_stops_early(monkeypatch):
    assert fit(LONE, [[0, 0]]) is None
    assert fit(outlets(30, 3, is_any=False), [[1, 0, 0, 0]] * 30) is None
    monkeypatch.setattr(noise_fit, "_EFFORT", 0.002)
    found = fit(LONE, [[9, 0]])
    assert (found.verdict, found.low) == ("at most", 0)
    assert found.noise == found.reached > 0.05
