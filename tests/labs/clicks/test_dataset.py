import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import ndcg_score

from gtrank.basics.errors import InputError
from gtrank.labs.clicks import dataset, generated_dataset, learn, read_dataset
from gtrank.labs.clicks.dataset import Dataset

FIVE = "".join(f"1 qid:{query} 1:{query + 2} 2:5\n0 qid:{query} 1:1 2:5\n" for query in range(5))


@given(st.lists(st.integers(-1, 2), min_size=3, max_size=3), st.sets(st.integers(1, 23), min_size=1, max_size=3))
def test_quality_agrees_with_scikit_learn_even_on_ties(ragged, weights, queries):
    expected = []
    for query in queries:
        rows = slice(ragged.starts[query], ragged.starts[query] + ragged.sizes[query])
        expected.append(ndcg_score([2.0 ** ragged.grades[rows] - 1], [ragged.features[rows] @ weights], k=10))
    assert ragged.quality(np.array([[1.0, 0, 0], weights]), np.array(list(queries)))[1] == pytest.approx(
        np.mean(expected)
    )


def test_the_production_ranker_is_the_best_feature_in_either_direction():
    data = read_dataset(FIVE.replace(" 1:", " 1:-").encode(), "a.txt")
    weights, quality = data.production(np.arange(5))
    assert (weights.tolist(), quality.tolist()) == ([-1], [1] * 5)


def test_the_example_file_reads_back_as_the_generated_data():
    data, made = read_dataset(dataset.sample_file(), "a.txt"), generated_dataset()
    np.testing.assert_allclose(data.features, made.features, atol=1e-12)
    assert (data.grades.tolist(), data.sizes.tolist()) == (made.grades.tolist(), made.sizes.tolist())


def test_layout_and_units_do_not_change_the_data():
    lines = FIVE.splitlines()
    clean = read_dataset(FIVE.encode(), "a.txt")
    others = [
        read_dataset("\n".join(lines[::2] + lines[1::2]).encode(), "scattered.txt"),
        read_dataset(b"1 1:1e308\n0 1:-1e308\n" * 5, "huge.txt", b"2\n" * 5),
        read_dataset(b"1 7:0.001\n0\n" * 5, "sparse.txt", b"2\n" * 5),
    ]
    for other in others:
        assert (other.features.tolist(), other.grades.tolist()) == (clean.features.tolist(), clean.grades.tolist())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FIVE + "5 qid:1 1:1", "Line 11 of a.txt has grade 5"),
        (FIVE + "-2 qid:1 1:1", "Line 11 of a.txt has grade -2"),
        (FIVE + "0.5 qid:1 1:1", "Line 11 of a.txt has grade 0.5"),
        (FIVE.replace("qid:4", "qid:3"), "at least 5 queries, and a.txt has 4"),
        (FIVE.replace("1 qid", "0 qid"), "Every grade"),
        ("".join(FIVE.splitlines(True)[::2]), "No feature"),
        (FIVE + "0 qid:3 1:1\n" * 1999, 'Query "3" of a.txt has 2,001 documents'),
    ],
    ids=range(7),
)
def test_data_that_cannot_be_learned_from_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        read_dataset(text.encode(), "a.txt")


def test_unjudged_documents_and_nulls_are_read_and_said():
    data = read_dataset(FIVE.replace("\n0 ", "\n-1 ").replace("2:5", "2:NULL", 1).encode(), "a.txt")
    assert (data.grades.tolist(), data.features.tolist()) == ([1, 0] * 5, [[1], [0]] * 5)
    assert [note.rpartition(", ")[2] for note in data.notes] == ["on 5 lines.", "1 time."]


def scattered(documents, features):
    lines = (f"{n % 7 % 3} qid:{n // 10} {n % features + 1}:{n % 5 - 2.5}\n" for n in range(documents))
    return "".join(lines).encode()


def test_a_sparse_file_is_never_written_out_in_full():
    text = scattered(10_000, 2_000)
    read_dataset(FIVE.encode(), "loads the libraries")
    tracemalloc.start()
    data, peak = read_dataset(text, "a.txt"), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (data.matrix.shape, data.matrix.nnz) == ((10_000, 2_000), 10_000)
    assert peak < 10_000_000  # in full it is 160 MB


def test_sparse_data_teaches_what_its_dense_twin_does(monkeypatch):
    dense = read_dataset(scattered(200, 30), "a.txt")
    monkeypatch.setattr(dataset, "MOST_DENSE", 0)
    sparse = read_dataset(scattered(200, 30), "a.txt")
    assert (dense.matrix.size, sparse.matrix.nnz) == (6000, 200)
    np.testing.assert_allclose(sparse.features, dense.features, atol=1e-12)
    options = {"queries": 20, "repeats": 2, "start": "production", "correlation_floor": 0.8, "monitor_tolerance": 0}
    first, second = (learn(data, ["perfect"], **options)["perfect"] for data in (dense, sparse))
    np.testing.assert_allclose(first.learned, second.learned)


@pytest.mark.parametrize(
    ("present", "new", "used"),
    [("a a.query", "b", "b"), ("a a.query", "b.query", "a b.query"), ("a.query", "a", "a a.query")],
)
def test_group_sizes_stay_only_with_their_own_data(present, new, used):
    def files(names):
        return {name: b"2\n" if "." in name else FIVE.encode() for name in names.split()}

    assert dataset.merged_files(files(present), files(new)) == files(used)


def test_many_runs_are_scored_as_each_alone_ties_and_short_queries_included():
    rng, sizes = np.random.default_rng(0), np.array([1, 4, 12, 30, 7, 2])
    data = Dataset("made", rng.integers(0, 4, (sizes.sum(), 3)) / 4, rng.integers(0, 3, sizes.sum()), sizes)
    weights = np.concatenate((rng.normal(size=(3, 2, 3)), np.eye(3)[:, None], np.zeros((3, 1, 3))), axis=1)
    queries = [np.array(own) for own in ([0, 5], [3, 2, 1], [4])]
    alone = [data.quality(*run) for run in zip(weights, queries, strict=True)]
    np.testing.assert_allclose(data.qualities(weights, queries), alone, atol=1e-12)
