from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gtrank.basics.errors import InputError
from gtrank.labs.clicks import expected_clicks
from gtrank.labs.clicks.comparison import compare_once
from gtrank.labs.clicks.report.board import board
from gtrank.labs.clicks.report.sentences import comparison_answer
from gtrank.labs.clicks.team_draft import team_draft, turns
from gtrank.labs.clicks.users import USERS, browse, chances


def plain_draft(rankings, coins):
    coins, shown, teams = iter(coins), [], []
    while len(shown) < len(rankings[0]):
        team = next(coins) if teams.count(0) == teams.count(1) else int(teams.count(1) < teams.count(0))
        shown.append(next(document for document in rankings[team] if document not in shown))
        teams.append(team)
    return shown, teams


def sessions(click, stop):
    """Every pattern of clicks, with its chance."""
    if not len(click):
        return [((), 1.0)]
    rest = sessions(click[1:], stop[1:])
    goes_on = [((0,), 1 - click[0]), ((1,), click[0] * (1 - stop[0]))]
    return [((1,), click[0] * stop[0])] + [(head + tail, p * q) for head, p in goes_on for tail, q in rest]


@pytest.mark.parametrize(("user", "clicks"), [("perfect", 2.5), ("navigational", 1.1357), ("informational", 2.0168)])
def test_expected_clicks(user, clicks):
    grades = [2, 0, 1, 0, 2]
    click, stop = (row[grades] for row in chances(user, 2))
    assert round(expected_clicks(grades, user), 4) == clicks
    assert sum(sum(pattern) * p for pattern, p in sessions(click, stop)) == pytest.approx(expected_clicks(grades, user))
    _, clicked = browse(click, stop, np.random.default_rng(0).random((2, 40_000, 5)))
    assert clicked.sum(axis=1).mean() == pytest.approx(clicks, abs=0.02)


@pytest.mark.parametrize(
    ("user", "top", "click", "stop"),
    [
        ("perfect", 2, [0, 0.5, 1], [0, 0, 0]),
        ("navigational", 2, [0.05, 0.5, 0.95], [0.2, 0.5, 0.9]),
        ("informational", 2, [0.4, 0.7, 0.9], [0.1, 0.3, 0.5]),
        ("perfect", 4, [0, 0.2, 0.4, 0.8, 1], [0] * 5),
        ("navigational", 3, [0.05, 0.3, 0.5, 0.7, 0.95], [0.2, 0.3, 0.5, 0.7, 0.9]),
        ("informational", 4, [0.4, 0.6, 0.7, 0.8, 0.9], [0.1, 0.2, 0.3, 0.4, 0.5]),
        ("navigational", 1, [0.05, 0.95], [0.2, 0.9]),
    ],
)
def test_the_published_users_on_each_scale(user, top, click, stop):
    assert [row.tolist() for row in chances(user, top)] == [[*click, 0], [*stop, 0]]


def test_expected_clicks_checks_its_arguments():
    assert expected_clicks([], "perfect") == 0
    for arguments in [([3], "perfect"), ([-1], "perfect"), ([0.5], "perfect"), ([1], "lazy"), ([1], "perfect", 9)]:
        with pytest.raises(InputError):
            expected_clicks(*arguments)


@given(st.integers(0, 10_000), st.integers(10, 25))
def test_team_draft_matches_the_rule_applied_pick_by_pick(seed, documents):
    random = np.random.default_rng(seed)
    rankings, coins = random.random((4, 2, documents)).argsort()[..., :10], random.integers(2, size=(4, 5))
    found = zip(team_draft(rankings, turns(coins)).tolist(), turns(coins).tolist(), strict=True)
    assert list(found) == [plain_draft(*one) for one in zip(rankings, coins, strict=True)]


@pytest.mark.parametrize("user", USERS)
def test_the_odds_add_up_every_coin_and_click(ragged, user):
    short = [each for seed in range(14) if len((each := compare_once(ragged, user, 2, seed)).shown) < 9]
    assert short
    for comparison in short:
        odds, tosses = np.zeros(3), list(product((0, 1), repeat=4))
        for coins in tosses:
            shown, teams = plain_draft(comparison.rankings, coins)
            for pattern, p in sessions(*(row[comparison.grades[shown]] for row in chances(user, 4))):
                lead = sum(clicked * (2 * team - 1) for clicked, team in zip(pattern, teams, strict=False))
                odds[np.sign(lead) + 1] += p / len(tosses)
        assert comparison.odds == pytest.approx(odds)


def test_the_verdict_follows_the_clicks(ragged):
    verdicts = set()
    for seed in range(30):
        comparison = compare_once(ragged, "informational", 1, seed)
        lead = (2 * comparison.teams - 1) @ comparison.clicked
        verdicts.add(words := {1: "candidate wins", 0: "are level", -1: "current ranker wins"}[np.sign(lead)])
        assert words in comparison_answer(comparison, len(comparison.shown) + 2)
    assert len(verdicts) == 3


def test_the_board_reveals_one_pick_a_step_and_then_the_clicks(ragged):
    comparison = compare_once(ragged, "navigational", 1, 0)
    places = len(comparison.shown)
    for step in range(1, places + 2):
        columns = board(comparison, step).columns
        assert len(columns["Shown"]) == min(step, places)
        assert any(columns["User"]) == (step > places)
        if step <= places:
            assert f"adds {columns['Shown'][-1]}," in comparison_answer(comparison, step)
