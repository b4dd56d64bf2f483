"""Other markets with the same names and rules: near this one, or unrelated to it."""

from typing import Literal

import numpy as np

from gtrank.analysis.research.generators import nearby_numbers, unrelated_numbers
from gtrank.basics.arrays import Floats
from gtrank.model.edits import inputs, with_numbers
from gtrank.model.game import Game
from gtrank.model.games import game_of
from gtrank.model.order import Order
from gtrank.model.scenario import HIGHEST_COST, Publisher, Scenario

# Advice is chosen on markets of its own, so that the nearby ones are fresh when they test it.
Family = Literal["nearby", "unrelated", "choosing"]
_STREAMS: tuple[Family, ...] = ("nearby", "unrelated", "choosing")


def _paying(scenario: Scenario) -> list[Publisher]:
    return [publisher for publisher in scenario.publishers if publisher.may_leave]


def width(scenario: Scenario) -> int:
    return len(scenario.topics) * (1 + sum(len(p.rows) for p in scenario.publishers)) + len(_paying(scenario))


def labels(scenario: Scenario) -> list[str]:
    """The input in each column of `draw`."""
    return [*(entry.label for entry in inputs(scenario)), *(f"Cost of {p.name}" for p in _paying(scenario))]


def draw(scenario: Scenario, family: Family, markets: int, uncertainty: float, seed: int) -> Floats:
    """Shape (markets, width): the inputs, then a factor on the costs of each publisher that has any.

    In a market that is near, each input is off by up to `uncertainty` of itself. Demands sum to 100, and all is
    rounded so that a case reads well when loaded.
    """
    stream = [seed, _STREAMS.index(family)]
    rng, order = np.random.default_rng(stream), Order(scenario)
    paying = [i for i in order.publishers if scenario.publishers[i].may_leave]
    size = markets, len(paying)
    if family == "unrelated":
        return np.hstack((order.by_input(unrelated_numbers(scenario, rng, markets)), np.ones(size)))
    factors = np.random.default_rng([*stream, 1]).uniform(1 - uncertainty, 1 + uncertainty, size).round(4)
    factors = factors[:, np.argsort(paying)]
    return np.hstack((nearby_numbers(scenario, rng, markets, uncertainty), factors))


def market_at(scenario: Scenario, row: Floats) -> Scenario:
    """The scenario's rules on the market in a row of `draw`."""
    costed, numbers = _split(scenario, row)
    return with_numbers(costed, numbers.tolist())


def game_at(scenario: Scenario, row: Floats) -> Game:
    """The game of `market_at`."""
    return game_of(*_split(scenario, row))


def _split(scenario: Scenario, row: Floats) -> tuple[Scenario, Floats]:
    """The scenario with a row's costs, and the row's other numbers."""
    if not (paying := len(_paying(scenario))):
        return scenario, row
    factors = iter(row[-paying:].tolist())
    publishers = tuple(with_costs(p, next(factors)) if p.may_leave else p for p in scenario.publishers)
    return scenario.model_copy(update={"publishers": publishers}), row[:-paying]


def with_costs(publisher: Publisher, factor: float) -> Publisher:
    """Its costs times a positive factor. One that is above 0 stays so."""

    def scaled(cost: float) -> float:
        return min(float(f"{cost * factor:.6g}"), HIGHEST_COST) or cost

    cost = tuple(map(scaled, publisher.cost)) if isinstance(publisher.cost, tuple) else scaled(publisher.cost)
    return publisher.model_copy(update={"cost": cost})
