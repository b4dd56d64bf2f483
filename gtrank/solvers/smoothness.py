"""A lower bound on every equilibrium of a game too large for a payoff table. It is proven, but far from the tightest.

In any equilibrium, mixed or coarse correlated too, nobody gains by switching to its document in some fixed profile. So
for any weight k from 0 to 1, welfare is at least the least value of `welfare - k earnings + k (what those switches
would pay)`: a smoothness argument. On one topic, all three are bounded by the topic's highest relevance alone,
through `L[s, x]`: the clicks of a document of relevance s when every rival has relevance x.

- A switch to relevance s earns at least `s L[s, top]`.
- Documents of relevance x or more get at least `L[top, x]` of the clicks, so clicks give readers at least its integral.
- Publishers earn what clicks give readers, and at most `z c top` in credit.
"""

import math

import numpy as np

from gtrank.basics.arrays import Floats, Profile
from gtrank.model.game import Game
from gtrank.model.payoffs import REWARDS
from gtrank.model.tolerances import GAIN
from gtrank.solvers.optimum import Optimum
from gtrank.solvers.result import Certainty, Equilibria

_CELLS = 1e6  # of work for L; a coarser grid only lowers the bound
_LEAST = 0.1  # of the optimum; a lower bound than this says nothing
_FEWEST_STEPS, _MOST_STEPS = 8, 50
_WEIGHTS = np.linspace(0, 1, 21)[:, None, None]


def applies(game: Game) -> bool:
    rules = game.rules
    return rules.is_monotone and rules.ranks_by_relevance and rules.reward is REWARDS["satisfaction"]


def loose_bound(game: Game, best: Optimum) -> Equilibria | None:
    if applies(game) and (bound := smooth_bound(game, best.profile)) >= _LEAST * best.value > 0:
        return Equilibria("lower bound", Certainty.ANY, "smoothness", 0, np.array([bound]))
    return None


def smooth_bound(game: Game, profile: Profile) -> float:
    """Any `profile` gives a bound, and the optimum a good one."""
    rules, relevance = game.rules, game.relevance(profile)
    steps = int(np.clip(math.sqrt(_CELLS / rules.work(game.publishers, game.publishers)), _FEWEST_STEPS, _MOST_STEPS))
    grid = np.arange(steps + 1) / steps
    clicks = _clicks(game, grid)
    # The last axis is the step of the grid in which a topic's highest relevance lies.
    switching = relevance[..., None] * clicks[grid.searchsorted(relevance, "right") - 1]
    clicked = np.tril(clicks[:-1], -1).sum(axis=1) / steps
    answered = rules.answered - _WEIGHTS * rules.answer.share * rules.answer.credit
    unswitched = (1 - _WEIGHTS) * clicked + np.minimum(answered * grid[:-1], answered * grid[1:])
    cost, leads = game.spent(np.array([profile]))[0], (relevance == relevance.max(axis=0)) & (relevance > 0)
    bound = 0.0
    # One who may stay out can switch to that instead, which pays 0.
    for writing in (~game.may_leave, ~game.may_leave | leads.any(axis=1)):
        least = (unswitched + _WEIGHTS * switching[writing].sum(axis=0)).min(axis=2) @ game.demand
        bound = max(bound, float((least - _WEIGHTS.ravel() * (cost[writing].sum() + 2 * GAIN * game.cells)).max()))
    return bound


def _clicks(game: Game, grid: Floats) -> Floats:
    """`L`, for s in the grid and x in the grid past 0."""
    relevance = np.empty((game.publishers, len(grid), len(grid) - 1))
    relevance[0], relevance[1:] = grid[:, None], grid[1:]
    return np.asarray(game.crowd(relevance).clicks[0])
