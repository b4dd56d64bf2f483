"""Outlets from a grid whose lines have their roles and whose values are settled."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gtrank.basics.arrays import Floats
from gtrank.basics.errors import Location, quoted, validated
from gtrank.basics.wording import mid_sentence
from gtrank.files.layout import Grid, Line, Role, are_years, having
from gtrank.files.markets.building import Places
from gtrank.files.markets.choices import NO_COLUMN, Choice, Choices, Message, Stop
from gtrank.files.markets.words import EMPTY
from gtrank.files.visits import figures, framing, words
from gtrank.files.visits.columns import WHOLE_REVENUE
from gtrank.files.visits.long_form import Spellings
from gtrank.model.forecast.outlets import MOST_OUTLETS, MOST_TOPICS, Outlets

_FAR_APART = 100  # costs and revenue that differ by this factor are likely in different units


def check_frame(grid: Grid, name: str) -> None:
    """Numbers may be names under a heading such as Outlet, and years may be topics."""
    places, rows = Places(grid, name), having(grid.rows, *framing.OUTLETS)
    if not rows or len(grid.columns) < 2:
        raise Stop(f"{name} does not hold visits: it needs a header row of topics, then a row for each outlet.")
    corner, headings = framing.corner(grid), grid.values[places.head]
    if corner in words.OUTLET or corner in words.SUBJECT:
        return
    numbers = headings[~np.isnan(headings)]
    if corner and 2 * len(numbers) >= len(headings) - 1 and not are_years(numbers):
        raise Stop(f"In {name}, {grid.rows[places.head].id} holds numbers; put the topics' names in a row above it.")
    if grid.numeric[rows, places.names].all():
        doubt = f"In {name}, {grid.columns[places.names].named} holds numbers where names are expected"
        raise Stop(f"{doubt}; add a column of names, headed Outlet.")


class Builder(Places):
    """Raises Stop."""

    def __init__(self, grid: Grid, name: str, choices: Choices) -> None:
        super().__init__(grid, name)
        self.rows, self.columns = having(grid.rows, "outlet"), having(grid.columns, "topic")
        self.choices, self.notices = choices, list[Message]()

    def table(self, title: str, currency: str) -> Outlets:
        grid = self.grid
        self._check_shape()
        figures.check(grid, self.name, self.columns)
        visits = np.nan_to_num(grid.values[np.ix_(self.rows, self.columns)]) + 0.0  # without a negative zero
        fields = {"name": [grid.rows[i].label for i in self.rows], "visits": visits.tolist(), **self._accounts()}
        for j in having(grid.columns, "advantage"):
            fields["advantage"] = [1 if grid.cells[i, j] in EMPTY else float(grid.values[i, j]) for i in self.rows]
        for j in having(grid.columns, "group"):
            spelled = Spellings()
            fields["group"] = [self._group(i, j, spelled) for i in self.rows]
            self.notices += spelled.notices
        outlets = [dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True)]
        topics = [grid.columns[j].label for j in self.columns]
        content = {"title": title, "currency": currency, "topics": topics, "outlets": outlets}
        return validated(Outlets, content, self._field)

    def _field(self, location: Location) -> str:
        match location:
            case ("topics", int(k)):
                return f"the name in {mid_sentence(self.place(self.head, self.columns[k]))}"
            case ("outlets", int(k), field, *_):
                return f"the {field} of {self.grid.rows[self.rows[k]].named} of {self.name}"
        return f"the {location[0]} of {self.name}" if location else self.name

    def _check_shape(self) -> None:
        grid, name = self.grid, self.name
        if not self.rows or not self.columns:
            needs = "a row for each outlet, and a column of visits for each topic or one for them all"
            unused = [line.id for line in grid.columns if line.role == "left out"]
            raise Stop(f"{name} has no visits: it needs {needs}.", "keep", *unused[:2])
        sizes = ((len(self.rows), "outlets", MOST_OUTLETS), (len(self.columns), "topics", MOST_TOPICS))
        if over := [f"{count:,} {noun} and the limit is {most}" for count, noun, most in sizes if count > most]:
            raise Stop(f"{name} has {', and '.join(over)}; drop or merge some.", "drop", "NAME")
        self._check_names("topic", [(grid.columns[j], self.head, j) for j in self.columns])
        self._check_names("outlet", [(grid.rows[i], i, self.names) for i in self.rows])

    def _check_names(self, noun: str, lines: Sequence[tuple[Line, int, int]]) -> None:
        first: dict[str, Line] = {}
        for line, i, j in lines:
            self.name_at(i, j)
            if not line.label:
                cause = ", or put quotes around any number that holds a comma" if noun == "topic" else ""
                raise Stop(f"{self.place(i, j)} is empty; give the {noun} a name{cause}.", "drop", line.id)
            if (earlier := first.setdefault(line.label, line)) is not line:
                twice = f"{self.name} has the {noun} {quoted(line.label)} twice, in {earlier.id} and {line.id}"
                raise Stop(f"{twice}; rename or drop one.", "drop", line.id)

    def _group(self, i: int, j: int, spelled: Spellings) -> str | None:
        text = self.grid.text(i, j)
        if text.startswith(words.GROUP_MARK):
            return text.removeprefix(words.GROUP_MARK)
        return None if text.casefold() in words.NOTHING else spelled(self.name_at(i, j))

    def _column(self, role: Role) -> int | None:
        return next(iter(having(self.grid.columns, role)), None)

    def _accounts(self) -> dict[str, Any]:
        grid = self.grid
        revenue, costs, other = map(self._column, figures.MONEY)
        if revenue is None or costs is None:
            for j in having(grid.columns, *figures.MONEY)[:1]:
                line = grid.columns[j]
                missing: Choice = "revenue" if revenue is None else "costs"
                lacking = f"{self.name} has {line.role} in {line.named}, but no {missing}"
                raise Stop(
                    f"{lacking}; add that column or say which it is, or go without money.", missing, "NAME", NO_COLUMN
                )
            return {}
        for i in self.rows:
            for j in (j for j in (revenue, costs) if grid.cells[i, j] == ""):
                remedy = (
                    f"give the {grid.columns[j].role} of {quoted(grid.rows[i].label)}, since every outlet needs both"
                )
                raise Stop(f"{self.place(i, j)} is empty; {remedy} revenue and costs.", "drop", grid.rows[i].id)
        earned, spent = grid.values[self.rows, revenue], grid.values[self.rows, costs]
        rest = np.zeros(len(self.rows)) if other is None else np.nan_to_num(grid.values[self.rows, other])
        whole = [j for j, line in enumerate(grid.columns) if line.reason == WHOLE_REVENUE]
        if other is not None and rest.any() and words.is_whole(grid.columns[revenue].label):
            earned = self._without_other_income(earned, rest, revenue)
        elif other is None and whole and self.choices.other_income is None:
            advice = "If it is larger, put the difference in a column Other income, or outlets will seem to lose money."
            self.notices.append(Message(f"The total in {grid.columns[whole[0]].named} was not used. {advice}"))
        income, outlay = earned.sum() + rest.sum(), spent.sum()
        if max(income, outlay) > _FAR_APART * min(income, outlay):
            sums = f"The costs add up to {outlay:,.0f} and the income to {income:,.0f}"
            self.notices.append(Message(f"{sums}; check that they are in the same unit."))
        return {"revenue": earned.tolist(), "costs": spent.tolist(), "other_income": rest.tolist()}

    def _without_other_income(self, earned: Floats, rest: Floats, j: int) -> Floats:
        """A total revenue includes the other income, unless she chose it as the revenue, or it is too small to."""
        line = self.grid.columns[j]
        if self.choices.revenue is not None or (rest > earned).any():
            self.notices.append(Message(f"The other income was taken to come on top of {line.named}."))
            return earned
        text = f"The other income was taken to be part of {line.named}, and only the rest to depend on visits."
        self.notices.append(Message(f"{text} If it comes on top, head that column Revenue.", "revenue", (line.id,)))
        return earned - rest
