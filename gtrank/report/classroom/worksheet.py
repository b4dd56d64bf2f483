"""A printable worksheet on a scenario, and its answer key."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gtrank.analysis.market.compare import Comparison
from gtrank.analysis.market.outcome import outcome_of
from gtrank.analysis.market.play import first_instinct
from gtrank.analysis.market.traffic import traffic
from gtrank.basics.wording import listed
from gtrank.content.glossary import tip
from gtrank.content.provenance import credit, heading
from gtrank.report.classroom import answer_key, market_sheet
from gtrank.report.classroom.answer_key import Answer
from gtrank.report.drawing.markup import render
from gtrank.report.drawing.names import topic_labels
from gtrank.report.drawing.words import number, setting
from gtrank.report.market.inputs import EXACT, rules
from gtrank.report.policy import policy_text


@dataclass(frozen=True)
class Exercise:
    """Its answer is worked out only for the key."""

    question: str
    answer: Callable[[], Answer]


def _prediction(comparison: Comparison) -> Answer:
    finding = policy_text.finding(comparison, phrasing=EXACT)
    text = " ".join((finding, *policy_text.qualifications(comparison, by_rules=True)))
    if not comparison.policy.outcome:
        return Answer(text)
    after = answer_key.equilibria(comparison.policy)
    return Answer(f"{text} {after.text}", after.lines)


def exercises(comparison: Comparison) -> list[Exercise]:
    """The first five are under the baseline, the PRP, and can be worked by hand."""
    solution = comparison.baseline
    scenario, ranking = solution.scenario, comparison.policy.scenario.ranker
    start = outcome_of(scenario, first_instinct(scenario))
    chosen = answer_key.who_offers(scenario, answer_key.only(start.profile))
    unboosted = " and drop the boosts" if scenario.has_boosts else ""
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
        Exercise(
            "Look for a stable outcome (an equilibrium), in which nobody gains by moving alone. "
            "What do readers get there?",
            partial(answer_key.equilibria, solution),
        ),
        Exercise(
            f"If you could tell every publisher what to offer{unboosted}, how high could readers' satisfaction be?",
            partial(answer_key.optimum, solution),
        ),
        Exercise(
            "The price of anarchy is that best value divided by the worst stable outcome's. What is it here?",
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
