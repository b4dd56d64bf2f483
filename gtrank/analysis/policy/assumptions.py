"""The same comparison under other assumptions about publishers and readers, one at a time."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gtrank.analysis.market.ranges import WelfareRange, without_pure
from gtrank.analysis.policy.allowance import allowance
from gtrank.analysis.policy.samples import with_costs
from gtrank.analysis.policy.worst import welfare_in, worst_of
from gtrank.model import edits
from gtrank.model.levers import ATTENTION_SHAPES, FIDELITY, POSITIONS
from gtrank.model.scenario import Reward, Scenario
from gtrank.solvers.budget import Budget, Progress, part_of, silent

Change = Callable[[Scenario], Scenario]
ANY_TOPICS = "a publisher may cover any number of topics"
_EFFORT = 0.2  # for a quick market, which another kind of page can make a large one
_SMALL_COST = 0.25  # of an even share of the traffic
_LESS_FAITHFUL = 0.8
_WANTS: dict[Reward, str] = {
    "satisfaction": "publishers want satisfied readers",
    "exposure": "publishers care only about clicks",
}


@dataclass(frozen=True)
class Variant:
    """Both sides again, if `assumption` holds. That is a clause: "a page may cover two topics"."""

    assumption: str
    before: WelfareRange
    after: WelfareRange

    @property
    def ends(self) -> tuple[float, float] | None:
        """Welfare before and after; None when a side has no known equilibrium."""
        old, new = welfare_in(self.before), welfare_in(self.after)
        return None if math.isnan(new - old) else (old, new)

    @property
    def complete(self) -> bool:
        return self.before.extremes_exact and self.after.extremes_exact

    def to_dict(self) -> dict[str, object]:
        old, new = self.ends or (None, None)
        return {"assumption": self.assumption, "before": old, "after": new, "complete": self.complete}


def variants(before: Scenario, after: Scenario, progress: Progress = silent) -> tuple[Variant, ...]:
    """A rule that differs between the sides is the proposal, and no assumption, so it stays as it is."""
    changes = [*_rewards(before, after), *_pages(after), *_attention(before, after), *_costs(after)]
    if after.answer.share and (not before.answer.share or before.answer.fidelity == after.answer.fidelity):
        worse = round(after.answer.fidelity * _LESS_FAITHFUL, 4)
        if worse > 0:
            changes.append(("the platform's answers are 20% worse", lambda side: FIDELITY.apply(side, worse)))
    effort, each = min(allowance(before).effort, _EFFORT), 0.5 / max(len(changes), 1)
    found = []
    for place, (assumption, change) in enumerate(changes):
        old, new = (
            _solved(change(side), effort, part_of(progress, (2 * place + half) * each, each))
            for half, side in enumerate((before, after))
        )
        found.append(Variant(assumption, old, new))
    return tuple(found)


def _solved(scenario: Scenario, effort: float, progress: Progress) -> WelfareRange:
    found = worst_of(scenario, effort, "welfare", progress)
    return without_pure(scenario, Budget(effort)) if found.basis == "none" else found


def _rewards(before: Scenario, after: Scenario) -> Iterator[tuple[str, Change]]:
    """Pay for contribution is a policy, so it stays; the side that it replaces may want something else."""
    used = {before.reward, after.reward} & _WANTS.keys()
    if len(used) == 1:
        (other,) = _WANTS.keys() - used
        yield _WANTS[other], lambda side: edits.changed(side, ("reward",), other) if side.reward in used else side


def _pages(market: Scenario) -> Iterator[tuple[str, Change]]:
    topics = len(market.topics)
    if market.kind == "catalogue":
        return
    if market.kind != "single":
        yield "a page may cover only one topic", lambda side: edits.as_qualities(side, 1)
    if market.kind == "single" and topics > 1:
        yield "a page may cover two topics at no loss of quality", lambda side: edits.as_qualities(side, 2, 1.0)
    if market.kind != "any" and topics > (market.kind == "single") + 1:
        yield ANY_TOPICS, lambda side: edits.as_qualities(side, topics, 1.0)


def _attention(before: Scenario, after: Scenario) -> Iterator[tuple[str, Change]]:
    if before.attention_shares != after.attention_shares:
        return
    if len(after.attention) == 1:
        yield "readers look at three results, each half as much as the last", ATTENTION_SHAPES["halving"].apply
        return
    yield "readers look only at the first result", lambda side: POSITIONS.apply(side, 1)
    if after.attention[0] > after.attention[-1]:
        flatter = list(map(math.sqrt, after.attention))
        yield "attention falls more slowly down the list", lambda side: edits.changed(side, ("attention",), flatter)


def _costs(market: Scenario) -> Iterator[tuple[str, Change]]:
    def scaled(side: Scenario, factor: float) -> Scenario:
        return side.model_copy(update={"publishers": tuple(with_costs(p, factor) for p in side.publishers)})

    def costly(side: Scenario) -> Scenario:
        cost = _SMALL_COST / len(side.publishers) / (len(side.topics) if side.kind == "any" else 1)
        return edits.changed(side, ("publishers",), [p.model_copy(update={"cost": cost}) for p in side.publishers])

    if market.has_costs:
        yield "costs are 50% lower", lambda side: scaled(side, 0.5)
        yield "costs are 50% higher", lambda side: scaled(side, 1.5)
    else:
        yield "publishing has a small cost", costly
