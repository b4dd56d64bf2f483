"""The one way to solve a game: say what is wanted and what it may cost, and the methods are tried in turn."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.model.game import Game
from gtrank.model.order import Order
from gtrank.solvers import correlated, stacks
from gtrank.solvers.budget import EXHAUSTIVE_SHARE, Budget
from gtrank.solvers.mixed import logit_path, vertex_enumeration
from gtrank.solvers.pure import by_entry, by_table, by_topic, extremes, groups, local_search
from gtrank.solvers.result import Certainty, Equilibria, Kind, MixedEquilibrium

# A method gets the game in the standard order, and what is known so far. It returns None where it has nothing to add.
Method = Callable[[Game, Certainty, Budget, Equilibria | None], Equilibria | None]
METHODS: dict[Kind, tuple[Method, ...]] = {
    "pure": (by_entry.solve, extremes.solve, by_table.solve, local_search.solve),
    "mixed": (vertex_enumeration.solve, logit_path.solve),
    "lower bound": (correlated.solve,),
}
_COLUMNS_AT_ONCE = 4096


def equilibria(
    game: Game, wanted: Certainty, budget: Budget, kind: Kind = "pure", pure: Ints | None = None
) -> Equilibria:
    """Those of one kind. Past the budget, the result is less certain than was wanted.

    Mixed equilibria include the `pure` profiles (rows, publishers) that are known to be equilibria.
    """
    known = found = None
    if pure is not None and len(pure):
        given = groups.valued(game.in_order, game.order.applied(pure), np.ones(len(pure), dtype=np.int64))
        known = groups.listed(given, len(pure), Certainty.ANY, "")
    for method in METHODS[kind]:
        found = method(game.in_order, wanted, budget, found or known) or found
        if found and _suffices(found, wanted):
            break
    return _restored(game.order, found) if found else Equilibria(kind, Certainty.ANY, "", 0, np.zeros(0))


def _suffices(found: Equilibria, wanted: Certainty) -> bool:
    """Once the two ends are certain, no later method can finish a count."""
    if wanted == Certainty.ANY:
        return found.count > 0 or found.complete
    return found.certainty >= min(wanted, Certainty.ENDS)


def _restored(order: Order, found: Equilibria) -> Equilibria:
    """A result for the game in the standard order, as one for the game itself."""
    if found.kind != "pure":
        return replace(found, mixed=tuple(_restored_mixed(order, mixed) for mixed in found.mixed))
    return replace(found, groups=found.groups.restored(order))


def _restored_mixed(order: Order, mixed: MixedEquilibrium) -> MixedEquilibrium:
    places = order.by_publisher(np.arange(len(mixed.strategies))).tolist()
    chances = (np.take(mixed.strategies[k], np.argsort(order.choices(k, len(mixed.strategies[k])))) for k in places)
    strategies = tuple(tuple(strategy.tolist()) for strategy in chances)
    return replace(mixed, strategies=strategies, payoff=tuple(mixed.payoff[k] for k in places))


def logit_branch(game: Game, noises: Sequence[float], budget: Budget) -> list[MixedEquilibrium]:
    """The logit equilibrium at each of these falling noises. Past the budget or the solver's reach, there are fewer."""
    return [_restored_mixed(game.order, found) for found in logit_path.branch(game.in_order, noises, budget)]


def along(game: Game, levels: Floats, wanted: Certainty, budget: Budget) -> Iterator[Equilibria]:
    """Pure `equilibria` at each level of randomness, each with the whole budget. Small games go many at once."""
    is_small = (
        game.publishers < by_topic.NARROW_FROM and game.rules.ranker.uses_randomness and by_topic.is_by_subsets(game)
    )
    step = _COLUMNS_AT_ONCE >> game.publishers if is_small else 1
    for start in range(0, len(levels), step):
        if len(some := levels[start : start + step]) > 1:
            search = by_topic.Search(game.in_order, some, budget.part(EXHAUSTIVE_SHARE, start / len(levels), 0))
            if (results := search.run(game.order))[0].complete:
                yield from results
                continue
        for index, level in enumerate(some, start):
            yield equilibria(game.at(level), wanted, budget.part(1, index / len(levels), 1 / len(levels)))


def in_each(markets: Sequence[Game], like: Game, budget: Budget) -> Iterator[Equilibria]:
    """The welfare of the worst pure equilibrium of each market, under the rules of `like`, whose shape they have."""
    if not stacks.is_small(like):
        for market in markets:
            game = replace(market, rules=like.rules, randomness=like.randomness)
            yield equilibria(game, Certainty.WORST, budget.part(1))
        return
    step = stacks.markets_at_once(like)
    for start in range(0, len(markets), step):
        tables = stacks.tabulate_each(markets[start : start + step], like)
        for count, worst in zip(tables.is_stable.sum(axis=0).tolist(), tables.worst[:, None], strict=True):
            yield Equilibria("pure", Certainty.WORST, by_table.METHOD, count, worst[:count])
