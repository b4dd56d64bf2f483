"""The sliders that describe the search, shared by the views."""

from gtrank.labs.dialogue import jaguar, planner
from gtrank.labs.dialogue.settings import DialogueSettings
from gtrank.ui import lab, show, work

Page = lab.Page[DialogueSettings]
RESTART = {"replies": ()}  # after a change, the replies so far are answers to other cards


def sliders(page: Page, folded: bool = False) -> None:
    """With `folded`, all but the first are in a fold."""

    def slider(field: str, label: str, step: float, **options: object) -> None:
        page.form.slider(field, label, step, term=field, also=RESTART, **options)

    with page.controls:
        slider("car_share", "Searchers who mean the car", 0.01, format="percent")
        rest = show.extras("More settings", "search") if folded else page.controls
    with rest:
        slider("question_cost", "Cost of a question", 0.05, high=page.settings.most_cost)
        slider("accuracy", "Accuracy of an answer", 0.01, format="percent")
        slider("screen", "Results on a screen", 1)
        slider("senses", "Senses of “jaguar”", 1)
    if page.settings.view == "play" or page.form.changes():
        page.form.include("the search that you are playing", *RESTART)


def plan(settings: DialogueSettings) -> planner.Plan:
    senses = jaguar.chances(settings.car_share, settings.senses)
    cards = settings.question_cost, settings.accuracy, settings.screen
    key = settings.car_share, settings.senses, cards
    return work.result("Planning the search", key, lambda _: planner.plan(senses, *cards))
