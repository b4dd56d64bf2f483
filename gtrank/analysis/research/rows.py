"""One row of figures for each market: those of `solve`, and for small markets a whole stack at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from gtrank.analysis.market.ranges import pure_range
from gtrank.basics.arrays import Bools, Floats
from gtrank.model.edits import with_numbers
from gtrank.model.games import game_of
from gtrank.model.measures import exposure_gap
from gtrank.model.scenario import Scenario
from gtrank.model.tolerances import TIE, as_shares
from gtrank.solvers import stacks
from gtrank.solvers.budget import Budget
from gtrank.solvers.result import Certainty
from gtrank.solvers.stacks import Stack

FLAGS = ("complete", "extremes_exact", "optimum_exact")
RANGE = ("worst_welfare", "best_welfare", "price_of_anarchy", "optimum")
MEASURES = ("welfare", "available", "breadth", "robustness", "consistency", "exposure_gap", "profit", "out")


@dataclass
class Rows:
    """`numbers` has the FLAGS, the RANGE and the MEASURES as its columns. `errors` is by row."""

    counts: list[int | None]
    numbers: Floats
    errors: dict[int, str]

    @classmethod
    def empty(cls, rows: int) -> "Rows":
        numbers = np.full((rows, len(FLAGS + RANGE + MEASURES)), np.nan)
        numbers[:, : len(FLAGS)] = 0
        return cls([None] * rows, numbers, {})

    def put(self, places: Sequence[int], other: "Rows") -> None:
        self.numbers[places] = other.numbers
        self.errors |= {places[row]: error for row, error in other.errors.items()}
        for place, count in zip(places, other.counts, strict=True):
            self.counts[place] = count


@dataclass(frozen=True, eq=False)
class Family:
    """Markets that differ from `like` only in their `numbers`: the randomness, the demands, then the qualities."""

    like: Scenario
    numbers: Floats

    def market(self, row: int) -> Scenario:
        randomness, *numbers = self.numbers[row].tolist()
        return with_numbers(self.like, numbers).with_ranker(randomness=randomness)

    def stacks(self) -> list[Stack]:
        game, topics = game_of(self.like), len(self.like.topics)
        levels, demands, qualities = np.split(self.numbers, (1, 1 + topics), axis=1)
        qualities = qualities.reshape(len(levels), -1, topics).swapaxes(0, 1)
        whole, step = Stack.of(game, demands, qualities, levels[:, 0]), stacks.markets_at_once(game)
        return [whole.take(slice(start, start + step)) for start in range(0, len(levels), step)]


def described(error: Exception) -> str:
    return str(error) if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"


def row_of(scenario: Scenario, effort: float) -> Rows:
    rows = Rows.empty(1)
    try:
        found, best = pure_range(scenario, Certainty.ALL, Budget(effort))
    except Exception as error:  # one market's fault must not end the run
        return Rows(rows.counts, rows.numbers, {0: described(error)})
    flags = found.complete, found.extremes_exact, best.is_exact
    ends = found.worst_welfare, found.best_welfare, found.price_of_anarchy, best.value
    measures: list[Any] = [np.sum(getattr(found.worst, name)) if found.worst else None for name in MEASURES]
    rows.numbers[0] = np.array([*flags, *ends, *measures], float)
    return Rows([found.count], rows.numbers, {})


def rows_of(family: Family, effort: float) -> Rows:
    rows, start = Rows.empty(len(family.numbers)), 0
    for stack in family.stacks():
        places = list(range(start, start := start + len(stack.levels)))
        try:
            found, is_settled = _stacked(stack)
        except Exception:  # each market is tried alone, and the one at fault gets the error
            found, is_settled = Rows.empty(len(places)), np.zeros(len(places), dtype=bool)
        for row in np.flatnonzero(~is_settled).tolist():
            found.put([row], row_of(family.market(places[row]), effort))
        rows.put(places, found)
    return rows


def _stacked(stack: Stack) -> tuple[Rows, Bools]:
    """The rows, and which of them stand."""
    tables, rows = stacks.tabulate(stack), Rows.empty(len(stack.levels))
    markets, profiles, highest, stands = stacks.worst_profiles(stack, tables)
    m, best = stack.take(markets).measure(profiles), tables.optimum[markets]
    gap = exposure_gap(m.exposure, m.shapley)
    shares = as_shares(np.array([m.welfare, m.available, m.breadth, m.robustness, m.consistency, gap]))
    anarchy = np.maximum(1, best / np.where(shares[0] > TIE, shares[0], np.nan))
    ends = shares[0], np.maximum(highest, shares[0]), anarchy, best
    rows.numbers[markets, len(FLAGS) :] = np.array([*ends, *shares, m.payoff.sum(axis=1), m.out.sum(axis=1)]).T
    rows.numbers[:, : len(FLAGS)], rows.numbers[:, len(FLAGS) + RANGE.index("optimum")] = 1, tables.optimum
    rows.counts = tables.is_stable.sum(axis=0).tolist()
    return rows, stands
