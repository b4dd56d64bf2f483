"""Mixed equilibria: all the extreme ones of two publishers, or one verified one of more."""

from dataclasses import dataclass

import numpy as np

from gtrank.analysis.market.outcome import Outcome, Strategies, mixed_outcome
from gtrank.analysis.market.ranges import WelfareRange, price_of_anarchy
from gtrank.basics.arrays import Floats, Profile, expected
from gtrank.model.order import Order
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Budget
from gtrank.solvers.mixed.logit_path import one_equilibrium
from gtrank.solvers.mixed.vertex_enumeration import extreme_equilibria
from gtrank.solvers.pure.groups import MOST_LISTED
from gtrank.solvers.table import Table, regret


@dataclass(frozen=True)
class MixedEquilibrium:
    """`strategies[i][c]` is the chance that publisher i makes choice c. `regret` is the most anyone gains by moving."""

    strategies: Strategies
    welfare: float
    payoff: tuple[float, ...]
    regret: float


@dataclass(frozen=True)
class Mixed(WelfareRange):
    """Equilibria of every kind, pure ones included, worst first. `count` counts the extreme ones."""

    equilibria: tuple[MixedEquilibrium, ...]
    outcome: Outcome | None
    method: str


def mixed_of(
    scenario: Scenario, order: Order, table: Table, optimum: float, pure: list[Profile], budget: Budget
) -> Mixed | None:
    """`table` is in the standard `order`, and `pure` lists the scenario's known pure equilibria.

    None for other than two publishers when there is one.
    """
    shape = table.welfare.shape
    if len(shape) != 2 and pure:
        return None
    stacks, is_whole = _found(table, order.applied(np.array(pure)).tolist() if pure else [], budget)
    rows = np.unique(np.hstack(stacks).round(9), axis=0, return_index=True)[1]
    if len(shape) == 2:
        rows = rows[_welfare_of_two(table, stacks)[rows].argsort(kind="stable")]
    kept = rows if len(rows) <= 2 * MOST_LISTED else np.concatenate((rows[:MOST_LISTED], rows[-MOST_LISTED:]))
    listed = tuple(_described(order, table, tuple(stack[row] for stack in stacks)) for row in kept)
    worst, best = (listed[0].welfare, listed[-1].welfare) if listed else (None, None)
    method = "vertex enumeration" if is_whole else "pure equilibria only" if pure else "logit path, verified"
    outcome = mixed_outcome(scenario, listed[0].strategies) if listed else None
    return Mixed(len(rows), is_whole, worst, best, price_of_anarchy(optimum, worst), listed, outcome, method)


def worst_of_two(table: Table, budget: Budget) -> tuple[float | None, bool]:
    """Of two publishers with no pure equilibrium: only the `worst_welfare` and `complete` of `mixed_of`."""
    stacks, is_whole = _found(table, [], budget)
    return min(_welfare_of_two(table, stacks).tolist(), default=None), is_whole


def _found(table: Table, pure: list[Profile], budget: Budget) -> tuple[list[Floats], bool]:
    """Each publisher's strategies, one equilibrium a row, and whether all the extreme ones are among them."""
    shape = table.welfare.shape
    stacks = [np.eye(choices)[[profile[i] for profile in pure]] for i, choices in enumerate(shape)]
    if len(shape) == 2 and (extremes := extreme_equilibria(table)):
        # A pure equilibrium within the tolerance may be just dominated, and so missing from the exact corners.
        return [np.vstack(pair) for pair in zip(extremes, stacks, strict=True)], True
    if not pure and (one := one_equilibrium(table, budget, np.random.default_rng(0))):
        stacks = [strategy[None] for strategy in one]
    return stacks, False


def _welfare_of_two(table: Table, stacks: list[Floats]) -> Floats:
    return np.asarray(((stacks[0] @ table.welfare) * stacks[1]).sum(axis=1))


def _described(order: Order, table: Table, strategies: tuple[Floats, ...]) -> MixedEquilibrium:
    """In the scenario's order."""
    places = order.by_publisher(np.arange(len(strategies))).tolist()
    return MixedEquilibrium(
        tuple(tuple(strategies[k][np.argsort(order.choices(k, len(strategies[k])))].tolist()) for k in places),
        float(expected(table.welfare, strategies)),
        tuple(float(expected(table.payoff[k], strategies)) for k in places),
        max(0.0, regret(table, strategies)),
    )
