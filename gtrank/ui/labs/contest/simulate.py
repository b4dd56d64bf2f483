"""Which strategy pays, and what randomness does to the variety of texts."""

import streamlit as st

from gtrank.basics.estimates import Estimate
from gtrank.labs.contest import charts, sentences, simulate
from gtrank.labs.contest.rivals import STRATEGIES
from gtrank.labs.contest.simulation import Simulation
from gtrank.ui import show, widgets
from gtrank.ui.labs.contest import parts


def view(form: parts.Page) -> None:
    rules = parts.Rules(form, "simulation")
    sentence = st.container()
    controls, results = st.columns(parts.COLUMNS, gap="medium")
    with controls:
        form.slider("randomness", "Randomness", 0.1, format="%.2f", help=parts.help_for("randomness"))
        rules.choice("ranker", "Ranker", parts.RANKER_NAMES, "hidden_ranker")
        label = "Authors give up when an edit fails"
        widgets.toggle(label, *rules.tie("give_up"), help=parts.help_for("give_up"))
        with show.extras("Authors", "authors"):
            rules.seats("authors", "Author", 2, 5)
        with show.extras("More settings", "simulation"):
            rules.common()
            sizes = {size: f"{size:,}" for size in sorted({120, 400, 1000, rules.get("contests")})}
            rules.choice("contests", "Contests", sizes, "interval")
    with results:
        simulation = _simulation(form)
        outcome = simulation.at(form.value.randomness)
        with sentence:
            show.answer(sentences.about_simulation(simulation, outcome.randomness))
        best, wins = next(iter(outcome.wins.items()))
        show.figures(
            [
                show.Figure(
                    f"Rounds won by one {STRATEGIES[best].author.lower()}",
                    f"{wins.mean:.0%}",
                    parts.help_for("strategies"),
                    f"95% interval: {wins.span('.0%')}",
                ),
                _variety("Words in common", "likeness", outcome.likeness, outcome.likeness_change),
                _variety("Unique information lost", "unique_lost", outcome.unique_lost, outcome.unique_lost_change),
            ]
        )
        chosen = simulation.rules
        show.basis(
            "simulated",
            f"{chosen.contests:,} contests of {sentences.count(chosen.rounds, 'round')} at each level, seed "
            f"{chosen.seed}. Shading shows 95% intervals. Texts start with {simulation.starting_likeness:.0%} of "
            "their words in common.",
        )
        parts.side_by_side(charts.simulated(simulation, outcome.randomness), ("wins", "simulated_variety"))


def _simulation(form: parts.Page) -> Simulation:
    """The visitor's last simulation serves until a rule changes; it already holds every level of randomness."""
    last: Simulation | None = st.session_state.get("_contest_simulation")
    if last is None or last.rules != form.value.simulation:
        with show.progress("Running the contests") as report:
            last = st.session_state["_contest_simulation"] = simulate(report, **form.value.simulation.model_dump())
    return last


def _variety(label: str, term: str, level: Estimate, change: Estimate) -> show.Figure:
    moved = f"{100 * change.mean:+.1f} points with randomness" if change.direction else "No clear change"
    return show.Figure(label, f"{level.mean:.0%}", parts.help_for(term), moved if change.mean else None, "down")
