import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from gtrank.labs.incentives import threshold_policy
from gtrank.labs.incentives.threshold import Rewards

EXAMPLE = (-1, 5), (-5, 5)
ranges = st.tuples(st.integers(-10, 9), st.integers(1, 12)).map(lambda pair: (pair[0], pair[0] + pair[1]))


def midpoints(limits, cells):
    return limits[0] + (np.arange(cells) + 0.5) * (limits[1] - limits[0]) / cells


def best_by_linear_programme(first, second, users, obedient, cells=150):
    """x[t, r] is the chance that user t is the first to try option 2 when R1 = r. No threshold form is assumed."""
    r1, r2 = midpoints(first, cells), midpoints(second, 2000)
    trial, informed = r2.mean() - r1, np.maximum(r2 - r1[:, None], 0).mean(axis=1)
    later = users - 1
    gains = (np.kron(np.eye(later), trial) + np.kron(np.tri(later, k=-1), informed)) / cells
    once = np.tile(np.eye(cells), later)
    rows = np.vstack([once, -gains * obedient])
    result = linprog(-gains.sum(axis=0), rows, np.append(np.ones(cells), np.zeros(later)))
    return users * r1.mean() - result.fun


def test_the_worked_example():
    policy = threshold_policy(*EXAMPLE, 10)
    totals = [policy.obedient.sum(), policy.transparent.sum(), policy.forced.sum()]
    assert totals == pytest.approx([23.884, 22.106, 24.015], abs=5e-4)
    assert policy.transparent[-1] == pytest.approx(2.2528, abs=5e-5)


def test_thresholds_without_a_horizon():
    thresholds = [-1.0]
    for _ in range(5):
        thresholds.append(Rewards(*EXAMPLE).next_threshold(thresholds[-1], math.inf))
    assert thresholds[1:] == pytest.approx([1, 2.4631, 3.5668, 4.4524, 5], abs=5e-5)


@pytest.mark.parametrize(
    ("first", "second", "users"), [(*EXAMPLE, 10), ((0, 4), (-2, 3), 12), ((0, 2), (-9, 10), 8), ((0, 9), (1, 3), 9)]
)
def test_no_obeyed_policy_does_better(first, second, users):
    policy = threshold_policy(first, second, users)
    assert policy.obedient.sum() == pytest.approx(best_by_linear_programme(first, second, users, True), abs=0.01)
    forced = max(best_by_linear_programme(*order, users, False) for order in [(first, second), (second, first)])
    assert policy.forced.sum() == pytest.approx(forced, abs=0.01)


def test_playing_the_policy_gives_its_figures():
    policy = threshold_policy(*EXAMPLE, 30)
    r1, r2 = np.meshgrid(midpoints(EXAMPLE[0], 1200), midpoints(EXAMPLE[1], 200))
    explorer = np.searchsorted(policy.thresholds, r1)
    for user in range(6):
        second = (explorer == user) | ((explorer < user) & (r2 > r1))
        assert np.where(second, r2, r1).mean() == pytest.approx(policy.obedient[user], abs=0.003)
    assert ((r1 > 0) & (r2 > r1)).mean() == pytest.approx(policy.missed(0), abs=0.003)


@given(ranges, ranges, st.integers(2, 60))
def test_advice_is_obeyed_and_lies_between_the_benchmarks(first, second, users):
    policy = threshold_policy(first, second, users)
    assert policy.slack.min() > -1e-9
    assert policy.transparent.sum() - 1e-9 <= policy.obedient.sum() <= policy.forced.sum() + 1e-9
    assert (policy.explorers > 0) == policy.possible
    assert threshold_policy(second, first, users).forced.sum() == pytest.approx(policy.forced.sum())


def test_a_favourite_that_is_never_bad_enough_blocks_exploring():
    policy = threshold_policy((1, 3), (-8, 10), 20)
    assert not policy.possible
    assert policy.obedient.tolist() == [2] * 20
    assert policy.forced.sum() > 60


def test_the_more_promising_option_goes_first():
    policy = threshold_policy(EXAMPLE[1], EXAMPLE[0], 10)
    assert (policy.favourite, round(policy.obedient.sum(), 3)) == (1, 23.884)
