"""Learning-to-rank data in the LETOR (SVMlight) format: `grade qid:7 1:0.5 2:0.1 # comment`, one document a line."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import InputError, quoted
from gtrank.basics.wording import counted
from gtrank.files.text import MEGABYTE, check_size, matches
from gtrank.solvers.budget import Progress, part_of, silent

MOST_BYTES = 20 * MEGABYTE
MOST_DOCUMENTS = 200_000
MOST_FEATURES = 2_000
MOST_VALUES = 20_000_000
_EXAMPLE = '"2 qid:7 1:0.5 2:0.1"'
_NUMBER = r"[+-]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?"
_GRADE = re.compile(_NUMBER)
_QUERY = re.compile(r"qid:([^\s:]{1,40})", re.IGNORECASE)
_FEATURES = re.compile(rf"(?:[0-9]{{1,9}}:(?:{_NUMBER}|(?i:NULL))(?: |\Z))*+", re.ASCII)
_LINE = re.compile(r"^[^\S\n]*+([^\s#][^\n#]*+)#?(.*)", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Letor:
    """Documents in the file's order. `sparse` is a SciPy CSR array, documents x features.

    A feature that a line leaves out is 0. Column 0 is feature 1, or feature 0 in a file that has one.
    `queries` holds ids as text; with a file of group sizes they are "1", "2", and so on. `nulls` counts NULL values.
    """

    sparse: Any
    grades: Floats
    queries: NDArray[np.str_]
    comments: tuple[str, ...]
    lines: tuple[int, ...]
    nulls: int

    @cached_property
    def features(self) -> Floats:
        """With every zero written out, which can be hundreds of times the file's size; check `sparse.shape` first."""
        return np.asarray(self.sparse.toarray())

    @property
    def notes(self) -> tuple[str, ...]:
        """What a lab assumes of NULL values, and of negative grades when it counts them as 0."""
        negative, notes = self.grades[self.grades < 0], []
        if count := len(negative):
            subject = "Grade -1 (not judged)" if (negative == -1).all() else "A negative grade"
            notes.append(f"{subject} counts as 0, on {counted(count, 'line')}.")
        if count := self.nulls:
            notes.append(f"NULL counts as its feature's least value in the query, {counted(count, 'time')}.")
        return tuple(notes)


def holds_groups(data: bytes, name: str) -> bool:
    """Whether a file is meant as group sizes, by its name or by holding bare numbers only."""
    return name.lower().endswith((".query", ".group", ".groups")) or bool(
        re.fullmatch(rb"(\xef\xbb\xbf)?(?:[\d\s.]|#[^\r\n]*+)++", data)
    )


def read_letor(
    data: bytes, name: str, groups: bytes | None = None, groups_name: str = "", progress: Progress = silent
) -> Letor:
    """Read a dense or sparse file. Without `qid:` it needs `groups`: how many lines each query has, in order."""
    lines: list[int] = []
    grades, queries, rows, comments = [], [], [], []
    for line, words, comment in _records(data, name, part_of(progress, 0, 0.5)):
        if len(lines) == MOST_DOCUMENTS:
            raise InputError(f"{name} has more than {MOST_DOCUMENTS:,} documents, which is the limit.")
        grade, query, row = _document(words, f"Line {line} of {name}")
        lines.append(line)
        grades.append(grade)
        queries.append(query)
        rows.append(row)
        comments.append(comment)
    if not lines:
        raise InputError(f"{name} holds no documents; each line should look like {_EXAMPLE}.")
    ids = np.array(_query_ids(queries, lines, name, groups, groups_name or "the file of group sizes"))
    sparse = _features(rows, lines, name, part_of(progress, 0.5, 0.4))
    nulls = int(np.isnan(sparse.data).sum())
    sparse = _filled(sparse, ids, part_of(progress, 0.9, 0.1)) if nulls else sparse
    return Letor(sparse, np.array(grades), ids, tuple(comments), tuple(lines), nulls)


def _records(data: bytes, name: str, progress: Progress = silent) -> Iterator[tuple[int, list[str], str]]:
    """Number, words and comment of each line that has more than a comment."""
    check_size(len(data), name, MOST_BYTES)
    for line, found in matches(_LINE, data, name, progress):
        if len(words := found[1].split(maxsplit=MOST_FEATURES + 3)) > MOST_FEATURES + 3:
            raise InputError(f"Line {line} of {name} has more than {MOST_FEATURES:,} features, which is the limit.")
        yield line, words, found[2].strip()


def _document(words: list[str], place: str) -> tuple[float, str, str]:
    """A line's grade, its query id (empty when it has none) and its features as well-formed text."""
    grade, *pairs = words
    if not _GRADE.fullmatch(grade) or not math.isfinite(float(grade)):
        raise InputError(f"{place} starts with {quoted(grade)}, not a grade; a line looks like {_EXAMPLE}.")
    query = _QUERY.fullmatch(pairs[0]) if pairs else None
    pairs = pairs[1:] if query else pairs
    row = " ".join(pairs)
    if not _FEATURES.fullmatch(row):
        wrong = next(pair for pair in pairs if not _FEATURES.fullmatch(pair))
        if wrong.lower().startswith("qid"):
            raise InputError(f'{place} has {quoted(wrong)}; write one short query id, as "qid:7", after the grade.')
        raise InputError(f'{place} has {quoted(wrong)}; write each feature as its number and value, as in "3:0.25".')
    return float(grade), query[1] if query else "", row.lower().replace("null", "nan")


def _features(rows: list[str], lines: list[int], name: str, progress: Progress) -> Any:
    from scipy.sparse import csr_array
    from sklearn.datasets import load_svmlight_file

    data = "".join(f"0 {row}\n" for row in rows).encode()

    class Watched(io.BytesIO):
        def __next__(self) -> bytes:
            progress(self.tell() / len(data))
            return super().__next__()

    try:
        sparse, _ = load_svmlight_file(Watched(data))
    except ValueError:
        # The rows are well formed, so only the order of features can be wrong; scikit-learn does not say where.
        for line, row in zip(lines, rows, strict=True):
            numbers = [int(pair.partition(":")[0]) for pair in row.split()]
            if (wrong := np.flatnonzero(np.diff(numbers) <= 0)).size:
                raise InputError(
                    f"Line {line} of {name} has feature {numbers[wrong[0] + 1]} after feature {numbers[wrong[0]]}; "
                    "list each feature once, in rising order."
                ) from None
        raise
    if not any(rows):
        raise InputError(f"{name} holds no features; each line should look like {_EXAMPLE}.")
    for faults, problem in (
        (np.isinf(sparse.data), "a value too large to compute with"),
        (sparse.indices >= MOST_FEATURES, f"a feature number above {MOST_FEATURES:,}, which is the limit"),
    ):
        if faults.any():
            line = lines[np.searchsorted(sparse.indptr, faults.argmax(), side="right") - 1]
            raise InputError(f"Line {line} of {name} has {problem}.")
    if math.prod(sparse.shape) > MOST_VALUES:
        raise InputError(
            f"{name} has {len(rows):,} documents of {sparse.shape[1]:,} features; "
            f"the limit is {MOST_VALUES:,} values in all."
        )
    return csr_array(sparse)


def _filled(sparse: Any, ids: NDArray[np.str_], progress: Progress) -> Any:
    """LETOR 4.0's rule: NULL becomes the least value of its feature in its query, or 0 where all are NULL."""
    columns, query = sparse.tocsc(), np.unique(ids, return_inverse=True)[1]
    for feature in np.unique(sparse.indices[np.isnan(sparse.data)]):
        progress(feature / sparse.shape[1])
        least, entries = np.full(len(ids), np.nan), slice(*columns.indptr[feature : feature + 2])
        np.fmin.at(least, query, columns[:, [feature]].toarray().ravel())
        fill = np.nan_to_num(least[query[columns.indices[entries]]])
        np.copyto(columns.data[entries], fill, where=np.isnan(columns.data[entries]))
    return columns.tocsr()


def _query_ids(queries: list[str], lines: list[int], name: str, groups: bytes | None, groups_name: str) -> list[str]:
    if not any(queries):
        if groups is None:
            raise InputError(f'{name} has no query ids; add "qid:7" after each grade, or add a file of group sizes.')
        return _group_ids(groups, groups_name, len(lines), name)
    if not all(queries):
        raise InputError(f"Line {lines[queries.index('')]} of {name} has no query id, though other lines have one.")
    spelling: dict[str, str] = {}  # qid:007 and qid:7 are one query
    ids = [spelling.setdefault(query.lstrip("0"), query) for query in queries]
    if groups is not None:
        sized = _group_ids(groups, groups_name, len(lines), name)
        if not len(set(ids)) == len(set(sized)) == len(set(zip(ids, sized, strict=True))):
            raise InputError(f"The query ids in {name} do not match {groups_name}; leave out the group sizes.")
    return ids


def _group_ids(groups: bytes, groups_name: str, documents: int, name: str) -> list[str]:
    sizes = []
    for line, words, _ in _records(groups, groups_name):
        if len(words) > 1 or not re.fullmatch(r"0*[1-9][0-9]{0,8}(\.0)?", words[0]):
            raise InputError(
                f"Line {line} of {groups_name} holds {quoted(' '.join(words))}; "
                "each line should hold one whole number above 0, a query's count of documents."
            )
        sizes.append(int(float(words[0])))
        if len(sizes) > documents:
            raise InputError(f"There are more groups in {groups_name} than documents in {name} ({documents:,}).")
    if sum(sizes) != documents:
        raise InputError(
            f"The sizes in {groups_name} add up to {sum(sizes):,}, but {name} has {documents:,} documents."
        )
    return [str(query) for query, size in enumerate(sizes, 1) for _ in range(size)]
