import itertools
import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gtrank.basics.errors import InputError
from gtrank.labs.dialogue import plan, reading_order
from gtrank.labs.dialogue.jaguar import break_even, chances, cost_curves, policy_map
from gtrank.labs.dialogue.planner import POLICIES
from gtrank.labs.dialogue.play import SKIP, converse
from gtrank.labs.dialogue.tree import policy_tree


@st.composite
def small_searches(draw):
    weights = draw(st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=2), min_size=1, max_size=3))
    weights[0].append(draw(st.integers(1, 9)))
    total = sum(map(sum, weights))
    senses = [[weight / total for weight in sense] for sense in weights]
    cost, accuracy = draw(st.sampled_from([0.05, 0, 0.3, 1])), draw(st.sampled_from([0.9, 1, 0.7, 0.2, 0]))
    return senses, cost, accuracy, draw(st.sampled_from([1, 1, 2, 3, 9]))


def answer_chance(answer, sense, senses, accuracy):
    return accuracy if answer == sense else (1 - accuracy) / (senses - 1)


def brute_force(senses, question_cost, accuracy, screen):
    """Bayes' rule in plain loops, over every subset of documents that fits a screen."""

    @cache
    def cost(left, answers):
        weights = {
            (s, d): senses[s][d] * math.prod(answer_chance(a, s, len(senses), accuracy) for a in answers)
            for s, d in left
        }
        belief = {document: weight / sum(weights.values()) for document, weight in weights.items()}
        options = []
        for size in range(1, screen + 1):
            for shown in itertools.combinations(left, size):
                rest = left.difference(shown)
                miss = sum(belief[document] for document in rest)
                options.append(1 + (miss and miss * cost(rest, answers)))
        if len(answers) < 4 and len(senses) > 1:
            options.append(question_cost)
            for answer in range(len(senses)):
                heard = sum(p * answer_chance(answer, s, len(senses), accuracy) for (s, _), p in belief.items())
                options[-1] += heard and heard * cost(left, tuple(sorted((*answers, answer))))
        return min(options)

    return cost(frozenset((s, d) for s, sense in enumerate(senses) for d in range(len(sense))), ())


def played_cost(found, engine, wanted, replies=()):
    """The mean cost to a user who wants one document, over every slip that she can make."""
    conversation = converse(found, engine, replies)
    if conversation.over:
        assert conversation.found == wanted
        return conversation.cost
    if shown := list(conversation.turns[-1].documents):
        return played_cost(found, engine, wanted, (*replies, shown.index(wanted) if wanted in shown else SKIP))
    senses = len(found.search.senses)
    odds = [answer_chance(answer, wanted[0], senses, found.search.accuracy) for answer in range(senses)]
    return sum(p * played_cost(found, engine, wanted, (*replies, answer)) for answer, p in enumerate(odds) if p)


@pytest.mark.parametrize(
    ("car", "best", "prp", "policy"),
    [
        (0.5, 3.0, 3.5, "ask first"),
        (0.6, 3.0, 3.38, "ask first"),
        (0.7, 3.0, 3.13, "ask first"),
        (0.75, 2.95, 2.975, "show, then ask"),
        (0.8, 2.8, 2.8, "never ask"),
    ],
)
def test_the_jaguar_table(car, best, prp, policy):
    found = plan(chances(car, 2))
    assert (found.expected_cost, found.prp_cost, found.policy) == (pytest.approx(best), pytest.approx(prp), policy)


def test_where_asking_stops_paying():
    even = chances(0.5, 2)
    assert [plan(chances(5 / 7 + nudge, 2)).policy for nudge in (-1e-6, 0)] == ["ask first", "show, then ask"]
    assert [plan(even, question_cost=cost).policy for cost in (1.499, 1.5)] == ["ask first", "never ask"]
    assert [plan(even, accuracy=accuracy).policy for accuracy in (0.876, 0.875)] == ["ask first", "never ask"]
    assert plan(even, accuracy=0.9).expected_cost == pytest.approx(3.4)
    assert (plan(even, screen=2).expected_cost, plan(even, screen=2).policy) == (pytest.approx(2), "never ask")
    assert break_even(0.5, 2, 1, 1) == pytest.approx(1.5, abs=2e-4)
    assert break_even(0.5, 2, 0.5, 1) == 0


def test_the_likeliest_sense_is_chosen_afresh_after_each_skip():
    # Car 1, Animal 1, Car 2, Animal 2, Car 3, Animal 3, Car 4, Animal 4
    by_hand = np.dot([0.24, 0.16, 0.18, 0.12, 0.12, 0.08, 0.06, 0.04], range(1, 9))
    assert plan(chances(0.6, 2)).likeliest_sense_cost == pytest.approx(by_hand)
    # Two cars, two animals, two cars, two animals
    assert plan(chances(0.5, 2), screen=2).likeliest_sense_cost == pytest.approx(0.35 + 0.7 + 0.45 + 0.6)


@given(small_searches())
def test_the_least_cost_matches_brute_force(search):
    assert plan(*search).expected_cost == pytest.approx(brute_force(*search))


@given(small_searches())
def test_playing_every_user_gives_each_engines_stated_cost(search):
    found = plan(*search)
    users = {(s, d): chance for s, sense in enumerate(search[0]) for d, chance in enumerate(sense) if chance}
    stated = {"best": found.expected_cost, "prp": found.prp_cost, "likeliest": found.likeliest_sense_cost}
    for engine, cost in stated.items():
        assert sum(p * played_cost(found, engine, wanted) for wanted, p in users.items()) == pytest.approx(cost)
    assert found.expected_cost <= found.prp_cost + 1e-9 <= found.likeliest_sense_cost + 2e-9


@given(small_searches())
def test_the_tree_agrees_with_the_policys_name(search):
    found = plan(*search)
    tree = policy_tree(found)
    assert found.policy == ("never ask" if not tree.branches else "show, then ask" if tree.screens else "ask first")
    for branch in tree.walk():
        assert sum(child.chance for child in branch.branches) == pytest.approx(branch.ask_chance)


def test_the_tree_that_shows_one_result_and_then_asks():
    tree = policy_tree(plan(chances(0.75, 2)))
    assert tree.screens == (((0, 0),),)
    assert tree.expected_questions == pytest.approx(0.7)
    assert [(child.chance, len(child.screens)) for child in tree.branches] == [(pytest.approx(0.45), 3), (0.25, 4)]


def test_a_skip_moves_the_belief_and_the_next_screen_to_the_other_sense():
    found = plan(chances(0.55, 2), question_cost=3)
    first, second = converse(found, "best", [SKIP]).turns
    assert (list(first.documents), list(second.documents)) == ([(0, 0)], [(1, 0)])
    assert found.search.belief(second.state)[0] == pytest.approx(0.33 / 0.78)


def test_replies_that_do_not_fit_are_dropped():
    found = plan(chances(0.5, 2))
    assert converse(found, "best", [SKIP, 0]).replies == ()
    assert converse(found, "best", [1, 3, 0]).replies == (1,)
    assert converse(found, "best", [1, 0, 0]).replies == (1, 0)


@pytest.mark.parametrize("senses", [2, 3, 4])
def test_the_map_and_the_curves_agree_with_single_plans(senses):
    grid, generator = policy_map(senses, 0.9, 2, 3), np.random.default_rng(0)
    for row, column in generator.integers((len(grid.shares), len(grid.costs) // 2), size=(15, 2)):
        found = plan(chances(grid.shares[row], senses), grid.costs[column], 0.9, 2)
        assert POLICIES[grid.policies[row][column]] == found.policy
        assert grid.savings[row][column] == pytest.approx(found.prp_cost - found.expected_cost, abs=1e-9)
    curves = cost_curves(senses, 1, 1, 1)
    assert curves.best[curves.shares.index(0.5)] == pytest.approx(3)


def test_the_reading_order_of_three_items():
    orders = reading_order([(0.5, 4, 1), (0.3, 10, 1), (0.2, 10, 0.2)])
    assert (orders.best.items, orders.prp.items) == ((2, 1, 0), (0, 1, 2))
    assert (orders.best.surplus, orders.prp.surplus) == pytest.approx((3.96, 2.63))


@given(st.lists(st.tuples(st.floats(0, 1), st.floats(0, 10), st.floats(0, 2)), min_size=1, max_size=5))
def test_no_order_beats_the_index(items):
    def surplus(order):
        return order[0][0] * order[0][1] - order[0][2] + (1 - order[0][0]) * surplus(order[1:]) if order else 0

    assert reading_order(items).best.surplus == pytest.approx(
        max(map(surplus, itertools.permutations(items))), abs=1e-9
    )


def test_arrays_and_unsorted_lists_are_taken_as_they_come():
    assert plan(np.array(chances(0.75, 2))[:, ::-1], screen=np.int64(1)).expected_cost == pytest.approx(2.95)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: plan([]), "one list of document chances"),
        (lambda: plan([0.5, 0.5]), "one list of document chances"),
        (lambda: plan([[1], []]), "none empty"),
        (lambda: plan([[0.5, 0.5], [0.5, 0.5]]), "sum to 1, not 2"),
        (lambda: plan([[1.5, -0.5]]), "from 0 to 1"),
        (lambda: plan([[math.nan]]), "from 0 to 1"),
        (lambda: plan([["1"]]), "from 0 to 1"),
        (lambda: plan([[1]], question_cost=-1), "question cost"),
        (lambda: plan([[1]], accuracy=90), "accuracy"),
        (lambda: plan([[1]], screen=0), "screen"),
        (lambda: plan([[1]], screen=1.5), "whole number"),
        (lambda: plan([[0.0005] * 2000]), "1,000 documents"),
        (lambda: plan([[0.01] * 10] * 10), "states"),
        (lambda: plan([[1 / 18]] * 18, screen=9), "ways to fill a screen"),
        (lambda: reading_order([]), "at least one item"),
        (lambda: reading_order([(0.5, 1)]), "chance, reward, cost"),
        (lambda: reading_order([(2, 1, 1)]), "A chance"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
