"""Pure equilibria by the best solver for the game, with a partial search once the budget runs out."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.model.game import Game
from gtrank.model.games import as_listed
from gtrank.solvers.budget import Budget, Progress, part_of, silent
from gtrank.solvers.pure import by_entry, by_table, by_topic, extremes, groups, local_search
from gtrank.solvers.pure.groups import PureEquilibria

_EXHAUSTIVE_SHARE = 0.75
_HASTY_SHARE = 0.1  # of an effort under 1, for a list of which the two ends can be had without it
_COLUMNS_AT_ONCE = 4096


def pure_equilibria(
    game: Game, effort: float = 1.0, progress: Progress = silent, *, listing: bool = True, with_best: bool = True
) -> PureEquilibria:
    """Without `listing`, only the worst and the best are wanted. Unless `with_best`, `has_ends` is of the worst."""
    return _restored(game, _searched(game.in_order, effort, progress, listing, with_best))


def _restored(game: Game, result: PureEquilibria) -> PureEquilibria:
    """A result for the game in the standard order, as one for the game itself."""
    found, order = result.groups, game.order
    found = found._replace(profiles=order.restored(found.profiles), idle=order.by_publisher(found.idle))
    return replace(result, groups=found)


def _searched(game: Game, effort: float, progress: Progress, listing: bool, with_best: bool) -> PureEquilibria:
    if by_entry.is_wanted(game):
        return by_entry.search(game, Budget(effort, progress))
    first = part_of(progress, 0, _EXHAUSTIVE_SHARE)
    known: PureEquilibria | None
    if by_topic.applies(game, effort):
        known = _by_topic(game, effort, first, listing, with_best)
    else:
        known = by_table.search(as_listed(game), Budget(effort * _EXHAUSTIVE_SHARE / game.cell_cost, first))
    if known and known.has_ends:
        return known
    last = part_of(progress, _EXHAUSTIVE_SHARE, 1 - _EXHAUSTIVE_SHARE)
    rest = Budget(effort * (1 - _EXHAUSTIVE_SHARE) * (1 if known else 2) / game.cell_cost, last)
    return local_search.search(as_listed(game), rest, known, np.random.default_rng(0))


def _by_topic(game: Game, effort: float, progress: Progress, listing: bool, with_best: bool) -> PureEquilibria:
    """List them; if that takes too long, go for the two ends."""
    share = _EXHAUSTIVE_SHARE if effort >= 1 else _HASTY_SHARE
    allowed = effort * share if listing else min(effort * _HASTY_SHARE, 0.01)
    search = by_topic.Search(game, np.array([game.randomness]), Budget(allowed, part_of(progress, 0, share)))
    if (known := search.run()[0]).complete:
        return known
    rest = Budget(effort * _EXHAUSTIVE_SHARE, part_of(progress, share, 1 - share))
    has_ends = extremes.find_ends(search, rest, with_best)
    found = search.pool.groups(np.maximum)
    count, method = max(known.count, int(found.size.sum())), f"{known.method}, then {extremes.METHOD}"
    return groups.listed(found, count, has_ends and not count, has_ends and not count, method, has_ends)


def along(game: Game, levels: Floats, effort: float = 1.0, progress: Progress = silent) -> Iterator[PureEquilibria]:
    """The equilibria at each level of randomness, each with its own `effort`. Small games are solved many at once."""
    small = game.publishers < by_topic.NARROW_FROM and game.rules.ranker.uses_randomness
    step = _COLUMNS_AT_ONCE >> game.publishers if small else 1
    for start in range(0, len(levels), step):
        some = levels[start : start + step]
        if by_topic.applies(game) and len(some) > 1:
            budget = Budget(effort * _EXHAUSTIVE_SHARE, part_of(progress, start / len(levels), 0))
            results = by_topic.search(game.in_order, some, budget)
            if results[0].complete:
                yield from (_restored(game, result) for result in results)
                continue
        for index, level in enumerate(some, start):
            yield pure_equilibria(game.at(level), effort, part_of(progress, index / len(levels), 1 / len(levels)))
