"""Who moved and why, against the slow reference."""

import random

import pytest

from gtrank.analysis.market.change import Shown, change_between
from gtrank.analysis.market.outcome import outcome_of
from gtrank.analysis.market.solution import headline
from gtrank.model import edits
from gtrank.model.documents import choice_names
from gtrank.model.edits import changed
from gtrank.report.market.change_text import explanation
from tests.markets import preset
from tests.reference import KINDS, RANKER_NAMES, Slow, market, random_scenario

NEWSROOM, CHASE = preset("newsroom"), preset("endless-chase")
METRO = (
    "Compared with best result first, Metro Daily moved to Health, where it now earns 31.5 satisfied readers in 100, "
    "against 23.0 on Celebrities."
)


def worst(scenario):
    return Shown.worst_of(headline(scenario))


def told(before, after):
    return explanation(worst(after), before and worst(before), worst(after.with_ranker("prp")))


@pytest.mark.parametrize("before", [None, NEWSROOM, preset("newsroom", randomness=0.19), preset("backfire")])
def test_the_newsroom_at_a_fifth_reads_the_same_however_it_was_reached(before):
    after = preset("newsroom", randomness=0.2)
    assert told(before, after).startswith(METRO)
    payoffs = [Slow(after).value((own, 0, 0, 2, 0))[0][0] for own in (1, 0)]
    assert payoffs == pytest.approx([0.315, 0.230], abs=5e-4)


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (
            NEWSROOM,
            changed(NEWSROOM, ("topics", 1, "demand"), 60),
            "After the change of demand, Metro Daily moved to Health, where it now earns 43.2 satisfied readers in "
            "100, against 30.4 on Celebrities. Content Mill now earns nothing",
        ),
        (NEWSROOM, changed(NEWSROOM, ("publishers", 1, "quality", 0), 0.99), "quality, Metro Daily moved to Health"),
        (preset("newsroom", randomness=0.2), NEWSROOM, "softmax at 0.20, Metro Daily moved to Celebrities"),
        (NEWSROOM, changed(NEWSROOM, ("topics", 1, "demand"), 36), "demand, nobody moved: any difference"),
        (
            NEWSROOM,
            preset("newsroom", randomness=0.05),
            "best result first, nobody moved: any difference comes from how the",
        ),
        (NEWSROOM, edits.add_publisher(NEWSROOM), "Publisher 6 joined on Health, where it earns 17.5"),
        (NEWSROOM, edits.remove_publisher(NEWSROOM, 0), "Metro Daily is gone."),
        (NEWSROOM, edits.remove_topic(NEWSROOM, 0), "since it can no longer choose Celebrities"),
        (
            market([3, 1], [[0.2, 0.9]]),
            market([3, 1], [[0.2, 0.9]], reward="exposure"),
            "reward, P0 moved to T0, where it now earns 75.0 readers in 100, against 25.0 on T1.",
        ),
        (
            CHASE,
            CHASE.with_ranker(randomness=0.1),
            "best result first, publishers draw their pages with the same chances",
        ),
        (CHASE, CHASE.with_ranker("shapley"), "publishers now settle"),
        (CHASE.with_ranker("shapley"), CHASE, "at random: in the earlier arrangement Radio North would leave"),
        (CHASE, changed(CHASE, ("topics", 0, "demand"), 1.2), "still draw their pages at random, but with other"),
    ],
)
def test_each_kind_of_change(before, after, words):
    assert words in told(before, after)


def test_a_new_name_or_another_market_is_no_move():
    recommender = preset("recommender")
    assert told(NEWSROOM, changed(NEWSROOM, ("topics", 0, "name"), "Stars")) == ""
    assert told(recommender, changed(recommender, ("publishers", 0, "items", 0, "name"), "New")) == ""
    assert told(preset("two-authors"), preset("unique-information")) == ""


def test_another_worst_equilibrium_is_not_given_a_false_reason():
    before, after = (market([1, 1], [[0.9, 0.8], [0.8, own]], reward="exposure") for own in (0.9, 0.6))
    old, new = (worst(scenario).outcome.profile for scenario in (before, after))
    assert old != new
    assert {old, new} <= Slow(after).equilibria().keys() & Slow(before).equilibria().keys()
    sentence = told(before, after)
    assert "the earlier one is stable too" in sentence
    assert "moved" not in sentence


def test_identical_publishers_who_trade_places_have_not_moved():
    twins = market([1, 1], [[0.5, 0.5]] * 2)
    assert not change_between(*(Shown(twins, outcome_of(twins, p)) for p in ((0, 1), (1, 0)))).moves_anyone


@pytest.mark.parametrize("seed", range(120))
def test_every_claim_holds_by_brute_force(seed):
    rng, old = random.Random(seed), random_scenario(seed, KINDS[seed % 3])
    new = edits.with_numbers(old, [rng.choice([e.value or 0.1, rng.randint(1, 10) / 10]) for e in edits.inputs(old)])
    new = new.with_ranker(rng.choice(RANKER_NAMES))
    before, after, slow = worst(old), worst(new), Slow(new)
    assert explanation(after, before, None).endswith(".") or not change_between(before, after).causes
    if before.outcome.strategies or after.outcome.strategies:
        return
    change, then, now = change_between(before, after), before.outcome.profile, after.outcome.profile

    def pay(profile, i, choice):
        return slow.value((*profile[:i], choice, *profile[i + 1 :]))[0][i]

    assert (change.restless is None) == (slow.regret(then) <= 1e-9)
    for mover in change.movers:
        i = new.publisher_names.index(mover.name)
        assert (mover.left, mover.taken) == tuple(choice_names(new)[i][p[i]] for p in (then, now))
        assert (mover.earns, mover.would_earn) == pytest.approx((pay(now, i, now[i]), pay(now, i, then[i])))
        assert mover.drawn == (pay(then, i, now[i]) > pay(then, i, then[i]) + 1e-9)
    for i, name in enumerate(new.publisher_names):
        if then[i] != now[i] and after.outcome.exposure[i] > 0.001 and slow.documents.count(slow.documents[i]) == 1:
            assert name in [mover.name for mover in change.movers]


def test_new_chances_are_told_of_the_largest_publisher_who_mixes():
    first = preset("arms-race")
    before, after = (Shown.worst_of(headline(s)) for s in (first, changed(first, ("topics", 1, "demand"), 90)))
    rows = zip(after.outcome.exposure, after.outcome.strategies, first.publisher_names, strict=True)
    _, name = max((traffic, name) for traffic, chances, name in rows if max(chances) < 0.99)
    assert f"{name} now draws" in explanation(after, before, None)
    assert name != "Buzzline"
