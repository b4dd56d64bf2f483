"""The choice of question, on its example or on the visitor's own market."""

from dataclasses import replace

import streamlit as st

from gtrank.analysis.policy.questions import QUESTIONS, Question, most_boosted
from gtrank.basics.user_text import isolated
from gtrank.content.catalogue import presets
from gtrank.content.provenance import heading
from gtrank.files.policy_view import PolicyView
from gtrank.report.drawing.words import counted
from gtrank.ui import show, state, widgets
from gtrank.ui.form import Form

_SWITCHED_ON = "_lever_switched_on"  # by the last question, on a market that had it off


def _ownership(work: state.Work) -> int:
    """2 for a market that she brought, 1 for an example with her numbers, and 0 for an example."""
    return 2 if work.preset is None else int(not work.preset.has_the_market_of(work.scenario))


def _hers() -> state.Work:
    return max(state.work(), state.aside() or state.work(), key=_ownership)


def _before_the_last_question(form: Form[PolicyView]) -> state.Work:
    """Her market, less a lever that only the last question switched on."""
    work, last = _hers(), form.value.inquiry(state.scenario())
    if work is not state.work() or st.session_state.get(_SWITCHED_ON) != last.question.key:
        return work
    return replace(work, scenario=last.question.without(work.scenario, last.favoured).on(work.scenario), chosen=None)


def _ask(form: Form[PolicyView], question: Question, work: state.Work, view: str = "compare") -> None:
    favoured, settings = most_boosted(work.scenario), form.value.asking(question.key)
    after = question.asked_of(work.scenario, favoured)
    st.session_state[_SWITCHED_ON] = question.key if after != work.scenario else None
    state.step_to(work if after == work.scenario else replace(work, scenario=after, chosen=None, searches=0))
    form.replace(settings.model_copy(update={"favoured": favoured, "view": view}))


def _of_the_example(form: Form[PolicyView], question: Question) -> None:
    if _ownership(hers := _before_the_last_question(form)):
        state.set_aside(hers)
    _ask(form, question, state.opened(presets()[question.example].scenario))


def _of_her_market(form: Form[PolicyView], question: Question) -> None:
    """With none of her own yet, she is taken to where she can bring one."""
    work = _before_the_last_question(form)
    _ask(form, question, work, "compare" if _ownership(work) else "market")
    state.set_aside(None)


def _name(work: state.Work) -> str:
    scenario = work.scenario
    size = f"{counted(len(scenario.publishers), 'publisher')} and {counted(len(scenario.topics), 'topic')}"
    return isolated(heading(scenario)) or size


def view(form: Form[PolicyView]) -> None:
    st.title("What do you want to ask?", anchor=False)
    show.answer("Choose a change of rules, and see what it does to readers once publishers have adapted.")
    hers = _hers()
    if _ownership(hers):
        show.caption(f"Your market ({_name(hers)}) is kept, even if you look at an example first.")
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
    """While an example stands in for her market."""
    with st.container(key="way_back"):
        if (hers := _hers()) is not state.work():
            label = show.escape(f"Ask this of your own market ({_name(hers)})")
            arguments = _of_her_market, form, form.value.asked
            widgets.once(label, "back_to_mine", *arguments, icon=":material/undo:", type="tertiary")
