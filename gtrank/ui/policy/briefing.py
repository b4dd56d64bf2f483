"""The brief and the workbook."""

import streamlit as st

from gtrank.analysis.policy.assessment import assemble
from gtrank.report.policy.brief import brief
from gtrank.report.policy.results_workbook import workbook
from gtrank.report.policy.verdict import settings_line, verdict
from gtrank.ui import address, results, show
from gtrank.ui.policy.desk import Desk


def view(desk: Desk) -> None:
    if desk.is_vacuous():
        return
    key = desk.inquiry, desk.effort
    after, own, where = desk.inquiry.after, desk.form.value, address.base("policy")
    assessment = results.on_request("Preparing the brief", key, after, lambda progress: assemble(*key, progress))
    if assessment is None:
        desk.answer("Press Start to prepare the brief.")
        return
    found = verdict(assessment.comparison, assessment.checks, desk.inquiry.floors)
    desk.answer(f"{found.finding} {found.grade}")
    page = desk.drawn((own, where), lambda: brief(assessment, own, where))
    with st.container(horizontal=True):
        show.download("Download the brief", lambda: page, "brief.html", "brief", type="primary", mime="text/html")
        show.download("Download the workbook", lambda: workbook(assessment), "workbook.xlsx", "workbook")
    show.caption(
        "Page one stands alone. The brief opens offline; print it from your browser for a PDF. It uses what you set "
        f"under Advice. {settings_line(desk.inquiry)}"
    )
    show.document(page, "The brief")
