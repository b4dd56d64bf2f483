"""What the market's pages have in common: the ranker's controls, the solved scenario and its key figures."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gtrank.analysis.market.change import Shown
from gtrank.basics.version import MAKER
from gtrank.files.settings import Settings
from gtrank.report.market.method import SOURCE, TERMS, terms
from gtrank.report.parts import Scene
from gtrank.report.scenes import common
from gtrank.report.scenes.results import Results
from gtrank.report.scenes.solved import Along, Solved
from gtrank.ui import cache, editor, explorable, levers, results, show, state, widgets, work
from gtrank.ui.dragging import declare


@dataclass(frozen=True)
class Market(Solved):
    """`slot` is the place under the title for the sentence."""

    slot: DeltaGenerator

    def answer(self, sentence: str) -> None:
        with self.slot:
            show.answer(sentence)

    def scene(self, make: Callable[..., Scene], *arguments: Hashable) -> show.Drawn:
        """A view's parts, which follow a dragged lever. Its sentence is drawn; `show.parts` draws the rest."""
        declare.frames_of(make, *arguments)
        scene = self._drawn((make, self.scenario, self.effort, self.outcome, arguments), make, *arguments)
        with self.slot:
            show.parts(scene, "answer")
        return scene

    def beneath(self, scene: show.Drawn, make: Callable[..., Scene], *arguments: Hashable) -> Scene:
        """The charts that the marks of `scene` lie on, from `make(self, scene, *arguments)`."""
        return self._drawn((make, scene.name, arguments), make, scene, *arguments)

    def _drawn(self, name: Hashable, make: Callable[..., Scene], *arguments: object) -> show.Drawn:
        """Made once for all with the same market. Its bars share one place, so that a known scene shifts nothing."""
        at = replace(self, results=Results(partial(work.result_in, st.empty())))
        return cache.shared.recall(name, lambda: show.Drawn(make(at, *arguments), name))


def open_market(question: str) -> Market:
    """The title, a place for the answer, the controls, and then the search."""
    scenario, chosen, has_menu = state.scenario(), state.chosen(), not state.presenting()
    st.title(question, anchor=False)
    slot = st.container(key="verdict")
    levers.ranking(scenario, "", state.edit)
    show.part(common.in_force(scenario, has_menu), "in_force")
    editor.draw(question)
    solved = Solved.of(scenario, chosen, results.shared, results.effort(scenario))
    declare.follow_levers(lambda lever, prefix: Along.of(scenario, lever, chosen))
    declare.captions(common.controls, has_menu)
    return Market(scenario, solved.solution, solved.outcome, results.shared, slot, effort=solved.effort)


def _shown_before(now: Shown | None) -> Shown | None:
    """Record `now`, and return the last result that differed from it. None stands for no known equilibrium."""
    previous: Shown | None
    previous, latest = st.session_state.get("_last_shown", (None, None))
    if now != latest:
        previous = latest
        st.session_state["_last_shown"] = (previous, now)
    return previous


def explain_change(market: Market) -> None:
    """Who moved and why. It belongs below the controls, which must not shift as it grows."""
    now = Shown(market.scenario, market.outcome) if market.outcome else None
    show.part(common.change(market, _shown_before(now)), "change")
    declare.since(common.change_since, now)


def basis(market: Market, scene: Scene) -> None:
    """The scene's word on exact or a bound, the offer to search longer, and the way back from a chosen equilibrium."""
    solution = market.solution
    with st.container(horizontal=True, vertical_alignment="center", key="basis_row"):
        show.parts(scene, "basis")
        is_unfinished = not (solution.pure.complete and solution.optimum_exact) or solution.basis == "none"
        if is_unfinished and results.effort(market.scenario) < results.EFFORTS[-1]:
            widgets.button("Search longer", "search_longer", results.search_longer, market.scenario)
        if market.outcome != solution.worst:
            widgets.button("Back to the worst stable outcome", "unchoose", state.choose, None, type="tertiary")


def method(*keys: str) -> None:
    """The closing fold, from the glossary."""
    entries = [term.entry for term in terms(keys, [state.scenario()])]
    show.method("\n\n".join((*entries, f"{SOURCE} {MAKER}.")))


def foot(page: str, settings: Settings) -> None:
    """The view as a file, and the method."""
    explorable.of_market(getattr(settings, "view", page), state.scenario(), settings)
    method(*TERMS[page].split())
