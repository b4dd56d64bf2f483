"""Learning curves for every kind of user."""

from functools import partial

from gtrank.basics.estimates import estimate
from gtrank.labs.clicks.report import charts, sentences
from gtrank.report.drawing.words import with_margin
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


def draw(page: common.Page) -> None:
    with page.controls:
        common.user_choice(page)
        common.exploration_slider(page)
        with show.extras("More settings", "learner"):
            starts = {"zero": "Nothing (a random order)", "production": "The old ranker"}
            page.form.choice("start", "Start from", starts, "radio", term="production")
            common.learner_controls(page)
    data, plan, user = common.data_in_use(page), page.settings.learning_plan(), page.settings.user
    with page.results:
        if not common.may_simulate(page, data, [plan]):
            return
        outcomes = common.simulate(data, plan)
        final, lists = sentences.against_production(outcomes[user])
        same = "before, on the same queries"
        figures = [
            page.figure("Learned ranker (nDCG@10)", final.figure, "quality", change=final.note("before")),
            page.figure("What users saw meanwhile", lists.figure, "shown", change=lists.note(same)),
            page.figure("Old ranker (production)", with_margin(estimate(final.before)), "production"),
        ]
        sentence = sentences.learning_answer(outcomes[user], user)
        common.present(page, data, sentence, figures, (plan, user), partial(charts.learning_chart, outcomes, user))
