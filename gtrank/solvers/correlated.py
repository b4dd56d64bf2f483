"""The coarse correlated bound: it lies under the welfare of every mixed equilibrium and all no-regret learning.

It is the linear program `min sum_a x[a] welfare[a]` over distributions x in which no publisher gains by committing to
one choice. For any prices `y >= 0` on those gains, `min_a welfare[a] + y . gain[a]` is a lower bound, whatever the
solver's rounding. Columns are added until the prices are optimal, so the program stays small.
"""

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.model.game import Game
from gtrank.solvers.budget import Budget
from gtrank.solvers.result import Certainty, Equilibria, all_if
from gtrank.solvers.table import Table, small_table

_HIGHEST_PRICE = 1e6
_COLUMNS_A_ROUND = 60


def solve(game: Game, wanted: Certainty, budget: Budget, known: Equilibria | None) -> Equilibria | None:
    if not (table := small_table(game)):
        return None
    bound, is_tightest = lower_bound(table, budget.part(1))
    return Equilibria("lower bound", all_if(is_tightest), "linear program", 0, np.array([bound]))


def lower_bound(table: Table, budget: Budget) -> tuple[float, bool]:
    """The bound, and whether it is the tightest one; past the budget it is a looser one."""
    from scipy.optimize import linprog

    welfare = table.welfare.ravel()
    bound = float(welfare.min())
    columns = welfare.argsort()[np.linspace(0, len(welfare) - 1, min(len(welfare), _COLUMNS_A_ROUND)).astype(int)]
    while True:
        gains = _gains(table, columns)
        # The last variable buys slack at the highest price, which keeps the first rounds feasible.
        result = linprog(
            np.append(welfare[columns], _HIGHEST_PRICE),
            A_ub=np.hstack((gains, -np.ones((len(gains), 1)))),
            b_ub=np.zeros(len(gains)),
            A_eq=[np.append(np.ones(len(columns)), 0)],
            b_eq=[1],
            options={"primal_feasibility_tolerance": 1e-10, "dual_feasibility_tolerance": 1e-9, "maxiter": 100_000},
        )
        budget.spend(300_000 + table.payoff.size + gains.size * 100)
        if not result.success:
            return bound, False
        cost = _priced(table, np.maximum(-result.ineqlin.marginals, 0))
        bound = max(bound, float(cost.min()))
        cost[columns] = np.inf
        cheapest = cost.argsort()[:_COLUMNS_A_ROUND]
        cheapest = cheapest[cost[cheapest] < result.fun - 1e-10]
        if not len(cheapest) or bound >= result.fun - 1e-10:
            return bound, True
        if budget.left <= 0:
            return bound, False
        columns = np.concatenate((columns, cheapest))


def _gains(table: Table, columns: Ints) -> Floats:
    """Shape (all choices, columns): what each publisher gains in each profile by each choice."""
    profile = np.unravel_index(columns, table.welfare.shape)
    gains = []
    for publisher, payoff in enumerate(table.payoff):
        every_choice = np.arange(payoff.shape[publisher])[:, None]
        gains.append(payoff[(*profile[:publisher], every_choice, *profile[publisher + 1 :])] - payoff[profile])
    return np.vstack(gains)


def _priced(table: Table, prices: Floats) -> Floats:
    cost = table.welfare.copy()
    split_prices = np.split(prices, np.cumsum(table.welfare.shape)[:-1])
    for publisher, (payoff, price) in enumerate(zip(table.payoff, split_prices, strict=True)):
        cost += np.expand_dims(np.moveaxis(payoff, publisher, -1) @ price, publisher) - price.sum() * payoff
    return cost.ravel()
