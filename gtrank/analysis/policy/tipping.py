"""The worst equilibrium along one lever, and the levels at which publishers move, enter or leave."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import attrgetter

from gtrank.analysis.market.outcome import Outcome, movers, welfare_again
from gtrank.analysis.market.ranges import WelfareRange, without_pure
from gtrank.analysis.policy.allowance import allowance
from gtrank.analysis.policy.axes import Axis, Menu, at_rest, is_continuous, levels, solved_at
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Budget, Progress, part_of, silent

_FINEST = 1000  # levels are whole thousandths
_AT_ONCE = 4


@dataclass(frozen=True)
class Level:
    """`unadapted` is the welfare of Before's arrangement at this level: what an A/B test would measure."""

    value: float
    found: WelfareRange
    unadapted: float | None = None


@dataclass(frozen=True)
class Tip:
    """Between two neighbouring levels the worst equilibrium changes. With no movers, one side has no pure one.

    With a `tie`, they lie either side of the one level at which it is halfway there.
    """

    low: Level
    high: Level
    movers: tuple[int, ...]
    tie: float | None = None

    @property
    def ends(self) -> tuple[float, float]:
        return self.low.value, self.high.value

    @property
    def is_pinned(self) -> bool:
        return self.tie is not None or round((self.high.value - self.low.value) * _FINEST) <= 1

    @property
    def jump(self) -> float:
        return (self.high.found.worst_welfare or 0) - (self.low.found.worst_welfare or 0) if self.movers else 0.0

    @property
    def is_entry_or_exit(self) -> bool:
        low, high = self.low.found.outcome, self.high.found.outcome
        return bool(low and high and any(low.out[i] != high.out[i] for i in self.movers))

    @property
    def weight(self) -> tuple[bool, bool, float]:
        """For sorting: entries and exits matter most, then those that are pinned down, then what readers feel."""
        return self.is_entry_or_exit, self.is_pinned, round(abs(self.jump), 9)


@dataclass(frozen=True)
class Curve:
    """`scenario` holds the other rules. The first levels tried lay `step` apart."""

    scenario: Scenario
    axis: Axis
    step: float
    levels: tuple[Level, ...]
    tips: tuple[Tip, ...]


def trace(scenario: Scenario, axis: Axis, before: Outcome | None, progress: Progress = silent) -> Curve:
    """Intervals whose ends differ are halved, down to 0.001. `before` is the arrangement that an A/B test keeps."""
    scenario = at_rest(scenario, axis)
    allowed = allowance(scenario)
    wanted = grid = levels(axis, allowed.steps)
    most = len(grid) + allowed.refinements * is_continuous(axis)
    known: dict[float, WelfareRange] = {}
    tips: list[Tip] = []
    twins = game_of(axis.apply(scenario, grid[-1])).twins
    while wanted := wanted[: most - len(known)]:
        report = part_of(progress, 0.8 * len(known) / most, 0.8 * len(wanted) / most)
        known |= zip(wanted, solved_at(scenario, axis, wanted, allowed.effort, "outcome", report), strict=True)
        tips = [] if isinstance(axis, Menu) else tips_among(known, twins, _is_known)
        wanted = _middles(tips, [] if wanted == grid else wanted)

    # A mixed equilibrium is slow to find, so a long stretch with no pure one is drawn from a few of its levels.
    holes = [value for value in sorted(known) if known[value].basis == "none"]
    some = holes if len(holes) <= allowed.mixed else _spread(holes, allowed.mixed)
    for place, value in enumerate(some):
        progress(0.8 + 0.1 * place / len(some))
        known[value] = without_pure(axis.apply(scenario, value), Budget(allowed.effort))
    skipped = set(holes) - set(some) if all(known[value].basis != "none" for value in some) else set()
    found = []
    for place, value in enumerate(sorted(known.keys() - skipped)):
        progress(0.9 + 0.1 * place / len(known))
        unadapted = welfare_again(before, axis.apply(scenario, value)) if before else None
        found.append(Level(value, known[value], unadapted))
    return Curve(scenario, axis, round(grid[1] - grid[0], 9), tuple(found), tuple(_joined(tips, twins)))


def _middles(tips: Sequence[Tip], latest: Sequence[float]) -> list[float]:
    """The next levels to try. A tipping point is followed to its end, so that a small allowance pins down a few."""
    wide = sorted((tip for tip in tips if not tip.is_pinned), key=lambda tip: tip.weight, reverse=True)
    followed = [tip for value in latest for tip in [gap for gap in wide if value in gap.ends][:1]]
    middles = (round(sum(tip.ends) * _FINEST) // 2 / _FINEST for tip in (*followed, *wide))
    # A level at which one is pinned may be an exact tie, with the rest of the change just past it.
    pinned = {end for tip in tips if tip.is_pinned for end in tip.ends}
    steps = (step for tip in wide for step in zip(tip.ends, (1, -1), strict=True))
    beside = (round(end * _FINEST + way) / _FINEST for end, way in steps if end in pinned)
    return list(dict.fromkeys((*beside, *middles)))[:_AT_ONCE]


def _joined(tips: Sequence[Tip], twins: Sequence[Sequence[int]]) -> list[Tip]:
    """An exact tie is a state of its own, at one level. The steps into it and out of it are one tipping point."""
    joined: list[Tip] = []
    for tip in tips:
        last = joined[-1] if joined else None
        if last and last.high == tip.low and last.tie is None and last.is_pinned and tip.is_pinned:
            for whole in tips_among({end.value: end.found for end in (last.low, tip.high)}, twins, _is_known):
                tip = replace(whole, tie=joined.pop().high.value)
        joined.append(tip)
    return joined


def _spread(values: Sequence[float], count: int) -> list[float]:
    return [values[round(place * (len(values) - 1) / (count - 1))] for place in range(count)]


def _is_known(found: WelfareRange) -> bool:
    """On a curve, a mixed equilibrium stands only where there is certainly no pure one."""
    return found.extremes_exact or found.basis == "mixed"


def tips_among(
    known: Mapping[float, WelfareRange],
    twins: Sequence[Sequence[int]],
    is_known: Callable[[WelfareRange], bool] = attrgetter("extremes_exact"),
) -> list[Tip]:
    """Two partial searches can differ by luck, so only complete ones make a tipping point."""
    found = []
    for low, high in pairwise(Level(value, known[value]) for value in sorted(known)):
        old, new = (end.found.outcome if end.found.basis == "pure" else None for end in (low, high))
        moved = movers(old, new, twins) if old and new else ()
        if is_known(low.found) and is_known(high.found) and (moved or bool(old) != bool(new)):
            found.append(Tip(low, high, moved))
    return found
