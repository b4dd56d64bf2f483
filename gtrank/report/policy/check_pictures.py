"""Pictures of other markets, other assumptions, tipping points and the design's finalists."""

import math
from collections.abc import Sequence

from gtrank.analysis.market.compare import Comparison, closures
from gtrank.analysis.market.ranges import WelfareRange
from gtrank.analysis.policy.advice import LOSS_WEIGHT, Advice
from gtrank.analysis.policy.assumptions import Variant
from gtrank.analysis.policy.study import Study, Trial
from gtrank.analysis.policy.tipping import Curve, Tip
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.files.csv_export import by_column
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.chart import Bar, BarRows, Chart, Span, Table
from gtrank.report.drawing.colours import BLUE, ORANGE
from gtrank.report.drawing.names import Naming
from gtrank.report.drawing.plot import Axis, Dash, Layer, Line, Plot, Rule
from gtrank.report.drawing.words import capital, difference, percent, signed, whole
from gtrank.report.policy import axis_text, policy_text, study_text
from gtrank.report.policy.policy_pictures import HUES

OUTCOMES = {"better": "Readers gain", "same": "No difference", "worse": "Readers lose", "undecided": "Unsettled"}
_MOST_TIPS = 8


def outcome_shares(trial: Trial, family: str) -> Chart:
    shown = {name: share for name, share in trial.shares.items() if name != "undecided" or share.count}
    rows = []
    for name, share in shown.items():
        span = Span(0, share.share, HUES[name], name == "undecided")
        rows.append((OUTCOMES[name], [Bar([span], study_text.interval(share), (share.low, share.high))]))
    title = f"{family} markets"
    if trial.mean is not None:
        margin = "" if trial.margin is None else f" ± {trial.margin * 100:.1f}"
        title += f": {trial.mean * 100:+z.1f}{margin} points on average"
    columns = {"Outcome": [OUTCOMES[name] for name in shown]} | {
        field.capitalize(): [getattr(share, field) for share in shown.values()]
        for field in ("count", "share", "low", "high")
    }
    return Chart(title, BarRows(rows, 0, 1, "Share of markets, from 0 to 100%, with its 95% interval."), columns)


def spread(study: Study) -> Chart:
    """Every market's change, from the worst for readers to the best."""
    layers, rows = list[Layer]([Rule(y=0)]), []
    families: tuple[tuple[str, Trial | None, str, Dash], ...] = (
        ("Nearby", study.nearby, BLUE, "solid"),
        ("Unrelated", study.unrelated, ORANGE, "dash"),
    )
    for family, trial, hue, dash in families:
        if trial:
            points = sorted(100 * change for change in trial.changes if not math.isnan(change))
            places = [(rank + 0.5) / len(points) for rank in range(len(points))]
            layers.append(Line(f"{family} markets", places, points, hue, dash))
            rows += [(family, change) for change in points]
    across = Axis("Settled markets, from the worst for readers to the best", 0, 1, ".0%")
    drawn = Plot(layers, across, Axis("Change in satisfaction, in points", form="+.1f"))
    return Chart(f"In nearby markets, {study_text.tally(study.nearby)}", drawn, by_column(("Family", "Points"), rows))


def variant_cells(variant: Variant, is_flipped: bool = False) -> list[str]:
    """Before, after, the change and a note."""
    if not (pair := variant.ends):
        return ["–", "–", "–", capital(study_text.GAPS[variant.gap or "unsettled"])]
    notes = (["Differs"] if is_flipped else []) + ([study_text.GAPS[variant.gap]] if variant.gap else [])
    return [*map(percent, pair), signed(difference(*pair)), capital("; ".join(notes))]


def assumptions(comparison: Comparison, variants: Sequence[Variant]) -> Chart:
    given = Variant("as you have it", comparison.baseline.found, comparison.policy.found)
    first = given.ends
    flipped = [flip[0] for flip in study_text.flips(variants, policy_text.direction(*first))] if first else []
    rows, numbers = [], []
    for variant in (given, *variants):
        label, pair = capital(("if " if variant is not given else "") + variant.assumption), variant.ends
        rows.append((label, *variant_cells(variant, variant in flipped)))
        numbers.append((label, *(pair or (None, None)), variant in flipped, variant.complete))
    known = sum(variant.ends is not None for variant in variants)
    title = f"The finding changes under {len(flipped) or 'none'} of {counted(known, 'other assumption')}"
    title += f"; for {len(variants) - known} more there is no result" if known < len(variants) else ""
    header = ("Assumption", "Before", "After")
    columns = by_column((*header, "Finding differs", "Complete"), numbers)
    return Chart(title if first else "Under other assumptions", Table((*header, "Change", "Note"), rows), columns)


def _welfare(found: WelfareRange) -> str:
    if found.worst_welfare is None or found.basis == "lower bound":
        return "unsettled"
    return percent(found.worst_welfare) + (" on average" if found.basis == "mixed" else "")


def tips(curve: Curve, before: Scenario, after: Scenario) -> Chart:
    """Of many, those that matter most. The download has all."""
    scenario, axis = curve.scenario, curve.axis

    def felt(tip: Tip) -> str:
        return " → ".join(_welfare(end.found) for end in (tip.low, tip.high))

    shown = sorted(axis_text.leading(curve, before, after)[:_MOST_TIPS], key=lambda tip: tip.low.value)
    rows = [(axis_text.where(axis, tip), axis_text.what_tips(scenario, tip), felt(tip)) for tip in shown]
    numbers = []
    for tip in curve.tips:
        below, above = tip.low.found.worst_welfare, tip.high.found.worst_welfare
        numbers.append((tip.low.value, tip.high.value, axis_text.what_tips(scenario, tip, str), below, above))
    title = counted(len(curve.tips), "tipping point")
    title = f"The {len(shown)} of {title} that matter most" if len(shown) < len(curve.tips) else title
    return Chart(
        f"{title}, as {axis_text.in_a_sentence(axis, scenario)} rises",
        Table(("Level", "What happens", "Satisfaction"), rows),
        by_column(("From", "To", "What happens", "Welfare below", "Welfare above"), numbers),
    )


def finalists(advice: Advice, before: Scenario) -> Chart:
    def numbers(write: Naming) -> list[tuple[str, float, float | None, float | None, float, int]]:
        return [
            (
                capital(policy_text.sides(before, finalist.candidate.scenario, write)[1]),
                finalist.candidate.outcome.welfare,
                finalist.mean,
                finalist.score,
                finalist.risk,
                len(closures(advice.before, finalist.candidate.outcome)),
            )
            for finalist in advice.finalists
        ]

    header = (
        "Setting",
        "On your numbers",
        "Nearby, on average",
        f"With losses × {LOSS_WEIGHT}",
        "Markets at risk",
        "Closes",
    )
    rows = [
        (name, percent(welfare), *("–" if mean is None else signed(mean) for mean in means), whole(risk), str(closed))
        for name, welfare, *means, risk, closed in numbers(isolated)
    ]
    title = f"The finalists, on the {counted(advice.finalists[0].markets, 'nearby market')} used for choosing"
    return Chart(title, Table(header, rows), by_column(header, numbers(str)))
