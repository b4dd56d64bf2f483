"""A printable worksheet on a scenario, and its answer key."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gtrank.analysis.market.compare import Comparison, compare, direction_of
from gtrank.analysis.market.outcome import outcome_of
from gtrank.analysis.market.play import first_instinct
from gtrank.analysis.market.solution import headline
from gtrank.analysis.market.traffic import traffic
from gtrank.analysis.policy.added_tactics import can_use, investment, is_investment, with_added
from gtrank.basics.errors import InputError
from gtrank.basics.wording import listed
from gtrank.content.glossary import tip
from gtrank.content.provenance import credit, heading
from gtrank.model.scenario import Scenario
from gtrank.report.classroom import answer_key, market_sheet
from gtrank.report.classroom.answer_key import Answer
from gtrank.report.drawing.markup import render
from gtrank.report.drawing.names import topic_labels
from gtrank.report.drawing.words import number, percent, setting
from gtrank.report.market.inputs import EXACT, rules, tactic_effects
from gtrank.report.policy import policy_text
from gtrank.solvers.budget import PAGE_EFFORT

_MOST_BY_HAND = 8  # publishers or topics


@dataclass(frozen=True)
class Exercise:
    """Its answer is worked out only for the key."""

    question: str
    answer: Callable[[], Answer]


def is_for_paper(scenario: Scenario) -> bool:
    return max(len(scenario.publishers), len(scenario.topics)) <= _MOST_BY_HAND


def _finding(comparison: Comparison) -> str:
    finding = policy_text.finding(comparison, phrasing=EXACT)
    return " ".join((finding, *policy_text.qualifications(comparison, by_rules=True)))


def _prediction(comparison: Comparison) -> Answer:
    text, remark = _finding(comparison), _with_investment(comparison)
    if not comparison.policy.outcome:
        return Answer(text, remark=remark)
    after = answer_key.equilibria(comparison.policy)
    return Answer(f"{text} {after.text}", after.lines, remark)


def _with_investment(comparison: Comparison) -> str:
    """Where readers gain and no publisher can invest, whether they still gain once all can."""
    sides = comparison.baseline.scenario, comparison.policy.scenario
    if can_use(sides[0], is_investment) or not _is_a_gain(comparison):
        return ""
    untried = "This assumes that publishers cannot invest in better pages, which may take the gain away."
    if not is_for_paper(sides[0]):
        return untried
    tactic = investment(sides[0])
    try:
        invested = compare(*(headline(with_added(side, tactic), PAGE_EFFORT) for side in sides))
    except InputError:  # too many choices or tactics
        return untried
    if not invested.effect or invested.is_too_close:
        return untried
    verdict = "Readers still gain" if _is_a_gain(invested) else "The gain is gone"
    return f"{verdict} if publishers can also invest in better pages ({tactic_effects(tactic)}). {_finding(invested)}"


def _is_a_gain(comparison: Comparison) -> bool:
    return bool(comparison.effect and direction_of(comparison.effect.change) == "better")


def exercises(comparison: Comparison) -> list[Exercise]:
    """The first five are under the baseline, the PRP, and can be worked by hand."""
    solution = comparison.baseline
    scenario, ranking = solution.scenario, comparison.policy.scenario.ranker
    start = outcome_of(scenario, first_instinct(scenario))
    chosen = answer_key.who_offers(scenario, answer_key.only(start.profile))
    misleading = answer_key.misleading(scenario)
    ideal = f" and have the ranker ignore {listed(misleading)}" if misleading else ""
    settling = Exercise(
        "Look for a stable outcome (an equilibrium), in which nobody gains by moving alone. What do readers get there?",
        partial(answer_key.equilibria, solution),
    )
    divisor = "the worst stable outcome's"
    if solution.pure.complete and not solution.pure.count:
        settling = Exercise(
            "A stable outcome (an equilibrium) is one in which nobody gains by moving alone. This market has none. "
            "Let one publisher at a time make its best move, until the moves go round in a circle.",
            partial(answer_key.circle, solution, start),
        )
    if solution.basis == "mixed" and solution.worst:  # which nobody can find by hand
        divisor = f"what readers get while publishers keep each other guessing, {percent(solution.worst.welfare)}"
    return [
        Exercise(
            f"Suppose the publishers choose like this. {chosen}. "
            "What is each publisher's payoff, and what is readers' satisfaction?",
            partial(answer_key.payoffs, scenario, start),
        ),
        Exercise(
            "Could any publisher earn more by changing its choice alone? If so, who gains most, and how?",
            partial(answer_key.best_moves, scenario, start),
        ),
        settling,
        Exercise(
            f"If you could tell every publisher what to offer{ideal}, how high could readers' satisfaction be?",
            partial(answer_key.optimum, solution),
        ),
        Exercise(
            f"The price of anarchy is that best value divided by {divisor}. What is it here?",
            partial(answer_key.price_of_anarchy, solution),
        ),
        Exercise(
            f"The ranker changes to {setting(ranking)}. {tip(ranking.name)} Predict: once publishers adapt, are "
            "readers better or worse off? Why? Then check in the dashboard.",
            partial(_prediction, comparison),
        ),
    ]


def worksheet(comparison: Comparison, with_key: bool) -> str:
    """One HTML page to print; the key starts a new sheet."""
    scenario = comparison.baseline.scenario
    demand = traffic(scenario, comparison.baseline.optimal_profile).demand
    shares = [f"{name} {number(share, 3)}" for name, share in zip(topic_labels(scenario), demand, strict=True)]
    return render(
        "worksheet",
        heading=heading(scenario),
        rules=rules(scenario),
        shares=listed(shares, len(shares)),
        tables=market_sheet.tables(scenario),
        legend=market_sheet.legend(scenario),
        arithmetic=market_sheet.arithmetic(scenario),
        exercises=exercises(comparison),
        credit=credit(scenario),
        with_key=with_key,
    )
