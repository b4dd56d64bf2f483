import re

import pytest

import gtrank
from gtrank.content.glossary import subject
from gtrank.content.lesson_files import lessons, read_lesson
from gtrank.location import LESSONS_VARIABLE
from gtrank.report.classroom.lesson_scenes import scene
from gtrank.report.classroom.lessons import stage
from gtrank.ui.site import LABS

RIGHT = {
    "1-best-first": ["She moves to A", "Much lower", "Better"],
    "2-equilibrium": ["No, somebody would move", "No, that is stable too", "Fall"],
    "3-too-much-randomness": ["It dips", "It gives back some of the gain", "More than one"],
    "4-unique-information": ["No, she earns more without it", "No, it is still left out", "Both topics"],
    "5-fair-share": ["None", "A quarter", "No, but more than before"],
}
OWN = """
title = "Mine"
[[steps]]
title = "One"
market = "m.csv"
ranker = "lottery"
text = "Readers get {{ start.welfare|percent }}."
question = "And then?"
options = [{ text = "Up", when = "goal.welfare > start.welfare" },
           { text = "Down", when = "goal.welfare < start.welfare" }]
control = { kind = "randomness", goal = 1 }
task = "Drag."
why = "It is {{ goal.welfare|percent }}."
"""


@pytest.mark.parametrize("key", RIGHT)
def test_the_engine_agrees_with_the_story_that_each_lesson_tells(key):
    lesson = lessons()[0][key]
    stages = [stage(lesson, number) for number in range(len(lesson.steps))]
    assert [own.options[own.right] for own in stages] == RIGHT[key]
    for own in stages:
        assert own.dial.holds(own.dial.goal)
        for value in range(len(own.dial.names)) or (0, own.dial.top):
            assert scene(own, own.at(value))[0].endswith(".")


@pytest.mark.parametrize("key", RIGHT)
def test_no_number_is_typed_into_a_lesson(key):
    for step in lessons()[0][key].steps:
        text = " ".join((step.text, step.question, step.task, step.why, *(option.text for option in step.options)))
        assert not re.search(r"\d", re.sub(r"{{.*?}}", "", text))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "m.csv").write_text("P,T\nDemand,1\nA,0.8\nB,0.4\n")
    return tmp_path


def test_a_teachers_lesson_comes_first_and_a_broken_one_is_named(folder, monkeypatch):
    (folder / "mine.toml").write_text(OWN)
    (folder / "broken.toml").write_text("title = ")
    monkeypatch.setenv(LESSONS_VARIABLE, str(folder))
    found, (problem,) = lessons()
    own = stage(next(iter(found.values())), 0)
    assert (own.text, own.options[own.right], own.why) == ("Readers get 80.0%.", "Down", "It is 60.0%.")
    assert problem.startswith("broken.toml is not valid TOML")


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ("goal.welfare < start", "goal.welfare > start", "Exactly one option must be right, but the engine finds 0"),
        ("start.welfare|percent", "start.wellfare", "In step 1 of mine.toml: .*wellfare"),
        ("start.welfare|percent", "start.__class__", "unsafe"),
        ("task =", "tsak =", 'The key "tsak" in steps.1. is not known'),
        ("m.csv", "newsrom", 'The market "newsrom" is neither'),
        ('kind = "randomness"', 'kind = "demand", topic = "X"', 'The topic "X" is not one of "T"'),
        ("goal = 1", "goal = 3", "must be at most 1"),
    ],
)
def test_a_mistake_in_a_lesson_is_named(folder, old, new, sentence):
    (folder / "mine.toml").write_text(OWN.replace(old, new))
    with pytest.raises(gtrank.InputError, match=sentence):
        stage(read_lesson(folder / "mine.toml"), 0)


@pytest.mark.parametrize("name", ["market", *LABS])
def test_every_help_text_is_one_short_line(name):
    assert subject(name)
    assert [key for key, term in subject(name).items() if "\n" in term.help or len(term.help) > 220] == []
