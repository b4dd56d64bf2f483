"""The brief and the workbook."""

from dataclasses import replace

import streamlit as st

from gtrank.analysis.policy.assessment import assemble
from gtrank.report.drawing.words import setting
from gtrank.report.policy.brief import brief
from gtrank.report.policy.results_workbook import workbook
from gtrank.report.policy.verdict import settings_line, verdict
from gtrank.ui import address, show
from gtrank.ui.policy.page import PolicyPage


def view(page: PolicyPage) -> None:
    inquiry, settings, where = page.inquiry, page.form.value, address.base("policy")
    if settings.question is None and page.comparison.is_vacuous and inquiry.after.ranker.is_prp:
        # Links from before Policy had questions ask for a brief on a market that is still under the PRP.
        inquiry = replace(inquiry, after=inquiry.question.trial(inquiry.after, inquiry.favoured))
        show.caption(f"After is best result first, so the brief assesses {setting(inquiry.after.ranker)}.")
    elif page.is_vacuous():
        return
    key = inquiry, page.effort
    assessment = page.studied("Preparing the brief", key, lambda progress: assemble(*key, progress))
    if assessment is None:
        page.answer("Press Start to prepare the brief.")
        return
    found = verdict(assessment.comparison, assessment.checks, inquiry.minimums)
    page.answer(f"{found.finding} {found.grade}")
    html = page.drawn((settings, where), lambda: brief(assessment, settings, where))
    with st.container(horizontal=True):
        show.download("Download the brief", lambda: html, "brief.html", "brief", type="primary", mime="text/html")
        show.download("Download the workbook", lambda: workbook(assessment), "workbook.xlsx", "workbook")
    show.caption(
        "Page one stands alone. The brief opens offline; print it from your browser for a PDF. It uses what you set "
        f"under Advice. {settings_line(inquiry)}"
    )
    show.document(html, "The brief")
