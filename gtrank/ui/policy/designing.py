"""The best ranker for a market, under floors."""

import streamlit as st

from gtrank.analysis.market.curves import is_quick
from gtrank.analysis.policy.design import Design, Floors, Scan, design, scan_all
from gtrank.analysis.policy.study import usual_plan
from gtrank.content.glossary import tip
from gtrank.files.market_views import PolicyView
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Ranking, Scenario
from gtrank.report.drawing.words import setting
from gtrank.report.policy import policy_charts, policy_pictures, policy_text
from gtrank.ui import results, show, state, widgets
from gtrank.ui.form import Form
from gtrank.ui.market import Market

_FLOORS = {"consistency": "Consistency", "robustness": "Robustness", "fairness": "Fairness"}


def floors(settings: PolicyView) -> Floors:
    return Floors(settings.consistency, settings.robustness, settings.fairness)


def _scanned(scenario: Scenario) -> tuple[Scan, ...] | None:
    key = results.market_of(scenario)
    return results.on_request(
        "Trying every ranker at every level", key, scenario, lambda progress: scan_all(key, progress)
    )


def advised(scenario: Scenario, settings: PolicyView) -> Design | None:
    scans = _scanned(scenario)
    return design(scans, floors(settings)) if scans else None


def check_advice(scenario: Scenario, found: Design, settings: PolicyView) -> None:
    """Advice is tuned to these very inputs, so say at once how it fares on nearby ones."""
    if not found.advice or found.advice.ranking.is_prp:
        return
    if not is_quick(scenario):
        st.caption("This advice is tuned to these very inputs. Test it under “Does it hold up?” before you quote it.")
        return
    plan = usual_plan(scenario.under(found.advice.ranking), Ranking(), settings.uncertainty, settings.seed)
    if checked := results.studied(plan):
        show.basis("simulated", policy_text.advice_check(checked))


def view(market: Market, form: Form[PolicyView]) -> None:
    scenario = market.scenario
    for column, (field, label) in zip(st.columns(3, gap="medium"), _FLOORS.items(), strict=True):
        with column:
            hint = f"{tip('exposure_gap' if field == 'fairness' else field)} {tip('floors')}"
            hint = "Fairness is 100% minus this: " * (field == "fairness") + hint
            form.slider(field, f"{label} at least", 0.01, help=hint, format="percent")
    scans = _scanned(scenario)
    if scans is None:
        market.answer("Press Start to try every ranker at every level of randomness.")
        return
    found = design(scans, floors(form.value))
    market.answer(policy_text.advice(found))
    with st.container(horizontal=True, vertical_alignment="center"):
        if found.advice:
            ranking = found.advice.ranking
            write = state.writer("ranker")
            widgets.button(f"Use {setting(ranking)}", "use_advice", write, ranking.model_dump(), type="primary")
        note = f"Each setting is judged by its worst pure equilibrium. {policy_text.margin(found)}"
        show.basis("bound" if found.unsettled else "exact", note)
    caution = st.container()
    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(policy_charts.welfare_curves(scans, found), "welfare_curves")
    with right:
        show.chart(policy_charts.frontier_chart(scans, found, form.value.against), "frontier")
        form.choice("against", "Trade welfare against", _FLOORS, "segments")
    st.subheader("Where publishers switch", anchor=False)
    lead = found.advice.ranking.name if found.advice else scenario.ranker.name
    for scan in sorted((scan for scan in scans if RANKERS[scan.ranker].is_dial), key=lambda scan: scan.ranker != lead):
        with st.expander(RANKERS[scan.ranker].label, scan.ranker == lead):
            show.chart(policy_pictures.switches(scenario, scan), f"switches_{scan.ranker}")
            show.caption(policy_text.scan_note(scan))
    with caution:
        check_advice(scenario, found, form.value)
