"""A lesson's step at any value of its control."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from gtrank.analysis.market.solution import Solution
from gtrank.basics.language import numbers_in
from gtrank.model.levers import RANDOMNESS
from gtrank.model.scenario import Scenario
from gtrank.report.classroom import lesson_scenes, market_sheet
from gtrank.report.classroom.lesson_facts import Facts
from gtrank.report.classroom.lesson_language import marked
from gtrank.report.classroom.lessons import Stage, caveat
from gtrank.report.parts import Basis, Figure, Marks, Scene, Sentence
from gtrank.report.scenes.common import key_figures
from gtrank.report.scenes.results import Results

TERMS = (
    *("prp", "softmax", "threshold", "reward", "equilibrium", "welfare", "price_of_anarchy", "shapley_value"),
    *("positions", "cost", "boost", "share", "fidelity", "credit", "ab_test", "tipping_point"),
    *("tactics", "detection", "effort", "mixed"),
)


@dataclass(frozen=True)
class Played:
    stage: Stage
    facts: Facts

    @property
    def solution(self) -> Solution | None:
        """Nobody moves in a fixed arrangement, so it has no tipping points."""
        return None if self.facts.arrangement else self.facts.solution


@dataclass(frozen=True)
class Playing:
    """With `places`, the slider's value is a position among them."""

    stage: Stage
    places: tuple[float, ...] = ()

    def at(self, value: float, results: Results) -> Played:
        return Played(self.stage, self.stage.at(self.places[round(value)] if self.places else value))


def _figures(current: Stage, facts: Facts) -> list[Figure]:
    wording, watch = current.wording, current.step.watch
    pairs = zip(key_figures(facts.solution, facts.outcome, watch, None), map(wording.own, watch), strict=True)
    return [replace(figure, label=marked(label, wording)) if label else figure for figure, label in pairs]


def step(at: Played) -> Scene:
    current, facts = at.stage, at.facts
    with numbers_in(current.wording.language):
        (sentence, *pictures), figures = lesson_scenes.scene(current, facts), _figures(current, facts)
    if own := current.sentence(facts):
        sentence = marked(own, current.wording, element="div")
    doubt, averages = caveat(facts) or current.caveat, lesson_scenes.averages(current, facts)
    basis = Basis("bound" if doubt else "exact", f"{averages} {doubt}".strip())
    on_the_curve = Marks([facts.randomness], [facts.outcome.welfare], RANDOMNESS.key, facts.randomness)
    return {
        "answer": Sentence(sentence),
        "figures": figures,
        "lesson_picture": pictures[0] if pictures else on_the_curve,
        "lesson_table": pictures[1] if pictures[1:] else None,
        "doubt": basis if basis.note else None,
    }


def sheet(scenario: Scenario, role: int | None = None) -> Markup:
    return Markup().join(market_sheet.tables(scenario, role))


def numbers(at: Played) -> Scene:
    with numbers_in(at.stage.wording.language):
        return {"sheet": sheet(at.facts.scenario)}
