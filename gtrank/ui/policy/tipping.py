"""The curve along one lever, and its tipping points."""

import streamlit as st

from gtrank.analysis.policy.axes import at_rest
from gtrank.analysis.policy.tipping import trace
from gtrank.content.glossary import term
from gtrank.report.policy import axis_text, policy_charts
from gtrank.ui import results, show
from gtrank.ui.policy.desk import Desk
from gtrank.ui.scenes import policy as scenes


def view(desk: Desk) -> None:
    after = desk.inquiry.after
    with st.container(width=420):
        axis = desk.pick_axis("Lever to vary")
    key = at_rest(after, axis), axis, desk.comparison.baseline.worst
    traced = results.on_request("Trying every level", key, after, lambda progress: trace(*key, progress))
    if traced is None:
        desk.answer(f"Press Start to vary {axis_text.in_a_sentence(axis, after)} over its whole range.")
        return
    curve = policy_charts.with_after(traced, desk.comparison)
    scene = desk.scene(scenes.curve, traced)
    show.chart(desk.drawn("curve", lambda: policy_charts.curve_chart(curve, desk.comparison)), "curve")
    is_exact = all(level.worst.complete for level in curve.levels)
    show.basis("exact" if is_exact else "bound", f"The line is the worst equilibrium. {axis_text.method(curve)}")
    show.parts(scene, "tips")
    show.caption(f"{term('tipping_point').name}: {term('tipping_point').help}")
