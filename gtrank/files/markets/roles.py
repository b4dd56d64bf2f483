"""Which way a table runs, which line is the demand, and which lines only sum up the others."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gtrank.basics.errors import quoted
from gtrank.files import labels
from gtrank.files.layout import HIDDEN, Grid, Line, Role, having, summary_of
from gtrank.files.markets.choices import NO_DEMAND, Choices, Message, Stop, find, find_all
from gtrank.files.markets.words import EMPTY, LIKELY, OURS, PERHAPS, PLAIN, PUBLISHER, TOPIC, demand_rank
from gtrank.files.numbers import readings

DROPPED = "was dropped by choice"
_MOST_TOTALS = 20


def chosen(grid: Grid, choices: Choices, name: str, *, strict: bool = True) -> Grid:
    """The grid with lines kept and dropped. Unless `strict`, only ids and headings count; others pass."""
    keep, drop = set(choices.keep), set(choices.drop)
    if strict:
        keep, drop = find_all(keep, grid.lines, name, "keep"), find_all(drop, grid.lines, name, "drop")
    else:
        keep, drop = ({*ids, *(line.id for line in grid.columns if line.label in ids)} for ids in (keep, drop))
    if both := keep & drop:
        raise Stop(f"In {name}, {min(both)} is both kept and dropped; choose one.", "keep")

    def decided(line: Line) -> Line:
        if line.id in drop:
            return line.left_out(DROPPED)
        return replace(line, role="data", reason="") if line.id in keep and line.role == "left out" else line

    return grid.changed(decided)


def _demand_ranks(lines: Sequence[Line]) -> dict[int, int]:
    """A hidden demand counts, since a market without it would be another one."""
    return {i: demand_rank(line.label) for i, line in enumerate(lines) if line.role == "data" or line.reason == HIDDEN}


def topics_are_rows(grid: Grid, choices: Choices, name: str) -> bool:
    if choices.demand not in (None, NO_DEMAND):
        found = find(str(choices.demand), grid.lines, name, "demand")
        return not any(line.id in found for line in grid.rows)
    down, across = (max(_demand_ranks(lines).values(), default=0) for lines in (grid.rows, grid.columns))
    corner = grid.columns[having(grid.columns, "names")[0]].label
    if having(grid.columns, "items") or having(grid.rows, "demand") or down >= max(across, LIKELY):
        return False
    if across >= LIKELY or (across and corner in TOPIC):
        return True
    like_demand = [j for j, rank in _demand_ranks(grid.columns).items() if rank]
    values = grid.values[having(grid.rows, "data")]
    stands_out = (values[:, like_demand] > 1).any() and not down
    if stands_out and corner not in PUBLISHER and (values > 1).any(axis=0).sum() == 1:
        return True
    if corner in TOPIC or (stands_out and corner not in PUBLISHER):
        doubt = f"The rows of {name} could be topics or publishers, as nothing is named Demand"
        raise Stop(f"{doubt}; swap rows and columns if they are topics.", "swap", True, False)
    return False


def turned(grid: Grid) -> Grid:
    """Rows become columns, so the header holds the names and the names the header."""
    roles: dict[Role, Role] = {"header": "names", "names": "header", "items": "data", "demand": "data"}
    return grid.turned().changed(lambda line: replace(line, role=roles.get(line.role, line.role)))


def with_demand(grid: Grid, choices: Choices, name: str) -> tuple[Grid, list[Message]]:
    rows, notices = list(grid.rows), []
    given = having(rows, "demand")
    if choices.demand == NO_DEMAND:
        for i in given + [i for i, rank in _demand_ranks(rows).items() if rank >= PLAIN]:
            if rows[i].id not in choices.keep and rows[i].label not in choices.keep:
                rows[i] = rows[i].left_out("is not used as the demand")
        return replace(grid, rows=tuple(rows)), [Message("Every topic gets the same demand.")]
    if choices.demand is not None:
        ids = find(choices.demand, (*rows, *grid.columns), name, "demand")
        found = [i for i, line in enumerate(rows) if line.id in ids]
        if not found:
            raise Stop(f"The demand {quoted(choices.demand)} of {name} is a topic; swap rows and columns.", "swap")
        for i in given:
            rows[i] = rows[i].left_out("is not used as the demand")
    else:
        named = {i: rank for i, rank in _demand_ranks(rows).items() if rank}
        ranks = {i: rank for i, rank in named.items() if rank > PERHAPS or not _like_qualities(grid, i)}
        best = max([PLAIN if choices.literal else PERHAPS, *ranks.values()])
        found = given or [i for i, rank in ranks.items() if rank == best][: 1 if best == OURS else None]
    if len(found) > 1:
        first, second = (rows[i] for i in found[:2])
        doubt = f"In {name}, {first.named} and {second.named} are both named like the demand"
        raise Stop(f"{doubt}; choose one, or rename one.", "demand", first.id, second.id)
    if not found:
        text = f"{name} has no row named Demand, so every topic gets the same demand, and every row is a publisher."
        return grid, [Message(text, "demand", ("NAME",))]
    line = rows[found[0]]
    if choices.demand is None and (demand_rank(line.label) < PLAIN or line.reason == HIDDEN):
        notices.append(Message(f"The demand was read from {line.named}.", "demand", (NO_DEMAND,)))
    rows[found[0]] = replace(line, role="demand", reason="")
    return replace(grid, rows=tuple(rows)), notices


def in_thousands(grid: Grid) -> tuple[Grid, list[Message]]:
    """Demands that are all written like 50,000 have the same shares whether that is fifty or fifty thousand.

    Beside a whole number in the hundreds they are thousands too.
    """
    columns = having(grid.columns, "data")
    for i in having(grid.rows, "demand"):
        given = [j for j in columns if np.isinf(grid.values[i, j])]
        others = [j for j in columns if 0 < abs(grid.values[i, j]) < np.inf]
        are_counts = all(grid.text(i, j).isdecimal() for j in others) and (grid.values[i, others] >= 100).any()
        if given and (are_counts or not others) and len({"," in grid.text(i, j) for j in given}) == 1:
            values = grid.values.copy()
            values[i, given] = [max(readings(grid.text(i, j)).values(), key=abs) for j in given]
            text = (
                f"The demand {quoted(grid.text(i, given[0]))} was read as {values[i, given[0]]:g}, and the rest alike."
            )
            return replace(grid, values=values), [Message(text)]
    return grid, []


def with_zeros(grid: Grid) -> Grid:
    """The grid with 0 for each quality and demand that is empty or a dash."""
    box = np.ix_(having(grid.rows, "data", "demand"), having(grid.columns, "data"))
    cells, values = grid.cells.copy(), grid.values.copy()
    empty = np.vectorize(EMPTY.__contains__, otypes=[bool])(cells[box])
    cells[box], values[box] = np.where(empty, 0.0, cells[box]), np.where(empty, 0.0, values[box])
    return replace(grid, cells=cells, values=values)


def _like_qualities(grid: Grid, row: int) -> bool:
    """Fractions like every other row's, and not shares of a whole: a publisher may be called Traffic."""
    values = grid.values[:, having(grid.columns, "data")]
    return not (values[having(grid.rows, "data")] > 1).any() and bool(abs(values[row].sum() - 1) > 0.02)


def _like_total(line: Line) -> bool:
    return not line.label or line.label in labels.TOTAL or line.label in labels.PERHAPS_TOTAL


def totals(grid: Grid) -> dict[str, str]:
    """The ids of the lines that are named like a total, or not at all, and really are one; and of what kind."""
    return _total_rows(grid) | _total_rows(grid.turned())


def _total_rows(grid: Grid) -> dict[str, str]:
    body, items = having(grid.rows, "data"), having(grid.columns, "items")
    suspects = [i for i in body if _like_total(grid.rows[i]) and not any(grid.cells[i, items])][:_MOST_TOTALS]
    if not suspects:
        return {}
    columns = having(grid.columns, "data")
    columns = [j for j in columns if not _like_total(grid.columns[j])] or columns
    plain, demand = [i for i in body if i not in suspects], having(grid.rows, "demand")
    absent = [i for i, line in enumerate(grid.rows) if line.reason in (HIDDEN, DROPPED) and not _like_total(line)]
    dropped = [i for i in absent if grid.rows[i].reason == DROPPED]
    values, found = grid.values[:, columns], {}
    for i in suspects:
        rest = [other for other in body if other != i]
        groups = [
            base + extra for base in (plain, rest) for extra in ([], absent, dropped, demand) if base or extra != demand
        ]
        for others in groups:
            kind = summary_of(values[i], values[others])
            if grid.rows[i].label not in labels.TOTAL and (len(others) < 2 or not np.ptp(values[others], axis=0).any()):
                continue  # among equal lines, each is the others' average
            # A topic with a demand of its own is a topic, whatever its qualities.
            if kind and all(
                np.isnan(cell := grid.values[i, [j]]).all() or summary_of(cell, grid.values[others][:, [j]])
                for j in having(grid.columns, "demand")
            ):
                found[grid.rows[i].id] = kind
                break
    return found


def without_totals(grid: Grid, found: dict[str, str]) -> Grid:
    return grid.changed(
        lambda line: line.left_out(f"is the {found[line.id]} of the others") if line.id in found else line
    )
