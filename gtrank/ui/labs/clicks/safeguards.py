"""The three safeguards: what each costs in learning and saves in harm."""

from functools import partial

import streamlit as st

from gtrank.files.csv_export import to_csv
from gtrank.labs.clicks.report import charts, sentences
from gtrank.labs.clicks.safeguards import LABELLED_QUERIES, SAMPLE_PAIRS, wins_needed
from gtrank.labs.clicks.settings import SAFEGUARDS
from gtrank.ui import show, widgets
from gtrank.ui.labs.clicks import common

_TERMS = ("quality", "shown") * 2
METHOD = f"""
Schuth (2014) proposed these three safeguards in words. The formulas are ours. The learner, users and measures are
those of the Learning view, and every run starts from the old ranker.

**Stay close (rank-correlation bound).** The experiment $\\delta$ shrinks until Kendall's tau between the current ranker
and the candidate is at least the minimum, on {SAMPLE_PAIRS} pairs of documents from sample queries. The step after a
win is held to the same minimum. This limits each step, not the drift over many steps.

**Wait for proof (confidence gate).** One candidate stays until a fixed number of comparisons have had a winner. It is
accepted on a one-sided sign test at 5%: 9 wins of 10, or 15 of 20. The step is no larger for it, so learning is slow.

**Check and roll back (quality monitor).** At fixed intervals the ranker is scored on up to {LABELLED_QUERIES} graded
training queries. When it is too far under its best score so far, the best ranker is restored. Only this safeguard
uses grades, so only it can tell that the clicks mislead.

Runs with and without a safeguard share their folds, queries and luck. Changes are taken repeat by repeat, with
Student's 95% interval.
"""


def draw(page: common.Page) -> None:
    with page.controls:
        _controls(page)
    data, settings, chosen = common.data_in_use(page), page.settings, page.settings.switched_on
    plans = {names: settings.guarded_plan(names) for names in [(), *((name,) for name in SAFEGUARDS), chosen]}
    with page.results:
        if not common.may_simulate(page, data, list(plans.values())):
            return
        free, guarded = common.simulate(data, plans[()]), common.simulate(data, plans[chosen])
        figures = [
            page.figure(label, change.figure, term, change=change.note("unguarded") if chosen else None)
            for (label, change), term in zip(sentences.effects(guarded, free).items(), _TERMS, strict=True)
        ]
        sentence = sentences.safeguards_answer(guarded, free, settings.honest_user, chosen)
        make = partial(charts.guarded_chart, guarded, free, any_on=bool(chosen))
        common.present(page, data, sentence, figures, plans[chosen], make)
        if fold := widgets.fold("Compare the three: what each costs, and what it saves", "effects_fold"):
            with fold:
                each = {names: common.simulate(data, plan) for names, plan in plans.items() if names}
                text, numbers = charts.effect_table(each, free)
                st.caption("Minus is a cost; plus is a gain, or harm saved.")
                st.table(text, hide_index=True, border="horizontal")
                show.download("Numbers as CSV", lambda: to_csv(numbers), "effects.csv", "csv_effects", type="tertiary")


def _controls(page: common.Page) -> None:
    form, comparisons = page.form, page.settings.gate_comparisons
    sliders = {
        "bound": ("correlation_floor", "Least agreement (Kendall's tau)", 0.02),
        "gate": ("gate_comparisons", f"Comparisons (must win {wins_needed(comparisons)} of {comparisons})", 1),
        "monitor": ("monitor_tolerance", "Fall in quality allowed", 0.01),
    }
    for name, label in SAFEGUARDS.items():
        with st.container(border=True, gap="xsmall"):
            form.toggle(name, f"**{label}**", term=name)
            form.slider(*sliders[name])  # it shapes its row of the table even while the safeguard is off
    with show.extras("More settings", "learner"):
        honest = {user: name for user, name in common.USER_NAMES.items() if user != "misleading"}
        form.choice("honest_user", "Honest users", honest, term="cascade")
        form.slider("monitor_every", "Queries between checks", 10, term="monitor")
        common.exploration_slider(page)
        common.learner_controls(page)
