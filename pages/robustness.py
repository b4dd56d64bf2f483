"""Robustness: how much traffic one small edit can move."""

import streamlit as st

from gtrank.content.glossary import term, tip
from gtrank.files.market_views import RobustnessView
from gtrank.report.market.method import QUESTIONS
from gtrank.report.scenes import common
from gtrank.report.scenes import market as scenes
from gtrank.report.scenes.solved import Unmoved
from gtrank.ui import shell, show, state
from gtrank.ui.market import basis, explain_change, foot, open_market
from gtrank.ui.pickers import finder, found_in

form = shell.open_page("robustness", RobustnessView)
market = open_market(QUESTIONS["robustness"])
scenario, edit = market.scenario, form.value.edit
form.slider("edit", term("edit").name, 0.01, help=tip("edit"), subject=Unmoved(scenario, state.chosen(), market.effort))

scene = market.scene(scenes.robustness, edit, found_in(scenario))
show.parts(scene, "figures")
basis(market, scene)
finder(scenario)

left, right = st.columns(2, gap="medium")
with left:
    show.parts(scene, "edits", "stand_in")
explain_change(market)
below = st.container()
foot("robustness", form.value)

with right:
    show.parts(market.beneath(scene, common.curve, scenes.ROBUSTNESS, edit), "curve", "curve_caveat")
with below:
    show.parts(market.beneath(scene, scenes.trade_off, edit), "trade_off", "trade_off_note")
