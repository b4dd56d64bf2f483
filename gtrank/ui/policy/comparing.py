"""Two rankers on one market, or every one."""

from dataclasses import replace

import streamlit as st

from gtrank.analysis.market.compare import Comparison, compare
from gtrank.analysis.market.curves import is_quick
from gtrank.analysis.policy.assessment import proposal
from gtrank.files.market_views import PolicyView
from gtrank.model.rankers import RANKERS
from gtrank.report.drawing.words import setting
from gtrank.report.market import change_text
from gtrank.report.market.measures import HEADLINE, Baseline
from gtrank.report.policy import policy_pictures, policy_text
from gtrank.ui import show, state, widgets
from gtrank.ui.form import Form
from gtrank.ui.market import RANKER_NAMES, Market, alike_at_zero, basis, key_figures, solution_under
from gtrank.ui.policy import designing


def comparison(market: Market, settings: PolicyView) -> Comparison:
    return compare(solution_under(market, settings.baseline), market.solution)


def baseline_controls(form: Form[PolicyView]) -> None:
    baseline = form.value.baseline

    def write(field: str) -> widgets.Write:
        return lambda value: form.update(baseline=form.value.baseline.model_dump() | {field: value})

    with show.extras("Compare against another ranker", "baseline"):
        left, right = st.columns(2, gap="medium")
        with left:
            widgets.choice("Baseline", "baseline", baseline.name, write("name"), RANKER_NAMES)
        with right:
            fixed = not RANKERS[baseline.name].is_dial
            value = baseline.randomness
            widgets.slider(
                "Its randomness", "baseline_randomness", value, write("randomness"), 0.0, 1.0, 0.01, disabled=fixed
            )


def offer_a_rival(market: Market, settings: PolicyView) -> None:
    """For when the two rankers are the same rule."""
    st.caption("Move the randomness slider or choose another ranker, to have something to compare.")
    if market.scenario.ranker.is_prp:
        rival = proposal(
            market.scenario, designing.advised(market.scenario, settings) if is_quick(market.scenario) else None
        )
        widgets.button(f"Try {setting(rival)}", "try_rival", state.writer("ranker"), rival.model_dump(), type="primary")


def view(market: Market, form: Form[PolicyView]) -> None:
    found, scenario = comparison(market, form.value), market.scenario
    market.answer(policy_text.finding(found))
    if policy_text.is_vacuous(found):
        offer_a_rival(market, form.value)
    key_figures(found.policy, found.policy.worst, HEADLINE, Baseline.of(found.baseline))
    if found.effect and not policy_text.is_vacuous(found):
        st.container(key="change").text(change_text.of_comparison(found))
    if found.exact:
        show.basis(
            "exact", " ".join(["Each ranker is judged by its worst equilibrium.", *policy_text.qualifications(found)])
        )
    else:
        basis(replace(market, outcome=found.policy.worst), note=" ".join(policy_text.qualifications(found)))
    if found.effect:
        pictures, order = policy_pictures.of_comparison(found), ("waterfall", "measures", "publishers", "readers")
        for column, key in zip([*st.columns(2, gap="medium"), *st.columns(2, gap="medium")], order, strict=True):
            with column:
                show.chart(pictures[key], key)
    baseline_controls(form)
    st.subheader("Every ranker", anchor=False)
    solutions = [solution_under(market, scenario.with_ranker(ranker).ranker) for ranker in RANKERS]
    show.chart(policy_pictures.league(solutions), "league")
    alike_at_zero(scenario)
    show.chart(policy_pictures.league_shifts([compare(found.baseline, other) for other in solutions]), "league_shifts")
