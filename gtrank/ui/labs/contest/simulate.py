"""Which strategy pays, and what randomness does to the variety of texts."""

from typing import cast

import streamlit as st

from gtrank.basics.wording import counted
from gtrank.labs.contest import simulate
from gtrank.labs.contest.report import charts
from gtrank.labs.contest.report import scene as scenes
from gtrank.report.drawing.words import percent
from gtrank.report.parts import Sentence
from gtrank.ui import show, work
from gtrank.ui.dragging import declare
from gtrank.ui.labs.contest.controls import RANDOM_RULE_NAMES, RANKER_NAMES, Page, seats

_QUICK_TEXTS = 20_000  # contests x rounds x authors
_STEP = 0.1


def view(page: Page) -> None:
    form, rules = page.form, page.settings.simulation
    with page.controls.container(key="simulation_rules"):
        form.slider(scenes.SLIDER, "Randomness", _STEP, format="%.2f", term="randomness")
        form.choice("simulation.ranker", "Ranker", RANKER_NAMES, term="hidden_ranker")
        form.toggle("simulation.give_up", "Authors give up when an edit fails", term="give_up")
        with show.extras("Authors", "authors"):
            seats(page, "simulation.authors", "Author", 2, 5)
        with show.extras("More settings", "simulation"):
            form.choice("simulation.dial", "Kind of randomness", RANDOM_RULE_NAMES, term="randomness")
            form.slider("simulation.rounds", "Rounds", 1)
            sizes = {size: f"{size:,}" for size in sorted({120, 400, 1000, rules.contests})}
            form.choice("simulation.contests", "Contests", sizes, term="interval")
            form.seed("simulation.seed")
    with page.results:
        simulation = work.on_request(
            "Running the contests",
            rules,
            lambda progress: simulate(progress, **rules.model_dump()),
            is_quick=rules.contests * rules.rounds * len(rules.authors) <= _QUICK_TEXTS,
            note="This takes a few seconds.",
        )
    if simulation is None:
        page.answer(f"Press Start to run {rules.contests:,} contests at each level of randomness.")
        return
    levels, level = scenes.Levels(rules, simulation), simulation.at(page.settings.randomness).randomness
    declare.slider(scenes.SLIDER, page.settings.randomness, (0.0, 1.0, _STEP), levels, scenes.SLIDER)
    declare.steady("simulation_rules", "lab_status", "basis")
    scene = declare.scene(scenes.simulated, (simulation, simulation.at(level)))
    basis = (
        f"{rules.contests:,} contests of {counted(rules.rounds, 'round')} a level, seed {rules.seed}. Shading "
        f"shows 95% intervals. Texts start with {percent(simulation.starting_likeness)} of their words in common."
    )
    page.answer(cast(Sentence, scene["answer"]).text)
    with page.results:
        show.parts(scene, "figures")
        with st.container(key="basis"):
            show.basis("simulated", basis)
    page.charts(**charts.simulated(simulation, level))
