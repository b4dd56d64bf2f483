"""One topic at a time: a ranker sees only that topic's relevances, of which there are few distinct combinations."""

import math

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.model.game import Game


def distinct(game: Game, topic: int) -> list[tuple[Floats, Ints, Ints]]:
    """For each publisher: its distinct relevances on a topic, a choice that has each, and each choice's among them."""
    return [np.unique(own[:, topic], return_index=True, return_inverse=True) for own in game.documents]


def combinations(game: Game, topic: int) -> int:
    return math.prod(len(levels) for levels, _, _ in distinct(game, topic))
