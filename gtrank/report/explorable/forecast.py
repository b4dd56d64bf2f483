"""A forecast as an interactive page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.content.glossary import subject, term
from gtrank.model.edits import replaced
from gtrank.model.forecast.entry import Market
from gtrank.model.forecast.outlets import EVERYONE, Outlets, advantage_limits
from gtrank.model.forecast.rules import Plan, changed
from gtrank.model.identity import Path
from gtrank.model.levers import steps
from gtrank.report.drawing.markup import render
from gtrank.report.drawing.words import exact_percent
from gtrank.report.explorable.document import Layout, document, section
from gtrank.report.explorable.variables import Variable, explored, sliders_named
from gtrank.report.forecast import amounts, sentences
from gtrank.report.forecast.pictures import Moment
from gtrank.report.parts import Caption, Scene
from gtrank.report.scenes import forecast as scenes
from gtrank.report.scenes.results import Results
from gtrank.solvers.budget import Progress, silent

LAYOUTS: dict[str, Layout] = {
    "change": ("figures", (("profit",), ("visits",))),
    "remedies": ("remedies", "payers"),
}


@dataclass(frozen=True)
class Shown:
    view: str
    table: Outlets
    plan: Plan
    moment: Moment = "first"


def _at(path: Path) -> Callable[[Plan, float], Plan]:
    return lambda plan, new: replaced(plan, path, new)


def _share(label: str, value: float, path: Path) -> Variable[Plan]:
    return Variable(label, value, steps(0, 1, 0.01), exact_percent, _at(path))


def _advantage(name: str, value: float, today: float) -> Variable[Plan]:
    def apply(plan: Plan, new: float) -> Plan:
        if new == value:  # the members of a group may differ, until the slider sets them all
            return plan
        return plan.model_copy(update={"change": changed(plan.change, prominence={name: new})})

    label = f"Advantage of {isolated(name)} (today ×{today:g})"
    return Variable(label, value, steps(*advantage_limits(value, today)), amounts.times, apply)


def sliders(shown: Shown) -> dict[str, Variable[Plan]]:
    """All that the page could have, by name. The first is the usual one."""
    table, change = shown.table, shown.plan.change
    fields = {"share": "answer_share"} | ({} if table.has_money else {"margin": "margin"})
    found = {n: _share(term(f"forecast.{f}").name, getattr(change, f), ("change", f)) for n, f in fields.items()}
    for place, remedy in enumerate(shown.plan.remedies if shown.view == "remedies" else ()):
        for field, label in sentences.REMEDY_SHARES.items():
            name, named = field.removeprefix("answer_"), f"{label} in {sentences.title(remedy)}"
            found[f"{name}:{remedy.name}"] = _share(named, getattr(remedy, field), ("remedies", place, field))
        for k, (name, value) in enumerate(remedy.prominence):
            named = f"Advantage of {isolated(name)} in {sentences.title(remedy)}"
            values, apply = steps(*advantage_limits(value)), _at(("remedies", place, "prominence", k, 1))
            found[f"prominence:{remedy.name}:{name}"] = Variable(named, value, values, amounts.times, apply)
    now, today = Market(table, change).advantage, table.columns.advantage
    for name, rows in table.targets.items():
        if name != EVERYONE:
            found[f"advantage:{name}"] = _advantage(name, float(now[rows[0]]), float(today[rows].max()))
    return found


def page(shown: Shown, names: Sequence[str] = (), most: int | None = None, progress: Progress = silent) -> str:
    """With the sliders `names`, in at `most` so many steps. Raises InputError past the limits."""
    table, is_change = shown.table, shown.view == "change"

    def scene(plan: Plan, results: Results) -> tuple[Scene, None]:
        comparison = scenes.compared(table, plan, results)
        parts = scenes.change(comparison, shown.moment) if is_change else scenes.remedies(comparison)
        return parts | {"rules": Caption(sentences.question(table, plan))}, None

    plan = shown.plan.model_copy(update={"remedies": ()}) if is_change else shown.plan
    if not (is_change or plan.remedies):
        raise InputError("This forecast has no remedies to compare. Add one, or take the view of the change.")
    found = explored(plan, [*sliders_named(names, sliders(shown), most).values()], scene, progress)
    question = scenes.QUESTIONS[shown.view]
    body = render(
        "explorable_view",
        question=question,
        title=table.title,
        section=section(found, ("answer", *LAYOUTS[shown.view], "groups", "basis", "remarks", "rules")),
        origin="",
        numbers=None,
        terms=subject("forecast").values(),
        source="",
    )
    return document(question, body)
