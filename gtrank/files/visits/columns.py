"""What each column of a table of visits holds: a topic, the accounts, a group, or something that is no visits."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from gtrank.files import labels
from gtrank.files.cells import Cell, is_percent
from gtrank.files.layout import Grid, Line, Role, having
from gtrank.files.markets.choices import NO_COLUMN, Choices, Column, Message, Stop, find
from gtrank.files.markets.words import is_in_percent
from gtrank.files.units import unit_in
from gtrank.files.visits import framing, words
from gtrank.files.visits.figures import MONEY, amount_of, is_money
from gtrank.model.scenario import LONGEST_NAME

ROLES: dict[Column, Role] = {
    "topics": "topics",
    "revenue": "revenue",
    "costs": "costs",
    "other_income": "other income",
    "advantage": "advantage",
    "group": "group",
}
WHOLE_REVENUE = "is the whole revenue"
PERCENTAGES = "holds percentages"
_MOST_NUMBERED = 20
_SAMPLE = 200  # rows that tell what kind of number a column holds


def chosen(grid: Grid, choices: Choices, choice: Column, name: str) -> int | None:
    """The column that she named, if she did."""
    wanted = getattr(choices, choice)
    if wanted in (None, NO_COLUMN):
        return None
    ids = find(wanted, grid.columns, name, choice)
    return next(j for j, line in enumerate(grid.columns) if line.id in ids)


class Columns:
    """Gives each column of a `framed` grid its role. What remains as "data" holds visits. Raises Stop."""

    def __init__(self, grid: Grid, choices: Choices, name: str) -> None:
        self._grid, self._choices, self._name = grid, choices, name
        self._lines, self._rows = list(grid.columns), having(grid.rows, *framing.OUTLETS)
        self._of_numbers = [framing.holds_numbers(grid, self._rows, j) for j in range(len(grid.columns))]
        self.notices: list[Message] = []

    @property
    def grid(self) -> Grid:
        return replace(self._grid, columns=tuple(self._lines))

    def decide(self) -> None:
        self._follow_choices()
        for j in self._open():
            if all(self._grid.cells[self._rows, j] == ""):
                self._leave_out(j, "has no numbers")
        self._topics()
        self._accounts()
        self._group()
        for j in self._open():
            if reason := self._why_no_visits(j):
                self._leave_out(j, reason)
            elif not labels.words_of(self._lines[j].label).isdisjoint(words.MONEY_WORDS):
                text = f"The numbers in {self._lines[j].named} were read as visits on a topic, and not as money."
                self.notices.append(Message(text, "drop", (self._lines[j].id,)))

    def _open(self) -> list[int]:
        return having(self._lines, "data")

    def _leave_out(self, j: int, reason: str) -> None:
        self._lines[j] = self._lines[j].left_out(reason)

    def _is_open(self, choice: Column) -> bool:
        return getattr(self._choices, choice) is None

    def _give(self, j: int, choice: Column, meaning: str = "") -> None:
        """`meaning` is for the notice, which a column that is named after its role does not need."""
        line = self._lines[j] = replace(self._lines[j], role=ROLES[choice], reason="")
        if meaning and words.bare(line.label).strip().casefold() != ROLES[choice]:
            self.notices.append(Message(f"{meaning} came from {line.named}.", choice, ("NAME", NO_COLUMN)))

    def _follow_choices(self) -> None:
        for choice in ROLES:
            if (j := chosen(self._grid, self._choices, choice, self._name)) is not None:
                if (role := self._lines[j].role) in ROLES.values():
                    text = f"In {self._name}, {self._lines[j].named} is both the {role} and the {ROLES[choice]}"
                    raise Stop(f"{text}; choose another column for one.", choice)
                self._give(j, choice)

    def _share(self, j: int, test: Callable[[Cell], bool]) -> float:
        """Of the column's first numbers, the share that pass the test."""
        cells = [cell for cell in self._grid.cells[self._rows[:_SAMPLE], j] if amount_of(cell)]
        return float(np.mean([test(cell) for cell in cells])) if cells else 0

    def _is_money(self, j: int) -> bool:
        return bool(unit_in(self._lines[j].label).currency) or self._share(j, is_money) > 0.5

    def _is_share(self, j: int) -> bool:
        return is_in_percent(self._lines[j].label) or self._share(j, is_percent) > 0.5

    def _texts(self) -> list[int]:
        return [j for j in self._open() if not self._of_numbers[j] and not labels.is_note(self._lines[j].label)]

    def _topics(self) -> None:
        """In long form, a column names each row's topic. Where no outlet has two rows, a Category is a group."""
        if not self._is_open("topics"):
            return
        names = [self._grid.rows[i].label for i in self._rows]
        repeats = len(set(names)) < len(names)
        titled = [j for j in self._open() if self._lines[j].label in words.SUBJECT]
        headings = [self._lines[j].label for j in having(self._lines, *framing.TOPICS) if self._of_numbers[j]]
        counts = [words.bare(h) for h in headings if not (words.account_of(h) or words.is_measure(h))]
        has_one_count = len(counts) == 1 or any(heading in words.VISITS for heading in counts)
        if not repeats:
            titled = [j for j in titled if j in self._texts() and self._lines[j].label not in words.GROUP]

        def pairs(j: int) -> int:
            return len(set(zip(names, self._grid.cells[self._rows, j], strict=True)))

        varying = [j for j in self._texts() if pairs(j) > len(set(names))] if repeats else []
        if (titled and repeats) or (has_one_count and (titled or varying)):
            self._give(max(titled or varying, key=pairs), "topics")

    def _accounts(self) -> None:
        numeric = [j for j in self._open() if not self._is_share(j)]
        found = {
            role: [j for j in numeric if words.account_of(self._lines[j].label) == role] for role in ROLES.values()
        }
        has = {role for role in MONEY if found[role] or having(self._lines, role)}

        def perhaps(vocabulary: labels.Vocabulary) -> list[int]:
            return [j for j in numeric if words.bare(self._lines[j].label) in vocabulary]

        sales, spending = perhaps(words.PERHAPS_REVENUE), perhaps(words.PERHAPS_COSTS)
        parts = [j for j in numeric if words.is_part_of_costs(self._lines[j].label) and j not in found["costs"]]
        if "revenue" not in has:
            found["revenue"] = [j for j in sales if "costs" in has or spending or self._is_money(j)]
            found["revenue"] = [j for j in found["revenue"] if self._is_money(j)] or found["revenue"]
        if "costs" not in has and ("revenue" in has or found["revenue"]):
            found["costs"] = spending or parts
        if "other income" not in has:
            unnamed = (j for j in numeric if words.is_perhaps_other_income(self._lines[j].label))
            found["other income"] = [j for j in unnamed if self._is_money(j) and j not in found["costs"]]
        has_no_money = NO_COLUMN in (self._choices.revenue, self._choices.costs)
        for choice in ("revenue", "costs", "other_income", "advantage"):
            role = ROLES[choice]
            if self._is_open(choice) and found[role] and not (has_no_money and role in MONEY):
                self._give(self._one_of(found[role], choice), choice, f"The {role}")
            for j in found[role]:
                if self._lines[j].role == "data":
                    is_whole = role == "revenue" and self._is_open(choice) and words.is_whole(self._lines[j].label)
                    self._leave_out(j, WHOLE_REVENUE if is_whole else f"is not used as the {role}")
        for j in self._open() if has or found["revenue"] else ():
            if j in parts:
                self._leave_out(j, "is only a part of the costs")
            elif self._lines[j].label in words.CURRENCY and not self._of_numbers[j]:
                self._lines[j] = replace(self._lines[j], role="currency")
        for j in having(self._lines, *MONEY) if has_no_money else ():
            self._leave_out(j, "is not used without both revenue and costs")

    def _one_of(self, found: list[int], choice: Column) -> int:
        """Of revenues, the part that follows the visits comes before the total. Of the rest, the total comes first."""
        best = [j for j in found if words.is_whole(self._lines[j].label) != (choice == "revenue")] or found
        if len(best) > 1:
            first, second = (self._lines[j] for j in best[:2])
            doubt = f"In {self._name}, {first.named} and {second.named} could both be the {ROLES[choice]}"
            raise Stop(f"{doubt}; choose one, or add them up in one column.", choice, first.id, second.id)
        return best[0]

    def _group(self) -> None:
        """A column that is named like one, or else the only one of short texts that outlets share."""
        names = {self._grid.rows[i].label for i in self._rows}

        def is_shared(j: int) -> bool:
            texts = [self._grid.text(i, j) for i in self._rows if self._grid.text(i, j)]
            is_full = 2 * len(texts) > len(names) and max(map(len, texts)) <= LONGEST_NAME
            return is_full and 1 < len(set(texts)) < min(len(texts), len(names))

        def is_titled(j: int) -> bool:
            """Groups may be numbered, but a column Art or Class of larger numbers is a topic."""
            label, values = self._lines[j].label, self._grid.values[self._rows, j]
            is_topic = self._of_numbers[j] and label.casefold() != "group" and (values > _MOST_NUMBERED).any()
            return label in words.GROUP and not is_topic

        titled, shared = list(filter(is_titled, self._open())), list(filter(is_shared, self._texts()))
        titled.sort(key=lambda j: self._lines[j].label.casefold() != "group")
        if self._is_open("group") and (titled or len(shared) == 1):
            self._give((titled or shared)[0], "group", "The groups")
        for j in titled:
            if self._lines[j].role == "data":
                self._leave_out(j, "is not used as the group")

    def _why_no_visits(self, j: int) -> str:
        label = self._lines[j].label
        if not self._of_numbers[j] or (labels.is_note(label) and np.isnan(self._grid.values[self._rows, j]).any()):
            return "holds remarks"
        if self._is_share(j):
            return PERCENTAGES
        if words.is_measure(label) or label in labels.INDEX:
            return "is named like a figure other than visits"
        is_income = not labels.words_of(label).isdisjoint(("revenue", "revenues", "turnover"))
        return "holds money, and not visits" if is_income or self._is_money(j) else ""


def in_force(lines: tuple[Line, ...], choices: Choices) -> Choices:
    """The choices, with the column that has each role."""
    ids: dict[str, Any] = {
        choice: next((line.id for line in lines if line.role == role), NO_COLUMN) for choice, role in ROLES.items()
    }
    return replace(choices, **ids)
