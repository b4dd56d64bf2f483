"""A table's shape: where its names are, which columns are not data, and whether it is in long form."""

from dataclasses import replace

import numpy as np

from gtrank.basics.errors import quoted
from gtrank.files import labels, layout
from gtrank.files.cells import is_error
from gtrank.files.layout import Grid, Line, having
from gtrank.files.market_table import CORNER, DEMAND, ITEM, cost_heading
from gtrank.files.markets.choices import ADDED_NAMES, Message, Stop
from gtrank.files.markets.levers import in_money
from gtrank.files.markets.words import (
    BOOST,
    COST,
    PUBLISHER,
    QUALITY,
    TOPIC,
    demand_rank,
    is_a_sum_of_money,
    is_in_percent,
)
from gtrank.model.scenario import LONGEST_TITLE

MOST_CELLS = 250_000


def as_it_stands(grid: Grid) -> Grid:
    """Names in the first row and column, and nothing left out."""
    return _with_items(layout.framed(grid, 0, 0))


def understood(grid: Grid, has_names: bool = True) -> Grid:
    """The grid with its header and names found, and its titles, notes, remarks and indexes left out."""
    head = layout.header_row(grid)
    grid = layout.framed(grid, head, names_column(grid, head)) if has_names else _with_rows_named(grid, head)
    grid = _with_items(layout.without_footers(grid))
    body = having(grid.rows, "data")
    demand = [i for i in body if demand_rank(grid.rows[i].label)][:1]
    columns = list(grid.columns)
    for j in having(columns, "data"):
        label, cells, values = columns[j].label, grid.cells[body, j], grid.values[body, j]
        has_demand = not np.isnan(grid.values[demand, j]).all()
        counts_on = len(body) > 2 and bool((np.diff(values) == 1).all())
        before_names = j < having(columns, "names")[0]
        may_count = (values > 1).any() and (counts_on or not has_demand)
        if layout.is_index(label, values) and (before_names or may_count):
            columns[j] = columns[j].left_out("numbers or ranks the rows")
        elif demand_rank(label) > 1 or has_demand:
            continue
        elif layout.holds_no_numbers(cells, values) or (labels.is_note(label) and np.isnan(values).any()):
            columns[j] = columns[j].left_out("holds remarks" if (cells != "").any() else "has no numbers")
    return replace(grid, columns=tuple(columns))


def title_of(grid: Grid) -> str:
    """The first row, if it is above the header and does not head groups of its columns."""
    head, label = having(grid.rows, "header")[0], grid.rows[0].label
    is_corner = not grid.filled[0, 0] or label in PUBLISHER or label in TOPIC or grid.cells[0, 0] == grid.cells[head, 0]
    if not head or (grid.filled[0].sum() > 1 and is_corner) or is_error(label):
        return ""
    return " ".join(label.split())[:LONGEST_TITLE]


def _with_rows_named(grid: Grid, head: int) -> Grid:
    """The `framed` grid with a column of names added. A row without numbers gets none, since it may be a note."""
    names = [line.id.title() if numbers.any() else "" for line, numbers in zip(grid.rows, grid.numeric, strict=True)]
    names[: head + 1] = [""] * (head + 1)
    cells = np.column_stack([np.array(names, dtype=object), grid.cells])
    values = np.column_stack([np.full(len(names), np.nan), grid.values])
    return layout.framed(Grid(grid.rows, (Line(ADDED_NAMES), *grid.columns), cells, values), head, 0)


def numbered(grid: Grid) -> Grid:
    """A table that came without names, with its rows as "Publisher 1" and so on; or after a swap, as "Topic 1"."""
    if grid.rows[0].id == ADDED_NAMES:
        return _numbered(grid.turned(), "Topic").turned()
    return _numbered(grid, CORNER)


def _numbered(grid: Grid, noun: str) -> Grid:
    rows, cells = list(grid.rows), grid.cells.copy()
    for number, i in enumerate(having(rows, "data"), 1):
        rows[i] = replace(rows[i], label=f"{noun} {number}")
        cells[i, 0] = rows[i].label
    return replace(grid, rows=tuple(rows), cells=cells)


def check_names(grid: Grid, name: str) -> None:
    """Numbers are names under a heading such as Publisher or ID, and when they are years or count the rows."""
    j = having(grid.columns, "names")[0]
    line, values = grid.columns[j], grid.values[having(grid.rows, "data"), j]
    is_headed = not line.label or line.label in PUBLISHER or line.label in TOPIC or line.label in labels.INDEX
    numbers = values[~np.isnan(values)]
    is_like_data = len(numbers) == grid.filled[having(grid.rows, "data"), j].sum() and (numbers <= 100).any()
    if is_like_data and not is_headed and not layout.is_index("", values):
        doubt = f"In {name}, {line.named} holds numbers where names are expected"
        raise Stop(f"{doubt}; add a column of names, or say whether the table has one.", "names", False, True)


def names_column(grid: Grid, head: int) -> int:
    numbers = grid.numeric[head + 1 :]
    body = numbers.any(axis=1)
    words = (grid.filled[head + 1 :] & ~numbers)[body].sum(axis=0)
    headings = [grid.text(head, j) for j in range(len(grid.columns))]
    used = np.flatnonzero(grid.filled[head + 1 :][body].any(axis=0)).tolist() or [0]
    wordy = [j for j in used if 2 * words[j] > body.sum()]
    if headings[used[0]] in PUBLISHER:
        return int(used[0])
    if titled := [j for j in wordy if headings[j] in PUBLISHER]:
        return int(titled[0])
    for j in used:
        if j in wordy and headings[j] not in labels.INDEX and (j == used[0] or not labels.is_note(headings[j])):
            return int(j)
        if headings[j] not in labels.INDEX and not layout.is_index(headings[j], grid.values[head + 1 :, j][body]):
            break
    return int(next((j for j in wordy if headings[j] in TOPIC), used[0]))


def _with_items(grid: Grid) -> Grid:
    """A column Item after the names makes a catalogue. A topic may be called Item too, but it holds only numbers."""
    j, body = having(grid.columns, "names")[0] + 1, having(grid.rows, "data")
    if j == len(grid.columns) or grid.columns[j].label.casefold() != ITEM.casefold() or grid.numeric[body, j].all():
        return grid
    items = replace(grid.columns[j], role="items", reason="")
    return replace(grid, columns=(*grid.columns[:j], items, *grid.columns[j + 1 :]))


def _is_lever(heading: str) -> bool:
    return heading in COST or heading in BOOST or is_a_sum_of_money(heading)


def _long_columns(grid: Grid) -> tuple[int, int, int, int | None] | None:
    """The columns of publishers, topics, qualities and demand, if each row is one publisher on one topic."""
    body, numeric = having(grid.rows, "data"), grid.numeric
    if not body or having(grid.columns, "items"):
        return None
    headings = [line.label for line in grid.columns]
    kinds = [len(set(grid.cells[body, j])) for j in range(len(headings))]
    wordy = [j for j in range(len(headings)) if not numeric[body, j].any() and (grid.cells[body, j] != "").all()]
    numbers = [j for j in having(grid.columns, "data") if numeric[body, j].any() and headings[j] not in TOPIC]
    demand = next((j for j in numbers if demand_rank(headings[j])), None)
    numbers = [j for j in numbers if j != demand and not _is_lever(headings[j])]
    qualities = [j for j in numbers if headings[j] in QUALITY] or numbers
    publisher = next((j for j, heading in enumerate(headings) if heading in PUBLISHER), None)
    topic = next((j for j, heading in enumerate(headings) if heading in TOPIC), None)
    repeating = [j for j in wordy if 1 < kinds[j] < len(body) and j not in (publisher, topic)]
    titled = publisher is not None and topic is not None
    publisher = repeating.pop(0) if publisher is None and repeating else publisher
    topic = repeating.pop(0) if topic is None and repeating else topic
    if publisher is None or topic is None or len(qualities) != 1 or qualities[0] in (publisher, topic):
        return None
    if kinds[publisher] == len(body) and not (titled and headings[qualities[0]] in QUALITY and topic in wordy):
        return None
    return publisher, topic, qualities[0], demand


def widened(grid: Grid, name: str) -> tuple[Grid, list[Message]] | None:
    """A table in long form as one with a row a publisher and a column a topic, and what was done; or None."""
    if (found := _long_columns(grid)) is None:
        return None
    publisher, topic, quality, demand = found
    entries: dict[tuple[str | None, str], tuple[int, int]] = {}
    levers = [j for j in having(grid.columns, "data") if _is_lever(grid.columns[j].label)]
    extras: dict[tuple[str | None, str], tuple[int, int]] = {}
    who = what = ""
    for i in having(grid.rows, "data"):
        # A name that is merged over several rows, or typed once, stands in the first of them.
        who, what = grid.text(i, publisher) or who, grid.text(i, topic) or what
        if not grid.text(i, topic) and who in labels.TOTAL:
            continue
        if (first := entries.setdefault((who, what), (i, quality))[0]) != i:
            both = f"{grid.rows[first].id} and {grid.rows[i].id}"
            text = f"{name} gives {quoted(who)} on {quoted(what)} twice, in {both}; keep one."
            raise Stop(text, "drop", grid.rows[i].id)
        for j in (j for j in levers if grid.cells[i, j] != ""):
            label = grid.columns[j].label
            if is_a_sum_of_money(label):
                raise in_money(grid.columns[j], name)
            heading = cost_heading(what) + (" (%)" if is_in_percent(label) else "") if label in COST else label
            if grid.text(*extras.setdefault((who, heading), (i, j))) != grid.text(i, j):
                text = f"{name} gives {quoted(who)} two values of {quoted(label)}; make them the same."
                raise Stop(text, "drop", grid.columns[j].id)
        if demand is not None and grid.cells[i, demand] != "":
            first = entries.setdefault((None, what), (i, demand))[0]
            earlier, here = (first, demand), (i, demand)
            if grid.cells[earlier] != grid.cells[here] and grid.values[earlier] != grid.values[here]:
                both = f"one demand in {grid.rows[first].id} and another in {grid.rows[i].id}"
                raise Stop(f"{name} gives {quoted(what)} {both}; make them the same.", "drop", grid.columns[demand].id)
    entries |= extras
    publishers = sorted(dict.fromkeys(key[0] for key in entries), key=lambda who: who is not None)
    topics = list(dict.fromkeys(key[1] for key in entries))
    if len(publishers) * len(topics) > MOST_CELLS:
        raise Stop(f"{name} has {len(publishers):,} publishers and {len(topics):,} topics, which is too many to show.")
    rows = [Line("header", CORNER, "header")]
    rows += [Line("demand", DEMAND, "demand") if p is None else Line(f"publisher {p}", p) for p in publishers]
    columns = [Line("names", CORNER, "names"), *(Line(f"topic {t}", t) for t in topics)]
    cells, values = np.full((len(rows), len(columns)), "", dtype=object), np.full((len(rows), len(columns)), np.nan)
    cells[0], cells[:, 0] = [line.label for line in columns], [line.label for line in rows]
    down, across = ({key: place for place, key in enumerate(keys, 1)} for keys in (publishers, topics))
    for (owner, subject), origin in entries.items():
        spot = down[owner], across[subject]
        cells[spot], values[spot] = grid.cells[origin], grid.values[origin]

    named = [grid.columns[j].named for j in (publisher, topic, quality)]
    notice = f"{name} was read in long form, with publishers in {named[0]}, topics in {named[1]} "
    notice += f"and quality in {named[2]}."
    unused = [line for j, line in enumerate(grid.columns) if j not in (*found, *levers)]
    without_topic = (grid.rows[i] for i in having(grid.rows, "data") if not grid.text(i, topic))
    unused += [line for line in without_topic if line.label in labels.TOTAL]
    unused += [line for line in grid.rows if line.role == "left out"]
    notices = [Message(notice), *(Message(f"Left out {line.named}.") for line in unused[:20])]
    return Grid(tuple(rows), tuple(columns), cells, values), notices
