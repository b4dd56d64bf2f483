"""How bad can this rule get?"""

from typing import Any

import streamlit as st

from gtrank.analysis.research.worst_market import worst_market
from gtrank.model.scenario import Scenario
from gtrank.report.market import market_text
from gtrank.report.market.arrangement import beside_the_best
from gtrank.report.market.inputs import inputs_table
from gtrank.report.policy import worst_case_text
from gtrank.ui import results, show, state, widgets, work
from gtrank.ui.policy.page import PolicyPage

_MOST = 5  # publishers or topics; past that, a search that a visitor waits for gets through few markets


def view(page: PolicyPage) -> None:
    form, after = page.form, page.inquiry.after
    with st.container(horizontal=True, gap="medium"):
        for field, label in (("hunt_publishers", "Publishers"), ("hunt_topics", "Topics")):
            form.choice(field, label, {size: str(size) for size in range(2, _MOST + 1)}, "segments")
        form.seed(width=160)
    size, seed = (form.value.hunt_publishers, form.value.hunt_topics), form.value.seed
    ranker = after.ranker
    rules: dict[str, Any] = {"reward": after.reward, "attention": after.attention, "answer": after.answer}
    rules |= {"tactics": after.tactics, "detection": after.detection}
    boosts = sorted((publisher.boost for publisher in after.publishers if publisher.boost), key=abs)
    rules["boosts"] = tuple(boosts[::-1][: size[0] - 1])
    found = work.on_request(
        "Hunting for the worst market",
        (ranker, *rules.values(), size, seed),
        lambda progress: worst_market(ranker.name, ranker.randomness, *size, seed=seed, progress=progress, **rules),
        button="Hunt for the worst market",
        note="This takes a few seconds.",
    )
    if found is None:
        page.answer(worst_case_text.INVITATION)
        return
    solution = results.shared.solution(found)
    page.answer(worst_case_text.finding(solution, page.market.solution))
    show.basis("bound", worst_case_text.basis(after, seed))

    def load(market: Scenario) -> None:
        state.step_to(state.stand_in(market))
        form.update(view="compare")
        show.notify("Loaded the worst market found. Undo, in the sidebar, brings back the one you had.")

    widgets.once("Open this market", "load_hunted", load, found, type="primary")
    left, right = st.columns(2, gap="medium")
    if solution.outcome:
        with left:
            show.chart(beside_the_best(solution, solution.outcome, "What happens"), "arrangement")
        right.text(market_text.story(solution, solution.outcome))
    right.html(str(inputs_table(found)))
