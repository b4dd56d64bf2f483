"""Robustness: how much traffic one small edit can move."""

import streamlit as st

from gtrank.analysis.market.outcome import replayed
from gtrank.analysis.market.traffic import edit_effects
from gtrank.content.glossary import term, tip
from gtrank.files.market_views import RobustnessView
from gtrank.report.market import curves, market_pictures, market_text
from gtrank.report.market.measures import Baseline
from gtrank.ui import results, shell, show
from gtrank.ui.market import basis, curve_chart, explain_change, key_figures, method, open_market, prp_solution
from gtrank.ui.pickers import finder

form = shell.open_page("robustness", RobustnessView)
market = open_market("How much traffic can one small edit move?")
scenario, edit = market.scenario, form.value.edit
form.slider("edit", term("edit").name, 0.01, help=tip("edit"))

outcome = market.arrangement(edit)
effects = edit_effects(scenario, outcome.profile, edit)
market.answer("In one arrangement: " * bool(market.stand_in) + market_text.fragility(scenario, effects, edit))
baseline = prp_solution(market)
shown, against = (
    replayed(own, under, edit) if own else None
    for own, under in ((market.outcome, scenario), (baseline.worst, baseline.scenario))
)
key_figures(market.solution, shown, ("robustness", "consistency", "welfare", "breadth"), Baseline(baseline, against))
basis(market, baseline)
found = finder(scenario)

left, right = st.columns(2, gap="medium")
with left:
    show.chart(market_pictures.edit_bars(scenario, effects, found), "edits")
    if market.stand_in:
        show.caption(f"{market.stand_in}.")
explain_change(market, baseline)
below = st.container()
method("robustness", "consistency", "breadth", "idle")

with right:
    curve = results.curve_for_edit(scenario, edit)
    curve_chart(market, curve, ("robustness", "consistency"), shown, edit)
with below:
    now = (shown.robustness, shown.welfare, shown.breadth) if shown else None
    show.chart(curves.trade_off(curve, now), "trade_off")
    st.caption("Each mark is the worst known equilibrium at one level of randomness: a pure one, or else a mixed one.")
