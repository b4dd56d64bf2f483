"""What an arrangement of documents means for readers and publishers.

`documents` has shape (publishers, rows, topics), one row an arrangement; `randomness` has shape (rows).
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, Written, combined, slices
from gtrank.model.game import Game
from gtrank.model.listed_game import ListedGame
from gtrank.model.payoffs import Crowd
from gtrank.model.rankers import Randomness
from gtrank.model.scenario import Answer
from gtrank.model.tolerances import GAIN, TIE

EDIT = 0.05
_BOUNDED_FROM = 1000  # cells for one crowd, under which it is as quick to try every edit
ByDemand = Callable[[Floats], Floats]  # sums over the last axis, the topics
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
    return measure_documents(game, profiles, game.written(profiles), game.summed, randomness, edit)


def _on_each_topic(crowd: Crowd, randomness: Randomness) -> dict[str, Floats]:
    """The measures that add up over topics, by their names. Those of publishers have them on the first axis."""
    rules, relevance = crowd.rules, crowd.relevance
    is_first = len(rules.attention) == 1 and not rules.answer.share
    shares = crowd.clicks if is_first else rules.first(crowd.documents, randomness)
    return {
        "welfare": crowd.welfare,
        "available": rules.worth(relevance),
        "breadth": (relevance.max(axis=0) > TIE).astype(float),
        "consistency": (shares**2).sum(axis=0) + (1 - shares.sum(axis=0)) ** 2,
        "payoff": crowd.earned(),
        "exposure": crowd.traffic,
        "shapley": rules.fair_shares(relevance),
        "clicks": crowd.clicks,
    }


def measure_documents(
    game: Game, profiles: Ints, documents: Written, summed: ByDemand, randomness: Floats, edit: float
) -> Measures:
    """Under the game's rules and costs, in markets that may have other qualities and demands."""
    crowd = game.rules.crowd(documents, randomness[:, None])
    each = _on_each_topic(crowd, randomness[:, None])
    found = {name: summed(values).T for name, values in each.items()}
    found["payoff"] = game.payoffs(profiles, found["payoff"].T)
    robustness = 1 - most_moved(game, crowd, summed, randomness, edit)
    return Measures(**found, robustness=robustness, by_topic=each["welfare"], out=game.is_out(profiles).astype(float))


def measure_mixed(game: ListedGame, strategies: Sequence[Floats], robustness: float) -> Measures:
    """One row of expectations over independent draws, from each topic's crowds. Robustness is no sum over topics."""
    found: dict[str, Any] = defaultdict(float)
    by_topic = np.zeros(len(game.demand))
    for topic, demand in enumerate(game.demand):
        chances = [
            np.bincount(level_of[:, topic], chance)
            for (_, level_of), chance in zip(game.levels, strategies, strict=True)
        ]
        options = [
            levels[np.flatnonzero(chance), topic] for (levels, _), chance in zip(game.levels, chances, strict=True)
        ]
        chances, crowds = [chance[chance > 0] for chance in chances], math.prod(map(len, options))
        for some in slices(crowds, game.publishers):
            numbers = np.arange(*some.indices(crowds))
            weights, each = (
                combined(chances, numbers).prod(axis=0),
                _on_each_topic(game.crowd(combined(options, numbers)), game.randomness),
            )
            by_topic[topic] += each["welfare"] @ weights
            for name, values in each.items():
                found[name] = found[name] + demand * (values @ weights)
    found["payoff"] -= [costs @ chance for costs, chance in zip(game.costs, strategies, strict=True)]
    found |= {
        "robustness": robustness,
        "by_topic": by_topic,
        "out": [chance[-1] for chance in strategies] * game.may_leave,
    }
    return Measures(**{name: np.array([values]) for name, values in found.items()})


def traffic_moved(crowd: Crowd, summed: ByDemand, randomness: Floats, edit: float) -> Floats:
    """Shape (publishers, 2, rows): the share of traffic that changes hands when one publisher edits up, or down.

    It is the demand-weighted total variation between the traffic before and after, with the rest as one more outcome.
    """
    return summed(_moved(crowd, randomness, edit, np.ones((2, 1, 1), dtype=bool)))


def _moved(crowd: Crowd, randomness: Floats, edit: float, wanted: Bools) -> Floats:
    """Shape (publishers, 2, rows, topics): the same on each topic where it is `wanted`, and 0 elsewhere."""
    relevance, steps = crowd.relevance, np.array([edit, -edit])
    moved = np.zeros((len(relevance), 2, *relevance.shape[1:]))
    edits = np.argwhere((relevance > TIE)[:, None] & wanted)
    for some in slices(len(edits), len(relevance)):
        publisher, way, row, topic = edits[some].T
        edited = np.ascontiguousarray(crowd.documents[:, row, topic])
        edited.real[publisher, np.arange(len(row))] = (relevance[publisher, row, topic] + steps[way]).clip(0, 1)
        change = crowd.rules.crowd(edited, randomness[row]).traffic - crowd.traffic[:, row, topic]
        moved[publisher, way, row, topic] = (np.abs(change).sum(axis=0) + np.abs(change.sum(axis=0))) / 2
    return moved


def most_moved(game: Game, crowd: Crowd, summed: ByDemand, randomness: Floats, edit: float) -> Floats:
    """For each row, the largest of `traffic_moved`. In a long list, only edits whose bound could be it are tried."""
    if not game.rules.is_monotone or game.publishers * game.cell_cost < _BOUNDED_FROM:
        return np.asarray(traffic_moved(crowd, summed, randomness, edit).max(axis=(0, 1)))
    bound, most = moved_at_most(crowd, summed, randomness, edit), np.zeros(len(randomness))
    while (is_open := bound > most).any():
        wanted = is_open & (bound >= np.sort(bound.reshape(-1, len(most)), axis=0)[-2])
        most = np.maximum(most, summed(_moved(crowd, randomness, edit, wanted[..., None])).max(axis=(0, 1)))
        bound[wanted] = 0
    return most


def moved_at_most(crowd: Crowd, summed: ByDemand, randomness: Floats, edit: float) -> Floats:
    """A bound on `traffic_moved`, for rules that are monotone.

    The clicks that change hands are then those that the edited document wins or loses. It ends with no more than a
    rival had that stays above it, and no fewer than one that stays below. With no such rival the edit is tried.
    """
    rules, relevance, clicks = crowd.rules, crowd.relevance, crowd.clicks
    edited = ((relevance + step * (relevance > TIE)).clip(0, 1) for step in (0, edit, -edit))
    score, up, down = (rules.scores(crowd.documents - relevance + each) for each in edited)
    most = np.array([clicks.min(axis=0, where=score > raised + GAIN, initial=np.inf) for raised in up])
    stays_below = ((score < lowered - GAIN) & (score > TIE) for lowered in down)
    least = np.array([clicks.max(axis=0, where=rivals, initial=-np.inf) for rivals in stays_below])
    bound = np.stack((most - clicks, clicks - least), axis=1)
    is_tried = np.isinf(bound) | (relevance <= TIE)[:, None]
    if credit := rules.answer.share * rules.answer.credit:
        paying = replace(rules, attention=np.ones(1), answer=Answer(share=1, credit=credit))
        bound += _moved(paying.crowd(relevance, randomness[:, None]), randomness, edit, ~is_tried)
    return summed(np.where(is_tried, _moved(crowd, randomness, edit, is_tried), bound))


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
    ladder = np.sort(np.minimum(rules.scores(game.written(profiles)), 1), axis=0)[::-1]
    return np.tensordot(each, ladder, 1) @ game.demand - game.spent(profiles).sum(axis=1)
