"""The Policy page's views, at any level of a lever of Before, of After, or of the market that they share."""

from dataclasses import dataclass, replace
from typing import Literal

from gtrank.analysis.market.compare import Comparison, Effect, compare, rules_key
from gtrank.analysis.market.solution import Solution
from gtrank.analysis.policy.assessment import Inquiry
from gtrank.analysis.policy.regions import Map
from gtrank.analysis.policy.tipping import Curve
from gtrank.content.glossary import tip
from gtrank.files.policy_view import PolicyView
from gtrank.model.levers import Lever
from gtrank.model.measures import Measure
from gtrank.report.drawing.words import difference, percent, signed
from gtrank.report.market import change_text
from gtrank.report.market.measures import Baseline, reading
from gtrank.report.parts import Basis, Figure, Labelled, Marks, Scene, Sentence
from gtrank.report.policy import (
    axis_text,
    check_pictures,
    map_chart,
    policy_charts,
    policy_pictures,
    policy_text,
    tactic_use,
)
from gtrank.report.policy.verdict import sides_in_words
from gtrank.report.scenes.common import randomness_caption
from gtrank.report.scenes.results import Results
from gtrank.report.scenes.solved import apart_from
from gtrank.solvers.budget import PAGE_EFFORT

_AT_LEAST = "The optimum is only the best found, so the cost of competition is at least what it says."
_MEASURES: tuple[Measure, ...] = ("price_of_anarchy", "exposure_gap")
PICTURES = ("waterfall", "stages", "publishers", "readers", "measures")


@dataclass(frozen=True)
class Dragged:
    """One lever, of one side or of the market. In the market, the `settings` say what Before takes from it."""

    inquiry: Inquiry
    lever: Lever
    side: Literal["before", "after"] | PolicyView

    @staticmethod
    def of(inquiry: Inquiry, settings: PolicyView, lever: Lever, prefix: str) -> "Dragged":
        if prefix == "side_":
            return Dragged(settings.inquiry(apart_from(inquiry.after, lever)), lever, settings)
        is_before = prefix == "before_"
        before = apart_from(inquiry.before, lever if is_before else None)
        after = apart_from(inquiry.after, None if is_before else lever)
        return Dragged(replace(inquiry, before=before, after=after), lever, "before" if is_before else "after")

    def at(self, value: float, results: Results) -> "Compared":
        moved = self.lever.apply(self.inquiry.before if self.side == "before" else self.inquiry.after, value)
        if isinstance(self.side, PolicyView):
            return Compared.of(self.side.inquiry(moved), results, dragged=self)
        inquiry = replace(self.inquiry, before=moved) if self.side == "before" else replace(self.inquiry, after=moved)
        return Compared.of(inquiry, results, dragged=self)


@dataclass(frozen=True)
class Compared:
    """On the page itself nothing is `dragged`."""

    inquiry: Inquiry
    comparison: Comparison
    dragged: Dragged | None = None

    @staticmethod
    def of(
        inquiry: Inquiry, results: Results, effort: float = PAGE_EFFORT, dragged: Dragged | None = None
    ) -> "Compared":
        policy = results.solution(inquiry.after, effort)
        if rules_key(inquiry.before) == rules_key(inquiry.after):
            baseline = replace(policy, scenario=inquiry.before)
        else:
            baseline = results.solution(inquiry.before, effort)
        return Compared(inquiry, compare(baseline, policy), dragged)

    @property
    def solution(self) -> Solution:
        """That of the side which is dragged."""
        return self.comparison.baseline if self.dragged and self.dragged.side == "before" else self.comparison.policy

    def stays_on(self, *axes: object) -> bool:
        """Whether what the page has traced along these axes holds: only After has moved, and along one of them."""
        return self.dragged is None or (self.dragged.side == "after" and self.dragged.lever in axes)

    def marks(self, x: float, y: float | None, *axes: object) -> Marks:
        return Marks([x], [y], self.dragged.lever.key if self.dragged and self.stays_on(*axes) else "")


def sides(inquiry: Inquiry) -> Labelled:
    return Labelled(sides_in_words(inquiry))


def controls(at: Compared) -> Scene:
    before, after = randomness_caption(at.inquiry.before), randomness_caption(at.inquiry.after)
    return {"told": sides(at.inquiry), "odds": after, "after_odds": after, "before_odds": before}


def finding(at: Compared) -> Scene:
    hint = " Change one above, to have something to compare." if at.comparison.is_vacuous else ""
    return {"answer": Sentence(policy_text.headline(at.comparison) + hint)}


def _figures(found: Comparison, effect: Effect) -> list[Figure]:
    def felt(label: str, welfare: float, hint: str) -> Figure:
        change = signed(difference(effect.before.welfare, welfare))
        return Figure(label, percent(welfare), hint, f"{change} from Before")

    figures = [
        felt("Satisfaction once publishers adapt", effect.after.welfare, tip("welfare")),
        felt("What an A/B test would measure", effect.unadapted.welfare, tip("ab_test")),
    ]
    if found.is_too_close:
        figures[0] = replace(figures[0], change=f"Against Before, {policy_text.TOO_CLOSE}")
    for measure in _MEASURES:
        measured = reading(measure, found.policy, effect.after, Baseline.of(found.baseline))
        change = measured.change and f"{measured.change} from Before"
        figures.append(Figure(measured.label, measured.value, tip(measure), change, "down"))
    return figures


def is_exact(found: Comparison) -> bool:
    return found.exact and found.baseline.optimum_exact and found.policy.optimum_exact


def comparison(at: Compared) -> Scene:
    found, notes = at.comparison, " ".join(policy_text.qualifications(at.comparison))
    basis = Basis("bound", notes if notes and found.policy.optimum_exact else f"{notes} {_AT_LEAST}".strip())
    if is_exact(found):
        scope = "This is for your numbers as they stand; “Does it hold up?” tests it."
        basis = Basis("exact", f"Each side is judged by its worst stable outcome. {scope} {notes}")
    scene = finding(at) | {"basis": basis}
    if found.effect is None or found.is_vacuous:
        return scene | dict.fromkeys(
            ("figures", "change", *PICTURES, *(["tactics"] if at.inquiry.after.tactics else []))
        )
    change = f"{tactic_use.sentence(at.inquiry.after, found.effect)} {change_text.of_comparison(found)}".lstrip()
    words: Scene = {"figures": _figures(found, found.effect), "change": Sentence(change)}
    return {**scene, **words, **policy_pictures.of_comparison(found)}


def curve(at: Compared, traced: Curve) -> Scene:
    before, after, axis = at.inquiry.before, at.inquiry.after, traced.axis
    scene: Scene = {"curve": at.marks(axis.value(after), at.comparison.policy.found.worst_welfare, axis)}
    if at.stays_on(axis):
        whole = policy_charts.with_after(traced, at.comparison)
        scene["answer"] = Sentence(axis_text.finding(whole, before, after))
        scene["tips"] = check_pictures.tips(whole, before, after) if whole.tips else None
    return scene


def regions(at: Compared, found: Map, measure: Measure) -> Scene:
    after, axes = at.inquiry.after, (found.across, found.up)
    scene: Scene = {"map": at.marks(map_chart.place(found.across, after), map_chart.place(found.up, after), *axes)}
    if at.stays_on(*axes):
        scene["answer"] = Sentence(map_chart.sentence(found, at.comparison.policy.found, measure))
    return scene
