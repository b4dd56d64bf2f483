"""What publishers earn and spend, and the part that the platform's own answer plays."""

from collections.abc import Collection
from statistics import fmean

from gtrank.analysis.market.change import FEW
from gtrank.analysis.market.learning import averaged
from gtrank.analysis.market.outcome import Outcome
from gtrank.analysis.market.tactics import played
from gtrank.analysis.market.traffic import answer_part, spending
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.content.glossary import term, tip
from gtrank.files.csv_export import by_column
from gtrank.model.documents import is_out
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import Chart, Table, leading
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import number, payoff, payoff_unit, percent, points
from gtrank.report.market import choices
from gtrank.report.parts import Figure


def are_telling(scenario: Scenario) -> bool:
    """Whether a table of the publishers says more than the pictures do."""
    return scenario.has_costs or scenario.answer.share > 0 or len(scenario.publishers) > FEW


def _has_spending(scenario: Scenario) -> bool:
    return scenario.has_costs or any(tactic.cost > 0 for tactic in scenario.tactics)


def staying_out(outcome: Outcome) -> str:
    """ "2 of 5"; in a mixed equilibrium, the average."""
    return f"{number(round(sum(outcome.out), 2))} of {len(outcome.out)}"


def figures(scenario: Scenario, *sample: Outcome) -> list[Figure]:
    """What belongs beside welfare once there are costs, tactics or answers. Several outcomes are averaged."""
    found: dict[str, str] = {}
    if (outcome := averaged(sample)) is None:
        return []
    if _has_spending(scenario):
        found["profit"] = f"{payoff(outcome.profit)} in 100"
    if scenario.has_costs:
        found["exit"] = staying_out(outcome)
    if scenario.tactics:
        spent = zip(("effort", "wasted_effort"), played(scenario, sample).effort, strict=True)
        found |= {key: f"{payoff(sum(amounts))} in 100" for key, amounts in spent}
    if scenario.answer.share:
        answered = fmean(answer_part(scenario, each) for each in sample)
        found |= {"answer_part": points(answered), "clicks": percent(sum(outcome.clicks))}
    if scenario.answer.share * scenario.answer.credit:
        found["credit"] = percent(sum(outcome.credit))
    return [Figure(term(key).name, value, tip(key)) for key, value in found.items()]


def columns(scenario: Scenario, outcome: Outcome) -> dict[str, list[float]]:
    """Each publisher's traffic and money, in the columns that the levers call for."""
    found = {"Traffic": list(outcome.exposure)}
    if scenario.answer.share:
        found = {"Clicks": list(outcome.clicks), "Credit": list(outcome.credit)}
    if _has_spending(scenario):
        spent = spending(scenario, outcome)
        found |= {"Earnings": [pay + cost for pay, cost in zip(outcome.payoff, spent, strict=True)], "Cost": spent}
    return found | {"Payoff": list(outcome.payoff)}


def table(scenario: Scenario, outcome: Outcome, found: Collection[int] = ()) -> Chart:
    numbers, is_mixed = columns(scenario, outcome), bool(outcome.strategies)
    forms = [percent if name in ("Traffic", "Clicks", "Credit") else payoff for name in numbers]
    typed, drawn = [], []
    for i, (name, *values) in enumerate(zip(scenario.publisher_names, *numbers.values(), strict=True)):
        draws = outcome.strategies is not None and max(outcome.strategies[i]) < 1
        typed.append((name, "Drawn at random" if draws else outcome.choices[i], *values))
        page = "Drawn at random" if draws else choices.page(scenario, i, outcome.profile[i])
        drawn.append((isolated(name), page, *(form(value) for form, value in zip(forms, values, strict=True))))
    header = ("Publisher", "Page", *numbers)
    title = "What each publisher offers and gets" + (", on average" if is_mixed else "")
    if scenario.has_costs and not is_mixed:
        active = round(len(drawn) - sum(outcome.out))
        title += f": {counted(active, 'is', 'are')} in the market" if active else ": all stay out"
    title += f". Payoffs{' and costs' if _has_spending(scenario) else ''} are {payoff_unit(scenario.reward)}"
    return Chart(title, Table(header, *leading(drawn, outcome.exposure, found)), by_column(header, typed))


def of_publisher(scenario: Scenario, outcome: Outcome, publisher: int) -> str:
    """One publisher in one arrangement, with every topic that it covers."""
    name, choice = publisher_labels(scenario)[publisher], outcome.profile[publisher]
    if is_out(scenario, publisher, choice):
        return f"{name} stays out, for a payoff of 0."
    topics = choices.covered(scenario, publisher, choice)
    offer = f"covers {listed(map(isolated, topics), len(topics))}"
    if scenario.publishers[publisher].items:
        offer = f"offers {choices.document(scenario, publisher, choice)}"
    offer = choices.together(offer, choices.ways_taken(scenario, publisher, choice))
    cost = spending(scenario, outcome)[publisher]
    after_cost = f" after a cost of {payoff(cost)}" if cost > 0 else ""
    return (
        f"{name} {offer}. Its traffic is {percent(outcome.exposure[publisher])} of readers, and its payoff "
        f"{payoff(outcome.payoff[publisher], scenario.reward)}{after_cost}."
    )
