"""Each way to a list's attention, against going through every order."""

import math
import random
from functools import partial

import numpy as np
import pytest

from gtrank.model import lists
from gtrank.model.rankers import RANKERS
from gtrank.solvers.subsets import subsets
from tests.reference import banded, chances, listed


def slow(name, r, scores, weights):
    return banded(scores, weights) if name == "shapley" else listed(partial(chances, name, r), scores, weights)


@pytest.mark.parametrize("name", RANKERS)
def test_every_method_agrees_with_the_definition(name):
    ranker = RANKERS[name]
    for seed in range(60):
        rng = random.Random(seed)
        steps, count = rng.choice([3, 5, 100]), rng.randint(2, 6)
        scores = [rng.randint(0, steps) / steps * 1.25 for _ in range(count)]
        weights = sorted((rng.random() for _ in range(rng.randint(2, count))), reverse=True)
        r = rng.choice([0, 0.001, 0.02, 0.1, 0.3, 0.6, 1])
        truth, given, shares = slow(name, r, scores, weights), np.array(scores), np.array(weights)
        if ranker.listing:
            order = (-given).argsort()
            beside_another = ranker.listing.formula(
                np.stack([given[order], given[order] ** 2], 1), np.array([r, 0.5]), shares
            )
            assert beside_another[order.argsort(), 0] == pytest.approx(truth, abs=1e-11)
        assert lists.attention(ranker, given, r, shares) == pytest.approx(truth, abs=1e-11)
        every = lists.over_subsets(ranker, given[:, None] * subsets(count).member.T, r, shares)
        assert every[:, -1] == pytest.approx(truth, abs=1e-11)
        assert every[:, -2] == pytest.approx(slow(name, r, [0, *scores[1:]], weights), abs=1e-11)


@pytest.mark.parametrize("name", RANKERS)
@pytest.mark.parametrize("r", [0.02, 0.3])
def test_ten_positions_agree_with_the_recursion_over_twelve_publishers(name, r):
    scores, weights = np.random.default_rng(1).integers(30, 50, 12) / 50, 1 / np.log2(np.arange(2, 12))
    crowds = scores[:, None] * subsets(12).member.T
    table = lists.over_subsets(RANKERS[name], crowds, r, weights)
    assert lists.attention(RANKERS[name], crowds[:, ::-211], r, weights) == pytest.approx(table[:, ::-211], abs=1e-11)


@pytest.mark.parametrize("name", [name for name, ranker in RANKERS.items() if ranker.listing])
def test_fifty_equals_share_all_the_attention(name):
    weights = np.arange(10, 0, -1) / 55
    assert lists.attention(RANKERS[name], np.ones(50), 0.4, weights) == pytest.approx([0.02] * 50, abs=1e-12)


def test_a_leader_among_fifty_has_the_closed_form_of_a_race():
    """With weight w against m equals of weight 1, it takes the next position with chance w / (w + m)."""
    weights, w, left, expected = np.arange(10, 0, -1) / 55, math.exp(4 * 0.5), 1, 0
    for position, weight in enumerate(weights):
        expected += weight * left * w / (w + 49 - position)
        left *= 1 - w / (w + 49 - position)
    seen = lists.attention(RANKERS["softmax"], np.array([1] + [0.5] * 49), 0.5, weights)
    assert (seen[0], seen.sum()) == pytest.approx((expected, 1), abs=1e-11)
