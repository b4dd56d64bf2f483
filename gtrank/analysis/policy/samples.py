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


def _effects(scenario: Scenario) -> list[tuple[int, str]]:
    """The tactics' numbers that are not 0, each as its tactic's place and its key."""
    keys = ("quality", "appeal", "cost")
    return [(k, key) for k, tactic in enumerate(scenario.tactics) for key in keys if getattr(tactic, key)]


def factor_labels(scenario: Scenario) -> list[str]:
    """The inputs for which `draw` has a factor."""
    effects = (f"Size of the {key} of the tactic {scenario.tactics[k].name}" for k, key in _effects(scenario))
    return [*(f"Cost of {p.name}" for p in _paying(scenario)), *effects]


def width(scenario: Scenario) -> int:
    return len(scenario.topics) * (1 + sum(len(p.rows) for p in scenario.publishers)) + len(factor_labels(scenario))


def labels(scenario: Scenario) -> list[str]:
    """The input in each column of `draw`."""
    return [*(entry.label for entry in inputs(scenario)), *factor_labels(scenario)]


def draw(scenario: Scenario, family: Family, markets: int, uncertainty: float, seed: int) -> Floats:
    """Shape (markets, width): the inputs, then a factor on each paying publisher's costs and each tactic's numbers.

    In a market that is near, each input is off by up to `uncertainty` of itself. Demands sum to 100, and all is
    rounded so that a case reads well when loaded.
    """
    stream = [seed, _STREAMS.index(family)]
    rng, order = np.random.default_rng(stream), Order(scenario)
    paying = [i for i in order.publishers if scenario.publishers[i].may_leave]
    if family == "unrelated":
        ones = np.ones((markets, len(factor_labels(scenario))))
        return np.hstack((order.by_input(unrelated_numbers(scenario, rng, markets)), ones))
    costs, effects = (
        np.random.default_rng([*stream, part]).uniform(1 - uncertainty, 1 + uncertainty, (markets, size)).round(4)
        for part, size in enumerate((len(paying), len(_effects(scenario))), 1)
    )
    return np.hstack((nearby_numbers(scenario, rng, markets, uncertainty), costs[:, np.argsort(paying)], effects))


def market_at(scenario: Scenario, row: Floats) -> Scenario:
    """The scenario's rules on the market in a row of `draw`."""
    costed, numbers = _split(scenario, row)
    return with_numbers(costed, numbers.tolist())


def game_at(scenario: Scenario, row: Floats) -> Game:
    """The game of `market_at`."""
    return game_of(*_split(scenario, row))


def _split(scenario: Scenario, row: Floats) -> tuple[Scenario, Floats]:
    """The scenario with a row's costs and tactics, and the row's other numbers."""
    if not (count := len(factor_labels(scenario))):
        return scenario, row
    factors, tactics = iter(row[-count:].tolist()), list(scenario.tactics)
    publishers = tuple(with_costs(p, next(factors)) if p.may_leave else p for p in scenario.publishers)
    for (k, key), factor in zip(_effects(scenario), factors, strict=True):
        value = min(max(float(f"{getattr(tactics[k], key) * factor:.6g}"), -1.0), 1.0)
        tactics[k] = tactics[k].model_copy(update={key: value})
    return scenario.model_copy(update={"publishers": publishers, "tactics": tuple(tactics)}), row[:-count]


def with_costs(publisher: Publisher, factor: float) -> Publisher:
    """Its costs times a positive factor. One that is above 0 stays so."""

    def scaled(cost: float) -> float:
        return min(float(f"{cost * factor:.6g}"), HIGHEST_COST) or cost

    cost = tuple(map(scaled, publisher.cost)) if isinstance(publisher.cost, tuple) else scaled(publisher.cost)
    return publisher.model_copy(update={"cost": cost})
