"""A solver's allowance of work. It counts array cells, not seconds, so a result is the same on every machine."""

from collections.abc import Callable
from dataclasses import dataclass

Progress = Callable[[float], None]
CELLS_AN_EFFORT = 100_000_000  # about a second
PAGE_EFFORT = 0.6  # what a visitor waits for before being offered a longer search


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

    def spend(self, cells: float) -> None:
        self.spent += cells
        self.progress(min(1.0, self.spent / (self.effort * CELLS_AN_EFFORT)))
