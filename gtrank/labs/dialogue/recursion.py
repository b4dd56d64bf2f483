"""The least expected cost from every state, by backward recursion over whole arrays of states."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gtrank.basics.arrays import Bools, Floats, Ints
from gtrank.basics.errors import InputError
from gtrank.labs.dialogue.search import TOLERANCE, Counts, Search, State

MAX_STATES = 15_000_000
MAX_MOVES = 20_000_000
_SMALL = 1_000  # counts of skipped documents, in a lattice that is kept for the next search


def splits(total: int, limits: Counts) -> Iterator[Counts]:
    """Every way to share `total` among the senses within `limits`, those that favour earlier senses first."""
    if not limits:
        yield ()
        return
    for first in range(min(total, limits[0]), max(total - sum(limits[1:]), 0) - 1, -1):
        for rest in splits(total - first, limits[1:]):
            yield (first, *rest)


@dataclass(frozen=True, eq=False)
class Lattice:
    """The counts of skipped documents that whole screens can reach, as rows of `shown`, in order of their totals.

    `rows` finds a count's row. Each level is a slice of rows with the same total, and the rows (cards, states) that
    its cards lead to. The row past the end stands for a card that does not fit, and the one before it for the end.
    """

    shown: Ints
    rows: Ints
    levels: tuple[tuple[slice, Ints], ...]


def lattice(sizes: Counts, screen: int) -> Lattice:
    documents, shape = sum(sizes), tuple(size + 1 for size in sizes)
    totals = sum(np.ix_(*map(np.arange, shape)), np.intp(0)).ravel()
    reached = np.flatnonzero((totals % screen == 0) | (totals == documents))
    reached = reached[np.argsort(totals[reached], kind="stable")]
    shown = np.column_stack(np.unravel_index(reached, shape))
    rows = np.full(len(totals), len(shown))
    rows[reached] = np.arange(len(shown))
    if len(shown) * np.count_nonzero(totals == screen) > MAX_MOVES:
        raise InputError(f"This search has over {MAX_MOVES:,} ways to fill a screen; use fewer documents or results.")
    cards = list(splits(screen, sizes))
    levels = []
    for total in range(0, documents, screen):
        level = slice(*np.searchsorted(totals[reached], [total, total + 1]))
        targets = np.full((1, level.stop - level.start), len(shown) - 1)
        if total + screen < documents:
            targets = np.array([
                np.where(
                    (shown[level] + card <= sizes).all(axis=1),
                    rows.take(reached[level] + np.ravel_multi_index(card, shape), mode="clip"),
                    len(shown),
                )
                for card in cards
            ])  # fmt: skip
        levels.append((level, targets))
    return Lattice(shown, rows.reshape(shape), tuple(levels))


_small_lattice = lru_cache(maxsize=16)(lattice)


@dataclass(frozen=True, eq=False)
class Values:
    """`layers[q][row, column, i]` is a state's chance times its least expected cost, after q questions, at cost i.

    `show` and `ask` are the expected costs of opening with results and with a question, and `never` that of never
    asking. The first two have one entry for each question cost.
    """

    lattice: Lattice
    columns: dict[Counts, int]
    layers: tuple[Floats, ...]
    show: Floats
    ask: Floats
    never: float

    @property
    def best(self) -> Floats:
        return np.minimum(self.show, self.ask)

    @property
    def asks_first(self) -> Bools:
        return self.ask < self.show - TOLERANCE

    @property
    def asks_ever(self) -> Bools:
        return self.best < self.never - TOLERANCE

    def at(self, state: State) -> float:
        """The entry of a state, at the first question cost."""
        return float(self.layers[sum(state.answers)][self.lattice.rows[state.shown], self.columns[state.answers], 0])


def solve(search: Search, question_costs: Floats) -> Values:
    """With W a state's chance and V its chance times its least expected cost,

        V(shown, answers) = min(W + min over cards of V(shown + card, answers),
                                cost * W + sum over senses of V(shown, answers + sense)).

    Working with these products spares every division, and gives impossible states the value 0.
    """
    sizes = tuple(map(len, search.senses))
    senses, skips = len(sizes), math.prod(size + 1 for size in sizes)
    if skips * math.comb(senses + search.questions, senses) > MAX_STATES:
        raise InputError(f"This search has over {MAX_STATES:,} states; use fewer senses or documents.")
    grid = (_small_lattice if skips <= _SMALL else lattice)(sizes, min(search.screen, sum(sizes)))
    left = np.column_stack([tail[shown] for tail, shown in zip(search.tails, grid.shown.T, strict=True)])
    columns: dict[Counts, int] = {}
    layers: list[Floats] = []
    for asked in range(search.questions, -1, -1):
        answers = list(splits(asked, (asked,) * senses))
        chance = (left @ search.likelihood(np.array(answers)).T)[:, :, None]
        ask = np.full_like(chance, np.inf)
        if layers:
            ask = chance * question_costs
            for sense in range(senses):
                ask += layers[0][:-1, [columns[State((), counts).after_answer(sense).answers] for counts in answers]]
        layer, show = _sweep(grid, chance, ask)
        layers.insert(0, layer)
        columns |= {counts: column for column, counts in enumerate(answers)}
    ranked = np.sort(np.concatenate(search.senses))[::-1]
    never = float(ranked @ (np.arange(len(ranked)) // min(search.screen, len(ranked)) + 1))
    return Values(grid, columns, tuple(layers), show[0, 0], ask[0, 0], never)


def _sweep(grid: Lattice, chance: Floats, ask: Floats) -> tuple[Floats, Floats]:
    """One layer of values, from the last screen back to the first, and the value of showing the first."""
    layer = np.empty((len(ask) + 1, *ask.shape[1:]))
    layer[-2], layer[-1] = 0, np.inf
    for level, targets in reversed(grid.levels):
        show = layer[targets[0]]
        for target in targets[1:]:
            np.minimum(show, layer[target], out=show)
        show += chance[level]
        np.minimum(show, ask[level], out=layer[level])
    return layer, show
