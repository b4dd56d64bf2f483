"""A keyword export, with a row a query, its volume and each site's position, as a table of visits.

A site's visits on a query are the volume times the share of attention that its position gets.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.wording import counted
from gtrank.files import labels
from gtrank.files.layout import Grid, Line, having
from gtrank.files.markets.building import Places
from gtrank.files.markets.choices import NO_COLUMN, Choices, Message, Stop
from gtrank.files.visits import columns, figures, framing, long_form, words
from gtrank.model.forecast.outlets import MOST_TOPICS
from gtrank.model.levers import ATTENTION_SHAPES
from gtrank.model.scenario import LONGEST_NAME

USUAL_CURVE = "aol"
_LOWEST_POSITION = 200  # that tools usually report
_UNGROUPED = "Other queries"
_POSITION = rf"(?:(?:organic|current|avg\.?|average|google) )*(?:{words.POSITION_WORDS.replace(' ', '|')})\.?"
_SITES_POSITION = re.compile(rf"(.+?)[\s:_(\[–-]+{_POSITION}[)\]]?|{_POSITION}[\s:_(\[–-]+(.+?)[)\]]?", re.IGNORECASE)
_ADDRESS = re.compile(r"[^\s.]++\.[^\W\d]\S+")
_OTHER_POSITION = frozenset(
    ["previous", "prev", "change", "changes", "diff", "difference", "paid", "type", "best", "url"]
)
_SITES_MEASURE = frozenset(
    ["traffic", "url", "urls", "page", "pages", "cost", "visibility", "change", "potential", "count", "score", "growth"]
)
_UNRANKED = re.compile(r"[-–—]*|n/?a|none|nr|(not |un)ranked|not (in top \d+|found|ranking)|> ?\d+|\d+\+", re.I)


@dataclass(frozen=True)
class Export:
    """Its columns. `sites` gives each column of positions its site's name, unless the column `site` names each row's.

    `is_stated` says that headings, and not only the numbers, show these to be positions.
    """

    query: int
    volume: int
    sites: dict[int, str]
    site: int | None
    is_stated: bool


def _site_in(heading: str) -> str:
    """The site in a heading such as "site.com (position)" or "site.com: Organic Position"."""
    found = None if re.fullmatch(_POSITION, heading, re.IGNORECASE) else _SITES_POSITION.fullmatch(heading[:200])
    return (
        (found[1] or found[2]).rstrip("/") if found and not _is_measure(found[1] or found[2], _OTHER_POSITION) else ""
    )


def _is_measure(heading: str, endings: frozenset[str]) -> bool:
    """Whether its last word is one of these, as in "site.com (traffic)". The words of a site's address do not count."""
    return not labels.words_of(_ADDRESS.sub(" ", heading[:200]).strip().rpartition(" ")[2]).isdisjoint(endings)


def _are_positions(values: Floats) -> bool:
    numbers = abs(values[~np.isnan(values) & (values != 0)])
    return not len(numbers) or bool(((numbers >= 1) & (numbers <= _LOWEST_POSITION)).mean() > 0.5)


def export_in(grid: Grid) -> Export | None:
    """Of a `framed` grid. None if it has no volume, or nothing beside that could be positions."""
    lines, rows = grid.columns, having(grid.rows, *framing.OUTLETS)
    names, body = having(lines, "names")[0], having(lines, *framing.TOPICS)
    volumes = [j for j in having(lines, "data") if words.bare(lines[j].label) in words.VOLUME]
    query = next((j for j in (names, *having(lines, "data")) if lines[j].label in words.QUERY), names)
    if not volumes or not rows or lines[query].label in words.OUTLET:
        return None
    volume = min(volumes, key=lambda j: "global" in labels.words_of(lines[j].label))
    rest = [j for j in body if j not in (query, *volumes)]
    if sites := {j: site for j in rest if (site := _site_in(lines[j].label))}:
        return Export(
            query, volume, sites | {j: lines[j].label for j in having(lines, "topic") if j not in sites}, None, True
        )
    addresses = [j for j in rest if _ADDRESS.fullmatch(lines[j].label)]
    own = [j for j in rest if re.fullmatch(_POSITION, lines[j].label, re.IGNORECASE)]
    if own and (query != names or not addresses):
        return Export(query, volume, {own[0]: ""}, names if query != names else None, True)
    measures = [j for j in rest if j not in addresses and words.bare(lines[j].label) in words.SEARCH_MEASURE]

    def is_site(j: int) -> bool:
        label = lines[j].label
        if j in (*measures, *own) or _is_measure(label, _SITES_MEASURE) or words.is_measure(label) or not label:
            return False
        is_text = any(not _UNRANKED.fullmatch(cell) for cell in grid.cells[rows, j][np.isnan(grid.values[rows, j])])
        is_other = label in words.CLUSTER or labels.is_note(label) or words.is_of_counts(label)
        return not is_other and (not is_text or framing.holds_numbers(grid, rows, j))

    found = [j for j in rest if lines[j].role == "topic" or j in addresses or is_site(j)]
    sites = {j: lines[j].label for j in found if lines[j].role == "topic" or _are_positions(grid.values[rows, j])}
    is_ranked = (grid.values[np.ix_(rows, list(sites))] >= 1).any()
    is_headed = lines[query].label in words.QUERY
    if is_ranked and (2 * len(sites) > len(found) if is_headed else len(sites) == len(found)):
        return Export(query, volume, sites, None, bool(measures) and is_headed)
    return None


def with_roles(grid: Grid, export: Export, choices: Choices, name: str) -> Grid:
    """The volume and the positions stay in use, and a column that groups the queries has the role "topics"."""
    lines, used = list(grid.columns), (export.query, export.volume, export.site, *export.sites)
    grouping = columns.chosen(grid, choices, "topics", name)
    if choices.topics is None:
        rows = having(grid.rows, *framing.OUTLETS)
        titled = (j for j in having(lines, "data", "names") if j not in used and lines[j].label in words.CLUSTER)
        grouping = next((j for j in titled if grid.filled[rows, j].any()), None)
    for j in having(lines, *framing.TOPICS):
        if j not in used:
            lines[j] = lines[j].left_out("is not a site's position")
    # The rows are named after their queries, wherever the first column of text is.
    names = having(lines, "names")[0]
    lines[names] = (
        replace(lines[names], role="data") if names == export.site else lines[names].left_out("holds remarks")
    )
    if grouping is not None:
        lines[grouping] = replace(lines[grouping], role="topics", reason="")
    lines[export.query] = replace(lines[export.query], role="names", reason="")
    return replace(grid, rows=_without_sums(grid, export), columns=tuple(lines))


def _without_sums(grid: Grid, export: Export) -> tuple[Line, ...]:
    """People search for "total" too, so a row of that name stays unless it has the volume of all the others."""
    rows, body = list(grid.rows), having(grid.rows, "data")
    volumes = np.nan_to_num(grid.values[:, export.volume])
    largest = max(body, key=volumes.__getitem__, default=0)
    if grid.text(largest, export.query) in labels.TOTAL and 2 * volumes[largest] >= volumes[body].sum():
        rows[largest] = rows[largest].left_out("is the sum of the others")
    for i in body:
        if not (volumes[i] or grid.text(i, export.query)):
            rows[i] = rows[i].left_out("has neither a query nor a volume")
    return tuple(rows)


def as_visits(grid: Grid, export: Export, curve: str, name: str) -> tuple[Grid, list[Message]]:
    """Of a grid `with_roles`, whose volumes are settled."""
    places = Places(grid, name)
    if export.site is None and not all(export.sites.values()):
        raise Stop(f"{name} has the positions of one site; export them with a column for each of its rivals too.")
    rows = having(grid.rows, *framing.OUTLETS)
    cells, values = grid.cells.copy(), grid.values
    unknown = [
        i for i in rows if np.isnan(values[i, export.volume]) and cells[i, export.volume].casefold() in words.NOTHING
    ]
    cells[unknown, export.volume] = ""
    figures.check(replace(grid, cells=cells), name, [export.volume], "a volume")
    volumes = np.nan_to_num(values[rows, export.volume])

    shape = ATTENTION_SHAPES[curve]
    weights = np.array(shape.weights(shape.positions))
    shares = [0, *weights / weights.sum(), 0]  # from position 0, which is none
    visits = np.column_stack([np.interp(_positions(places, rows, j), range(len(shares)), shares) for j in export.sites])
    visits *= volumes[:, None]

    queries = [_short(places.name_at(i, export.query)) or _UNGROUPED for i in rows]
    grouping = having(grid.columns, "topics")
    keys = [_short(places.name_at(i, grouping[0])) or _UNGROUPED for i in rows] if grouping else queries
    # In long form a query has a row for each site, and its volume counts once.
    once = {(key, query): volume for key, query, volume in zip(keys, queries, volumes.tolist(), strict=True)}
    sizes = dict.fromkeys(keys, 0.0)
    for (key, _), volume in once.items():
        sizes[key] += volume
    topic_of = _bands(sizes, "Groups" if grouping else "Queries")
    topics = _numbered(topic_of.values())
    across = np.array([topics[topic_of[key]] for key in keys], dtype=int)
    if export.site is None:
        owners, down = list(export.sites.values()), np.arange(len(export.sites))[None, :]
    else:
        sites = [places.name_at(i, export.site) for i in rows]
        numbers = _numbered(sites)
        owners, down = list(numbers), np.array([numbers[site] for site in sites], dtype=int)[:, None]
    long_form.check_size(name, len(owners), len(topics))
    table = np.zeros((len(owners), len(topics)))
    np.add.at(table, (down, across[:, None]), visits)

    how = f"position 1 gets {shares[1]:.0%} of a query's volume, and none below position {shape.positions} gets any"
    others = tuple(key for key in ATTENTION_SHAPES if key != curve)
    notices = [Message(f"{name} was read as a keyword export, so its visits are estimates: {how}.", "curve", others)]
    notices += _told(grid, grouping, len(once), len(sizes))
    if export.site is None and (again := len(rows) - len(once)):
        notices.append(Message(f"The visits of {counted(again, 'row')} were added to those of the same query."))
    wide = long_form.wide_grid(owners, list(topics), table)
    return wide.changed(lambda line: replace(line, role="topic") if line.id.startswith("topic ") else line), notices


def _told(grid: Grid, grouping: Sequence[int], queries: int, topics: int) -> list[Message]:
    """How queries became topics."""
    banded = f"were taken together by volume, the most searched first, into {MOST_TOPICS} topics"
    if grouping:
        text = f"The {counted(queries, 'query', 'queries')} were put into {counted(topics, 'group')}"
        text += f" by {grid.columns[grouping[0]].named}" + (f", and those {banded}." if topics > MOST_TOPICS else ".")
        return [Message(text, "topics", ("NAME", NO_COLUMN))]
    if topics > MOST_TOPICS:
        advice = "A column that groups them by subject tells better who competes with whom."
        return [Message(f"The {queries:,} queries {banded}. {advice}", "topics", ("NAME",))]
    return [Message("Each query is a topic.")]


def _positions(places: Places, rows: list[int], j: int) -> Floats:
    """0 where the site is not ranked."""
    cells, values = places.grid.cells[rows, j], places.grid.values[rows, j]
    faults = np.flatnonzero((values < 1) & (values != 0)).tolist()
    faults += [
        k for k in np.flatnonzero(np.isnan(values) & (cells != "")).tolist() if not _UNRANKED.fullmatch(cells[k])
    ]
    if faults:
        remedy = "a position is a number from 1 up, or else 0 or empty"
        raise places.stop_at(rows[min(faults)], j, remedy, "drop", places.grid.columns[j].id)
    # No position is in the thousands, so 2.333 is an average.
    for k in np.flatnonzero(values >= _LOWEST_POSITION):
        values[k] = min(amount.readings.values()) if (amount := figures.amount_of(cells[k])) else values[k]
    return np.nan_to_num(values)


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def _numbered(names: Iterable[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names))}


def _bands(volumes: dict[str, float], noun: str) -> dict[str, str]:
    """Each one's topic. Of too many, the largest stay alone, and the rest make bands of about equal volume."""
    if len(volumes) <= MOST_TOPICS:
        return {key: key for key in volumes}
    keys = sorted(volumes, key=lambda key: (-volumes[key], key))
    before = np.cumsum([0, *(volumes[key] for key in keys)])
    topics, start = dict[str, str](), 0
    for left in range(MOST_TOPICS, 0, -1):
        end = int(np.searchsorted(before, before[start] + (before[-1] - before[start]) / left))
        end = min(max(end, start + 1), len(keys) - left + 1) if left > 1 else len(keys)
        band = keys[start] if end == start + 1 else f"{noun} {start + 1:,} to {end:,} by volume"
        topics |= dict.fromkeys(keys[start:end], band)
        start = end
    return topics
