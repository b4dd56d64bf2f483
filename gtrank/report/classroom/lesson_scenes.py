"""The sentence and the pictures that follow a step's control."""

from dataclasses import replace

from gtrank.analysis.market.outcome import Outcome, movers, moves, outcome_of
from gtrank.analysis.market.traffic import edit_effects
from gtrank.content.glossary import tip
from gtrank.model.documents import is_out
from gtrank.model.measures import EDIT
from gtrank.model.scenario import Scenario
from gtrank.report.classroom.lesson_facts import Facts
from gtrank.report.classroom.lessons import Stage
from gtrank.report.classroom.market_sheet import can_pay
from gtrank.report.drawing.chart import BarRows, Chart, named_table, plain_bar
from gtrank.report.drawing.colours import BLUE, GREY, ORANGE
from gtrank.report.drawing.names import Naming, publisher_labels
from gtrank.report.drawing.words import difference, payoff, payoff_unit, percent, signed, whole
from gtrank.report.market import curves, market_pictures, market_text, tactics
from gtrank.report.market.arrangement import beside_the_best
from gtrank.report.market.choices import page
from gtrank.report.market.dynamics import what_changed

Scene = tuple[str, *tuple[Chart, ...]]
_MOST_ROWS = 8


def scene(current: Stage, facts: Facts) -> Scene:
    """A step that shows the `curve` has no picture."""
    scenario, outcome, show = facts.scenario, facts.outcome, current.step.show
    if show == "ab_test":
        return _ab_test(current.at(current.adjustment.start), facts)
    if show == "exposure":
        return market_text.fairness(scenario, outcome), market_pictures.exposure_bars(scenario, outcome)
    if show == "bands":
        topic = scenario.topic_names.index(current.step.topic)
        return market_text.fairness(scenario, outcome), market_pictures.shapley_bands(scenario, outcome.profile, topic)
    if show == "edits":
        effects = edit_effects(scenario, outcome.profile, EDIT)
        return market_text.fragility(scenario, effects, EDIT), market_pictures.edit_bars(scenario, effects)
    if show == "tactics" and scenario.tactics:  # a tactic control may have taken the only one away
        sample = (outcome,)
        pictures = tactics.use_bars(facts.solution, sample), tactics.effort_bars(scenario, sample)
        return tactics.story(facts.solution, sample, facts.solution_without_tactics), *filter(None, pictures)
    if facts.arrangement:
        found = moves(scenario, facts.arrangement)
        if show == "offers" and (who := current.adjustment.mover) is not None:
            return _earnings(scenario, outcome, who), market_pictures.offer_bars(scenario, found[who])
        sentence = market_text.who_moves(scenario, found)
    else:
        sentence = market_text.story(facts.solution, outcome)
    if show == "curve":
        return (sentence,)
    label = "This arrangement" if facts.arrangement else "One moment" if outcome.strategies else "What happens"
    return sentence, beside_the_best(facts.solution, outcome_of(scenario, outcome.profile), label)


def averages(current: Stage, facts: Facts) -> str:
    """How to read a step on which nobody settles; empty on any other."""
    if not facts.is_mixed:
        return ""
    moment = ", and the picture is one moment of it" if current.step.show in ("arrangement", "bands", "edits") else ""
    return f"The figures are averages in a mixed equilibrium{moment}."


def curve(facts: Facts) -> Chart:
    return curves.against_randomness(facts.curve, ["welfare"], facts.randomness, [facts.outcome.welfare])


def _earnings(scenario: Scenario, outcome: Outcome, who: int) -> str:
    name, offer = publisher_labels(scenario)[who], page(scenario, who, outcome.profile[who])
    if is_out(scenario, who, outcome.profile[who]):
        return f"{name} stays out, so it has no readers and no cost, for a payoff of 0."
    return (
        f"With {offer}, {name} wins {whole(outcome.exposure[who])} of all readers, for a "
        f"payoff of {payoff(outcome.payoff[who], scenario.reward)}"
        f"{' after its cost' if can_pay(scenario, who) else ''}."
    )


def _ab_test(start: Facts, now: Facts) -> Scene:
    """The start, the new rules with everyone where they were, and the new rules once publishers have adapted."""
    before, test, after = start.outcome, Facts(now.scenario, earlier=start).outcome, now.outcome
    seen, real = (signed(difference(before.welfare, case.welfare)) for case in (test, after))
    if now.scenario == start.scenario:
        sentence = f"Nothing has changed yet, and readers' satisfaction is {percent(before.welfare)}."
    elif before.strategies or after.strategies:
        sentence = "Publishers never settle on one side or both, so the figures are averages and the table one moment."
    elif moved := _adaptation(now.scenario, before if start.tactics == now.tactics else test, after):
        sentence = f"Once publishers adapt, {moved}."
    else:
        sentence = "No publisher moves, so the A/B test tells the whole story."
    cases = {"At the start": (before, GREY), "A/B test": (test, ORANGE), "Once publishers adapt": (after, BLUE)}
    rows = [
        (name, [plain_bar(0, case.welfare, hue, percent(case.welfare), case is test)])
        for name, (case, hue) in cases.items()
    ]
    html = BarRows(rows, 0, 1, f"Readers' satisfaction, from 0 to {whole(1)}. A/B test: {tip('ab_test')}")
    columns = {"Case": list(cases), "Welfare": [case.welfare for case, _ in cases.values()]}
    welfare = Chart(f"A/B test: {seen}. Once publishers adapt: {real}", html, columns)
    return sentence, welfare, _payoffs(start.scenario, now.scenario, before, test, after)


def _adaptation(scenario: Scenario, before: Outcome, after: Outcome) -> str:
    """Who does what. A publisher with no readers on either side is told of only if nobody else moves."""
    told = movers(before, after, ()) or range(len(after.profile))
    profile = tuple((after if i in told else before).profile[i] for i in range(len(after.profile)))
    return what_changed(scenario, before, replace(after, profile=profile))


def _payoffs(old: Scenario, new: Scenario, before: Outcome, test: Outcome, after: Outcome) -> Chart:
    everyone = range(len(new.publishers))
    by_change = sorted(everyone, key=lambda i: -round(abs(after.payoff[i] - before.payoff[i]), 9))

    def cell(scenario: Scenario, outcome: Outcome, i: int, write: Naming) -> str:
        offer = page(scenario, i, outcome.profile[i], write)
        pay = payoff(outcome.payoff[i], as_share=write is str)
        return offer if is_out(scenario, i, outcome.profile[i]) else f"{offer}: {pay}"

    def rows(write: Naming) -> list[tuple[str, ...]]:
        cases = ((old, before), (new, test), (new, after))
        return [
            (write(new.publisher_names[i]), *(cell(*case, i, write) for case in cases))
            for i in sorted(by_change[:_MOST_ROWS])
        ]

    is_cut = len(everyone) > _MOST_ROWS
    whose = f"the {_MOST_ROWS} publishers whose payoff changes most" if is_cut else "each publisher"
    title = f"The choice and payoff of {whose}, as {payoff_unit(new.reward)}"
    return named_table(title, ("Publisher", "At the start", "A/B test", "Adapted"), rows)
