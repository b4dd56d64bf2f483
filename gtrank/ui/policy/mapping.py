"""A heat map over one lever, and a second lever or one input."""

import streamlit as st

from gtrank.analysis.policy.axes import Axis, at_rest, axes
from gtrank.analysis.policy.regions import chart_regions
from gtrank.basics.user_text import isolated
from gtrank.model.edits import Input, inputs
from gtrank.report.market.measures import PLAIN
from gtrank.report.policy import map_chart
from gtrank.report.scenes import policy as scenes
from gtrank.ui import results, show, widgets
from gtrank.ui.policy.page import PolicyPage


def _up(page: PolicyPage) -> Axis | Input:
    form, after = page.form, page.inquiry.after
    names = {"": "A demand or a quality"} | page.axis_names()
    del names[page.inquiry.axis.key]
    key = form.value.up if form.value.up in names.keys() & axes(after) else ""
    widgets.choice("Up the map", widgets.listing_key("up", names.values()), key, lambda new: form.update(up=new), names)
    if key:
        return axes(after)[key]
    entries = inputs(after)
    labels = [isolated(entry.label) for entry in entries]
    return entries[form.pick("varied", "Which demand or quality", labels, label_visibility="collapsed")]


def view(page: PolicyPage) -> None:
    after, measure = page.inquiry.after, page.form.value.measure
    left, middle, right = st.columns([2, 3, 2], gap="medium")
    with left:
        across = page.pick_axis("Across the map")
    with middle.container(gap="xsmall"):
        up = _up(page)
    with right:
        page.form.choice("measure", "Colour", PLAIN)
    key = at_rest(after, across, *([] if isinstance(up, Input) else [up])), across, up
    found = results.on_request("Drawing the map", key, after, lambda progress: chart_regions(*key, progress))
    if found is None:
        page.answer("Press Start to draw the map.")
        return
    now = page.comparison.policy.found
    (is_exact, note), chart, regions = page.drawn(
        ("map", up, measure),
        lambda: (
            map_chart.basis(found, measure),
            map_chart.heat_map(found, after, now, measure),
            map_chart.key(found),
        ),
    )
    page.scene(scenes.regions, found, measure, key=(up, measure))
    show.basis("exact" if is_exact else "bound", f"The diamond is After. {note}")
    show.chart(chart, "map")
    show.chart(regions, "regions")
