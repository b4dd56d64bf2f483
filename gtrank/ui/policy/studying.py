"""Does it hold up?"""

import streamlit as st

from gtrank.analysis.policy.study import Case, usual_plan
from gtrank.content.glossary import tip
from gtrank.files.market_views import PolicyView
from gtrank.model.edits import changed
from gtrank.report.drawing.words import signed
from gtrank.report.policy import policy_pictures, policy_text
from gtrank.ui import results, show, state, widgets
from gtrank.ui.form import Form
from gtrank.ui.market import Market
from gtrank.ui.policy import comparing


def controls(form: Form[PolicyView]) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        form.slider(
            "uncertainty", "How far off might your numbers be?", 0.01, help=tip("uncertainty"), format="percent"
        )
    with right:
        form.seed(width=160)


def view(market: Market, form: Form[PolicyView]) -> None:
    scenario, settings = market.scenario, form.value
    controls(form)
    comparison = comparing.comparison(market, settings)
    if policy_text.is_vacuous(comparison):
        market.answer(policy_text.finding(comparison))
        comparing.offer_a_rival(market, settings)
        comparing.baseline_controls(form)
        return
    plan = usual_plan(scenario, settings.baseline, settings.uncertainty, settings.seed)
    found = results.studied(plan)
    if found is None:
        market.answer(f"Press Start to repeat the comparison on {2 * plan.markets} other markets.")
        return
    market.answer(f"{policy_text.steadiness(comparison, found)} {policy_text.holds_up(found)}".strip())
    show.basis("simulated", policy_text.study_basis(found))

    def load(case: Case, title: str) -> None:
        state.start_from(changed(case.scenario, ("title",), title))
        form.update(view="compare")
        show.notify(f"Loaded the {title.lower()}. Undo, in the sidebar, brings your own market back.")

    families = {"Nearby": found.nearby, "Unrelated": found.unrelated}
    for column, (family, trial) in zip(st.columns(2, gap="medium"), families.items(), strict=True):
        with column:
            show.chart(policy_pictures.outcome_shares(trial, family), family.lower())
            st.text(policy_text.driver(trial))
            with st.container(horizontal=True):
                for end, case in (("worst", trial.worst), ("best", trial.best)):
                    if case:
                        title, key = f"{end.capitalize()} {family.lower()} case", f"load_{end}_{family.lower()}"
                        widgets.once(show.escape(f"Load the {end} ({signed(case.change)})"), key, load, case, title)
    comparing.baseline_controls(form)
