"""Pure equilibria by the best solver for the game, with a partial search once the budget runs out."""

from collections.abc import Iterator

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.model.game import Game
from gtrank.solvers.budget import Budget, Progress, part_of, silent
from gtrank.solvers.pure import by_entry, by_table, by_topic, local_search
from gtrank.solvers.pure.groups import PureEquilibria

_EXHAUSTIVE_SHARE = 0.75
_COLUMNS_AT_ONCE = 4096


def pure_equilibria(game: Game, effort: float = 1.0, progress: Progress = silent) -> PureEquilibria:
    if by_entry.is_wanted(game):
        return by_entry.search(game, Budget(effort, progress))
    first = part_of(progress, 0, _EXHAUSTIVE_SHARE)
    known: PureEquilibria | None
    if by_topic.applies(game):
        known = by_topic.search(game, np.array([game.randomness]), Budget(effort * _EXHAUSTIVE_SHARE, first))[0]
    else:
        known = by_table.search(game, Budget(effort * _EXHAUSTIVE_SHARE / game.toil, first))
    if known and known.complete:
        return known
    last = part_of(progress, _EXHAUSTIVE_SHARE, 1 - _EXHAUSTIVE_SHARE)
    rest = Budget(effort * (1 - _EXHAUSTIVE_SHARE) * (1 if known else 2) / game.toil, last)
    return local_search.search(game, rest, known, np.random.default_rng(0))


def along(game: Game, levels: Floats, effort: float = 1.0, progress: Progress = silent) -> Iterator[PureEquilibria]:
    """The equilibria at each level of randomness, each with its own `effort`. Small games are solved many at once."""
    small = game.publishers < by_topic.NARROW_FROM and game.rules.ranker.is_dial
    step = _COLUMNS_AT_ONCE >> game.publishers if small else 1
    for start in range(0, len(levels), step):
        some = levels[start : start + step]
        if by_topic.applies(game) and len(some) > 1:
            budget = Budget(effort * _EXHAUSTIVE_SHARE, part_of(progress, start / len(levels), 0))
            results = by_topic.search(game, some, budget)
            if results[0].complete:
                yield from results
                continue
        for index, level in enumerate(some, start):
            yield pure_equilibria(game.at(level), effort, part_of(progress, index / len(levels), 1 / len(levels)))
