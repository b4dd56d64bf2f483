"""Exposure: each publisher's traffic against its fair share."""

import streamlit as st

from gtrank.analysis.market import play
from gtrank.analysis.market.attention import rota
from gtrank.analysis.market.outcome import is_profile, outcome_of
from gtrank.analysis.market.traffic import traffic
from gtrank.basics.user_text import isolated
from gtrank.content.glossary import term, tip
from gtrank.files.market_views import ExposureView
from gtrank.model.rankers import RANKERS
from gtrank.model.tolerances import TIE
from gtrank.report.drawing.names import topic_labels
from gtrank.report.drawing.words import difference, percent, setting, signed
from gtrank.report.market import dynamics, fairness, market_pictures, market_text
from gtrank.report.market.measures import Baseline
from gtrank.ui import results, shell, show, widgets
from gtrank.ui.market import (
    alike_at_zero,
    basis,
    explain_change,
    key_figures,
    lever_figures,
    method,
    open_market,
    prp_solution,
)
from gtrank.ui.pickers import arrangement_picker, finder

form = shell.open_page("exposure", ExposureView)
market = open_market("Does each publisher get its fair share of traffic?")
scenario, settings, outcome = market.scenario, form.value, market.arrangement()


def shares_view() -> None:
    own = is_profile(scenario, settings.arrangement) and settings.arrangement != outcome.profile
    single = outcome_of(scenario, settings.arrangement) if own else outcome
    overall = single if own else market.outcome or single
    market.answer("In your arrangement: " * own + market_text.fairness(scenario, overall))
    baseline = prp_solution(market)
    key_figures(market.solution, overall, ("exposure_gap", "welfare"), Baseline.of(baseline))
    lever_figures(scenario, overall)
    if own:
        widgets.button("Back to what happens", "try_shown", lambda: form.update(arrangement=()))
    else:
        explain_change(market, baseline)
        basis(market, baseline)
    found = finder(scenario, None if overall.strategies else overall)
    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(market_pictures.exposure_bars(scenario, overall, found), "exposure")
    with right:
        topic = form.pick(
            "topic", "How fair shares are worked out on", topic_labels(scenario), help=tip("shapley_value")
        )
        show.chart(market_pictures.shapley_bands(scenario, single.profile, topic), "bands")
    show.chart(market_pictures.exposure_by_topic(scenario, single.profile, found), "by_topic")
    if market.stand_in and not own:
        show.caption(f"The bands and the table are for one arrangement. {market.stand_in}.")
    with show.extras("Try any arrangement", "arrangement"):
        arrangement_picker(scenario, "arrangement", (), single.profile, lambda p: form.update(arrangement=p))


def checks_view() -> None:
    audits = [results.audited(scenario.with_ranker(name)) for name in RANKERS]
    market.answer(fairness.verdict(audits))
    show.chart(fairness.checklist(audits), "checks")
    if any(None in own.holds.values() for own in audits):
        show.basis("bound", "This market is too large to check in full. A question mark means no failure was found.")
    else:
        show.basis("exact", "Every combination of pages on every topic was checked, under your other rules.")
    show.caption(f"{tip('requirements')} {fairness.scope(scenario)}".strip())
    alike_at_zero(scenario)
    for own in audits:
        if examples := fairness.counter_examples(own):
            name = own.scenario.ranker.name
            with st.expander(
                show.escape(f"Where {setting(own.scenario.ranker)} falls short"), name == scenario.ranker.name
            ):
                for requirement, example in examples:
                    st.markdown(f"✗ **{show.escape(requirement)}.** {show.escape(example)}")


def potential_view() -> None:
    fair = play.with_potential(scenario)
    show.caption(f"{fairness.potential_scope(scenario)} Where each one starts:")
    start = arrangement_picker(fair, "start", settings.start, play.first_instinct(fair), lambda p: form.update(start=p))
    run = results.played(fair, start, "best_response")
    market.answer(fairness.settling(run))
    show.basis("exact", tip("potential"))
    show.chart(dynamics.potential_chart(run), "potential")
    shown, typed = (dynamics.account(run, write) | {"Potential": run.potential} for write in (isolated, str))
    show.table(shown, "account", {"Welfare": "percent", "Potential": "%.3f"}, typed)


def attention_view() -> None:
    columns = st.columns(3, gap="medium")
    with columns[0]:
        form.slider("floor", term("quality_floor").name, 0.01, help=tip("quality_floor"))
    with columns[1]:
        topic = form.pick("topic", "Topic", topic_labels(scenario))
    with columns[2]:
        form.slider("queries", "Searches", 5)
    relevance, name = traffic(scenario, outcome.profile).relevance[:, topic].tolist(), topic_labels(scenario)[topic]
    if max(relevance) <= TIE:
        market.answer(
            f"No page covers {name} in this arrangement, so there is no attention to share. Try another topic."
        )
        return
    turns, leaders = (rota(relevance, floor, settings.queries) for floor in (settings.floor, 1.0))
    market.answer(fairness.turn_taking(name, turns, leaders))
    figures = (
        (term("consistency").name, tip("consistency"), turns.consistency, leaders.consistency),
        ("Quality shown, against the best page", tip("quality_floor"), turns.quality, leaders.quality),
    )
    show.figures(
        [
            show.Figure(label, percent(a), hint, f"{signed(difference(b, a))} from best first")
            for label, hint, a, b in figures
        ]
    )
    show.basis("exact", f"{tip('attention')} {fairness.rota_scope(scenario)}")
    found = finder(scenario)
    left, right = st.columns(2, gap="medium")
    with left:
        show.chart(fairness.unfairness_chart(turns, leaders), "unfairness")
    with right:
        show.chart(fairness.attention_bars(scenario, turns, found), "attention")


VIEWS = {
    "shares": ("Fair shares", shares_view),
    "checks": ("Fairness checks", checks_view),
    "potential": ("Why Shapley settles", potential_view),
    "attention": ("Taking turns", attention_view),
}
form.views({key: name for key, (name, _) in VIEWS.items()})
VIEWS[settings.view][1]()
method(
    "exposure", "shapley_value", "exposure_gap", "requirements", "potential", "dynamics", "attention", "quality_floor"
)
