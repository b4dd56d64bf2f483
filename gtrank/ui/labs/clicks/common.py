"""What the views share: the data in use, remembered simulations, and the learner's controls."""

from functools import lru_cache

import streamlit as st

from gtrank.content.glossary import tip
from gtrank.errors import InputError
from gtrank.files.letor import MOST_BYTES
from gtrank.files.text import MEGABYTE
from gtrank.labs.clicks.dataset import FOLDS, Dataset, generated_dataset, read_dataset, sample_file
from gtrank.labs.clicks.effects import Outcomes
from gtrank.labs.clicks.learning import Plan, learn
from gtrank.labs.clicks.sentences import describe
from gtrank.labs.clicks.settings import ClickSettings
from gtrank.labs.clicks.users import USERS
from gtrank.ui import show
from gtrank.ui.form import Form

ClickForm = Form[ClickSettings]
COLUMNS = (1, 3.2)
USER_NAMES = {user: user.capitalize() for user in USERS}
_DATA, _FAULT, _ROUND = "_clicks_data", "_clicks_fault", "_clicks_round"


def dataset() -> Dataset:
    data: Dataset = st.session_state.get(_DATA) or generated_dataset()
    return data


@lru_cache(maxsize=256)
def _remembered(digest: str, plan: Plan) -> list[Outcomes]:
    """A place for one result. Streamlit's cache cannot draw a progress bar, and this one keeps no upload alive."""
    return []


def simulate(plans: list[Plan]) -> list[Outcomes]:
    """Each plan's result on the data in use, under one progress bar."""
    data = dataset()
    places = {plan: _remembered(data.digest, plan) for plan in plans}
    missing = [plan for plan, place in places.items() if not place]
    with show.progress("Simulating users") as report:
        for index, plan in enumerate(missing):

            def advance(done: float, before: int = index) -> None:
                report((before + done) / len(missing))

            places[plan].append(learn(data, progress=advance, **plan.model_dump()))
    return [places[plan][0] for plan in plans]


def simulated_basis(settings: ClickSettings) -> None:
    show.basis(
        "simulated",
        f"{settings.repeats * FOLDS} runs, seed {settings.seed}; bands and ± are 95% intervals. {data_note()}",
    )


def data_note() -> str:
    return f"On {describe(dataset())}." + " A share link opens on the generated data." * (_DATA in st.session_state)


def user_choice(form: ClickForm) -> None:
    habits = [cascade.habit for cascade in USERS.values()]
    form.choice("user", "Kind of user", USER_NAMES, "radio", captions=habits, help=tip("clicks.cascade"))


def exploration_slider(form: ClickForm) -> None:
    form.slider("exploration", "Size of each experiment", 0.1, format="%.1f", help=tip("clicks.exploration"))


def queries_slider(form: ClickForm) -> None:
    form.slider("queries", "Queries", 200, help=tip("clicks.queries"))


def seed_input(form: ClickForm) -> None:
    form.seed()


def learner_controls(form: ClickForm) -> None:
    form.slider("learning_rate", "Step after a win", 0.002, format="%.3f", help=tip("clicks.learning_rate"))
    queries_slider(form)
    form.slider("repeats", "Repeats, of five runs each", 1, help=tip("clicks.repeats"))
    seed_input(form)


def data_controls() -> None:
    """The uploads. They are read when they change, so the data outlives these widgets and a later bad file."""
    state = st.session_state
    keys = [f"{name}_{state.get(_ROUND, 0)}" for name in ("letor", "groups")]

    def read() -> None:
        state.pop(_FAULT, None)
        file, groups = (state.get(key) for key in keys)
        if file is not None:
            sizes = (groups.getvalue(), groups.name) if groups else (None, "")
            try:
                state[_DATA] = read_dataset(file.getvalue(), file.name, *sizes)
            except InputError as error:
                state[_FAULT] = str(error)

    def forget() -> None:
        del state[_DATA]
        state.pop(_FAULT, None)
        state[_ROUND] = state.get(_ROUND, 0) + 1  # new keys empty the uploaders

    with show.extras("Use your own data", "data"):
        st.file_uploader("LETOR or SVMlight file", key=keys[0], on_change=read, help=tip("clicks.letor"))
        if _FAULT in state and state.get(keys[0]):
            show.problem(state[_FAULT])
        st.file_uploader("Group sizes, if it has no query ids", key=keys[1], on_change=read, help=tip("clicks.groups"))
        show.caption(
            f"Up to {MOST_BYTES // MEGABYTE} MB. Files do not travel in a share link. In use: {dataset().name}."
        )
        if _DATA in state:
            st.button("Back to generated data", key="forget", on_click=forget)
        show.download("Example file", sample_file, "generated-letor.txt", "sample", type="tertiary")
