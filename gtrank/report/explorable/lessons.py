"""A whole lesson as an interactive page, and all lessons as a static site."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup

from gtrank.analysis.market.solution import Solution
from gtrank.basics.errors import InputError
from gtrank.basics.language import ENGLISH, direction, numbers_in
from gtrank.content.lesson_files import Lesson, lesson_numbers
from gtrank.report.classroom import lesson_scenes, market_sheet
from gtrank.report.classroom.lesson_language import marked
from gtrank.report.classroom.lessons import Stage, stage, where
from gtrank.report.drawing.markup import render, stylesheet
from gtrank.report.explorable.document import document, section
from gtrank.report.explorable.frames import Control, Setting, worked_out
from gtrank.report.market import method
from gtrank.report.parts import Marks, Scene
from gtrank.report.scenes import lessons as scenes
from gtrank.solvers.budget import Progress, silent

INDEX = "index.html"
SIGN = '<main class="gt-lessons'  # in every file of a site, and in no other
_LAYOUT = ("answer", "figures", "lesson_picture", "lesson_table", "doubt", "sheet")


@dataclass(frozen=True)
class _Step:
    """`goal` is the control's position that the question is about."""

    stage: Stage
    goal: int
    sheet: Markup
    is_large: bool
    legend: str
    section: Markup


def file_name(key: str) -> str:
    """Safe in an address and on any disk. A key that had to change gets a digest, so that no two share a name."""
    plain = "-".join(re.findall("[a-z0-9]+", key.lower()))[:60]
    digest = "" if plain == key else hashlib.sha256(key.encode()).hexdigest()[:8]
    return "-".join(filter(None, ("lesson", plain, digest))) + ".html"


def _control(current: Stage, values: tuple[float, ...]) -> Control:
    adjustment, given, wording = current.adjustment, current.step.control, current.wording
    texts = tuple(marked(text, wording) if given.names else text for text in map(adjustment.text, values))
    label = marked(adjustment.label, wording) if given.label else adjustment.label
    return Control(label, texts, values.index(adjustment.start), not adjustment.names)


def _step(current: Stage, most: int | None, progress: Progress) -> _Step:
    values, wording = current.adjustment.settings(most), current.wording

    def at(setting: Setting, _: Progress) -> tuple[Scene, Solution | None]:
        played = scenes.Played(current, current.at(values[setting[0]]))
        scene = scenes.step(played) | scenes.numbers(played)
        if isinstance(scene["lesson_picture"], Marks):
            scene["lesson_picture"] = lesson_scenes.curve(played.facts)
        return scene, played.solution

    with numbers_in(wording.language):
        found = worked_out([_control(current, values)], at, progress)
        legend = wording.own("legend") or market_sheet.legend(current.scenario)
    return _Step(
        current,
        values.index(current.adjustment.goal),
        Markup(found.first["sheet"]),
        market_sheet.is_large(current.scenario),
        legend,
        section(found, _LAYOUT, wording),
    )


def page(
    lesson: Lesson, most: int | None = None, progress: Progress = silent, index: str = "", following: str = ""
) -> str:
    """With at `most` so many steps on a slider, and links to the files `index` and `following`, if given.

    Raises InputError past the limits.
    """
    wording, count, steps = lesson.wording, len(lesson.steps), list[_Step]()
    for number in range(count):
        current = stage(lesson, number)
        try:
            steps.append(_step(current, most, lambda done: progress((len(steps) + done) / count)))
        except InputError as error:
            raise InputError(f"{where(lesson, number)}: {error}") from None

    def say(key: str, **values: object) -> str:
        return wording.say(key, **values) if wording.own(key) else marked(wording.say(key, **values), wording, ENGLISH)

    scenarios = [step.stage.at(step.stage.adjustment.goal).scenario for step in steps]
    body = render(
        "lesson",
        lesson=lesson,
        wording=wording,
        direction=direction(wording.language),
        steps=steps,
        say=say,
        index=index,
        following=following,
        origin="",
        numbers=None,
        terms=method.terms(scenes.TERMS, scenarios),
        source=method.SOURCE,
    )
    return document(lesson.title, body, wording.language, ["lesson.js"], stylesheet("lesson"))


def site(lessons: Mapping[str, Lesson], most: int | None = None, progress: Progress = silent) -> dict[str, str]:
    """Each file's text, by its name."""
    names, files = [*map(file_name, lessons)], dict[str, str]()
    for lesson, name, following in zip(lessons.values(), names, [*names[1:], ""], strict=True):
        files[name] = page(lesson, most, lambda done: progress((len(files) + done) / len(names)), INDEX, following)
    rows = zip(lesson_numbers(lessons).values(), lessons.values(), names, strict=True)
    return files | {INDEX: document("Lessons", render("lesson_index", rows=rows), style=stylesheet("lesson"))}
