"""Page one of the brief, which a reader with no economics can follow alone."""

from dataclasses import dataclass
from string import ascii_uppercase

from gtrank.analysis.market.compare import Comparison, Effect, closures
from gtrank.analysis.policy.assessment import Assessment
from gtrank.analysis.policy.design import Minimums
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import mid_sentence
from gtrank.content.glossary import term
from gtrank.report.drawing.chart import BarRows, Chart, plain_bar, table
from gtrank.report.drawing.colours import GREY
from gtrank.report.drawing.words import percent
from gtrank.report.policy import advice_text, axis_text, plain_rules, policy_charts, policy_pictures, policy_text
from gtrank.report.policy.plain_rules import PLAIN
from gtrank.report.policy.verdict import Verdict, sides_in_words


@dataclass(frozen=True)
class FirstPage:
    """`answer` has three sentences, by their headings. `doubts` are what would change it."""

    sides: dict[str, str]
    answer: dict[str, str]
    chart: Chart | None
    options: Chart
    evidence: list[str]
    doubts: list[str]
    meanings: list[str]


def first_page(assessment: Assessment, verdict: Verdict) -> FirstPage:
    inquiry, comparison, advice = assessment.inquiry, assessment.comparison, assessment.advice
    before, after = inquiry.before, inquiry.after
    curve = policy_charts.with_after(assessment.curve, comparison)
    settings = [before, *(option.policy.scenario for option in assessment.options)]
    return FirstPage(
        sides=sides_in_words(inquiry, isolated, PLAIN),
        answer={
            "What the proposal does": verdict.finding,
            "How far to trust that": verdict.grade,
            _course(assessment): advice_text.headline(advice, before),
        },
        chart=_satisfaction(comparison.effect, comparison.is_too_close) if comparison.effect else None,
        options=_options(assessment),
        evidence=advice_text.reasons(advice),
        doubts=[*verdict.reasons, *([axis_text.finding(curve, before, after)] if curve.tips else [])],
        meanings=[*plain_rules.meanings(settings), *_minimums(inquiry.minimums)],
    )


def _course(assessment: Assessment) -> str:
    """The heading of the advice, which says whether it is the proposal."""
    advice = assessment.advice
    if advice.kind == "keep":
        return "What to do: change nothing"
    for letter, option in zip(ascii_uppercase, assessment.options, strict=False):
        if advice.picks(option.policy.scenario):
            is_proposed = advice.picks(assessment.inquiry.after)
            return f"What to do: option {letter}, {'' if is_proposed else 'in place of '}the proposal"
    return "What to do"


def _satisfaction(effect: Effect, is_too_close: bool) -> Chart:
    ends = {"Before": effect.before, "After, at first": effect.unadapted, "Once publishers adapt": effect.after}
    rows = []
    for label, end in ends.items():
        hue = GREY if is_too_close else policy_pictures.HUES[policy_text.direction(effect.before.welfare, end.welfare)]
        rows.append((label, [plain_bar(0, end.welfare, hue, percent(end.welfare))]))
    columns = {"Stage": list(ends), "Welfare": [end.welfare for end in ends.values()]}
    bars = BarRows(rows, 0, 1, "Readers' satisfaction, from 0 to 100%.")
    return Chart(policy_text.mechanism(effect, is_too_close), bars, columns)


def _options(assessment: Assessment) -> Chart:
    found, before = assessment.options, assessment.comparison.baseline.worst
    settings = [option.policy.scenario for option in found]

    def row(option: Comparison) -> tuple[str, ...]:
        marks = ["Before"] if option.is_vacuous else []
        marks += policy_pictures.marks(option, assessment.inquiry.after, assessment.advice)
        name = " · ".join((policy_pictures.option_name(option.policy, settings, isolated, PLAIN), *marks))
        if (worst := option.policy.worst) is None:
            return name, "–", "–", "–"
        return name, percent(worst.welfare), policy_pictures.lasting_change(option), str(len(closures(before, worst)))

    rows = policy_pictures.lettered(map(row, found))
    if before and not any(option.is_vacuous for option in found):
        rows.insert(0, ("Before: change nothing", percent(before.welfare), "no change", "0"))
    header = ("Option", "Satisfaction", "Against Before", "Closures")
    return table("The options, once publishers adapt", header, rows)


def _minimums(minimums: Minimums) -> list[str]:
    """Those that the advice must meet, and what each measures."""
    told = advice_text.minimums(minimums)
    notes = [f"The advice must have {told}."] if told else []
    for name in (name for name, minimum in vars(minimums).items() if minimum):
        rest, key = ("100% less ", "exposure_gap") if name == "fairness" else ("", name)
        notes.append(f"{name.capitalize()} is {rest}{mid_sentence(term(key).help)}")
    return notes
