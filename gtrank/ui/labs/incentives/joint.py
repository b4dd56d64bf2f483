"""Diners who affect one another."""

from gtrank.labs.incentives.report import joint as report
from gtrank.labs.incentives.settings import FIRST, SECOND
from gtrank.report.drawing.words import amount
from gtrank.ui import show, widgets, work
from gtrank.ui.labs.incentives import controls

STORY = (
    "Each evening a couple and a coach party choose at the same time, and sharing a restaurant spoils it a little. "
    f"The app advises each in private. “Coach at {SECOND}” leaves the couple at {FIRST}, and the other way round."
)
METHOD = r"""
Each restaurant's true score is its poor or its good one, with equal chances. A group gets that score, less the cost of
crowding if both come, less the coach party's extra cost at the second restaurant. Welfare is the two groups' sum.

The app knows a signal $s$ of the true scores and advises the joint choice $a$ with chance $x_{s,a}$. Each group hears
only its own part. For each group, each advice and each alternative, obeying must be worth at least 0 on average. Such
advice is a Bayes correlated equilibrium, and the best one is found by a linear programme.

A joint choice can be tried under a signal when some obeyed advice gives it a positive chance. The app tries all of
those, learns what they pay, and starts the next stage with a finer signal. The chart shows the largest overall chance
that each joint choice can have, one choice at a time, so its columns need not add up to 100%. Other advice may tie with
the best advice shown.

"Scores public" is the best the groups can do when both know the true scores from the start.

Source: Mansour, Slivkins, Syrgkanis and Wu, *Bayesian Exploration: Incentivizing Exploration in Bayesian Games* (2016).
The example is gtrank's own.
"""


def draw(page: controls.Page) -> None:
    form, settings = page.form, page.settings
    with page.controls:
        controls.scores(page, "values", "poor or good score", apart=0)
        with show.extras("Costs of crowding", "crowding"):
            form.slider("first_crowding", f"Sharing {FIRST}", 0.5, format="%.1f", term="crowding")
            form.slider("second_crowding", f"Sharing {SECOND}", 0.5, format="%.1f", term="crowding")
            form.slider("handicap", f"Coach party at {SECOND}", 0.5, format="%.1f", term="handicap")
    result = work.result("Finding obeyed advice", settings.crowding.tobytes(), lambda _: settings.joint())
    figures = [
        page.figure("Welfare: first advice", result.stages[0].welfare, "obedient_welfare"),
        page.figure("Welfare: after exploring", result.stages[-1].welfare, "obedient_welfare"),
        page.figure("Welfare: scores public", result.published, "published"),
        page.figure("Welfare: forced", result.forced, "planner"),
    ]
    chart = report.stages_chart(result, settings)
    page.present(report.sentence(result), figures, {"exact": "Solved as linear programmes."}, stages=chart)
    names = {n: f"Stage {n}: {amount(stage.welfare)}" for n, stage in enumerate(result.stages, 1)}
    form.include("the stage shown", "stage")
    shown, tip = min(settings.stage, len(names)), form.tip("explorable")
    label = "The best obeyed advice for each pair of true scores. Pick a stage; its welfare is beside it."
    with page.results:
        widgets.choice(label, "stage_shown", shown, lambda n: form.update(stage=n), names, "segments", help=tip)
        show.table(report.policy_table(result.stages[shown - 1], settings), "best_advice")
