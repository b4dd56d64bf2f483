import re
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import minimize

from gtrank.basics.errors import InputError
from gtrank.labs.contest import read_features, regularize
from gtrank.labs.contest.features import sample_letor
from gtrank.labs.contest.regularization import fit_ranker
from gtrank.labs.contest.report import sentences

LINES = sample_letor().decode().splitlines()
SMALL = "\n".join(LINES[:180])


def read(text):
    return read_features(text.encode(), "f.txt")


def means(text):
    return {name: value.mean for name, value in regularize(read(text), [1]).fits[0].measures.items()}


@pytest.fixture(scope="module")
def data():
    return read_features(sample_letor(), "sample")


@pytest.fixture(scope="module")
def result(data):
    return regularize(data)


@pytest.mark.parametrize(("pairs", "penalty"), [(1, 1), (60, 0.01), (60, 3), (60, 10_000)])
def test_the_ranker_minimises_the_stated_objective(pairs, penalty):
    differences = np.random.default_rng(0).normal(0.2, 0.5, (pairs, 4))

    def objective(w):
        return w @ w / 2 + (np.maximum(0, 1 - differences @ w) ** 2).sum() / penalty

    expected = minimize(objective, np.zeros(4), method="SLSQP", tol=1e-14).x
    assert fit_ranker(differences, penalty) == pytest.approx(expected, abs=2e-3 * np.linalg.norm(expected))


def test_every_measure_agrees_with_plain_loops(data, result):
    fit, norm = result.at(10), np.linalg.norm
    seen, smallest = {}, []
    for before, after in data.steps:
        w = fit.weights[(int(after.query) - 1) % 5]
        old, new = data.features[before.rows], data.features[after.rows]
        v, then, now = new - old, old @ w, new @ w
        swaps = [(i, j) for i, j in combinations(range(5), 2) if (then[i] - then[j]) * (now[i] - now[j]) < 0]
        leaders = [(then.argmax(), now.argmax())] * int(then.argmax() != now.argmax())
        smallest += [abs(then[i] - then[j]) / norm(w) for i, j in combinations(range(5), 2)]
        for measure, pairs, size in (("kendall_distance", swaps, 10), ("top_change", leaders, 1)):
            deltas = {
                "": [0 for _ in pairs],
                "_sum": [norm(v[i]) + norm(v[j]) for i, j in pairs],
                "_difference": [abs(norm(v[i]) - norm(v[j])) for i, j in pairs],
                "_relative": [norm(v[i] - v[j]) for i, j in pairs],
            }
            for ending, values in deltas.items():
                seen.setdefault(measure + ending, []).append(sum(1 / (1 + delta) for delta in values) / size)
    assert {name: fit.measures[name].mean for name in seen} == pytest.approx({n: np.mean(v) for n, v in seen.items()})
    assert fit.smallest_edit == pytest.approx(smallest)


def test_no_pair_swaps_on_less_than_its_smallest_edit(result):
    for fit in result.fits:
        assert fit.swapped.any()
        assert (result.pairs.edit[fit.swapped] >= fit.smallest_edit[fit.swapped]).all()


def test_the_smallest_edit_is_just_enough(data, result):
    fit = result.at(10)
    first, second = data.features[data.steps[0][0].rows[:2]]
    w, lead = fit.weights[0], (first - second) @ fit.weights[0]
    push = np.sign(lead) * fit.smallest_edit[0] * w / np.linalg.norm(w)
    assert [np.sign((first - second - scale * push) @ w * lead) for scale in (0.99, 1.01)] == [1, -1]


def test_a_query_is_ranked_without_its_own_grades():
    flipped = re.sub(r"(?m)^(\d)(?= qid:1 )", lambda grade: str(3 - int(grade[0])), SMALL)
    plain, changed = (regularize(read(text), [1]).fits[0].weights for text in (SMALL, flipped))
    assert (plain[0] == changed[0]).all()
    assert not np.allclose(plain[1], changed[1])


def test_the_sample_trades_quality_for_robustness_and_the_sentence_says_so(result):
    strongest = sentences.about_penalty(result, result.at(1e4))
    assert "cuts the share of pairs that swap" in strongest
    assert "Ranking quality falls" in strongest
    assert "no clear difference" in sentences.about_penalty(result, result.at(0.1))
    assert "Raise the penalty" in sentences.about_penalty(result, result.at(0.01))


@pytest.mark.parametrize(
    "text",
    [
        re.sub(r"round=(\d) author=(\w)", r"EPOCH-0\1-002-\2", SMALL),
        re.sub(r"round=(\d) author=(\w)", r"docid = ROUND-\1-2_2_0_T-\2 inc = 1", SMALL),
        re.sub(r"round=(\d) author=(\w)", r"Author: Team \2, Round: \1", SMALL).replace("\n", "\r\n"),
        re.sub(r" 1:(\S+)", r" 1:\1e3", SMALL),
        SMALL + "\n3 qid:1 " + LINES[0].split(" ", 2)[2].replace("round=1", "round=0"),
        "\n".join(reversed(LINES[:180])),
    ],
)
def test_comments_units_starting_texts_and_order_change_nothing(text):
    assert means(text) == pytest.approx(means(SMALL))


def test_authors_may_come_and_go():
    assert len(regularize(read("\n".join(LINES[1:60])), [1]).pairs.edit) == 2 * 5 * 10 - 4


def test_identical_documents_never_swap():
    assert means(re.sub(r" 1:.*#", " 1:0.5 #", SMALL))["kendall_distance"] == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALL.replace("round=1 author=B", "docid = 7", 1), 'Line 2 of f.txt has the comment "docid = 7"'),
        (SMALL.replace("# round=1 author=C", "", 1), "Line 3 of f.txt has no comment"),
        (SMALL.replace("author=B", "author=A", 1), "Line 2 of f.txt repeats"),
        ("\n".join(LINES[:5]), "two rounds in a row"),
        ("\n".join(LINES[:30]), "at least two queries"),
        (re.sub(r"(?m)^\d", "1", SMALL), "different grades"),
        ("\n".join(f"1 qid:1 1:1 # round={n // 200} author={n % 200}" for n in range(1200)), "limits are 100,000"),
        ("x\n" * 20_001, "Line 20001 of f.txt passes the limit"),  # counted before line 1 is parsed
    ],
    ids=range(8),
)
def test_a_file_that_cannot_be_used_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@pytest.mark.parametrize("penalties", [[], [0], [float("nan")]])
def test_bad_penalties_are_refused(data, penalties):
    with pytest.raises(InputError, match="penalty"):
        regularize(data, penalties)
