"""The pure equilibria of a whole stack of small markets, from their payoff tables."""

from typing import NamedTuple

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints
from gtrank.model.game import Game
from gtrank.model.stack import Stack
from gtrank.model.tolerances import GAIN
from gtrank.solvers.pure import by_topic
from gtrank.solvers.subsets import subsets
from gtrank.solvers.table import every_profile

_MOST_PROFILES = 4096
_CELLS_AT_ONCE = 250_000


class Tables(NamedTuple):
    """`payoff` is (publishers, profiles, markets); `welfare` and `is_stable` lack its first axis."""

    profiles: Ints
    payoff: Floats
    welfare: Floats
    is_stable: Bools
    optimum: Floats


def applies(game: Game) -> bool:
    return game.profiles <= _MOST_PROFILES and game.publishers <= 8 and by_topic.applies(game)


def markets_at_once(game: Game) -> int:
    return max(1, _CELLS_AT_ONCE // (game.publishers * max(game.profiles, len(game.demand) << game.publishers)))


def tabulate(stack: Stack) -> Tables:
    sets, profiles, topics = subsets(stack.publishers), every_profile(stack), len(stack.demand)
    crowds = ((profiles[:, :, None] == np.arange(topics)) * sets.bit[:, None]).sum(axis=1)
    relevance = stack.qualities.transpose(0, 2, 1)[:, :, None] * sets.member.T[:, None, :, None]
    crowd, demand = stack.rules.crowd(relevance, stack.levels), stack.demands.T[:, None]
    place, everyone = np.minimum(profiles, topics - 1), np.arange(stack.publishers)[:, None]
    earned = (crowd.earned() * demand)[everyone, place.T, np.take_along_axis(crowds, place, axis=1).T]
    payoff = earned * ~stack.is_out(profiles).T[..., None] - stack.spent(profiles).T[..., None]
    is_stable = np.ones((*stack.shape, len(stack.levels)), dtype=bool)
    for publisher, own in enumerate(payoff.reshape(-1, *is_stable.shape)):
        is_stable &= own >= own.max(axis=publisher, keepdims=True) - GAIN
    welfare, available = (
        (own * demand)[np.arange(topics)[:, None], crowds.T].sum(axis=0)
        for own in (crowd.welfare, stack.rules.worth(relevance))
    )
    return Tables(profiles, payoff, welfare, is_stable.reshape(welfare.shape), available.max(axis=0))
