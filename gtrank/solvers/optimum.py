"""The best possible arrangement: the profile with the highest `available`. It ignores the ranker, boosts and costs."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from gtrank.basics.arrays import Floats, Ints, Profile, slices
from gtrank.model.documents import joined, split
from gtrank.model.game import Game
from gtrank.model.games import at_its_best
from gtrank.model.tolerances import TIE
from gtrank.solvers import slot_program
from gtrank.solvers.subsets import subsets
from gtrank.solvers.table import MOST_PROFILES, every_profile

_MOST_SHARED_OUT = 12  # topics; the work triples with each
_QUICKLY_TRIED = 300_000  # cells


class Optimum(NamedTuple):
    """Unless `is_exact`, this is only the best arrangement found."""

    value: float
    profile: Profile
    is_exact: bool = True


def optimum(game: Game, known: Ints | None = None, effort: float = 0.0) -> Optimum:
    """A publisher that the optimum does not need writes its most valuable document.

    Where it is out of reach, more `effort` may reach it, and what is found is no worse than the `known` profiles.
    """
    if game.usual:
        return _with_tactics(game, known, effort)
    game, order = game.in_order, game.order
    profile, slots, is_exact = game.strongest(), game.rules.slots, True
    if game.quality is not None:
        from scipy.optimize import linear_sum_assignment

        worth = (game.quality * game.demand)[:, :, None] * slots
        publishers, places = linear_sum_assignment(worth.reshape(game.publishers, -1), maximize=True)
        profile[publishers] = places // len(slots)
    elif game.is_separable:
        profile[:] = (1 << len(game.demand)) - 2  # the last page covers every topic
    elif len(slots) == 1 and len(game.demand) <= _MOST_SHARED_OUT:
        for publisher, choice in _shared_out(game.demand.tobytes(), *(table.tobytes() for table in game.documents)):
            profile[publisher] = choice
    else:
        starts = profile if known is None else np.vstack((profile, order.applied(known)))
        profile, is_exact = _searched(game, starts, effort)
        profile = np.where(game.is_out(profile), game.strongest(), profile)
    return Optimum(float(_available(game, profile[None])[0]), tuple(order.restored(profile).tolist()), is_exact)


def _with_tactics(game: Game, known: Ints | None, effort: float) -> Optimum:
    """It is that of the same documents, each made in the way that is best for readers."""
    scenario, (best, ways) = game.source, at_its_best(game)
    if known is not None and not (game.is_single or game.is_separable):
        known = np.array([[split(scenario, *pair)[0] for pair in enumerate(row)] for row in known.tolist()], dtype=int)
    found = optimum(best, None if known is None else known.reshape(-1, game.publishers), effort)
    return found._replace(profile=tuple(joined(scenario, i, made, [ways[i]]) for i, made in enumerate(found.profile)))


def _available(game: Game, profiles: Ints) -> Floats:
    runs = slices(len(profiles), game.cells)
    return np.concatenate([game.rules.worth(game.relevance(profiles[rows])) @ game.demand for rows in runs])


def _searched(game: Game, starts: Ints, effort: float) -> tuple[Ints, bool]:
    """By trying every profile, by an integer program, or else by climbing from the first start and from the best."""
    is_small = game.profiles * game.cells <= _QUICKLY_TRIED
    solved, is_exact = (None, False) if is_small else slot_program.solved(game, effort)
    if solved is not None and is_exact:
        return solved, True
    if game.profiles <= MOST_PROFILES:
        profiles = every_profile(game)
        return profiles[_available(game, profiles).argmax()], True
    starts = np.atleast_2d(starts)
    feet = (starts[0], starts[_available(game, starts).argmax()], *([] if solved is None else [solved]))
    tops = np.array([_climbed(game, foot.copy()) for foot in feet])
    value = _available(game, tops)
    ceiling = game.rules.worth(np.array([table.max(axis=0) for table in game.documents])) @ game.demand
    return tops[value.argmax()], bool(value.max() >= ceiling - TIE)


def _climbed(game: Game, profile: Ints) -> Ints:
    """Each publisher in turn takes the document that adds most, until none can add more."""
    slots, is_rising = game.rules.slots, True
    while is_rising:
        is_rising = False
        for publisher, table in enumerate(game.documents):
            rivals = np.delete(game.relevance(profile), publisher, 0)
            rivals = np.vstack((rivals, np.zeros((len(slots), table.shape[1]))))
            # A document raises the sum of the k best by as much as it passes the rivals' k-th.
            bars = np.sort(rivals, axis=0)[::-1][: len(slots)]
            added = (table[:, None] - bars).clip(0) @ game.demand @ -np.diff(slots, append=0)
            if added.max() > added[profile[publisher]] + TIE:
                profile[publisher], is_rising = added.argmax(), True
    return profile


@lru_cache(maxsize=4)  # the optimum is the same under every ranker
def _shared_out(*arrays: bytes) -> tuple[tuple[int, int], ...]:
    """Each topic is served by one publisher, so split the topics among them: dynamic programming over subsets.

    Takes the demand and each publisher's documents. Returns the publishers who are needed, with their choices.
    """
    demand = np.frombuffer(arrays[0])
    documents = [np.frombuffer(raw).reshape(-1, len(demand)) for raw in arrays[1:]]
    whole, part, starts = _splits(len(demand))
    served = subsets(len(demand)).member * demand
    runs = slices(len(served), max(map(len, documents)))
    worth = [np.concatenate([(served[some] @ table.T).max(axis=1) for some in runs]) for table in documents]
    best = [np.zeros(len(served))]  # best[i][T]: the most that the first i publishers make of the topics T
    for values in worth:
        best.append(np.maximum.reduceat(values[part] + best[-1][whole ^ part], starts))
    left, needed = len(served) - 1, []
    for publisher in reversed(range(len(documents))):
        parts = part[whole == left]
        taken = parts[(worth[publisher][parts] + best[publisher][left ^ parts]).argmax()]
        if taken:
            needed.append((publisher, int((documents[publisher] @ served[taken]).argmax())))
        left ^= taken
    return tuple(needed)


@cache
def _splits(topics: int) -> tuple[Ints, Ints, Ints]:
    """All 3^topics pairs of a set and a part of it, sorted by set, and where each set starts."""
    whole = part = np.zeros(1, dtype=np.int64)
    for bit in 1 << np.arange(topics):
        whole, part = np.concatenate((whole, whole | bit, whole | bit)), np.concatenate((part, part, part | bit))
    order = whole.argsort(kind="stable")
    return whole[order], part[order], np.searchsorted(whole[order], np.arange(1 << topics))
