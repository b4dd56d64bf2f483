"""Bring your own market."""

import streamlit as st

from gtrank.files.csv_export import rows_to_csv
from gtrank.files.market_table import to_rows
from gtrank.files.workbook import write_workbook
from gtrank.report.scenes import policy as scenes
from gtrank.ui import importer, show
from gtrank.ui.grid import grid
from gtrank.ui.policy.page import PolicyPage


def view(page: PolicyPage) -> None:
    scenario = page.inquiry.after
    untitled = scenario.model_copy(update={"title": ""})  # a template is filled in with another market
    page.scene(scenes.finding)
    with st.container():
        if page.comparison.is_vacuous:
            page.offer_a_change()
    left, right = st.columns([3, 2], gap="medium")
    with left:
        importer.uploader("Upload your market as CSV or xlsx", importer.POLICY)
    with right:
        st.caption(
            "Topics are columns and publishers are rows, with qualities from 0 to 1, as percentages or as marks. "
            "One row, named Demand, says how many readers want each topic. Columns named Cost and Boost are optional. "
            "Start from this market (only xlsx also holds the ranker and the other rules):"
        )
        with st.container(horizontal=True):
            show.download("CSV template", lambda: rows_to_csv(to_rows(scenario)), "market.csv", "template_csv")
            show.download("xlsx template", lambda: write_workbook(untitled, {}), "market.xlsx", "template_xlsx")
    with st.expander("Paste a whole table, in place of this market"):
        importer.paste_box()
    importer.status(importer.POLICY)
    importer.reading(importer.POLICY, "policy")
    grid(scenario, "in Policy, Your market")
