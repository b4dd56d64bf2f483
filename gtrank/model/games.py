"""A scenario's game, of the type that its choices need."""

import math
from dataclasses import replace

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError
from gtrank.model import tactics
from gtrank.model.documents import costs, relevances
from gtrank.model.game import Game
from gtrank.model.listed_game import ListedGame
from gtrank.model.payoffs import Rules
from gtrank.model.scenario import Scenario
from gtrank.model.wide_game import WideGame


def game_of(scenario: Scenario, numbers: Floats | None = None) -> Game:
    """With `numbers`, it is the game of `edits.with_numbers`, without the time that checking a catalogue takes."""
    if scenario.tactics:
        return _with_tactics(scenario, game_of(scenario.model_copy(update={"tactics": ()}), numbers))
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
    is_single = kind == "single"
    return game(*arrays, quality if is_single else None, kind == "any", *rules, scenario, is_single, (1,) * len(prices))


def _with_tactics(scenario: Scenario, usual: Game) -> Game:
    is_wide, documents, prices = scenario.is_wide, [], []
    for publisher, table in zip(scenario.publishers, usual.documents, strict=True):
        rows, price = tactics.applied(scenario, publisher, table, 1 if is_wide else scenario.widest)
        has_exit = publisher.may_leave and not is_wide
        documents.append(np.vstack((rows, 0 * usual.demand)) if has_exit else rows)
        prices.append(np.append(price, 0) if has_exit else price)
    arrays = usual.demand, tuple(documents), tuple(prices), usual.may_leave, None, usual.is_separable
    ways = tuple(len(scenario.ways(publisher)) for publisher in scenario.publishers)
    game = WideGame if is_wide else ListedGame
    return game(*arrays, Rules.of(scenario), usual.randomness, scenario, usual.is_single, ways, usual)


def at_its_best(game: Game) -> tuple[Game, list[int]]:
    """For a game with tactics: one without, whose documents are all made in each publisher's best way for readers.

    Also returns those ways.
    """
    assert game.usual
    ways = [game.source.ways(publisher) for publisher in game.source.publishers]
    best = [tactics.best_way(open_to_it) for open_to_it in ways]
    gains = np.array([open_to_it[way].quality for open_to_it, way in zip(ways, best, strict=True)])
    documents = tuple(map(tactics.improved, game.usual.documents, gains))
    quality = None if game.usual.quality is None else tactics.improved(game.usual.quality, gains[:, None])
    return replace(game.usual, documents=documents, quality=quality, rules=game.rules), best


def as_listed(game: Game) -> ListedGame:
    """For work that goes through every choice. Refuses a game that has too many."""
    if isinstance(game, ListedGame):
        return game
    raise InputError(
        f"A page on any of {len(game.demand)} topics gives a publisher {min(game.shape):,} choices, too many to "
        "list; choose another kind of page."
    )
