"""Show of hands: a class's choices beside the equilibrium and the optimum."""

from functools import lru_cache

import streamlit as st

from gtrank.analysis.classroom.show_of_hands import Poll, poll
from gtrank.analysis.market.play import first_instinct
from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.files.market_views import Hands, LessonsView
from gtrank.model.documents import choice_names
from gtrank.model.scenario import MOST_TOPICS, Scenario
from gtrank.report.classroom import activities, scoreboards
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import counted
from gtrank.ui import show, widgets
from gtrank.ui.classroom import market_table
from gtrank.ui.form import Form
from gtrank.ui.market import open_market
from gtrank.ui.parts import Scene, Sentence
from gtrank.ui.scenes.solved import Solved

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
        hands = tuple(row if any(row) else tuple(int(c == own) for c in range(len(row))) for row, own in pairs)
    try:
        return poll(scenario, hands)
    except InputError as error:
        return str(error)


def _counts(form: Form[LessonsView], scenario: Scenario) -> tuple[Hands, bool]:
    """The counts to show, and whether they are only an example."""
    names, typed = choice_names(scenario), form.value.hands
    if list(map(len, typed)) == list(map(len, names)):
        return typed, False
    return tuple((int(not _is_large(scenario)),) * len(own) for own in names), not _is_large(scenario)


def _scene(at: Solved, hands: Hands) -> Scene:
    if isinstance(found := _result(at.scenario, hands), str):
        return {"answer": Sentence(found)}
    played = [role for role, row in enumerate(hands) if any(row)]
    return {
        "answer": Sentence(activities.class_result(at.solution, found)),
        "class": activities.class_bars(at.solution, found),
        "best_paid": activities.best_paid(at.scenario, found, played),
    }


def view(form: Form[LessonsView]) -> None:
    market = open_market("What would readers get from your class?")
    scenario = market.scenario
    if (most := max(map(len, choice_names(scenario)))) > _MOST_CHOICES:
        market.answer(activities.too_many_for_hands(scenario, most, _MOST_CHOICES))
        return
    (hands, is_example), votes = _counts(form, scenario), form.value.votes
    found = _result(scenario, hands)
    scene = market.scene(_scene, hands)
    left, right = st.columns(2, gap="large")
    with left:
        _counting(form, scenario, hands, is_example)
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


def _counting(form: Form[LessonsView], scenario: Scenario, hands: Hands, is_example: bool) -> None:
    def writer(role: int, choice: int) -> widgets.Write:
        def write(count: int) -> None:
            before, _ = _counts(form, scenario)  # several counts can arrive in one request
            row = (*before[role][:choice], count, *before[role][choice + 1 :])
            new = (*before[:role], row, *before[role + 1 :])
            form.update(hands=new, votes=recorded(before, new))

        return write

    def recorded(before: Hands, new: Hands) -> tuple[object, ...]:
        welfare = found.welfare if isinstance(found := _result(scenario, new), Poll) else None
        return scoreboards.with_vote(form.value.votes, scenario, before, new, welfare)

    def clear() -> None:
        """Counts that came in a link are not on the list of votes yet."""
        (now, is_example), votes = _counts(form, scenario), form.value.votes
        is_listed = is_example or any(vote.hands == now for vote in votes)
        form.update(hands=[[0] * len(row) for row in now], votes=votes if is_listed else recorded(now, now))

    st.caption(
        "Give each student a role, and count the hands for each choice."
        + " Until you type, one student picks each." * is_example
    )
    label = "Set all to zero" if is_example else "Keep this vote and vote again"
    widgets.button(label, "clear_hands", clear, disabled=not any(map(any, hands)))
    names, roles = publisher_labels(scenario), list(range(len(hands)))
    if _is_large(scenario):

        def pick(role: int) -> None:
            st.session_state["_counted_role"] = role

        roles = [widgets.pick("Role to count", "counted", st.session_state.get("_counted_role", 0), pick, names)]
    for role in roles:
        with st.container(gap=None):
            st.markdown(f"**{show.escape(names[role])}**")
            with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
                for choice, (name, count) in enumerate(zip(choice_names(scenario)[role], hands[role], strict=True)):
                    tie = widgets.bound(f"hands_{role}_{choice}", count, writer(role, choice))
                    st.number_input(show.escape(isolated(name)), 0, _MOST_HANDS, count, width=110, **tie)
