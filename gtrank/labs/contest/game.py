"""Contests played out round by round, with or without a player."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import validated
from gtrank.labs.contest.competition import Competition, Entry, Key
from gtrank.labs.contest.rivals import STRATEGIES, author_names
from gtrank.labs.contest.scoring import SCORERS, order_with_luck, score
from gtrank.labs.contest.settings import PlayRules
from gtrank.labs.contest.texts import TEXT_SETS, Text, TextSet
from gtrank.labs.contest.words import likeness, sentences, share_lost, unique_words, words

PLAYER = "You"


@lru_cache(maxsize=4096)
def vocabulary(text: Text) -> frozenset[str]:
    return frozenset(words(" ".join(text)))


class Arena:
    """Contests that run side by side, one for each opening. They start ranked, at round 0.

    `texts` is contests x authors; `scores`, `luck` and `positions` (1 is first) are authors x contests.
    """

    def __init__(
        self, openings: Sequence[TextSet], ranker: str, rule: str, randomness: float, rng: np.random.Generator
    ) -> None:
        self.queries = [opening.query for opening in openings]
        self.texts = [list(opening.texts) for opening in openings]
        self._ranker, self._rule, self._randomness, self._rng = ranker, rule, randomness, rng
        self._edited = np.zeros((len(openings[0].texts), len(openings)), dtype=bool)
        self._discouraged = self._edited.copy()
        self.positions = np.zeros(self._edited.shape, dtype=np.intp)
        self.rank()

    def rank(self) -> None:
        rows = zip(self.texts, self.queries, strict=True)
        self.scores: Floats = np.array([[score(self._ranker, t, q) for t in texts] for texts, q in rows]).T
        self.luck = self._rng.random(self.scores.shape)
        positions = order_with_luck(self.scores, self._rule, self._randomness, self.luck).argsort(axis=0) + 1
        self._discouraged |= self._edited & (positions >= self.positions)
        self.positions = positions

    def rewrite(self, strategies: Sequence[str], give_up: bool = False) -> None:
        """Each loser responds to the winner's text. With `give_up`, one whose edit failed to move it up never does."""
        moves = [STRATEGIES[name].rewrite for name in strategies]
        luck = self._rng.random((*self.positions.shape, 2)).tolist()
        winners = self.positions.argmin(axis=0).tolist()
        self._edited[:] = False
        for author, contest in np.argwhere((self.positions > 1) & ~(self._discouraged & give_up)).tolist():
            texts = self.texts[contest]
            new = moves[author](texts[author], texts[winners[contest]], self.queries[contest], luck[author][contest])
            self._edited[author, contest] = new != texts[author]
            texts[author] = new


@dataclass(frozen=True)
class Round:
    """One entry an author in `texts`, `scores` and `positions` (1 is first). `luck` drew the places."""

    texts: tuple[Text, ...]
    scores: tuple[float, ...]
    positions: tuple[int, ...]
    likeness: float
    unique_lost: float
    luck: tuple[float, ...]

    @property
    def winner(self) -> int:
        return self.positions.index(1)


@dataclass(frozen=True)
class Game:
    """A game so far. Author 0 is the player, and round 0 ranks the starting texts.

    `secret` is the ranker that the seed draws, and `ranker` the one in force.
    """

    rules: PlayRules
    query: str
    ranker: str
    authors: tuple[str, ...]
    rounds: tuple[Round, ...]
    secret: str

    @property
    def played(self) -> int:
        return len(self.rounds) - 1

    @property
    def finished(self) -> bool:
        return self.played == self.rules.rounds

    @property
    def wins(self) -> tuple[int, ...]:
        """Each author's first places, after round 0."""
        return tuple(sum(played.winner == author for played in self.rounds[1:]) for author in range(len(self.authors)))

    def lost_sentences(self) -> list[tuple[str, str]]:
        """(Author, sentence) for each starting sentence that has lost more than half of its unique words."""
        unique = unique_words([vocabulary(text) for text in self.rounds[0].texts])
        now = [vocabulary(text) for text in self.rounds[-1].texts]
        return [
            (author, sentence)
            for author, text in zip(self.authors, self.rounds[0].texts, strict=True)
            for sentence in text
            if share_lost(unique & vocabulary((sentence,)), now) > 0.5
        ]

    def competition(self) -> Competition:
        """The game as a competition, to save or analyse."""
        entries = [
            entry
            for number, played in enumerate(self.rounds)
            for entry in round_entries(self.query, number, self.authors, played.texts, played.positions)
        ]
        return Competition(tuple(entries), {self.query: self.query})


def round_entries(
    query: str, number: int, authors: Sequence[str], texts: Sequence[Text], positions: Sequence[int]
) -> Iterator[Entry]:
    for author, text, position in zip(authors, texts, positions, strict=True):
        yield Entry(Key("", query, number, author), " ".join(text), position, f"Round {number}")


def play(**rules: object) -> Game:
    """Play the player's `moves` against the rivals. The keywords are the fields of `PlayRules`.

    Rivals rewrite at the same time as the player, so they see only the round before.
    """
    game = validated(PlayRules, rules)
    rng = np.random.default_rng(game.seed)
    secret = list(SCORERS)[rng.integers(len(SCORERS))]
    ranker = secret if game.ranker == "secret" else game.ranker
    chosen = TEXT_SETS[game.texts]
    opening = TextSet(chosen.query, chosen.texts[: len(game.rivals) + 1])
    unique = unique_words([vocabulary(text) for text in opening.texts])
    arena = Arena([opening], ranker, game.dial, game.randomness, rng)

    def record() -> Round:
        vocabularies = [vocabulary(text) for text in arena.texts[0]]
        scores, positions, luck = (values[:, 0].tolist() for values in (arena.scores, arena.positions, arena.luck))
        alike, lost = likeness(vocabularies), share_lost(unique, vocabularies)
        return Round(tuple(arena.texts[0]), tuple(scores), tuple(positions), alike, lost, tuple(luck))

    rounds = [record()]
    for move in game.moves[: game.rounds]:
        arena.rewrite(("stay", *game.rivals))
        arena.texts[0][0] = sentences(move)
        arena.rank()
        rounds.append(record())
    return Game(game, chosen.query, ranker, (PLAYER, *author_names(game.rivals)), tuple(rounds), secret)
