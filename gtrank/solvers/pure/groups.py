"""Pure equilibria in groups: those that differ only by swapping identical publishers, or by where idle ones sit."""

from dataclasses import dataclass, field

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints, slices
from gtrank.model.game import Game
from gtrank.model.tolerances import TIE
from gtrank.solvers.result import MOST_LISTED, Certainty, Equilibria, Found

_MOST_POOLED = 20_000


def joined(parts: list[Found]) -> Found:
    return parts[0] if len(parts) == 1 else Found._make(np.concatenate(columns) for columns in zip(*parts, strict=True))


def valued(game: Game, profiles: Ints, size: Ints) -> Found:
    payoff, welfare = game.values(profiles)
    return Found(np.zeros(len(profiles), dtype=np.int64), profiles, idle(game, profiles, payoff), size, welfare)


def idle(game: Game, profiles: Ints, payoff: Floats) -> Bools:
    """One who pays for a tactic can break even with readers."""
    return game.idle(payoff) & (game.spent(profiles) == 0) if game.usual else game.idle(payoff)


def lag(demand: Floats, relevance: Floats, top: Floats) -> Floats:
    """How far a document is from winning each topic; of two equal lags, the one on the larger topic is smaller."""
    out_of_the_running = (relevance <= TIE) | (demand == 0)
    return np.round(top - relevance, 9) + 2.0 * out_of_the_running - 1e-10 * demand


def swaps(game: Game, profiles: Ints) -> Ints:
    """For each profile, how many profiles the swaps of identical publishers make of it."""
    size = np.ones(len(profiles), dtype=np.int64 if game.publishers <= 12 else object)  # 21! is past 2^63
    for members in game.twins:
        for place in range(1, len(members)):
            alike = (profiles[:, members[: place + 1]] == profiles[:, [members[place]]]).sum(axis=1).astype(size.dtype)
            size = size * (place + 1) // alike
    return size


def canonical(game: Game, profiles: Ints) -> Ints:
    """Profiles with the choices of identical publishers in rising order."""
    ordered = profiles.copy()
    for members in game.twins:
        if len(members) > 1:
            ordered[:, members] = np.sort(profiles[:, members], axis=1)
    return ordered


def grouped(game: Game, found: Found, merge: np.ufunc = np.add) -> Found:
    """One row for each group, with its idle publishers where they come closest to winning; by level, worst first."""
    if len(found.size) < 2:
        return found
    if found.idle.any() or merge is not np.add or game.usual:
        keys = canonical(game, np.where(found.idle, -1, found.profiles))
        distance = np.empty(len(keys))
        for rows in slices(len(keys), game.cells):
            score = game.rules.scores(game.written(found.profiles[rows]))
            distance[rows] = (lag(game.demand, score, score.max(axis=0)).min(axis=2).T * found.idle[rows]).sum(axis=1)
        order = np.lexsort((distance, *keys.T, found.level))
        keys, found = keys[order], found.take(order)
        differs = (keys[1:] != keys[:-1]).any(axis=1) | (found.level[1:] != found.level[:-1])
        starts = np.flatnonzero(np.concatenate(([True], differs)))
        found = found.take(starts)._replace(size=merge.reduceat(found.size, starts))
    return found.take(np.lexsort((found.welfare, found.level)))


def listed(groups: Found, count: int, certainty: Certainty, method: str, is_whole: bool = False) -> Equilibria:
    """A result that lists the worst and the best groups. `is_whole` says that none has been left out so far."""
    rows = len(groups.size)
    if rows > 2 * MOST_LISTED:
        groups, is_whole = groups.take(np.r_[:MOST_LISTED, rows - MOST_LISTED : rows]), False
    all_listed = is_whole and certainty == Certainty.ALL
    return Equilibria("pure", certainty, method, count, groups.welfare, groups, all_listed=all_listed)


@dataclass
class Pool:
    """Gathers equilibria in bounded memory: when it is full, it keeps the worst and the best."""

    game: Game
    parts: list[Found] = field(default_factory=list)
    rows: int = 0
    dropped: tuple[float, float] | None = None  # the range of welfare in which nothing is kept any more

    def wanted(self, welfare: Floats) -> Ints | slice:
        if self.dropped is None:
            return slice(None)
        return np.flatnonzero((welfare < self.dropped[0]) | (welfare > self.dropped[1]))

    def add(self, found: Found) -> None:
        self.parts.append(found)
        self.rows += len(found.size)
        if self.rows > _MOST_POOLED:
            kept, end = self.groups(), _MOST_POOLED // 8
            if len(kept.size) > 4 * end:
                order = kept.welfare.argsort()
                self.dropped = float(kept.welfare[order[end - 1]]), float(kept.welfare[order[-end]])
                kept = kept.take(np.concatenate((order[:end], order[-end:])))
            self.parts, self.rows = [kept], len(kept.size)

    def groups(self, merge: np.ufunc = np.add) -> Found:
        return grouped(self.game, joined(self.parts), merge) if self.parts else Found.none(self.game.publishers)
