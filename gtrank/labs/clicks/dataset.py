"""Graded queries to learn on, and the measure of a ranking's quality (nDCG@10)."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.basics.errors import InputError, quoted
from gtrank.files.letor import holds_groups, read_letor
from gtrank.files.text import Files
from gtrank.solvers.budget import Progress, silent

SCREEN = 10
FOLDS = 5
TOP_GRADE = 4
MOST_PER_QUERY = 2_000
MOST_DENSE = 1_000_000  # values, past which data that is nine tenths zeros stays sparse
DISCOUNT = 1 / np.log2(np.arange(SCREEN) + 2)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Documents grouped by query: query q has the `sizes[q]` rows from `starts[q]` of `matrix` and `grades`.

    `matrix` holds the features: a NumPy array or, when it is large and nearly all zeros, a SciPy CSR array.
    `notes` says what was assumed in reading the file.
    """

    name: str
    matrix: Any
    grades: Ints
    sizes: Ints
    notes: tuple[str, ...] = ()

    @property
    def features(self) -> Floats:
        """Every value written out. A sparse matrix is shifted within each query to keep its zeros; this undoes that."""
        if isinstance(self.matrix, np.ndarray):
            return self.matrix
        dense = self.matrix.toarray()
        return np.asarray(dense - np.repeat(np.minimum.reduceat(dense, self.starts), self.sizes, axis=0))

    @cached_property
    def starts(self) -> Ints:
        return self.sizes.cumsum() - self.sizes

    @cached_property
    def _padded(self) -> Floats | None:
        """Queries x features x the most documents of any, when that is small."""
        shape = len(self.sizes), self.matrix.shape[1], self.sizes.max()
        if np.prod(shape) > MOST_DENSE or not isinstance(self.matrix, np.ndarray):
            return None
        padded = np.zeros(shape)
        padded[np.repeat(np.arange(shape[0]), self.sizes), :, _places(self.sizes)] = self.matrix
        return padded

    def scores(self, queries: Ints, weights: Floats) -> Floats:
        """`weights` (queries x rankers x features) to scores, for ten places or more; -inf past a query's end."""
        sizes = self.sizes[queries]
        scores, most = np.empty((*weights.shape[:2], max(SCREEN, sizes.max()))), sizes.max()
        if self._padded is not None:
            scores[..., :most] = weights @ self._padded[queries, :, :most]
        else:
            for row, rankers, start, size in zip(scores, weights, self.starts[queries], sizes, strict=True):
                row[:, :size] = rankers @ self.matrix[start : start + size].T
        return np.where(np.arange(scores.shape[-1]) < sizes[:, None, None], scores, -np.inf)

    @cached_property
    def top_grade(self) -> int:
        return int(self.grades.max())

    @cached_property
    def gains(self) -> Floats:
        """`2^grade - 1` over the query's best possible DCG@10; 0 throughout a query with nothing relevant."""
        raw = 2.0**self.grades - 1
        best = np.repeat(dcg(raw, raw, self.sizes), self.sizes)
        return np.divide(raw, best, out=np.zeros_like(raw), where=best > 0)

    @cached_property
    def _by_chance(self) -> Floats:
        return dcg(np.zeros_like(self.gains), self.gains, self.sizes)

    @cached_property
    def _leads(self) -> Any:
        """The lead in nDCG@10 of one feature alone over a random order: sparse, (falling, then rising) x queries."""
        from scipy import sparse

        columns, leads = sparse.csc_array(self.matrix), []
        for sign in (1, -1):
            for feature in range(columns.shape[1]):
                column, lead = sign * columns[:, [feature]].toarray().ravel(), np.zeros(len(self.sizes))
                queries = np.flatnonzero(np.logical_or.reduceat(column != 0, self.starts))
                rows = self._rows(queries)
                lead[queries] = dcg(column[rows], self.gains[rows], self.sizes[queries]) - self._by_chance[queries]
                leads.append(sparse.csr_array(lead[None]))
        return sparse.vstack(leads, format="csr")

    def _rows(self, queries: Ints) -> Ints:
        return np.repeat(self.starts[queries], self.sizes[queries]) + _places(self.sizes[queries])

    def production(self, queries: Ints) -> tuple[Floats, Floats]:
        """The best single feature on these queries: its weights, of length 1, and its nDCG@10 on every query."""
        best = (self._leads @ np.bincount(queries, minlength=len(self.sizes))).argmax()
        weights = np.zeros(self.matrix.shape[1])
        weights[best % len(weights)] = 1 if best < len(weights) else -1
        return weights, self._by_chance + self._leads[[best]].toarray().ravel()

    def quality(self, weights: Floats, queries: Ints) -> Floats:
        """Mean nDCG@10 over these queries, for each row of `weights` (rankers x features)."""
        sizes, count, rows = self.sizes[queries], len(weights), self._rows(queries)
        scores = weights @ self.matrix[rows].T
        each = dcg(scores.ravel(), np.tile(self.gains[rows], count), np.tile(sizes, count))
        return np.asarray(each.reshape(count, -1).mean(axis=1))

    def qualities(self, weights: Floats, queries: Sequence[Ints]) -> Floats:
        """`quality` for each run, from `weights` (runs x rankers x features) and each run's own queries."""
        counts = np.array(list(map(len, queries)))
        if self._padded is None or counts.sum() * self._padded[0].size > 4 * MOST_DENSE:
            return np.array([self.quality(*run) for run in zip(weights, queries, strict=True)])
        every = np.concatenate(queries)
        scores = self.scores(every, weights.repeat(counts, axis=0))
        order = (-scores).argsort(axis=-1)
        ranked = np.sort(-scores, axis=-1)
        gains = self.gains.take(self.starts[every, None, None] + order, mode="clip") * np.isfinite(ranked)
        each = gains[..., :SCREEN] @ DISCOUNT
        tied = ((ranked[..., 1:] == ranked[..., :-1]) & np.isfinite(ranked[..., 1:]))[..., :SCREEN].any(axis=-1)
        if tied.any():
            there = np.isfinite(ranked[tied])
            each[tied] = dcg(-ranked[tied][there], gains[tied][there], there.sum(axis=1))
        return np.asarray(np.add.reduceat(each, counts.cumsum() - counts) / counts[:, None])


def dcg(scores: Floats, gains: Floats, sizes: Ints) -> Floats:
    """Per query, the sum of `gain / log2(1 + place)` over the top ten, averaged over every order of tied scores."""
    # NumPy sorts numbers of 16 bits or fewer in linear time.
    query, places = np.repeat(np.arange(len(sizes), dtype=np.min_scalar_type(len(sizes))), sizes), _places(sizes)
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


def read_dataset(
    data: bytes, name: str, groups: bytes | None = None, groups_name: str = "", *, progress: Progress = silent
) -> Dataset:
    """A LETOR file, with whole grades from 0 to 4, ready to learn on. Grade -1 (not judged) counts as 0."""
    letor = read_letor(data, name, groups, groups_name, progress)
    if (wrong := ~np.isin(letor.grades, range(-1, TOP_GRADE + 1))).any():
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
    if letor.grades.max() <= 0:
        raise InputError(f"Every grade in {name} is 0 or -1, so no ranking is better than another.")
    order = np.argsort(first[query], kind="stable")
    sizes = sizes[first.argsort()]
    features = _scaled(name, letor.sparse[order], sizes)
    return Dataset(name, features, letor.grades[order].clip(0).astype(np.intp), sizes, letor.notes)


def read_files(files: Files, progress: Progress = silent) -> Dataset:
    """One data file, and its group sizes if it needs them."""
    groups = [name for name, data in files.items() if holds_groups(data, name)]
    named = [name for name in files if name not in groups]
    if len(named) > 1 or len(groups) > 1:
        raise InputError("Choose one data file, and at most one file of group sizes.")
    if not named:
        raise InputError(f"{groups[0]} holds only group sizes; add the data file that they belong to.")
    sizes, sizes_name = (files[groups[0]], groups[0]) if groups else (None, "")
    return read_dataset(files[named[0]], named[0], sizes, sizes_name, progress=progress)


def merged_files(present: Files, new: Files) -> dict[str, bytes]:
    """A new file replaces the one of its kind. Group sizes leave with the data file that they came with."""
    data = {name: content for name, content in present.items() if not holds_groups(content, name)}
    if all(holds_groups(content, name) for name, content in new.items()):
        return {**data, **new}
    return dict(new) if data or len(new) > 1 else {**new, **present}


def _scaled(name: str, features: Any, sizes: Ints) -> Any:
    """Scale each feature to span 1 within each query, and drop those that never tell documents apart.

    Only the values that a file lists are touched, so that sparse data stays small.
    """
    from scipy import sparse

    listed = sparse.coo_array(features)
    values, query = listed.data / 2, np.repeat(np.arange(len(sizes)), sizes)  # halves, so that no difference overflows
    pairs, pair, counts = np.unique(
        query[listed.row] * listed.shape[1] + listed.col, return_inverse=True, return_counts=True
    )
    is_full = counts == sizes[pairs // listed.shape[1]]  # otherwise the query has a 0 that is not listed
    low, high = np.where(is_full, np.inf, 0), np.where(is_full, -np.inf, 0)
    np.minimum.at(low, pair, values)
    np.maximum.at(high, pair, values)
    if not len(varied := np.unique(pairs[high > low] % listed.shape[1])):
        raise InputError(f"No feature in {name} differs between the documents of a query, so nothing can be learned.")
    listed.data = (values - (low * is_full)[pair]) / np.where(high > low, high - low, 1)[pair]
    scaled = listed.tocsr()[:, varied]
    if len(query) * len(varied) > max(MOST_DENSE, 10 * scaled.nnz):
        return scaled
    dense = scaled.toarray()
    dense -= np.minimum.reduceat(dense, sizes.cumsum() - sizes)[query]
    return dense


@cache
def generated_dataset() -> Dataset:
    """150 queries of 20 documents. Six normal features, weighted and blurred by noise, set grades 0, 1 and 2."""
    random = np.random.default_rng(0)
    features = random.normal(size=(3000, 6))
    relevance = features @ [1, 0.9, 0.8, 0.7, -0.6, 0] + random.normal(size=3000)
    grades = np.digitize(relevance, np.quantile(relevance, [0.7, 0.9]))
    sizes = np.full(150, 20)
    return Dataset("generated data", _scaled("generated data", features, sizes), grades, sizes)


def sample_file() -> bytes:
    """The generated data in LETOR format."""
    from sklearn.datasets import dump_svmlight_file

    data, file = generated_dataset(), io.BytesIO()
    queries = np.repeat(np.arange(len(data.sizes)) + 1, data.sizes)
    dump_svmlight_file(data.matrix, data.grades, file, zero_based=False, query_id=queries)
    return file.getvalue()
