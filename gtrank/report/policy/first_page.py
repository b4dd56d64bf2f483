"""Page one of the brief, which a reader with no economics can follow alone."""

from dataclasses import dataclass

import numpy as np

from gtrank.analysis.market.compare import Comparison, Direction, closures
from gtrank.analysis.market.outcome import NOTICEABLE
from gtrank.analysis.policy.assessment import Assessment
from gtrank.analysis.policy.design import Minimums
from gtrank.analysis.policy.study import Trial
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed, mid_sentence
from gtrank.content.glossary import term
from gtrank.report.drawing.chart import BarRows, Chart, plain_bar, table
from gtrank.report.drawing.words import exact_percent, percent, signed, whole
from gtrank.report.policy import advice_text, plain_rules, policy_pictures, policy_text, study_text, tactic_use
from gtrank.report.policy.plain_rules import FREE_DETECTION, PLAIN
from gtrank.report.policy.verdict import Verdict, sides_in_words

_RESULTS: dict[Direction, str] = {"better": "gain", "worse": "loss"}
Choices = dict[str, tuple[Comparison, Trial]]  # by name: each against Before, and its reruns


@dataclass(frozen=True)
class FirstPage:
    """`answer` has three sentences, by their headings. `doubts` are what would change it."""

    sides: dict[str, str]
    answer: dict[str, str]
    reruns: str
    options: Chart
    chart: Chart
    tactics: list[str]
    evidence: list[str]
    doubts: list[str]
    meanings: list[str]


def first_page(assessment: Assessment, verdict: Verdict) -> FirstPage:
    inquiry, comparison, advice = assessment.inquiry, assessment.comparison, assessment.advice
    choices: Choices = {"Proposal": (comparison, assessment.checks.study.nearby)}
    course, evidence, doubts = "", [], []
    if advice.kind == "keep":
        course = ": change nothing"
    elif advice.option and advice.test:
        pick, doubts = advice.option.policy, advice_text.overturned(advice)
        if advice.before and pick.worst:
            evidence = policy_text.losses(pick.scenario, advice.before, pick.worst)
        if advice.picks(inquiry.after):
            course, doubts = ": adopt the proposal", []  # the verdict's reasons say what would overturn it
        else:
            course, choices["Advice"] = ": adopt this advice, not the proposal", (advice.option, advice.test.nearby)
            doubts = [*_for_the_proposal(choices), *doubts]
        evidence.insert(0, advice_text.why(advice))
        course = "" if advice.kind == "untested" else course
    settings = [inquiry.before, *(option.policy.scenario for option, _ in choices.values())]
    effect = None if comparison.is_vacuous else comparison.effect
    tactics = [tactic_use.sentence(inquiry.after, effect)] if effect else []
    tactics.append(tactic_use.by_pay_instead(comparison, assessment.options))
    if len({setting.detection for setting in settings}) > 1:
        doubts.insert(0, FREE_DETECTION)
    reruns = counted(assessment.checks.study.plan.markets, "rerun")
    return FirstPage(
        sides=sides_in_words(inquiry, isolated, PLAIN),
        answer={
            "What the proposal does": verdict.finding,
            "How far to trust that": verdict.grade,
            f"What to do{course}": advice_text.headline(advice, inquiry.before),
        },
        reruns=f"The market's numbers may be wrong, so the model made {reruns}, with each number up to "
        f"{exact_percent(inquiry.uncertainty)} off and the same assumptions. Gains and losses are against "
        "today's rules.",
        options=_options(choices),
        chart=_reruns(choices),
        tactics=list(filter(None, tactics)),
        evidence=evidence,
        doubts=[
            *doubts,
            *(reason for reason in verdict.reasons if reason != study_text.nearby(assessment.checks.study)),
        ],
        meanings=[*plain_rules.meanings(settings), *_minimums(inquiry.minimums)],
    )


def _for_the_proposal(choices: Choices) -> list[str]:
    """When the proposal would serve readers better than the advice."""
    (proposal, bold), (advised, careful) = choices.values()
    notes, ours, theirs = [], advised.policy.worst, proposal.policy.worst
    if ours and theirs and not proposal.is_too_close and theirs.welfare >= ours.welfare + NOTICEABLE:
        notes.append("If you are sure of the numbers as given, the proposal serves readers better than the advice.")
    if bold.mean is not None and careful.mean is not None and bold.mean >= careful.mean + NOTICEABLE:
        risk = study_text.how_often(bold.shares["worse"])
        notes.append(f"If only the average matters, the proposal beats the advice, though it brings a loss in {risk}.")
    return notes


def _reruns(choices: Choices) -> Chart:
    shares = {
        f"{name}: {word}": (trial.shares[way].share, policy_pictures.HUES[way])
        for name, (_, trial) in choices.items()
        for way, word in _RESULTS.items()
    }
    rows = [(label, [plain_bar(0, share, hue, whole(share))]) for label, (share, hue) in shares.items()]
    bars = BarRows(rows, 0, 1, _other_reruns(choices))
    columns = {"Result": list(shares), "Share": [share for share, _ in shares.values()]}
    return Chart("In what share of the reruns readers gain, or lose", bars, columns)


def _other_reruns(choices: Choices) -> str:
    """Those with neither a gain nor a loss."""
    told = []
    for name, (_, trial) in choices.items():
        others = (trial.shares["same"], "makes no difference"), (trial.shares["undecided"], "has no known result")
        if parts := [f"{words} in {whole(share.share)}" for share, words in others if share.count]:
            told.append(f"The {name.lower()} {listed(parts)}.")
    return " ".join(told) or "Every rerun is a gain or a loss."


def _options(choices: Choices) -> Chart:
    today = choices["Proposal"][0].baseline
    level = percent(today.worst.welfare) if today.worst else "–"
    rows = [(f"Today{policy_pictures.search_note(today)}", level, "0" if today.worst else "–", "–", "–")]
    for name, (option, trial) in choices.items():
        given, reruns = ("–", "–"), ("–", "–")
        if worst := option.policy.worst:
            level = f"{percent(worst.welfare)} ({policy_pictures.lasting_change(option)})"
            given = level.removesuffix(" (–)"), str(len(closures(today.worst, worst)))
        if trial.mean is not None:
            reruns = signed(trial.mean), signed(float(np.nanmin(trial.changes)))
        rows.append((name + policy_pictures.search_note(option.policy), *given, *reruns))
    header = ("Option", "Satisfaction, numbers as given", "Closures", "Average rerun", "Worst rerun")
    return table("The choice, once publishers adapt", header, rows)


def _minimums(minimums: Minimums) -> list[str]:
    """Those that the advice must meet, and what each measures."""
    told = advice_text.minimums(minimums)
    notes = [f"The advice must have {told}."] if told else []
    for name in (name for name, minimum in vars(minimums).items() if minimum):
        rest, key = ("100% less ", "exposure_gap") if name == "fairness" else ("", name)
        notes.append(f"{name.capitalize()} is {rest}{mid_sentence(term(key).help)}")
    return notes
