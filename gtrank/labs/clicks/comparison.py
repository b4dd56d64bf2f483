"""One interleaved comparison, kept whole so that it can be replayed step by step."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints
from gtrank.labs.clicks.dataset import DISCOUNT, SCREEN, Dataset
from gtrank.labs.clicks.learning import random_directions, top_documents
from gtrank.labs.clicks.team_draft import team_draft, turns
from gtrank.labs.clicks.users import User, browse, chances, expected_clicks


@dataclass(frozen=True, eq=False)
class Comparison:
    """Documents are numbered by first appearance in `rankings` (2 x places: the current ranker, then the candidate).

    `shown`, `teams`, `read` and `clicked` have one entry a place. `quality` is each ranking's nDCG@10.
    `odds` is the exact chance, over all coins and clicks, that the current ranker wins, of a tie, and that it loses.
    """

    rankings: Ints
    grades: Ints
    shown: Ints
    teams: Ints
    read: Bools
    clicked: Bools
    quality: Floats
    odds: Floats
    expected_clicks: float

    @property
    def credit(self) -> tuple[int, int]:
        """Clicks on the picks of the current ranker and of the candidate."""
        current, candidate = np.bincount(self.teams[self.clicked], minlength=2).tolist()
        return current, candidate


def compare_once(data: Dataset, user: User, exploration: float, seed: int) -> Comparison:
    """The production ranker against one random candidate, on a random query that has a relevant document."""
    random = np.random.default_rng(seed)
    query = random.choice(np.flatnonzero(np.maximum.reduceat(data.grades, data.starts)))
    weights, _ = data.production(np.arange(len(data.sizes)))
    rankers = np.array([[weights, weights + exploration * random_directions(random, len(weights))]])
    places = min(SCREEN, data.sizes[query])
    rows = data.starts[query] + top_documents(data, np.array([query]), rankers, random)[0, :, :places]
    order = list(dict.fromkeys(rows.flat))
    rankings, grades = np.array([[order.index(row) for row in ranking] for ranking in rows]), data.grades[order]

    every_teams = turns(np.array(list(product((0, 1), repeat=(places + 1) // 2))))[:, :places]
    every_shown = team_draft(np.tile(rankings, (len(every_teams), 1, 1)), every_teams)
    click, stop = (row[grades[every_shown]] for row in chances(user, data.top_grade))
    tossed = random.integers(len(every_teams))
    read, clicked = browse(click[tossed], stop[tossed], random.random((2, places)))
    return Comparison(
        rankings=rankings,
        grades=grades,
        shown=every_shown[tossed],
        teams=every_teams[tossed],
        read=read,
        clicked=clicked,
        quality=data.gains[rows] @ DISCOUNT[:places],
        odds=np.mean([_odds(*draft) for draft in zip(every_teams, click, stop, strict=True)], axis=0),
        expected_clicks=expected_clicks(grades[every_shown[tossed]].tolist(), user, data.top_grade),
    )


def _odds(teams: Ints, click: Floats, stop: Floats) -> Floats:
    """Chances that the candidate's lead in clicks on one list ends below, at and above 0."""
    level = len(teams)
    reading, gone = np.zeros((2, 2 * level + 1))
    reading[level] = 1
    for team, chance, leaves in zip(teams, click, stop, strict=True):
        moved = np.roll(reading, 1 if team else -1) * chance
        gone += moved * leaves
        reading = reading * (1 - chance) + moved * (1 - leaves)
    return np.add.reduceat(reading + gone, [0, level, level + 1])
