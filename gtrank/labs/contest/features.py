"""A competition as feature vectors with relevance grades: from a LETOR file, or generated."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from gtrank.basics.arrays import Floats, Ints
from gtrank.basics.errors import InputError, quoted
from gtrank.files.letor import read_letor
from gtrank.files.text import check_size, lines
from gtrank.labs.contest.competition import (
    ID_EXAMPLE,
    MOST_BYTES,
    Key,
    Vector,
    by_game,
    limited,
    parse_id,
    plain_id,
    previous_rounds,
)
from gtrank.solvers.budget import Progress, silent

MOST_PAIR_VALUES = 5_000_000
MOST_PAIRS = 100_000
_NAMED = {
    "round": re.compile(r"\b(?:round|epoch)\s*[=:]\s*([0-9]{1,6})(?![^\s,;])", re.IGNORECASE),
    "author": re.compile(r'\bauthor\s*[=:]\s*("[^"]+"|[^\s,;].*?(?=\s*(?:[,;]|$)|\s+\w+\s*[=:]))', re.IGNORECASE),
}


@dataclass(frozen=True, eq=False)
class Field:
    """The documents of one game in one round, in the order of their authors' names. `rows` index the features."""

    query: str
    round: int
    authors: tuple[str, ...]
    rows: Ints


@dataclass(frozen=True, eq=False)
class GradedRounds:
    """`features` is documents x features, each scaled to [0, 1]. `steps` pairs the fields of consecutive rounds.

    `notes` says what was assumed in reading the file.
    """

    features: Floats
    grades: Floats
    fields: tuple[Field, ...]
    steps: tuple[tuple[Field, Field], ...]
    pairs: int
    notes: tuple[str, ...] = ()


def read_features(data: bytes, name: str, *, progress: Progress = silent) -> GradedRounds:
    """Read a LETOR file whose comments name the round and author: `# ROUND-01-009-17` or `# round=1 author=17`."""
    check_size(len(data), name, MOST_BYTES)
    limited(lines(data, name))  # before any line is parsed
    letor = read_letor(data, name, progress=progress)
    places = [f"Line {line} of {name}" for line in letor.lines]
    games = by_game(
        Vector(_key(comment, str(query), place), place, row)
        for row, (comment, query, place) in enumerate(zip(letor.comments, letor.queries, places, strict=True))
    )
    fields = {
        (game, number): Field(game[1], number, names, np.array([authors[author].row for author in names]))
        for game, rounds in sorted(games.items())
        for number, authors in sorted(rounds.items())
        if len(names := tuple(sorted(authors))) > 1
    }
    previous = previous_rounds(games)
    steps = tuple(
        (before, after)
        for (game, number), after in fields.items()
        if (before := fields.get((game, previous.get(number, -1)))) and len({*before.authors} & {*after.authors}) > 1
    )
    if not steps:
        raise InputError(f"{name} has no query with the same two authors in two rounds in a row, so nothing can swap.")
    pairs = sum(len(field.rows) * (len(field.rows) - 1) // 2 for field in fields.values())
    if pairs > MOST_PAIRS or pairs * letor.sparse.shape[1] > MOST_PAIR_VALUES:
        raise InputError(
            f"{name} has {pairs:,} pairs of rival documents, of {letor.sparse.shape[1]:,} features; "
            f"the limits are {MOST_PAIRS:,} pairs and {MOST_PAIR_VALUES:,} for pairs times features."
        )
    grades = letor.grades.clip(0, 1e9)
    if len({field.query for field in fields.values() if np.ptp(grades[field.rows]) > 0}) < 2:
        raise InputError(
            f"{name} needs at least two queries in which rival documents have different grades, "
            "one to train the ranker and one to test it."
        )
    halves = letor.features / 2  # so that the range of the largest floats cannot overflow
    spread = np.ptp(halves, axis=0)
    scaled = (halves - halves.min(axis=0)) / np.where(spread > 0, spread, 1)
    return GradedRounds(scaled, grades, tuple(fields.values()), steps, pairs, letor.notes)


def _key(comment: str, query: str, place: str) -> Key:
    for word in re.split(r"[\s=:]+", comment):
        if key := parse_id(word):
            return key._replace(query=query)
    number, author = (pattern.search(comment[:500]) for pattern in _NAMED.values())
    if not number or not author:
        found = f"the comment {quoted(comment)}" if comment else "no comment"
        raise InputError(f'{place} has {found}; end each line with "# round=1 author=17" or an id like {ID_EXAMPLE}.')
    return Key("", query, int(number[1]), plain_id(author[1].strip('"')))


@cache
def sample_letor() -> bytes:
    """A generated LETOR file: 30 queries, 5 authors, 6 rounds and 8 features, built to show the trade-off.

    Grades follow merit. Half of the features mix merit with style, and half measure style alone. A weak penalty
    lets the ranker subtract one from the other: it finds merit better, but small edits then weigh more.
    """
    rng = np.random.default_rng(1)
    shape = (30, 5, 6)
    merit = rng.normal(size=(*shape[:2], 1)) + rng.normal(0, 0.15, shape).cumsum(axis=2)
    style = rng.normal(0, 1.6, (*shape[:2], 1))
    edits = rng.normal(0, 0.45, (*shape, 8)) * rng.exponential(size=(*shape, 1)).clip(max=2.5)
    features = merit[..., None] * np.repeat([1, 0], 4) + style[..., None] + edits
    features = (features - features.min()) / np.ptp(features)
    grades = np.digitize(merit + rng.normal(0, 0.3, shape), [-0.5, 0.3, 1.1])
    rows = []
    for query, number, author in np.ndindex(shape[0], shape[2], shape[1]):
        values = " ".join(f"{index}:{value:.4f}" for index, value in enumerate(features[query, author, number], 1))
        comment = f"round={number + 1} author={'ABCDE'[author]}"
        rows.append(f"{grades[query, author, number]} qid:{query + 1} {values} # {comment}\n")
    return "".join(rows).encode()
