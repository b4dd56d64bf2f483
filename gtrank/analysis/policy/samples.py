"""Other markets with the same names and rules: near this one, or unrelated to it."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gtrank.analysis.policy.worst import Worst
from gtrank.basics.arrays import Floats
from gtrank.model.edits import inputs, with_numbers
from gtrank.model.scenario import HIGHEST_COST, Publisher, Scenario

# Advice is chosen on markets of its own, so that the nearby ones are fresh when they test it.
Family = Literal["nearby", "unrelated", "choosing"]
_STREAMS: tuple[Family, ...] = ("nearby", "unrelated", "choosing")


@dataclass(frozen=True)
class Sample:
    """`markets` markets of a family. In one that is near, each input is off by up to `uncertainty` of itself."""

    family: Family
    markets: int
    uncertainty: float
    seed: int


def _paying(scenario: Scenario) -> list[Publisher]:
    return [publisher for publisher in scenario.publishers if publisher.may_leave]


def width(scenario: Scenario) -> int:
    return len(scenario.topics) * (1 + sum(len(own.rows) for own in scenario.publishers)) + len(_paying(scenario))


def label(scenario: Scenario, column: int) -> str:
    """The input in a column of `draw`."""
    entries = inputs(scenario)
    return entries[column].label if entries[column:] else f"Cost of {_paying(scenario)[column - len(entries)].name}"


def draw(scenario: Scenario, sample: Sample) -> Floats:
    """Shape (markets, width): the inputs, then a factor on the costs of each publisher that has any.

    Demands sum to 100, and all is rounded so that a case reads well when loaded.
    """
    stream, topics = [sample.seed, _STREAMS.index(sample.family)], len(scenario.topics)
    rng, spread = np.random.default_rng(stream), (1 - sample.uncertainty, 1 + sample.uncertainty)
    given = np.concatenate([[t.demand for t in scenario.topics], *(np.ravel(p.rows) for p in scenario.publishers)])
    factors = np.random.default_rng([*stream, 1]).uniform(*spread, (sample.markets, len(_paying(scenario))))
    if sample.family == "unrelated":
        numbers, factors = rng.integers(1, 10_001, (sample.markets, len(given))) / 10_000, np.ones_like(factors)
    else:
        given[:topics] /= given[:topics].max()
        numbers = given * rng.uniform(*spread, (sample.markets, len(given)))
    numbers[:, :topics] *= 100 / numbers[:, :topics].sum(axis=1, keepdims=True)
    numbers[:, topics:] = numbers[:, topics:].clip(0, 1)
    numbers = np.hstack((numbers, factors))
    return numbers.round(4) if sample.uncertainty or sample.family == "unrelated" else numbers


def market_at(scenario: Scenario, row: Floats) -> Scenario:
    """The scenario's rules on the market in a row of `draw`."""
    market = with_numbers(scenario, row.tolist())
    factors = iter(row[len(row) - len(_paying(scenario)) :].tolist())
    publishers = tuple(with_costs(own, next(factors)) if own.may_leave else own for own in market.publishers)
    return market.model_copy(update={"publishers": publishers})


def under(setting: Scenario, market: Scenario) -> Scenario:
    """The rules of `setting` on a market drawn from its own. Nothing is checked again, which is slow in a catalogue."""
    pairs = zip(market.publishers, setting.publishers, strict=True)
    publishers = tuple(
        own if own.boost == its.boost else own.model_copy(update={"boost": its.boost}) for own, its in pairs
    )
    return setting.model_copy(update={"topics": market.topics, "publishers": publishers})


def with_costs(publisher: Publisher, factor: float) -> Publisher:
    """Its costs times a positive factor. One that is above 0 stays so."""

    def scaled(cost: float) -> float:
        return min(float(f"{cost * factor:.6g}"), HIGHEST_COST) or cost

    cost = tuple(map(scaled, publisher.cost)) if isinstance(publisher.cost, tuple) else scaled(publisher.cost)
    return publisher.model_copy(update={"cost": cost})


def welfare_in(worst: Worst) -> float:
    """NaN where no equilibrium is known."""
    return math.nan if worst.welfare is None or worst.basis == "floor" else worst.welfare
