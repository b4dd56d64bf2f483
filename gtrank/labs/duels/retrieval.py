"""A weak search engine answers a strong one, after Izsak, Raiber, Kurland and Tennenholtz (2014).

Both engines run BM25, but the weak one has indexed only the start of each document. It reads the strong engine's top
results, builds a relevance model from them (Lavrenko and Croft 2001), and scores its own index with that model.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gtrank.basics import checks
from gtrank.basics.arrays import Floats, Ints
from gtrank.labs.duels.corpus import DOCUMENT_WORDS, Corpus, simulated_corpus

Strategy = Literal["strong", "weak", "reranked", "mixed", "different"]
SHOWN = 10
DEPTH = 100
MODEL_WORDS = 50
SMOOTHING = 100
MOST_OBSERVED = 30
WIDEST_GAP = 0.95
MIXINGS = tuple(step / 10 for step in range(11))


@dataclass(frozen=True, eq=False)
class Outcome:
    """A strategy's (queries, 10) `lists` of documents, and for each query the shares of that list that are relevant
    (`precisions`) and that are also in the strong engine's top ten (`overlaps`)."""

    lists: Ints
    precisions: Floats
    overlaps: Floats

    @property
    def precision(self) -> float:
        return float(self.precisions.mean())

    @property
    def overlap(self) -> float:
        return float(self.overlaps.mean())


@dataclass(frozen=True, eq=False)
class SearchDuel:
    """Every strategy's outcome. `curves` has the two that mix at chances 0, 0.1, ..., 1; `models` is the
    (queries, words) array of relevance models."""

    corpus: Corpus
    outcomes: Mapping[Strategy, Outcome]
    curves: Mapping[Strategy, tuple[Outcome, ...]]
    words: tuple[str, ...]
    models: Floats


def search_duel(
    *, gap: float = 0.8, observed: int = 10, mixing: float = 0.3, model_weight: float = 0.7, seed: int = 1
) -> SearchDuel:
    """Run every strategy on the simulated corpus of this seed.

    `gap` is the share of each document missing from the weak index, and `observed` the number of strong results read.
    "reranked" sorts the weak top 100 by `(1 - model_weight) * own score + model_weight * the model's`, each scaled to
    [0, 1]. "mixed" fills each position from the strong list with chance `mixing`, else from the re-ranked one.
    "different" does the same without the observed results.
    """
    checks.number("The gap", gap, 0, WIDEST_GAP)
    checks.whole("The number of results observed", observed, 1, MOST_OBSERVED)
    checks.number("The mixing", mixing, 0, 1)
    checks.number("The model weight", model_weight, 0, 1)
    checks.whole("The seed", seed, 0, checks.LARGEST_SEED)
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.preprocessing import minmax_scale

    corpus = simulated_corpus(seed)
    indexed = [document[: round((1 - gap) * DOCUMENT_WORDS)] for document in corpus.documents]
    strong = _ranked(bm25_scores(corpus.documents, corpus.queries))
    weak_scores = bm25_scores(indexed, corpus.queries)
    weak = _ranked(weak_scores)

    counter = CountVectorizer(analyzer=list)
    models = relevance_models(counter.fit_transform(corpus.documents).toarray(), strong[:, :observed])
    original, modelled = (
        minmax_scale(np.take_along_axis(scores, weak, axis=1), axis=1)
        for scores in (weak_scores, model_scores(models, counter.transform(indexed).toarray()))
    )
    reranked = np.take_along_axis(weak, _ranked((1 - model_weight) * original + model_weight * modelled), axis=1)

    relevant, draws = corpus.relevant, np.random.default_rng([seed, 1]).random((len(strong), SHOWN))

    def outcome(lists: Ints) -> Outcome:
        top = lists[:, :SHOWN]
        shared = (top[:, :, None] == strong[:, None, :SHOWN]).any(axis=2)
        return Outcome(top, np.take_along_axis(relevant, top, axis=1).mean(axis=1), shared.mean(axis=1))

    def mix(chance: float, removed: int) -> Outcome:
        return outcome(interleave(strong, reranked, draws < chance, strong[:, :removed]))

    removals: dict[Strategy, int] = {"mixed": 0, "different": observed}
    plain: dict[Strategy, Outcome] = {"strong": outcome(strong), "weak": outcome(weak), "reranked": outcome(reranked)}
    return SearchDuel(
        corpus,
        plain | {strategy: mix(mixing, removed) for strategy, removed in removals.items()},
        {strategy: tuple(mix(chance, removed) for chance in MIXINGS) for strategy, removed in removals.items()},
        tuple(counter.get_feature_names_out()),
        models,
    )


def bm25_scores(documents: Sequence[Sequence[str]], queries: Sequence[Sequence[str]]) -> Floats:
    """A (queries, documents) array of Lucene's BM25 with k1 = 1.5 and b = 0.75."""
    import bm25s

    index = bm25s.BM25(k1=1.5, b=0.75, method="lucene", dtype="float64")
    index.index([list(document) for document in documents], show_progress=False)
    return np.array([index.get_scores(list(query)) for query in queries])


def relevance_models(counts: np.ndarray, read: Ints) -> Floats:
    """For each query, the mean word frequencies of the documents read, cut to the 50 likeliest words and rescaled.

    `counts` is (documents, words) and `read` is (queries, observed). The strong engine shows no scores, so every
    document read weighs the same.
    """
    models = (counts / counts.sum(axis=1, keepdims=True))[read].mean(axis=1)
    np.put_along_axis(models, np.argsort(-models.round(12), axis=1, kind="stable")[:, MODEL_WORDS:], 0, axis=1)
    return models / models.sum(axis=1, keepdims=True)


def model_scores(models: Floats, counts: np.ndarray) -> Floats:
    """A (queries, documents) array of `sum over w of model[w] * log p(w | document)`, with Dirichlet smoothing.

    `p(w | document) = (count + 100 * p(w | index)) / (length + 100)`. Words that the index lacks are skipped.
    """
    known = counts.any(axis=0)
    background = counts.sum(axis=0) / counts.sum()
    smoothed = (counts + SMOOTHING * background) / (counts.sum(axis=1, keepdims=True) + SMOOTHING)
    return models[:, known] @ np.log(smoothed[:, known]).T


def interleave(first: Ints, second: Ints, from_first: np.ndarray, banned: Ints) -> Ints:
    """For each row, fill position j with the top document not yet used or banned, from `first` if `from_first[j]`."""
    queries = np.arange(len(first))[:, None]
    used = np.zeros((len(first), max(first.max(), second.max()) + 1), dtype=bool)
    used[queries, banned] = True
    picks = []
    for takes_first in from_first.T:
        source = np.where(takes_first[:, None], first, second)
        picks.append(source[queries, used[queries, source].argmin(axis=1, keepdims=True)])
        used[queries, picks[-1]] = True
    return np.hstack(picks)


def _ranked(scores: Floats) -> Ints:
    """Each row's top 100 columns. Ties, to within rounding, keep their order."""
    return np.argsort(-scores.round(9), axis=1, kind="stable")[:, :DEPTH]
