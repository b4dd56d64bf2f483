"""What a user can decide about the reading of a table, and messages that say which decision would help."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Literal

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.wording import listed
from gtrank.files.layout import Line
from gtrank.model.levers import ATTENTION_SHAPES

SCALES = (1, 5, 10, 100)  # the usual ones
NO_DEMAND = NO_COLUMN = "none"
ADDED_NAMES = "names"  # the id of the column that a table without names is given
Column = Literal["revenue", "costs", "other_income", "advantage", "group", "topics"]  # of a table of visits
Choice = (
    Literal["sheet", "swap", "keep", "drop"]
    | Literal["scale", "demand", "names", "empty_as_zero", "percent_costs"]  # of a market
    | Literal[Column, "currency", "curve"]
)
_LONGEST_CURRENCY = 12
Lines = str | int | Iterable[str | int]
Option = str | float | bool
Spelling = Callable[[Choice, Option], str]  # a choice as the user would write it, such as `--scale 5`


@dataclass(frozen=True)
class Choices:
    """None leaves a decision to gtrank. `demand`, `keep` and `drop` hold a `Line.id`, a label, a number or a letter.

    `names` is whether the table has a column of names. `percent_costs` reads a cost of 2 as 2%.
    `literal` guesses nothing: the first row and column hold the names, and every other cell is a number as it stands.

    The fields from `revenue` on are for a table of visits. Those up to `topics`, which names each row's topic, hold a
    column or "none". `curve` is the key of the attention shape that turns a keyword export's positions into visits.
    """

    sheet: str | None = None
    swap: bool | None = None
    scale: float | None = None
    demand: str | None = None
    keep: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    names: bool | None = None
    empty_as_zero: bool = False
    percent_costs: bool = False
    literal: bool = False
    revenue: str | None = None
    costs: str | None = None
    other_income: str | None = None
    advantage: str | None = None
    group: str | None = None
    topics: str | None = None
    currency: str | None = None
    curve: str | None = None

    def __post_init__(self) -> None:
        if self.scale is not None and not (isinstance(self.scale, Real) and 1 <= self.scale < math.inf):
            raise InputError(f"The scale must be a number from 1 up, not {quoted(self.scale)}.")
        for choice in ("swap", "names", "empty_as_zero", "percent_costs"):
            if (value := getattr(self, choice)) not in (None, True, False):
                raise InputError(f"The choice {choice} must be True or False, not {quoted(value)}.")
        if self.curve not in (None, *ATTENTION_SHAPES):
            raise InputError(f"The curve must be {listed(ATTENTION_SHAPES, last='or')}, not {quoted(self.curve)}.")
        if self.currency and not (len(self.currency) <= _LONGEST_CURRENCY and self.currency.isprintable()):
            raise InputError(f"The currency must be a sign or a code, such as € or CHF, not {quoted(self.currency)}.")


def as_texts(lines: Lines) -> tuple[str, ...]:
    """Rows or columns, as a caller may give them."""
    return (str(lines),) if isinstance(lines, str | int) else tuple(map(str, lines))


def as_keyword(choice: Choice, option: Option) -> str:
    return f"{choice}={option!r}"


@dataclass(frozen=True)
class Message:
    """A sentence, and the choice that would mend or reverse what it says, with values to try."""

    text: str
    choice: Choice | None = None
    options: tuple[Option, ...] = ()

    def worded(self, spelling: Spelling | None, lead: str) -> str:
        """The sentence with its choice as a flag or keyword: `...; choose the scale (use --scale 5 or --scale 10).`"""
        if spelling is None or self.choice is None or not self.options:
            return self.text
        ways = " or ".join(spelling(self.choice, option) for option in self.options[:6])
        return f"{self.text.removesuffix('.')} ({lead} {ways})."


class Stop(Exception):
    """Ends a reading with its problem."""

    def __init__(self, text: str, choice: Choice | None = None, *options: Option) -> None:
        self.message = Message(text, choice, options)


def find(wanted: str, lines: Sequence[Line], name: str, choice: Choice) -> set[str]:
    """The ids of the lines that a user means: by id, or else by label, or else by bare number or letter."""
    folded = wanted.strip().casefold()
    tests: tuple[Callable[[Line], bool], ...] = (
        lambda line: line.id == wanted,
        lambda line: line.label == wanted and line.role not in ("header", "names"),
        lambda line: line.id.casefold() == folded,
        lambda line: line.label.casefold() == folded and line.role not in ("header", "names"),
        lambda line: line.id.casefold() in (f"row {folded}", f"column {folded}"),
    )
    for test in tests:
        if found := [line for line in lines if test(line)]:
            if found[0].role in ("header", "names"):
                raise Stop(f"The names in {found[0].id} of {name} are needed; choose another row or column.", choice)
            return {line.id for line in found}
    raise Stop(f"{name} has no row or column {quoted(wanted)}; give its name, number or letter.", choice)


def find_all(wanted: Iterable[str], lines: Sequence[Line], name: str, choice: Choice) -> set[str]:
    """As `find`, for many. The page gives thousands of ids for a large table, and those need no search."""
    ids = {line.id for line in lines if line.role not in ("header", "names")}
    return {id for asked in wanted for id in ({asked} if asked in ids else find(asked, lines, name, choice))}
