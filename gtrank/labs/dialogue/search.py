"""An ambiguous query, the cards that an engine can play, and what it knows at each move."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import NamedTuple

import numpy as np

from gtrank.basics import checks
from gtrank.basics.arrays import Floats, Ints
from gtrank.basics.errors import InputError, quoted

MAX_QUESTIONS = 4
MAX_DOCUMENTS = 1000
MAX_QUESTION_COST = 1e9
TOLERANCE = 1e-9

Counts = tuple[int, ...]


class State(NamedTuple):
    """For each sense: how many of its documents were skipped, and how often it was the answer to a question."""

    shown: Counts
    answers: Counts

    def after_skip(self, card: Counts) -> "State":
        return State(tuple(seen + new for seen, new in zip(self.shown, card, strict=True)), self.answers)

    def after_answer(self, sense: int) -> "State":
        return State(self.shown, tuple(count + (index == sense) for index, count in enumerate(self.answers)))


class Document(NamedTuple):
    """A sense, and a place in that sense's list as it was given. Both count from 0."""

    sense: int
    place: int


@dataclass(frozen=True)
class Search:
    """`senses[s][d]` is the chance that the user means sense s and wants its document d.

    A question is answered rightly with chance `accuracy`, and otherwise with any other sense, evenly. Answers depend
    on the sense alone, so each sense's documents are best shown in falling order of chance. A results card is then
    just a count for each sense.
    """

    senses: Sequence[Sequence[float]]
    question_cost: float = 1
    accuracy: float = 1
    screen: int = 1

    def __post_init__(self) -> None:
        senses = tuple(tuple(_listed(sense)) for sense in _listed(self.senses))
        if sum(map(len, senses)) > MAX_DOCUMENTS:
            raise InputError(f"A search can have at most {MAX_DOCUMENTS:,} documents.")
        chances = tuple(tuple(checks.number("A document's chance", value, 0, 1) for value in sense) for sense in senses)
        total = sum(map(sum, chances))
        if not math.isclose(total, 1, abs_tol=1e-6):
            raise InputError(f"The chances of all the documents must sum to 1, not {total:.7g}.")
        if not isinstance(self.screen, Integral) or self.screen < 1:
            raise InputError(f"The screen must hold a whole number of results, at least 1, not {quoted(self.screen)}.")
        checked = {
            "senses": tuple(tuple(chance / total for chance in sense) for sense in chances),
            "question_cost": checks.number("The question cost", self.question_cost, 0, MAX_QUESTION_COST),
            "accuracy": checks.number("The accuracy", self.accuracy, 0, 1),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @property
    def start(self) -> State:
        return State((0,) * len(self.senses), (0,) * len(self.senses))

    @property
    def questions(self) -> int:
        """The most questions worth asking: after one sure answer, another tells nothing."""
        return 0 if len(self.senses) == 1 else 1 if self.accuracy == 1 else MAX_QUESTIONS

    @cached_property
    def queues(self) -> list[list[int]]:
        """Each sense's places, likeliest first."""
        return [np.argsort(np.negative(sense), kind="stable").tolist() for sense in self.senses]

    @cached_property
    def tails(self) -> list[Floats]:
        """`tails[s][n]`: the prior chance of sense s's documents after its n likeliest."""
        return [np.append(np.sort(sense).cumsum()[::-1], 0) for sense in self.senses]

    def likelihood(self, answers: Sequence[int] | Ints) -> Floats:
        """The chance of one sequence of answers with these counts, under each sense. Both have shape (..., senses)."""
        right = np.asarray(answers)
        slip = (1 - self.accuracy) / max(len(self.senses) - 1, 1)
        return self.accuracy**right * slip ** (right.sum(axis=-1, keepdims=True) - right)

    def weights(self, state: State) -> Floats:
        """For each sense, the chance that the user means it and replies as she has. Their sum is the state's chance."""
        return self.likelihood(state.answers) * [tail[seen] for tail, seen in zip(self.tails, state.shown, strict=True)]

    def chance(self, state: State) -> float:
        return float(self.weights(state).sum())

    def belief(self, state: State) -> Floats:
        """The chance of each sense, by Bayes' rule. The state must be possible."""
        return self.weights(state) / self.chance(state)

    def ranking(self, state: State) -> dict[Document, float]:
        """The documents not yet shown, with the chance that each is the one wanted, likeliest first."""
        scale = self.likelihood(state.answers) / self.chance(state)
        chances = {
            Document(sense, place): float(self.senses[sense][place] * scale[sense])
            for sense, queue in enumerate(self.queues)
            for place in queue[state.shown[sense] :]
        }
        return dict(sorted(chances.items(), key=lambda entry: -round(entry[1], 12)))

    def documents(self, state: State, card: Counts) -> dict[Document, float]:
        """The part of the ranking that a results card shows."""
        queues = zip(self.queues, state.shown, card, strict=True)
        places = [queue[seen : seen + new] for queue, seen, new in queues]
        return {found: chance for found, chance in self.ranking(state).items() if found.place in places[found.sense]}


def _listed(values: object) -> list[object]:
    listed = list(values) if isinstance(values, Iterable) and not isinstance(values, str | Mapping) else []
    if not listed:
        raise InputError("The senses must be a list with one list of document chances for each sense, none empty.")
    return listed
