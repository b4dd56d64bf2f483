import copy
import io
import re
import unicodedata

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gtrank
from gtrank.analysis.market.play import run
from gtrank.analysis.policy.assessment import assemble
from gtrank.basics.errors import InputError, quoted
from gtrank.basics.user_text import isolated
from gtrank.files.migration import with_visible_names
from gtrank.files.opening import open_path
from gtrank.files.policy_view import PolicyView
from gtrank.model.edits import changed
from gtrank.report.classroom.worksheet import worksheet
from gtrank.report.market.dynamics import account
from gtrank.report.plain_text import solution_text
from gtrank.report.policy.brief import brief
from gtrank.report.policy.results_workbook import workbook
from tests.markets import AWKWARD_NAMES, asked, preset, right_to_left

INVISIBLE = ["\u200b", "\u202e", "\u200f\u2060", "\u3164", "\uffa0 \u115f", "\u2800", "\u0301", "\ufe0f", "\U000e0100"]


def loose(text):
    """The characters outside any isolate that could reorder their neighbours."""
    outside = re.sub("\u2068[^\u2029-\u202e\u2066-\u2069]*\u2069", "", text)
    return {c for c in outside if unicodedata.bidirectional(c) in ("R", "AL", "AN") or c in "\u202e\u2067\u2068\u2069"}


def test_other_text_is_left_as_it_is():
    for name in (*AWKWARD_NAMES, "新闻", "Ελλάδα", "👩‍🔬"):
        assert isolated(name) == name


@given(st.text("a1 اא٣\u2029\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200f"))
def test_nothing_gets_out_of_an_isolate(name):
    assert not loose(isolated(name)) | loose(quoted(name, 5))


def test_documents_isolate_names_and_the_workbook_keeps_them(monkeypatch):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 30)
    scenario = right_to_left(preset("newsroom", randomness=0.12))
    assessment = assemble(asked(scenario))
    texts = (
        brief(assessment, PolicyView()),
        worksheet(assessment.comparison, True),
        solution_text(gtrank.solve(scenario), ""),
    )
    for text in texts:
        assert "\u2068" in text
        assert not loose(text)
    cells = [
        str(c.value) for sheet in openpyxl.load_workbook(io.BytesIO(workbook(assessment))) for r in sheet for c in r
    ]
    assert set(scenario.publisher_names) <= set(cells)
    assert "\u2068" not in "".join(cells)


@pytest.mark.parametrize(
    ("ending", "content"),
    [
        ("csv", b"Publisher,A,B\nDemand,1,1\nAda,0.5,x\n"),
        ("csv", b"Publisher,A,B\nAda,0.5,0.2\nBen,0.1,0.9\n"),
        ("csv", b""),
        ("csv", b"a" * 50_000_001),
        ("xlsx", b"not a workbook"),
        ("ods", b"a"),
        ("json", b"{"),
        ("json", b""),
        ("json", None),
    ],
    ids=["cell", "notice", "empty", "large", "damaged", "format", "syntax", "empty JSON", "missing"],
)
def test_a_message_isolates_the_name_of_its_file(tmp_path, ending, content):
    path = tmp_path / f"سوق.{ending}"
    if content is not None:
        path.write_bytes(content)
    try:
        (message,) = open_path(path).notices
    except InputError as error:
        message = str(error)
    assert f"{path.name}\u2069" in message
    assert not loose(message)


def test_an_arabic_name_in_a_step_is_isolated_on_the_page_alone():
    played = run(right_to_left(preset("newsroom", randomness=0.2)), (1, 1, 1, 2, 0), "best_response")
    assert account(played).figure.rows[2][1].startswith("\u2068الجزيرة\u2069 moves to")
    assert account(played).columns["What happens"][2].startswith("الجزيرة moves to")


@pytest.mark.parametrize("name", INVISIBLE, ids=ascii)
def test_an_invisible_name_is_refused_and_an_old_file_gets_a_new_one(name):
    scenario = preset("recommender")
    with pytest.raises(InputError, match="nothing visible"):
        changed(scenario, ("topics", 0, "name"), name)
    assert changed(scenario, ("topics", 0, "name"), name + "x").topic_names[0] == name + "x"
    data = changed(scenario, ("publishers", 0, "name"), "Publisher 2").to_dict()
    data["topics"][0]["name"] = data["publishers"][1]["name"] = data["publishers"][0]["items"][1]["name"] = name
    untouched = copy.deepcopy(data)
    mended, notices = with_visible_names(data)
    opened = gtrank.Scenario.from_dict(mended)
    names = opened.topic_names[0], opened.publisher_names[1], opened.publishers[0].items[1].name
    assert (names, len(notices), data) == (("Topic 1", "Publisher 3", "Item 2"), 3, untouched)
    assert [p.rows for p in opened.publishers] == [p.rows for p in scenario.publishers]


KEYS = st.sampled_from(["topics", "publishers", "items", "name"])
JUNK = st.none() | st.integers() | st.sampled_from(["", " ", "a", "\n\u200b\x00"])


@given(st.recursive(JUNK, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner)))
def test_the_migration_leaves_other_faults_alone(data):
    assert with_visible_names(data) == (data, ())


def test_the_migration_does_not_look_into_a_list_past_its_limit(monkeypatch):
    monkeypatch.setattr("gtrank.files.migration._name", pytest.fail)
    data = {"publishers": [{"name": "\u200b"}] * 51}
    assert with_visible_names(data) == (data, ())
