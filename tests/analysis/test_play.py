import itertools
import random

import numpy as np
import pytest

import gtrank
from gtrank.analysis.classroom.mean_matching import poll
from gtrank.analysis.market import play
from gtrank.analysis.market.outcome import moves, outcome_of
from gtrank.model.edits import changed
from gtrank.model.games import game_of
from gtrank.solvers import dynamics
from tests.markets import preset
from tests.reference import KINDS, Slow, random_scenario


@pytest.mark.parametrize("kind", KINDS)
def test_under_shapley_best_responses_climb_the_potential_and_settle(kind):
    for seed in range(25):
        scenario = changed(random_scenario(seed, kind, "shapley"), ("reward",), "exposure")
        run, n = play.run(scenario, (0,) * len(scenario.publishers), "best_response"), len(scenario.publishers)
        assert run.settled
        assert Slow(scenario).regret(run.steps[-1].profile) <= 1e-9
        assert (np.diff(run.potential) > 0).all()
        assert (
            gtrank.solve(scenario).optimum
            <= outcome_of(scenario, run.steps[-1].profile).available * (2 * n - 1) / n + 1e-9
        )


def test_the_endless_chase_is_a_cycle_of_six():
    run = play.run(preset("endless-chase"), (0, 0), "best_response")
    loop = [step.profile for step in run.steps[run.cycle_from :]]
    assert (len(set(loop)), loop[0], run.settled) == (6, loop[-1], False)


def test_fictitious_play_answers_the_record_so_far():
    scenario = preset("endless-chase")
    slow, played = Slow(scenario), [step.profile for step in play.run(scenario, (0, 0), "fictitious_play").steps[:30]]
    for step in range(1, 30):
        totals = [sum(slow.value((choice, past[1]))[0][0] for past in played[:step]) for choice in range(3)]
        assert totals[played[step][0]] == pytest.approx(max(totals))


def test_no_regret_learning_drives_regret_down():
    scenario = preset("endless-chase")
    path = dynamics.learning(game_of(scenario), (0, 0), 1500, np.random.default_rng(1))
    slow, profiles = Slow(scenario), [tuple(profile) for profile in path.profiles.tolist()]
    table = {profile: slow.value(profile) for profile in slow.profiles()}
    regret = max(
        np.mean([table[(*p[:i], choice, *p[i + 1 :])][0][i] - table[p][0][i] for p in profiles])
        for i, choice in itertools.product(range(2), range(3))
    )
    assert path.regret[-1] == pytest.approx(max(regret, 0))
    assert regret < 0.02
    assert np.mean([table[p][1] for p in profiles]) > gtrank.solve(scenario).coarse_correlated.worst_welfare - 0.02


def test_who_would_move_and_for_how_much():
    ada, ben = moves(preset("two-authors"), (1, 0))
    assert (ada.best, ada.gain) == (0, pytest.approx(10 / 190))
    assert (ben.best, ben.gain) == (0, 0)


def test_rivals_reply_to_the_player():
    rounds = play.against_rivals(preset("two-authors"), 0, [0, 1])
    assert [step.choices for step in rounds] == [("A", "A"), ("A", "B"), ("B", "A")]


@pytest.mark.parametrize("kind", KINDS)
def test_a_show_of_hands_is_the_average_over_every_draw(kind):
    for seed in range(20):
        scenario, rng = random_scenario(seed, kind), random.Random(seed)
        slow = Slow(scenario)
        hands = [[rng.randint(choice == 0, 3) for choice in range(len(own))] for own in slow.documents]
        welfare, offers = 0, np.zeros(len(hands[0]))
        for profile in slow.profiles():
            chance = [own[choice] / sum(own) for own, choice in zip(hands, profile, strict=True)]
            welfare += np.prod(chance) * slow.value(profile)[1]
            offers[profile[0]] += np.prod(chance[1:]) * slow.value(profile)[0][0]
        found = poll(scenario, hands)
        assert found.welfare == pytest.approx(welfare)
        assert found.offers[0] == pytest.approx(offers)


def test_a_role_without_hands_is_named():
    with pytest.raises(gtrank.InputError, match='Nobody plays "Ben"'):
        poll(preset("two-authors"), [[1, 0], [0, 0]])
