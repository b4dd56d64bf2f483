"""A page's settings, and the controls that edit them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple

import streamlit as st

from gtrank.basics.errors import InputError, validated
from gtrank.content.glossary import tip
from gtrank.files import links
from gtrank.files.market_views import Positions
from gtrank.files.scenario_json import MOST_BYTES
from gtrank.files.settings import PageSettings, from_token, limits, to_token
from gtrank.model.identity import Shift
from gtrank.ui import state, widgets
from gtrank.ui.dragging import declare


class Tokens(NamedTuple):
    """A page's settings as the tab stores them, with the scenario that their positions point into, if they have any."""

    settings: str
    scenario: str


def tokens() -> dict[str, Tokens]:
    """By page, for those of this visit and those that the tab has handed back."""
    found: dict[str, Tokens] = st.session_state.setdefault("_settings_tokens", {})
    return found


def _part(whole: Any, field: str) -> Any:
    for step in field.split("."):
        whole = whole[int(step)] if step.isdigit() else getattr(whole, step)
    return whole


def _with(whole: Any, steps: Sequence[str], new: object) -> object:
    """Dumped settings with one part replaced."""
    if not steps:
        return new
    copy: Any = dict(whole) if isinstance(whole, dict) else list(whole)
    step = int(steps[0]) if steps[0].isdigit() else steps[0]
    copy[step] = _with(copy[step], steps[1:], new)
    return copy


class Form(Generic[PageSettings]):
    """Settings that outlive a page switch or a reload, and travel in the share link.

    A control names its `field`: "seed", "play.seed" in a nested group, or "means.0" in a tuple. Its widget's key is the
    same with underscores. Its option `also` holds other fields that each of its changes sets, and `term` names its
    help text among the page's glossary terms.
    """

    def __init__(self, page: str, model: type[PageSettings]) -> None:
        self._page, self._slot = page, f"_settings_{page}"
        self._scenario_slot = f"_scenario_of_{page}"  # the scenario that the settings' positions point into
        self._model, self._defaults = model, model()

    @property
    def value(self) -> PageSettings:
        if self._slot not in st.session_state:
            self.resume(tokens().get(self._page))
        settings: PageSettings = st.session_state[self._slot]
        made_for = st.session_state[self._scenario_slot]
        if isinstance(settings, Positions) and made_for is not state.scenario():
            self.replace(settings.following(Shift(made_for, state.scenario())))
            return self.value
        return settings

    def get(self, field: str) -> Any:
        return _part(self.value, field)

    def default(self, field: str) -> Any:
        return _part(self._defaults, field)

    def replace(self, settings: PageSettings) -> None:
        st.session_state[self._scenario_slot] = state.scenario()
        st.session_state[self._slot] = settings
        tokens()[self._page] = Tokens(to_token(settings), state.work().token if isinstance(settings, Positions) else "")

    def resume(self, stored: Tokens | None) -> None:
        """Take the settings that the tab held, or the defaults when it held none that can be read."""
        settings = self._defaults
        if stored:
            with suppress(InputError):
                settings = from_token(self._model, stored.settings)
                if isinstance(settings, Positions) and stored.scenario != state.work().token:
                    made_for = links.from_token(stored.scenario, MOST_BYTES)
                    settings = settings.following(Shift(made_for, state.scenario()))
        self.replace(settings)

    def open_token(self, token: str) -> None:
        self.replace(from_token(self._model, token))

    def update(self, changes: Mapping[str, object] | None = None, /, **more: object) -> None:
        """Change some fields, from a callback. Raises InputError, and changes nothing, when the result is not valid."""
        data: object = self.value.model_dump()
        for field, new in {**(changes or {}), **more}.items():
            data = _with(data, field.split("."), new)
        self.replace(validated(self._model, data))

    def tie(self, field: str, label: str, also: Mapping[str, object] | None = None) -> tuple[str, Any, widgets.Write]:
        """The key, value and writer that the functions of `widgets` take."""
        return field.replace(".", "_"), self.get(field), lambda new: self.update({field: new, **(also or {})})

    def tip(self, term: str) -> str:
        return tip(f"{self._page}.{term}")

    def _tied(self, field: str, label: str, options: dict[str, Any]) -> tuple[str, Any, widgets.Write]:
        """As `tie`, and leaves in `options` only what Streamlit takes."""
        if term := options.pop("term", None):
            options["help"] = self.tip(term)
        return self.tie(field, label, options.pop("also", None))

    def bound(self, field: str, label: str) -> dict[str, Any]:
        """`key` and `on_change` for any other widget, which then needs no default."""
        return widgets.bound(*self.tie(field, label))

    def _limits(self, field: str, options: dict[str, Any]) -> tuple[Any, Any]:
        """The options `low` and `high`, or else the field's own."""
        if "low" in options and "high" in options:
            return options.pop("low"), options.pop("high")
        group, _, name = re.sub(r"\.\d+$", "", field).rpartition(".")
        low, high = limits(self.default(group) if group else self._defaults, name)
        return options.pop("low", low), options.pop("high", high)

    def slider(self, field: str, label: str, step: float, **options: Any) -> None:
        """With the option `subject`, the scenes that have a parameter named as the field follow the thumb."""
        kind, (low, high), subject = type(step), self._limits(field, options), options.pop("subject", None)
        key, value, write = self._tied(field, label, options)
        widgets.slider(label, key, kind(value), write, kind(low), kind(high), step, **options)
        if subject:
            declare.setting(key, value, (low, high, step), subject)

    def span(self, field: str, label: str, step: float, apart: float = 0, **options: Any) -> None:
        """A slider with two handles. The one that is moved stops when it is `apart` from the other."""
        (low, high), (key, old, write) = self._limits(field, options), self._tied(field, label, options)

        def keep_apart(new: tuple[float, float]) -> None:
            start, end = new
            if end - start < apart:
                start = min(max(start if start == old[0] else end - apart, low), high - apart)
                end = start + apart
            write((start, end))

        widgets.slider(label, key, old, keep_apart, float(low), float(high), step, **options)

    def seed(self, field: str = "seed", **options: Any) -> None:
        low, high = self._limits(field, options)
        tie = widgets.bound(*self._tied(field, "Seed", options))
        st.number_input("Seed", low, high, help=tip("seed"), **tie, **options)

    def choice(
        self, field: str, label: str, names: Mapping[Any, str], style: widgets.Style = "select", **options: Any
    ) -> None:
        widgets.choice(label, *self._tied(field, label, options), names, style, **options)

    def pills(self, field: str, label: str, names: Mapping[Any, str], **options: Any) -> None:
        widgets.pills(label, *self._tied(field, label, options), names, **options)

    def pick(self, field: str, label: str, names: Sequence[str], **options: Any) -> int:
        """One of the scenario's names, for a field that holds a position. Returns the position shown."""
        return widgets.pick(label, *self._tied(field, label, options), names, **options)

    def toggle(self, field: str, label: str, **options: Any) -> None:
        widgets.toggle(label, *self._tied(field, label, options), **options)

    def views(self, names: Mapping[Any, str], field: str = "view") -> None:
        """The switch between a page's views. Only the chosen view is computed, and the buttons wrap on a phone."""
        self.choice(field, "View", names, "segments", label_visibility="collapsed")
