import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gtrank.basics.errors import InputError
from gtrank.labs.strategic_users import Platform, replay_log, respond, settle, simulate
from gtrank.labs.strategic_users.remedies import offer, survey
from gtrank.labs.strategic_users.settings import StrategicUsersSettings as Settings

LIKES = (0, 1, 2, 4, 5)
BASE = Settings().platform
likes = st.sets(st.integers(0, 7), min_size=1).map(sorted)


@st.composite
def small_games(draw):
    """A platform of four items, what she likes, and the items it asks about."""
    row = st.lists(st.sampled_from([0, 0.2, 0.5, 0.7, 0.95, 1]), min_size=4, max_size=4).filter(any)
    models = [[0.6] * 4, *draw(st.lists(row, min_size=1, max_size=3))]
    weights = draw(st.lists(st.sampled_from([0.1, 1, 3]), min_size=4, max_size=4))
    platform = Platform(models, draw(st.sampled_from([0.05, 0.3, 1])), weights)
    return platform, draw(st.sets(st.integers(0, 3), min_size=1)), draw(st.sets(st.integers(0, 3), max_size=2))


def worst_welfare(platform, liked, clicks, answers):
    """The definition in plain loops, dropping one model at a time."""
    items = range(platform.items)
    models = [[answers.get(z, model[z]) for z in items] for model in platform.models]

    def feed(model):
        raw = [platform.weights[z] * (platform.randomness / 4 + (1 - platform.randomness) * model[z] / sum(model))
               for z in items]  # fmt: skip
        return [share / sum(raw) for share in raw]

    def chances(model):
        return {z: model[z] if z in clicks else 1 - model[z] for z in items if z not in answers}

    def fit(model, under):
        return sum(feed(under)[z] * math.log(chance) for z, chance in chances(model).items())

    alive = [model for model in models if all(chances(model).values())]
    while beaten := [m for m in alive if any(all(fit(r, f) > fit(m, f) + 1e-10 for f in alive) for r in alive)]:
        alive.remove(beaten[-1])
    return min(sum(feed(model)[z] * (1 if z in liked else -1) for z in clicks) for model in alive)


def test_gaming_helps_both_sides():
    response = respond(BASE, LIKES)
    assert (response.naive.click_rate, response.strategic.click_rate) == pytest.approx((0.625, 0.7125))
    assert response.strategic.clicks == (0, 1, 2)
    assert (response.naive.survivors, response.strategic.survivors) == ((2,), (0,))
    assert len({option.departures for option in response.options}) == 256
    assert response.exact
    assert not response.trusts


def test_a_strategic_users_log_misleads_and_a_naive_users_does_not():
    replay = replay_log(BASE, LIKES, [0.05, 0.05, 0.05, 0.05, 1, 1, 0.05, 0.05])
    assert replay.strategic.predicted.click_rate == pytest.approx(0.4831, abs=5e-5)
    assert replay.strategic.actual.click_rate == pytest.approx(0.9476, abs=5e-5)
    assert replay.naive.predicted.click_rate == replay.naive.actual.click_rate == pytest.approx(2.15 / 2.3)


def test_a_richer_family_hurts_with_a_strategic_user_only():
    response = respond(Settings(mixed_model=True).platform, LIKES)
    assert (response.naive.click_rate, response.strategic.click_rate) == pytest.approx((0.68125, 0.68125))


def test_her_true_model_earns_trust():
    response = respond(Settings(true_model=True).platform, LIKES)
    assert response.trusts
    assert response.strategic == response.naive
    assert response.naive.click_rate == pytest.approx(0.9625)


@given(small_games())
def test_the_best_strategy_matches_brute_force_over_clicks_and_answers(game):
    platform, liked, asked = game
    best = max(
        worst_welfare(platform, liked, clicks, dict(zip(sorted(asked), answers, strict=True)))
        for size in range(5)
        for clicks in itertools.combinations(range(4), size)
        for answers in itertools.product((0, 1), repeat=len(asked))
        if any(answers) or set(clicks) - asked
    )
    response = respond(platform, liked, asked)
    assert response.strategic.welfare == pytest.approx(best)
    assert response.naive.welfare == pytest.approx(
        worst_welfare(platform, liked, liked, {z: z in liked for z in asked})
    )
    assert response.strategic.click_rate >= response.naive.click_rate - 1e-9


@pytest.mark.parametrize("clicks", [LIKES, (0, 1, 2), (4, 5), (0, 3, 7), ()])
@pytest.mark.parametrize("extra", [{}, {"mixed_model": True, "true_model": True}])
def test_simulations_end_at_the_computed_limit(clicks, extra):
    platform = Settings(**extra).platform
    outcome, run = settle(platform, LIKES, clicks), simulate(platform, clicks, rounds=800, runs=60)
    assert run.belief[-1, list(outcome.survivors)].sum() > 0.995
    if len(outcome.survivors) == 1:
        assert run.feed[-1] == pytest.approx(outcome.feed, abs=1e-3)
        assert run.click_rate[-1] == pytest.approx(outcome.click_rate, abs=1e-3)


def test_a_belief_that_stays_mixed_is_marked_as_a_bound_and_keeps_within_it():
    platform = Platform([[0.9, 0.1, 0.9], [0.1, 0.9, 0.1]])
    outcome, run = settle(platform, [2], []), simulate(platform, [], rounds=500, runs=50)
    assert outcome.survivors == (0, 1)
    assert 0.1 < run.belief[-1, 0] < 0.9
    platform = Platform([[0.9, 0.1, 0.5], [0.1, 0.6, 0.5]])
    outcome, run = settle(platform, [2], [2]), simulate(platform, [2], rounds=500, runs=50)
    assert not outcome.exact
    assert outcome.click_rate_range[0] < run.click_rate[-1] < outcome.click_rate_range[1]


def test_one_round_follows_bayes_rule():
    # From an even feed: 3/8 a click on music, 1/8 a skip of music, 4/8 a skip of sport.
    after = 3 / 8 * np.array([0.5, 0, 0.5]) + np.array([0.05, 1, 0.05]) / 8.8 + np.array([1, 0.05, 0.05]) / 2.2
    run = simulate(BASE, (0, 1, 2), rounds=2, runs=20_000)
    assert np.all(np.abs(run.belief[1] - after) < 2 * run.belief_margin[1])
    assert run.belief_margin[1].max() < 0.005


def test_the_seed_decides_the_run():
    first, again, other = (simulate(BASE, LIKES, 20, 10, seed).belief for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


@given(likes)
def test_asking_about_everything_earns_trust_and_the_feed_of_her_true_model(liked):
    response = respond(BASE, liked, range(8))
    assert response.trusts
    assert response.naive.welfare == pytest.approx(0.9 + 0.1 * len(liked) / 8)


def test_four_questions_end_the_gaming():
    assert [response.trusts for response in survey(BASE, LIKES, (0, 4, 1, 5))] == [False] * 4 + [True]


@given(likes)
def test_offering_every_models_feed_earns_trust(liked):
    menu = offer(BASE, liked, {"music": 0, "sport": 1, "all": 2})
    assert menu.trusts
    assert menu.welfare >= menu.learning.strategic.welfare - 1e-9


def test_she_keeps_gaming_unless_a_fixed_feed_is_better():
    good, poor = offer(BASE, LIKES, {"music": 0}), offer(BASE, LIKES, {"sport": 1})
    assert (good.choice, good.welfare) == ("music", pytest.approx(3 * 0.2375 + 2 * 0.0125))
    assert (poor.choice, poor.trusts, poor.welfare) == (None, False, pytest.approx(0.7125))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Platform([[0.5], [0.5, 0.5]]), "same length"),
        (lambda: Platform([]), "lists of click chances"),
        (lambda: Platform([[0.5, math.nan]]), "lists of click chances"),
        (lambda: Platform([[0.5, 2]]), "between 0 and 1"),
        (lambda: Platform([[0.5] * 15]), "at most 16 models and 14 items"),
        (lambda: Platform([[0.5, 0.5], [0, 0]]), "some item"),
        (lambda: Platform([[1, 0]]), "rule out"),
        (lambda: Platform([[0.5]], 0), "randomness"),
        (lambda: Platform([[0.5]], weights=[1, 1]), "weights"),
        (lambda: respond(BASE, []), "at least one"),
        (lambda: respond(BASE, [8]), "from 0 to 7"),
        (lambda: respond(BASE, [True, False]), "item numbers"),
        (lambda: settle(BASE, LIKES, 3), "list of item numbers"),
        (lambda: simulate(BASE, LIKES, runs=1), "runs"),
        (lambda: simulate(BASE, LIKES, 100_000, 100_000), "at most"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
