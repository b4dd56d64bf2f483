"""Show of hands: a class's choices beside the equilibrium and the optimum."""

import streamlit as st

from gtrank.analysis.classroom.show_of_hands import poll
from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.files.market_views import LessonsView
from gtrank.model.documents import choice_names
from gtrank.report.classroom import activities, scoreboards
from gtrank.ui import show, widgets
from gtrank.ui.form import Form
from gtrank.ui.market import open_market

_MOST_CHOICES = 15
_MOST_HANDS = 1_000_000


def view(form: Form[LessonsView]) -> None:
    market = open_market("What would readers get from your class?")
    scenario, names = market.scenario, choice_names(market.scenario)
    if max(map(len, names)) > _MOST_CHOICES:
        market.answer(f"A show of hands takes up to {_MOST_CHOICES} choices a role. Reduce the topics or the items.")
        return
    typed, votes = form.value.hands, form.value.votes
    is_example = list(map(len, typed)) != list(map(len, names))
    hands = tuple((1,) * len(own) for own in names) if is_example else typed

    def writer(role: int, choice: int) -> widgets.Write:
        def write(count: int) -> None:
            before = form.value.hands or hands  # several counts can arrive in one request
            row = (*before[role][:choice], count, *before[role][choice + 1 :])
            new = (*before[:role], row, *before[role + 1 :])
            welfare = poll(scenario, new).welfare if all(map(any, new)) else None
            form.update(hands=new, votes=scoreboards.with_vote(form.value.votes, scenario, before, new, welfare))

        return write

    left, right = st.columns(2, gap="large")
    with left:
        st.caption(
            "Give each student a role, and count the hands for each choice."
            + " Until you type, one student picks each." * is_example
        )
        label, zeros = (
            "Set all to zero" if is_example else "Keep this vote and vote again",
            [[0] * len(n) for n in names],
        )
        widgets.button(label, "clear_hands", lambda: form.update(hands=zeros), disabled=not any(map(any, hands)))
        for role, (publisher, choices) in enumerate(zip(scenario.publisher_names, names, strict=True)):
            with st.container(gap=None):
                st.markdown(f"**{show.escape(isolated(publisher))}**")
                with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
                    for choice, (name, count) in enumerate(zip(choices, hands[role], strict=True)):
                        tie = widgets.bound(f"hands_{role}_{choice}", count, writer(role, choice))
                        st.number_input(show.escape(isolated(name)), 0, _MOST_HANDS, count, width=110, **tie)
    with right:
        try:
            found = poll(scenario, hands)
        except InputError as error:
            market.answer(str(error))
        else:
            market.answer(activities.class_result(market.solution, found))
            show.chart(activities.class_bars(market.solution, found), "class")
            show.chart(activities.best_paid(scenario, found), "best_paid")
            show.basis("exact", "The average over every way to draw one student from each role.")
        if votes:
            show.chart(scoreboards.votes_table(votes, scenario), "votes")
        if counts := scoreboards.counts_table(votes, scenario):
            show.chart(counts, "counts")
