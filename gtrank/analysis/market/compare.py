"""Two sets of rules on one market, each at its worst equilibrium."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from gtrank.analysis.market.outcome import NOTICEABLE, Outcome, replayed
from gtrank.analysis.market.solution import Solution
from gtrank.model.scenario import Scenario

Direction = Literal["better", "same", "worse"]


def direction_of(change: float) -> Direction:
    return "better" if change >= NOTICEABLE else "worse" if change <= -NOTICEABLE else "same"


def rules_key(scenario: Scenario) -> Hashable:
    """Equal for two sets of rules on one market when they differ only in settings that have no effect."""
    ranker, answer = scenario.ranker, scenario.answer
    return (
        ranker.is_prp or (ranker.name, ranker.dial),
        scenario.reward,
        tuple(round(share, 12) for share in scenario.attention_shares),
        tuple(publisher.boost for publisher in scenario.publishers),
        answer if answer.share else None,
    )


@dataclass(frozen=True)
class Effect:
    """`unadapted` is the old arrangement under the new rules: what an A/B test would measure."""

    before: Outcome
    unadapted: Outcome
    after: Outcome

    @property
    def change(self) -> float:
        return self.after.welfare - self.before.welfare

    @property
    def immediate(self) -> float:
        return self.unadapted.welfare - self.before.welfare

    @property
    def adaptation(self) -> float:
        return self.after.welfare - self.unadapted.welfare

    @property
    def traffic(self) -> tuple[float, ...]:
        """The change in each publisher's exposure."""
        return tuple(new - old for old, new in zip(self.before.exposure, self.after.exposure, strict=True))

    @property
    def readers(self) -> tuple[float, ...]:
        """The change in the satisfaction of each topic's readers."""
        return tuple(new - old for old, new in zip(self.before.by_topic, self.after.by_topic, strict=True))


@dataclass(frozen=True)
class Comparison:
    """`effect` is None when either side has no known equilibrium."""

    baseline: Solution
    policy: Solution
    effect: Effect | None

    @property
    def is_vacuous(self) -> bool:
        return rules_key(self.baseline.scenario) == rules_key(self.policy.scenario)

    @property
    def exact(self) -> bool:
        return self.baseline.leading.extremes_exact and self.policy.leading.extremes_exact

    @property
    def span(self) -> tuple[float, float] | None:
        """The least and the most that welfare can change, over every pair of known equilibria."""
        old, new = self.baseline.leading, self.policy.leading
        if old.worst_welfare is None or new.worst_welfare is None:
            return None
        return new.worst_welfare - (old.best_welfare or 0), (new.best_welfare or 0) - old.worst_welfare


def compare(baseline: Solution, policy: Solution) -> Comparison:
    """The two must share their market, its costs and its kind of page, so that each has the other's choices."""
    before, after = baseline.worst, policy.worst
    effect = Effect(before, replayed(before, policy.scenario), after) if before and after else None
    return Comparison(baseline, policy, effect)
