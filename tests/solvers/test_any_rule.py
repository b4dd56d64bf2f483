"""The solvers know the game only from the model, and assume of it only what it declares."""

from dataclasses import replace

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market.ranges import price_of_anarchy
from gtrank.model.game import Game
from gtrank.model.payoffs import Crowd, Rules
from gtrank.model.rankers import EVERY_GUARANTEE, RANKERS, Guarantee
from gtrank.solvers import pure
from gtrank.solvers.budget import Budget
from gtrank.solvers.optimum import optimum
from gtrank.solvers.pure import by_table, by_topic
from tests.reference import KINDS, Slow, market, random_scenario
from tests.solvers.test_pure import check
from tests.trial_rules import BREAKS, CONTRIBUTION, backwards, ranker_of, under


def small(seed, kind="single", ranker="lottery"):
    return random_scenario(seed, kind, ranker, 2 + seed % 3 if kind == "single" else 2, 2 + seed % 2)


def check_every_search(game, truth, monkeypatch):
    check(pure.pure_equilibria(game), truth)
    check(by_table.search(game, Budget()), truth)
    if by_topic.applies(game):
        check(by_topic.search(game, np.array([0.4, game.randomness]), Budget())[1], truth)
        with monkeypatch.context() as patch:
            patch.setattr(by_topic, "NARROW_FROM", 1)
            check(pure.pure_equilibria(game), truth)


@pytest.mark.parametrize("rule", BREAKS)
def test_a_search_is_exact_however_little_is_guaranteed(rule, monkeypatch):
    true = ~BREAKS[rule]
    for seed in range(24):
        scenario = small(seed, "single" if seed < 20 else KINDS[1 + seed % 2])
        truth = under(scenario, rule, true)[1].equilibria()
        for declared in (true, true & Guarantee.NEEDS_RELEVANCE, Guarantee.NONE):
            check_every_search(under(scenario, rule, declared)[0], truth, monkeypatch)


@pytest.mark.parametrize("rule", [rule for rule in BREAKS if rule is not backwards])
def test_each_shortcut_goes_wrong_without_its_guarantee(rule):
    def is_right(seed):
        game, slow = under(small(seed), rule, EVERY_GUARANTEE)
        found, truth = pure.pure_equilibria(game), slow.equilibria()
        worst = pytest.approx(sorted(truth.values())[:1])
        return found.count == len(truth) and found.groups.welfare[:1].tolist() == worst

    assert not all(map(is_right, range(60)))


def test_a_dial_need_not_start_at_the_prp(monkeypatch):
    monkeypatch.setitem(RANKERS, "backwards", ranker_of(backwards, Guarantee.NONE))
    scenario = market([100, 90], [[1, 1], [0.9, 0.1]])
    ours = gtrank.sweep(scenario.with_ranker("backwards"), [0, 0.7, 1]).points
    mirrored = gtrank.sweep(scenario.with_ranker("lottery"), [1, 0.3, 0]).points
    assert [p.worst_welfare for p in ours] == pytest.approx([p.worst_welfare for p in mirrored])


class TwoPlaces(Rules):
    """The first publisher gets a boost, and a quarter of the readers go to the most relevant document but one."""

    slots = np.array([0.75, 0.25])
    guarantees = Guarantee.NEEDS_RELEVANCE

    def crowd(self, relevance, randomness):
        score = relevance.copy()
        score[0] *= 1.5
        first = self.ranker.shares(score, randomness)
        second = ((-relevance).argsort(axis=0, kind="stable").argsort(axis=0) == 1) * (relevance > 0)
        return Crowd(self, relevance, first, 0.75 * first + 0.25 * second)


class Costly(Game):
    """Each document costs the first publisher 0.25 and the others nothing, so a payoff can be negative."""

    @property
    def twins(self):
        return tuple((publisher,) for publisher in range(self.publishers))

    @property
    def cost(self):
        return 0.25 * (np.arange(self.publishers) == 0)

    def idle(self, payoff):
        return super().idle(payoff) & (self.cost == 0)

    def payoffs(self, profiles, crowd):
        return super().payoffs(profiles, crowd) - self.cost

    def offers(self, profiles, publisher):
        return super().offers(profiles, publisher) - self.cost[publisher]

    def on_topics(self, topics, member, levels):
        payoff, traffic, welfare = super().on_topics(topics, member, levels)
        return payoff - (self.cost * member).T[:, None, None, :], traffic, welfare


LEVERS = {
    "contribution": lambda game: replace(game, rules=Rules(game.rules.ranker, CONTRIBUTION)),
    "places and a boost": lambda game: replace(game, rules=TwoPlaces(game.rules.ranker, game.rules.reward)),
    "costs": lambda game: Costly(**vars(game)),
}


@pytest.mark.parametrize("lever", LEVERS)
def test_a_new_reward_or_lever_needs_no_change_to_a_solver(lever, monkeypatch):
    for seed in range(40):
        scenario = small(seed, "single" if seed < 30 else KINDS[1 + seed % 2], None)
        game, slow = LEVERS[lever](Game.of(scenario)), Slow(scenario)
        slow.value = lambda profile, game=game: [column[0] for column in game.values(np.array([profile]))]
        check_every_search(game, slow.equilibria(), monkeypatch)
        ladders = (-np.sort(-np.array(slow.columns(profile))) for profile in slow.profiles())
        slots = game.rules.slots
        assert optimum(game)[0] == pytest.approx(max(slow.demand @ own[:, : len(slots)] @ slots for own in ladders))


def test_a_publisher_who_takes_readers_for_next_to_no_pay_is_not_idle():
    scenario = market([3, 1], [[1, 0], [0, 1], [1e-10, 1e-10]], "lottery", 1)
    solved = gtrank.solve(scenario).pure
    assert (solved.worst_welfare, solved.best_welfare) == pytest.approx((0.625, 0.875))


def test_rounding_is_absorbed_and_more_is_a_fault(monkeypatch):
    assert price_of_anarchy(0.3, 0.1 + 0.2) == 1
    monkeypatch.setitem(RANKERS, "prp", replace(RANKERS["prp"], shares=lambda s, r: 1.001 * (s > 0)))
    with pytest.raises(ArithmeticError, match="between 0 and 1"):
        gtrank.solve(market([1], [[1]]))
    with pytest.raises(ArithmeticError, match="optimum"):
        price_of_anarchy(0.3, 0.300001)
