"""What the views share: the data in use, its simulations, and the learner's controls."""

from collections.abc import Callable, Hashable, Sequence

from gtrank.files.letor import MOST_BYTES
from gtrank.labs.clicks import dataset
from gtrank.labs.clicks.learning import LearningPlan, Outcomes, learn
from gtrank.labs.clicks.report.sentences import describe
from gtrank.labs.clicks.settings import ClickSettings
from gtrank.labs.clicks.users import USERS
from gtrank.report.drawing.chart import Chart
from gtrank.report.parts import Figure
from gtrank.ui import lab, show, work
from gtrank.ui.upload import Upload, Uploader

Page = lab.Page[ClickSettings]
Data = Upload[dataset.Dataset]
USER_NAMES = {user: user.capitalize() for user in USERS}
_FILES = Uploader("clicks", "letor", dataset.read_files, MOST_BYTES, dataset.merged_files)
_SIMULATING, _QUICK_SECONDS = "Simulating users", 3


def data_in_use(page: Page) -> Data:
    """Draws the uploader under the other controls."""
    page.form.include_files(_FILES)
    with page.top:
        uploaded = _FILES.current("the generated data is shown")
    with page.controls, _FILES.fold():
        _FILES.draw("A LETOR file, with its group sizes if it has no query ids", help=page.form.tip("letor"))
        show.download("Example file", dataset.sample_file, "generated-letor.txt", "sample", type="tertiary")
    return uploaded or Upload((), "", dataset.generated_dataset())


def may_simulate(page: Page, data: Data, plans: Sequence[LearningPlan]) -> bool:
    """Whether what is left to simulate is quick, or has been asked for."""
    left = [plan for plan in set(plans) if not work.is_known(_SIMULATING, (data.digest, plan))]
    seconds = sum(plan.seconds(data.content) for plan in left)
    note = f"{describe(data.content)} This takes roughly {seconds:,.0f} seconds."
    if seconds <= _QUICK_SECONDS or work.may_start((data.digest, *plans), button="Simulate", note=note):
        return True
    page.answer("These settings need a longer simulation. Press Simulate to start it.")
    return False


def simulate(data: Data, plan: LearningPlan) -> Outcomes:
    return work.result(
        _SIMULATING, (data.digest, plan), lambda progress: learn(data.content, progress=progress, **plan.model_dump())
    )


def present(
    page: Page, data: Data, sentence: str, figures: Sequence[Figure], key: Hashable, make: Callable[[bool], Chart]
) -> None:
    """A simulation's answer, with the charts of the learned ranker and (`make(True)`) of the lists shown."""
    runs, view = f"{page.settings.repeats * dataset.FOLDS} runs, seed {page.settings.seed}", page.settings.view
    basis = f"{runs}; bands and ± are 95% intervals. {describe(data.content)}"
    learned, shown = work.result("Drawing the curves", (data.digest, key), lambda _: (make(False), make(True)))
    page.present(sentence, figures, {"simulated": basis}, **{f"{view}_learned": learned, f"{view}_shown": shown})


def user_choice(page: Page) -> None:
    habits = [cascade.habit for cascade in USERS.values()]
    page.form.choice("user", "Kind of user", USER_NAMES, "radio", captions=habits, term="cascade")


def exploration_slider(page: Page) -> None:
    page.form.slider("exploration", "Size of each experiment", 0.1, format="%.1f", term="exploration")


def learner_controls(page: Page) -> None:
    page.form.slider("learning_rate", "Step after a win", 0.002, format="%.3f", term="learning_rate")
    page.form.slider("queries", "Queries", 200, term="queries")
    page.form.slider("repeats", "Repeats, of five runs each", 1, term="repeats")
    page.form.seed()
