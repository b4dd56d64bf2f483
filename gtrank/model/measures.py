"""What an arrangement of documents means for readers and publishers.

`relevance` has shape (publishers, rows, topics), one row an arrangement; `randomness` has shape (rows).
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gtrank.basics.arrays import Floats, Ints, slices
from gtrank.model.game import Game
from gtrank.model.payoffs import Crowd
from gtrank.model.tolerances import TIE

EDIT = 0.05
Measure = Literal["welfare", "price_of_anarchy", "breadth", "robustness", "consistency", "exposure_gap"]


@dataclass(frozen=True, eq=False)
class Measures:
    """Each has one entry a row; then `by_topic` has one a topic, and the others from `payoff` on one a publisher."""

    welfare: Floats
    available: Floats
    breadth: Floats
    robustness: Floats
    consistency: Floats
    payoff: Floats
    exposure: Floats
    shapley: Floats
    by_topic: Floats
    clicks: Floats
    out: Floats


def measure(game: Game, profiles: Ints, randomness: Floats, edit: float = EDIT) -> Measures:
    summed, relevance = game.summed, game.relevance(profiles)
    crowd = game.rules.crowd(relevance, randomness[:, None])
    is_first = len(game.rules.attention) == 1 and not game.rules.answer.share
    shares, by_topic = crowd.clicks if is_first else game.rules.first(relevance, randomness[:, None]), crowd.welfare
    nothing = 1 - shares.sum(axis=0)
    return Measures(
        welfare=summed(by_topic),
        available=summed(game.rules.worth(relevance)),
        breadth=summed((relevance.max(axis=0) > TIE).astype(float)),
        robustness=1 - traffic_moved(game, crowd, randomness, edit).max(axis=(0, 1)),
        consistency=summed((shares**2).sum(axis=0) + nothing**2),
        payoff=game.payoffs(profiles, crowd),
        exposure=summed(crowd.traffic).T,
        shapley=summed(game.rules.fair_shares(relevance)).T,
        by_topic=by_topic,
        clicks=summed(crowd.clicks).T,
        out=game.is_out(profiles).astype(float),
    )


def traffic_moved(game: Game, crowd: Crowd, randomness: Floats, edit: float) -> Floats:
    """Shape (publishers, 2, rows): the share of traffic that changes hands when one publisher edits up, or down.

    It is the demand-weighted total variation between the traffic before and after, with the rest as one more outcome.
    """
    relevance, before = crowd.relevance, crowd.traffic
    moved = np.zeros((2, *relevance.shape))
    edits = np.argwhere(relevance > TIE)
    for some in slices(len(edits), 2 * len(relevance)):
        publisher, row, topic = edits[some].T
        edited = np.repeat(relevance[:, row, topic][:, None], 2, axis=1)
        edited[publisher, :, np.arange(len(row))] = (relevance[publisher, row, topic, None] + (edit, -edit)).clip(0, 1)
        change = game.rules.crowd(edited, randomness[row]).traffic - before[:, row, topic][:, None]
        moved[:, publisher, row, topic] = np.abs(change).sum(axis=0) + np.abs(change.sum(axis=0))
    return (game.summed(moved) / 2).swapaxes(0, 1)


def scaled(values: Floats) -> Floats:
    """Values scaled to sum to 1 along the last axis; zeros stay zeros."""
    return values / np.maximum(values.sum(axis=-1, keepdims=True), 1e-300)


def exposure_gap(exposure: Floats, shapley: Floats) -> Floats:
    """Half the L1 distance between the two, each scaled to sum to 1: the share of traffic that would have to move."""
    return np.abs(scaled(exposure) - scaled(shapley)).sum(axis=-1) / 2


def potential(game: Game, profiles: Ints) -> Floats:
    """The exact potential of the Shapley ranker with the exposure reward: Rosenthal's, over bands, less the costs.

    With one position and no answer it is `sum_t D sum_k (k-th largest score) / k`. Credit for answers has none.
    """
    rules, sharers = game.rules, np.arange(1, game.publishers + 1)
    each = (1 - rules.answer.share) * rules.attention.cumsum()[np.minimum(sharers, len(rules.attention)) - 1] / sharers
    ladder = np.sort(np.minimum(rules.scores(game.relevance(profiles)), 1), axis=0)[::-1]
    return np.tensordot(each, ladder, 1) @ game.demand - game.spent(profiles).sum(axis=1)
