"""Lessons that release 0.1 read, each with what its `gtrank lesson` printed."""

from pathlib import Path

import pytest

from gtrank.files.market_views import LessonsView
from gtrank.location import LESSONS_VARIABLE
from gtrank.report.classroom.lesson_review import ready_lessons
from gtrank.report.classroom.lessons import stage
from tests.parts import texts

FOLDER = Path(__file__).parent / "lessons-0.1"


@pytest.mark.parametrize("key", [path.stem for path in sorted(FOLDER.glob("*.toml"))])
def test_a_lesson_opens_whole_with_the_same_words_and_answers(key, monkeypatch, open_page):
    monkeypatch.setenv(LESSONS_VARIABLE, str(FOLDER))
    lesson = ready_lessons()[key]
    lines = [lesson.title]
    for number in range(len(lesson.steps)):
        own = stage(lesson, number)
        options = (f"  [{'x' if place == own.right else ' '}] {text}" for place, text in enumerate(own.options))
        lines += ["", f"{number + 1}. {own.step.title}", own.text, own.question, *options, own.task, own.why]
        app = open_page("lessons", LessonsView(lesson=key, step=number, guess=own.right, revealed=True))
        assert (len(app.error), texts(app)[0].value, len(app.success)) == (0, own.text, 1)
    assert lines == (FOLDER / f"{key}.txt").read_text(encoding="utf-8").splitlines()
