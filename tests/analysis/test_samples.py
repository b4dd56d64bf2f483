"""Markets drawn for a study, solved together, against brute force on each."""

import numpy as np
import pytest

import gtrank
from gtrank.analysis.policy.samples import draw, game_at, market_at
from gtrank.analysis.policy.worst import worst_in_each
from gtrank.solvers import stacks
from tests.markets import preset
from tests.reference import KINDS, Slow, random_scenario


@pytest.mark.parametrize("kind", [*KINDS, "any"])
@pytest.mark.parametrize("is_stacked", [True, False])
def test_each_market_gets_its_worst_equilibrium(kind, is_stacked, monkeypatch):
    monkeypatch.setattr(stacks, "is_small", lambda game: is_stacked)
    monkeypatch.setattr(stacks, "markets_at_once", lambda game: 2)
    for seed in range(6):
        setting = random_scenario(seed, kind, publishers=3, topics=2, levers=seed > 0)
        rows = draw(setting, "nearby", 3, 0.5, seed)
        found = worst_in_each(setting, [game_at(setting.with_ranker("shapley"), row) for row in rows], 1)
        truth = [min(Slow(market_at(setting, row)).equilibria().values(), default=None) for row in rows]
        assert [worst.worst_welfare for worst in found] == pytest.approx(truth, abs=1e-9)


def test_two_publishers_with_no_pure_equilibrium_get_their_worst_mixed_one():
    setting = preset("endless-chase")
    rows = draw(setting, "nearby", 3, 0.02, 0)
    found = list(worst_in_each(setting, [game_at(setting, row) for row in rows], 1))
    truth = [gtrank.solve(market_at(setting, row)).mixed.worst_welfare for row in rows]
    assert {(worst.basis, worst.complete) for worst in found} == {("mixed", True)}
    assert np.allclose([worst.worst_welfare for worst in found], truth)
