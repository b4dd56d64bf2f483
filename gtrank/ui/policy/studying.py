"""Does it hold up?"""

import streamlit as st

from gtrank.analysis.policy.assessment import checked
from gtrank.analysis.policy.study import Case
from gtrank.content.glossary import tip
from gtrank.files.policy_view import PolicyView
from gtrank.model.edits import changed
from gtrank.report.drawing.words import signed
from gtrank.report.parts import Sentence
from gtrank.report.policy import check_pictures, study_text
from gtrank.report.policy.verdict import verdict
from gtrank.ui import show, state, widgets
from gtrank.ui.form import Form
from gtrank.ui.policy.page import PolicyPage


def controls(form: Form[PolicyView]) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        label = "How far off might your numbers be?"
        form.slider("uncertainty", label, 0.01, help=tip("uncertainty"), format="percent")
    with right:
        form.seed(width=160)


def view(page: PolicyPage) -> None:
    inquiry, form = page.inquiry, page.form
    controls(form)
    if page.is_vacuous():
        return
    key = inquiry.before, inquiry.after, inquiry.uncertainty, inquiry.seed
    checks = page.studied("Solving other markets", key, lambda progress: checked(*key, progress))
    if checks is None:
        page.answer("Press Start to repeat the comparison on other markets and under other assumptions.")
        return
    found, study = verdict(page.comparison, checks, inquiry.minimums), checks.study
    page.answer(f"{found.finding} {found.grade}")
    show.part(Sentence(" ".join((*found.reasons, *found.hints))), "change")
    show.basis("simulated", study_text.basis(study))

    def load(case: Case, title: str) -> None:
        state.step_to(state.stand_in(changed(case.scenario, ("title",), title)))
        form.update(view="compare")
        show.notify(f"Loaded the {title.lower()}. Undo, in the sidebar, brings back the market you had.")

    families = {name: trial for name, trial in (("Nearby", study.nearby), ("Unrelated", study.unrelated)) if trial}
    for column, (family, trial) in zip(st.columns(2, gap="medium"), families.items(), strict=False):
        with column:
            show.chart(check_pictures.outcome_shares(trial, family), family.lower())
            st.text(study_text.driver(trial))
            with st.container(horizontal=True):
                for end, case in (("worst", trial.worst), ("best", trial.best)):
                    if case:
                        title, name = f"{end.capitalize()} {family.lower()} case", f"load_{end}_{family.lower()}"
                        widgets.once(show.escape(f"Load the {end} ({signed(case.change)})"), name, load, case, title)
    show.chart(check_pictures.assumptions(page.comparison, checks.variants), "assumptions")
    show.caption(study_text.assumed(inquiry.after, checks.variants))
    if fold := widgets.fold("Every market's change", "spread_fold"):
        with fold:
            show.chart(check_pictures.spread(study), "spread")
