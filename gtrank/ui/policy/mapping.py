"""A heat map over randomness and one input."""

from dataclasses import replace

import streamlit as st

from gtrank.analysis.policy.regions import chart_regions
from gtrank.basics.user_text import isolated
from gtrank.files.market_views import PolicyView
from gtrank.model.edits import inputs
from gtrank.model.rankers import RANKERS
from gtrank.report.market.measures import SHORT
from gtrank.report.policy import policy_charts
from gtrank.ui import results, show
from gtrank.ui.form import Form
from gtrank.ui.market import Market


def view(market: Market, form: Form[PolicyView]) -> None:
    scenario, entries = market.scenario, inputs(market.scenario)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        varied = entries[form.pick("varied", "Up the map", [isolated(entry.label) for entry in entries])]
    with right:
        form.choice("measure", "Colour", SHORT)
    key = scenario.with_ranker(randomness=0.0)
    found = results.on_request(
        "Drawing the map", (key, varied), scenario, lambda progress: chart_regions(key, varied, progress)
    )
    if found is None:
        market.answer("Press Start to map this market over randomness and one input.")
        return
    market.answer(policy_charts.map_sentence(found, form.value.measure))
    note = "Each cell is solved at its centre. A blank cell has no known pure equilibrium."
    note += " This ranker ignores randomness, so rows do not vary." * (not RANKERS[scenario.ranker.name].is_dial)
    if all(point.complete for row in found.cells for point in row):
        show.basis("exact", note)
    else:
        show.basis("bound", f"{note} In some cells the search stopped early, so worse equilibria may exist.")
    show.chart(policy_charts.heat_map(replace(found, scenario=scenario), form.value.measure), "map")
    show.chart(policy_charts.map_key(found), "regions")
