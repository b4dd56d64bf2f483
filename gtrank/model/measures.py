"""What an arrangement of documents means for readers and publishers.

`relevance` has shape (publishers, rows, topics), one row an arrangement; `randomness` has shape (rows).
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.model.game import Game, slices
from gtrank.model.tolerances import TIE

EDIT = 0.05
Measure = Literal["welfare", "price_of_anarchy", "breadth", "robustness", "consistency", "exposure_gap"]


@dataclass(frozen=True, eq=False)
class Measures:
    """Each has one entry a row; `payoff`, `exposure` and `shapley` then one a publisher, `by_topic` one a topic."""

    welfare: Floats
    available: Floats
    breadth: Floats
    robustness: Floats
    consistency: Floats
    payoff: Floats
    exposure: Floats
    shapley: Floats
    by_topic: Floats


def measure(game: Game, profiles: Ints, randomness: Floats, edit: float = EDIT) -> Measures:
    demand, relevance = game.demand, game.relevance(profiles)
    crowd = game.rules.crowd(relevance, randomness[:, None])
    shares, by_topic = crowd.shares, crowd.welfare
    nothing = 1 - shares.sum(axis=0)
    return Measures(
        welfare=by_topic @ demand,
        available=game.rules.worth(relevance) @ demand,
        breadth=(relevance.max(axis=0) > TIE) @ demand,
        robustness=1 - traffic_moved(game, relevance, randomness, edit).max(axis=(0, 1)),
        consistency=((shares**2).sum(axis=0) + nothing**2) @ demand,
        payoff=game.payoffs(profiles, crowd),
        exposure=(crowd.traffic @ demand).T,
        shapley=(game.rules.fair_shares(relevance) @ demand).T,
        by_topic=by_topic,
    )


def traffic_moved(game: Game, relevance: Floats, randomness: Floats, edit: float) -> Floats:
    """Shape (publishers, 2, rows): the share of traffic that changes hands when one publisher edits up, or down.

    It is the demand-weighted total variation between the chances before and after, "nothing shown" included.
    """
    publishers, count, _ = relevance.shape
    everyone = np.arange(publishers)
    steps = np.array([edit, -edit])[:, None, None]
    moved = np.empty((publishers, 2, count))
    for rows in slices(count, 2 * publishers * game.cells):
        part, dial = relevance[:, rows], randomness[rows, None]
        edited = np.empty((publishers, publishers, 2, *part.shape[1:]))
        edited[:] = part[:, None, None]
        edited[everyone, everyone] = np.clip(part[:, None] + steps * (part[:, None] > TIE), 0, 1)
        change = game.rules.crowd(edited, dial).traffic - game.rules.crowd(part, dial).traffic[:, None, None]
        moved[:, :, rows] = (np.abs(change).sum(axis=0) + np.abs(change.sum(axis=0))) @ game.demand / 2
    return moved


def scaled(values: Floats) -> Floats:
    """Values scaled to sum to 1 along the last axis; zeros stay zeros."""
    return values / np.maximum(values.sum(axis=-1, keepdims=True), 1e-300)


def exposure_gap(exposure: Floats, shapley: Floats) -> Floats:
    """Half the L1 distance between the two, each scaled to sum to 1: the share of traffic that would have to move."""
    return np.abs(scaled(exposure) - scaled(shapley)).sum(axis=-1) / 2


def potential(game: Game, relevance: Floats) -> Floats:
    """`sum_t D sum_k (k-th largest s) / k`: the exact potential of the Shapley ranker with the exposure reward."""
    return np.tensordot(1 / np.arange(len(relevance), 0, -1), np.sort(relevance, axis=0), 1) @ game.demand
