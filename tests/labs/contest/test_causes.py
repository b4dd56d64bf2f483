"""The reasons for a change of place, against games that are played again with some authors keeping their texts."""

import itertools
from dataclasses import replace
from unittest.mock import patch

import pytest

from gtrank.labs.contest import causes, play
from gtrank.labs.contest.game import Arena
from gtrank.labs.contest.report import rounds
from gtrank.labs.contest.scoring import SCORERS
from gtrank.labs.contest.texts import TEXT_SETS

OPENING = " ".join(TEXT_SETS["solar"].texts[0])
STUFFED, FAIR = "Solar panels. " * 10, "Solar panels cut bills. Most roofs can take solar panels in a day or two."
MOVES = (OPENING, STUFFED, FAIR, "Sun.")


def replayed(game, keepers):
    """The last positions of the whole game played again, with the last edits of `keepers` taken out."""
    rank, turns = Arena.rank, itertools.count()

    def rank_without_edits(arena):
        if next(turns) == game.played:
            for seat in keepers:
                arena.texts[0][seat] = game.rounds[-2].texts[seat]
        rank(arena)

    with patch.object(Arena, "rank", rank_without_edits):
        return play(**game.rules.model_dump()).rounds[-1].positions


def games(randomness):
    for seed, (ranker, *moves) in enumerate(itertools.product(SCORERS, MOVES, MOVES)):
        yield play(ranker=ranker, moves=moves[: 1 + (seed % 5 > 0)], randomness=randomness, seed=seed)


@pytest.mark.parametrize("randomness", [0, 0.3, 1])
def test_every_reason_agrees_with_playing_the_game_again(randomness):
    for game in games(randomness):
        before, now = (one.positions for one in game.rounds[-2:])
        kept, told = replayed(game, [0])[0], rounds.explanation(game)
        steps = itertools.pairwise((before[0], replayed(game, range(5))[0], kept, now[0]))
        for words, (start, end) in zip(("luck", "rivals' edits", "your edit"), steps, strict=True):
            assert (words in rounds.about_game(game)) == ((end - start) * (now[0] - before[0]) > 0)
        assert ("because" in rounds.about_game(game)) == (now[0] != before[0])
        if kept != now[0]:
            assert f"Had you kept it, you would be {rounds.ordinal(kept)}." in told[0]
        for seat, name in enumerate(game.authors[1:], 1):
            lines = [line for line in told if line.startswith((f"{name} passed you", f"You passed {name}"))]
            assert len(lines) == ((before[seat] < before[0]) != (now[seat] < now[0]))
            if lines:
                assert lines[0].startswith(name) == (now[seat] < now[0])
                assert all(part in lines[0] for part in {*game.rounds[-1].texts[seat]} ^ {*game.rounds[-2].texts[seat]})
                others = (replayed(game, keepers) for keepers in ([0], [seat], [0, seat]))
                hers, its, neither = ((other[seat] < other[0]) == (now[seat] < now[0]) for other in others)
                expected = {(False, False): "both", (False, True): "player", (True, False): "rival"}
                assert causes.of_swap(game, seat) == expected.get((hers, its), "luck" if neither else "either")


def test_a_fall_by_her_own_edit_is_not_blamed_on_rivals_who_also_edited():
    game = play(ranker="bm25", moves=[STUFFED, "Sun."])
    assert game.rounds[-1].texts[1:] != game.rounds[-2].texts[1:]
    assert rounds.about_game(game).startswith("After round 2 you are fifth of 5, down from first because of your edit.")
    opening, *swaps = rounds.explanation(game)
    assert opening.endswith("Had you kept it, you would be first.")
    assert ["passed you, because of your edit." in line for line in swaps] == [True] * 4


def test_the_reasons_do_not_name_the_ranker_or_a_score():
    for game in games(0.3):
        doubled = tuple(replace(one, scores=tuple(2 * score for score in one.scores)) for one in game.rounds)
        other = replace(game, ranker="", secret="", rounds=doubled)
        assert rounds.explanation(other) == rounds.explanation(game)
        assert rounds.about_game(other) == rounds.about_game(game)
        assert rounds.ranking(other, game.played) == rounds.ranking(game, game.played)
