"""The workbook: the market, its rules and question, the verdict, and the numbers behind every picture of the brief."""

from gtrank.analysis.policy.assessment import Assessment
from gtrank.basics.version import __version__
from gtrank.content.provenance import credit
from gtrank.files.csv_export import Columns
from gtrank.files.question_rows import question_rows
from gtrank.files.workbook import Sheet, write_workbook
from gtrank.report.market.inputs import whole_rules
from gtrank.report.policy import (
    advice_text,
    axis_text,
    check_pictures,
    policy_charts,
    policy_pictures,
    study_text,
    tactic_use,
)
from gtrank.report.policy.plain_rules import FREE_DETECTION
from gtrank.report.policy.verdict import settings, sides_in_words, verdict

_AGAIN = (
    "Open this file in gtrank to ask the same again. You may first edit the sheets Market and Rules, which hold After "
    'and the question. Before is After with the rules in the rows "Before: ..." changed. No other sheet is read.'
)


def _summary(assessment: Assessment) -> Sheet:
    inquiry, advice, study = assessment.inquiry, assessment.advice, assessment.checks.study
    curve = policy_charts.with_after(assessment.curve, assessment.comparison)
    found = verdict(assessment.comparison, assessment.checks, inquiry.minimums, str)
    effect, is_detected = assessment.comparison.effect, inquiry.before.detection != inquiry.after.detection
    rows = [
        ("Question", inquiry.question.title),
        ("Finding", found.finding),
        ("Verdict", found.grade),
        *(("Why", reason) for reason in (*found.reasons, *found.hints)),
        ("Tactics", tactic_use.sentence(inquiry.after, effect, str) if effect else ""),
        ("Another way", tactic_use.by_pay_instead(assessment.comparison, assessment.options)),
        ("Left out", FREE_DETECTION if is_detected else ""),
        ("Tipping points", axis_text.finding(curve, inquiry.before, inquiry.after, str)),
        ("Advice", advice_text.headline(advice, inquiry.before, str)),
        *(("Why", reason) for reason in advice_text.reasons(advice, str)),
        *sides_in_words(inquiry, str).items(),
        *settings(inquiry, str).items(),
        ("All of Before's rules", whole_rules(inquiry.before, str)),
        ("All of After's rules", whole_rules(inquiry.after, str)),
        ("Design", advice_text.method(advice, inquiry.after, str)),
        ("Simulation", f"{study_text.basis(study, str)} {study_text.driver(study.nearby, str)}"),
        ("Assumptions", study_text.assumed(inquiry.after, assessment.checks.variants)),
        ("Data", credit(inquiry.after)),
        ("Version", f"gtrank {__version__}"),
        ("To use again", _AGAIN),
    ]
    return [("Item", "Text"), *(row for row in rows if row[1])]


def workbook(assessment: Assessment) -> bytes:
    inquiry, comparison, study = assessment.inquiry, assessment.comparison, assessment.checks.study
    before, after = inquiry.before, inquiry.after
    tables: dict[str, Columns] = {
        key.capitalize(): picture.columns for key, picture in policy_pictures.of_comparison(comparison).items()
    }
    if comparison.effect:
        tables["Publishers"] = policy_pictures.everyone(after, comparison.effect).columns
    tables["Options"] = policy_pictures.options(assessment.options, after, assessment.advice).columns
    tables["Curve"] = policy_charts.curve_columns(policy_charts.with_after(assessment.curve, comparison))
    tables["Tipping points"] = check_pictures.tips(assessment.curve, before, after).columns
    tables["Assumptions"] = check_pictures.assumptions(comparison, assessment.checks.variants).columns
    for family, trial in (("Nearby", study.nearby), ("Unrelated", study.unrelated)):
        if trial:
            tables[f"{family} markets"] = check_pictures.outcome_shares(trial, family).columns
    if assessment.advice.finalists:
        tables["Finalists"] = check_pictures.finalists(assessment.advice, before).columns
    sheets = {name: [list(columns), *zip(*columns.values(), strict=True)] for name, columns in tables.items()}
    return write_workbook(after, {"Summary": _summary(assessment), **sheets}, question_rows(inquiry))
