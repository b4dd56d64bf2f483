"""The sidebar's tactics: one switch, and once it is on, a switch for each and a fold to edit them."""

from collections.abc import Collection
from functools import partial

import streamlit as st

from gtrank.analysis.market.change import FEW
from gtrank.basics.errors import validated
from gtrank.basics.user_text import isolated
from gtrank.content.glossary import tip
from gtrank.model import levers
from gtrank.model.identity import Shift
from gtrank.model.scenario import LONGEST_NAME, Scenario, Tactic
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import slider_format
from gtrank.ui import show, spare_tactics, state, widgets
from gtrank.ui.dragging import declare
from gtrank.ui.levers import SIDE
from gtrank.ui.spare_tactics import Entry

_EFFECTS = {
    "quality": ("Quality that it adds", "What readers get, and the ranker sees. Negative for a worse page."),
    "appeal": ("False appeal", "What the ranker sees and readers do not get, unless it is detected."),
}
_COST = "Added to the cost of a topic or an item, which stops at 0. A cost of 0.02 is 2 readers in 100."


def draw(scenario: Scenario) -> None:
    widgets.toggle(
        "Publishers can use tactics", "has_tactics", bool(scenario.tactics), _switch_all, help=tip("tactics")
    )
    if not scenario.tactics:
        return
    every = _entries()
    on = [entry for entry in every if entry.tactic in scenario.tactics]
    names = {entry.place: isolated(entry.tactic.name) for entry in every}
    key = widgets.listing_key("tactics_on", names.values())
    widgets.pills("Tactics in use", key, (entry.place for entry in on), _switch, names, label_visibility="collapsed")
    if fold := widgets.fold("Edit the tactics", "tactics_fold"):
        with fold:
            _edit(scenario, _picked(on))


def _entries() -> list[Entry]:
    return spare_tactics.entries(state.scenario(), state.work().spares)


def _switch(on: Collection[int]) -> None:
    state.replace(*spare_tactics.switched(state.scenario(), state.work().spares, on))


def _switch_all(is_on: bool) -> None:
    every = _entries()
    wanted = [entry.place for entry in every if entry.is_wanted] or range(len(every))
    _switch(wanted if is_on else ())


def _picked(on: list[Entry]) -> Entry:
    """It stays picked while others are switched."""

    def pick(position: int) -> None:
        st.session_state["_tactic"] = on[position].place

    now = next((k for k, entry in enumerate(on) if entry.place == st.session_state.get("_tactic")), 0)
    return on[widgets.pick("Tactic", "side_tactic", now, pick, [isolated(entry.tactic.name) for entry in on])]


def _set(place: int, field: str, value: object) -> None:
    """One field of the entry at `place`, or of its tactic. The click that sends typed text may have switched it off."""
    for entry in _entries()[place : place + 1]:
        update = (
            {field: value} if field == "barred" else {"tactic": validated(Tactic, dict(entry.tactic) | {field: value})}
        )
        state.replace(*spare_tactics.edited(state.scenario(), state.work().spares, entry.model_copy(update=update)))


def _edit(scenario: Scenario, entry: Entry) -> None:
    tactic, place = entry.tactic, entry.place
    tie = widgets.bound(f"tactic_name_{place}", tactic.name, partial(_set, place, "name"))
    st.text_input("Its name", tactic.name, max_chars=LONGEST_NAME, **tie)
    for field, (label, hint) in _EFFECTS.items():
        key, value, write = f"tactic_{field}_{place}", getattr(tactic, field), partial(_set, place, field)
        lever = levers.tactic(scenario.tactics.index(tactic), field)
        widgets.slider(label, key, value, write, lever.low, lever.high, lever.step, format=slider_format(), help=hint)
        declare.lever(key, lever, value, SIDE)
    widgets.number("Extra cost", f"tactic_cost_{place}", tactic.cost, partial(_set, place, "cost"), -1, 1, help=_COST)
    if tactic.cost < 0 and not scenario.has_costs:
        st.caption("This saves nothing yet, since pages have no cost. Give them one under Costs and staying out.")
    _open_to(scenario, entry)


def _open_to(scenario: Scenario, entry: Entry) -> None:
    names = dict(enumerate(publisher_labels(scenario)))

    def write(allowed: list[int]) -> None:
        limited = entry.model_copy(update={"barred": tuple(i for i in names if i not in allowed)})
        _set(entry.place, "barred", limited.following(Shift(scenario, state.scenario())).barred)

    key = widgets.listing_key(f"tactic_users_{entry.place}", names.values())
    allowed = [i for i in names if i not in entry.barred]
    if len(names) <= FEW:
        widgets.pills("Open to", key, allowed, write, names)
    else:
        st.multiselect("Open to", names, allowed, names.__getitem__, **widgets.bound(key, allowed, write))
    if not allowed:
        show.caption("No publisher may use it.")
