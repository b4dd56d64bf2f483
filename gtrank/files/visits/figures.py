"""What the cells of a table of visits amount to, given their decimal marks, multiples and currency."""

import math
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache, cached_property

import numpy as np

from gtrank.basics.errors import quoted
from gtrank.basics.wording import listed
from gtrank.files.cells import Cell, Money, WithUnit, is_percent, number_fault
from gtrank.files.labels import words_of
from gtrank.files.layout import Grid, Role, having
from gtrank.files.markets.building import Places
from gtrank.files.markets.choices import Message, Stop
from gtrank.files.markets.reader import MOST_NAMED
from gtrank.files.markets.words import EMPTY
from gtrank.files.units import Amount, Unit, amount_in, one_currency, unit_in, units_in, without_units
from gtrank.files.visits import framing, words
from gtrank.model.forecast.outlets import LARGEST, LEAST_ADVANTAGE, MOST_ADVANTAGE

MONEY: tuple[Role, ...] = ("revenue", "costs", "other income")
Place = tuple[int, int]
_MULTIPLES = {10**3: "thousands", 10**6: "millions", 10**9: "billions"}
_ABOUT_MONEY = words.MONEY_WORDS | {"accounts", "money", "amounts", "betrage", "montants", "importes"}
_ABOUT_VISITS = frozenset(f"{words.VISITS.words} {words.VOLUME.words}".split())
_ABOUT_ALL = frozenset(("figures", "numbers", "angaben", "zahlen", "chiffres", "cifras"))


def amount_of(cell: Cell) -> Amount | None:
    if isinstance(cell, str):
        return amount_in(cell)
    return Amount("", {"": float(cell)}, cell.unit if isinstance(cell, WithUnit) else Unit())


def is_money(cell: Cell) -> bool:
    return isinstance(cell, Money) or bool((amount := amount_of(cell)) and amount.unit.currency)


def _stated_units(remarks: Sequence[str], has_money: bool) -> tuple[Unit, Unit]:
    """Those of visits and of money, as titles and notes give them. One that names no subject is the money's."""
    visits = money = Unit()
    for lead, unit in (found for remark in remarks for found in units_in(remark)):
        said = words_of(lead)
        if not unit.currency and (
            said & _ABOUT_VISITS or not has_money or (said & _ABOUT_ALL and not said & _ABOUT_MONEY)
        ):
            visits = unit
        if unit.currency or said & _ABOUT_MONEY or not said & _ABOUT_VISITS:
            money = Unit(unit.currency or money.currency, unit.multiple or money.multiple)
    return visits, money


class Figures:
    """Settles the values of a grid whose columns have their roles. A faulty cell is left for `check` to name."""

    def __init__(self, grid: Grid, name: str, remarks: Sequence[str], delimiter: str) -> None:
        self.grid = replace(grid, values=grid.values.copy())
        self.notices: list[Message] = []
        self.currency = ""
        self._name, self._delimiter, self._rows = name, delimiter, having(grid.rows, *framing.OUTLETS)
        self._of_visits, self._of_money = _stated_units(remarks, bool(having(grid.columns, *MONEY)))
        self._taken: set[str] = set()  # the decimal marks that plain numbers were read with
        self._read_text = cache(amount_in)

    def _amounts(self, columns: Sequence[int]) -> dict[Place, Amount]:
        found = {}
        for j in columns:
            for i, cell in zip(self._rows, self.grid.cells[self._rows, j], strict=True):
                if amount := self._read_text(cell) if isinstance(cell, str) else amount_of(cell):
                    found[i, j] = amount
        return found

    def settle_counts(self, columns: Sequence[int]) -> None:
        """Headings lose their units, as they name topics."""
        lines, multiples = list(self.grid.columns), {}
        for j in columns:
            is_named = (
                lines[j].role == "topic" and self.grid.text(having(self.grid.rows, "header")[0], j) != lines[j].label
            )
            is_expected = words.is_of_counts(lines[j].label)
            multiples[j] = 0 if is_named else unit_in(lines[j].label, is_expected).multiple
            if multiples[j]:
                lines[j] = replace(lines[j], label=without_units(lines[j].label, is_expected) or lines[j].label)
            multiples[j] = multiples[j] or self._of_visits.multiple
        self._settle(self._amounts(columns), multiples)
        self.grid = replace(self.grid, columns=tuple(lines))

    def settle_money(self) -> None:
        lines, columns = self.grid.columns, having(self.grid.columns, *MONEY)
        units = {j: _unit_of_money(lines[j].label) for j in columns}
        amounts = self._amounts(columns)
        self.currency = self._one_currency(units, amounts)
        multiples = {j: unit.multiple or self._of_money.multiple for j, unit in units.items()}
        self._settle(amounts, self._shared(multiples))
        for j in having(lines, "costs"):
            costs = self.grid.values[self._rows, j]
            if (costs < 0).any() and not (costs > 0).any():
                self.grid.values[self._rows, j] = abs(costs)
                self.notices.append(Message("The costs are all in brackets or negative, and were read as positive."))

    def _shared(self, multiples: dict[int, int]) -> dict[int, int]:
        """Under "Revenue (€m)" and "Costs", the costs are in millions too if that brings them nearer to the revenue."""
        sizes = {j: float(np.nansum(abs(self.grid.values[self._rows, j]))) for j in multiples}
        stated = next((j for j in multiples if multiples[j] and sizes[j]), None)
        if stated is None:
            return multiples
        limit = sizes[stated] * math.sqrt(multiples[stated])
        return {j: multiple or (multiples[stated] if sizes[j] < limit else 0) for j, multiple in multiples.items()}

    def _one_currency(self, units: dict[int, Unit], amounts: dict[Place, Amount]) -> str:
        places = Places(self.grid, self._name)
        first = {unit.currency: (places.head, j) for j, unit in reversed(units.items())}
        for place, amount in amounts.items():
            first.setdefault(amount.unit.currency, place)
        for j in (j for j, line in enumerate(self.grid.columns) if line.role == "currency"):
            for i in self._rows:
                text = self.grid.text(i, j)
                first.setdefault("" if text in EMPTY else unit_in(text, is_expected=True).currency or text, (i, j))
        first.pop("", None)
        if (currency := one_currency(first)) is None:
            one, other = next((a, b) for a in first for b in first if one_currency((a, b)) is None)
            mixed = f"{places.place(*first[other])} is in {other}, but other money is in {one}"
            raise Stop(f"{mixed}; convert it all to one currency.")
        currency = currency or self._of_money.currency
        is_named = any(words.NAMED_CURRENCY.search(self.grid.columns[j].label) for j in units)
        return "$" if currency == "USD" and not is_named else currency

    def _settle(self, amounts: dict[Place, Amount], multiples: dict[int, int]) -> None:
        sizes = {place: amount.unit.multiple or multiples[place[1]] or 1 for place, amount in amounts.items()}
        plain = [amounts[place] for place, size in sizes.items() if size == 1]
        fractions = {mark for a in plain if len(a.readings) == 1 for mark in a.readings if mark and mark in a.digits}
        has_hundreds = any(
            a.digits.isdecimal() and len(a.digits) == 3 and not a.unit.multiple for a in amounts.values()
        )
        assumed: list[tuple[Place, float]] = []
        for place, amount in amounts.items():
            value, *others = set(amount.readings.values())
            if others:
                mark, is_sure = self._mark(amount, sizes[place], fractions, has_hundreds)
                value = amount.readings.get(mark, math.inf)
                assumed += [] if is_sure else [(place, value)]
            self.grid.values[place] = value if sizes[place] == 1 else float(Decimal(repr(value)) * sizes[place])
        for place, value in assumed[:1]:
            text = f"{quoted(amounts[place].digits)} was read as {value:g}"
            self.notices.append(Message(f"{text}, and the others like it too." if assumed[1:] else f"{text}."))
        scaled = {j for (_, j), amount in amounts.items() if multiples[j] and not amount.unit.multiple}
        for size, word in _MULTIPLES.items():
            if named := [self.grid.columns[j].named for j in sorted(scaled) if multiples[j] == size]:
                self.notices.append(Message(f"The numbers in {listed(named, MOST_NAMED)} were read as {word}."))

    def _mark(self, amount: Amount, size: int, fractions: set[str], has_hundreds: bool) -> tuple[str, bool]:
        """The decimal mark for digits such as 1.200, or "" if it cannot be told; and whether other cells prove it.

        Visits and whole units of money do not have three decimals, unless others among them have `fractions`.
        """
        written, other = (".", ",") if "." in amount.digits else (",", ".")
        if size == 1:
            mark = written if written in fractions else other
            self._taken.add(mark)
            return mark, written in fractions or self._proven == {other}
        if len(marks := self._proven or self._taken) == 1:
            return min(marks), bool(self._proven)
        if has_hundreds and not amount.unit.multiple:
            return other, False
        is_english = self._delimiter == "," or (amount.unit.currency or self.currency) in ("£", "$")
        return (".", False) if is_english else ("", True)

    @cached_property
    def _proven(self) -> set[str]:
        amounts = self._amounts(having(self.grid.columns, *framing.TOPICS, *MONEY, "advantage")).values()
        return {mark for amount in amounts if len(amount.readings) == 1 for mark in amount.readings if mark}

    def settle_advantages(self) -> None:
        """One is at most 100, so 1.500 is one and a half."""
        for place, amount in self._amounts(having(self.grid.columns, "advantage")).items():
            self.grid.values[place] = min(amount.readings.values(), key=abs) * (amount.unit.multiple or 1)


def _unit_of_money(label: str) -> Unit:
    named = words.NAMED_CURRENCY.search(label)
    return Unit(named[1]) if named else unit_in(label.replace("_", " "), is_expected=True)


def check(grid: Grid, name: str, counts: Sequence[int], noun: str = "visits") -> None:
    """Name the first cell, among the settled `counts` and accounts, that is neither empty nor a number in bounds."""
    places, rows = Places(grid, name), having(grid.rows, *framing.OUTLETS)
    for j in (*counts, *having(grid.columns, *MONEY, "advantage")):
        line = grid.columns[j]
        for i, cell, value in zip(rows, grid.cells[rows, j], grid.values[rows, j].tolist(), strict=True):
            if cell in EMPTY:
                continue
            if not math.isfinite(value):
                amount = amount_of(cell) if math.isinf(value) else None
                fault = number_fault(amount.digits, cell) if amount else number_fault(cell)
                raise Stop(f"{places.place(i, j)} {fault}.", "drop", grid.rows[i].id, line.id)
            if line.role == "advantage":
                if not LEAST_ADVANTAGE <= value <= MOST_ADVANTAGE:
                    bounds = f"from {LEAST_ADVANTAGE} to {MOST_ADVANTAGE}"
                    raise places.stop_at(i, j, f"an advantage runs {bounds}, and 1 is none", "drop", line.id)
                continue
            content = line.role if line.role in MONEY else noun
            if value < 0 or value > LARGEST:
                raise places.stop_at(i, j, f"{content} cannot be {'negative' if value < 0 else 'so large'}")
            if type(cell) is float or (isinstance(cell, str) and cell.isdecimal()):
                continue
            if is_percent(cell):
                raise places.stop_at(i, j, f"{content} cannot be a percentage", "drop", line.id)
            if line.role not in MONEY and is_money(cell):
                raise places.stop_at(i, j, f"that is money, but the column was read as {content}", "drop", line.id)
