"""The curve along one lever, and its tipping points."""

import streamlit as st

from gtrank.analysis.policy.axes import at_rest
from gtrank.analysis.policy.tipping import trace
from gtrank.content.glossary import term
from gtrank.report.policy import axis_text, policy_charts
from gtrank.report.scenes import policy as scenes
from gtrank.ui import results, show
from gtrank.ui.policy.page import PolicyPage


def view(page: PolicyPage) -> None:
    after = page.inquiry.after
    with st.container(width=420):
        axis = page.pick_axis("Lever to vary")
    key = at_rest(after, axis), axis, page.comparison.baseline.worst
    traced = results.on_request("Trying every level", key, after, lambda progress: trace(*key, progress))
    if traced is None:
        page.answer(f"Press Start to vary {axis_text.in_a_sentence(axis, after)} over its whole range.")
        return
    curve = policy_charts.with_after(traced, page.comparison)
    scene = page.scene(scenes.curve, traced)
    show.chart(page.drawn("curve", lambda: policy_charts.curve_chart(curve, page.comparison)), "curve")
    is_exact = all(level.found.extremes_exact for level in curve.levels)
    show.basis("exact" if is_exact else "bound", f"The line is the worst stable outcome. {axis_text.method(curve)}")
    show.parts(scene, "tips")
    show.caption(f"{term('tipping_point').name}: {term('tipping_point').help}")
