"""What every activity's view is made of: its frame, the code, the live counts, and the buttons that run a round."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gtrank.basics.wording import counted
from gtrank.content.glossary import tip
from gtrank.rooms import requests, rounds, store
from gtrank.rooms.limits import DAY, LONGEST_TIMER
from gtrank.rooms.records import AnyRound, Record, Room
from gtrank.rooms.report import invitation
from gtrank.rooms.settings import RoomView
from gtrank.ui import address, show, widgets
from gtrank.ui.form import Form
from gtrank.ui.rooms import host_keys
from gtrank.ui.workarounds import tab

Action = Callable[[], object]
_TIMERS = {
    0: "By hand",
    30: "After 30 seconds",
    60: "After 1 minute",
    120: "After 2 minutes",
    300: "After 5 minutes",
    3600: "After 1 hour",
    DAY: "After 1 day (homework)",
    3 * DAY: "After 3 days (homework)",
    7 * DAY: "After 1 week (homework)",
}
# What can be added to a round, by the shortest timer that it suits.
_EXTENSIONS = {
    3 * DAY: {3600: "1 hour", DAY: "1 day", 7 * DAY: "1 week"},
    DAY: {3600: "1 hour", DAY: "1 day"},
    3600: {300: "5 minutes", 3600: "1 hour"},
    300: {30: "30 seconds", 120: "2 minutes"},
    0: {30: "30 seconds"},
}
# The keyboard's focus goes with the button that was pressed, so it is handed to the one that takes its place.
_FOCUS = (
    "setTimeout(() => document.activeElement === document.body "
    "&& document.querySelector('[class*=st-key-step_] button')?.focus({preventScroll: true}), 300)"
)
_SCRIPT = Path(__file__).with_name("live.js").read_text(encoding="utf-8")
_mount = st.components.v2.component("live", js=_SCRIPT, isolate_styles=False)


@dataclass(frozen=True)
class RoomPage:
    """The room as this run found it, and the page's three places. A phone shows them in this order."""

    form: Form[RoomView]
    room: Room
    head: DeltaGenerator
    panel: DeltaGenerator
    stage: DeltaGenerator

    @cached_property
    def record(self) -> Record:
        return store.shared().record(self.room)

    def now(self) -> Room:
        """For a callback. The room's key may have been replaced since the page was drawn."""
        return host_keys.hosted(self.room.code)

    def change(self, round_: AnyRound, **changes: object) -> None:
        rounds.change_round(store.shared(), self.now(), round_.number, requests.RoundChange.model_validate(changes))

    def open_next(self, body: dict[str, object]) -> bool:
        """Open the round after those that were on the screen. False when that has happened, as on a second click."""
        if len((room := self.now()).rounds) != len(self.room.rounds):
            return False
        settings = self.form.value
        repeats = settings.rounds - 1 if settings.seconds and body.get("activity") != "vote" else 0
        timer = {"seconds": settings.seconds or None, "repeats": repeats}
        rounds.open_round(store.shared(), room, requests.new_round(body | timer))
        return True


def invite(room: Room, is_large: bool) -> None:
    base = address.base("room")
    st.html(str(invitation.card(base, room.code, is_large)))
    if is_large and address.is_local(base):
        st.caption("This address works only on this computer. For phones, start with `gtrank serve --room`.")


def controls(page: RoomPage, label: str, action: Action, has_stage: bool) -> bool:
    """The top of the panel. Its one main button closes the open round, or else does `action`.

    Returns whether the stage is free. Until there is something to show on it, it holds the code.
    """
    room, is_large = page.room, page.form.value.large_code or not has_stage
    with page.stage.container():
        if is_large:
            invite(room, True)
    with page.panel:
        with st.container():
            if not is_large:
                invite(room, False)
        _live(room, "counts")
        if round_ := room.open_round:
            label = "Close the vote" if round_.activity == "vote" else f"Close round {round_.turn}"
            action = partial(_close, page, round_)
        # The key names the step, so a click that was meant for an earlier one does nothing.
        key = widgets.listing_key("step", (room.code, str(len(room.rounds)), label))
        widgets.once(label, key, _step, action, type="primary", width="stretch")
        with st.container(key="refocus"):
            if st.session_state.pop("_room_stepped", False):
                show.script(f"/* {key} */ {_FOCUS}")
    return not is_large


def _step(action: Action) -> None:
    st.session_state["_room_stepped"] = True
    action()


def _close(page: RoomPage, round_: AnyRound) -> None:
    rounds.close(store.shared(), page.now(), round_.number)


def _live(room: Room, part: str) -> None:
    """The counts or the roster, which `live.js` keeps up to date without running the page.

    A fragment with `run_every` would do, but on a busy server its runs can leave the page with elements missing.
    """
    data = {"part": part, "code": room.code, "secret": host_keys.secret_of(room.code), "revision": room.revision}
    _mount(key=part, data=data, **tab.events("stale"))


def finish(page: RoomPage, has_stage: bool) -> None:
    """The bottom of the panel: the timer, and who is here."""
    form, round_ = page.form, page.room.open_round
    with page.panel:
        with st.container(horizontal=True, gap="xsmall"):
            if round_ and round_.deadline:
                length = round_.seconds or max(round_.deadline - round_.opened, 0)
                for seconds, name in _EXTENSIONS[max(least for least in _EXTENSIONS if least <= length)].items():
                    widgets.button(f"Add {name}", f"more_time_{seconds}", _extend, page, round_, seconds)
                widgets.button("Stop the timer", "stop_timer", lambda: page.change(round_, seconds=None))
            if round_ and round_.deadline and round_.repeats:
                show.caption(f"{counted(round_.repeats, 'more round')} will follow, unless you close this one by hand.")
        timers = _TIMERS | {form.value.seconds: _TIMERS.get(form.value.seconds, f"After {form.value.seconds} seconds")}
        is_series = bool(form.value.seconds) and form.value.view != "vote"
        summary = timers[form.value.seconds].removeprefix("After ") if form.value.seconds else "off"
        summary += f", {form.value.rounds} rounds" if is_series and form.value.rounds > 1 else ""
        with st.expander(f"Timer: {summary}", key="timer"):
            form.choice("seconds", "The next round closes", timers, help=tip("room.timer"))
            if is_series:
                form.slider("rounds", "Rounds in a row", 1, high=max(10, form.value.rounds))
        with st.container():
            if has_stage:
                form.toggle("large_code", "Show the code large")
        _live(page.room, "roster")


def _extend(page: RoomPage, round_: AnyRound, seconds: int) -> None:
    if deadline := page.now().round(round_.number).deadline:
        page.change(round_, seconds=min(max(deadline - store.shared().now(), 0) + seconds, LONGEST_TIMER))
