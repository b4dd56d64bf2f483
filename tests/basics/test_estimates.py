import numpy as np
import pytest
from scipy import stats

from gtrank.basics.estimates import estimate, margins, wilson
from gtrank.labs import strategic_users
from gtrank.labs.incentives.records import RegretRecord, SlackRecord

TWO_RUNS = 12.706  # the table's value for one degree of freedom


def test_margins_are_students():
    values = np.random.default_rng(0).normal(size=(5, 3))
    assert values.mean(axis=0) + margins(values) == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval().high
    )
    assert estimate([0, 2]).margin == pytest.approx(TWO_RUNS, abs=1e-3)


@pytest.mark.parametrize("count", [0, 7, 50])
def test_wilson_intervals(count):
    assert wilson(count, 50) == pytest.approx(tuple(stats.binomtest(count, 50).proportion_ci(method="wilson")))


def test_two_runs_of_a_bandit_get_students_margin():
    regret, slack = RegretRecord(1, 2, lambda done: None), SlackRecord(1, 2)
    regret.spend(1, np.array([0.0, 2.0]))
    slack.measure(0, np.zeros(2, int), np.array([[1.0, 0], [1, 0]]), np.array([[0.0, 0], [2, 0]]))
    assert [regret.curve().margin[-1], slack.curve().margin[-1]] == pytest.approx([TWO_RUNS] * 2, abs=1e-3)


def test_two_runs_of_a_feed_get_students_margin():
    """One click or skip moves the belief from a half to 0.8 or 0.2, so two runs that differ have an error of 0.3."""
    platform = strategic_users.Platform([[0.8, 0.8], [0.2, 0.2]])
    found = [strategic_users.simulate(platform, [0], 2, 2, seed).belief_margin[1, 0] for seed in range(8)]
    assert max(found) == pytest.approx(0.3 * TWO_RUNS, abs=1e-3)
