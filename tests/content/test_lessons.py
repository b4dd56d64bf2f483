import json
import re

import pytest

from gtrank.content.glossary import subject
from gtrank.content.lesson_files import lessons
from gtrank.report.classroom.lesson_facts import Facts
from gtrank.report.classroom.lesson_review import review
from gtrank.report.classroom.lesson_scenes import scene
from gtrank.report.classroom.lessons import stage
from gtrank.report.drawing.markup import drawn
from gtrank.ui.site import LABS
from tests.markets import CASES

RIGHT = {
    "1-best-first": ["She moves to A", "Much lower", "Better"],
    "2-equilibrium": ["No, somebody would move", "No, that is stable too", "Fall"],
    "3-too-much-randomness": ["It dips", "It gives back some of the gain", "More than one"],
    "4-unique-information": ["No, she earns more without it", "No, it is still left out", "Both topics"],
    "5-fair-share": ["None", "A quarter", "No, but more than before"],
    "6-own-brand": ["It does not move", "Less", "PriceScout, the best one", "Readers gain"],
    "7-ai-answers": ["Better", "Far less", "They gain"],
}


@pytest.mark.parametrize("key", RIGHT)
def test_the_engine_agrees_with_the_story_that_each_lesson_tells(key):
    lesson = lessons()[0][key]
    stages = [stage(lesson, number) for number in range(len(lesson.steps))]
    assert review(lesson, strict=True) == ()
    assert [own.options[own.right] for own in stages] == RIGHT[key]
    for own in stages:
        assert own.adjustment.holds(own.adjustment.goal)
        for value in range(len(own.adjustment.names)) or (own.adjustment.low, own.adjustment.top):
            assert scene(own, own.at(value))[0].endswith(".")


@pytest.mark.parametrize("key", RIGHT)
def test_no_number_is_typed_into_a_lesson(key):
    for step in lessons()[0][key].steps:
        text = " ".join((step.text, step.question, step.task, step.why, *(option.text for option in step.options)))
        assert not re.search(r"\d", re.sub(r"{{.*?}}|in\s100", "", text))


def test_every_built_in_lesson_is_checked():
    assert list(lessons()[0]) == list(RIGHT)


@pytest.mark.parametrize(
    ("key", "number", "case", "tested"),
    [
        ("6-own-brand", 1, "own-brand-30", 0.646),
        ("6-own-brand", 3, "prominence-5", 0.584),
        ("7-ai-answers", 1, "answers-40", 0.572),
        ("7-ai-answers", 2, "answers-40-credit-50", 0.403),
    ],
)
def test_a_step_sets_the_ab_test_beside_the_brute_force_equilibrium(key, number, case, tested):
    own = stage(lessons()[0][key], number)
    adapted = json.loads((CASES / "platform-expected.json").read_text(encoding="utf-8"))[case]["pure"]["worst_welfare"]
    goal = own.at(own.adjustment.goal)
    assert scene(own, goal)[1].columns["Welfare"][1:] == [pytest.approx(tested, abs=5e-4), pytest.approx(adapted)]
    assert Facts(goal.scenario, earlier=own.at(own.adjustment.start)).choice == own.at(own.adjustment.start).choice


@pytest.mark.parametrize("name", ["market", *LABS])
def test_every_help_text_is_one_short_line(name):
    assert subject(name)
    assert [key for key, term in subject(name).items() if "\n" in term.help or len(term.help) > 220] == []


@pytest.mark.parametrize("key", RIGHT)
def test_no_words_round_a_figure_that_the_picture_gives_in_full(key):
    lesson = lessons()[0][key]
    for number in range(len(lesson.steps)):
        own = stage(lesson, number)
        for value in (own.adjustment.start, own.adjustment.goal):
            sentence, *pictures = scene(own, own.at(value))
            shown = re.sub("<[^>]*>", " ", " ".join(picture.title + drawn(picture.figure) for picture in pictures))
            figures = set(re.findall(r"[\d.]+%", shown))
            rounded = {f"{float(full[:-1]):.0f}%" for full in figures if re.search(r"\.[1-9]", full)} - figures
            rounded.discard(f"{own.adjustment.goal:.0%}")  # the control's own value
            assert rounded.isdisjoint(re.findall(r"[\d.]+%", f"{own.text} {own.question} {own.why} {sentence}"))
