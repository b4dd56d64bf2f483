"""The page before there is a room: open one, rehearse, or return to one."""

from datetime import UTC, datetime
from itertools import islice

import streamlit as st

from gtrank.basics.errors import InputError, validated
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted, listed
from gtrank.content.glossary import tip
from gtrank.content.provenance import heading
from gtrank.report.market.inputs import whole_rules
from gtrank.rooms import admission, limits, seats, store
from gtrank.rooms.report.invitation import join_link
from gtrank.rooms.requests import NewRoom
from gtrank.rooms.rules import topic_game
from gtrank.rooms.settings import RoomView
from gtrank.ui import address, editor, show, state, widgets
from gtrank.ui.classroom import market_table
from gtrank.ui.form import Form
from gtrank.ui.rooms import entering, host_keys

_QUESTION = "What will your class offer, as publishers?"
_ROBOTS_A_ROLE, _FEWEST_ROBOTS = 4, 20
_ROOMS_LISTED = 12


def _is_local() -> bool:
    return admission.is_own_machine(st.context.ip_address, st.context.headers)


def _open(form: Form[RoomView], robots: int) -> None:
    if host_keys.holds(form.value.code):
        return  # a second click
    asked = {"scenario": state.scenario().to_dict(), "typed_names": form.value.typed_names, "robots": robots}
    admission.check(_is_local(), st.session_state.get("passphrase", ""))
    code, secret = seats.open_room(store.shared(), validated(NewRoom, asked))
    host_keys.keep(code, secret)
    form.replace(RoomView(code=code))


def view(form: Form[RoomView]) -> None:
    scenario = state.scenario()
    st.title(_QUESTION, anchor=False)
    roles = listed(map(isolated, scenario.publisher_names), 5, "or")
    show.answer(
        f"Open a room, and each student plays {roles} from a phone. "
        "After every round you see their play beside the stable outcome (equilibrium)."
    )
    editor.draw(_QUESTION)
    left, right = st.columns(2, gap="large")
    with left:
        _opening(form)
        _returning(form)
    with right:
        st.markdown(f"**{show.escape(isolated(heading(scenario)).strip() or 'Your market')}**")
        market_table.draw(scenario)
        show.caption(whole_rules(scenario))


def _opening(form: Form[RoomView]) -> None:
    scenario, fault = state.scenario(), ""
    try:
        if admission.wanted_from(_is_local()):
            st.text_input("This server's passphrase", type="password", key="passphrase", width=360)
        topic_game.check_playable(scenario)
    except InputError as error:
        show.problem(fault := str(error))
    robots = max(_ROBOTS_A_ROLE * len(scenario.publishers), _FEWEST_ROBOTS)
    with st.container(horizontal=True):
        widgets.once("Open a room", "open_room", _open, form, 0, type="primary", disabled=bool(fault))
        widgets.once("Rehearse with robot students", "rehearse", _open, form, robots, disabled=bool(fault))
    form.toggle("typed_names", "Students type their names", help=tip("room.typed_names"))
    kept = "keeps their results until you delete them"
    if days := store.days_kept():
        kept = f"keeps it for {counted(days, 'day')} after its last use"
    size = f"It takes {limits.MOST_PLAYERS} students"
    show.caption(f"A room also runs a writing contest and votes. {size}, and this server {kept}.")


def _returning(form: Form[RoomView]) -> None:
    if rooms := list(islice(host_keys.rooms(), _ROOMS_LISTED)):
        st.subheader("Your rooms", anchor=False)
    for room in rooms:
        facts = (
            isolated(heading(room.scenario)),
            f"opened {datetime.fromtimestamp(room.created, UTC):%Y-%m-%d}",
            counted(len(room.rounds), "round"),
            "rehearsal" if room.is_rehearsal else "",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.once(f"Return to {room.code}", f"return_{room.code}", _return, form, room.code)
            show.caption(" · ".join(filter(None, facts)))
    with st.expander("Return to a room from another device"):
        _key_form(form)


def _return(form: Form[RoomView], code: str) -> None:
    entering.enter(form, host_keys.hosted(code))


def _key_form(form: Form[RoomView]) -> None:
    def submit() -> None:
        entering.enter(form, host_keys.add_key(st.session_state.get("room_key", "")))

    with st.form("key_form", border=False):
        st.text_input("The room's key", type="password", key="room_key", help=tip("room.key"), autocomplete="off")
        st.form_submit_button("Return to the room", on_click=widgets.attempt, args=(submit,))
    st.caption("Lost the key? On the computer that runs gtrank, `gtrank rooms` issues a new one.")


def without_key(form: Form[RoomView]) -> None:
    """The address names a room that this browser does not host: a student copied it, or the host changed devices."""
    code = store.shared().room(form.value.code).code
    st.title(f"Are you playing in room {code}, or running it?", anchor=False)
    show.answer("Students join from a page of their own. The lecturer needs the room's key on a new device.")
    st.link_button("Join as a student", join_link(address.base("room"), code), type="primary")
    with st.container(width=480):
        _key_form(form)
    widgets.button("Open another room", "leave", entering.leave, form, type="tertiary")
