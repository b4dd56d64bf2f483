"""The ranker and randomness with the best worst-equilibrium welfare, and the levels at which publishers switch."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from gtrank.analysis.market.curves import is_by_topic, is_quick, sweep
from gtrank.analysis.market.outcome import NOTICEABLE, Outcome, movers
from gtrank.analysis.market.ranges import Point
from gtrank.model.game import Game
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Ranking, Scenario
from gtrank.solvers.budget import Progress, part_of, silent

FINEST = 1000  # levels are whole thousandths
NEARLY_BEST = 0.005
_EFFORT = 0.15
_MOST_REFINEMENTS = {True: 400, False: 60}  # for a quick market, and for a large one


@dataclass(frozen=True)
class Switch:
    """Between two neighbouring levels the worst equilibrium changes. With no movers, one side has no equilibrium."""

    before: Point
    after: Point
    movers: tuple[int, ...]


@dataclass(frozen=True)
class Scan:
    """One ranker at every `step` of randomness, and more finely around its switches."""

    ranker: str
    step: float
    points: tuple[Point, ...]
    switches: tuple[Switch, ...]


def scan(scenario: Scenario, ranker: str, progress: Progress = silent) -> Scan:
    """Intervals whose ends have different worst equilibria are halved, down to 0.001."""
    scenario = scenario.with_ranker(ranker)
    quick, twins = is_quick(scenario), Game.of(scenario).twins
    step = 50 if not quick else 1 if is_by_topic(scenario) and len(scenario.publishers) <= 5 else 10
    wanted = list(range(0, FINEST + 1, step)) if RANKERS[ranker].is_dial else [0]
    allowance = len(wanted) + _MOST_REFINEMENTS[quick]
    known: dict[int, Point] = {}
    switches: list[Switch] = []
    while wanted := wanted[: allowance - len(known)]:
        report = part_of(progress, len(known) / allowance, len(wanted) / allowance)
        curve = sweep(scenario, [level / FINEST for level in wanted], effort=_EFFORT, progress=report)
        known |= zip(wanted, curve.points, strict=True)
        gaps = {
            (low, high): switch
            for low, high in pairwise(sorted(known))
            if (switch := _switch(known[low], known[high], twins))
        }
        switches = list(gaps.values())
        wanted = [(low + high) // 2 for low, high in gaps if high - low > 1]
        wanted = wanted if quick else wanted[:10]  # pin down the first few switches, not all of them roughly
    return Scan(ranker, step / FINEST, tuple(known[level] for level in sorted(known)), tuple(switches))


def _switch(before: Point, after: Point, twins: Sequence[Sequence[int]]) -> Switch | None:
    if not (before.complete and after.complete):
        return None
    if before.worst and after.worst:
        moved = movers(before.worst, after.worst, twins)
        return Switch(before, after, moved) if moved else None
    return Switch(before, after, ()) if before.worst or after.worst else None


def scan_all(scenario: Scenario, progress: Progress = silent) -> tuple[Scan, ...]:
    return tuple(
        scan(scenario, name, part_of(progress, index / len(RANKERS), 1 / len(RANKERS)))
        for index, name in enumerate(RANKERS)
    )


@dataclass(frozen=True)
class Floors:
    """The least that the worst equilibrium may have. Fairness is 1 minus the exposure gap."""

    consistency: float = 0.0
    robustness: float = 0.0
    fairness: float = 0.0

    def allow(self, outcome: Outcome) -> bool:
        return all(score(outcome, name) >= floor - 1e-9 for name, floor in vars(self).items())


def score(outcome: Outcome, name: str) -> float:
    return 1 - outcome.exposure_gap if name == "fairness" else float(getattr(outcome, name))


@dataclass(frozen=True)
class Candidate:
    ranking: Ranking
    outcome: Outcome


@dataclass(frozen=True)
class Design:
    """`peak` is the best setting that meets the floors. `advice` is the middle of the widest range that is nearly
    as good, `good_range`; or the PRP, when nothing beats it. `unsettled` counts unfinished settings that might win.
    """

    floors: Floors
    prp: Point
    peak: Candidate | None
    advice: Candidate | None
    good_range: tuple[float, float] | None
    unsettled: int


def candidates(scans: Sequence[Scan]) -> list[Candidate]:
    """The settings whose worst pure equilibrium is known for certain."""
    return [
        Candidate(Ranking(name=own.ranker, randomness=point.randomness), point.worst)
        for own in scans
        for point in own.points
        if point.complete and point.worst
    ]


def design(scans: Sequence[Scan], floors: Floors) -> Design:
    prp = next(own.points[0] for own in scans if own.ranker == "prp")
    allowed = [candidate for candidate in candidates(scans) if floors.allow(candidate.outcome)]
    peak = max(allowed, key=lambda candidate: round(candidate.outcome.welfare, 9), default=None)
    top = peak.outcome.welfare if peak else -1.0
    unsettled = sum(not p.complete and (p.worst_welfare or 1) > top for own in scans for p in own.points)
    if peak is None:
        return Design(floors, prp, None, None, None, unsettled)
    bar = top - NEARLY_BEST
    if allowed[0].ranking.name == "prp":
        if top - allowed[0].outcome.welfare < NOTICEABLE:
            return Design(floors, prp, peak, allowed[0], None, unsettled)
        bar = max(bar, (top + allowed[0].outcome.welfare + NOTICEABLE) / 2)

    def good(point: Point) -> bool:
        return bool(point.complete and point.worst and point.worst.welfare >= bar and floors.allow(point.worst))

    runs = [(own.ranker, list(run)) for own in scans for is_good, run in groupby(own.points, good) if is_good]
    # A ranker without a dial has no edge to fall off, so its range counts as the widest.
    ranker, run = max(runs, key=lambda r: r[1][-1].randomness - r[1][0].randomness if RANKERS[r[0]].is_dial else 1)
    low, high = run[0].randomness, run[-1].randomness
    # The slider moves in hundredths, so a whole hundredth near the middle is preferred.
    middle = min(
        run, key=lambda p: abs(p.randomness - (low + high) / 2) + 0.005 * bool(round(p.randomness * FINEST) % 10)
    )
    assert middle.worst
    advice = Candidate(Ranking(name=ranker, randomness=middle.randomness), middle.worst)
    return Design(floors, prp, peak, advice, (low, high) if RANKERS[ranker].is_dial else None, unsettled)


def frontier(settings: Sequence[Candidate], against: str) -> list[Candidate]:
    """The settings that no other beats on both welfare and the measure `against`, by falling welfare."""
    front: list[Candidate] = []
    for candidate in sorted(settings, key=lambda c: (-round(c.outcome.welfare, 9), -score(c.outcome, against))):
        if not front or score(candidate.outcome, against) > score(front[-1].outcome, against) + 1e-9:
            front.append(candidate)
    return front
