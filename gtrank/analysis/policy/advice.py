"""Advice that survives error in the inputs: chosen on markets near the user's, and tested on fresh ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gtrank.analysis.market.compare import Comparison, closures, compare, rules_key
from gtrank.analysis.market.outcome import NOTICEABLE, Outcome
from gtrank.analysis.market.solution import Solution, headline
from gtrank.analysis.policy.allowance import Allowance, allowance
from gtrank.analysis.policy.assumptions import Variant, variants
from gtrank.analysis.policy.axes import Axis
from gtrank.analysis.policy.design import Candidate, Design, Minimums
from gtrank.analysis.policy.samples import draw, game_at
from gtrank.analysis.policy.study import Study, StudyPlan, study
from gtrank.analysis.policy.worst import welfare_in, worst_in_each
from gtrank.basics.arrays import Floats
from gtrank.basics.estimates import margin
from gtrank.model.game import Game
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Progress, part_of

LOSS_WEIGHT = 3
WORTHWHILE = 0.001  # the least score for which a change is advised
_MOST_UNSETTLED = 0.2  # of the nearby markets, with 95% confidence, for advice that is safe
Kind = Literal["safe", "unconfirmed", "risky", "keep", "forced", "untested", "none"]


def weighed(changes: Sequence[float] | Floats) -> Floats:
    """Each loss counts `LOSS_WEIGHT` times, and a change that is not known as none. Their mean is a setting's score."""
    known = np.nan_to_num(np.asarray(changes, dtype=float))
    return np.where(known < 0, LOSS_WEIGHT * known, known)


@dataclass(frozen=True)
class Finalist:
    """On `markets` of those for choosing: the `mean` change and the `score`, which are None where no change is known,
    and the share at `risk`, where readers lose or no equilibrium is known.
    """

    candidate: Candidate
    markets: int
    mean: float | None
    score: float | None
    risk: float


@dataclass(frozen=True)
class Advice:
    """`finalists` begins with the pick, which `test` tries on fresh markets and `variants` under other assumptions.

    `baseline` is Before, and `option` sets the pick against it. The settings `passed_over` meet the
    minimums, but close more publishers than is allowed.
    """

    design: Design
    minimums: Minimums
    baseline: Solution
    passed_over: tuple[Candidate, ...] = ()
    finalists: tuple[Finalist, ...] = ()
    option: Comparison | None = None
    test: Study | None = None
    variants: tuple[Variant, ...] = ()

    @property
    def before(self) -> Outcome | None:
        return self.baseline.worst

    @property
    def pick(self) -> Candidate | None:
        return self.finalists[0].candidate if self.finalists else None

    def picks(self, setting: Scenario) -> bool:
        return self.pick is not None and rules_key(self.pick.scenario) == rules_key(setting)

    @property
    def before_qualifies(self) -> bool:
        return self.minimums.allow(self.before) if self.before else self.minimums == Minimums()

    @property
    def kind(self) -> Kind:
        """ "keep" is for Before; "forced" is for a pick that is no better, when Before misses a minimum.

        "unconfirmed" would be safe, but for partial searches.
        """
        if not (self.test and self.pick):
            return "none"
        trial = self.test.nearby
        if trial.mean is None:
            return "untested"
        changes = weighed(trial.changes)
        if changes.mean() < WORTHWHILE:
            return "keep" if self.before_qualifies else "forced"
        if self.loses_as_given or trial.shares["undecided"].high > _MOST_UNSETTLED or changes.mean() <= margin(changes):
            return "risky"
        return "safe" if self.option and self.option.exact and not trial.partial else "unconfirmed"

    @property
    def loses_as_given(self) -> bool:
        """Whether readers lose by the pick on the user's own numbers."""
        return bool(self.pick and self.before and self.pick.outcome.welfare <= self.before.welfare - NOTICEABLE)


def advise(
    found: Design,
    minimums: Minimums,
    most_closed: int,
    plan: StudyPlan,
    baseline: Solution,
    effort: float,
    progress: Progress,
) -> Advice:
    """`plan` is the study that tests the pick, which takes the place of its scenario.

    The pick is solved again with the `effort` that Before had, and must still qualify.
    """
    before, known = baseline.worst, rules_key(plan.baseline)

    def closes_too_many(candidate: Candidate) -> bool:
        return len(closures(before, candidate.outcome)) > most_closed

    others = [c for c in found.candidates if minimums.allow(c.outcome) and rules_key(c.scenario) != known]
    advice = Advice(found, minimums, baseline, tuple(filter(closes_too_many, others)))
    runners = [candidate for candidate in others if not closes_too_many(candidate)]
    runners.sort(key=lambda candidate: _distance(candidate.scenario, plan.baseline, found.moved))
    finalists = _race(runners, plan, allowance(plan.baseline), part_of(progress, 0, 0.55)) if runners else ()
    for place, finalist in enumerate(finalists):
        setting = finalist.candidate.scenario
        option = compare(baseline, headline(setting, effort, part_of(progress, 0.55, 0)))
        pick = Candidate(setting, option.policy.worst or finalist.candidate.outcome, option.exact)
        if closes_too_many(pick):
            advice = replace(advice, passed_over=(*advice.passed_over, pick))
        elif minimums.allow(pick.outcome):
            return replace(
                advice,
                finalists=(replace(finalist, candidate=pick), *finalists[place + 1 :]),
                option=option,
                test=study(replace(plan, scenario=setting, has_unrelated=False), part_of(progress, 0.55, 0.35)),
                variants=variants(plan.baseline, setting, part_of(progress, 0.9, 0.1)),
            )
    return advice


def _distance(setting: Scenario, before: Scenario, moved: Sequence[Axis]) -> tuple[float, float]:
    """Ties go to the smaller change, and then to a rise."""
    changes = [axis.value(setting) - axis.value(before) for axis in moved]
    return round(sum(map(abs, changes)), 9), -sum(changes)


def _race(
    runners: Sequence[Candidate], plan: StudyPlan, allowed: Allowance, progress: Progress
) -> tuple[Finalist, ...]:
    """Each round keeps the most promising, and tries them on more markets. The user's own numbers seed the first."""
    rounds = [(places, min(markets, plan.markets)) for places, markets in allowed.rounds]
    numbers = draw(plan.baseline, "choosing", rounds[-1][1], plan.uncertainty, plan.seed)
    nearby = [game_at(plan.baseline, row) for row in numbers]
    starts = [0, *(markets for _, markets in rounds)]
    stages = [(places, start, end) for (places, end), start in zip(rounds, starts, strict=False)]
    work = sum((min(places, len(runners)) + 1) * (end - start) for places, start, end in stages)
    done = 0

    def solved(setting: Scenario, markets: Sequence[Game]) -> list[float]:
        nonlocal done
        found = []
        for worst in worst_in_each(setting, markets, allowed.effort) if markets else ():
            found.append(welfare_in(worst))
            progress((done := done + 1) / work)
        return found

    def scored(place: int) -> Finalist:
        new, old = np.array(welfare[place]), np.array(baseline)
        changes, at_risk = new - old, np.isnan(new) | (new <= old - NOTICEABLE)
        is_known = not np.isnan(changes).all()
        mean, score = (float(np.nanmean(changes)), float(weighed(changes).mean())) if is_known else (None, None)
        return Finalist(runners[place], len(new), mean, score, float(at_risk.mean()))

    def promise(finalist: Finalist) -> tuple[bool, float]:
        """Where no change could be measured, the user's own numbers decide."""
        value = finalist.candidate.outcome.welfare if finalist.score is None else finalist.score
        return finalist.score is not None, round(value, 6)

    welfare: list[list[float]] = [[] for _ in runners]
    baseline: list[float] = []
    leaders = sorted(range(len(runners)), key=lambda place: -round(runners[place].outcome.welfare, 9))
    for places, start, end in stages:
        staying = sorted(leaders[:places])
        baseline += solved(plan.baseline, nearby[start:end])
        for place in staying:
            welfare[place] += solved(runners[place].scenario, nearby[start:end])
        scores = {place: scored(place) for place in staying}
        leaders = sorted(staying, key=lambda place: promise(scores[place]), reverse=True)
    return tuple(scores[place] for place in leaders)
