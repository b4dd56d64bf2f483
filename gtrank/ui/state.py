"""The visitor's one scenario, shared by the market's pages, and the equilibrium chosen in it."""

from collections.abc import Callable
from pathlib import PurePath

import streamlit as st

from gtrank.analysis.outcome import is_equilibrium
from gtrank.basics.arrays import Profile
from gtrank.content.catalogue import OPENING, presets
from gtrank.files.market_table import Opened
from gtrank.model import edits
from gtrank.model.scenario import LONGEST_TITLE, Scenario

_UNDO_STEPS = 30


def scenario() -> Scenario:
    current: Scenario = st.session_state.get("_scenario") or presets()[OPENING].scenario
    return current


def origin() -> Scenario:
    """What Reset returns to: the preset, file or link that was opened last."""
    first: Scenario = st.session_state.get("_origin") or presets()[OPENING].scenario
    return first


def replace(new: Scenario) -> None:
    if new != scenario():
        step = (scenario(), origin(), chosen())
        st.session_state["_history"] = [*st.session_state.get("_history", [])[1 - _UNDO_STEPS :], step]
        profile = chosen()
        st.session_state["_scenario"] = new
        choose(profile if profile and is_equilibrium(new, profile) else None)


def start_from(new: Scenario, first: Scenario | None = None) -> None:
    replace(new)
    st.session_state["_origin"] = first or new
    choose(None)


def edit(change: Callable[..., Scenario], *arguments: object) -> None:
    """Apply one of the functions in `gtrank.model.edits`."""
    replace(change(scenario(), *arguments))


def writer(*path: int | str) -> Callable[[object], None]:
    """What a widget calls to set one key of the scenario."""
    return lambda value: edit(edits.changed, path, value)


def under_present_rules(opened: Opened, name: str) -> Scenario:
    """A file's scenario. A bare table takes the ranker, reward and kind of page that are set now."""
    if opened.has_rules:
        return opened.scenario
    present, data = scenario().to_dict(), opened.scenario.to_dict()
    title = data["title"] or " ".join(PurePath(name).stem.split())[:LONGEST_TITLE]
    return Scenario.from_dict(
        data | {key: present[key] for key in ("ranker", "reward", "documents")} | {"title": title}
    )


def can_undo() -> bool:
    return bool(st.session_state.get("_history"))


def undo() -> None:
    if can_undo():
        st.session_state["_scenario"], st.session_state["_origin"], profile = st.session_state["_history"].pop()
        choose(profile)


def chosen() -> Profile | None:
    """The equilibrium picked on the Equilibria page, for as long as it stays one. None means the worst."""
    profile: Profile | None = st.session_state.get("_chosen")
    return profile


def choose(profile: Profile | None) -> None:
    st.session_state["_chosen"] = profile


def presenting() -> bool:
    return bool(st.session_state.get("_presenting"))


def present(on: bool) -> None:
    st.session_state["_presenting"] = on
