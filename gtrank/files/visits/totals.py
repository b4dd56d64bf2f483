"""The rows and columns of a table of visits that only sum up the others."""

from dataclasses import replace

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import quoted
from gtrank.files import labels
from gtrank.files.layout import Grid, Line, having
from gtrank.files.markets import roles
from gtrank.files.markets.choices import Message, Stop
from gtrank.files.markets.words import LIKELY, demand_rank
from gtrank.files.visits import framing, words

_ROUNDING = 0.05  # of figures such as 1.2m
_AVERAGES = ("average", "averages", "avg", "mean", "durchschnitt", "mittelwert", "moyenne", "promedio")


def without_totals(grid: Grid, name: str) -> tuple[Grid, list[Message]]:
    """Beside those that are exact, totals of rounded figures, of a group, or of more than the table lists."""
    filled = replace(grid, values=np.where(grid.filled, grid.values, 0))
    certain = {line.id for line in grid.lines if line.role in ("outlet", "topic")}
    undecided = filled.changed(lambda line: replace(line, role="data") if line.id in certain else line)
    exact = {id: kind for id, kind in roles.totals(undecided).items() if id not in certain}
    filled, notices = roles.without_totals(filled, exact), list[Message]()
    for noun in ("an outlet", "a topic"):
        rows, doubtful = _without_total_rows(filled, name, are_outlets=noun == "an outlet")
        for line in doubtful:
            text = f"{quoted(line.label)} was read as {noun}, as its numbers are not the sum of the others."
            notices.append(Message(text, "drop", (line.id,)))
        filled = replace(filled, rows=rows).turned()
    return replace(filled, values=grid.values), notices


def is_named_as_total(label: str) -> bool:
    heading = words.bare(label)
    return heading in words.TOTAL or words.is_of_counts(label) or heading in labels.STATISTIC


def may_be_total(label: str) -> bool:
    is_loose = not labels.words_of(label).isdisjoint(words.TOTAL_WORDS) or label in labels.PERHAPS_TOTAL
    return is_loose or is_named_as_total(label) or demand_rank(label) >= LIKELY


def _without_total_rows(grid: Grid, name: str, are_outlets: bool) -> tuple[tuple[Line, ...], list[Line]]:
    """The rows, and those named as totals that were kept. An outlet may be called Total; no topic is."""
    used = (*framing.OUTLETS, *framing.TOPICS)
    rows, body = list(grid.rows), having(grid.rows, *used)
    values = np.nan_to_num(grid.values[:, having(grid.columns, *used)], posinf=0)
    suspects = {i for i in body if rows[i].role == "data" and may_be_total(rows[i].label)}
    plain = [i for i in body if i not in suspects]
    if not plain:  # such as Visits and Page views: the first is the one to use
        for i in body[1:]:
            rows[i] = rows[i].left_out(f"counts again what {grid.rows[body[0]].named} counts")
        return tuple(rows), []
    doubtful, start = [], 0
    for i in sorted(suspects):
        label, run = rows[i].label, [k for k in plain if start <= k < i]
        is_named = is_named_as_total(label) or demand_rank(label) >= LIKELY
        least, given = 1 if is_named or words.is_whole(label) else 2, values[i] != 0  # a total may be left empty
        sums = (values[others].sum(axis=0) for others in (plain, run) if len(others) >= least)
        if any(_is_near(values[i, given], summed[given]) for summed in sums):
            rows[i], start = rows[i].left_out("is the sum of others"), i
        elif label in labels.STATISTIC or (is_named and not labels.words_of(label).isdisjoint(_AVERAGES)):
            rows[i] = rows[i].left_out("sums up the others")
        elif is_named and (
            (values[i] >= values[plain].max(axis=0))[given].all() or (words.is_whole(label) and not are_outlets)
        ):
            if len(plain) == 1:
                doubt = f"In {name}, either {rows[i].named} or {rows[plain[0]].named} could hold the visits"
                raise Stop(f"{doubt}; drop one.", "drop", rows[plain[0]].id, rows[i].id)
            rows[i] = rows[i].left_out("is a total, though not the sum of the others")
        elif is_named:
            doubtful.append(rows[i])
    return tuple(rows), doubtful


def _is_near(total: Floats, summed: Floats) -> bool:
    return bool(total.any() and (abs(total - summed) <= _ROUNDING * total).all())
