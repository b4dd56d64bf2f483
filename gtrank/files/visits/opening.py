"""Open a table of visits from a CSV file, a workbook, a saved forecast or a DataFrame."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.user_text import isolated
from gtrank.files import forecast_file
from gtrank.files.cells import Cell
from gtrank.files.json_text import parse_json
from gtrank.files.markets.choices import Choices, Column, Spelling, as_keyword, as_texts
from gtrank.files.markets.reader import title_from
from gtrank.files.markets.source import MOST_LONG_CELLS, Source, from_rows, parse
from gtrank.files.scenario_json import MOST_BYTES
from gtrank.files.tables import is_table
from gtrank.files.text import check_size, decode, read_bytes
from gtrank.files.visits.reading import FOR_MARKETS, VisitsReading, read_visits
from gtrank.files.visits.recognising import recognised
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Plan

if TYPE_CHECKING:
    import pandas as pd

_AUTOMATIC = Choices()
KEYWORDS = ("sheet", "swap", "keep", "drop", *get_args(Column), "currency", "curve")


@dataclass(frozen=True)
class OpenedVisits:
    """`plan` is None for a bare table. `notices` say what was left out or assumed."""

    table: Outlets
    plan: Plan | None
    notices: tuple[str, ...]


def choices_of(**keywords: Any) -> Choices:
    """From the `KEYWORDS`. A row or column is given by its name, number or letter."""
    fields: dict[str, Any] = {}
    for keyword, value in keywords.items():
        if keyword not in KEYWORDS:
            raise InputError(f"The keyword {quoted(keyword)} is not known{nearest(keyword, KEYWORDS)}.")
        if value is not None:
            fields[keyword] = (
                as_texts(value) if keyword in ("keep", "drop") else value if keyword == "swap" else str(value)
            )
    return Choices(**fields)


def open_visits(
    source: "str | os.PathLike[str] | pd.DataFrame", choices: Choices = _AUTOMATIC, spelling: Spelling | None = None
) -> OpenedVisits:
    """Bad input raises InputError. Messages word a choice as a keyword, unless `spelling` makes it a flag."""
    spelling = spelling or as_keyword
    if not isinstance(source, str | os.PathLike):
        return opened(read_visits(from_rows(_rows_of(source), "The DataFrame"), choices), "", spelling)
    path = Path(source)
    data = read_bytes(path, MOST_BYTES)
    if is_table(path.name):
        return opened(read_visits(parse_visits(data, path.name), choices), path.name, spelling)
    if choices != _AUTOMATIC:
        raise InputError(f"{isolated(path.name)} is no table, so the choices for reading a table do not apply to it.")
    return open_saved(data, path.name)


def parse_visits(data: bytes, name: str) -> Source:
    return parse(data, name, MOST_LONG_CELLS)


def opened(reading: VisitsReading, file_name: str, spelling: Spelling | None = None) -> OpenedVisits:
    """Raises the reading's problem. A table that brings neither a title nor a plan is named after its file."""
    notices, table = reading.told(spelling), reading.table
    assert table
    if not (table.title or reading.plan):
        table = table.model_copy(update={"title": title_from(file_name)})
    return OpenedVisits(table, reading.plan, notices)


def open_saved(data: bytes, name: str) -> OpenedVisits:
    check_size(len(data), name, MOST_BYTES)
    content = parse_json(decode(data, name), isolated(name))
    if isinstance(content, dict) and "publishers" in content:
        raise InputError(f"{isolated(name)} is a scenario file, with qualities and no visits; {FOR_MARKETS}.")
    saved = forecast_file.from_dict(content, isolated(name))
    return OpenedVisits(saved.table, saved.plan, ())


def is_for_forecast(data: bytes, name: str) -> bool:
    """For a page that has refused this file, and takes tables of any numbers: large ones alone are no sign."""
    with suppress(InputError):
        if not is_table(name):
            return name.lower().endswith(".json") and forecast_file.is_forecast(parse_json(decode(data, name), name))
        source = parse(data, name)
        found = [other for part in source.parts if (other := recognised(part, _AUTOMATIC))]
        return source.plan is not None or any(other.level != "perhaps" or other.names_outlets for other in found)
    return False


def _rows_of(frame: "pd.DataFrame") -> Iterator[list[Cell]]:
    """The header, then the rows. An index that has a name, or holds names, comes first."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"The table must be a file's path or a pandas DataFrame, not {type(frame).__name__}.")

    def cell(value: Any) -> Cell:
        if pd.isna(value) is True:
            return ""
        is_number = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
        return float(value) if is_number else str(value).strip()

    index = frame.index
    levels = range(index.nlevels if any(index.names) or not pd.api.types.is_integer_dtype(index) else 0)
    yield [*(cell(index.names[level]) for level in levels), *map(cell, frame.columns.get_level_values(-1))]
    names = [index.get_level_values(level).tolist() for level in levels]
    for number, row in enumerate(frame.itertuples(index=False, name=None)):
        yield [*(cell(level[number]) for level in names), *map(cell, row)]
