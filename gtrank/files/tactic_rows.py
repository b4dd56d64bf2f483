"""Tactics as rows of a workbook's sheet Rules: a name and three numbers for each, then who is limited to which."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence

from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.wording import listed
from gtrank.files.cells import Cell, ErrorValue, Formula, Row
from gtrank.files.tables import Table
from gtrank.model.faults import MOST_TACTICS
from gtrank.model.identity import Path
from gtrank.model.scenario import AS_USUAL, Scenario

_EFFECTS = ("quality", "appeal", "cost")
_OF_A_TACTIC = re.compile(rf"tactic\s*(\d{{1,3}})[:\s]*(name|{'|'.join(_EFFECTS)})?", re.IGNORECASE)
_OF_A_PUBLISHER = re.compile(r"tactics? of\s+(.+)", re.IGNORECASE)


def tactic_rows(scenario: Scenario) -> list[tuple[str, Cell]]:
    """A publisher that may use every tactic has no row, and one that may use none has the row "As usual"."""
    rows: list[tuple[str, Cell]] = []
    for number, tactic in enumerate(scenario.tactics, 1):
        rows.append((f"Tactic {number}", tactic.name))
        rows += [(f"Tactic {number}: {effect}", getattr(tactic, effect)) for effect in _EFFECTS]
    for publisher in scenario.publishers:
        if publisher.tactics is not None:
            rows += [(f"Tactics of {publisher.name}", name) for name in publisher.tactics or [AS_USUAL.name]]
    return rows


def is_tactic_row(row: Row) -> bool:
    return row.text(0).casefold().startswith("tactic")


def tactic_values(rules: Table, publishers: Sequence[str], left_out: Collection[str]) -> dict[Path, object]:
    """What those rows set, by key of the scenario file. The rows of publishers that were `left_out` are passed over."""
    by_number: dict[int, dict[str, Row]] = {}
    by_publisher: dict[int, list[Row]] = {}
    for row in filter(is_tactic_row, rules.rows):
        if found := _OF_A_TACTIC.fullmatch(row.text(0)):
            first = by_number.setdefault(int(found[1]), {}).setdefault((found[2] or "name").lower(), row)
            if first is not row:
                raise _fault(rules, row, f"repeats {quoted(first.text(0))}; give each tactic its own number")
        elif not (found := _OF_A_PUBLISHER.fullmatch(row.text(0))):
            forms = '"Tactic 1", "Tactic 1: quality", "Tactic 1: appeal", "Tactic 1: cost" or "Tactics of" and a name'
            raise _fault(rules, row, f"has the rule {quoted(row.text(0))}, which is not known; write {forms}")
        elif name := _among(found[1], publishers):
            by_publisher.setdefault(publishers.index(name), []).append(row)
        elif found[1] not in left_out:
            advice = nearest(found[1], publishers) or "; correct or delete that row"
            raise _fault(rules, row, f"names {quoted(found[1])}, who is not a publisher in the market{advice}")
    filled = [rows for _, rows in sorted(by_number.items()) if any(row.text(1) for row in rows.values())]
    if len(filled) > MOST_TACTICS:
        raise InputError(f"The sheet Rules of {rules.name} has {len(filled)} tactics and the limit is {MOST_TACTICS}.")
    tactics = [_tactic(rules, rows) for rows in filled]
    names = [str(tactic["name"]) for tactic in tactics]
    values: dict[Path, object] = {("tactics",): tactics}
    for i, rows in by_publisher.items():
        values["publishers", i, "tactics"] = [name for row in rows for name in _allowed(rules, row, names)]
    return values


def _tactic(rules: Table, rows: Mapping[str, Row]) -> dict[str, object]:
    """A number that has no row is 0."""
    named = rows.get("name")
    if named is None or not named.text(1):
        advice = 'type its name beside "Tactic" and its number, or delete its rows'
        raise _fault(rules, named or next(iter(rows.values())), f"is of a tactic that has no name; {advice}")
    if isinstance(named.cell(1), Formula | ErrorValue):
        raise _fault(rules, named, "holds a formula that gave no name; type the tactic's name")
    return {"name": named.text(1)} | {effect: rules.number(rows[effect], 1) for effect in _EFFECTS if effect in rows}


def _allowed(rules: Table, row: Row, names: Sequence[str]) -> list[str]:
    """The tactics in one of a publisher's rows: one, several with commas between, or none."""
    known = [*names, AS_USUAL.name]
    parts = [row.text(1)] if _among(row.text(1), known) else [part.strip() for part in re.split("[,;]", row.text(1))]
    for part in parts:
        if not _among(part, [*known, "none"]):
            problem = f"names {quoted(part)}, which is not among its tactics" if part else "lacks a tactic's name"
            options = listed([*map(quoted, names), f'"{AS_USUAL.name}" for none'], last="or")
            raise _fault(rules, row, f"{problem}; use {options}, or delete the row to allow all")
    return [name for part in parts if (name := _among(part, names))]


def _among(text: str, names: Sequence[str]) -> str | None:
    """The name that is this text, or else the only one that differs from it in case or in how it is typed."""
    alike = [text] if text in names else [name for name in names if _folded(name) == _folded(text)]
    return alike[0] if len(alike) == 1 else None


def _folded(name: str) -> list[str]:
    return unicodedata.normalize("NFKC", name).casefold().split()


def _fault(rules: Table, row: Row, problem: str) -> InputError:
    return InputError(f"Row {row.line} of the sheet Rules of {rules.name} {problem}.")
