"""Open a market from any file that gtrank reads: a scenario file, a CSV table or a workbook."""

import os
import warnings
from pathlib import Path

from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.files.market_table import Opened
from gtrank.files.markets.choices import Choices, Lines, Spelling, as_keyword, as_texts
from gtrank.files.markets.reading import read
from gtrank.files.markets.source import parse
from gtrank.files.scenario_json import MOST_BYTES, open_json
from gtrank.files.tables import is_table
from gtrank.files.text import read_bytes
from gtrank.model.scenario import Scenario

_AUTOMATIC = Choices()


def open_bytes(data: bytes, name: str, choices: Choices = _AUTOMATIC, spelling: Spelling | None = None) -> Opened:
    """`spelling` words a choice as the caller's flag or keyword. Without it, messages name neither."""
    if is_table(name):
        return read(parse(data, name), choices).opened(spelling)
    if choices != _AUTOMATIC:
        raise InputError(f"{isolated(name)} is a scenario file, so the choices for reading a table do not apply to it.")
    return open_json(data, name)


def open_path(path: Path, choices: Choices = _AUTOMATIC, spelling: Spelling | None = None) -> Opened:
    return open_bytes(read_bytes(path, MOST_BYTES), path.name, choices, spelling)


def load(
    path: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    swap: bool | None = None,
    scale: float | None = None,
    demand: str | int | None = None,
    keep: Lines = (),
    drop: Lines = (),
    names: bool | None = None,
    empty_as_zero: bool = False,
    percent_costs: bool = False,
) -> Scenario:
    """Read a scenario file (.json) or a table (.csv, .tsv, .txt, .xlsx). Bad input raises InputError.

    What was left out of a table, or assumed, is a warning. The keywords decide instead: the `sheet`, whether to `swap`
    rows and columns, the `scale` that qualities are out of, the row of `demand` (or "none"), rows or columns to `keep`
    or `drop`, whether there is a column of `names`, whether to read an `empty_as_zero`, and whether it has
    `percent_costs`. Give a row or column by its name, number or letter.
    """
    sheet, demand = (None if given is None else str(given) for given in (sheet, demand))
    choices = Choices(sheet, swap, scale, demand, as_texts(keep), as_texts(drop), names, empty_as_zero, percent_costs)
    opened = open_path(Path(path), choices, as_keyword)
    for notice in opened.notices:
        warnings.warn(notice, stacklevel=2)
    return opened.scenario
