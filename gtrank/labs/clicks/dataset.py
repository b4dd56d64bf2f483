"""Graded queries to learn on, and the measure of a ranking's quality (nDCG@10)."""

import hashlib
import io
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.errors import InputError, quoted
from gtrank.files.letor import read_letor

SCREEN = 10
FOLDS = 5
TOP_GRADE = 4
MOST_PER_QUERY = 2_000
DISCOUNT = 1 / np.log2(np.arange(SCREEN) + 2)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Documents grouped by query: query q has the `sizes[q]` rows from `starts[q]` of `features` and `grades`."""

    name: str
    features: Floats
    grades: Ints
    sizes: Ints

    @cached_property
    def starts(self) -> Ints:
        return self.sizes.cumsum() - self.sizes

    @cached_property
    def top_grade(self) -> int:
        return int(self.grades.max())

    @cached_property
    def digest(self) -> str:
        """The same for the same data."""
        content = hashlib.sha256()
        for array in (self.features, self.grades, self.sizes):
            content.update(np.ascontiguousarray(array).data)
        return content.hexdigest()

    @cached_property
    def gains(self) -> Floats:
        """`2^grade - 1` over the query's best possible DCG@10; 0 throughout a query with nothing relevant."""
        raw = 2.0**self.grades - 1
        best = np.repeat(dcg(raw, raw, self.sizes), self.sizes)
        return np.divide(raw, best, out=np.zeros_like(raw), where=best > 0)

    @cached_property
    def single_features(self) -> Floats:
        """nDCG@10 of ranking by one feature alone: (falling or rising) x features x queries."""
        return np.array([[dcg(sign * row, self.gains, self.sizes) for row in self.features.T] for sign in (1, -1)])

    def production(self, queries: Ints) -> tuple[Floats, Floats]:
        """The best single feature on these queries: its weights, of length 1, and its nDCG@10 on every query."""
        means = self.single_features[..., queries].mean(axis=-1)
        rising, feature = np.unravel_index(means.argmax(), means.shape)
        weights = np.zeros(self.features.shape[1])
        weights[feature] = -1 if rising else 1
        return weights, self.single_features[rising, feature]

    def quality(self, weights: Floats, queries: Ints) -> Floats:
        """Mean nDCG@10 over these queries, for each row of `weights` (rankers x features)."""
        sizes, count = self.sizes[queries], len(weights)
        rows = np.repeat(self.starts[queries], sizes) + _places(sizes)
        scores = weights @ self.features[rows].T
        each = dcg(scores.ravel(), np.tile(self.gains[rows], count), np.tile(sizes, count))
        return np.asarray(each.reshape(count, -1).mean(axis=1))


def dcg(scores: Floats, gains: Floats, sizes: Ints) -> Floats:
    """Per query, the sum of `gain / log2(1 + place)` over the top ten, averaged over every order of tied scores."""
    query, places = np.repeat(np.arange(len(sizes)), sizes), _places(sizes)
    order = np.argsort(-scores)
    order = order[np.argsort(query[order], kind="stable")]
    ranked = scores[order]
    tie = np.cumsum((places == 0) | (ranked != np.roll(ranked, 1))) - 1
    shared = np.bincount(tie, gains[order]) / np.bincount(tie)
    top = places < SCREEN
    return np.bincount(query[top], shared[tie[top]] * DISCOUNT[places[top]]).astype(float)


def _places(sizes: Ints) -> Ints:
    """Each document's place within its query, from 0."""
    return np.arange(sizes.sum()) - np.repeat(sizes.cumsum() - sizes, sizes)


def read_dataset(data: bytes, name: str, groups: bytes | None = None, groups_name: str = "") -> Dataset:
    """A LETOR file, with whole grades from 0 to 4, ready to learn on."""
    letor = read_letor(data, name, groups, groups_name)
    if (wrong := ~np.isin(letor.grades, range(TOP_GRADE + 1))).any():
        raise InputError(
            f"Line {letor.lines[wrong.argmax()]} of {name} has grade {letor.grades[wrong][0]:g}; "
            f"the simulated users need whole grades from 0 to {TOP_GRADE}."
        )
    ids, first, query, sizes = np.unique(letor.queries, return_index=True, return_inverse=True, return_counts=True)
    if len(ids) < FOLDS:
        raise InputError(f"Learning and testing need at least {FOLDS} queries, and {name} has {len(ids)}.")
    if sizes.max() > MOST_PER_QUERY:
        raise InputError(
            f"Query {quoted(ids[sizes.argmax()])} of {name} has {sizes.max():,} documents; "
            f"the limit is {MOST_PER_QUERY:,} a query."
        )
    if not letor.grades.any():
        raise InputError(f"Every grade in {name} is 0, so no ranking is better than another.")
    order = np.argsort(first[query], kind="stable")
    return _scaled(name, letor.features[order], letor.grades[order].astype(np.intp), sizes[first.argsort()])


def _scaled(name: str, features: Floats, grades: Ints, sizes: Ints) -> Dataset:
    """Scale each feature to run from 0 to 1 within each query, and drop those that never tell documents apart."""
    starts = sizes.cumsum() - sizes
    features = features / 2  # so that no difference overflows
    features -= np.repeat(np.minimum.reduceat(features, starts), sizes, axis=0)
    spread = np.maximum.reduceat(features, starts)
    if not spread.any():
        raise InputError(f"No feature in {name} differs between the documents of a query, so nothing can be learned.")
    features /= np.repeat(np.where(spread > 0, spread, 1), sizes, axis=0)
    return Dataset(name, np.ascontiguousarray(features[:, spread.any(axis=0)]), grades, sizes)


@lru_cache(maxsize=1)
def generated_dataset() -> Dataset:
    """150 queries of 20 documents. Six normal features, weighted and blurred by noise, set grades 0, 1 and 2."""
    random = np.random.default_rng(0)
    features = random.normal(size=(3000, 6))
    relevance = features @ [1, 0.9, 0.8, 0.7, -0.6, 0] + random.normal(size=3000)
    grades = np.digitize(relevance, np.quantile(relevance, [0.7, 0.9]))
    return _scaled("generated data", features, grades, np.full(150, 20))


def sample_file() -> bytes:
    """The generated data in LETOR format."""
    from sklearn.datasets import dump_svmlight_file

    data, file = generated_dataset(), io.BytesIO()
    queries = np.repeat(np.arange(len(data.sizes)) + 1, data.sizes)
    dump_svmlight_file(data.features, data.grades, file, zero_based=False, query_id=queries)
    return file.getvalue()
