"""A lesson's step at any value of its control."""

from dataclasses import dataclass

from markupsafe import Markup

from gtrank.analysis.market.solution import Solution
from gtrank.model.levers import RANDOMNESS
from gtrank.model.scenario import Scenario
from gtrank.report.classroom import lesson_scenes, market_sheet
from gtrank.report.classroom.lesson_facts import Facts
from gtrank.report.classroom.lessons import Stage, caveat
from gtrank.report.parts import Basis, Marks, Scene, Sentence
from gtrank.report.scenes.common import key_figures
from gtrank.report.scenes.results import Results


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
    stage: Stage

    @property
    def scenario(self) -> Scenario:
        return self.stage.scenario

    def at(self, value: float, results: Results) -> Played:
        return Played(self.stage, self.stage.at(value))


def step(at: Played) -> Scene:
    current, facts = at.stage, at.facts
    sentence, *pictures = lesson_scenes.scene(current, facts)
    doubt, averages = caveat(facts) or current.caveat, lesson_scenes.averages(current, facts)
    basis = Basis("bound" if doubt else "exact", f"{averages} {doubt}".strip())
    on_the_curve = Marks([facts.randomness], [facts.outcome.welfare], RANDOMNESS.key, facts.randomness)
    return {
        "scene": Sentence(sentence),
        "figures": key_figures(facts.solution, facts.outcome, current.step.watch, None),
        "lesson_picture": pictures[0] if pictures else on_the_curve,
        "lesson_table": pictures[1] if pictures[1:] else None,
        "doubt": basis if basis.note else None,
    }


def sheet(scenario: Scenario, role: int | None = None) -> Markup:
    return Markup().join(market_sheet.tables(scenario, role))


def numbers(at: Played) -> Scene:
    return {"sheet": sheet(at.facts.scenario)}
