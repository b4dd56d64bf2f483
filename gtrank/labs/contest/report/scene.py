"""The writing contest's simulation, at one level of randomness."""

from dataclasses import dataclass, field

from gtrank.content.glossary import tip
from gtrank.labs.contest.analysis import MEASURES
from gtrank.labs.contest.report import sentences
from gtrank.labs.contest.rivals import STRATEGIES
from gtrank.labs.contest.settings import SimulationRules
from gtrank.labs.contest.simulation import Outcome, Simulation
from gtrank.report.drawing.words import difference, percent, signed, whole
from gtrank.report.parts import Figure, Marks, Scene, Sentence
from gtrank.report.scenes.results import Results

SLIDER = "randomness"
Level = tuple[Simulation, Outcome]


@dataclass(frozen=True)
class Levels:
    """A simulation has run every level, and its rules decide it."""

    rules: SimulationRules
    simulation: Simulation = field(compare=False)

    def at(self, value: float, results: Results) -> Level:
        return self.simulation, self.simulation.at(value)


def simulated(at: Level) -> Scene:
    simulation, outcome = at
    best, wins = next(iter(outcome.wins.items()))
    label, interval = f"Rounds won by one {STRATEGIES[best].author.lower()}", f"95% interval: {wins.span('.0%')}"
    figures = [Figure(label, whole(wins.mean), tip("contest.strategies"), interval)]
    figures += [_variety(simulation.at(0), outcome, name) for name in ("likeness", "unique_lost")]
    scene: Scene = {"answer": Sentence(sentences.about_simulation(simulation, outcome.randomness)), "figures": figures}
    return scene | dict.fromkeys(("wins", "simulated_variety"), Marks([], [], SLIDER, outcome.randomness))


def _variety(plain: Outcome, outcome: Outcome, name: str) -> Figure:
    before, now = (getattr(level, name).mean for level in (plain, outcome))
    is_clear = getattr(outcome, f"{name}_change").direction
    moved = f"{signed(difference(before, now))} with randomness" if is_clear else "No clear change"
    change = moved if outcome.randomness else None
    return Figure(MEASURES[name].label, percent(now), tip(f"contest.{name}"), change, "down")
