"""Reset for one view of a lab: it returns what that view shows to the example, and leaves the other views' work."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from gtrank.basics.wording import listed
from gtrank.files.settings import PageSettings
from gtrank.ui import show, widgets
from gtrank.ui.form import Form
from gtrank.ui.upload import Uploader


@dataclass(frozen=True)
class _Undo:
    """What a reset changed, in words, and what it takes to bring that back."""

    changes: Sequence[str]
    values: Mapping[str, object]
    restorers: Sequence[Callable[[], None]]


class ViewForm(Form[PageSettings]):
    """A form that notes what belongs to the view being drawn: each control's field, and whatever it is told of."""

    def __init__(self, page: str, model: type[PageSettings]) -> None:
        super().__init__(page, model)
        self._controls: dict[str, str] = {}  # labels by field
        self._included: dict[str, str] = {}
        self._uploaders: list[Uploader[Any]] = []

    def tie(self, field: str, label: str, also: Mapping[str, object] | None = None) -> tuple[str, Any, widgets.Write]:
        if field != "view":
            self._controls[field] = label.strip("*")
        return super().tie(field, label, also)

    def include(self, label: str, *fields: str) -> None:
        """Fields of the view that have no control, or none at present. Reset calls them `label`."""
        self._included |= dict.fromkeys(fields, label)

    def include_files(self, uploader: Uploader[Any]) -> None:
        self._uploaders.append(uploader)

    @property
    def _labels(self) -> dict[str, str]:
        return self._included | self._controls

    def changes(self) -> list[str]:
        """What differs from the example in the view as drawn so far. Files and work come before controls."""
        files = [name for uploader in self._uploaders for name in uploader.held()]
        labels = [label for field, label in self._labels.items() if self.get(field) != self.default(field)]
        uploads = [f"your {'files' if files[1:] else 'file'} ({listed(files, 3)})"] if files else []
        return [*uploads, *dict.fromkeys(labels)]

    def draw_reset(self) -> None:
        """Call after the view. Reset can be taken back until the view changes again."""
        slot = f"_before_reset_{self._page}_{self.get('view')}"

        def reset() -> None:
            if changes := self.changes():
                values = {field: self.get(field) for field in self._labels}
                self.update({field: self.default(field) for field in values})
                st.session_state[slot] = _Undo(changes, values, [uploader.clear() for uploader in self._uploaders])

        def take_back(undo: _Undo) -> None:
            self.update(undo.values)
            for restore in undo.restorers:
                restore()

        if changes := self.changes():
            st.session_state.pop(slot, None)
        if undo := st.session_state.get(slot):
            widgets.once("Undo the reset", "unreset", take_back, undo, type="tertiary", icon=":material/undo:")
            show.caption(f"Reset took back: {listed(undo.changes, 5)}.")
            return
        options = {"type": "tertiary", "icon": ":material/restart_alt:", "disabled": not changes}
        widgets.once("Reset this view", "reset", reset, **options)
        if changes:
            show.caption(f"Changed from the example: {listed(changes, 5)}. Reset takes that back.")
