"""Which strategy pays, and what randomness does to the variety of texts."""

from gtrank.labs.contest import simulate
from gtrank.labs.contest.analysis import MEASURES
from gtrank.labs.contest.report import charts, sentences
from gtrank.labs.contest.rivals import STRATEGIES
from gtrank.labs.contest.simulation import Simulation
from gtrank.report.drawing.words import counted, difference, percent, signed, whole
from gtrank.ui import show, work
from gtrank.ui.labs.contest.parts import DIAL_NAMES, RANKER_NAMES, Page, seats

_QUICK_TEXTS = 20_000  # contests x rounds x authors


def view(page: Page) -> None:
    form, rules = page.form, page.settings.simulation
    with page.controls:
        form.slider("randomness", "Randomness", 0.1, format="%.2f", term="randomness")
        form.choice("simulation.ranker", "Ranker", RANKER_NAMES, term="hidden_ranker")
        form.toggle("simulation.give_up", "Authors give up when an edit fails", term="give_up")
        with show.extras("Authors", "authors"):
            seats(page, "simulation.authors", "Author", 2, 5)
        with show.extras("More settings", "simulation"):
            form.choice("simulation.dial", "Kind of randomness", DIAL_NAMES, term="randomness")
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
    outcome = simulation.at(page.settings.randomness)
    best, wins = next(iter(outcome.wins.items()))
    label, interval = f"Rounds won by one {STRATEGIES[best].author.lower()}", f"95% interval: {wins.span('.0%')}"
    figures = [page.figure(label, whole(wins.mean), "strategies", change=interval)]
    figures += [_variety(page, simulation, outcome.randomness, name) for name in ("likeness", "unique_lost")]
    basis = (
        f"{rules.contests:,} contests of {counted(rules.rounds, 'round')} a level, seed {rules.seed}. Shading "
        f"shows 95% intervals. Texts start with {percent(simulation.starting_likeness)} of their words in common."
    )
    sentence = sentences.about_simulation(simulation, outcome.randomness)
    page.present(sentence, figures, {"simulated": basis}, **charts.simulated(simulation, outcome.randomness))


def _variety(page: Page, simulation: Simulation, randomness: float, name: str) -> show.Figure:
    plain, now = (getattr(simulation.at(level), name).mean for level in (0, randomness))
    is_clear = getattr(simulation.at(randomness), f"{name}_change").direction
    moved = f"{signed(difference(plain, now))} with randomness" if is_clear else "No clear change"
    return page.figure(MEASURES[name].label, percent(now), name, change=moved if randomness else None, good="down")
