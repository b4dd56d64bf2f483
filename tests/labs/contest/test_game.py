import math
import re
from collections import Counter
from typing import get_args

import bm25s
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gtrank.basics.errors import InputError
from gtrank.labs.contest import analyse, play, read_competition, scoring, settings, simulate
from gtrank.labs.contest.game import Arena
from gtrank.labs.contest.report import rounds, sentences
from gtrank.labs.contest.rivals import STRATEGIES, imitate
from gtrank.labs.contest.texts import MOST_WORDS, TEXT_SETS
from gtrank.labs.contest.words import words
from gtrank.model.rankers import DIALS, RANKERS

COLLECTION = [words(" ".join(text)) for one in TEXT_SETS.values() for text in one.texts]
STUFFED = "Solar panels. " * 10
HONEST = (
    "Solar panels make power on cloudy days. Rain cleans solar panels. Cold weather helps solar panels a little. "
    "Snow slides off them. They last for many years with hardly any care."
)


def test_the_settings_offer_everything_that_exists():
    assert get_args(settings.RandomRule) == DIALS
    assert get_args(settings.ScorerName) == tuple(scoring.SCORERS)
    assert get_args(settings.StrategyName) == tuple(STRATEGIES)
    assert get_args(settings.PlayRules.model_fields["texts"].annotation) == tuple(TEXT_SETS)


@pytest.mark.parametrize("name", TEXT_SETS)
def test_bm25_agrees_with_bm25s(name):
    index, query = bm25s.BM25(k1=1.2, b=0.75, method="lucene"), words(TEXT_SETS[name].query)
    index.index(COLLECTION, show_progress=False)
    assert [scoring.bm25(text, query) for text in COLLECTION] == pytest.approx(index.get_scores(query), rel=1e-5)


def test_the_language_model_is_a_probability_distribution():
    vocabulary = {word for text in COLLECTION for word in text}
    single = {word: scoring.language_model(COLLECTION[0], [word]) for word in vocabulary}
    assert sum(single.values()) == pytest.approx(1)
    both = scoring.language_model(COLLECTION[0], ["solar", "panels"])
    assert both == pytest.approx(math.sqrt(single["solar"] * single["panels"]))


@pytest.mark.parametrize(("ranker", "position"), [("bm25", 1), ("language_model", 1), ("penalised", 5)])
def test_only_the_penalty_stops_stuffing(ranker, position):
    assert play(ranker=ranker, moves=[STUFFED]).rounds[1].positions[0] == position


@pytest.mark.parametrize("dial", DIALS)
def test_first_place_is_drawn_as_in_the_market(dial):
    scores = np.array([2.0, 1.6, 0.8, 0.0])
    order = scoring.draw_order(np.tile(scores[:, None], 20_000), dial, 0.4, np.random.default_rng(0))
    assert np.bincount(order[0], minlength=4) / 20_000 == pytest.approx(
        RANKERS[dial].shares(scores / 2, 0.4), abs=0.012
    )
    assert (np.sort(order, axis=0) == np.arange(4)[:, None]).all()
    assert (order[-1] == 3).all()


def test_without_randomness_the_order_follows_the_scores_and_ties_split():
    order = scoring.draw_order(np.tile([[1.0], [3], [1], [0], [0]], 2000), "softmax", 0, np.random.default_rng(0))
    seen = Counter(map(tuple, order.T.tolist()))
    assert set(seen) == {(1, *tied, *last) for tied in ((0, 2), (2, 0)) for last in ((3, 4), (4, 3))}
    assert min(seen.values()) > 420


def test_rivals_see_only_the_round_before_and_copy_a_winning_player():
    game = play(ranker="bm25", rivals=["imitate", "stay"], moves=[HONEST + " Buy solar panels."] * 2)
    mine = set(game.rounds[1].texts[0])
    assert game.rounds[1].winner == 0
    assert not mine & set(game.rounds[1].texts[1])
    assert len(mine & set(game.rounds[2].texts[1])) == 1
    assert game.rounds[2].texts[2] == game.rounds[0].texts[2]


@given(
    st.lists(st.sampled_from([STUFFED, HONEST, "x", "solar panels " * 30]), min_size=1, max_size=6),
    st.integers(0, 99),
    st.sampled_from([0, 0.3, 1]),
)
def test_the_past_stays_fixed_winners_keep_their_text_and_texts_stay_short(moves, seed, randomness):
    game, earlier = (play(moves=some, seed=seed, randomness=randomness, rounds=6) for some in (moves, moves[:-1]))
    assert game.rounds[:-1] == earlier.rounds
    before, now = game.rounds[-2:]
    assert before.winner == 0 or now.texts[before.winner] == before.texts[before.winner]
    assert all(len(words(" ".join(text))) <= MOST_WORDS for text in now.texts)
    assert sum(game.wins) == len(moves)


def test_an_imitator_drops_more_to_make_room():
    own, long = ("a b c.", "q d e.", "f g h."), "q " * 57
    assert imitate(own, (long,), "q", [0, 0]) == (long, "q d e.")


def test_every_ranker_can_be_the_secret():
    assert {play(seed=seed).ranker for seed in range(12)} == set(scoring.SCORERS)


def test_lost_sentences_are_the_dropped_ones():
    game = play(rivals=["stay"], moves=[" ".join(TEXT_SETS["solar"].texts[0][:3])])
    assert game.lost_sentences() == [("You", TEXT_SETS["solar"].texts[0][3])]


@pytest.mark.parametrize(
    ("rules", "message"),
    [({"moves": ["..."]}, "0 words"), ({"moves": ["a " * 61]}, "61 words"), ({"randomness": 2}, "at most 1")],
)
def test_bad_rules_are_refused(rules, message):
    with pytest.raises(InputError, match=message):
        play(**rules)


def test_a_saved_game_analyses_to_the_same_figures():
    game = play(moves=[HONEST, "=1+1 " + STUFFED, HONEST])
    by_round = analyse(read_competition({"game.csv": game.competition().to_csv()})).overall.by_round
    assert [found["likeness"].mean for found in by_round.values()] == pytest.approx([r.likeness for r in game.rounds])
    assert by_round[3]["unique_lost"].mean == pytest.approx(game.rounds[3].unique_lost)


@pytest.mark.parametrize("give_up", [True, False])
def test_an_author_gives_up_only_after_an_edit_that_failed(give_up):
    arena = Arena([TEXT_SETS["solar"]] * 50, "bm25", "softmax", 1, np.random.default_rng(0))
    history = []
    for _ in range(3):
        history.append(([texts[0] for texts in arena.texts], arena.positions[0].tolist()))
        arena.rewrite(["stuff"] * 5, give_up)
        arena.rank()
    (_, first), (old, second), (new, _) = history
    expected = [now > 1 and not (give_up and 1 < then <= now) for then, now in zip(first, second, strict=True)]
    assert [one != other for one, other in zip(old, new, strict=True)] == expected


@pytest.mark.parametrize(("ranker", "best"), [("bm25", "stuff"), ("penalised", "imitate")])
def test_the_ranker_decides_which_strategy_pays_and_chance_levels_them(ranker, best):
    simulation = simulate(ranker=ranker)
    plain, random = simulation.at(0), simulation.at(1)
    assert next(iter(plain.wins)) == best
    assert sentences.about_simulation(simulation, 0).startswith(f"{STRATEGIES[best].doing.capitalize()} pays best")
    assert sum(plain.wins[name].mean for name in simulation.rules.authors) == pytest.approx(1)
    assert [wins.mean for wins in random.wins.values()] == pytest.approx([0.25] * 3, abs=0.05)
    verb = "cuts" if random.unique_lost.mean < plain.unique_lost.mean else "raises"
    assert ("no clear difference" if not random.unique_lost_change.direction else verb) in sentences.about_simulation(
        simulation, 1
    )


def test_authors_who_stay_put_lose_nothing():
    simulation = simulate(authors=["stay", "stay"], contests=30, rounds=2)
    assert {outcome.unique_lost.mean for outcome in simulation.outcomes} == {0}
    assert simulation.at(0.5).likeness.mean == pytest.approx(simulation.starting_likeness)
    assert sentences.about_simulation(simulation, 0.5) == (
        "All 2 authors are staying put, so each wins 50% of the rounds on average. No unique information is lost."
    )


def test_the_reveal_allows_that_a_denser_text_can_lose_to_the_language_model():
    game = play(ranker="language_model", rounds=1, moves=("solar panels solar panels best",))
    last = game.rounds[-1]
    mine, winner = (words(" ".join(last.texts[seat])) for seat in (0, last.winner))
    hits = sum(word in ("solar", "panels") for word in winner)
    assert hits > 4
    assert hits / len(winner) < 4 / len(mine)
    assert "a longer text with more query words can beat a short, denser one" in rounds.reveal(game, "none")


def test_each_move_is_scored_at_the_end_and_its_gain_is_the_difference_shown():
    page = rounds.player_moves(play(ranker="bm25", rounds=2, moves=[HONEST, STUFFED]))
    shown = re.findall(r"score ([\d.]+)(?: \((\S+)\))?", page)
    texts = (" ".join(TEXT_SETS["solar"].texts[0]), HONEST, STUFFED)
    scores = [round(scoring.bm25(words(text), ["solar", "panels"]), 4) for text in texts]
    assert [float(score) for score, _ in shown] == scores
    assert [float(gain) for _, gain in shown[1:]] == pytest.approx(np.diff(scores))
