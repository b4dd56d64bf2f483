"""The visitor's one market, shared by the market's pages, with what Undo and Redo lead to.

A newer request can stop a callback at any use of the session state, so each change is a single assignment.
"""

from collections.abc import Callable
from dataclasses import dataclass
from dataclasses import replace as changing
from functools import cache, cached_property

import streamlit as st

from gtrank.analysis.market.outcome import is_equilibrium
from gtrank.basics.arrays import Profile
from gtrank.content import provenance
from gtrank.content.catalogue import OPENING, Preset, presets
from gtrank.files import links
from gtrank.files.market_table import Opened
from gtrank.model import edits
from gtrank.model.identity import Path, Serials, Shift
from gtrank.model.scenario import MOST_TOPICS, Scenario

_UNDO_STEPS = 100


@dataclass(frozen=True)
class Work:
    """A scenario and all that goes with it.

    `origin` is what Reset returns to, and `preset` the example that it was edited from. `chosen` is the equilibrium
    picked on the Equilibria page; None means the worst. `searches` counts the presses of Search longer.
    """

    scenario: Scenario
    origin: Scenario
    preset: Preset | None
    serials: Serials
    chosen: Profile | None = None
    searches: int = 0

    @cached_property
    def token(self) -> str:
        return links.to_token(self.scenario)


@dataclass(frozen=True)
class _History:
    now: Work
    past: tuple[Work, ...] = ()
    future: tuple[Work, ...] = ()


def opened(new: Scenario, preset: Preset | None = None) -> Work:
    """A market from a preset, a file or a link. `preset` says what it was edited from, when that is known."""
    if preset and provenance.is_variant(new, preset):
        return Work(provenance.retitled(new, preset), preset.scenario, preset, Serials.of(new))
    preset = provenance.preset_of(new)
    return Work(new, preset.scenario if preset else new, preset, Serials.of(new))


@cache
def _blank() -> _History:
    return _History(opened(presets()[OPENING].scenario))


def _history() -> _History:
    history: _History = st.session_state.get("_history") or _blank()
    return history


def is_blank() -> bool:
    """Whether the visitor still has the opening market, without having asked for it."""
    return _history() is _blank()


def work() -> Work:
    return _history().now


def scenario() -> Scenario:
    return work().scenario


def chosen() -> Profile | None:
    return work().chosen


def begin(new: Work) -> None:
    """Take the market that a visit starts with. There is nothing to undo."""
    st.session_state["_history"] = _History(new)


def step_to(new: Work) -> None:
    """Make a change that Undo takes back."""
    history = _history()
    if new.scenario == history.now.scenario:
        st.session_state["_history"] = changing(history, now=new)
    else:
        st.session_state["_history"] = _History(new, (*history.past[1 - _UNDO_STEPS :], history.now))


def start_from(new: Scenario, preset: Preset | None = None) -> None:
    step_to(opened(new, preset))


def reset() -> None:
    start_from(work().origin)


def replace(new: Scenario) -> None:
    """Take an edited scenario. The chosen equilibrium stays for as long as it is one."""
    old = work()
    preset = old.preset
    if preset:
        new = provenance.retitled(new, preset)
        preset = preset if provenance.is_variant(new, preset) else None
    if new != old.scenario:
        profile = old.chosen and Shift(old.scenario, new).profile(old.chosen)
        profile = profile if profile and is_equilibrium(new, profile) else None
        origin = new if old.preset and not preset else old.origin
        step_to(Work(new, origin, preset, old.serials.carried(old.scenario, new), profile))


def edit(change: Callable[..., Scenario], *arguments: object) -> None:
    """Apply one of the functions in `gtrank.model.edits`."""
    replace(change(scenario(), *arguments))


def at(path: Path, action: Callable[..., object]) -> Callable[..., None]:
    """A callback for what lies at `path` now. `action` gets its path at that later time, unless it is gone."""
    pinned = work().serials.pin(path)

    def act(*arguments: object) -> None:
        if (found := work().serials.find(pinned)) is not None:
            action(found, *arguments)

    return act


def writer(*path: int | str) -> Callable[[object], None]:
    """What a widget calls to set one key of the scenario."""
    return at(path, lambda found, value: edit(edits.changed, found, value))


def key(prefix: str, *path: int | str) -> str:
    """A widget's key, which stays with what lies at `path` when others are removed or it is renamed."""
    return "_".join((prefix, *(str(step) for step in work().serials.pin(path) if isinstance(step, int))))


def under_present_rules(found: Opened) -> Scenario:
    """A file's scenario. A bare table has its own boosts, and takes the other rules and the kind of page set now."""
    if found.has_rules:
        return found.scenario
    now = scenario()
    present = now.model_dump(include={"ranker", "reward", "documents", "attention", "answer"})
    if now.kind == "any" and len(found.scenario.topics) > now.documents.max_topics:
        present["documents"]["max_topics"] = MOST_TOPICS
    return Scenario.from_dict(found.scenario.to_dict() | present)


def set_aside(own: Work | None) -> None:
    """Keep the visitor's own market while an example stands in for it."""
    st.session_state["_aside"] = own


def aside() -> Work | None:
    return st.session_state.get("_aside")


def can_undo() -> bool:
    return bool(_history().past)


def can_redo() -> bool:
    return bool(_history().future)


def undo() -> None:
    if (history := _history()).past:
        st.session_state["_history"] = _History(history.past[-1], history.past[:-1], (history.now, *history.future))


def redo() -> None:
    if (history := _history()).future:
        st.session_state["_history"] = _History(history.future[0], (*history.past, history.now), history.future[1:])


def choose(profile: Profile | None) -> None:
    step_to(changing(work(), chosen=profile))


def count_searches(searches: int) -> None:
    step_to(changing(work(), searches=searches))


def presenting() -> bool:
    return bool(st.session_state.get("_presenting"))


def present(on: bool) -> None:
    st.session_state["_presenting"] = on
