"""A scenario's numbers as things to move, and attention profiles to start from."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, Self

from gtrank.model import edits
from gtrank.model.faults import MOST_POSITIONS
from gtrank.model.identity import Path, Shift
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import RULE_KEYS, Scenario

_Rule = Literal["randomness", "boost", "share", "fidelity", "credit", "positions", "detection"]
LeverKind = Literal[_Rule, "demand", "quality", "cost", "focus", "max_topics", "tactic"]


def _tidy(value: float) -> float:
    """Without the error that adding up steps leaves, in units of any size."""
    return float(f"{value:.12g}") + 0.0


@lru_cache(typed=True)
def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    """The values of a slider, of its step's type."""
    return tuple(type(step)(_tidy(step * round(low / step + k, 9))) for k in range(round((high - low) / step) + 1))


@dataclass(frozen=True)
class Lever:
    """A number of the platform's rules, or of the market. `path` leads to it in the scenario file."""

    kind: LeverKind
    path: Path
    low: float = 0.0
    high: float = 1.0
    step: float = 0.01

    @property
    def publisher(self) -> int | None:
        """Whose boost it is."""
        return int(self.path[1]) if self.kind == "boost" else None

    @property
    def key(self) -> str:
        """Its name in links, such as "credit" or "boost-2". Never change one."""
        return "-".join((self.kind, *(str(step) for step in self.path if isinstance(step, int))))

    def value(self, scenario: Scenario) -> float:
        part: Any = scenario
        for step in self.path:
            part = part[step] if isinstance(step, int) else getattr(part, step)
        return len(part) if self.kind == "positions" else float(part)

    def apply(self, scenario: Scenario, value: float) -> Scenario:
        """The scenario with this lever at `value`. Raises InputError when that is out of range."""
        if self.kind == "randomness" and 0 <= value <= 1:  # without checking a large catalogue again
            return scenario.with_ranker(randomness=_tidy(value))
        new = _resized(scenario, round(value)) if self.kind == "positions" else _tidy(value)
        return edits.changed(scenario, self.path, new)

    def reset(self, scenario: Scenario) -> Scenario:
        """With this lever at 0, or at its top where 0 could be refused, in microseconds since nothing needs checking.

        A list stays, since its weights at another length go on from those that it has.
        """
        value = self.high if self.kind in ("demand", "max_topics") else 0.0
        return scenario if self.kind == "positions" else edits.replaced(scenario, self.path, value)

    def has_effect(self, scenario: Scenario) -> bool:
        """False where the other rules leave it nothing to do, as for credit when nobody stops at the answer."""
        if self.kind == "randomness":
            return RANKERS[scenario.ranker.name].uses_randomness
        if self.kind == "detection":
            return scenario.has_appeal
        if self.kind == "focus":
            return scenario.widest > 1 and not scenario.is_wide and any(each.quality for each in scenario.publishers)
        return self.kind not in ("fidelity", "credit") or scenario.answer.share > 0

    def following(self, shift: Shift) -> Self | None:
        """The same lever after an edit of the market; None when its publisher is gone."""
        if self.publisher is None:
            return self
        now = shift.publisher(self.publisher)
        return None if now is None else replace(self, path=boost(now).path)


RANDOMNESS = Lever("randomness", ("ranker", "randomness"))
SHARE = Lever("share", ("answer", "share"))
FIDELITY = Lever("fidelity", ("answer", "fidelity"))
CREDIT = Lever("credit", ("answer", "credit"))
DETECTION = Lever("detection", ("detection",))
POSITIONS = Lever("positions", ("attention",), 1, MOST_POSITIONS, 1)
FOCUS = Lever("focus", ("documents", "focus"))


def boost(publisher: int) -> Lever:
    return Lever("boost", ("publishers", publisher, "boost"), low=-1.0)


def demand(topic: int, high: float, step: float) -> Lever:
    return Lever("demand", ("topics", topic, "demand"), 0.0, high, step)


def quality(publisher: int, topic: int, item: int | None = None) -> Lever:
    """With an `item`, its relevance."""
    within: Path = ("quality",) if item is None else ("items", item, "relevance")
    return Lever("quality", ("publishers", publisher, *within, topic))


def cost(publisher: int, topic: int | None, high: float, step: float) -> Lever:
    """`topic` is for a publisher that has a cost for each."""
    return Lever("cost", ("publishers", publisher, "cost", *([] if topic is None else [topic])), 0.0, high, step)


def tactic(place: int, field: str) -> Lever:
    """Its "quality" or its "appeal"."""
    return Lever("tactic", ("tactics", place, field), low=-1.0)


def levers(scenario: Scenario) -> dict[str, Lever]:
    """Every lever that the platform has, by key."""
    boosts, detection = map(boost, range(len(scenario.publishers))), [DETECTION] if scenario.tactics else []
    return {lever.key: lever for lever in (RANDOMNESS, *boosts, SHARE, FIDELITY, CREDIT, POSITIONS, *detection)}


@dataclass(frozen=True)
class AttentionShape:
    """How attention falls down a list: its `weights` for any length, and its usual number of `positions`."""

    key: str
    weights: Callable[[int], tuple[float, ...]]
    positions: int

    def apply(self, scenario: Scenario) -> Scenario:
        return edits.changed(scenario, ("attention",), self.weights(self.positions))


def _halving(positions: int) -> tuple[float, ...]:
    return tuple(2.0**k for k in reversed(range(positions)))


def _discounted(positions: int) -> tuple[float, ...]:
    return tuple(round(1 / math.log2(k + 2), 4) for k in range(positions))


# Percentages of clicks in AOL's 2006 log. The last two were 2.8 and 3.0, and are pooled because weights never rise.
_AOL = (42.3, 11.9, 8.4, 6.0, 4.9, 4.0, 3.4, 3.0, 2.9, 2.9)
ATTENTION_SHAPES = {
    shape.key: shape
    for shape in (
        AttentionShape("first", _halving, 1),
        AttentionShape("halving", _halving, 3),
        AttentionShape("aol", lambda positions: _AOL[:positions], 10),
        AttentionShape("ndcg", _discounted, 10),
    )
}


def attention_shape(scenario: Scenario) -> AttentionShape | None:
    """The starting point that a scenario's attention follows, at any length; None for weights of the user's own."""
    attention = scenario.attention
    if len(attention) == 1:
        return ATTENTION_SHAPES["first"]

    def fits(weights: tuple[float, ...]) -> bool:
        pairs = zip(attention, weights, strict=True)
        return all(math.isclose(given / attention[0], usual / weights[0]) for given, usual in pairs)

    return next((s for s in ATTENTION_SHAPES.values() if s.positions > 1 and fits(s.weights(len(attention)))), None)


def _resized(scenario: Scenario, positions: int) -> tuple[float, ...]:
    """A list is cut short, or goes on along its starting point, or else goes on falling as its last step does."""
    weights = scenario.attention
    if positions == len(weights):
        return weights
    if not 1 <= positions <= MOST_POSITIONS:
        return (1.0,) * min(positions, 1000)  # which the scenario refuses by name
    if positions == 1:
        return (1.0,)
    if shape := attention_shape(scenario):
        return shape.weights(positions)
    last, fall = weights[-1], weights[-1] / weights[-2]
    more = (min(last, max(float(f"{last * fall**k:.4g}"), math.ulp(0))) for k in range(1, MOST_POSITIONS))
    return (*weights, *more)[:positions]


def without_boosts(scenario: Scenario) -> Scenario:
    if not scenario.has_boosts:
        return scenario
    return Scenario.from_dict(scenario.model_copy(update={"publishers": scenario.market[1]}).to_dict())


def under_rules_of(market: Scenario, rules: Scenario) -> Scenario:
    """The names, numbers, costs, tactics and kind of page of `market`, under the rules and the boosts of `rules`.

    A boost goes to the publisher of the same name, or to one that was renamed in place.
    """
    data, shift = market.to_dict(), Shift(market, rules)
    for i, publisher in enumerate(data["publishers"]):
        publisher["boost"] = 0.0 if (j := shift.publisher(i)) is None else rules.publishers[j].boost
    return Scenario.from_dict(data | rules.model_dump(include=set(RULE_KEYS)))
