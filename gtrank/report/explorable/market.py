"""A view of a market as an interactive page."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from gtrank.analysis.market.mistakes import NOISES, nearest_noise
from gtrank.analysis.market.solution import Solution
from gtrank.basics.arrays import Profile
from gtrank.basics.errors import InputError
from gtrank.content.glossary import term
from gtrank.content.provenance import credit, heading, preset_of
from gtrank.files.settings import Settings, limits
from gtrank.model import levers
from gtrank.model.levers import RANDOMNESS, Lever, steps
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.markup import render
from gtrank.report.drawing.words import level, number
from gtrank.report.explorable.document import document, section
from gtrank.report.explorable.variables import Variable, explored, sliders_named
from gtrank.report.explorable.views import SETTINGS, VIEWS
from gtrank.report.market import inputs, method
from gtrank.report.market.mistakes import in_100, noise_label
from gtrank.report.parts import Caption, Marks, Scene
from gtrank.report.scenes import common
from gtrank.report.scenes.results import Results
from gtrank.report.scenes.solved import Solved
from gtrank.solvers.budget import PAGE_EFFORT, Progress, silent
from gtrank.solvers.size import is_quick

MOST_RELEVANCES = 1500  # a larger catalogue's are too many to pick from
# By view: the field, its label, its step and how a value is written.
_SETTINGS: dict[str, list[tuple[str, str, float, Any]]] = {
    "robustness": [("edit", term("edit").name, 0.01, level)],
    "attention": [("floor", term("quality_floor").name, 0.01, level), ("queries", "Searches", 5, number)],
}


@dataclass(frozen=True)
class Shown:
    """A view of a market as the dashboard has it: with its page's settings, and any equilibrium that was chosen."""

    view: str
    scenario: Scenario
    settings: Settings
    chosen: Profile | None = None
    effort: float = PAGE_EFFORT

    @staticmethod
    def plain(view: str, scenario: Scenario) -> "Shown":
        return Shown(view, scenario, SETTINGS[VIEWS[view].page]())


def _levers(scenario: Scenario) -> Iterator[tuple[str, Lever]]:
    """By the names that the command line takes."""
    rules = (RANDOMNESS, *(lever for lever in (levers.DETECTION, levers.FOCUS) if lever.has_effect(scenario)))
    yield from ((lever.kind, lever) for lever in (*rules, levers.SHARE, levers.FIDELITY, levers.CREDIT))
    topics = list(enumerate(scenario.topic_names))
    demands, costs = inputs.demand_scale(scenario, scenario), inputs.cost_scale(scenario, scenario)
    yield from ((f"demand:{topic}", levers.demand(t, *demands)) for t, topic in topics)
    relevances = len(topics) * sum(len(publisher.item_names) for publisher in scenario.publishers)
    for i, publisher in enumerate(scenario.publishers):
        who = publisher.name
        if publisher.quality:
            yield from ((f"quality:{who}:{topic}", levers.quality(i, t)) for t, topic in topics)
        for k, item in enumerate(publisher.item_names if relevances <= MOST_RELEVANCES else ()):
            yield from ((f"relevance:{who}:{item}:{topic}", levers.quality(i, t, k)) for t, topic in topics)
        if isinstance(publisher.cost, tuple):
            yield from ((f"cost:{who}:{topic}", levers.cost(i, t, *costs)) for t, topic in topics)
        else:
            yield f"cost:{who}", levers.cost(i, None, *costs)
        yield f"boost:{who}", levers.boost(i)
    for k, tactic in enumerate(scenario.tactics):
        yield from ((f"tactic:{tactic.name}:{field}", levers.tactic(k, field)) for field in ("quality", "appeal"))


def _with_randomness(scenario: Scenario) -> Scenario:
    """Best result first is softmax at no randomness, which has somewhere to go."""
    return scenario.with_ranker("softmax", 0.0) if scenario.ranker.name == "prp" else scenario


def _of_lever(lever: Lever, scenario: Scenario) -> Variable[Shown]:
    def apply(shown: Shown, value: float) -> Shown:
        return replace(shown, scenario=lever.apply(shown.scenario, value))

    values, write = steps(lever.low, lever.high, lever.step), partial(inputs.lever_value, lever)
    return Variable(inputs.lever_name(lever, scenario), lever.value(scenario), values, write, apply)


def _of_setting(field: str, label: str, value: float, values: Sequence[float], write: Any) -> Variable[Shown]:
    def apply(shown: Shown, new: float) -> Shown:
        return replace(shown, settings=shown.settings.model_copy(update={field: new}))

    return Variable(label, value, values, write, apply)


def _own_sliders(shown: Shown) -> dict[str, Variable[Shown]]:
    """Those of the view itself."""
    settings: Any = shown.settings
    if shown.view == "mistakes":
        return {
            "noise": _of_setting("noise", noise_label(shown.scenario), nearest_noise(settings.noise), NOISES, in_100)
        }
    return {
        field: _of_setting(field, name, getattr(settings, field), steps(*limits(settings, field), step), write)
        for field, name, step, write in _SETTINGS.get(shown.view, ())
    }


def sliders(shown: Shown) -> dict[str, Variable[Shown]]:
    """All that the page could have, by name. The first is the usual one, and those that do nothing alone come last."""
    scenario = _with_randomness(shown.scenario)
    known = sorted(_levers(scenario), key=lambda pair: not pair[1].has_effect(scenario))
    moved, own = {name: _of_lever(lever, scenario) for name, lever in known}, _own_sliders(shown)
    return moved | own if shown.view == "robustness" else own | moved


def _rankers(scenario: Scenario) -> Variable[Shown]:
    def apply(shown: Shown, name: str) -> Shown:
        return replace(shown, scenario=shown.scenario.with_ranker(name))

    return Variable("Ranker", scenario.ranker.name, list(RANKERS), lambda name: RANKERS[name].label, apply, False)


def _scene(moved: Collection[str], has_curves: bool, shown: Shown, results: Results) -> tuple[Scene, Solution]:
    view, scenario = VIEWS[shown.view], shown.scenario
    at = Solved.of(scenario, shown.chosen, results, shown.effort)
    scene = view.scene(at, shown.settings)
    scene |= view.curves(at, shown.settings, scene) if has_curves else {}
    scene["odds"] = common.randomness_caption(scenario) if RANDOMNESS.kind in moved else None
    scene["detection_odds"] = common.detection_caption(scenario) if levers.DETECTION.kind in moved else None
    scene["rules"] = Caption(inputs.whole_rules(scenario))
    return {key: part for key, part in scene.items() if not isinstance(part, Marks)}, at.solution


def _reached(shown: Shown, variables: Sequence[Variable[Shown]]) -> list[Scenario]:
    """Scenarios in which, between them, every rule is on that the controls can switch on."""
    ends = ((each, value) for each in variables for value in (each.values[-1:] if each.is_slider else each.values))
    return [shown.scenario, *(each.apply(shown, value).scenario for each, value in ends)]


def page(
    shown: Shown,
    names: Sequence[str] = (),
    has_rankers: bool = False,
    most: int | None = None,
    progress: Progress = silent,
) -> str:
    """With the sliders `names`, in at `most` so many steps. Raises InputError past the limits."""
    moved, view = sliders_named(names, sliders(shown), most), VIEWS[shown.view]
    if RANDOMNESS.kind in moved:
        shown = replace(shown, scenario=_with_randomness(shown.scenario))
    scenario, question = shown.scenario, method.QUESTIONS[view.page]
    variables = [*moved.values(), *([_rankers(scenario)] if has_rankers else [])]
    reached = _reached(shown, variables)
    for name, lever in _levers(scenario):
        if name in moved and not any(map(lever.has_effect, reached)):
            cure = "offer a choice of ranker" if lever == RANDOMNESS else "add the slider for the answer's share"
            raise InputError(f"{moved[name].label} does nothing under these rules. Take another slider, or {cure}.")
    # Any other slider changes the whole curve at every step, which only a quick market can afford.
    is_cheap = is_quick(scenario) and not any(each.has_appeal for each in reached)
    has_curves = is_cheap or moved.keys() <= {RANDOMNESS.kind, "edit"}
    found = explored(shown, variables, partial(_scene, moved, has_curves), progress)
    body = render(
        "explorable_view",
        question=question,
        title=heading(scenario),
        origin=f"{preset.story if (preset := preset_of(scenario)) else ''} {credit(scenario)}".strip(),
        section=section(found, ((("answer", "odds", "detection_odds"),), *view.layout, "rules")),
        numbers=inputs.inputs_table(scenario),
        terms=method.terms(method.TERMS[view.page].split(), reached),
        source=method.SOURCE,
    )
    return document(heading(scenario) or question, body)
