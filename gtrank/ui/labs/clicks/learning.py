"""Learning curves for every kind of user."""

import streamlit as st

from gtrank.basics.estimates import Estimate, estimate
from gtrank.content.glossary import tip
from gtrank.labs.clicks import charts, sentences
from gtrank.ui import show
from gtrank.ui.labs.clicks import common

METHOD = """
**Learner.** Dueling bandit gradient descent (Yue and Joachims, 2009). A document with features $x$ scores $w \\cdot x$.
On each query the ranker draws a unit vector $u$ and interleaves its list with that of the candidate $w + \\delta u$.
If the candidate gets more clicks, $w$ moves by $\\alpha u$. The usual settings are $\\delta = 1$, $\\alpha = 0.01$ and
$w = 0$ at the start. The learner sees clicks, never grades.

**Users** read from the top, click with a chance set by the grade, and may stop only after a click. The perfect,
navigational and informational users are those of Schuth, Oosterhuis, Whiteson and de Rijke (2016). The misleading user
is ours: it has the navigational click chances in reverse, and never stops.

**Quality** is nDCG@10, with gain $2^{grade} - 1$, and 0 for a query with nothing relevant. The learned ranker is scored
on queries that it did not learn from. The lists shown are the interleaved ones; each point is the mean since the point
before. The old (production) ranker sorts by the one feature that does best on the training queries.

**Runs.** Each repeat splits the queries into five folds, and holds each out once. Intervals are Student's, over the
repeats. They cover the luck of the simulation on this data, not how other data or real users would behave.
"""


def draw(form: common.ClickForm) -> None:
    settings, answer = form.value, st.container()
    controls, results = st.columns(common.COLUMNS, gap="medium")
    with controls:
        common.user_choice(form)
        common.exploration_slider(form)
        with show.extras("More settings", "learner"):
            starts = {"zero": "Nothing (a random order)", "production": "The old ranker"}
            form.choice("start", "Start from", starts, "radio", help=tip("clicks.production"))
            common.learner_controls(form)
        common.data_controls()
    with results:
        (outcomes,) = common.simulate([settings.learning_plan()])
        result = outcomes[settings.user]
        final, shown = sentences.against_production(result)
        with answer:
            show.answer(sentences.learning_answer(result, settings.user))
        show.figures(
            [
                _figure("Learned ranker (nDCG@10)", result.final, final, "quality"),
                _figure("What users saw meanwhile", result.experience, shown, "shown"),
                show.Figure(
                    "Old ranker (production)",
                    sentences.with_margin(estimate(result.production)),
                    tip("clicks.production"),
                    sentences.served_note(result),
                ),
            ]
        )
        common.simulated_basis(settings)
        left, right = st.columns(2)
        with left:
            show.chart(charts.learning_chart(outcomes, settings.user, shown=False), "learned")
        with right:
            show.chart(charts.learning_chart(outcomes, settings.user, shown=True), "shown")
    show.method(METHOD)


def _figure(label: str, value: Estimate, change: Estimate, term: str) -> show.Figure:
    note = sentences.change_note(change, "the old ranker")
    return show.Figure(label, sentences.with_margin(value), tip(f"clicks.{term}"), note)
