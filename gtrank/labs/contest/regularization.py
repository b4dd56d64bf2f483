"""What a penalty on a linear ranker's weights does to its robustness and its quality (Goren et al., 2018)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints
from gtrank.basics.errors import InputError
from gtrank.basics.estimates import Estimate, estimate
from gtrank.labs.contest import measures
from gtrank.labs.contest.features import Field, GradedRounds
from gtrank.solvers.budget import Progress

PENALTIES = (0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0, 3000.0, 10_000.0)
FOLDS = 5


@dataclass(frozen=True, eq=False)
class Pairs:
    """Every pair of rivals in two rounds in a row, under the later round. `edit` is `|v1 - v2|` for their changes."""

    query: tuple[str, ...]
    round: tuple[int, ...]
    first: tuple[str, ...]
    second: tuple[str, ...]
    edit: Floats


@dataclass(frozen=True, eq=False)
class Fit:
    """The rankers fitted with one penalty, measured on the queries they were not trained on.

    `measures` has kendall_distance, top_change, rbo and ndcg, and the first two also with the endings _sum,
    _difference and _relative. `changes` compares each with the first penalty, on the same rankings.
    `smallest_edit` and `swapped` have one entry for each of the pairs; `weights` is folds x features.
    """

    penalty: float
    measures: Mapping[str, Estimate]
    changes: Mapping[str, Estimate]
    smallest_edit: Floats
    swapped: Bools
    weights: Floats


@dataclass(frozen=True, eq=False)
class Regularization:
    documents: int
    queries: int
    pairs: Pairs
    fits: tuple[Fit, ...]

    def at(self, penalty: float) -> Fit:
        """The fit whose penalty is nearest, by ratio."""
        return min(self.fits, key=lambda fit: max(fit.penalty, penalty) / max(min(fit.penalty, penalty), 1e-300))


def fit_ranker(differences: Floats, penalty: float) -> Floats:
    """The w that minimises `penalty |w|^2 / 2 + sum_i max(0, 1 - w . d_i)^2`: a pairwise SVM with `C = 1 / penalty`.

    `differences` is pairs x features: the better document's features less the worse one's.
    """
    from sklearn.svm import LinearSVC

    # The classifier needs two classes, so the first pair also goes in mirrored, at half weight each way.
    signs, shares = np.ones(len(differences) + 1), np.ones(len(differences) + 1)
    signs[0], shares[:2] = -1, 0.5
    model = LinearSVC(C=1 / penalty, fit_intercept=False, dual=False, tol=1e-3)
    weights: Floats = model.fit(np.vstack([-differences[:1], differences]), signs, shares).coef_[0]
    return weights


def regularize(
    data: GradedRounds, penalties: Sequence[float] = PENALTIES, progress: Progress | None = None
) -> Regularization:
    """Refit the ranker for each penalty, in five folds by query, and measure how its rankings move between rounds."""
    if not len(penalties) or not all(1e-6 <= penalty <= 1e9 for penalty in penalties):
        raise InputError("Give at least one penalty, each from 0.000001 to 1,000,000,000.")
    fold, training = _folds(data)
    study = _Study(data)
    fits: list[Fit] = []
    for penalty in penalties:
        weights = np.array([fit_ranker(differences, penalty) for differences in training])
        scores = (data.features * weights[fold]).sum(axis=1)
        found, swapped = study.measure(scores)
        if not fits:
            baseline = found
        # A pair with score gap g cannot swap unless |v1 - v2| >= g / |w|.
        gaps, lengths = abs(scores[study.old[0]] - scores[study.old[1]]), np.linalg.norm(weights, axis=1)
        smallest = gaps / np.where(lengths > 0, lengths, 1)[fold[study.old[0]]]
        levels = {name: estimate(*sample, signed=False, binary=name == "top_change") for name, sample in found.items()}
        changes = {name: estimate(v - baseline[name][0], groups) for name, (v, groups) in found.items()}
        fits.append(Fit(float(penalty), levels, changes, smallest, swapped, weights))
        if progress:
            progress(len(fits) / len(penalties))
    return Regularization(len(data.grades), len({field.query for field in data.fields}), study.pairs, tuple(fits))


def _folds(data: GradedRounds) -> tuple[Ints, list[Floats]]:
    """Each document's fold, and each fold's training pairs. Queries are dealt in turn, those with pairs first."""
    better, worse = [], []
    for field in data.fields:
        above, below = np.nonzero(data.grades[field.rows, None] > data.grades[field.rows])
        better.append(field.rows[above])
        worse.append(field.rows[below])
    graded = {field.query for field, rows in zip(data.fields, better, strict=True) if len(rows)}
    queries = sorted({f.query for f in data.fields}, key=lambda q: (q not in graded, len(q.lstrip("0")), q.lstrip("0")))
    turn = {query: index % FOLDS for index, query in enumerate(queries)}
    fold = np.zeros(len(data.grades), dtype=np.intp)
    for field in data.fields:
        fold[field.rows] = turn[field.query]
    winners = np.concatenate(better)
    differences = data.features[winners] - data.features[np.concatenate(worse)]
    return fold, [differences[fold[winners] != held_out] for held_out in range(min(FOLDS, len(queries)))]


class _Study:
    """What does not depend on the ranker: the pairs, their rows in both rounds (2 x pairs), and their weights."""

    def __init__(self, data: GradedRounds) -> None:
        self._data = data
        old, new, labels, steps = [], [], [], []
        self._edits: list[dict[str, Floats]] = []
        for index, (before, after) in enumerate(data.steps):
            authors = sorted({*before.authors} & {*after.authors})
            earlier = before.rows[[before.authors.index(author) for author in authors]]
            later = after.rows[[after.authors.index(author) for author in authors]]
            both = np.array(np.triu_indices(len(authors), 1))
            old.append(earlier[both])
            new.append(later[both])
            labels += [(after.query, after.round, *names) for names in combinations(authors, 2)]
            steps += [index] * both.shape[1]
            self._edits.append(dict(zip(authors, data.features[later] - data.features[earlier], strict=True)))
        self.old, self._new, self._step = np.hstack(old), np.hstack(new), np.array(steps)
        first, second = data.features[self._new] - data.features[self.old]
        self._weights = measures.swap_weights(first, second)
        queries, rounds, firsts, seconds = zip(*labels, strict=True)
        self.pairs = Pairs(queries, rounds, firsts, seconds, np.linalg.norm(first - second, axis=1))

    def measure(self, scores: Floats) -> tuple[dict[str, tuple[Floats, list[str]]], Bools]:
        """Each measure's values with their queries, and which pairs swapped. Ties go to the first author by name."""
        data = self._data
        orders = {field: np.argsort(-scores[field.rows], kind="stable") for field in data.fields}
        swapped = (scores[self.old[0]] >= scores[self.old[1]]) != (scores[self._new[0]] >= scores[self._new[1]])

        def ranking(field: Field) -> list[str]:
            return [field.authors[index] for index in orders[field]]

        rankings = [(ranking(before), ranking(after)) for before, after in data.steps]
        changed = np.array([measures.top_change(*both) for both in rankings])
        # A winner who has just joined or left has no edit to weigh, so that edit counts as none.
        none = np.zeros(data.features.shape[1])
        leaders = [
            [edits.get(ranking[0], none) for ranking in both] for edits, both in zip(self._edits, rankings, strict=True)
        ]
        leader_weights = measures.swap_weights(*np.array(leaders).transpose(1, 0, 2))
        sizes = np.bincount(self._step)
        values = {
            "kendall_distance": np.bincount(self._step, swapped) / sizes,
            "top_change": changed,
            "rbo": np.array([measures.rank_biased_overlap(*both) for both in rankings]),
        }
        for name in measures.WEIGHTINGS:
            values[f"kendall_distance_{name}"] = np.bincount(self._step, swapped * self._weights[name]) / sizes
            values[f"top_change_{name}"] = changed * leader_weights[name]
        queries = [after.query for _, after in data.steps]
        quality = {field: measures.ndcg(data.grades[field.rows[order]]) for field, order in orders.items()}
        judged = [field for field in data.fields if quality[field] is not None]
        ndcg = np.array([quality[field] for field in judged]), [field.query for field in judged]
        return {name: (value, queries) for name, value in values.items()} | {"ndcg": ndcg}, swapped
