from functools import cache

import pytest
from scipy import stats

from gtrank.basics.errors import InputError
from gtrank.labs.clicks import explore_fresh
from gtrank.labs.clicks.report.sentences import fresh_answer


def exact_clicks(shows, incumbent, b, queries):
    """Recursion over an informed ranker's posterior Beta(hits, misses); `shows` is its chance of the newcomer."""

    @cache
    def value(hits, misses, left):
        if not left:
            return 0
        mean, share = hits / (hits + misses), shows(hits, misses)
        tried = mean * (1 + value(hits + 1, misses, left - 1)) + (1 - mean) * value(hits, misses + 1, left - 1)
        return share * tried + (1 - share) * (incumbent + value(hits, misses, left - 1))

    return value(1, b, queries)


def test_the_standard_slot():
    result = explore_fresh()
    assert (result.never, result.oracle) == pytest.approx((300, 360.025))
    assert (result.fixed_share.mean, result.thompson.mean) == pytest.approx((345, 352), abs=2)


@pytest.mark.parametrize(("incumbent", "b"), [(0.3, 3), (0.65, 1)])
def test_against_exact_recursion(incumbent, b):
    result = explore_fresh(incumbent, 1 / (1 + b), 0.2, 40, informed=True)
    rules = [
        (result.fixed_share, lambda hits, misses: 1 if hits / (hits + misses) > incumbent else 0.2),
        (result.thompson, cache(lambda hits, misses: stats.beta.sf(incumbent, hits, misses))),
    ]
    for found, shows in rules:
        assert found.mean == pytest.approx(exact_clicks(shows, incumbent, b, 40), abs=2 * found.margin)
        assert found.margin < 0.2
    assert result.oracle == pytest.approx(40 * stats.beta(1, b).expect(lambda rate: max(rate, incumbent)))
    assert result.chance_better == pytest.approx(stats.beta.sf(incumbent, 1, b))


def test_exploring_can_lose_or_change_nothing():
    assert "of the time loses" in fresh_answer(explore_fresh(0.9, 0.05, 0.5, 50), 0.5)
    assert "so far makes no clear difference" in fresh_answer(explore_fresh(0.9, 0.05, 0, 50, True), 0)


@pytest.mark.parametrize("options", [{"incumbent": 2}, {"newcomer": 0}, {"share": -1}, {"queries": 0}, {"seed": "x"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        explore_fresh(**options)


def test_a_share_of_zero_is_not_called_exploring():
    answer = fresh_answer(explore_fresh(share=0, queries=200), 0)
    assert "whichever document looks better so far gains" in answer
    assert "Exploring" not in answer
