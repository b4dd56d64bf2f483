"""A page's settings, and the controls that edit them."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

import streamlit as st

from gtrank.errors import validated
from gtrank.files.market_views import Positions
from gtrank.files.settings import PageSettings, from_token
from gtrank.model.identity import Shift
from gtrank.ui import state, widgets


class Form(Generic[PageSettings]):
    """Settings that outlive a page switch and travel in the share link. A control's widget key is its field's name."""

    def __init__(self, page: str, model: type[PageSettings]) -> None:
        self._slot = f"_settings_{page}"
        self._scenario_slot = f"_scenario_of_{page}"  # the scenario that the settings' positions point into
        self._model = model

    @property
    def value(self) -> PageSettings:
        if self._slot not in st.session_state:
            self.reset()
        settings: PageSettings = st.session_state[self._slot]
        made_for = st.session_state[self._scenario_slot]
        if isinstance(settings, Positions) and made_for is not state.scenario():
            self.replace(settings.following(Shift(made_for, state.scenario())))
            return self.value
        return settings

    def replace(self, settings: PageSettings) -> None:
        st.session_state[self._scenario_slot] = state.scenario()
        st.session_state[self._slot] = settings

    def open_token(self, token: str) -> None:
        self.replace(from_token(self._model, token))

    def reset(self) -> None:
        self.replace(self._model())

    def update(self, **changes: object) -> None:
        """Change some fields, from a callback. Raises InputError, and changes nothing, when the result is not valid."""
        self.replace(validated(self._model, self.value.model_dump() | changes))

    def slider(self, field: str, label: str, step: float, *, index: int | None = None, **options: Any) -> None:
        """A slider between the field's `ge` and `le`, or `low` and `high`. `index` picks one entry of a tuple."""
        limits = self._model.model_fields[field].metadata
        low, high = (
            options.pop(option) if option in options else next(getattr(m, bound) for m in limits if hasattr(m, bound))
            for option, bound in (("low", "ge"), ("high", "le"))
        )
        value, key, write = getattr(self.value, field), field, self._writer(field)
        if index is not None:
            value, key, write = value[index], f"{field}_{index}", self._writer(field, index)
        kind = type(step)
        widgets.slider(label, key, kind(value), write, kind(low), kind(high), step, **options)

    def choice(
        self, field: str, label: str, names: Mapping[Any, str], style: widgets.Style = "select", **options: Any
    ) -> None:
        widgets.choice(label, field, getattr(self.value, field), self._writer(field), names, style, **options)

    def pick(self, field: str, label: str, names: Sequence[str], **options: Any) -> int:
        """One of the scenario's names, for a field that holds a position. Returns the position shown."""
        return widgets.pick(label, field, getattr(self.value, field), self._writer(field), names, **options)

    def toggle(self, field: str, label: str, **options: Any) -> None:
        widgets.toggle(label, field, getattr(self.value, field), self._writer(field), **options)

    def views(self, names: Mapping[Any, str], field: str = "view") -> None:
        """The switch between a page's views. Only the chosen view is computed, and the buttons wrap on a phone."""
        self.choice(field, "View", names, "segments", label_visibility="collapsed")

    def bound(self, field: str) -> dict[str, Any]:
        """`key` and `on_change` for any other widget; pass the field's value as that widget's default."""
        return widgets.bound(field, getattr(self.value, field), self._writer(field))

    def _writer(self, field: str, index: int | None = None) -> widgets.Write:
        def write(new: object) -> None:
            if index is not None:
                new = [new if place == index else old for place, old in enumerate(getattr(self.value, field))]
            self.update(**{field: new})

        return write
