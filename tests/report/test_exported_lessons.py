"""Lessons as files that need no server."""

import base64
import gzip
import json
import re

import pytest
from click.testing import CliRunner

from gtrank.cli import main
from gtrank.content import lesson_files
from gtrank.files.market_views import LessonsView
from gtrank.location import app_folder
from gtrank.report.explorable.lessons import file_name, page

GERMAN = app_folder() / "examples/zufall.toml"


def run(*arguments):
    return CliRunner().invoke(main, ["explorable", *map(str, arguments)], catch_exceptions=False)


def test_each_step_at_its_goal_is_what_the_page_shows(open_page):
    lesson = lesson_files.lessons()[0]["3-too-much-randomness"]
    found = re.findall(r'data-goal="(\d+)".*?data-packed="(.*?)"', page(lesson, 2), re.DOTALL)
    assert len(found) == len(lesson.steps)
    for number, (goal, packed) in enumerate(found):
        data = json.loads(gzip.decompress(base64.b64decode(packed)))
        versions = zip(data["parts"], data["frames"][int(goal)], strict=True)
        frame = {"\n".join(data["lines"][line] for line in part[version]) for part, version in versions}
        settings = LessonsView(lesson=lesson.key, step=number, guess=0, control=lesson.steps[number].control.goal)
        assert frame - {""} <= {node.proto.body for node in open_page("lessons", settings).get("html")}


def test_file_names_are_safe_and_distinct():
    keys = ["index", "con", "Über", "über", "A b", "a-b", "a b", "../x", "課", "题", "x" * 250, "#?%"]
    names = [*map(file_name, keys)]
    assert len(set(names)) == len(keys)
    assert all(re.fullmatch(r"lesson-[a-z0-9-]{1,70}\.html", name) for name in names)


def test_a_site_links_its_own_files_and_replaces_no_other(tmp_path, monkeypatch):
    first = dict([*lesson_files.lessons()[0].items()][:1])
    monkeypatch.setattr(lesson_files, "_built_in", lambda: first)
    text = GERMAN.read_text(encoding="utf-8").replace("Hilft der", "<img src=x>").replace("Besser", "</script><img>")
    (tmp_path / "Größe #1.toml").write_text(text, encoding="utf-8")
    site = tmp_path / "a/site"
    for _ in range(2):
        assert run("--lessons", tmp_path, "-o", site, "--steps", 1).stdout.startswith("Wrote 2 lessons")
    files = {path.name: path.read_text(encoding="utf-8") for path in site.iterdir()}
    links = {name: set(re.findall('<a [^>]*href="(.*?)"', html)) for name, html in files.items()}
    own, built_in = file_name("Größe #1"), "lesson-1-best-first.html"
    assert links == {"index.html": {own, built_in}, own: {"index.html", built_in}, built_in: {"index.html"}}
    assert [name for name, html in files.items() if "<img" in html] == []
    (site / "index.html").write_text("Mine")
    assert "is not one of gtrank's lessons" in run("--lessons", "-o", site).stderr
    assert (site / "index.html").read_text() == "Mine"


@pytest.mark.parametrize(
    ("arguments", "output", "cause"),
    [
        ([GERMAN, "--slider", "randomness"], "x.html", "--slider does not apply to a lesson"),
        ([GERMAN, "--ranker", "prp"], "x.html", "--ranker does not apply to a lesson"),
        (["--lessons", "--view", "mixed"], "site", "--view does not apply to lessons"),
        (["--lessons", GERMAN], "site", "for one lesson, leave out --lessons"),
        (["--lessons"], "x.html", "the output is a folder"),
        ([], "x.html", "Name a market"),
    ],
)
def test_what_does_not_apply_is_refused(tmp_path, arguments, output, cause):
    assert cause in run(*arguments, "-o", tmp_path / output).stderr
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(("view", "has_fold"), [("lessons", True), ("worksheet", False)])
def test_share_points_to_the_download_only_where_it_is(open_page, view, has_fold):
    app = open_page("lessons", LessonsView(view=view))
    app.session_state["frame-share-menu"] = app.session_state["explorable_fold"] = True
    app.run()
    assert any("interactive page" in caption.value for caption in app.caption) is has_fold
    assert any(button.label == "Make the page" for button in app.button) is has_fold
