"""What the readings of a market and of a table of visits share: which sheet to read, and how to tell what was read."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.wording import listed
from gtrank.files.cells import Percent, text_of
from gtrank.files.layout import ABOVE_THE_HEADER, Grid, Line, Role
from gtrank.files.markets.choices import Choices, Message, Spelling, Stop
from gtrank.files.markets.roles import DROPPED
from gtrank.files.markets.source import Part, Source
from gtrank.model.scenario import LONGEST_TITLE

MOST_NAMED = 6


@dataclass(frozen=True)
class Reading:
    """A table as it was understood.

    `grid[i][j]` is the text where `rows[i]` meets `columns[j]`, after any swap, so that topics are columns. `choices`
    are those in force, with None for what could not be decided. `sheets` also lists the tables that share a sheet.
    """

    sheets: tuple[str, ...]
    choices: Choices
    title: str = ""
    rows: tuple[Line, ...] = ()
    columns: tuple[Line, ...] = ()
    grid: tuple[tuple[str, ...], ...] = ()
    notices: tuple[Message, ...] = ()
    problem: Message | None = None

    def told(self, spelling: Spelling | None) -> tuple[str, ...]:
        """The notices as sentences. Raises the problem as an InputError."""
        if self.problem:
            raise InputError(self.problem.worded(spelling, "use"))
        return tuple(notice.worded(spelling, "to change that, use") for notice in self.notices)


def pick(
    source: Source, choices: Choices, content: str, usual: str, is_ours: bool, promise: Callable[[Part], int]
) -> tuple[Part, list[Message]]:
    """The part that was chosen, or else the `usual` sheet, or else the one with the most `promise` of the `content`."""
    parts, names = source.parts, [part.name for part in source.parts]
    if choices.sheet is not None:
        found = [part for part in parts if part.name == choices.sheet]
        found = found or [part for part in parts if part.name.casefold() == choices.sheet.strip().casefold()]
        if not found:
            remedy = f"; choose {_sheets(names, 'or')}" if any(names) else ", or any other"
            raise Stop(f"{source.label} has no sheet {quoted(choices.sheet)}{remedy}.", "sheet", *filter(None, names))
        return found[0], []
    if len(parts) == 1:
        return parts[0], []
    found = [part for part in parts if part.name == usual and not part.hidden]
    if found and is_ours:
        return found[0], []
    if not found or not promise(found[0]):
        scores = [(level := promise(part), bool(level) and not part.hidden) for part in parts]
        best = max(scores)
        found = [part for part, score in zip(parts, scores, strict=True) if score == best]
        if not best[0]:
            found = found[:1]
    if len(found) > 1:
        names = [part.name for part in found]
        text = f"{source.label} has several tables that could be {content}; choose {_sheets(names, 'or')}."
        raise Stop(text, "sheet", *names)
    others = [name for name in names if name != found[0].name]
    text = f"{content.capitalize()} was read from {quoted(found[0].name)}, leaving out {_sheets(others, 'and')}."
    return found[0], [Message(text, "sheet", tuple(others[:2]))]


def _sheets(names: Sequence[str], last: str) -> str:
    return listed(map(quoted, names), MOST_NAMED, last)


def cast(grid: Grid, row_role: Role) -> Grid:
    """The columns that have no other role are topics, and such rows get `row_role`."""

    def lines(lines: Sequence[Line], role: Role) -> tuple[Line, ...]:
        return tuple(replace(line, role=role) if line.role == "data" else line for line in lines)

    return replace(grid, rows=lines(grid.rows, row_role), columns=lines(grid.columns, "topic"))


def texts(grid: Grid) -> tuple[tuple[str, ...], ...]:
    return tuple(
        tuple(f"{cell * 100:.12g}%" if isinstance(cell, Percent) else text_of(cell) for cell in row)
        for row in grid.cells
    )


def left_out(lines: Iterable[Line]) -> Iterator[Message]:
    """One notice for each reason."""
    reasons: dict[str, list[Line]] = {}
    for line in lines:
        if line.role == "left out":
            reasons.setdefault(line.reason, []).append(line)
    for reason, alike in reasons.items():
        named = listed((line.named for line in alike), MOST_NAMED)
        text = f"Left out {named}: {'each' if len(alike) > 1 else 'it'} {reason}."
        yield Message(text) if reason in (DROPPED, ABOVE_THE_HEADER) else Message(text, "keep", (alike[0].id,))


def title_from(file_name: str) -> str:
    """For a table that has none of its own."""
    return "".join(c for c in " ".join(PurePath(file_name).stem.split()) if c.isprintable())[:LONGEST_TITLE]
