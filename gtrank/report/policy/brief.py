"""The policy brief, as one self-contained HTML page whose first printed page stands alone."""

from markupsafe import Markup

from gtrank.analysis.policy.assessment import Assessment
from gtrank.analysis.policy.axes import Menu
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.content.catalogue import presets
from gtrank.content.glossary import Term, term
from gtrank.content.provenance import credit, heading
from gtrank.files import links
from gtrank.files.policy_view import PolicyView
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.markup import grid, render
from gtrank.report.drawing.words import number, payoff
from gtrank.report.market import change_text
from gtrank.report.market.arrangement import arrangements
from gtrank.report.market.inputs import inputs_table, whole_rules
from gtrank.report.market.measures import SHORT
from gtrank.report.policy import advice_text, axis_text, check_pictures, policy_charts, policy_pictures, study_text
from gtrank.report.policy.first_page import first_page
from gtrank.report.policy.plain_rules import FREE_DETECTION
from gtrank.report.policy.verdict import settings_line, sides_in_words, verdict

_MOST_TOPICS_DRAWN, _MOST_PUBLISHERS_DRAWN = 5, 12
_MOST_COLUMNS, _MOST_ROWS = 8, 25  # of a table of inputs that prints legibly
_LONGEST_PRINTED_LINK = 1500


def _pictures(assessment: Assessment) -> dict[str, Chart]:
    inquiry, comparison, study = assessment.inquiry, assessment.comparison, assessment.checks.study
    after, effect = inquiry.after, comparison.effect
    pictures = policy_pictures.of_comparison(comparison) | {
        "options": policy_pictures.options(assessment.options, after, assessment.advice),
        "nearby": check_pictures.outcome_shares(study.nearby, "Nearby"),
        "assumptions": check_pictures.assumptions(comparison, assessment.checks.variants),
    }
    if study.unrelated:
        pictures["unrelated"] = check_pictures.outcome_shares(study.unrelated, "Unrelated")
    if not isinstance(inquiry.axis, Menu):
        curve = policy_charts.with_after(assessment.curve, comparison)
        pictures["curve"] = policy_charts.curve_chart(curve, comparison)
    if assessment.curve.tips:
        pictures["tips"] = check_pictures.tips(assessment.curve, inquiry.before, after)
    if assessment.advice.finalists:
        pictures["finalists"] = check_pictures.finalists(assessment.advice, inquiry.before)
    is_small = len(after.topics) <= _MOST_TOPICS_DRAWN and len(after.publishers) <= _MOST_PUBLISHERS_DRAWN
    if effect and is_small and not (effect.before.strategies or effect.after.strategies):
        sides = ("Before", inquiry.before, effect.before.profile), ("After", after, effect.after.profile)
        pictures["arrangements"] = arrangements("Who offers what, and who gets the readers", *sides)
    return pictures


def _inputs(scenario: Scenario) -> Markup | None:
    """Every number, where that prints legibly."""
    rows = sum(len(publisher.rows) for publisher in scenario.publishers)
    is_listed = any(isinstance(publisher.cost, tuple) for publisher in scenario.publishers)
    fits = len(scenario.topics) * (1 + is_listed) <= _MOST_COLUMNS and rows <= _MOST_ROWS
    return inputs_table(scenario) if fits else None


def _largest(assessment: Assessment) -> Markup:
    """The publishers with the most traffic before, and what each is best at."""
    scenario, before = assessment.inquiry.after, assessment.comparison.baseline.worst
    sizes = before.exposure if before else [sum(publisher.best) for publisher in scenario.publishers]
    rows = []
    for i in sorted(range(len(sizes)), key=lambda i: -sizes[i])[: policy_pictures.MOST_BARS]:
        publisher = scenario.publishers[i]
        strongest = sorted(zip(publisher.best, scenario.topic_names, strict=True), key=lambda pair: -pair[0])[:3]
        costs = " to ".join(dict.fromkeys(map(payoff, (min(publisher.costs), max(publisher.costs)))))
        topics = listed(f"{isolated(name)} ({number(quality)})" for quality, name in strongest)
        rows.append((isolated(publisher.name), topics, costs))
    return grid(("Publisher", "Strongest topics (quality)", "Cost (readers in 100)"), rows)


def _levers(assessment: Assessment) -> list[Term]:
    """Each side's ranker, and the levers that are on."""
    both = assessment.inquiry.before, assessment.inquiry.after
    keys = ["prp" if side.ranker.is_prp else side.ranker.name for side in both]
    if (pick := assessment.advice.pick) and not pick.scenario.ranker.is_prp:
        keys.append(pick.scenario.ranker.name)
    keys += ["reward"] if both[0].reward != both[1].reward else []
    keys += ["boost"] if any(side.has_boosts for side in both) else []
    keys += ["fidelity", "credit"] if any(side.answer.share for side in both) else []
    keys += ["tactics", "effort"] if both[1].tactics else []
    keys += ["detection"] if both[1].has_appeal else []
    return [term(key) for key in dict.fromkeys(keys)]


def brief(assessment: Assessment, view: PolicyView, address: str = links.LOCAL_ADDRESS) -> str:
    """`view` holds the settings that made the assessment, and `address` is where the dashboard runs: for the link."""
    inquiry, comparison, advice = assessment.inquiry, assessment.comparison, assessment.advice
    before, after, study = inquiry.before, inquiry.after, assessment.checks.study
    link = links.link(address, "policy", after, view.model_copy(update={"view": "brief"}))
    given = inquiry.question.withdrawn(after, inquiry.favoured)
    example = next((preset for preset in presets().values() if preset.has_the_market_of(given)), None)
    found = verdict(comparison, assessment.checks, inquiry.minimums)
    return render(
        "brief",
        heading=heading(after),
        size=f"{counted(len(after.publishers), 'publisher')}, {counted(len(after.topics), 'topic')}",
        is_invented=bool(example and not example.credit),
        question=inquiry.question.title,
        first=first_page(assessment, found),
        sides=sides_in_words(inquiry),
        settings=settings_line(inquiry),
        hints=found.hints,
        exact=comparison.exact,
        assumed=study_text.assumed(after, assessment.checks.variants),
        movers="" if comparison.is_vacuous else change_text.of_comparison(comparison),
        tipping=axis_text.finding(policy_charts.with_after(assessment.curve, comparison), before, after),
        curve_method=axis_text.method(assessment.curve),
        design_method=advice_text.method(advice, after),
        driver=study_text.driver(study.nearby),
        study_basis=study_text.basis(study),
        pictures=_pictures(assessment),
        inputs=_inputs(after),
        largest=_largest(assessment),
        rules=whole_rules(after),
        has_list=len(after.attention) > 1 or len(before.attention) > 1,
        has_costs=after.has_costs,
        has_tactics=bool(after.tactics),
        has_gaming=after.has_appeal,
        free_detection=FREE_DETECTION,
        has_answers=bool(after.answer.share or before.answer.share),
        terms=[*_levers(assessment), *map(term, ("equilibrium", "noise", "exposure", *SHORT))],
        credit=credit(after),
        link=link,
        is_link_printed=len(link or "") <= _LONGEST_PRINTED_LINK,
    )
