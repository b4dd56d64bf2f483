"""The best possible arrangement: the profile with the highest `available`. It does not depend on the ranker."""

from functools import cache

import numpy as np

from gtrank.basics.arrays import Floats, Ints, Profile
from gtrank.model.game import Game
from gtrank.solvers.subsets import subsets
from gtrank.solvers.table import every_profile


def optimum(game: Game) -> tuple[float, Profile]:
    """A publisher that the optimum does not need writes its most valuable document."""
    profile, rules = game.strongest(), game.rules
    if game.quality is not None:
        from scipy.optimize import linear_sum_assignment

        worth = (game.quality * game.demand)[:, :, None] * rules.slots
        publishers, places = linear_sum_assignment(worth.reshape(game.publishers, -1), maximize=True)
        profile[publishers] = places // len(rules.slots)
    elif len(rules.slots) == 1:
        _share_out_topics(game, profile)
    else:
        profiles = every_profile(game)
        profile = profiles[(rules.worth(game.relevance(profiles)) @ game.demand).argmax()]
    return float(rules.worth(game.relevance(profile)) @ game.demand), tuple(profile.tolist())


def _share_out_topics(game: Game, profile: Ints) -> None:
    """Each topic is served by one publisher, so split the topics among them: dynamic programming over subsets."""
    sets = subsets(len(game.demand))
    whole, part, starts = _splits(len(game.demand))
    served = sets.member * game.demand
    worth: list[Floats] = [(served @ documents.T).max(axis=1) for documents in game.documents]
    best = [np.zeros(len(served))]  # best[i][T]: the most that the first i publishers make of the topics T
    for own in worth:
        best.append(np.maximum.reduceat(own[part] + best[-1][whole ^ part], starts))
    left = len(served) - 1
    for publisher in reversed(range(game.publishers)):
        parts = part[whole == left]
        taken = parts[(worth[publisher][parts] + best[publisher][left ^ parts]).argmax()]
        if taken:
            profile[publisher] = (game.documents[publisher] @ served[taken]).argmax()
        left ^= taken


@cache
def _splits(topics: int) -> tuple[Ints, Ints, Ints]:
    """All 3^topics pairs of a set and a part of it, sorted by set, and where each set starts."""
    whole = part = np.zeros(1, dtype=np.int64)
    for bit in 1 << np.arange(topics):
        whole, part = np.concatenate((whole, whole | bit, whole | bit)), np.concatenate((part, part, part | bit))
    order = whole.argsort(kind="stable")
    return whole[order], part[order], np.searchsorted(whole[order], np.arange(1 << topics))
