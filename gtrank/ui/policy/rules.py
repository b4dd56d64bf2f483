"""The controls of Before and After. After is the visitor's scenario, and Before lies in the page's settings."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from gtrank.analysis.policy.added_tactics import is_assumed
from gtrank.analysis.policy.assessment import Inquiry
from gtrank.analysis.policy.axes import REWARD
from gtrank.analysis.policy.before import Before
from gtrank.content.glossary import tip
from gtrank.files.policy_view import PolicyView
from gtrank.model.levers import CREDIT, DETECTION, FIDELITY, SHARE, boost, under_rules_of
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.market.inputs import tactic_effects
from gtrank.report.policy.axis_text import axis_value
from gtrank.report.policy.plain_rules import FREE_DETECTION
from gtrank.report.scenes.policy import sides
from gtrank.ui import levers, show, state, widgets
from gtrank.ui.dragging import declare
from gtrank.ui.form import Form

Change = Callable[[Scenario], Scenario]


def edit_before(form: Form[PolicyView], change: Change) -> None:
    before = form.value.inquiry(state.scenario()).before
    form.replace(form.value.holding(change(before), state.scenario()))


def edit_after(form: Form[PolicyView], change: Change) -> None:
    """Before stays as it was, even in the rules that it took from After."""
    old, new = form.value.inquiry(state.scenario()), change(state.scenario())
    settings = form.value.model_copy(update={"favoured": old.favoured} if old.question.lever == "boost" else {})
    state.replace(new)
    form.replace(settings.holding(old.before, state.scenario()))


def adopt(form: Form[PolicyView], rules: Scenario) -> None:
    """Give After these rules."""
    edit_after(form, lambda now: under_rules_of(now, rules))


def _favour(form: Form[PolicyView], publisher: int) -> None:
    """The boost goes with the choice."""
    old = form.value.inquiry(state.scenario())
    if publisher >= len(old.after.publishers):
        return
    was, now = boost(old.favoured), boost(publisher)
    after = was.apply(old.after, was.value(old.before))
    state.replace(now.apply(after, now.value(after) or was.value(old.after)))
    form.update(favoured=publisher, axis="", moved=None)


def _detection(after: Scenario, edit: levers.Edit) -> None:
    notes = [
        f"This market had no gaming, so it now has the ready-made tactic, as “{tactic.name}” "
        f"({tactic_effects(tactic)}). Its numbers are invented; edit them in the sidebar."
        for tactic in after.tactics
        if is_assumed(tactic, after)
    ]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        levers.slider(DETECTION, after, "policy_", edit)
    with right.container(key="detection_notes"):
        show.caption(" ".join((*notes, FREE_DETECTION)))
    declare.steady("detection_notes")


def question_lever(form: Form[PolicyView], inquiry: Inquiry) -> None:
    after, lever, edit = inquiry.after, inquiry.question.lever, partial(edit_after, form)
    if lever == "ranker":
        levers.ranking(after, "", edit)
    elif lever == "boost":
        left, right = st.columns([3, 2], gap="medium")
        with left:
            levers.slider(boost(inquiry.favoured), after, "policy_", edit)
        with right:
            label = "The platform's own brand" if inquiry.question.key == "own-brand" else "Who gets prominence"
            widgets.pick(label, "favoured", inquiry.favoured, partial(_favour, form), publisher_labels(after))
    elif lever == "answer":
        for column, setting in zip(st.columns(3, gap="medium"), (SHARE, CREDIT, FIDELITY), strict=True):
            with column:
                levers.slider(setting, after, "policy_", edit)
    elif lever == "detection":
        _detection(after, edit)
    else:
        names = {place: axis_value(REWARD, place) for place in range(len(REWARD.options))}

        def pay(place: int) -> None:
            edit(lambda now: REWARD.apply(now, place))

        label, now = "Pay publishers for", round(REWARD.value(after))
        widgets.choice(label, "policy_reward", now, pay, names, "segments", help=tip("reward"))


def both_sides(form: Form[PolicyView], inquiry: Inquiry) -> None:
    """What is compared, in a line, and a fold with every rule of each side."""
    with st.container(key="sides", gap="xsmall"):
        show.part(sides(inquiry), "told")
        with st.container(key="extras_sides"):
            fold = widgets.fold("Change any rule of Before or After", "every_rule")
    if not fold:
        return
    with fold:
        st.caption("A rule that you set elsewhere goes to both sides, unless it is the question's or you set it here.")
        left, right = st.columns(2, gap="large")
        with left:
            st.subheader("Before", anchor=False)
            levers.every_rule(inquiry.before, "before_", partial(edit_before, form))
            widgets.button("Reset Before", "reset_before", form.update, {"before": Before(), "baseline": {}})
        with right:
            st.subheader("After", anchor=False)
            levers.every_rule(inquiry.after, "after_", partial(edit_after, form))
