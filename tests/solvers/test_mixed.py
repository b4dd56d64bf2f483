import itertools
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

import gtrank
from gtrank.model.edits import changed
from gtrank.model.games import game_of
from gtrank.model.levers import without_boosts
from gtrank.solvers import smoothness
from gtrank.solvers.budget import Budget
from gtrank.solvers.correlated import lower_bound
from gtrank.solvers.optimum import optimum
from gtrank.solvers.table import payoff_table
from tests.markets import large, restless
from tests.reference import KINDS, Slow, random_scenario


def solved(rows):
    """Gauss-Jordan elimination in fractions; None when singular."""
    for k in range(len(rows)):
        pivot = next((r for r in range(k, len(rows)) if rows[r][k]), None)
        if pivot is None:
            return None
        rows[k], rows[pivot] = rows[pivot], rows[k]
        rows[k] = rows[k] / rows[k][k]
        rows = [row if r == k else row - row[k] * rows[k] for r, row in enumerate(rows)]
    return np.array([row[-1] for row in rows])


def exact_corners(payoff):
    """Every vertex of {x >= 0, payoff x <= 1}, by trying every set of tight constraints."""
    size = payoff.shape[1]
    walls = [np.array([*(row + 1), Fraction(1)]) for row in payoff]
    walls += [np.array([Fraction(-(k == j)) for k in range(size + 1)]) for j in range(size)]
    points = (solved(list(tight)) for tight in itertools.combinations(walls, size))
    return [x / sum(x) for x in points if x is not None and any(x) and all(wall[:-1] @ x <= wall[-1] for wall in walls)]


@pytest.mark.parametrize("ranker", ["prp", "threshold", "lottery", "shapley"])
def test_two_publishers_agree_with_exact_arithmetic(ranker):
    for seed in range(30):
        scenario = random_scenario(seed, ("single", "catalogue")[seed % 2], ranker, publishers=2)
        slow = Slow(scenario)
        values = np.array([[*slow.value(p)[0], slow.value(p)[1]] for p in slow.profiles()]).T
        exact = np.vectorize(lambda value: Fraction(value).limit_denominator(10**7))(values)
        first, second, welfare = exact.reshape(3, *map(len, slow.documents))
        truth = [
            float(x @ welfare @ y)
            for x, y in itertools.product(exact_corners(second.T), exact_corners(first))
            if x @ first @ y == max(first @ y) and x @ second @ y == max(x @ second)
        ]
        mixed = gtrank.solve(scenario).mixed
        assert mixed.complete
        assert (mixed.worst_welfare, mixed.best_welfare) == pytest.approx((min(truth), max(truth)), abs=1e-8), seed


def slow_regret(scenario, strategies):
    slow = Slow(scenario)
    offers = [np.zeros(len(own)) for own in strategies]
    for profile in slow.profiles():
        for i, payoff in enumerate(slow.value(profile)[0]):
            offers[i][profile[i]] += payoff * np.prod([strategies[j][c] for j, c in enumerate(profile) if j != i])
    return max(offer.max() - offer @ own for offer, own in zip(offers, strategies, strict=True))


def unsettled_markets(count):
    seeds = (random_scenario(seed, "catalogue", "prp", 3 + seed % 2, 6) for seed in itertools.count())
    return list(itertools.islice((s for s in seeds if not gtrank.sweep(s, [0]).points[0].count), count))


def test_more_publishers_without_a_pure_equilibrium_get_a_verified_mixed_one():
    for scenario in [restless(), *unsettled_markets(12)]:
        solution = gtrank.solve(scenario)
        assert (solution.pure.count, solution.basis, solution.mixed.complete) == (0, "mixed", False)
        assert slow_regret(scenario, solution.mixed.equilibria[0].strategies) <= 1e-9
        assert solution.coarse_correlated.worst_welfare <= solution.worst.welfare + 1e-9


def test_two_publishers_with_too_many_choices_say_so():
    solution = gtrank.solve(large(2, 8, spread=0.01, documents={"max_topics": 3, "focus": 0.7}), effort=1)
    assert not solution.mixed.complete
    assert solution.mixed.worst_welfare >= solution.coarse_correlated.worst_welfare


def least_coarse_correlated(scenario):
    slow = Slow(scenario)
    table = {profile: slow.value(profile) for profile in slow.profiles()}
    gains = [
        [table[(*p[:i], choice, *p[i + 1 :])][0][i] - table[p][0][i] for p in table]
        for i, own in enumerate(slow.documents)
        for choice in range(len(own))
    ]
    return linprog([w for _, w in table.values()], gains, [0] * len(gains), [[1] * len(table)], [1]).fun


@pytest.mark.parametrize("kind", KINDS)
def test_the_floor_agrees_with_the_whole_linear_program(kind):
    for seed in range(25):
        scenario = random_scenario(seed, kind, ("prp", "threshold", "lottery", "shapley")[seed % 4])
        truth = least_coarse_correlated(scenario)
        assert lower_bound(payoff_table(game_of(scenario)), Budget()) == (pytest.approx(truth, abs=1e-7), True)


@pytest.mark.parametrize("kind", KINDS)
def test_the_smooth_bound_lies_under_every_coarse_correlated_equilibrium(kind):
    shares = []
    for seed in range(32):
        ranker = ("prp", "softmax", "proportional", "lottery")[seed % 4]
        scenario = without_boosts(random_scenario(seed, kind, ranker, levers=seed >= 12))
        scenario = changed(scenario, ("reward",), "satisfaction")
        game, truth = game_of(scenario), least_coarse_correlated(scenario)
        floor = smoothness.smooth_bound(game, optimum(game).profile)
        assert smoothness.applies(game)
        assert 0 <= floor <= truth + 1e-9
        shares += [floor / truth] if truth else []
    assert np.median(shares) > 0.4


def test_the_smooth_bound_of_the_prp_is_nearly_half_the_optimum():
    game = game_of(large(ranker="prp", documents={"max_topics": 2}))
    best = optimum(game)
    assert smoothness.smooth_bound(game, best.profile) == pytest.approx(best.value / 2, abs=0.02)


def test_a_floor_cut_short_is_looser_but_still_a_floor():
    table = payoff_table(game_of(large(6, 5)))
    (loose, finished), (tight, _) = lower_bound(table, Budget(1e-9)), lower_bound(table, Budget(10))
    assert not finished
    assert table.welfare.min() <= loose <= tight
