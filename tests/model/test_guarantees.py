"""Whatever a ranker and a reward declare holds on every crowd of four publishers, with relevances in quarters."""

import itertools
from typing import get_args

import numpy as np
import pytest

from gtrank.model import scenario
from gtrank.model.payoffs import REWARDS, Rules
from gtrank.model.rankers import RANKERS, Guarantee, prp
from tests.trial_rules import BREAKS, CONTRIBUTION, ranker_of

EVERYONE = range(4)
CROWDS = np.array(list(itertools.product(np.arange(5) / 4, repeat=4))).T
NOTHING, SAME = 1e-14, 1e-12


def holding(rules, randomness):
    """Each guarantee, and whether it holds."""

    def among(*present):
        return rules.crowd(CROWDS * np.isin(EVERYONE, present)[:, None], randomness)

    def results(crowd):
        return np.vstack((crowd.earned(), crowd.welfare))

    whole = among(*EVERYONE)
    earned = whole.earned()
    best_alone = harmless = anonymous = True
    for i in EVERYONE:
        best_alone &= (earned[i] <= among(i).earned(i) + SAME).all()
        loses = np.abs(earned[i]) <= NOTHING
        harmless &= np.abs(results(whole) - results(among(*set(EVERYONE) - {i})))[:, loses].max(initial=0) <= SAME
        for j in EVERYONE:
            harmless &= (np.abs(earned[i])[among(i, j).traffic[i] <= NOTHING] <= SAME).all()
        order = [{0: i, i: 0}.get(k, k) for k in EVERYONE]
        anonymous &= np.allclose(results(rules.crowd(CROWDS[order], randomness)), results(whole)[[*order, -1]], 0, SAME)
    return {
        Guarantee.NEEDS_RELEVANCE: not earned[CROWDS == 0].any(),
        Guarantee.BEST_ALONE: best_alone,
        Guarantee.HARMLESS_LOSERS: harmless,
        Guarantee.ANONYMOUS: anonymous,
        Guarantee.PRP_AT_ZERO: randomness > 0 or np.allclose(whole.shares, prp(CROWDS), 0, SAME),
    }


def broken(rules, levels=(0, 0.01, 0.1, 0.25, 0.5, 0.75, 1)):
    checks = [holding(rules, level) for level in levels]
    return {guarantee for guarantee in Guarantee if not all(check[guarantee] for check in checks)}


@pytest.mark.parametrize("reward", REWARDS)
@pytest.mark.parametrize("ranker", RANKERS)
def test_what_is_declared_holds(ranker, reward):
    rules = Rules(RANKERS[ranker], REWARDS[reward])
    assert broken(rules) & set(rules.guarantees) == set()


@pytest.mark.parametrize("rule", BREAKS)
def test_the_contract_catches_a_false_declaration(rule):
    assert broken(Rules(ranker_of(rule, Guarantee.NONE), REWARDS["exposure"]), (0, 0.5)) == set(BREAKS[rule])


def test_a_reward_can_break_what_its_ranker_guarantees():
    rules = Rules(RANKERS["prp"], CONTRIBUTION)
    assert broken(rules) == {Guarantee.HARMLESS_LOSERS} == set(~rules.guarantees)


def test_a_scenario_can_name_every_reward():
    assert set(get_args(scenario.Reward)) == set(REWARDS)
