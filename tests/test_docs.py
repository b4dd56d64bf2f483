"""The examples in the docs run, and their links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import gtrank
from gtrank.content.lesson_files import read_lesson
from gtrank.report.classroom.lessons import stage

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(path, language):
    return re.findall(rf"^```{language}\n(.*?)^```", path.read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.parametrize("path", [path for path in PAGES if blocks(path, "pycon")], ids=lambda path: path.name)
def test_python_examples(path, rankers):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(path, "pycon")), {}, path.name, str(path), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 0) == (0, True)


def test_the_docs_have_an_example_of_each_name():
    names = {*gtrank.__all__} - {"InputError", "Forecast", "Solution", "Sweep", "load", "to_nashpy", "to_nfg"}
    examples = "".join(block for page in PAGES for block in blocks(page, "pycon"))
    assert [name for name in names if not re.search(rf"gtrank\.{name}\b", examples)] == []


def test_file_examples(tmp_path):
    for language, page in (("json", "files.md"), ("csv", "tables.md"), ("toml", "lessons.md")):
        (tmp_path / f"example.{language}").write_text(blocks(ROOT / "docs" / page, language)[0], encoding="utf-8")
    assert gtrank.solve(gtrank.load(tmp_path / "example.json")).pure.price_of_anarchy == pytest.approx(1)
    assert gtrank.load(tmp_path / "example.csv").publishers[1].quality == (0.9, 0.2)
    assert stage(read_lesson(tmp_path / "example.toml"), 0).why == "Ada now writes B, and satisfaction is 94.7%."


def test_the_citation_names_this_version():
    assert f"\nversion: {gtrank.__version__}\n" in (ROOT / "CITATION.cff").read_text(encoding="utf-8")


def test_links():
    targets = [
        (path.parent / target).resolve()
        for path in PAGES
        for target in re.findall(r"\]\((?!http)([^)#]+)", path.read_text(encoding="utf-8"))
    ]
    assert [target for target in targets if not target.exists()] == []
    assert set(PAGES[1:]) <= set(targets)
