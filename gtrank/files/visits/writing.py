"""A table of visits as gtrank writes it, in a template or a workbook."""

from collections import Counter
from collections.abc import Mapping

from gtrank.files import labels
from gtrank.files.cells import Cell, is_error
from gtrank.files.markets.words import QUALITY, demand_rank, is_in_percent
from gtrank.files.numbers import readings
from gtrank.files.units import Unit, amount_in, unit_in
from gtrank.files.visits import totals, words
from gtrank.files.visits.plan_rows import plan_rows
from gtrank.files.workbook import PLAN_SHEET, VISITS_SHEET, Sheet, write_sheets
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Plan

_OF_COLUMNS = (
    *(words.OUTLET, words.GROUP, words.SUBJECT, words.QUERY, words.VOLUME),
    *(words.PERHAPS_REVENUE, words.PERHAPS_COSTS, labels.INDEX, QUALITY),
)


def _is_no_plain_name(name: str, mark: str) -> bool:
    is_number = amount_in(name) is not None or is_error(name) or name.casefold() in words.NOTHING
    return is_number or name.startswith(mark) or not name.isprintable()


def _outlet(name: str) -> str:
    """A name that the reader would take for something else gets a mark: "Outlet: Total"."""
    is_label = totals.may_be_total(name) or labels.is_note(name) or demand_rank(name)
    return words.OUTLET_MARK + name if is_label or _is_no_plain_name(name, words.OUTLET_MARK) else name


def _topic(name: str) -> str:
    is_label = totals.may_be_total(name) or labels.is_note(name) or demand_rank(name) or name.casefold() == "item"
    is_figure = words.account_of(name) or words.is_measure(name) or any(unit_in(name)) or is_in_percent(name)
    is_heading = any(text in vocabulary for vocabulary in _OF_COLUMNS for text in (name, words.bare(name)))
    is_awkward = is_label or is_figure or is_heading or labels.words_of(name) & words.MONEY_WORDS
    return words.TOPIC_MARK + name if is_awkward or _is_no_plain_name(name, words.TOPIC_MARK) else name


def _groups(table: Outlets) -> list[str]:
    names = [outlet.group or "" for outlet in table.outlets]
    spellings = Counter(map(words.key_of, set(names)))
    marked = {n for n in names if n and (spellings[words.key_of(n)] > 1 or _is_no_plain_name(n, words.GROUP_MARK))}
    return [words.GROUP_MARK + name if name in marked else name for name in names]


def _number(value: float) -> Cell:
    """12.345 would read back from a CSV file as twelve thousand, and 12.3450 does not."""
    if value.is_integer():
        return int(value)
    return f"{value!r}0" if len(readings(repr(value))) > 1 else value


def _unit(currency: str) -> str:
    """For the headings of money."""
    is_known = currency != "USD" and unit_in(currency, is_expected=True) == Unit(currency)
    return "" if not currency else f" ({currency})" if is_known else f" (currency: {currency})"


def to_rows(table: Outlets) -> list[list[Cell]]:
    """A column of groups, accounts or advantages is there only if it says anything."""
    outlets, unit = table.outlets, _unit(table.currency)
    columns: list[list[Cell]] = [["Outlet", *(_outlet(outlet.name) for outlet in outlets)]]
    if table.groups:
        columns.append(["Group", *_groups(table)])
    numbers = [(_topic(topic), table.columns.visits[:, k]) for k, topic in enumerate(table.topics)]
    if table.has_money:
        numbers += [(f"Revenue{unit}", table.columns.revenue), (f"Costs{unit}", table.columns.costs)]
    if table.columns.other_income.any():
        numbers.append((f"Other income{unit}", table.columns.other_income))
    if (table.columns.advantage != 1).any():
        numbers.append(("Advantage", table.columns.advantage))
    columns += [[heading, *map(_number, values.tolist())] for heading, values in numbers]
    return [list(row) for row in zip(*columns, strict=True)]


def write_visits_workbook(table: Outlets, plan: Plan | None, results: Mapping[str, Sheet]) -> bytes:
    """Its first two sheets give the table and the plan again. The `results` are never read."""
    return write_sheets({VISITS_SHEET: to_rows(table), PLAN_SHEET: plan_rows(table.title, plan)}, results)
