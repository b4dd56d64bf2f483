"""A solver's allowance of work. It counts array cells, not seconds, so a result is the same on every machine."""

from collections.abc import Callable
from dataclasses import dataclass

from gtrank.basics.errors import InputError

Progress = Callable[[float], None]
CELLS_AN_EFFORT = 100_000_000  # about a second
PAGE_EFFORT = 0.6  # what a visitor waits for before being offered a longer search
EFFORT, MOST_EFFORT = 10.0, 10_000.0  # by default and at most, for a program
EXHAUSTIVE_SHARE = 0.75  # of a budget, for a search that would be complete; best responses get the rest


def check_effort(effort: float) -> None:
    if not 0 < effort <= MOST_EFFORT:
        raise InputError(f"The effort must be above 0 and at most {MOST_EFFORT:,.0f}, not {effort}.")


def silent(done: float) -> None:
    """The progress callback of work that nobody watches."""


def part_of(progress: Progress, start: float, share: float) -> Progress:
    """The callback for a part of the work, which begins at `start` and makes up `share` of the whole."""
    return silent if progress is silent else lambda done: progress(start + share * done)


@dataclass
class Budget:
    """`progress` gets the share spent, often; it may raise to abandon the work."""

    effort: float = 1.0
    progress: Progress = silent
    spent: float = 0.0

    @property
    def left(self) -> float:
        return self.effort * CELLS_AN_EFFORT - self.spent

    def part(self, share: float, start: float = 0, width: float = 1) -> "Budget":
        """A fresh budget with a share of the effort, whose progress runs from `start` over `width` of the whole."""
        return Budget(self.effort * share, part_of(self.progress, start, width))

    def spend(self, cells: float) -> None:
        self.spent += cells
        self.progress(min(1.0, self.spent / (self.effort * CELLS_AN_EFFORT)))
