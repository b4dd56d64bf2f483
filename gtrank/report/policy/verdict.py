"""The one verdict on a comparison, which the page, the brief and the workbook all print."""

from dataclasses import dataclass

from gtrank.analysis.market.compare import Comparison, rules_key
from gtrank.analysis.policy.assessment import Checks, Inquiry
from gtrank.analysis.policy.design import Floors
from gtrank.basics.user_text import isolated
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import exact_percent, listed, whole
from gtrank.report.policy import advice_text, policy_text, study_text
from gtrank.report.policy.axis_text import in_a_sentence

_HOLDS, _USUALLY = 0.8, 0.5  # for the lower end of the interval of the share of nearby markets that agree
_MOST_UNSETTLED = 0.2


@dataclass(frozen=True)
class Verdict:
    """`grade` says in one sentence how far the `finding` can be trusted, and `reasons` say why."""

    finding: str
    grade: str
    reasons: tuple[str, ...]


def verdict(comparison: Comparison, checks: Checks, floors: Floors, write: Naming = isolated) -> Verdict:
    """The weakest of three tests sets the grade: other numbers, other equilibria and other assumptions."""
    finding, effect = policy_text.finding(comparison, write), comparison.effect
    notes = policy_text.qualifications(comparison)
    notes += [advice_text.missed(floors, effect.after)] if effect else []
    if comparison.is_vacuous:
        return Verdict(finding, "There is no finding to test.", ())
    if effect is None:
        return Verdict(finding, "There is no finding to test.", (*notes, study_text.nearby(checks.study)))
    way, trial = policy_text.direction(effect.before.welfare, effect.after.welfare), checks.study.nearby
    agree, unsettled = trial.shares[way], trial.shares["undecided"].share
    doubts = [
        *["which equilibrium arises"] * policy_text.depends_on_equilibrium(comparison),
        *["the assumptions"] * bool(study_text.flips(checks.variants, way)),
    ]
    if agree.low <= _USUALLY and unsettled <= _MOST_UNSETTLED:
        grade = f"The finding is not safe: it is borne out in only {whole(agree.share)} of nearby markets"
        if agree.share > 2 / 3:
            grade = "The finding is not safe: too few nearby markets were tried to confirm it"
    elif doubts:
        grade = f"The finding depends on {listed(doubts)}"
    elif unsettled > _MOST_UNSETTLED:
        grade = "The finding could not be tested: too many nearby markets have no known equilibrium"
    else:
        grade = f"The finding {'holds up' if agree.low >= _HOLDS else 'usually holds'}"
        grade += ", as far as the search went" * bool(trial.partial or not comparison.exact)
    reasons = (study_text.nearby(checks.study), study_text.under_other_assumptions(checks.variants, way), *notes)
    return Verdict(finding, f"{grade}.", tuple(filter(None, reasons)))


def sides_in_words(inquiry: Inquiry, write: Naming = isolated) -> dict[str, str]:
    """What each side has alone, and what they share."""
    before, after = inquiry.before, inquiry.after
    if rules_key(before) == rules_key(after):
        return {"Before and After": policy_text.shared_rules(before, after, write)}
    old, new = policy_text.sides(before, after, write)
    told = {"Before": old, "After": new, "On both sides": policy_text.shared_rules(before, after, write)}
    return {label: text for label, text in told.items() if text}


def settings(inquiry: Inquiry, write: Naming = isolated) -> dict[str, str]:
    """Every other setting that shaped the verdict and the advice."""
    return {
        "The design may move": listed(in_a_sentence(axis, inquiry.after, write) for axis in inquiry.moved),
        "Floors": advice_text.floors(inquiry.floors) or "none",
        "Uncertainty": exact_percent(inquiry.uncertainty),
        "Seed": str(inquiry.seed),
    }


def settings_line(inquiry: Inquiry) -> str:
    return " ".join(f"{label}: {text}." for label, text in settings(inquiry).items())
