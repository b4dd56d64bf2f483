"""Advice: the best rules that survive error in the inputs, under minimums."""

from dataclasses import replace
from functools import partial

import streamlit as st

from gtrank.analysis.policy.assessment import advised, most_closed
from gtrank.analysis.policy.axes import at_rest
from gtrank.content.glossary import tip
from gtrank.files.policy_view import MOST_MOVED
from gtrank.report.parts import Sentence
from gtrank.report.policy import advice_text, check_pictures, policy_charts, policy_text
from gtrank.ui import show, widgets
from gtrank.ui.policy import rules, studying
from gtrank.ui.policy.page import PolicyPage

_MINIMUMS = {"consistency": "Consistency", "robustness": "Robustness", "fairness": "Fairness"}


def _movable(page: PolicyPage) -> None:
    """The boosts on offer are the favoured publisher's and those that are on."""
    inquiry, ticked = page.inquiry, [axis.key for axis in page.inquiry.moved]
    publishers = enumerate(inquiry.after.publishers)
    boosted = {f"boost-{i}" for i, publisher in publishers if publisher.boost or i == inquiry.favoured}
    names = {k: name for k, name in page.axis_names().items() if "boost" not in k or k in {*boosted, *ticked}}

    def write(keys: list[str]) -> None:
        if 0 < len(keys) <= MOST_MOVED:
            page.form.update(moved=keys)
        else:
            show.notify(f"The design needs 1 to {MOST_MOVED} levers to move, so your ticks stay as they were.")

    widgets.pills("The design may move", widgets.listing_key("moved", names.values()), ticked, write, names)


def controls(page: PolicyPage) -> None:
    _movable(page)
    minimums = advice_text.minimums(page.inquiry.minimums)
    with st.expander("Minimums, closures, uncertainty and seed"):
        for column, (field, label) in zip(st.columns(3, gap="medium"), _MINIMUMS.items(), strict=True):
            with column:
                hint = f"{tip('exposure_gap' if field == 'fairness' else field)} {tip('minimums')}"
                hint = ("Fairness is 100% minus this: " if field == "fairness" else "") + hint
                page.form.slider(field, f"{label} at least", 0.01, help=hint, format="percent")
        page.form.toggle("may_close_more", "The advice may close more publishers than After does")
        studying.controls(page.form)
    with st.container():
        if minimums:
            show.caption(f"Your minimums: {minimums}.")
        if page.inquiry.may_close_more:
            show.caption("You allow the advice to close more publishers than After does.")


def view(page: PolicyPage) -> None:
    inquiry, before, known = page.inquiry, page.inquiry.before, page.comparison.baseline
    controls(page)
    asked = replace(inquiry, after=at_rest(inquiry.after, *inquiry.moved), axis=inquiry.moved[0])
    limits = most_closed(inquiry, page.comparison), page.effort
    search = partial(advised, asked, known, *limits)
    advice = page.studied("Trying settings on nearby markets", (asked, limits), search)
    if advice is None:
        page.answer("Press Start to look for rules that help readers even if your numbers are a little off.")
        return
    page.answer(advice_text.headline(advice, before))
    show.part(Sentence(" ".join(advice_text.reasons(advice))), "change")
    if advice.pick:
        label = show.escape(f"Set After to {policy_text.sides(before, advice.pick.scenario)[1]}")
        kind = "primary" if advice.kind == "safe" else "secondary"
        widgets.button(label, "use_advice", rules.adopt, page.form, advice.pick.scenario, type=kind)
    show.basis("simulated", advice_text.method(advice, inquiry.after))
    against = page.form.value.against
    settings, frontier = page.drawn(
        ("design", against),
        lambda: (policy_charts.settings_chart(advice, before), policy_charts.frontier_chart(advice, before, against)),
    )
    if advice.finalists:
        show.chart(page.drawn("finalists", lambda: check_pictures.finalists(advice, before)), "finalists")
    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(settings, "welfare_curves")
    with right:
        show.chart(frontier, "frontier")
        page.form.choice("against", "Trade satisfaction against", _MINIMUMS, "segments")
