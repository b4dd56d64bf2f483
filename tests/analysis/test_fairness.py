from dataclasses import replace

import numpy as np
import pytest

from gtrank.analysis.market.axioms import audit
from gtrank.analysis.market.traffic import bands, rota
from gtrank.model.rankers import RANKERS, prp
from tests.markets import large, preset


def failures(scenario):
    return {name for name, holds in audit(scenario).holds.items() if holds is False}


def test_only_shapley_is_fair_stable_and_efficient():
    assert failures(preset("endless-chase", "shapley")) == {"always_shows"}
    assert failures(preset("endless-chase", "prp")) == {"efficient", "stable"}
    assert len(audit(preset("endless-chase", "prp")).chase) == 7


def test_a_counter_example_shows_the_failure():
    breach = audit(preset("two-authors", "threshold", 0.2)).breaches["leader"]
    assert (breach.topic, breach.relevance, breach.shares) == (0, (1, 0.9), (0.5, 0.5))


@pytest.mark.parametrize(
    ("broken", "rule"),
    [
        ("no_zeros", lambda s, r: np.full(s.shape, 1 / len(s))),
        ("equals", lambda s, r: np.moveaxis(np.eye(len(s))[s.argmax(axis=0)], -1, 0) * (s > 0)),
        ("independent", lambda s, r: prp(s.sum(axis=-1, keepdims=True) * (s > 0)) if s.ndim > 2 else prp(s)),
    ],
)
def test_an_unfair_ranker_is_caught(broken, rule, monkeypatch):
    monkeypatch.setitem(RANKERS, "prp", replace(RANKERS["prp"], shares=rule))
    assert broken in failures(preset("endless-chase", "prp"))


def test_a_partial_check_claims_nothing():
    holds = audit(large(10, 3, "shapley", documents={"max_topics": 3})).holds
    assert (holds["equals"], holds["always_shows"]) == (None, False)


def test_bands_add_up_to_the_published_values():
    assert [(band.members, band.each) for band in bands(np.array([0.5, 0, 0.3, 0.7]))] == [
        ((0, 2, 3), pytest.approx(0.1)),
        ((0, 3), pytest.approx(0.1)),
        ((3,), pytest.approx(0.2)),
    ]


def test_equity_of_attention():
    free = rota([0.5, 0.3, 0.2], 0, 10)
    assert free.unfairness == pytest.approx([1, 0.8, 1, 0.4, 1, 0.4, 1, 0.8, 1, 0])
    assert (free.consistency, free.quality) == pytest.approx((0.38, 0.76))
    assert set(rota([0.5, 0.3, 0.2], 0.6, 10).winners) == {0, 1}
    assert rota([0.5, 0.3, 0.2], 1, 10).consistency == 1
