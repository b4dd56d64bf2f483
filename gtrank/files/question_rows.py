"""What a policy workbook asks, as rows of its sheet Rules: the question, its settings, and where Before differs."""

from collections.abc import Mapping
from typing import TypeVar

from gtrank.analysis.policy.assessment import Inquiry
from gtrank.analysis.policy.before import Before
from gtrank.analysis.policy.questions import QUESTIONS
from gtrank.basics.errors import InputError, quoted, validated
from gtrank.basics.wording import listed
from gtrank.files.cells import Cell, Row
from gtrank.files.policy_view import PolicyView
from gtrank.files.tables import Table
from gtrank.files.workbook import BEFORE, QUESTION, RULES, number_in, rule_rows, rule_values, unknown_rule
from gtrank.model.edits import all_changed
from gtrank.model.levers import boost
from gtrank.model.scenario import Scenario

Meaning = TypeVar("Meaning")
_FAVOURED, _AXIS, _MOVED, _CLOSING = (
    f"{QUESTION}: {words}"
    for words in ("favoured publisher", "curve runs along", "design may move", "advice may close more")
)
_MINIMUMS = {minimum: f"{QUESTION}: minimum {minimum}" for minimum in ("consistency", "robustness", "fairness")}
_NUMBERS = _MINIMUMS | {field: f"{QUESTION}: {field}" for field in ("uncertainty", "seed")}
_BOOST = "Boost for "
_LEVERS = {
    "ranker": "Ranker",
    "randomness": "Randomness",
    "reward": "Reward",
    "positions": "Attention",
    "detection": "Detection",
    **{part: f"Answer {part}" for part in ("share", "fidelity", "credit")},
}


def _lever_labels(scenario: Scenario) -> dict[str, str]:
    return _LEVERS | {boost(i).key: _BOOST + name for i, name in enumerate(scenario.publisher_names)}


def question_rows(inquiry: Inquiry) -> list[tuple[str, Cell]]:
    """The curve and the design are left empty where the question decides them."""
    question, favoured, labels = inquiry.question, inquiry.favoured, _lever_labels(inquiry.after)
    before = Before.between(inquiry.after, inquiry.before)
    numbers = {field: getattr(inquiry.minimums if field in _MINIMUMS else inquiry, field) for field in _NUMBERS}
    moved = [""] if inquiry.moved == question.movable(favoured) else [labels[axis.key] for axis in inquiry.moved]
    return [
        (QUESTION, question.key),
        *([(_FAVOURED, inquiry.after.publisher_names[favoured])] if question.lever == "boost" else []),
        (_AXIS, "" if inquiry.axis == question.axis(favoured) else labels[inquiry.axis.key]),
        *((_MOVED, label) for label in moved),
        (_CLOSING, "yes" if inquiry.may_close_more else "no"),
        *((label, numbers[field]) for field, label in _NUMBERS.items()),
        *((BEFORE + label, value) for label, value in rule_rows(before.model_dump(exclude_none=True))),
        *((BEFORE + _BOOST + name, value) for name, value in before.boosts),
    ]


def read_question(rules: Table, after: Scenario) -> PolicyView | None:
    """None when the sheet asks nothing. A row with no value counts as absent."""
    rows = [row for row in rules.rows if row.text(0).startswith((QUESTION, BEFORE)) and row.text(1)]
    if not rows:
        return None
    publishers = {name: i for i, name in enumerate(after.publisher_names)}
    levers = {label: key for key, label in _lever_labels(after).items()}
    numbers = {label: field for field, label in _NUMBERS.items()}
    fields: dict[str, object] = {}
    moved: list[str] = []
    for row in rows:
        label, text = row.text(0), row.text(1)
        if label == QUESTION:
            fields["question"] = _meaning(rules, row, text, {key: key for key in QUESTIONS})
        elif label == _FAVOURED:
            fields["favoured"] = _meaning(rules, row, text, publishers)
        elif label == _AXIS:
            fields["axis"] = _meaning(rules, row, text, levers)
        elif label == _MOVED:
            moved.append(_meaning(rules, row, text, levers))
        elif label == _CLOSING:
            fields["may_close_more"] = _meaning(rules, row, text, {"yes": True, "no": False})
        elif label in numbers:
            fields[numbers[label]] = number_in(rules, row)
        elif not label.startswith(BEFORE):
            raise unknown_rule(rules, row)
    place = f"on the sheet Rules of {rules.name}"
    view = validated(PolicyView, fields | {"moved": moved or None}, lambda field: f"the {field[0]} {place}")
    changes = {row.text(0).removeprefix(BEFORE): row for row in rows if row.text(0).startswith(BEFORE)}
    return view.holding(_before(rules, changes, after, publishers), after) if changes else view


def _before(rules: Table, rows: Mapping[str, Row], after: Scenario, publishers: Mapping[str, int]) -> Scenario:
    """After, with the rules in `rows` changed."""
    boosts = {label: row for label, row in rows.items() if label.startswith(_BOOST)}
    others = {label: row for label, row in rows.items() if label not in boosts}
    for label, row in others.items():
        if label in RULES and RULES[label][0] not in Before.model_fields:
            raise InputError(f"Before and After share their {quoted(label)}; clear {_row(rules, row)}.")
    values = rule_values(rules, others)
    for label, row in boosts.items():
        values[boost(_meaning(rules, row, label.removeprefix(_BOOST), publishers)).path] = number_in(rules, row)
    try:
        return all_changed(after, values)
    except InputError as error:
        raise InputError(f"Before, on the sheet Rules of {rules.name}, is not valid. {error}") from None


def _meaning(rules: Table, row: Row, text: str, known: Mapping[str, Meaning]) -> Meaning:
    """What `text` names, in any case."""
    for name in sorted(known, key=lambda name: name != text):
        if name.casefold() == text.casefold():
            return known[name]
    options = listed(map(quoted, known), 8, "or")
    raise InputError(f"{quoted(text)} in {_row(rules, row)} is not known; use {options}, or clear that row.")


def _row(rules: Table, row: Row) -> str:
    return f"row {row.line} of the sheet Rules of {rules.name}"
