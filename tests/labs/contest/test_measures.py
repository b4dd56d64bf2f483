import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import ndcg_score

from gtrank.basics.estimates import estimate
from gtrank.labs.contest import measures, words

orders = st.permutations("abcdef")


@pytest.mark.parametrize(("other", "expected"), [("abcde", 1), ("bacde", 0.7), ("abced", 0.9743), ("edcba", 0.3663)])
def test_rbo_of_known_rankings(other, expected):
    assert measures.rank_biased_overlap("abcde", other) == pytest.approx(expected, abs=5e-5)


@given(orders, orders, st.integers(1, 6), st.integers(1, 6))
def test_rbo_of_uneven_lists_is_webbers_equation(first, second, one, other):
    short, long = sorted((first[:one], second[:other]), key=len)
    p, s, n = 0.7, len(short), len(long)
    x = [len({*short[:depth]} & {*long[:depth]}) for depth in range(n + 1)]
    seen = sum(x[d] / d * p**d for d in range(1, n + 1))
    guessed = sum(x[s] * (d - s) / (s * d) * p**d for d in range(s + 1, n + 1))
    expected = (1 - p) / p * (seen + guessed) + ((x[n] - x[s]) / n + x[s] / s) * p**n
    assert measures.rank_biased_overlap(first[:one], second[:other]) == pytest.approx(expected, abs=1e-12)


@given(orders, orders)
def test_kendall_distance_agrees_with_scipy(before, after):
    tau = stats.kendalltau(range(6), [after.index(author) for author in before]).statistic
    assert measures.kendall_distance(before, after) == pytest.approx((1 - tau) / 2)


def test_kendall_distance_uses_the_authors_in_both_rounds():
    assert measures.kendall_distance("abxc", "ybac") == pytest.approx(1 / 3)
    assert measures.kendall_distance("ab", "ac") is None


def test_swap_weights():
    weights = measures.swap_weights(np.array([3.0, 0]), np.array([0, 4.0]))
    assert weights == pytest.approx({"sum": 1 / 8, "difference": 1 / 2, "relative": 1 / 6})


@given(st.lists(st.integers(0, 4), min_size=2, max_size=8).filter(any))
def test_ndcg_agrees_with_scikit_learn(grades):
    assert measures.ndcg(np.array(grades, float)) == pytest.approx(ndcg_score([grades], [-np.arange(len(grades))]))


def test_an_interval_over_equal_groups_is_the_t_interval_of_their_means():
    values = np.random.default_rng(0).normal(size=(9, 4))
    expected = stats.ttest_1samp(values.mean(axis=1), 0).confidence_interval()
    assert estimate(values.ravel(), np.repeat(range(9), 4), signed=True).interval == pytest.approx(tuple(expected))


@pytest.mark.parametrize("binary", [False, True])
def test_intervals_cover_the_truth_when_rounds_of_a_query_move_together(binary):
    rng, groups = np.random.default_rng(0), np.repeat(range(15), 6).tolist()
    samples = rng.random((600, 90)) < rng.beta(1.5, 3.5, (600, 15)).repeat(6, axis=1)
    intervals = [estimate(sample, groups, binary=binary).interval for sample in samples]
    assert 0.92 < np.mean([low <= 0.3 <= high for low, high in intervals]) < 0.99


def test_no_event_is_not_certainty_and_one_group_has_no_interval():
    assert estimate([0] * 15, binary=True).interval[1] > 0.2
    assert estimate([0, 1], ["a", "a"]).interval is None


def test_words_are_found_in_any_alphabet():
    assert words.words("PS-2 games_now, it's") == ["ps", "2", "games", "now", "it", "s"]
    assert words.words("Cafe\u0301\xa0Привет") == ["café", "привет"]


def test_likeness_and_unique_information():
    start = [frozenset("abc"), frozenset("bcd"), frozenset("ce")]
    assert words.likeness(start) == pytest.approx((2 / 4 + 1 / 4 + 1 / 4) / 3)
    assert words.share_lost(words.unique_words(start), ["bc", "bcd", "d"]) == pytest.approx(2 / 3)


@given(*[st.text("ab c.", max_size=40).map(words.sentences)] * 2)
def test_the_marked_changes_rebuild_both_texts(before, after):
    pieces = words.changes(before, after)
    assert " ".join(text for kind, text in pieces if kind != "added") == " ".join(before)
    assert " ".join(text for kind, text in pieces if kind != "removed") == " ".join(after)
