"""A lesson in another language: its numbers, its words, and what stays English."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest

from gtrank.basics.errors import InputError
from gtrank.basics.language import direction, numbers_in
from gtrank.content.lesson_files import read_lesson
from gtrank.content.lesson_words import KEYS
from gtrank.files.market_views import LessonsView
from gtrank.location import LESSONS_VARIABLE, app_folder
from gtrank.report.classroom.lessons import stage
from gtrank.report.drawing import words
from gtrank.report.explorable.lessons import page
from gtrank.report.scenes.frames import rendered
from gtrank.report.scenes.lessons import Played, numbers, step
from tests.parts import key_figures, texts

GERMAN = app_folder() / "examples/zufall.toml"
SPACE = "\N{NO-BREAK SPACE}"


@pytest.fixture
def edited(tmp_path):
    """The German lesson, with each odd argument replaced by the next."""

    def read(*changes):
        text = GERMAN.read_text(encoding="utf-8")
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return read_lesson(tmp_path / "mine.toml")

    return read


@pytest.mark.parametrize(
    ("tag", "written"),
    [
        ("en", ["78.5%", "1,234,567", "0.20", "-31.5", "+4.0 points", "under 0.1%"]),
        ("de", [f"78,5{SPACE}%", "1.234.567", "0,20", "-31,5", "+4,0 points", f"< 0,1{SPACE}%"]),
        ("tr", ["%78,5", "1.234.567", "0,20", "-31,5", "+4,0 points", "< %0,1"]),
        ("en-IN", ["78.5%", "12,34,567", "0.20", "-31.5", "+4.0 points", "under 0.1%"]),
    ],
)
def test_numbers_follow_the_language(tag, written):
    with numbers_in(tag):
        found = words.percent(0.785), words.number(1234567), words.level(0.2), words.payoff(-0.315)
        assert [*found, words.signed(0.04), words.percent(1e-5)] == written


def test_a_language_reaches_no_other_thread_and_no_download():
    with numbers_in("de"), ThreadPoolExecutor(1) as other:
        assert other.submit(words.percent, 0.785).result() == "78.5%"
        assert words.payoff(0.315, as_share=True) == "0.315"
    assert words.percent(0.785) == "78.5%"


def test_templates_keep_their_spaces_and_the_same_lesson_in_english_keeps_its_points(edited):
    assert stage(edited(), 1).why.endswith(f"um 37,3 Prozentpunkte auf 94,7{SPACE}%.")
    assert stage(edited('language = "de"', ""), 1).why.endswith("um 37.3 Prozentpunkte auf 94.7%.")
    names = edited("Jetzt wählen", "{{ start.choice|listed }} {{ goal.randomness }}")
    assert stage(names, 1).text.startswith("Ada und Ben 0,2 ")


@pytest.mark.parametrize("show", ["arrangement", "exposure", "bands", "edits", "ab_test", "tactics"])
def test_every_picture_has_decimal_commas_and_names_keep_their_digits(edited, tmp_path, show):
    (tmp_path / "m.csv").write_text("Publisher,A,B\nDemand,100,90.5\nAda,1,1\nBen,0.9,0.1\nWeb 2.0,0.95,0.25\n")
    market = 'market = "two-authors"\nranker = "softmax"'
    own = f'market = "m.csv"\nranker = "softmax"\ntactics = ["Invest"]\ntopic = "A"\nshow = "{show}"'
    current = stage(edited(market, own, 'sentence = "Ada', '# "Ada'), 1)
    played = Played(current, current.at(0.2))
    shown = re.sub("<[^>]*>", " ", " ".join(rendered(step(played) | numbers(played)).values()))
    assert "Web 2.0" in shown
    assert "90,5" in shown
    assert re.findall(r"\S*\d(?:\.\d|%)", shown.replace("Web 2.0", "")) == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"de"', '"German"', 'The language "German" is not known; give its tag'),
        ('"de"', '"de_DE"', 'The language "de_DE" is not known'),
        ('"de"', '"xx"', 'The language "xx" is not known'),
        ("next_step =", "nextstep =", 'The key "nextstep" in "words" is not known; the nearest is "next_step"'),
        ("{count}", "{anzahl}", 'The word "step" has "{anzahl}", but takes {number} and {count}'),
        ("{count}", "{{ count }}", 'The word "step" has "{{ count }}"'),
        (" von {count}", "", 'The word "step" lacks {count}'),
        ('"Zurück"', '"Zu {number}"', "but takes no placeholder"),
        ('"Zurück"', "3", 'The word "back" must be text'),
        ('label = "Zufall"', 'names = ["a", "b"]', 'Only a ranker, reward or tactic control takes "names"'),
        ("now.choice['Ben']", "now.choise", 'In "sentence", the fact "choise" is not known'),
    ],
)
def test_a_mistake_is_named(edited, old, new, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        stage(edited(old, new), 1)


def test_the_docs_list_every_word():
    docs = (app_folder() / "docs/lessons.md").read_text(encoding="utf-8")
    assert [key for key in KEYS if f"`{key}`" not in docs] == []


def test_the_page_speaks_it(open_page, monkeypatch):
    monkeypatch.setenv(LESSONS_VARIABLE, str(GERMAN.parent))
    app = open_page("lessons", LessonsView(lesson="zufall", step=1, guess=1))
    assert (app.select_slider[0].label, app.select_slider[0].options[20]) == ("Zufall", "0,20")
    app.button(key="reveal").click().run()
    assert app.select_slider[0].value == 0.2
    assert key_figures(app)[0][:2] == (f"94,7{SPACE}%", "Zufriedenheit der Leser")
    assert "Ada schreibt über B und Ben über A." in [text.value for text in texts(app)]
    assert app.info[0].value.replace("\\", "").startswith("**Nicht ganz. Die Antwort: Besser.**")
    assert app.button(key="next").label == "Nächste Lektion"
    listing = next(node.proto.body for node in app.get("html") if 'class="gt-language"' in node.proto.body)
    marks = json.loads(unescape(listing.split('"')[3]))
    assert [marks[place]["lang"] for place in (".st-key-next", ".st-key-market_table summary")] == ["de", "en"]


def test_the_export_has_its_language_and_direction_and_marks_what_is_english(edited):
    assert ">0,20</th>" in page(edited('watch = ["welfare"]', 'show = "curve"'), 1)  # a row of the curve's table
    html = page(edited('"de"', '"he"', 'back = "Zurück"', ""), 2)
    assert (direction("he"), direction("de")) == ("rtl", "ltr")
    assert '<html lang="he">' in html
    assert '<main class="gt-lessons" dir="rtl"' in html
    assert '<span lang="en" dir="ltr">Back</span>' in html
    assert '<span lang="he" dir="rtl">Zufall</span>' in html
