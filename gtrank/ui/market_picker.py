"""The top of the sidebar: which market is open, with Undo, Redo and Reset."""

import streamlit as st

from gtrank.basics.user_text import isolated
from gtrank.content import provenance
from gtrank.content.catalogue import presets
from gtrank.model.scenario import Scenario
from gtrank.ui import show, state, widgets

_OWN = "own"


def draw(scenario: Scenario) -> None:
    preset = state.work().preset
    shown = preset.key if preset and provenance.is_named_after(scenario, preset) else _OWN
    names = {key: own.name for key, own in presets().items()}
    names |= {_OWN: f"Yours: {isolated(provenance.heading(scenario)) or 'untitled'}"} if shown == _OWN else {}

    def load(key: str) -> None:
        if key in presets():
            state.start_from(presets()[key].scenario)

    widgets.choice("Example market", "preset", shown, load, names)
    story = "Your own market."
    if preset:
        edited = scenario.model_copy(update={"ranker": preset.scenario.ranker}) != preset.scenario
        story = f"{'Before your changes: ' * edited}{preset.story}"
    # The buttons come first, so that they stay under the pointer while the story changes its length.
    with st.container(horizontal=True, gap="xsmall", key="history"):
        widgets.button("Undo", "undo", state.undo, icon=":material/undo:", disabled=not state.can_undo())
        widgets.button("Redo", "redo", state.redo, icon=":material/redo:", disabled=not state.can_redo())
        widgets.button("Reset", "reset", state.reset, icon=":material/restart_alt:")
    show.caption(f"{story} {provenance.credit(scenario)}".strip())
