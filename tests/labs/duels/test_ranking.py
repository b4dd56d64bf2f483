from itertools import permutations

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment, linprog

from gtrank.basics.errors import InputError
from gtrank.labs.duels import ranking_duel
from gtrank.labs.duels.report import ranking as report
from gtrank.labs.duels.settings import PAGE_NAMES

# Left alone, the simplex method never ends on this demand.
CYCLING = [
    1e-11, 0.0019940846879818916, 1e-12, 0.0001, 3.814574025598896e-09, 1.0, 4.0887598240850015e-10,
    0.37471972762991196, 1e-13, 0.1, 0.9999999945334145,
]  # fmt: skip


def demands(most):
    return st.lists(st.integers(0, 100), min_size=2, max_size=most).filter(any)


def full_game(demand):
    """Every ranking, the first player's score for every pair of them, and each one's welfare."""
    shares, orders = np.array(demand) / sum(demand), list(permutations(range(len(demand))))
    positions = np.argsort(orders, axis=1)
    scores = (np.sign(positions[None] - positions[:, None]) + 1) / 2 @ shares
    return orders, scores, (len(demand) - 1 - positions) @ shares


def as_strategy(lottery, orders):
    chances = dict(zip(lottery.orders, lottery.chances, strict=True))
    return np.array([chances.get(order, 0) for order in orders])


@pytest.mark.parametrize(
    ("demand", "score", "price"),
    [((0.4, 0.4, 0.2), 0.6, 5 / 6), ((0.5, 0.3, 0.2), 0.5, 34 / 39), ((0.6, 0.3, 0.1), 0.5, 1)],
)
def test_reference_figures_in_any_unit_and_order(demand, score, price):
    for given_demand in (
        demand,
        [250 * share for share in reversed(demand)],
        [1e308 * share * 1.7 for share in demand],
    ):
        duel = ranking_duel(given_demand)
        assert duel.demand.sum() == pytest.approx(1)
        assert duel.best_score_against_prp == pytest.approx(score)
        assert duel.price_of_competition == pytest.approx(price)


def test_the_prp_can_lose_when_most_users_want_one_page():
    duel = ranking_duel([0.6, 0.15, 0.13, 0.12])
    assert duel.best_response == (0, 2, 3, 1)
    assert duel.best_score_against_prp == pytest.approx(0.55)


@given(demands(5))
def test_scores_and_prices_match_the_full_game(demand):
    duel, (orders, scores, welfare) = ranking_duel(demand), full_game(demand)
    against_prp = scores[:, orders.index(duel.prp)]
    assert [duel.score(order) for order in orders] == pytest.approx(against_prp)
    assert duel.best_score_against_prp == pytest.approx(against_prp.max())
    assert duel.score(duel.best_response) == pytest.approx(against_prp.max())
    assert duel.prp_welfare == pytest.approx(welfare.max())
    for sign, lottery in ((1, duel.worst_lottery), (-1, duel.best_lottery)):
        ones = np.ones(len(orders))
        extreme = linprog(sign * welfare, A_ub=-scores.T, b_ub=-ones / 2, A_eq=[ones], b_eq=[1])
        strategy = as_strategy(lottery, orders)
        assert lottery.welfare == pytest.approx(sign * extreme.fun)
        assert lottery.welfare == pytest.approx(strategy @ welfare)
        assert [duel.score(order, lottery) for order in orders] == pytest.approx(scores @ strategy)


@pytest.mark.parametrize("demand", [(7, 3), (4, 4, 2), (5, 3, 2), (60, 15, 13, 12), (4, 3, 2, 1), (1, 1, 1, 1)])
def test_the_lottery_agrees_with_nashpy(demand):
    import nashpy

    duel, (orders, scores, welfare) = ranking_duel(demand), full_game(demand)
    game = nashpy.Game(scores - 0.5)
    theirs, _ = game.linear_program()
    assert (theirs @ scores).min() == pytest.approx(0.5)
    assert duel.worst_lottery.welfare - 1e-7 <= theirs @ welfare <= duel.best_lottery.welfare + 1e-7
    ours = as_strategy(duel.worst_lottery, orders)
    assert game[ours, theirs] == pytest.approx([0, 0], abs=1e-7)
    assert (ours @ scores).min() == pytest.approx(0.5)


@pytest.mark.parametrize(
    "demand", [(1, 1e-05, 0.9999998627552429), (1.930603331268795e-06, 0.9999983820664424, 1e-05, 1)]
)
def test_a_near_tie_beside_a_tiny_demand_withstands_every_ranking(demand):
    duel, (orders, scores, _) = ranking_duel(demand), full_game(demand)
    for lottery in (duel.worst_lottery, duel.best_lottery):
        assert (scores @ as_strategy(lottery, orders)).max() == pytest.approx(0.5, abs=1e-7)


@example([1e-11, 1, 0.1, 0.1, 0.1, 0.1, 1, 1, 10**-12.5, 1])
@example(CYCLING)
@given(demands(12) | st.lists(st.floats(-14, 0).map(lambda power: 10**power), min_size=2, max_size=12))
def test_larger_lotteries_are_unbeatable_and_keep_the_published_bound(demand):
    duel = ranking_duel(demand)
    assert 0.612 <= duel.price_of_competition <= 1
    assert duel.score((*duel.prp[1:], duel.prp[0])) == pytest.approx(1 - duel.demand.max())
    for lottery in (duel.worst_lottery, duel.best_lottery):
        assert sum(lottery.chances) == pytest.approx(1)
        positions, tried = np.argsort(lottery.orders, axis=1), np.arange(len(demand))
        won = np.tensordot(lottery.chances, (np.sign(positions[:, :, None] - tried) + 1) / 2, axes=1)
        gains = duel.demand[:, None] * won
        assert gains[linear_sum_assignment(gains, maximize=True)].sum() == pytest.approx(0.5, abs=1e-7)


@pytest.mark.parametrize(
    ("demand", "cause"),
    [
        ([1], "2 to 25 pages"),
        ([1] * 26, "2 to 25 pages"),
        ([0, 0], "Nobody wants"),
        ([1, -2], "at least 0"),
        ([1, float("nan")], "finite"),
        (["a", "b"], "list of numbers"),
        ([[1, 2], [3, 4]], "list of numbers"),
        (None, "list of numbers"),
    ],
)
def test_bad_demand_is_refused(demand, cause):
    with pytest.raises(InputError, match=cause):
        ranking_duel(demand)


def test_an_order_must_name_each_page_once():
    with pytest.raises(InputError, match="each page from 0 to 2 once"):
        ranking_duel([3, 2, 1]).score([0, 0, 1])


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ((0, 1, 2), "split the users evenly"),
        ((1, 2, 0), "beats best result first (PRP), with 60.0% of users. No order wins more."),
        ((1, 0, 2), "draws with best result first (PRP), with 50.0% of users. Another order wins more."),
        ((2, 0, 1), "loses to best result first (PRP), with 20.0%"),
    ],
)
def test_the_sentence_on_a_try(order, words):
    assert words in report.try_sentence(ranking_duel([4, 4, 2]), order)


@pytest.mark.parametrize(
    ("demand", "response", "lottery"),
    [
        ((4, 4, 2), "Singer, Metal, Planet beats", "between 83.3% and 100.0%"),
        ((5, 3, 2), "no order beats", "the worst gives users 87.2%"),
        ((6, 3, 1), "no order beats", "costs users nothing"),
        ((1, 1, 1), "served just as well", "gives users 100.0%"),
    ],
)
def test_the_sentences_on_the_solutions(demand, response, lottery):
    assert response in report.response_sentence(ranking_duel(demand), PAGE_NAMES)
    assert lottery in report.lottery_sentence(ranking_duel(demand))


def test_the_chart_accounts_for_every_user():
    columns = report.pages_chart(ranking_duel([2, 5, 3]), (2, 1, 0), "abc", "You").columns
    assert columns["Page"] == ["b", "c", "a"]
    assert list(columns["Users won: You"]) == pytest.approx([0, 0.3, 0.1])
    assert list(columns["Users won: rival (PRP)"]) == pytest.approx([0.5, 0, 0.1])


def test_rounding_never_hides_a_win_or_a_cost():
    assert [report.won(share) for share in (0.5, 0.5004, 0.99996, 0.8718, -1e-12)] == [
        "50.0%", "50.04%", "over 99.9%", "87.2%", "0.0%",
    ]  # fmt: skip
