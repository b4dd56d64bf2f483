"""A table with a row for each outlet on each topic, as one with a row an outlet and a column a topic."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import quoted
from gtrank.basics.wording import counted, listed
from gtrank.files.labels import words_of
from gtrank.files.layout import Grid, Line, having
from gtrank.files.markets.building import Places
from gtrank.files.markets.choices import Message, Stop
from gtrank.files.markets.reader import MOST_NAMED
from gtrank.files.markets.shapes import MOST_CELLS
from gtrank.files.markets.words import EMPTY
from gtrank.files.visits import framing, words
from gtrank.files.visits.figures import MONEY
from gtrank.model.forecast.outlets import MOST_OUTLETS, MOST_TOPICS


class Spellings:
    """Gives a name as it was first spelled, so that "Local" and "local" are one."""

    def __init__(self) -> None:
        self._by_key, self._first = dict[str, str](), dict[str, str]()

    def __call__(self, name: str) -> str:
        if name not in self._first:
            self._first[name] = self._by_key.setdefault(words.key_of(name), name)
        return self._first[name]

    @property
    def notices(self) -> list[Message]:
        changed = [f"{quoted(name)} as {quoted(first)}" for name, first in self._first.items() if name != first]
        return [Message(f"Names were read as first spelled: {listed(changed, MOST_NAMED)}.")] if changed else []


def wide_grid(outlets: Sequence[str], topics: Sequence[str], visits: Floats) -> Grid:
    """`visits` is (outlets, topics)."""
    rows = (Line("header", "Outlet", "header"), *(Line(f"outlet {name}", name) for name in outlets))
    columns = (Line("names", "Outlet", "names"), *(Line(f"topic {name}", name) for name in topics))
    values = np.pad(visits, ((1, 0), (1, 0)), constant_values=np.nan)
    cells = values.astype(object)
    cells[0], cells[:, 0] = [line.label for line in columns], [line.label for line in rows]
    return Grid(rows, columns, cells, values)


def check_size(name: str, outlets: int, topics: int) -> None:
    if outlets * topics > MOST_CELLS:
        limits = f"the limits are {MOST_OUTLETS} and {MOST_TOPICS}"
        raise Stop(f"{name} has {outlets:,} outlets and {topics:,} topics, and {limits}; drop or merge some.")


def with_one_count(grid: Grid, name: str) -> Grid:
    """Of the columns of numbers, only that of the visits stays. A name that is typed once holds for the rows below."""
    lines, counts = list(grid.columns), having(grid.columns, *framing.TOPICS)
    named = [j for j in counts if words.bare(lines[j].label) in words.VISITS]
    best = having(lines, "topic") or [j for j in named if "visits" in words_of(lines[j].label)] or named or counts
    if len(best) != 1:
        found = " or ".join(lines[j].named for j in best[:2])
        remedy = f"they could be in {found}, so drop all but one" if best else "add one"
        raise Stop(
            f"{name} is in long form, and needs one column of visits; {remedy}.", "drop", *(lines[j].id for j in best)
        )
    for j in set(counts) - set(best):
        lines[j] = lines[j].left_out("is not the column of visits")
    rows, body, topic = list(grid.rows), having(grid.rows, *framing.OUTLETS), having(lines, "topics")[0]
    who = ""
    for i in body:
        who = rows[i].label or who
        if rows[i].role == "data" and not grid.text(i, topic) and words.is_whole(who):
            rows[i] = rows[i].left_out("is a total")
        elif who != rows[i].label:
            rows[i] = replace(rows[i], label=who)
    return replace(grid, rows=tuple(rows), columns=tuple(lines))


def widened(grid: Grid, name: str) -> tuple[Grid, list[Message]]:
    """Rows for the same outlet and topic are added up. Its accounts may stand on one of its rows, or on all."""
    places, body = Places(grid, name), having(grid.rows, *framing.OUTLETS)
    (topic,), (count,) = having(grid.columns, "topics"), having(grid.columns, *framing.TOPICS)
    outlets, topics, rows_of = dict[str, int](), dict[str, int](), dict[str, list[int]]()
    entries, what = list[tuple[int, int, int]](), ""
    spelled_outlet, spelled_topic = Spellings(), Spellings()
    by_topic = topic < places.names  # then a topic may be typed once
    for i in body:
        places.name_at(i, places.names)
        who, what = grid.rows[i].label, places.name_at(i, topic) or (what if by_topic else "")
        if not who or (not what and grid.cells[i, count] not in EMPTY):
            raise Stop(
                f"{places.place(i, topic if who else places.names)} is empty; type a name.", "drop", grid.rows[i].id
            )
        who, what = spelled_outlet(who), spelled_topic(what)
        rows_of.setdefault(who, []).append(i)
        row = outlets.setdefault(who, len(outlets))
        if what:
            entries.append((row, topics.setdefault(what, len(topics)), i))
    check_size(name, len(outlets), len(topics))
    visits, (down, across, origins) = (
        np.zeros((len(outlets), len(topics))),
        np.array(entries, dtype=int).reshape(-1, 3).T,
    )
    np.add.at(visits, (down, across), np.nan_to_num(grid.values[origins, count]))
    wide = wide_grid(list(outlets), list(topics), visits)
    for j in having(grid.columns, *MONEY, "advantage", "group"):
        given = [places.head, *(_only_row(places, rows, j) for rows in rows_of.values())]
        wide = with_column(wide, replace(grid.columns[j], id=f"{grid.columns[j].role} {j}"), grid, given, j)

    named = [grid.columns[j].named for j in (places.names, topic, count)]
    text = f"{name} was read in long form, with outlets in {named[0]}, topics in {named[1]} and visits in {named[2]}."
    notices = [Message(text), *spelled_outlet.notices, *spelled_topic.notices]
    first: dict[tuple[int, int], int] = {}
    if again := [(first[row, column], i) for row, column, i in entries if first.setdefault((row, column), i) != i]:
        earlier, later = (grid.rows[i] for i in again[0])
        text = f"The visits of {counted(len(again), 'row')} were added to those of the same outlet on the same topic"
        notices.append(Message(f"{text}, as {later.named} was to {earlier.id}.", "drop", (later.id,)))
    return wide, notices


def _only_row(places: Places, rows: list[int], j: int) -> int:
    """Among an outlet's rows, one that has its entry in a column. All that have one must agree."""
    grid = places.grid
    first, *others = [i for i in rows if grid.cells[i, j] not in EMPTY] or rows[:1]
    for i in others:
        if grid.values[i, j] != grid.values[first, j] and words.key_of(grid.text(i, j)) != words.key_of(
            grid.text(first, j)
        ):
            earlier = f"{grid.rows[first].id} has {quoted(grid.text(first, j))} for {quoted(grid.rows[i].label)}"
            raise places.stop_at(
                i, j, f"{earlier}, so give the outlet's {grid.columns[j].role} once, or the same on each row"
            )
    return first


def with_column(grid: Grid, line: Line, other: Grid, rows: Sequence[int | None], j: int) -> Grid:
    """With column `j` of another grid added. `rows` gives, for each row here, its row there, if it has one."""
    cells = np.array(["" if i is None else other.cells[i, j] for i in rows], dtype=object)
    values = [np.nan if i is None else other.values[i, j] for i in rows]
    joined = np.column_stack([grid.cells, cells]), np.column_stack([grid.values, values])
    return Grid(grid.rows, (*grid.columns, line), *joined)
