"""Cascade users: they read from the top, click by grade, and may stop only after a click."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gtrank.basics.arrays import Bools, Floats
from gtrank.basics.errors import validated
from gtrank.files.settings import Settings

HonestUser = Literal["perfect", "navigational", "informational"]
User = Literal[HonestUser, "misleading"]


@dataclass(frozen=True)
class Cascade:
    """Chances of a click, and of stopping after it, for grades 0 to 4. Data graded 0 to 2 uses every other entry."""

    habit: str
    click: tuple[float, ...]
    stop: tuple[float, ...]


USERS: dict[User, Cascade] = {
    "perfect": Cascade("Read all, never click a poor result", (0, 0.2, 0.4, 0.8, 1), (0, 0, 0, 0, 0)),
    "navigational": Cascade("Want one good page, then stop", (0.05, 0.3, 0.5, 0.7, 0.95), (0.2, 0.3, 0.5, 0.7, 0.9)),
    "informational": Cascade("Browse, and click on much", (0.4, 0.6, 0.7, 0.8, 0.9), (0.1, 0.2, 0.3, 0.4, 0.5)),
    "misleading": Cascade("Fall for poor results (clickbait)", (0.95, 0.7, 0.5, 0.3, 0.05), (0, 0, 0, 0, 0)),
}


def chances(user: User, top_grade: int) -> tuple[Floats, Floats]:
    """Click and stop chances by grade. A last entry of 0 serves grade -1, an empty place in a short list."""
    levels = {1: [0, 4], 2: [0, 2, 4]}.get(top_grade, [0, 1, 2, 3, 4])
    click, stop = (np.append(np.take(row, levels), 0.0) for row in (USERS[user].click, USERS[user].stop))
    if user == "perfect" and top_grade == 2:
        click[1] = 0.5  # the one entry in which the published scales differ
    return click, stop


def browse(click: Floats, stop: Floats, luck: Floats) -> tuple[Bools, Bools]:
    """Which places are read and which clicked. The last axis is the place; `luck` stacks two uniform draws."""
    tempted = luck[0] < click
    satisfied = tempted & (luck[1] < stop)
    read = satisfied.cumsum(axis=-1) == satisfied
    return read, tempted & read


class _List(Settings):
    grades: tuple[int, ...]
    user: User
    top_grade: Literal[1, 2, 3, 4]

    def model_post_init(self, context: object) -> None:
        if not all(0 <= grade <= self.top_grade for grade in self.grades):
            raise ValueError(f"Every grade must be between 0 and top_grade, which is {self.top_grade}.")


def expected_clicks(grades: Sequence[int], user: User, top_grade: int = 2) -> float:
    """Exact clicks on a list: the sum over places i of `click_i * prod_{j < i} (1 - click_j stop_j)`."""
    given = validated(_List, {"grades": grades, "user": user, "top_grade": top_grade})
    click, stop = (row[list(given.grades)] for row in chances(user, top_grade))
    return float(click @ np.cumprod(np.append(1.0, 1 - click * stop))[:-1])
