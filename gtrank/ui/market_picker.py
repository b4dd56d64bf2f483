"""The top of the sidebar: which market is open, her recent ones and the examples, with Undo, Redo and Reset."""

from itertools import chain, count
from typing import Any

import streamlit as st

from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.content import provenance
from gtrank.content.catalogue import presets
from gtrank.model.scenario import Scenario
from gtrank.ui import show, state, widgets

_NO_EXAMPLE = "own"


def size(scenario: Scenario) -> str:
    return f"{counted(len(scenario.publishers), 'publisher')} and {counted(len(scenario.topics), 'topic')}"


def name(scenario: Scenario) -> str:
    """Its title, or else its size."""
    return isolated(provenance.heading(scenario)) or size(scenario)


def _recent_names() -> dict[str, str]:
    """The browser tells options apart by their text, so namesakes are numbered, from the latest."""
    names: dict[str, str] = {}
    for work in state.recent():
        if work.is_hers:
            label = f"Recent: {name(work.scenario)}"
            numbered = chain([label], (f"{label} ({number})" for number in count(2)))
            names[work.key] = next(text for text in numbered if text not in names.values())
    return names


def _load(key: str) -> None:
    if key in presets():
        state.start_from(presets()[key].scenario)
    elif found := next((work for work in state.recent() if work.key == key), None):
        state.step_to(found)


def _reset_label(origin: Scenario) -> str:
    example = provenance.preset_of(origin)
    return f"Reset to {example.name}" if example else f"Reset to {name(origin)}, as opened"


def draw(scenario: Scenario) -> None:
    work = state.work()
    preset = work.preset
    shown = preset.key if preset and provenance.is_named_after(scenario, preset) else _NO_EXAMPLE
    names = {_NO_EXAMPLE: f"{'Yours' if work.is_hers else 'On show'}: {name(scenario)}"} if shown == _NO_EXAMPLE else {}
    names |= _recent_names() | {key: example.name for key, example in presets().items()}
    widgets.choice("Example or recent market", "preset", shown, _load, names)
    story = "Your own market." if work.is_hers else "Shown in place of the market you had."
    if preset:
        edited = scenario.model_copy(update={"ranker": preset.scenario.ranker}) != preset.scenario
        story = f"{'Before your changes' if edited else 'This example'}:  \n{preset.story}"  # as many lines either way
    # The buttons come first, so that they stay under the pointer while the story changes its length.
    with st.container(horizontal=True, gap="xsmall", key="history"):
        widgets.button("Undo", "undo", state.undo, icon=":material/undo:", disabled=not state.can_undo())
        widgets.button("Redo", "redo", state.redo, icon=":material/redo:", disabled=not state.can_redo())
        is_as_opened = scenario == work.origin and not work.spares.entries
        options: dict[str, Any] = {"icon": ":material/restart_alt:", "disabled": is_as_opened, "wrap": True}
        widgets.button(show.escape(_reset_label(work.origin)), "reset", state.reset, **options)
    show.caption(f"{story} {provenance.credit(scenario)}".strip())
