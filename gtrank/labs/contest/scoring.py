"""The hidden rankers: a score for each text, then an order drawn with the market's randomness."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.labs.contest.texts import TEXT_SETS, Text
from gtrank.labs.contest.words import words
from gtrank.model.rankers import RANKERS

K1, B = 1.2, 0.75
SMOOTHING = 50
TOLERATED_SHARE, PENALTY_SCALE = 0.2, 0.1

# Word statistics come from all the starting texts, so one author's edit never moves another's score.
_COLLECTION = [words(" ".join(text)) for text_set in TEXT_SETS.values() for text in text_set.texts]
_OCCURRENCES = Counter(word for text in _COLLECTION for word in text)
_TEXTS_WITH = Counter(word for text in _COLLECTION for word in set(text))
_TOTAL_WORDS = _OCCURRENCES.total()


def bm25(text: Sequence[str], query: Sequence[str]) -> float:
    """`sum_w ln(1 + (N - df + 0.5) / (df + 0.5)) tf / (tf + k1 (1 - b + b length / mean length))`, as in Lucene."""
    damping = K1 * (1 - B + B * len(text) * len(_COLLECTION) / _TOTAL_WORDS)
    counts = ((text.count(word), _TEXTS_WITH[word]) for word in query)
    return sum(math.log((len(_COLLECTION) + 1) / (df + 0.5)) * tf / (tf + damping) for tf, df in counts)


def language_model(text: Sequence[str], query: Sequence[str]) -> float:
    """Query likelihood with Dirichlet smoothing: the geometric mean of `(tf + mu P(w)) / (length + mu)`."""
    counts = (text.count(word) + SMOOTHING * _OCCURRENCES[word] / _TOTAL_WORDS for word in query)
    return float(math.prod(counts) ** (1 / len(query)) / (len(text) + SMOOTHING))


def penalised(text: Sequence[str], query: Sequence[str]) -> float:
    """BM25 times `exp(-max(0, s - 0.2) / 0.1)`, where s is the share of the text that is query words."""
    excess = sum(map(text.count, query)) / len(text) - TOLERATED_SHARE
    return bm25(text, query) * math.exp(-max(excess, 0) / PENALTY_SCALE)


@dataclass(frozen=True)
class Scorer:
    """`rewards` completes the sentence "It ..."."""

    label: str
    rewards: str
    score: Callable[[Sequence[str], Sequence[str]], float]


SCORERS = {
    "bm25": Scorer("BM25", "rewards each repeat of a query word, but less each time, and likes short texts", bm25),
    "language_model": Scorer(
        "A word-count language model",
        "rewards each repeat of a query word and marks down every other word, but only a little: "
        "a longer text with more query words can beat a short, denser one",
        language_model,
    ),
    "penalised": Scorer(
        "BM25 with a stuffing penalty",
        f"rewards query words until they are {TOLERATED_SHARE:.0%} of a text, then punishes them",
        penalised,
    ),
}


@lru_cache(maxsize=8192)
def score(scorer: str, text: Text, query: str) -> float:
    return SCORERS[scorer].score(words(" ".join(text)), words(query))


def draw_order(scores: Floats, rule: str, randomness: float, rng: np.random.Generator) -> Ints:
    """The order under a new draw."""
    return order_with_luck(scores, rule, randomness, rng.random(scores.shape))


def order_with_luck(scores: Floats, rule: str, randomness: float, luck: Floats) -> Ints:
    """Each contest's authors, best first. All arrays are authors x contests; `luck` in [0, 1) settles each place.

    Relevance is a score over the best score not yet placed. The random rule picks the next place from those relevances.
    Texts that score 0 come last, in random order.
    """
    waiting = np.ones(scores.shape, dtype=bool)
    order = np.empty(scores.shape, dtype=np.intp)
    for place, drawn in enumerate(luck):
        left = scores * waiting
        best = left.max(axis=0)
        relevance = np.where(best > 0, left / np.where(best > 0, best, 1), waiting)
        reach = RANKERS[rule].shares(relevance, randomness).cumsum(axis=0)
        order[place] = (reach > drawn * reach[-1]).argmax(axis=0)
        waiting[order[place], np.arange(scores.shape[1])] = False
    return order
