"""Market: what a ranker does once publishers respond to it."""

import streamlit as st

from gtrank.files.market_views import MarketView
from gtrank.report.market.measures import HEADLINE, PLAIN
from gtrank.report.market.method import QUESTIONS
from gtrank.report.scenes import common
from gtrank.report.scenes import market as scenes
from gtrank.ui import shell, show, state, widgets
from gtrank.ui.dragging import declare
from gtrank.ui.grid import grid
from gtrank.ui.market import basis, explain_change, foot, open_market
from gtrank.ui.pickers import finder, found_in

form = shell.open_page("market", MarketView)
market = open_market(QUESTIONS["market"])
scene = market.scene(scenes.market, form.value.measure, found_in(market.scenario))
# A projector is short, and the class should see the publishers move with the slider.
first = st.columns(2, gap="medium") if state.presenting() else None
show.parts(scene, "figures", "lever_figures")
explain_change(market)
basis(market, scene)
finder(market.scenario, None if market.stand_in else market.outcome)

left, right = first or st.columns(2, gap="medium")
with left:
    show.parts(scene, *(["tactic_use"] if market.scenario.tactics else []), "arrangement")
show.parts(scene, "exposure", "accounts")

with st.container(key="extras_grid"):
    if fold := widgets.fold("Edit all demands and qualities in a grid", "grid_fold"):
        with fold:
            grid(market.scenario, "at the foot of Market")
foot("market", form.value)

# The curve comes last: on a large market the rest of the page is there while it fills in.
with right:
    plot = st.container()
    names = {measure: PLAIN[measure] for measure in (*HEADLINE, form.value.measure)}
    form.choice("measure", "Measure to plot", names, "segments", label_visibility="collapsed")
    declare.steady("measure")
    if market.scenario.tactics:
        show.parts(scene, "effort")
    with plot:
        show.parts(market.beneath(scene, common.curve, (form.value.measure,)), "curve", "curve_caveat")
