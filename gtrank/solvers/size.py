"""How much work a market is, told without solving it or with a glance. It never depends on the clock."""

import numpy as np

from gtrank.model.games import as_listed, game_of
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Budget
from gtrank.solvers.equilibria import equilibria
from gtrank.solvers.mixed import logit_path
from gtrank.solvers.pure import by_entry, by_topic
from gtrank.solvers.result import Certainty
from gtrank.solvers.table import MOST_PROFILES

_QUICK_TABLE = 20_000  # cells
_MEDIUM_TABLES = 600_000  # cells; so many have the tables of 12 publishers on 12 topics
_PROBE = 0.02  # a market whose search ends within this effort takes up to about 20 ms
_HUGE_PASS, _HUGE_PROFILE = 2e6, 50_000  # cells, for the tables or everyone's best reply; for one profile


def is_quick(scenario: Scenario) -> bool:
    """Whether one setting of this market is solved in about a millisecond."""
    game = game_of(scenario)
    if by_topic.is_by_subsets(game):
        return game.publishers < by_topic.NARROW_FROM and len(game.demand) <= 12
    if by_topic.applies(game):
        return by_topic.table_work(game) <= _QUICK_TABLE
    return game.profiles * game.cells <= _QUICK_TABLE


def is_medium(scenario: Scenario) -> bool:
    """Whether a short search lists all the equilibria of this market under a little randomness."""
    game = game_of(scenario.with_ranker("softmax", 0.2))
    if not by_topic.applies(game):
        return equilibria(game, Certainty.ALL, Budget(_PROBE)).complete
    is_small = by_topic.table_work(game) <= _MEDIUM_TABLES
    return is_small and by_topic.Search(game.in_order, np.array([game.randomness]), Budget(_PROBE)).run()[0].complete


def is_huge(scenario: Scenario) -> bool:
    """Whether one setting of this market takes some tenths of a second, however low the effort."""
    game = game_of(scenario.with_ranker("softmax"))
    if by_entry.is_wanted(game):
        return game.cells * game.cell_cost > _HUGE_PROFILE
    if by_topic.applies(game):
        return by_topic.table_work(game) > _HUGE_PASS
    return as_listed(game).pass_cells * game.cell_cost > _HUGE_PASS


def is_by_topic(scenario: Scenario) -> bool:
    """Whether the worst equilibrium is cheap to prove, and many levels of a small market are solved at once."""
    return by_topic.is_by_subsets(game_of(scenario))


def has_logit(scenario: Scenario, effort: float) -> bool:
    """Whether the logit branch is within reach at this effort."""
    return logit_path.is_in_reach(game_of(scenario), Budget(effort))


def has_table(scenario: Scenario) -> bool:
    """Whether the payoff table is small enough for the tightest lower bound, and two publishers' mixed equilibria."""
    return game_of(scenario).profiles <= MOST_PROFILES
