"""Widgets that show a value held elsewhere and report changes to it.

Streamlit forgets a widget's value on a page switch, so the truth lives in the scenario or the page's settings.
Each widget here is given that value on every run, and calls `write` with the new one before the next run.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gtrank.basics.errors import InputError, quoted
from gtrank.files.numbers import readings
from gtrank.files.units import amount_in, one_currency
from gtrank.report.drawing.words import editable
from gtrank.ui import show
from gtrank.ui.workarounds import reuse, stale_values

Option = TypeVar("Option", bound=Hashable)
Scale = TypeVar("Scale", bound=tuple[float, ...])
Write = Callable[[Any], object]
Style = Literal["select", "radio", "segments"]


class _Labels(dict[Any, str]):
    """A `format_func` that is equal to the last run's."""

    def __call__(self, option: object) -> str:
        return self[option]


def _in_markdown(names: Mapping[Option, str]) -> _Labels:
    return _Labels({option: show.escape(name) for option, name in names.items()})


def attempt(action: Callable[..., object], *arguments: object) -> None:
    """Run a callback's action. Bad input becomes a message at the top of the page and changes nothing."""
    try:
        action(*arguments)
    except InputError as error:
        show.complain(str(error))


def bound(key: str, value: object, write: Write) -> dict[str, Any]:
    """The `key` and `on_change` arguments that tie any widget to a value."""
    stale_values.draw(key, value)
    # Seeding an unchanged value would snap back a slider that the visitor is still moving. A key that is new to the
    # session is seeded too, since after a reconnection the browser may hold any value for it.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value

    def report() -> None:
        if key in st.session_state and stale_values.accept(key, new := st.session_state[key]):
            attempt(write, new)

    return {"key": key, "on_change": report}


def slider(label: str, key: str, value: Any, write: Write, low: Any, high: Any, step: Any, **options: Any) -> None:
    reuse.draw(st.slider, label, low, high, value, step, **bound(key, value, write), **options)


def scale(name: str, moment: Hashable, needed: Scale) -> Scale:
    """A slider's range: that of the drag which led to this `moment`, whose thumb must stay put, or else `needed`."""
    kept: dict[Hashable, Scale] = st.session_state.get(f"_{name}_scale", {})
    return kept.get(moment, needed)


def keep_scale(name: str, moment: Hashable, used: Scale) -> None:
    st.session_state[f"_{name}_scale"] = {moment: used}


def number(label: str, key: str, value: float | None, write: Write, low: float, high: float, **options: Any) -> None:
    """A typed number that may have decimals. A browser's own number box would read 0,1 as 1."""
    text = "" if value is None else editable(value)
    st.text_input(label, text, **bound(key, text, lambda typed: write(_typed_number(typed, low, high))), **options)


def _typed_number(text: str, low: float, high: float) -> float:
    found = readings(text)
    values = [found["."]] if "." in text and "." in found else sorted(set(found.values()))  # the box writes points
    if len(values) > 1:
        raise InputError(f"{quoted(text)} can be read in two ways; type {' or '.join(map(editable, values))}.")
    if not values or not low <= values[0] <= high:
        raise InputError(f"{quoted(text)} is not a number from {editable(low)} to {editable(high)}.")
    return values[0]


def money(label: str, key: str, value: float, write: Write, currency: str, **options: Any) -> None:
    """A typed sum, such as 45,000 or €1.2m."""

    def read(text: str) -> float:
        if not (typed := amount_in(text.strip())) or "%" in text:
            raise InputError(f"{quoted(text)} is not a sum of money; type one such as 45,000 or 45k.")
        if one_currency((currency, typed.unit.currency)) is None:
            raise InputError(f"{quoted(text)} is not in the table's currency, {quoted(currency)}.")
        if typed.unit.multiple:
            return round(_typed_number(typed.digits, 0, 1e15) * typed.unit.multiple, 6) * (-1 if "-" in text else 1)
        return max(typed.readings.values(), key=abs)  # money has no third decimal

    text = f"{value:,.2f}".removesuffix(".00")
    st.text_input(label, text, **bound(key, text, lambda typed: write(read(typed))), **options)


def toggle(label: str, key: str, value: bool, write: Write, **options: Any) -> None:
    reuse.draw(st.toggle, label, value, **bound(key, value, write), wrap=True, **options)


def choice(
    label: str,
    key: str,
    value: Option,
    write: Write,
    names: Mapping[Option, str],
    style: Style = "select",
    **options: Any,
) -> None:
    """One of `names`, whose values are plain text."""
    values = list(names)
    options |= bound(key, value, write)
    if style == "select":
        index = values.index(value) if value in names else None
        reuse.draw(st.selectbox, label, values, index, _Labels(names), **options)
    elif style == "radio":
        reuse.draw(st.radio, label, values, values.index(value), _in_markdown(names), **options)
    else:
        options |= {"default": value, "format_func": _in_markdown(names)}
        reuse.draw(st.segmented_control, label, values, required=True, wrap=True, **options)


def pills(
    label: str, key: str, chosen: Iterable[Option], write: Write, names: Mapping[Option, str], **options: Any
) -> None:
    """Any number of `names`, whose values are plain text."""
    value = [option for option in chosen if option in names]
    options |= bound(key, value, write) | {"format_func": _in_markdown(names)}
    reuse.draw(st.pills, label, list(names), selection_mode="multi", default=value, wrap=True, **options)


def listing_key(key: str, names: Iterable[str]) -> str:
    """The browser remembers a choice by its text, so a new list of names needs a new widget."""
    return f"{key}_{hash(tuple(names)) % 10**8}"


def pick(label: str, key: str, index: int, write: Write, names: Sequence[str], **options: Any) -> int:
    """One of the user's own names, by position. Returns the position shown: the first, when `index` is gone."""
    index = index if index < len(names) else 0
    choice(label, listing_key(key, names), index, write, dict(enumerate(names)), **options)
    return index


def remembered_pick(label: str, key: str, names: Sequence[str], **options: Any) -> int:
    """As `pick`, for a position that only this visit keeps."""
    slot = f"_{key}"
    index = st.session_state.get(slot, 0)
    return pick(label, key, index, lambda new: st.session_state.update({slot: new}), names, **options)


def button(label: str, key: str, action: Callable[..., object], *arguments: object, **options: Any) -> None:
    reuse.draw(st.button, label, key=key, on_click=partial(attempt, action, *arguments), **options)


def fold(label: str, key: str, command: Callable[..., Any] = st.expander, **options: Any) -> DeltaGenerator | None:
    """A fold or a popover whose contents are drawn only while it is open. None while it is closed."""
    if st.session_state.get(key):
        opened: DeltaGenerator = command(label, key=key, on_change="rerun", **options)
        return opened
    reuse.draw(command, label, key=key, on_change="rerun", **options)
    return None


def once(label: str, key: str, action: Callable[..., object], *arguments: object, **options: Any) -> None:
    """A button on which a double click counts as one, whatever has moved under the pointer by then (see tab.js)."""
    with st.container(key=f"once_{key}", width=options.get("width", "content")):
        button(label, key, action, *arguments, **options)


def drawn_for(name: str, moment: object, action: Callable[..., object]) -> Callable[..., object]:
    """An action that counts only when the visitor could see this `moment`, such as round 3.

    On a slow connection a second tap can leave seconds after the first, and still before the page has changed.
    """
    stale_values.draw(name, moment)
    return lambda *arguments: stale_values.is_behind(name) or action(*arguments)
