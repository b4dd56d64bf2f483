"""Chosen profiles, the dynamics and the logit equilibrium as a researcher gets them, against brute force."""

import json
import math
import pickle

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market import play
from gtrank.model import edits
from gtrank.model.documents import choice_names
from gtrank.model.scenario import Tactic
from gtrank.model.tactics import GAME
from tests.markets import awkward, case, large, preset
from tests.reference import KINDS, Slow, market, random_scenario, with_tactics

RACE = preset("arms-race")
DUEL = edits.with_tactics(market([3, 2], [[0.9, 0.6], [0.8, 0.7]], reward="exposure"), [GAME])


def small(seed, kind="single"):
    return with_tactics(random_scenario(seed, kind, publishers=3, topics=2, levers=seed % 2), seed, 1)


def expected(slow, strategies):
    """The payoffs, then the welfare."""
    profiles = [(p, math.prod(s[c] for s, c in zip(strategies, p, strict=True))) for p in slow.profiles()]
    return sum(chance * np.append(*slow.value(profile)) for profile, chance in profiles if chance)


@pytest.mark.parametrize("is_mixed", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_a_profile_has_the_payoffs_and_regrets_of_brute_force(kind, is_mixed):
    for seed in range(2):
        scenario, rng = small(seed, kind), np.random.default_rng(seed)
        slow, names = Slow(scenario), choice_names(scenario)
        strategies = [
            rng.multinomial(1 + 2 * is_mixed, [1 / len(own)] * len(own)) / (1 + 2 * is_mixed) for own in names
        ]
        found = gtrank.evaluate(scenario, strategies)
        assert [*found.payoff, found.welfare] == pytest.approx(expected(slow, strategies))
        for i, own in enumerate(names):
            tried = (expected(slow, [*strategies[:i], pure, *strategies[i + 1 :]])[i] for pure in np.eye(len(own)))
            offers = dict(zip(own, tried, strict=True))
            assert found.offers[i] == pytest.approx(offers)
            best = pytest.approx(max(offers.values()), abs=1e-8)
            assert (offers[found.best_replies[i]], found.payoff[i] + found.regrets[i]) == (best, best)


def test_every_way_to_give_a_profile_and_what_other_results_hold():
    found = gtrank.evaluate(DUEL, ["T0 (Game the ranker)", "T1"])
    for same in ((1, 2), np.array([1, 2]), {"P1": {"T1": 1, 0: 0}, "P0": [0, 1, 0, 0]}):
        assert gtrank.evaluate(DUEL, same) == found
    assert gtrank.evaluate(RACE, gtrank.solve(RACE).worst.strategies).is_equilibrium
    erring = gtrank.logit(RACE, 0.02)
    assert max(gtrank.evaluate(RACE, erring.strategies).regrets) == pytest.approx(erring.regret)


def test_large_markets_are_evaluated_or_refused():
    crowded = large(30, 4)
    ends = [gtrank.evaluate(crowded, [first, *[1] * 29]) for first in (0, 1)]
    halves = gtrank.evaluate(crowded, [{0: 0.5, 1: 0.5}, *[1] * 29])
    assert list(halves.offers[5].values()) == pytest.approx(np.mean([list(e.offers[5].values()) for e in ends], axis=0))
    with pytest.raises(gtrank.InputError, match="too many to average"):
        gtrank.evaluate(crowded, [[0.25] * 4] * 30)
    wide = edits.with_tactics(case("any-topics-25-by-14"), [GAME])
    first = gtrank.evaluate(wide, [0] * 25)
    replied = gtrank.evaluate(wide, [first.best_replies[0], *[0] * 24])
    assert (replied.payoff[0], replied.regrets[0]) == (pytest.approx(first.payoff[0] + first.regrets[0]), 0)
    with pytest.raises(gtrank.InputError, match="too many to list"):
        gtrank.evaluate(wide, [{0: 0.5, 1: 0.5}] * 25)


@pytest.mark.parametrize(
    ("profile", "cause"),
    [
        (["T0 (game)", 0], 'Publisher "P0" has no choice "T0 .game."; the nearest is "T0 .Game the ranker."'),
        ({"P0": 0, "p1": 0}, 'not a publisher; the nearest is "P1"'),
        ({"P0": 0}, 'no choice for "P1"'),
        ("T0", "a choice for each of the 2 publishers"),
        ([0, 4], "from 0 to 3"),
        ([0, 1.0], "a name or a whole number"),
        ([0, [0.5, 0.5]], "each of its 4 choices"),
        ([0, {0: 0.5, 1: 0.4}], "add up to 1, not 0.9"),
        ([0, {0: 1.5, 1: -0.5}], "from 0 to 1, not -0.5"),
        ([0, {0: math.nan}], "must be numbers"),
        ([0, {0: 0.5, "T0": 0.5}], "one choice twice"),
    ],
)
def test_a_bad_profile_is_named(profile, cause):
    with pytest.raises(gtrank.InputError, match=cause):
        gtrank.evaluate(DUEL, profile)


def test_a_name_that_two_choices_share_is_not_guessed():
    with pytest.raises(gtrank.InputError, match="use 1 or 2"):
        gtrank.evaluate(edits.renamed(DUEL, ("topics", 1), "T0 (Game the ranker)"), ["T0 (Game the ranker)", 0])


@pytest.mark.parametrize("rule", ["best_response", "fictitious_play", "no_regret"])
def test_play_is_the_dashboards_and_has_the_values_of_brute_force(rule):
    run, slow = gtrank.play(RACE, rule, ["Health"] * 4, seed=3), Slow(RACE)
    assert run.profiles == tuple(step.profile for step in play.run(RACE, (2,) * 4, rule, 3).steps)
    values = np.array([np.append(*slow.value(profile)) for profile in run.profiles])
    assert np.column_stack((run.payoff, run.welfare)) == pytest.approx(values)
    assert (run.settled, run.cycle_from is None) == (False, rule != "best_response")
    assert run.frequencies[0]["Health"] == pytest.approx(np.mean([profile[0] == 2 for profile in run.profiles]))
    assert gtrank.play(RACE, rule, ["Health"] * 4, seed=3, steps=2).profiles == run.profiles[:3]


def test_populations_start_where_they_are_put():
    assert gtrank.play(DUEL, "replicator", [0, 2]).shares == play.replicator(DUEL, (0, 2)).shares
    start = ((0.5, 0.25, 0.25, 0.0), (0.25,) * 4)
    run = gtrank.play(DUEL, "replicator", start, steps=10)
    assert (run.shares[0], len(run.shares), run.shares[-1][0][3]) == (start, 11, 0)
    assert [*run.payoff[-1], run.welfare[-1]] == pytest.approx(expected(Slow(DUEL), run.shares[-1]))
    assert run.regret[-1] == pytest.approx(max(gtrank.evaluate(DUEL, run.shares[-1]).regrets))
    assert run.frequencies[1]["T1"] == pytest.approx(np.mean([shares[1][2] for shares in run.shares]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rule": "no-regret"}, 'the nearest is "no_regret"'),
        ({"rule": "replicator"}, "exactly two publishers"),
        ({"start": [{0: 0.5, 1: 0.5}] * 4}, "give each publisher one choice"),
        ({"steps": 0}, "from 1 to 10,000"),
        ({"seed": -1}, "The seed must be"),
    ],
)
def test_bad_play_is_named(arguments, cause):
    with pytest.raises(gtrank.InputError, match=cause):
        gtrank.play(RACE, **arguments)


def test_results_are_plain_values_and_keep_names_as_text():
    scenario = edits.with_tactics(awkward(), [Tactic(name="<script>", appeal=0.5)])
    duel = edits.changed(scenario, ("publishers",), scenario.publishers[:2]).with_ranker(lambda s, r: s / s.sum())
    runs = (gtrank.play(duel, rule, steps=3) for rule in ("best_response", "no_regret", "replicator"))
    for result in (gtrank.evaluate(duel, [1, 1]), gtrank.logit(duel, 0.1), *runs):
        assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
        assert pickle.loads(pickle.dumps(result)).welfare == result.welfare
        shown = result._repr_html_()
        assert ("<table" in shown, "&lt;script&gt;" in shown, "<script>" in shown) == (True, True, False)


def test_results_are_drawn():
    erring, run = gtrank.logit(DUEL, 0.02), gtrank.play(DUEL)
    line, mark = erring.plot().data
    assert (mark.x, mark.y) == ((0.02,), (erring.welfare,))
    assert dict(zip(line.x, line.y, strict=True))[1] == pytest.approx(gtrank.logit(DUEL, 1).welfare)
    assert run.plot().data[0].y == run.welfare
    for result in (erring, run):
        with pytest.raises(gtrank.InputError, match="welfare"):
            result.plot(measure="price_of_anarchy")
