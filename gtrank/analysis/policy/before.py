"""The rules of Before. They are After's, but for the question's own lever and the rules that Before holds itself."""

from typing import Annotated, Self

from pydantic import Field

from gtrank.basics.errors import Checked
from gtrank.model.faults import MOST_POSITIONS, MOST_PUBLISHERS
from gtrank.model.identity import Shift
from gtrank.model.scenario import RULE_KEYS, Answer, Attention, Name, Ranking, Reward, Scenario, Share

_MOST_BOOSTS = 2 * MOST_PUBLISHERS
Boost = tuple[Name, Annotated[float, Field(ge=-1, le=1)]]


class Before(Checked):
    """None stands for a rule that Before does not hold. A boost outlasts its publisher, whom Undo may bring back."""

    ranker: Ranking | None = None
    reward: Reward | None = None
    attention: Annotated[Attention, Field(min_length=1, max_length=MOST_POSITIONS)] | None = None
    answer: Answer | None = None
    detection: Share | None = None
    boosts: Annotated[tuple[Boost, ...], Field(max_length=_MOST_BOOSTS, fail_fast=True)] = ()

    def on(self, scenario: Scenario) -> Scenario:
        boosts = dict(self.boosts)
        publishers = tuple(p.model_copy(update={"boost": boosts.get(p.name, p.boost)}) for p in scenario.publishers)
        held = {rule: value for rule, value in self if value is not None and rule != "boosts"}
        return Scenario.model_validate({**dict(scenario), **held, "publishers": publishers})

    def over(self, other: "Before") -> Self:
        """These rules, and those of `other` where these are silent."""
        rules = {rule: getattr(other, rule) if value is None else value for rule, value in self}
        return self.model_copy(update=rules | {"boosts": tuple(dict((*other.boosts, *self.boosts)).items())})

    @classmethod
    def between(cls, start: Scenario, end: Scenario) -> Self:
        """What turns the rules of `start` into those of `end`, on one market."""
        rules = {rule: getattr(end, rule) for rule in RULE_KEYS if getattr(start, rule) != getattr(end, rule)}
        pairs = zip(start.publishers, end.publishers, strict=True)
        return cls(**rules, boosts=tuple((new.name, new.boost) for old, new in pairs if old.boost != new.boost))

    def following(self, shift: Shift) -> Self:
        """With each renamed publisher under its new name."""
        places = {name: shift.publisher(i) for i, name in enumerate(shift.old.publisher_names)}
        renamed = {name: shift.new.publisher_names[i] for name, i in places.items() if i is not None}
        gone = [(name, value) for name, value in self.boosts if name not in renamed]
        kept = [(renamed[name], value) for name, value in self.boosts if name in renamed]
        return self.model_copy(update={"boosts": tuple(dict((*gone[-MOST_PUBLISHERS:], *kept)).items())})
