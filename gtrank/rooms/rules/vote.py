"""A vote on one question."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from gtrank.rooms.records import VoteResult, VoteSetup


def result(setup: VoteSetup, choices: Iterable[int]) -> VoteResult:
    counts = Counter(choices)
    return VoteResult(counts=tuple(counts[option] for option in range(len(setup.options))))


def rehearsed(setup: VoteSetup, rng: np.random.Generator) -> int:
    """A robot student knows the answer a third of the time, and otherwise guesses."""
    knows = rng.random() < 1 / 3
    return setup.answer if knows and setup.answer is not None else int(rng.integers(len(setup.options)))
