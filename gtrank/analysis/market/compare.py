"""Two sets of rules on one market, each at its worst equilibrium."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from gtrank.analysis.market.outcome import NOTICEABLE, Outcome, replayed
from gtrank.analysis.market.solution import Solution
from gtrank.model.scenario import Scenario

Direction = Literal["better", "same", "worse"]
_NO_READERS = 1e-5  # of all the traffic


def direction_of(change: float) -> Direction:
    return "better" if change >= NOTICEABLE else "worse" if change <= -NOTICEABLE else "same"


def rules_key(scenario: Scenario) -> Hashable:
    """Equal for two sets of rules on one market when they differ only in settings that have no effect."""
    ranker, answer = scenario.ranker, scenario.answer
    return (
        ranker.is_prp or (ranker.name, ranker.randomness_used),
        scenario.reward,
        tuple(round(share, 12) for share in scenario.attention_shares),
        tuple(publisher.boost for publisher in scenario.publishers),
        answer if answer.share else None,
        scenario.detection if scenario.has_appeal else 0.0,
    )


def unread(outcome: Outcome) -> list[int]:
    """The publishers with no readers, in the market or out of it."""
    return [i for i, traffic in enumerate(outcome.exposure) if traffic <= _NO_READERS]


def closures(before: Outcome | None, after: Outcome) -> list[int]:
    """The publishers who leave the market or lose all their readers. Without `before`, all who are out."""
    if before is None:
        return [i for i, out in enumerate(after.out) if out > 0.5]
    leaving = {i for i in closures(None, after) if before.out[i] <= 0.5}
    closed = leaving | {i for i in unread(after) if before.exposure[i] > NOTICEABLE}
    return sorted(closed, key=lambda i: -round(before.exposure[i], 9))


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
    def stopped_early(self) -> bool:
        """Whether the search for pure equilibria did. Otherwise, what is not `exact` is a side that has none."""
        return not (self.baseline.pure.extremes_exact and self.policy.pure.extremes_exact)

    @property
    def is_too_close(self) -> bool:
        """Whether a side leads by no more than the spread of the equilibria that its own partial search found.

        A search can only miss worse equilibria, so a longer one could take that lead away.
        """
        if self.effect is None or self.is_vacuous:
            return False
        leads = (self.policy.leading, self.effect.change), (self.baseline.leading, -self.effect.change)
        return any(
            -NOTICEABLE < lead < (side.best_welfare or 0) - (side.worst_welfare or 0) + NOTICEABLE
            for side, lead in leads
            if not side.extremes_exact
        )

    @property
    def span(self) -> tuple[float, float] | None:
        """The least and the most that welfare can change, over every pair of known equilibria."""
        old, new = self.baseline.leading, self.policy.leading
        if old.worst_welfare is None or new.worst_welfare is None:
            return None
        return new.worst_welfare - (old.best_welfare or 0), (new.best_welfare or 0) - old.worst_welfare


def compare(baseline: Solution, policy: Solution) -> Comparison:
    """The two must share their market, its costs, tactics and kind of page, so that each has the other's choices."""
    before, after = baseline.worst, policy.worst
    effect = Effect(before, replayed(before, policy.scenario), after) if before and after else None
    return Comparison(baseline, policy, effect)
