"""Replicator dynamics against a closed form, a conserved quantity, nashpy's own function and another integrator."""

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.special import softmax

import gtrank
from gtrank.analysis.market import play
from gtrank.basics.errors import InputError
from gtrank.model.edits import changed, with_tactics
from gtrank.model.tactics import GAME, INVEST
from tests.markets import large, preset
from tests.reference import Slow, market


def paths(run):
    return [np.array(shares) for shares in zip(*run.shares, strict=True)]


def test_a_choice_that_pays_more_whatever_the_rival_does_spreads_along_the_logistic_curve():
    scenario = market([52, 48], [[1, 1], [0, 0]], reward="exposure")
    run = play.replicator(scenario, (1, 0))
    logistic = 1 / (1 + 3 * np.exp(-0.04 * np.arange(401)))
    assert paths(run)[0][:, 0] == pytest.approx(logistic, abs=1e-7)
    assert run.welfare == pytest.approx(0.48 + 0.04 * logistic, abs=1e-7)
    assert run.settled


def test_in_rock_paper_scissors_the_product_of_all_shares_is_conserved():
    items = [{"name": f"I{k}", "relevance": np.roll([0.9, 0.6, 0.3], k).tolist()} for k in range(3)]
    data = market([1, 1, 1], [[1, 1, 1]], reward="exposure").to_dict()
    scenario = gtrank.Scenario.from_dict(data | {"publishers": [{"name": name, "items": items} for name in "AB"]})
    run = play.replicator(scenario, (0, 1))
    assert np.hstack(paths(run)).prod(axis=1) == pytest.approx((2 / 3 / 36) ** 2, rel=1e-5)
    assert np.ptp(paths(run)[0][-100:, 0]) > 0.3
    assert not run.settled


def test_twins_who_start_alike_rest_at_the_symmetric_equilibrium():
    run = play.replicator(market([60, 40], [[1, 1], [1, 1]]), (1, 1))
    first, second = paths(run)
    assert (first == second).all()
    assert first[-1] == pytest.approx([0.8, 0.2], abs=1e-7)  # 0.6 (1 - p / 2) = 0.4 (1 + p) / 2


def test_the_path_is_nashpys_own():
    scenario = preset("two-authors", randomness=0.3)
    run = play.replicator(scenario, (0, 1))
    theirs = gtrank.to_nashpy(scenario).asymmetric_replicator_dynamics(*map(np.array, run.shares[0]), np.arange(401))
    assert np.hstack(paths(run)) == pytest.approx(np.hstack(theirs), abs=1e-5)


@pytest.mark.parametrize("cost", [0, 0.4])
def test_a_choice_that_all_but_dies_out_keeps_its_accuracy(cost):
    scenario = with_tactics(market([1, 4], [[0.8, 0.7], [0.3, 0.5]], reward="exposure"), [GAME, INVEST])
    scenario = changed(scenario, ("publishers", 0, "cost"), cost)
    run, slow = play.replicator(scenario, (0, 0)), Slow(scenario)
    rows, columns = map(len, run.shares[0])
    pay = np.array([[slow.value((r, c))[0] for c in range(columns)] for r in range(rows)])

    def slope(_, scores):
        return np.concatenate((pay[..., 0] @ softmax(scores[rows:]), softmax(scores[:rows]) @ pay[..., 1]))

    scores = solve_ivp(slope, (0, 400), np.log(np.concatenate(run.shares[0])), "DOP853", range(401), rtol=1e-10).y.T
    assert paths(run)[0].min() < 1e-12
    assert paths(run)[0] == pytest.approx(softmax(scores[:, :rows], axis=1), abs=1e-5)
    assert paths(run)[1] == pytest.approx(softmax(scores[:, rows:], axis=1), abs=1e-5)


def test_other_markets_are_refused():
    with pytest.raises(InputError, match="exactly two publishers, and this market has 5"):
        play.replicator(preset("newsroom"), (0,) * 5)
    with pytest.raises(InputError, match="up to 300 choices a publisher, and here one has 4,095"):
        play.replicator(large(2, 12, documents={"max_topics": 12, "focus": 1}), (0, 0))
