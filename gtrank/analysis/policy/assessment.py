"""Everything that a brief and a workbook report, computed once so that they agree."""

from dataclasses import dataclass

from gtrank.analysis.market.compare import Comparison, compare
from gtrank.analysis.market.curves import Sweep, is_quick, overview
from gtrank.analysis.market.solution import Solution, headline
from gtrank.analysis.policy.design import Design, Floors, design, scan_all
from gtrank.analysis.policy.study import UNCERTAINTY, Study, study, usual_plan
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Ranking, Scenario
from gtrank.solvers.budget import PAGE_EFFORT, Progress, part_of, silent

MILD = Ranking(name="softmax", randomness=0.2)


@dataclass(frozen=True)
class Assessment:
    """`given` is the user's scenario. When its ranker is the PRP itself, `comparison` is of a `proposal` instead.

    `design` is None for a market too large to try every setting on while someone waits.
    """

    given: Scenario
    comparison: Comparison
    rankers: tuple[Solution, ...]
    curve: Sweep
    design: Design | None
    study: Study


def proposal(scenario: Scenario, advised: Design | None) -> Ranking:
    """What to set against the PRP: the scenario's ranker, or else the advised one, or else a mild dose of softmax."""
    options = (scenario.ranker, advised and advised.advice and advised.advice.ranking, MILD)
    return next(ranking for ranking in options if ranking and not ranking.is_prp)


def assemble(
    scenario: Scenario, floors: Floors, uncertainty: float = UNCERTAINTY, seed: int = 0, progress: Progress = silent
) -> Assessment:
    advised = design(scan_all(scenario, part_of(progress, 0, 0.2)), floors) if is_quick(scenario) else None
    policy = scenario.under(proposal(scenario, advised))
    level = policy.ranker.dial or MILD.randomness
    each = 0.12 / len(RANKERS)
    rankers = {
        name: headline(policy.with_ranker(name, level), PAGE_EFFORT, part_of(progress, 0.2 + each * index, each))
        for index, name in enumerate(RANKERS)
    }
    dial = policy if RANKERS[policy.ranker.name].is_dial else policy.with_ranker(MILD.name)
    curve = overview(dial, progress=part_of(progress, 0.32, 0.08))
    trials = study(usual_plan(policy, Ranking(), uncertainty, seed), part_of(progress, 0.4, 0.6))
    comparison = compare(rankers["prp"], rankers[policy.ranker.name])
    return Assessment(scenario, comparison, tuple(rankers.values()), curve, advised, trials)
