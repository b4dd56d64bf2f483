import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import dump_svmlight_file

from gtrank.basics.errors import InputError
from gtrank.files import letor
from gtrank.files.letor import read_letor

DENSE = "2 qid:07 1:0.5 2:0 3:1 # first\n0 qid:07 1:0 2:-2 3:0\n1 qid:9 1:0 2:0 3:0 #docid = a#b\n"
FEATURES = [[0.5, 0, 1], [0, -2, 0], [0, 0, 0]]
BARE = b"2 1:0.5 3:1\n0 2:-2\n1\n"


def test_every_field_has_one_entry_a_document():
    found = read_letor(("# a title\n\n" + DENSE).encode(), "a.txt")
    assert found.features.tolist() == FEATURES
    assert found.grades.tolist() == [2, 0, 1]
    assert found.queries.tolist() == ["07", "07", "9"]
    assert found.comments == ("first", "", "docid = a#b")
    assert found.lines == (3, 4, 5)


@pytest.mark.parametrize(
    "text",
    [
        "2 qid:07 1:.5 3:1\n0 qid:7 2:-2e0\n1 qid:9",
        "+2.0 QID:07 0:5E-1 2:1.\n0 qid:07 1:-2\n1 qid:9\n",
        "\ufeff" + DENSE.replace("\n", " \r\n"),
        DENSE.replace("\n", "\r"),
        DENSE.replace(" ", "\t"),
        DENSE.replace(" ", "\u00a0 "),
    ],
)
def test_other_spellings_read_the_same(text):
    found = read_letor(text.encode(), "a.txt")
    assert (found.features.tolist(), found.grades.tolist()) == (FEATURES, [2, 0, 1])
    assert found.queries.tolist() == ["07", "07", "9"]


def test_group_sizes_stand_in_for_query_ids():
    found = read_letor(BARE, "a.txt", b"2\r\n\r\n1.0", "a.query")
    assert (found.features.tolist(), found.queries.tolist()) == (FEATURES, ["1", "1", "2"])
    assert read_letor(DENSE.encode(), "a.txt", b"2\n1\n").queries.tolist() == ["07", "07", "9"]


@given(st.integers(0, 1000), st.booleans())
def test_reads_what_scikit_learn_writes(seed, zero_based):
    random = np.random.default_rng(seed)
    features = random.normal(size=(9, 4)) * (random.random((9, 4)) < 0.5) * 10.0 ** random.integers(-9, 9)
    features[0] = 1
    grades, queries, file = random.integers(5, size=9), random.integers(3, size=9), io.BytesIO()
    dump_svmlight_file(features, grades, file, zero_based=zero_based, query_id=queries, comment="made here")
    found = read_letor(file.getvalue(), "a.txt")
    np.testing.assert_allclose(found.features, features)
    assert (found.grades.tolist(), found.queries.astype(int).tolist()) == (grades.tolist(), queries.tolist())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("grade qid f1", 'starts with "grade"'),
        ("qid:1 1:2", "not a grade"),
        ("1e999 qid:1 1:2", "not a grade"),
        ("1 qid: 1 1:2", "query id"),
        ("1 1:2 qid:1", "query id"),
        ("1 1:2", "no query id"),
        ("1 qid:1 1:0,5", '"1:0,5"'),
        pytest.param("1 " * 3000, "more than 2,000 features", id="endless"),
        ("1 qid:1 1:nan", '"1:nan"'),
        ("1 qid:1 1:1_0", '"1:1_0"'),
        ("1 qid:1 1:2 2:", '"2:"'),
        ("1 qid:1 0.5 0.25", '"0.5"'),
        ("1 qid:1 99999999999:1", '"99999999999:1"'),
        ("1 qid:1 2:1 1:1", "feature 1 after feature 2"),
        ("1 qid:1 2:1 2:1", "feature 2 after feature 2"),
        ("1 qid:1 1:1e999", "too large"),
        ("1 qid:1 2001:1", "above 2,000"),
    ],
)
def test_a_malformed_line_is_named(line, cause):
    with pytest.raises(InputError, match=rf"^Line 5 of a\.txt .*{cause}"):
        read_letor(f"{DENSE}\n{line}\n{DENSE}".encode(), "a.txt")


@pytest.mark.parametrize(
    ("data", "groups", "cause"),
    [
        (b"", None, "no documents"),
        (b"1 qid:1\n", None, "no features"),
        (bytes(range(256)), None, "is not text"),
        (BARE, None, "no query ids"),
        (BARE, b"2\n2\n", "add up to 4, but a.txt has 3"),
        (BARE, b"", "add up to 0"),
        (BARE, b"1\n" * 9, "more groups"),
        (BARE, b"2\n0\n1", "Line 2 of a.query"),
        (BARE, b"1.5\n1.5", "Line 1 of a.query"),
        (BARE, b"1 2", "Line 1 of a.query"),
        (DENSE.encode(), b"1\n2\n", "do not match"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(data, groups, cause):
    with pytest.raises(InputError, match=cause):
        read_letor(data, "a.txt", groups, "a.query")


@pytest.mark.parametrize(("limit", "value"), [("MOST_BYTES", 20), ("MOST_DOCUMENTS", 2), ("MOST_VALUES", 8)])
def test_limits_of_size(monkeypatch, limit, value):
    monkeypatch.setattr(letor, limit, value)
    with pytest.raises(InputError, match="limit"):
        read_letor(DENSE.encode(), "a.txt")


@given(st.lists(st.sampled_from(["1", "0", " ", "\n", ":", "qid:", "#", ".", "e", "-", " 1:1", "\0", "٣"])))
def test_any_text_is_read_or_refused(parts):
    try:
        found = read_letor(("1 qid:1 1:1" + "".join(parts)).encode(), "a.txt")
    except InputError:
        return
    assert np.isfinite(found.features).all()
    assert len(found.features) == len(found.lines)


def test_null_is_the_least_value_of_its_feature_in_its_query():
    text = b"0 qid:1 1:NULL 2:null 3:NULL\n0 qid:2 1:-9 3:1\n1 qid:1 1:4 2:NULL\n1 qid:1 1:3 2:NULL 3:5"
    found = read_letor(text, "a.txt")
    assert (found.features.tolist(), found.nulls) == ([[3, 0, 0], [-9, 0, 1], [4, 0, 0], [3, 0, 5]], 5)
