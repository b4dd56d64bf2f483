"""Robustness: how much traffic one small edit can move."""

from typing import cast

import streamlit as st

from gtrank.content.glossary import term, tip
from gtrank.files.market_views import RobustnessView
from gtrank.report.market import curves
from gtrank.report.parts import Marks
from gtrank.report.scenes import market as scenes
from gtrank.ui import results, shell, show
from gtrank.ui.market import basis, curve_chart, explain_change, method, open_market
from gtrank.ui.pickers import finder, found_in

form = shell.open_page("robustness", RobustnessView)
market = open_market("How much traffic can one small edit move?")
scenario, edit = market.scenario, form.value.edit
form.slider("edit", term("edit").name, 0.01, help=tip("edit"))

scene = market.scene(scenes.robustness, edit, found_in(scenario))
show.parts(scene, "figures")
basis(market, scene)
finder(scenario)

left, right = st.columns(2, gap="medium")
with left:
    show.parts(scene, "edits", "stand_in")
explain_change(market)
below = st.container()
method("robustness", "consistency", "breadth", "idle")

with right:
    curve = results.curve_for_edit(scenario, edit)
    curve_chart(market, scene, curve, scenes.ROBUSTNESS, edit)
with below:
    now = cast(Marks, scene["trade_off"])
    show.chart(curves.trade_off(curve, now.x, now.y), "trade_off")
    st.caption("Each mark is one level of randomness: its worst known stable outcome, or else a mixed equilibrium.")
