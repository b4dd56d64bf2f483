"""Tells a table of visits, or a keyword export, from a market of qualities."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gtrank.files import labels
from gtrank.files.layout import Grid, having
from gtrank.files.markets import roles
from gtrank.files.markets.choices import NO_DEMAND, Choices, Stop
from gtrank.files.markets.source import Part
from gtrank.files.markets.words import LIKELY, PUBLISHER, QUALITY, demand_rank
from gtrank.files.units import unit_in, units_in
from gtrank.files.visits import framing, keywords, words

_TOP_MARK = 100
_FIRST_PAGE = 10
_MOST_LINES = 1000  # that are searched for a demand


@dataclass(frozen=True)
class Recognised:
    """What is "likely" opens as a market only under a given scale. "perhaps" only explains why one did not open."""

    level: Literal["perhaps", "likely", "sure"]
    noun: str = "a table of visits"
    names_outlets: bool = False

    def finding(self, name: str) -> str:
        return f"{name} {'is' if self.level == 'sure' else 'looks like'} {self.noun}, not a market of qualities."


def recognised(part: Part, choices: Choices) -> Recognised | None:
    """None for a market, and for what is neither."""
    if part.grid is None or choices.names is False or _is_catalogue(part.grid):
        return None
    grid = framing.framed(part.grid)
    with suppress(Stop):
        grid = roles.chosen(grid, choices, "")
    if export := keywords.export_in(grid):
        return _as_export(grid, export)
    if choices.demand not in (None, NO_DEMAND) or says_qualities(grid):
        return None
    return _as_visits(framing.turned(grid) if framing.outlets_are_columns(grid) else grid)


def _is_catalogue(grid: Grid) -> bool:
    return any(str(cell).casefold() == "item" for cell in grid.cells[:10, 1:2].flat)


def says_qualities(grid: Grid) -> bool:
    """Whether a `framed` grid has a demand or a column of qualities, as only a market has."""
    lines = [line for line in (*grid.columns, *grid.rows[:_MOST_LINES]) if line.role == "data"]
    is_long = any(line.label in words.SUBJECT for line in grid.columns)
    has_qualities = is_long and any(line.role == "data" and line.label in QUALITY for line in grid.columns)
    return has_qualities or any(demand_rank(line.label) >= LIKELY for line in lines)


def _as_export(grid: Grid, export: keywords.Export) -> Recognised | None:
    """Sites do not share a position, and some are unranked or on the first page. Marks need not be either."""
    noun, heading = "a keyword export", grid.columns[export.query].label
    if export.is_stated:
        return Recognised("sure", noun)
    positions = np.sort(np.nan_to_num(grid.values[np.ix_(having(grid.rows, "data"), list(export.sites))]))
    has_fractions = ((positions > 0) & (positions < 1)).any()
    if heading not in words.QUERY or has_fractions or positions.max(initial=0) <= 1:
        return None
    if positions.min() > _FIRST_PAGE:
        return Recognised("perhaps", noun)
    has_ties = ((np.diff(positions) == 0) & (positions[:, 1:] > 0)).any()
    return Recognised("likely" if has_ties or "keyword" not in labels.words_of(heading) else "sure", noun)


def _as_visits(grid: Grid) -> Recognised | None:
    lines, rows = grid.columns, having(grid.rows, *framing.OUTLETS)
    accounts = {j: role for j in having(lines, "data") if (role := words.account_of(lines[j].label))}
    numeric = [
        j for j in having(lines, *framing.TOPICS) if j not in accounts and not np.isnan(grid.values[rows, j]).all()
    ]
    numeric = [j for j in numeric if not words.is_measure(lines[j].label)]
    counts = [j for j in numeric if words.bare(lines[j].label) in words.VISITS]
    # Beside qualities, a line named Visits or Readers is the demand.
    columns = [j for j in numeric if not demand_rank(lines[j].label)] or numeric
    rows = [i for i in rows if i > _MOST_LINES or not demand_rank(grid.rows[i].label)]
    values = np.nan_to_num(grid.values[np.ix_(rows, columns)])
    has_accounts = bool({"revenue", "advantage"} & set(accounts.values()))
    is_counted = bool(counts) and counts == numeric
    is_scaled = any(unit_in(lines[j].label).multiple for j in columns) or any(
        unit.multiple and not labels.words_of(lead).isdisjoint(words.VISITS.words.split())
        for remark in framing.remarks(grid)
        for lead, unit in units_in(remark)
    )
    large = values > _TOP_MARK
    is_spread = min(large.any(axis=0).sum(), large.any(axis=1).sum()) > 1
    if 2 * large.sum() > np.count_nonzero(values) or is_spread:
        is_sure = has_accounts or is_counted or is_scaled
        return Recognised("sure" if is_sure else "perhaps", names_outlets=framing.corner(grid) in PUBLISHER)
    has_money = {"revenue", "costs"} <= set(accounts.values())
    is_named = has_money or is_counted or is_scaled or "advantage" in accounts.values()
    return Recognised("likely") if is_named and ((values > 1).any() or not columns) else None
