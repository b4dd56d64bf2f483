"""Seeded random markets, made one at a time as they are asked for."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError
from gtrank.model.edits import with_numbers
from gtrank.model.faults import MOST_PUBLISHERS, MOST_TOPICS
from gtrank.model.order import Order
from gtrank.model.own_rules import Rule
from gtrank.model.scenario import Scenario
from gtrank.model.tactics import ready_made

_BLOCK = 256


@dataclass(frozen=True)
class Markets(Sequence[Scenario]):
    """A sequence that holds no markets. Market i depends only on the seed and on i."""

    like: Scenario
    numbers: range
    seed: int
    draw: Callable[[np.random.Generator, int], Floats]

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Markets(self.like, self.numbers[index], self.seed, self.draw)
        number = self.numbers[index]
        return next(iter(Markets(self.like, range(number, number + 1), self.seed, self.draw)))

    def __iter__(self) -> Iterator[Scenario]:
        for start in range(0, len(self), _BLOCK):
            yield from (with_numbers(self.like, row) for row in self[start : start + _BLOCK].inputs().tolist())

    def inputs(self) -> Floats:
        """Shape (markets, inputs): their demands and qualities."""
        blocks, rows = np.divmod(np.array(self.numbers), _BLOCK)
        needed, which = np.unique(blocks, return_inverse=True)
        drawn = [self.draw(np.random.default_rng([self.seed, block]), _BLOCK) for block in needed.tolist()]
        return np.array(drawn)[which, rows]


def check_whole(name: str, value: object, least: int, most: int = 2**62) -> None:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        limits = f"from {least} to {most}" if most < 2**62 else f"of at least {least}"
        raise InputError(f"The {name} must be a whole number {limits}, not {value!r}.")


def blank_market(
    publishers: int, topics: int, ranker: str | Rule, randomness: float, rules: dict[str, Any]
) -> Scenario:
    """`rules` holds further keys of a scenario file, such as `reward`, and `boosts` for the first publishers.

    A ready-made tactic may be given by its name.
    """
    check_whole("number of publishers", publishers, 1, MOST_PUBLISHERS)
    check_whole("number of topics", topics, 1, MOST_TOPICS)
    market: dict[str, Any] = {
        "format": 1,
        "topics": [{"name": f"Topic {t + 1}", "demand": 1} for t in range(topics)],
        "publishers": [{"name": f"Publisher {i + 1}", "quality": [1] * topics} for i in range(publishers)],
    }
    for publisher, boost in zip(market["publishers"], rules.get("boosts", ()), strict=False):
        publisher["boost"] = boost
    rules = {key: value for key, value in rules.items() if key != "boosts"}
    if isinstance(tactics := rules.get("tactics"), list | tuple):
        rules["tactics"] = [ready_made(tactic) if isinstance(tactic, str) else tactic for tactic in tactics]
    return Scenario.from_dict(rules | market).with_ranker(ranker, randomness)


def unrelated_numbers(like: Scenario, rng: np.random.Generator, markets: int) -> Floats:
    """Shape (markets, inputs): every demand and quality is one of 0.0001, 0.0002, ..., 1, each as likely."""
    return _tidied(like, rng.integers(1, 10_001, (markets, len(_given(like)))) / 10_000).round(4)


def nearby_numbers(like: Scenario, rng: np.random.Generator, markets: int, uncertainty: float) -> Floats:
    """Each demand and quality is off by up to `uncertainty` of itself, uniformly."""
    given, topics = _given(like), len(like.topics)
    given[:topics] /= given[:topics].max()
    factors = Order(like).by_input(rng.uniform(1 - uncertainty, 1 + uncertainty, (markets, len(given))))
    numbers = _tidied(like, given * factors)
    return numbers.round(4) if uncertainty else numbers


def _given(like: Scenario) -> Floats:
    return np.concatenate([[topic.demand for topic in like.topics], *(np.ravel(p.rows) for p in like.publishers)])


def _tidied(like: Scenario, numbers: Floats) -> Floats:
    """Demands sum to 100, and qualities are at most 1."""
    topics = len(like.topics)
    numbers[:, :topics] *= 100 / numbers[:, :topics].sum(axis=1, keepdims=True)
    numbers[:, topics:] = numbers[:, topics:].clip(0, 1)
    return numbers


def _markets(like: Scenario, count: int, seed: int, draw: Callable[[np.random.Generator, int], Floats]) -> Markets:
    check_whole("count", count, 0)
    check_whole("seed", seed, 0)
    return Markets(like, range(count), seed, draw)


def random_markets(
    count: int,
    publishers: int = 4,
    topics: int = 3,
    *,
    seed: int = 0,
    ranker: str | Rule = "prp",
    randomness: float = 0.0,
    **rules: Any,
) -> Sequence[Scenario]:
    """Markets with uniform demands and qualities. `rules` are keys of a scenario file, such as `reward="exposure"`.

    The same seed and size give the same numbers under any rules.
    """
    like = blank_market(publishers, topics, ranker, randomness, rules)
    return _markets(like, count, seed, partial(unrelated_numbers, like))


def nearby_markets(scenario: Scenario, count: int, *, uncertainty: float = 0.1, seed: int = 0) -> Sequence[Scenario]:
    """The scenario with each demand and quality off by up to `uncertainty` of itself."""
    if not 0 <= uncertainty < 1:
        raise InputError(f"The uncertainty must be at least 0 and below 1, not {uncertainty}.")
    return _markets(scenario, count, seed, partial(nearby_numbers, scenario, uncertainty=uncertainty))
