"""The choice of question, on its example or on the visitor's own market."""

from dataclasses import replace
from typing import Any

import streamlit as st

from gtrank.analysis.policy.questions import QUESTIONS, Question, most_boosted
from gtrank.content.catalogue import presets
from gtrank.files.policy_view import PolicyView
from gtrank.model.scenario import Scenario
from gtrank.ui import market_picker, show, state, widgets
from gtrank.ui.form import Form


def _hers() -> state.Work:
    """The market that she means by "mine"; with none of her own, the one that she had before any example."""
    had = state.stood_in_for() or state.work()
    return next((work for work in (had, state.work(), *state.recent()) if work.is_hers), had)


def _with_rules(work: state.Work, scenario: Scenario, asked: Question | None) -> state.Work:
    if scenario != work.scenario:
        work = replace(work, scenario=scenario, chosen=None, searches=0)
    return replace(work, asked=asked)


def _unasked(form: Form[PolicyView], work: state.Work) -> state.Work:
    """Her market, less a lever or a tactic that only a question switched on."""
    if work.asked is None:
        return work
    is_on_show = work is state.work() and form.value.asked == work.asked
    favoured = form.value.inquiry(work.scenario).favoured if is_on_show else most_boosted(work.scenario)
    return _with_rules(work, work.asked.withdrawn(work.scenario, favoured), None)


def _ask(form: Form[PolicyView], question: Question, work: state.Work, view: str = "compare") -> None:
    favoured, settings = most_boosted(work.scenario), form.value.asking(question.key)
    after = question.asked_of(work.scenario, favoured)
    state.step_to(work if after == work.scenario else _with_rules(work, after, question))
    form.replace(settings.model_copy(update={"favoured": favoured, "view": view}))


def _of_the_example(form: Form[PolicyView], question: Question) -> None:
    _ask(form, question, replace(state.stand_in(presets()[question.example].scenario), asked=question))


def _of_her_market(form: Form[PolicyView], question: Question) -> None:
    """With none of her own yet, she is taken to where she can bring one."""
    hers = _hers()
    work = hers if hers.asked == question else _unasked(form, hers)
    _ask(form, question, work, "compare" if hers.is_hers else "market")


def view(form: Form[PolicyView]) -> None:
    st.title("What do you want to ask?", anchor=False)
    show.answer("Choose a change of rules, and see what it does to readers once publishers have adapted.")
    hers = _hers()
    if hers.is_hers:
        name = market_picker.name(hers.scenario)
        show.caption(f"Your market ({name}) is kept, even if you look at an example first.")
    else:
        st.caption("Each question has an invented example. For your own market, a spreadsheet is enough.")
    with st.container(key="questions"):
        for key, question in QUESTIONS.items():
            with st.container(border=True, height="stretch", gap="xsmall"):
                st.subheader(question.name, anchor=False)
                st.container(height="stretch").markdown(question.summary)
                with st.container(horizontal=True, gap="xsmall"):
                    widgets.once("See the example", f"example_{key}", _of_the_example, form, question, type="primary")
                    widgets.once("Use my market", f"own_{key}", _of_her_market, form, question)


def way_back(form: Form[PolicyView]) -> None:
    """While another market is shown in place of hers. From a study's case, the question stays as she has set it."""
    now, hers, had = state.work(), _hers(), state.stood_in_for()
    options: dict[str, Any] = {"icon": ":material/undo:", "type": "tertiary"}
    with st.container(key="way_back"):
        if had and now.preset is None and not now.is_from_lesson:
            label = show.escape(f"Back to the market you had ({market_picker.name(had.scenario)})")
            widgets.once(label, "back_to_mine", state.step_to, had, **options)
        elif hers.is_hers and hers is not now:
            label = show.escape(f"Ask this of your own market ({market_picker.name(hers.scenario)})")
            widgets.once(label, "back_to_mine", _of_her_market, form, form.value.asked, **options)
