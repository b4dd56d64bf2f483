"""The curve along one lever, and its tipping points."""

import streamlit as st

from gtrank.analysis.policy.axes import at_rest
from gtrank.analysis.policy.tipping import trace
from gtrank.report.policy import axis_text, check_pictures, policy_charts
from gtrank.ui import results, show
from gtrank.ui.policy.desk import Desk


def view(desk: Desk) -> None:
    before, after = desk.inquiry.before, desk.inquiry.after
    with st.container(width=420):
        axis = desk.pick_axis("Lever to vary")
    key = at_rest(after, axis), axis, desk.comparison.baseline.worst
    traced = results.on_request("Trying every level", key, after, lambda progress: trace(*key, progress))
    if traced is None:
        desk.answer(f"Press Start to vary {axis_text.in_a_sentence(axis, after)} over its whole range.")
        return
    curve = policy_charts.with_after(traced, desk.comparison)
    desk.answer(axis_text.finding(curve, before, after))
    chart, table = desk.drawn(
        "curve", lambda: (policy_charts.curve_chart(curve, desk.comparison), check_pictures.tips(curve, before, after))
    )
    show.chart(chart, "curve")
    is_exact = all(level.worst.complete for level in curve.levels)
    show.basis("exact" if is_exact else "bound", f"The line is the worst equilibrium. {axis_text.method(curve)}")
    if curve.tips:
        show.chart(table, "tips")
