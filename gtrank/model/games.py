"""A scenario's game, of the type that its choices need."""

import math

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError
from gtrank.model.documents import costs, relevances
from gtrank.model.game import Game
from gtrank.model.listed_game import ListedGame
from gtrank.model.payoffs import Rules
from gtrank.model.scenario import Scenario
from gtrank.model.wide_game import WideGame


def game_of(scenario: Scenario, numbers: Floats | None = None) -> Game:
    """With `numbers`, it is the game of `edits.with_numbers`, without the time that checking a catalogue takes."""
    publishers, kind = scenario.publishers, scenario.kind
    if numbers is None:
        table = np.array([[t.demand for t in scenario.topics], *(row for each in publishers for row in each.rows)])
    else:
        table = numbers.reshape(-1, len(scenario.topics))
    demand, quality = table[0] / table[0].max(), table[1:]
    may_leave = np.array([publisher.may_leave for publisher in publishers])
    is_wide = kind == "any" and scenario.is_wide
    if kind == "single" or is_wide:
        documents = list(quality[:, None, :] * np.eye(len(demand)))
        prices = list(np.array([publisher.costs for publisher in publishers]))
    else:
        rows = np.split(quality, np.cumsum([len(each.items or ()) or 1 for each in publishers[:-1]], dtype=int))
        documents = [relevances(scenario, *pair) for pair in zip(publishers, rows, strict=True)]
        prices = [costs(scenario, publisher) for publisher in publishers]
    for i in () if is_wide else may_leave.nonzero()[0]:
        documents[i], prices[i] = np.vstack((documents[i], 0 * demand)), np.append(prices[i], 0)
    arrays = demand / math.fsum(demand.tolist()), tuple(documents), tuple(prices), may_leave
    rules = Rules.of(scenario), scenario.ranker.randomness_used
    game = WideGame if is_wide else ListedGame
    return game(*arrays, quality if kind == "single" else None, kind == "any", *rules, scenario)


def as_listed(game: Game) -> ListedGame:
    """For work that goes through every choice. Refuses a game that has too many."""
    if isinstance(game, ListedGame):
        return game
    raise InputError(
        f"A page on any of {len(game.demand)} topics gives a publisher {min(game.shape):,} choices, too many to "
        "list; choose another kind of page."
    )
