"""Whatever a ranker and a reward declare holds on every crowd of four publishers, with relevances in quarters."""

import itertools
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from gtrank.model import scenario
from gtrank.model.payoffs import REWARDS, Rules
from gtrank.model.rankers import RANKERS, Guarantee, prp
from tests.trial_rules import BREAKS, ranker_of

EVERYONE = range(4)
CROWDS = np.array(list(itertools.product(np.arange(5) / 4, repeat=4))).T
NOTHING, SAME = 1e-14, 1e-12
LIST, BOOSTS = np.array([4, 2, 1]) / 7, np.array([0.25, 0, 0, -0.5])
LEVERS = {
    "none": {},
    "a list": {"attention": np.array([0.6, 0.4])},
    "boosts": {"attention": LIST, "boost": BOOSTS},
    "answers": {"answer": scenario.Answer(share=0.5, fidelity=0.9)},
    "only answers": {"answer": scenario.Answer(share=1.0)},
    "all": {"attention": LIST, "boost": BOOSTS, "answer": scenario.Answer(share=0.5, credit=0.5)},
}


def holding(rules, randomness, crowds):
    """Each guarantee, and whether it holds."""

    def among(*present):
        return rules.crowd(crowds * np.isin(EVERYONE, present)[:, None], randomness)

    def results(crowd):
        return np.vstack((crowd.earned(), crowd.welfare))

    whole = among(*EVERYONE)
    earned = whole.earned()
    score = rules.scores(crowds)
    best_alone = harmless = anonymous = never_help = weaker_never_help = True
    for i in EVERYONE:
        best_alone &= (earned[i] <= among(i).earned(i) + SAME).all()
        loses = np.abs(earned[i]) <= NOTHING
        without = among(*set(EVERYONE) - {i})
        harmless &= np.abs(results(whole) - results(without))[:, loses].max(initial=0) <= SAME
        for j in set(EVERYONE) - {i}:
            harmless &= (np.abs(earned[j])[(without.traffic[j] <= NOTHING) & (crowds[j].real > 0)] <= SAME).all()
            helped = earned[j] > without.earned(j) + SAME
            never_help &= not helped.any()
            weaker_never_help &= not (helped & (score[i] <= score[j])).any()
        order = [{0: i, i: 0}.get(k, k) for k in EVERYONE]
        swapped = rules if rules.boost is None else replace(rules, boost=rules.boost[order])
        anonymous &= np.allclose(
            results(swapped.crowd(crowds[order], randomness)), results(whole)[[*order, -1]], 0, SAME
        )
    return {
        Guarantee.NEEDS_RELEVANCE: not earned[crowds == 0].any(),
        Guarantee.BEST_ALONE: best_alone,
        Guarantee.HARMLESS_LOSERS: harmless,
        Guarantee.RIVALS_NEVER_HELP: never_help,
        Guarantee.WEAKER_NEVER_HELP: weaker_never_help,
        Guarantee.ANONYMOUS: anonymous,
        Guarantee.PRP_AT_ZERO: randomness > 0 or np.allclose(rules.first(crowds, 0), prp(score), 0, SAME),
    }


def broken(rules, levels=(0, 0.01, 0.1, 0.25, 0.5, 0.75, 1), crowds=CROWDS):
    checks = [holding(rules, level, crowds) for level in levels]
    return {guarantee for guarantee in Guarantee if not all(check[guarantee] for check in checks)}


@pytest.mark.parametrize("levers", LEVERS)
@pytest.mark.parametrize("ranker", RANKERS)
def test_what_is_declared_holds(ranker, levers):
    for reward in REWARDS.values():
        rules = Rules(RANKERS[ranker], reward, **LEVERS[levers])
        assert broken(rules) & set(rules.guarantees) == set()


def with_appeal(seed):
    appeal = np.random.default_rng(seed).choice([0, 0.5, -0.25], CROWDS.shape)
    return CROWDS + 1j * appeal * (CROWDS > 0)


@pytest.mark.parametrize("ranker", RANKERS)
def test_what_is_declared_holds_with_appeal_too(ranker):
    for seed, (reward, levers) in enumerate(itertools.product(REWARDS.values(), ("a list", "answers", "all"))):
        rules, crowds = Rules(RANKERS[ranker], reward, **LEVERS[levers], fooled=0.8), with_appeal(seed)
        assert broken(rules, (0, 0.25), crowds) & set(rules.guarantees) == set()
        # The search by entry bounds a payoff by a rival at its weakest and at its strongest.
        rival = np.column_stack((crowds[0], crowds[1, ::-1]))
        ends = rules.spanning(rival, np.ones(2, dtype=bool))
        most, least, now = (rules.crowd(np.vstack((one, crowds[1:])), 0.25).earned()[1:] for one in (*ends, crowds[0]))
        is_above = rules.scores(crowds)[1:] >= rules.scores(np.vstack((ends[1], crowds[1:])))[0]
        is_bounded = is_above | (Guarantee.RIVALS_NEVER_HELP in rules.guarantees)
        assert ((least <= now + SAME) & (now <= most + SAME))[is_bounded].all()


def test_a_document_that_nobody_clicks_can_write_the_answer():
    rules = Rules(RANKERS["prp"], REWARDS["exposure"], boost=BOOSTS, **LEVERS["answers"])
    assert broken(rules) == {Guarantee.HARMLESS_LOSERS}


@pytest.mark.parametrize("rule", BREAKS)
def test_the_contract_catches_a_false_declaration(rule):
    assert broken(Rules(ranker_of(rule, Guarantee.NONE), REWARDS["exposure"]), (0, 0.5)) == set(BREAKS[rule])


def test_a_reward_can_break_what_its_ranker_guarantees():
    rules = Rules(RANKERS["prp"], REWARDS["contribution"])
    assert broken(rules) == {Guarantee.HARMLESS_LOSERS} == set(~rules.guarantees)


def test_a_scenario_can_name_every_reward():
    assert set(get_args(scenario.Reward)) == set(REWARDS)
