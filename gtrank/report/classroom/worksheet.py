"""A printable worksheet on a scenario, and its answer key."""

from dataclasses import dataclass

from markupsafe import Markup

from gtrank import __version__
from gtrank.analysis.market.compare import Comparison
from gtrank.analysis.market.outcome import Outcome, moves, outcome_of
from gtrank.analysis.market.play import first_instinct
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.market.traffic import traffic
from gtrank.basics.user_text import isolated
from gtrank.content.glossary import tip
from gtrank.content.provenance import credit, heading
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.markup import render, stylesheet
from gtrank.report.drawing.names import publisher_labels, topic_labels
from gtrank.report.drawing.words import anarchy, listed, number, percent, setting
from gtrank.report.market import market_text
from gtrank.report.market.inputs import inputs_table, rules
from gtrank.report.policy import policy_text

_MOST_ANSWERS = 6


@dataclass(frozen=True)
class Exercise:
    question: str
    answer: str


def _who(scenario: Scenario, choices: tuple[str, ...], idle: tuple[bool, ...] = ()) -> str:
    pairs = zip(publisher_labels(scenario), map(isolated, choices), idle or (False,) * len(choices), strict=True)
    return "; ".join(
        f"{name}: {'anywhere that it loses, such as ' + choice if is_idle else choice}"
        for name, choice, is_idle in pairs
    )


def _sum(scenario: Scenario, outcome: Outcome) -> str:
    demand = traffic(scenario, outcome.profile).demand
    terms = " + ".join(
        f"{number(share, 3)} × {number(quality, 3)}" for share, quality in zip(demand, outcome.by_topic, strict=True)
    )
    return f"{terms} = {percent(outcome.welfare)}"


def _equilibria(solution: Solution) -> str:
    groups = solution.pure.groups
    shown = " ".join(
        f"({number}) {_who(solution.scenario, group.choices, group.idle)}: {percent(group.welfare)}."
        for number, group in enumerate(groups[:_MOST_ANSWERS], 1)
    )
    more = " Check any other on the Equilibria page." * (len(groups) > _MOST_ANSWERS or not solution.pure.complete)
    return f"{market_text.census(solution)} {shown}{more}".strip()


def exercises(comparison: Comparison) -> list[Exercise]:
    """The first five are under the baseline, the PRP, and can be worked by hand."""
    solution = comparison.baseline
    scenario, ranking = solution.scenario, comparison.policy.scenario.ranker
    start, best = (outcome_of(scenario, profile) for profile in (first_instinct(scenario), solution.optimal_profile))
    payoffs = listed(f"{name} {pay:.3f}" for name, pay in zip(publisher_labels(scenario), start.payoff, strict=True))
    price = "It has no value here, since no equilibrium is known that gives readers anything."
    if (worst := solution.worst) and solution.leading.price_of_anarchy:
        price = f"{solution.optimum:.3f} ÷ {worst.welfare:.3f}, which is {anarchy(solution.leading)}"
        price += ", using a mixed equilibrium, since none is pure." if solution.basis == "mixed" else "."
    after = comparison.policy.outcome
    return [
        Exercise(
            f"Suppose the publishers choose like this. {_who(scenario, start.choices)}. "
            "What is each publisher's payoff, and what is readers' satisfaction?",
            f"Payoffs: {payoffs}. Satisfaction: {_sum(scenario, start)}.",
        ),
        Exercise(
            "Could any publisher earn more by changing its choice alone? If so, who gains most, and how?",
            market_text.who_moves(scenario, moves(scenario, start.profile)),
        ),
        Exercise(
            "Look for an equilibrium: an arrangement in which nobody gains by moving alone. What do readers get there?",
            _equilibria(solution),
        ),
        Exercise(
            "If you could tell every publisher what to offer, how high could readers' satisfaction be?",
            f"{_sum(scenario, best)}. One way: {_who(scenario, best.choices)}.",
        ),
        Exercise("The price of anarchy is that best value divided by the worst equilibrium's. What is it here?", price),
        Exercise(
            f"The ranker changes to {setting(ranking)}. {tip(ranking.name)} Predict: once publishers adapt, are "
            "readers better or worse off? Why? Then check in the dashboard.",
            " ".join((policy_text.finding(comparison), *policy_text.qualifications(comparison)))
            + (f" The arrangement is then: {_who(scenario, after.choices)}." if after else ""),
        ),
    ]


def worksheet(comparison: Comparison, with_key: bool) -> str:
    """One HTML page to print; the key starts a new sheet."""
    scenario = comparison.baseline.scenario
    demand = traffic(scenario, comparison.baseline.optimal_profile).demand
    return render(
        "worksheet",
        style=Markup(stylesheet()),
        heading=heading(scenario),
        reward=scenario.reward,
        rules=rules(scenario),
        shares=listed(f"{name} {number(share, 3)}" for name, share in zip(topic_labels(scenario), demand, strict=True)),
        inputs=inputs_table(scenario),
        exercises=exercises(comparison),
        credit=credit(scenario),
        with_key=with_key,
        version=__version__,
    )
