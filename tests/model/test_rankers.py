"""The contract that every ranker must meet."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gtrank.content.glossary import term
from gtrank.model.rankers import RANKERS
from tests.reference import chances

columns = st.lists(st.integers(0, 20).map(lambda k: k / 20), min_size=1, max_size=6)
levels = st.integers(0, 100).map(lambda k: k / 100)


@pytest.mark.parametrize("name", RANKERS)
@given(column=columns, randomness=levels)
def test_contract(name, column, randomness):
    ranker, relevance = RANKERS[name], np.array(column)
    shares = ranker.shares(relevance, randomness)
    assert shares == pytest.approx(chances(name, randomness, column), abs=1e-12)
    assert shares.min() >= 0
    assert shares.sum() <= 1 + 1e-12
    if ranker.always_shows and max(column) > 0:
        assert shares.sum() == pytest.approx(1)
    if not ranker.uses_randomness:
        assert shares.tolist() == ranker.shares(relevance, 0.0).tolist()


@pytest.mark.parametrize("name", RANKERS)
def test_topics_ranked_together_get_what_each_gets_alone(name):
    rng, shares = np.random.default_rng(0), RANKERS[name].shares
    relevance, randomness = rng.integers(0, 5, (4, 3, 6)) / 4, np.array([0, 0.3, 1])
    together = shares(relevance, randomness[:, None])
    for level, topic in np.ndindex(3, 6):
        assert together[:, level, topic] == pytest.approx(shares(relevance[:, level, topic], randomness[level]))


@pytest.mark.parametrize("name", ["softmax", "threshold", "proportional", "lottery"])
def test_a_dial_runs_from_the_prp_to_uniform(name):
    relevance = np.array([0.3, 0.1 + 0.2, 0.2, 0.0])  # the first two differ in the last bit
    both = RANKERS[name].shares(np.stack([relevance] * 2, axis=1), np.array([0.0, 1.0]))
    assert both[:, 0].tolist() == [0.5, 0.5, 0, 0]
    assert both[:, 1] == pytest.approx([1 / 3, 1 / 3, 1 / 3, 0])


@pytest.mark.parametrize("name", RANKERS)
def test_every_ranker_is_in_the_glossary(name):
    assert term(name).name == RANKERS[name].label


def test_published_shapley_example():
    assert RANKERS["shapley"].shares(np.array([0.3, 0.5, 0.7]), 0) == pytest.approx([0.1, 0.2, 0.4])


@given(column=columns)
def test_shapley_is_the_mean_marginal_contribution(column):
    total = np.zeros(len(column))
    for order in itertools.permutations(range(len(column))):
        best = 0
        for i in order:
            total[i] += max(0, column[i] - best)
            best = max(best, column[i])
    assert RANKERS["shapley"].shares(np.array(column), 0) == pytest.approx(total / math.factorial(len(column)))
