"""The same comparison under other assumptions about publishers and readers, one at a time."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal

from gtrank.analysis.market.mistakes import branch
from gtrank.analysis.market.ranges import WelfareRange
from gtrank.analysis.policy import added_tactics
from gtrank.analysis.policy.added_tactics import can_use, even_share, is_gaming, is_investment, with_added, without
from gtrank.analysis.policy.allowance import allowance
from gtrank.analysis.policy.samples import with_costs
from gtrank.analysis.policy.worst import welfare_in
from gtrank.basics.errors import InputError
from gtrank.model import edits
from gtrank.model.games import game_of
from gtrank.model.levers import ATTENTION_SHAPES, FIDELITY, POSITIONS
from gtrank.model.scenario import Reward, Scenario
from gtrank.solvers.budget import Budget, Progress, part_of, silent
from gtrank.solvers.equilibria import equilibria
from gtrank.solvers.result import Certainty
from gtrank.solvers.size import is_huge

Change = Callable[[Scenario], Scenario]
Solver = Callable[[Scenario, float, Progress], WelfareRange]
Gap = Literal["out of reach", "unsettled", "stopped early", "one mixed"]
ANY_TOPICS = "a publisher may cover any number of topics"
INVESTING, GAMING = "publishers can invest in better pages", "publishers can game the ranking"
ERRING = "publishers make mistakes"
_EFFORT = 0.2  # for a quick market, which another kind of page can make a large one
_SMALL_COST, _NOISE = 0.25, 0.25  # of an even share of the traffic
_LESS_FAITHFUL, _BETTER_GAMING = 0.8, 1.5
_OUT_OF_REACH = WelfareRange("pure", Certainty.ANY, "", 0, 0.0, None, None)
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
        return self.ends is not None and self.before.extremes_exact and self.after.extremes_exact

    @property
    def gap(self) -> Gap | None:
        """Why it is not complete. "one mixed" is for a mixed equilibrium beside which there may be worse."""
        sides = self.before, self.after
        if self.complete:
            return None
        if self.ends is None:
            return "out of reach" if _OUT_OF_REACH in sides else "unsettled"
        return "one mixed" if all(side.extremes_exact or side.basis == "mixed" for side in sides) else "stopped early"

    def to_dict(self) -> dict[str, object]:
        old, new = self.ends or (None, None)
        return {"assumption": self.assumption, "before": old, "after": new, "complete": self.complete, "gap": self.gap}


def variants(before: Scenario, after: Scenario, progress: Progress = silent) -> tuple[Variant, ...]:
    """A rule that differs between the sides is the proposal, and no assumption, so it stays as it is."""
    changes = [_investment(after), *_rewards(before, after), *_pages(after), *_attention(before, after), *_costs(after)]
    if after.answer.share and (not before.answer.share or before.answer.fidelity == after.answer.fidelity):
        worse = round(after.answer.fidelity * _LESS_FAITHFUL, 4)
        if worse > 0:
            changes.append(("the platform's answers are 20% worse", lambda side: FIDELITY.apply(side, worse)))
    changes.append(_gaming(before, after))
    solvers: dict[str, Solver] = {assumption: partial(_changed, change) for assumption, change in changes}
    solvers[ERRING] = _with_mistakes
    return tuple(
        _variant(*check, before, after, part_of(progress, place / len(solvers), 1 / len(solvers)))
        for place, check in enumerate(solvers.items())
    )


def with_investment(before: Scenario, after: Scenario, progress: Progress = silent) -> Variant:
    """The first of the `variants`, alone."""
    assumption, change = _investment(after)
    return _variant(assumption, partial(_changed, change), before, after, progress)


def noise(market: Scenario) -> float:
    """That of publishers who make mistakes."""
    return _NOISE * even_share(market)


def _variant(assumption: str, solve: Solver, before: Scenario, after: Scenario, progress: Progress) -> Variant:
    """Where Before has no known result, there is nothing to set After against."""
    effort = min(allowance(before).effort, _EFFORT)
    old = solve(before, effort, part_of(progress, 0, 0.5))
    return Variant(assumption, old, old if old.basis == "none" else solve(after, effort, part_of(progress, 0.5, 0.5)))


def _changed(change: Change, side: Scenario, effort: float, progress: Progress) -> WelfareRange:
    try:
        scenario = change(side)
    except InputError:  # more tactics or choices than a scenario may have
        return _OUT_OF_REACH
    if len(scenario.tactics) > len(side.tactics) and is_huge(side):
        return _OUT_OF_REACH
    pure = equilibria(game_of(scenario), Certainty.ENDS, Budget(effort, progress))
    return WelfareRange.of(pure, scenario.ranker.randomness_used) if pure.count else _mixed(scenario, effort)


@lru_cache(maxsize=64)  # a brief asks for Before twice: against After, and against the advice
def _mixed(scenario: Scenario, effort: float) -> WelfareRange:
    found = equilibria(game_of(scenario), Certainty.WORST, Budget(effort), "mixed")
    return WelfareRange.of(found, scenario.ranker.randomness_used)


def _with_mistakes(side: Scenario, effort: float, progress: Progress) -> WelfareRange:
    """The logit equilibrium, which is one point and so has no worse beside it."""
    for found in branch(side, [noise(side)], effort, progress).values():
        return WelfareRange("mixed", Certainty.ALL, "logit", 1, side.ranker.randomness_used, found.welfare, None)
    return _OUT_OF_REACH


def _investment(market: Scenario) -> tuple[str, Change]:
    if can_use(market, is_investment):
        return "publishers cannot invest", lambda side: without(side, is_investment)
    return INVESTING, lambda side: with_added(side, added_tactics.investment(side))


def _gaming(before: Scenario, after: Scenario) -> tuple[str, Change]:
    """A proposal to detect gaming presumes that there is some."""

    def better(side: Scenario) -> Scenario:
        appeals = (min(t.appeal * _BETTER_GAMING, 1.0) if is_gaming(t) else t.appeal for t in side.tactics)
        return edits.all_changed(side, {("tactics", k, "appeal"): round(a, 12) for k, a in enumerate(appeals)})

    if not can_use(after, is_gaming):
        return GAMING, added_tactics.with_gaming
    if before.detection == after.detection:
        return "publishers cannot game the ranking", lambda side: without(side, is_gaming)
    return "gaming is 50% more convincing", better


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
        cost = _SMALL_COST * even_share(side)
        return edits.changed(side, ("publishers",), [p.model_copy(update={"cost": cost}) for p in side.publishers])

    if market.has_costs:
        yield "costs are 50% lower", lambda side: scaled(side, 0.5)
        yield "costs are 50% higher", lambda side: scaled(side, 1.5)
    else:
        yield "publishing has a small cost", costly
