"""The one verdict on a comparison, which the page, the brief and the workbook all print."""

from dataclasses import dataclass

from gtrank.analysis.market.compare import Comparison, Direction, rules_key
from gtrank.analysis.policy.assessment import Checks, Inquiry
from gtrank.analysis.policy.assumptions import ANY_TOPICS
from gtrank.analysis.policy.design import Minimums
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.words import exact_percent, percent, whole
from gtrank.report.market.inputs import EXACT, Phrasing
from gtrank.report.policy import advice_text, policy_text, study_text
from gtrank.report.policy.axis_text import in_a_sentence

_HOLDS, _USUALLY = 0.8, 0.5  # for the lower end of the interval of the share of nearby markets that agree
_MOST_UNSETTLED = 0.2
_RERUNS = "reruns with slightly different numbers"
_ONE_CASE = "where publishers never settle, only one of the ways in which they may keep moving was measured"
_REMEDY = (
    "If the publishers with no readers do have some today, bring Before closer to that first: check the qualities and "
    "costs, or give both sides a list of results or some randomness."
)


@dataclass(frozen=True)
class Verdict:
    """`grade` says in one sentence how far the `finding` can be trusted, and `reasons` say why.

    `hints` tell whoever runs the analysis how to get a firmer one.
    """

    finding: str
    grade: str
    reasons: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()


def verdict(comparison: Comparison, checks: Checks, minimums: Minimums, write: Naming = isolated) -> Verdict:
    finding, effect = policy_text.headline(comparison, write), comparison.effect
    if comparison.is_vacuous:
        return Verdict(finding, "There is no finding to test.")
    reasons = [study_text.nearby(checks.study)]
    if effect is None:
        grade = "There is no finding to test"
    elif comparison.is_too_close:
        grade = "Do not quote a direction: a longer search could show either a gain or a loss"
    else:
        way = policy_text.direction(effect.before.welfare, effect.after.welfare)
        grade = _grade(comparison, checks, way)
        reasons.append(study_text.under_other_assumptions(checks.variants, way))
    reasons += policy_text.qualifications(comparison)
    reasons += [advice_text.missed(minimums, effect.after)] if effect else []
    hints = [_REMEDY if policy_text.far_from_working(comparison) else "", _where_exact(comparison, checks)]
    return Verdict(finding, f"{grade}.", tuple(filter(None, reasons)), tuple(filter(None, hints)))


def _grade(comparison: Comparison, checks: Checks, way: Direction) -> str:
    """The weakest of the tests sets it: other numbers, other equilibria, other assumptions, and the search itself."""
    trial = checks.study.nearby
    agree, unsettled = trial.shares[way], trial.shares["undecided"].share
    share = whole(agree.share) if agree.count else "none"
    borne_out = f"it is borne out in {share} of the {_RERUNS}"
    flips = study_text.flips(checks.variants, way)
    unless = f" not if {flips[0][0].assumption}" if flips else ""
    doubts = ["which stable outcome arises"] if policy_text.depends_on_equilibrium(comparison) else []
    doubts += ["the assumptions"] if flips else []
    if agree.low <= _USUALLY and unsettled <= _MOST_UNSETTLED:
        if agree.share > 2 / 3:
            return f"The finding is not safe: there were too few {_RERUNS} to confirm it"
        rarely = f"it is borne out in {'only ' * bool(agree.count)}{share} of the {_RERUNS}"
        return f"The finding is not safe: {rarely}{unless and f', and{unless}'}"
    if doubts:
        return f"The finding depends on {listed(doubts)}: {borne_out}{unless and f', but{unless}'}"
    if unsettled > _MOST_UNSETTLED:
        return f"The finding could not be tested: too many {_RERUNS} have no known stable outcome"
    if policy_text.far_from_working(comparison):
        return "The finding is not confirmed for a market in which most publishers have readers"
    if comparison.stopped_early:
        return "The finding is not confirmed: it depends on stable outcomes that the search may have missed"
    if not comparison.exact:
        return f"The finding is not fully confirmed: {borne_out}, but {_ONE_CASE}"
    places = [f"in {counted(trial.partial, 'rerun')}"] if trial.partial else []
    if cut := sum(not variant.complete for variant in checks.variants):
        places.append(f"under {counted(cut, 'other assumption')}")
    if places:
        return f"The finding is not fully confirmed: {borne_out}, but the test is incomplete {listed(places)}"
    return f"The finding {'holds up' if agree.low >= _HOLDS else 'usually holds'}: {borne_out}"


def _where_exact(comparison: Comparison, checks: Checks) -> str:
    ends = next((v.ends for v in checks.variants if v.assumption == ANY_TOPICS and v.complete), None)
    if not comparison.stopped_early or ends is None:
        return ""
    return (
        f"If {ANY_TOPICS}, the answer is exact: {percent(ends[0])} to {percent(ends[1])}. "
        "For that, choose “Any number of topics” as the kind of page, or --any-topics."
    )


def sides_in_words(inquiry: Inquiry, write: Naming = isolated, phrasing: Phrasing = EXACT) -> dict[str, str]:
    """What each side has alone, and what they share."""
    before, after = inquiry.before, inquiry.after
    if rules_key(before) == rules_key(after):
        return {"Before and After": policy_text.shared_rules(before, after, write, phrasing)}
    old, new = policy_text.sides(before, after, write, phrasing)
    told = {"Before": old, "After": new, "On both sides": policy_text.shared_rules(before, after, write, phrasing)}
    return {label: text for label, text in told.items() if text}


def settings(inquiry: Inquiry, write: Naming = isolated) -> dict[str, str]:
    """Every other setting that shaped the verdict and the advice."""
    return {
        "The design may move": listed(in_a_sentence(axis, inquiry.after, write) for axis in inquiry.moved),
        "Minimums": advice_text.minimums(inquiry.minimums) or "none",
        "Closures in the advice": "any" if inquiry.may_close_more else "no more than After's",
        "Uncertainty": exact_percent(inquiry.uncertainty),
        "Seed": str(inquiry.seed),
    }


def settings_line(inquiry: Inquiry) -> str:
    return " ".join(f"{label}: {text}." for label, text in settings(inquiry).items())
