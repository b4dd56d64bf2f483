"""Market: what a ranker does once publishers respond to it."""

from dataclasses import replace

import streamlit as st

from gtrank.files.market_views import MarketView
from gtrank.report.market import accounts, market_pictures, market_text
from gtrank.report.market.measures import HEADLINE, SHORT, Baseline
from gtrank.ui import results, shell, show
from gtrank.ui.grid import grid
from gtrank.ui.market import (
    basis,
    curve_chart,
    explain_change,
    key_figures,
    lever_figures,
    method,
    open_market,
    prp_solution,
)
from gtrank.ui.pickers import finder

form = shell.open_page("market", MarketView)
market = open_market("What do readers get once publishers adapt to the ranker?")
market.answer(market_text.story(market.solution, market.outcome))
baseline = prp_solution(market)
key_figures(market.solution, market.outcome, HEADLINE, Baseline.of(baseline))
lever_figures(market.scenario, market.outcome)
explain_change(market, baseline)
basis(market, baseline)
single = market.arrangement()
found = finder(market.scenario, None if market.stand_in else single)

left, right = st.columns(2, gap="medium")
with left:
    label = "One moment" if market.stand_in else "What happens"
    picture = market_pictures.beside_the_best(market.solution, single, label, found)
    show.chart(replace(picture, title=market.stand_in) if market.stand_in else picture, "arrangement")
show.chart(market_pictures.exposure_bars(market.scenario, market.outcome or single, found), "exposure")
if market.outcome and accounts.are_telling(market.scenario):
    show.chart(accounts.table(market.scenario, market.outcome, found), "accounts")

with st.container(key="extras_grid"):
    if (fold := st.expander("Edit all demands and qualities in a grid", key="grid_fold", on_change="rerun")).open:
        with fold:
            grid(market.scenario)
method("equilibrium", "reward", "welfare", "optimum", "price_of_anarchy", "robustness", "exposure_gap")

# The curve comes last: on a large market the rest of the page is there while it fills in.
with right:
    plot = st.container()
    names = {measure: SHORT[measure] for measure in (*HEADLINE, form.value.measure)}
    form.choice("measure", "Measure to plot", names, "segments", label_visibility="collapsed")
    with plot:
        curve_chart(market, results.curve(market.scenario), [form.value.measure], market.outcome)
