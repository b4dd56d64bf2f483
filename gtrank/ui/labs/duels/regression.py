"""Best-response regression: the line that beats least squares, on simulated, bundled or uploaded points."""

from gtrank.basics.estimates import wilson
from gtrank.labs.duels.regression import MOST_EXACT_POINTS
from gtrank.labs.duels.report import regression as report
from gtrank.labs.duels.samples import Sample
from gtrank.labs.duels.settings import DuelSettings
from gtrank.report.drawing.words import percent
from gtrank.report.parts import Kind
from gtrank.ui import show, widgets, work
from gtrank.ui.lab import Page
from gtrank.ui.labs.duels import points

_EXACT = "The exact solver is working"
METHOD = r"""
Two forecasters each publish a line. Each point is a customer, who picks the one that is strictly closer.
**Least squares** has the smallest mean squared error on the training points. **The challenger** sees that line, and
picks the one that wins the most training points.

To win a point, the challenger must step away from least squares toward it, and a small enough step always wins.
So the task is to separate the points above least squares from those below with one straight cut. We then take the
longest step that passes none of the points won. It is often tiny, so the chart also shows it magnified.

- **The fast solver** tries every cut when there is one input, which is exact. With more, it is a local search.
- **The exact solver** is a mixed-integer program with a time limit. It covers every cut that clears the points it wins
  by a margin of 0.0001, on standardised inputs. If time runs out it gives a range, which depends on the computer.
- **Held-out points** play no part in fitting either line. A lead is unlikely to be chance when the 95% Wilson
  interval of the held-out score lies above half.

Simulated points follow $y = 2 + 0.8x + 1.5e$, where the noise $e$ has mean 0, variance 1 and the skew you set.
Outliers lie 5 to 9 higher. Customers notice any difference, however small, and least squares does not answer back.

The game is from Ben-Porat and Tennenholtz, *Best Response Regression* (2017). The diabetes data is from Efron, Hastie,
Johnstone and Tibshirani, *Least Angle Regression* (2004), as bundled with scikit-learn.
"""


def draw(page: Page[DuelSettings]) -> None:
    page.form.include("the exact solver", "seconds", "exact_for")
    page.form.include("Seed", "seed")
    with page.controls:
        sample = points.choose(page)
        if sample is None:
            page.answer("Upload a table with one row for each point, to see whether a line beats least squares.")
            return
        with show.extras("Time limit and seed", "regression"):
            page.form.slider("seconds", "Time limit of the exact solver, in seconds", 1)
            page.form.seed()
        match = _solve(page, sample)
        show.basis("exact" if match.duel.proven_best else "bound", report.solver_note(match.duel))
    with page.results:
        _results(page, match)


def _solve(page: Page[DuelSettings], sample: Sample) -> report.Match:
    """The exact solver's match if it was asked for on these very points, and otherwise the fast one's."""
    seconds, exact = page.settings.seconds, None
    mark, button = report.fingerprint(sample, seconds), f"Run the exact solver (up to {seconds} s)"
    key = mark, sample.input_names, sample.target_name, sample.rows_left_out

    def ask() -> None:
        page.form.update(exact_for=mark)
        work.request((_EXACT, key))

    if sample.training > MOST_EXACT_POINTS:
        show.caption(f"The exact solver takes at most {MOST_EXACT_POINTS:,} training points.")
    elif page.settings.exact_for != mark:
        widgets.button(button, "run_exact", ask, help=page.form.tip("exact_solver"))
    else:
        note = "This link was made with the exact solver. Until you run it, the fast solver's line is shown."
        exact = work.on_request(_EXACT, key, lambda done: report.play(sample, seconds, done), button=button, note=note)
    return exact or work.result("Fitting the lines", key, lambda _: report.play(sample))


def _results(page: Page[DuelSettings], match: report.Match) -> None:
    training, held_out, simulated = match.duel.training, match.held_out, page.settings.source == "simulated"
    figures = [
        page.figure("Training points the challenger wins", percent(training.score), "challenger"),
        page.figure("New points it wins (held out)", percent(held_out.score), "held_out"),
        page.figure("Its extra squared error, training", report.error_change(training), "squared_error"),
    ]
    (low, high), left_out = wilson(held_out.wins, held_out.points), match.sample.rows_left_out
    basis = (
        f"Seed {page.settings.seed}. The held-out score is from {held_out.points:,} points; its 95% interval is "
        f"{percent(low)} to {percent(high)}."
        + (f" Rows left out for a missing value: {left_out:,}." if left_out else "")
    )
    chart = report.scatter_chart(match, simulated)
    kind: Kind = "simulated" if simulated else "measured"
    page.present(report.sentence(match), figures, {kind: basis}, regression_duel=chart)
    if note := report.magnification_note(match):
        show.caption(note)
    scores = report.scores_table(match)
    as_the_figures = {**scores, "Won": [percent(share) for share in scores["Won"]]}
    show.table(as_the_figures, "regression_scores", {"Squared error": "%.6g"}, scores)
    with show.extras("The two lines' coefficients", "coefficients"):
        show.table(report.lines_table(match), "regression_lines", {"Least squares": "%.8g", "Challenger": "%.8g"})
