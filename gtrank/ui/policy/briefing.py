"""The brief and the workbook."""

import streamlit as st

from gtrank.analysis.policy.assessment import assemble
from gtrank.files.market_views import PolicyView
from gtrank.report.policy import policy_text
from gtrank.report.policy.brief import brief, workbook
from gtrank.ui import address, results, show
from gtrank.ui.form import Form
from gtrank.ui.market import Market
from gtrank.ui.policy import designing


def view(market: Market, form: Form[PolicyView]) -> None:
    scenario, settings = market.scenario, form.value
    key = (scenario, designing.floors(settings), settings.uncertainty, settings.seed)
    assessment = results.on_request("Preparing the brief", key, scenario, lambda progress: assemble(*key, progress))
    if assessment is None:
        market.answer("Press Start to prepare the brief.")
        return
    market.answer(policy_text.finding(assessment.comparison))
    page = brief(assessment, address.base("policy"))
    with st.container(horizontal=True):
        show.download("Download the brief", lambda: page, "brief.html", "brief", type="primary", mime="text/html")
        show.download("Download the workbook", lambda: workbook(assessment), "workbook.xlsx", "workbook")
    show.caption(
        f"{policy_text.subject(assessment)} The brief is always against the PRP, and uses your floors, "
        "uncertainty and seed. It opens offline; print it from your browser for a PDF.".strip()
    )
    show.document(page, "The brief")
