"""Show of hands: a class's choices beside the equilibrium and the optimum."""

from functools import lru_cache, partial

import streamlit as st

from gtrank.analysis.classroom.mean_matching import Poll, poll
from gtrank.analysis.market.play import first_instinct
from gtrank.basics.errors import InputError, quoted
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.files.market_views import Hands, LessonsView, Vote
from gtrank.model.documents import choice_names
from gtrank.model.faults import MOST_TOPICS
from gtrank.model.scenario import Scenario
from gtrank.report.classroom import activities, scoreboards
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.parts import Scene, Sentence
from gtrank.report.scenes.solved import Solved
from gtrank.ui import show, state, widgets
from gtrank.ui.classroom import market_table
from gtrank.ui.dragging import declare
from gtrank.ui.form import Form
from gtrank.ui.market import open_market

_MOST_CHOICES = MOST_TOPICS + 2  # every topic and staying out, or any of five topics
_MOST_HANDS = 1_000_000
_MOST_BOXES = 64  # on the screen at once


def _is_large(scenario: Scenario) -> bool:
    """A large market is counted one role at a time, and a class need not fill every role."""
    return sum(map(len, choice_names(scenario))) > _MOST_BOXES


@lru_cache(maxsize=64)
def _result(scenario: Scenario, hands: Hands) -> Poll | str:
    """A sentence in place of a result that cannot be had, so that the counts are still taken."""
    if not any(map(any, hands)):
        return "Type in the number of hands for each choice."
    if _is_large(scenario):
        pairs = zip(hands, first_instinct(scenario), strict=True)
        hands = tuple(row if any(row) else tuple(int(c == first) for c in range(len(row))) for row, first in pairs)
    try:
        return poll(scenario, hands)
    except InputError as error:
        return str(error)


def _counts(form: Form[LessonsView], scenario: Scenario) -> Hands:
    """What has been typed for this market."""
    sizes, typed = list(map(len, choice_names(scenario))), form.value.hands
    return typed if list(map(len, typed)) == sizes else tuple((0,) * size for size in sizes)


def _typed_count(text: str) -> int:
    """The boxes take text, since a browser's own number box would read 1,5 as 15."""
    digits = text.strip() or "0"
    if not (digits.isdecimal() and len(digits) < 20 and int(digits) <= _MOST_HANDS):
        raise InputError(f"{quoted(text)} is not a count of hands; type a whole number up to {_MOST_HANDS}, in digits.")
    return int(digits)


def _scene(at: Solved, hands: Hands, is_example: bool) -> Scene:
    if isinstance(found := _result(at.scenario, hands), str):
        return {"answer": Sentence(found)}
    played = [role for role, row in enumerate(hands) if any(row)]
    return {
        "answer": Sentence(activities.class_result(at.solution, found, is_example)),
        "class": activities.class_bars(at.solution, found, is_example),
        "best_paid": activities.best_paid(at.scenario, found, played),
    }


def view(form: Form[LessonsView]) -> None:
    market = open_market("What would readers get from your class?")
    scenario = market.scenario
    if (most := max(map(len, choice_names(scenario)))) > _MOST_CHOICES:
        market.answer(activities.too_many_for_hands(scenario, most, _MOST_CHOICES))
        return
    typed, votes = _counts(form, scenario), form.value.votes
    is_example = not (form.value.hands or _is_large(scenario))
    hands = tuple((1,) * len(row) for row in typed) if is_example else typed
    found = _result(scenario, hands)
    scene = market.scene(_scene, hands, is_example)
    declare.only_rules()
    left, right = st.columns(2, gap="large")
    with left:
        _counting(form, scenario, typed)
        market_table.draw(scenario)
    with right:
        if isinstance(found, Poll):
            show.parts(scene, "class", "best_paid")
            show.basis("exact", "The average over every way to draw one student from each role.")
            if empty := sum(not any(row) for row in hands):
                show.caption(f"No hands for {counted(empty, 'role')}. Such a role offers its best page for readers.")
        if votes:
            show.chart(scoreboards.votes_table(votes, scenario), "votes")
        if counts := scoreboards.counts_table(votes, scenario):
            show.chart(counts, "counts")


def _recorded(form: Form[LessonsView], scenario: Scenario, before: Hands, new: Hands) -> tuple[Vote, ...]:
    welfare = found.welfare if isinstance(found := _result(scenario, new), Poll) else None
    return scoreboards.with_vote(form.value.votes, scenario, before, new, welfare)


def _count(form: Form[LessonsView], scenario: Scenario, role: int, choice: int, text: str) -> None:
    before = _counts(form, scenario)  # several counts can arrive in one request
    row = (*before[role][:choice], _typed_count(text), *before[role][choice + 1 :])
    new = (*before[:role], row, *before[role + 1 :])
    form.update(hands=new, votes=_recorded(form, scenario, before, new))


def _keep(form: Form[LessonsView]) -> None:
    """List the counts under the rules now in force, which may have changed in this very request."""
    now = _counts(form, scenario := state.scenario())
    form.update(hands=[[0] * len(row) for row in now], votes=_recorded(form, scenario, now, now))


def _counting(form: Form[LessonsView], scenario: Scenario, hands: Hands) -> None:
    st.caption("Give each student a role, and count the hands for each choice.")
    widgets.button("Keep this vote and vote again", "clear_hands", _keep, form, disabled=not any(map(any, hands)))
    names, roles = publisher_labels(scenario), list(range(len(hands)))
    if _is_large(scenario):
        roles = [widgets.remembered_pick("Role to count", "counted", names)]
    for role in roles:
        with st.container(gap=None):
            st.markdown(f"**{show.escape(names[role])}**")
            with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
                for choice, (name, count) in enumerate(zip(choice_names(scenario)[role], hands[role], strict=True)):
                    write = partial(_count, form, scenario, role, choice)
                    tie = widgets.bound(f"hands_{role}_{choice}", str(count or ""), write)
                    st.text_input(show.escape(isolated(name)), placeholder="0", autocomplete="off", width=110, **tie)
