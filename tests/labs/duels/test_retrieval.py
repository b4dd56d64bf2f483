import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gtrank.basics.errors import InputError
from gtrank.labs.duels import search_duel
from gtrank.labs.duels.report import retrieval as report
from gtrank.labs.duels.retrieval import interleave


@pytest.fixture(scope="module")
def duel():
    return search_duel(gap=0.8, observed=10, mixing=0.3, model_weight=0.7, seed=1)


def bm25(documents, query):
    """The textbook formula, for documents of equal length."""
    holders = {word: sum(word in document for document in documents) for word in query}
    rarity = {word: math.log(1 + (len(documents) - n + 0.5) / (n + 0.5)) for word, n in holders.items()}
    return [sum(rarity[word] * d.count(word) / (d.count(word) + 1.5) for word in query) for d in documents]


def by_score(documents, scores):
    return [
        document for document, _ in sorted(zip(documents, scores, strict=True), key=lambda pair: -round(pair[1], 9))
    ]


def scaled(scores):
    return (np.array(scores) - min(scores)) / (max(scores) - min(scores))


@pytest.mark.parametrize("query", [0, 57, 199])
def test_the_lists_match_the_formulas_worked_word_by_word(duel, query):
    documents, words = duel.corpus.documents, duel.corpus.queries[query]
    starts = [document[:20] for document in documents]
    own = bm25(starts, words)
    strong, weak = by_score(range(400), bm25(documents, words))[:10], by_score(range(400), own)[:100]
    read = Counter(word for document in strong for word in documents[document])
    model = sorted(read, key=lambda word: (-read[word], word))[:50]
    index = Counter(word for start in starts for word in start)
    modelled = [
        sum(read[w] * math.log((starts[d].count(w) + 100 * index[w] / 8000) / 120) for w in model if index[w])
        for d in weak
    ]
    reranked = by_score(weak, 0.3 * scaled([own[d] for d in weak]) + 0.7 * scaled(modelled))[:10]

    for name, expected in (("strong", strong), ("weak", weak[:10]), ("reranked", reranked)):
        outcome = duel.outcomes[name]
        assert outcome.lists[query].tolist() == expected
        topics = duel.corpus.document_topics[expected].tolist()
        assert outcome.precisions[query] == topics.count(duel.corpus.query_topics[query]) / 10
        assert outcome.overlaps[query] == len(set(expected) & set(strong)) / 10


@given(st.permutations(range(12)), st.permutations(range(12)), st.lists(st.booleans(), min_size=1, max_size=8))
def test_interleaving_takes_the_top_unused_document(first, second, from_first):
    expected = []
    for takes_first in from_first:
        expected.append(next(d for d in (first if takes_first else second) if d not in expected + first[:3]))
    assert interleave(*(np.array([row]) for row in (first, second, from_first, first[:3]))).tolist() == [expected]


def test_mixing_runs_from_the_reranked_list_to_the_strong_one(duel):
    curve = duel.curves["mixed"]
    for outcome, name in ((curve[0], "reranked"), (curve[3], "mixed"), (curve[-1], "strong")):
        assert np.array_equal(outcome.lists, duel.outcomes[name].lists)
    assert [outcome.overlap for outcome in duel.curves["different"]] == [0] * 11


def test_the_model_closes_most_of_the_gap_with_other_results(duel):
    strong, weak, reranked = (duel.outcomes[name] for name in ("strong", "weak", "reranked"))
    assert duel.corpus.relevant.sum(axis=1).tolist() == [40] * 200
    assert strong.precision - weak.precision > 0.15
    assert strong.precision - reranked.precision < 0.05
    assert reranked.overlap < 0.5


def test_with_no_gap_and_no_model_the_engines_are_the_same():
    duel = search_duel(gap=0, model_weight=0)
    for name in ("weak", "reranked", "mixed"):
        assert np.array_equal(duel.outcomes[name].lists, duel.outcomes["strong"].lists)
    assert "not clearly better or worse" in report.tradeoff_chart(duel, "mixed").title
    assert "fewer relevant results" in report.tradeoff_chart(duel, "different").title


def test_the_lists_table_marks_what_the_figures_count(duel):
    entries = " ".join(report.lists_table(duel, "mixed", 5)["Weak, answering"])
    assert entries.count("✓") / 10 == duel.outcomes["mixed"].precisions[5]
    assert entries.count("★") / 10 == duel.outcomes["mixed"].overlaps[5]


@pytest.mark.parametrize(
    "options",
    [{"gap": 1}, {"observed": 0}, {"observed": 2.5}, {"mixing": math.nan}, {"model_weight": "a"}, {"seed": -1}],
)
def test_bad_settings_are_refused(options):
    with pytest.raises(InputError, match="must be a"):
        search_duel(**options)


@pytest.mark.parametrize("strategy", ["mixed", "different"])
def test_the_sentence_speaks_of_mixing_only_when_there_is_some(duel, strategy):
    assert ["mixing" in report.sentence(duel, strategy, mixing) for mixing in (0, 0.3)] == [False, True]
