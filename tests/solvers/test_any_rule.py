"""The solvers know the game only from the model, and assume of it only what it declares."""

from dataclasses import replace

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market.ranges import price_of_anarchy
from gtrank.model.rankers import EVERY_GUARANTEE, RANKERS, Guarantee
from gtrank.solvers.budget import Budget
from gtrank.solvers.pure import by_entry, by_table, by_topic
from tests.reference import KINDS, market, random_scenario, with_levers
from tests.solvers.test_pure import check, every
from tests.trial_rules import BREAKS, backwards, ranker_of, under


def small(seed, kind="single", ranker="lottery"):
    return random_scenario(seed, kind, ranker, 2 + seed % 3 if kind == "single" else 2, 2 + seed % 2)


def check_every_search(game, truth, monkeypatch):
    check(every(game), truth)
    check(by_table.search(game, Budget()), truth)
    if by_entry.applies(game):
        check(by_entry.search(game, Budget()), truth)
    if by_topic.applies(game):
        check(by_topic.Search(game, np.array([0.4, game.randomness]), Budget()).run()[1], truth)
        with monkeypatch.context() as patch:
            patch.setattr(by_topic, "NARROW_FROM", 1)
            check(every(game), truth)


@pytest.mark.parametrize("rule", BREAKS)
def test_a_search_is_exact_however_little_is_guaranteed(rule, monkeypatch):
    true = ~BREAKS[rule]
    for seed in range(24):
        scenario = small(seed, "single" if seed < 20 else KINDS[1 + seed % 2])
        truth = under(scenario, rule, true)[1].equilibria()
        for declared in (true, true & Guarantee.NEEDS_RELEVANCE, Guarantee.NONE):
            check_every_search(under(scenario, rule, declared)[0], truth, monkeypatch)


@pytest.mark.parametrize("rule", [rule for rule in BREAKS if Guarantee.NEEDS_RELEVANCE not in BREAKS[rule]])
def test_the_levers_need_no_guarantee(rule, monkeypatch):
    for seed in range(12):
        scenario = with_levers(small(seed, ("single", "any")[seed % 2]), seed)
        game, slow = under(scenario, rule, Guarantee.NEEDS_RELEVANCE)
        check_every_search(game, slow.equilibria(), monkeypatch)


@pytest.mark.parametrize("rule", [rule for rule in BREAKS if rule is not backwards])
def test_each_shortcut_goes_wrong_without_its_guarantee(rule):
    def is_right(seed):
        game, slow = under(small(seed), rule, EVERY_GUARANTEE)
        found, truth = every(game), slow.equilibria()
        worst = pytest.approx(sorted(truth.values())[:1])
        return found.count == len(truth) and found.groups.welfare[:1].tolist() == worst

    assert not all(map(is_right, range(60)))


def test_a_dial_need_not_start_at_the_prp(monkeypatch):
    monkeypatch.setitem(RANKERS, "backwards", ranker_of(backwards, Guarantee.NONE))
    scenario = market([100, 90], [[1, 1], [0.9, 0.1]])
    ours = gtrank.sweep(scenario.with_ranker("backwards"), [0, 0.7, 1]).points
    mirrored = gtrank.sweep(scenario.with_ranker("lottery"), [1, 0.3, 0]).points
    assert [p.worst_welfare for p in ours] == pytest.approx([p.worst_welfare for p in mirrored])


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
