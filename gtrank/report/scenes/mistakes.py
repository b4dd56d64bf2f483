"""The view "With mistakes", and the same at any noise or any level of one lever."""

from dataclasses import dataclass, field, replace

from gtrank.analysis.market.mistakes import DICE, NOISES, Branch, nearest_noise
from gtrank.model.scenario import Scenario
from gtrank.report.market import chances
from gtrank.report.market import mistakes as report
from gtrank.report.parts import Scene, Sentence
from gtrank.report.scenes.results import Results, market_of
from gtrank.report.scenes.solved import Along, Solved

EVERY_NOISE = (DICE, *NOISES)


def compared(scenario: Scenario) -> list[Scenario]:
    """The market, and then the same under best result first if that is another ranker."""
    return [scenario] if scenario.ranker.is_prp else [scenario, market_of(scenario)]


@dataclass(frozen=True)
class Erring(Solved):
    """`prp_branch` is empty under the PRP itself. Unless it `has_curves`, the branches hold dice and this noise."""

    noise: float
    has_curves: bool
    branch: Branch
    prp_branch: Branch = field(default_factory=dict)

    @staticmethod
    def at(solved: Solved, noise: float, has_curves: bool = True) -> "Erring":
        noise = nearest_noise(noise)
        noises = EVERY_NOISE if has_curves else (DICE, noise)
        branches = (solved.results.branch(scenario, noises) for scenario in compared(solved.scenario))
        known = solved.scenario, solved.solution, solved.outcome, solved.results
        return Erring(*known, noise, has_curves, *branches, effort=solved.effort)


@dataclass(frozen=True)
class AlongNoise:
    """Its slider's values are places in NOISES. The branches that the page has `known` hold every one."""

    scenario: Scenario
    effort: float
    known: Erring = field(compare=False)

    def at(self, value: float, results: Results) -> Erring:
        return replace(self.known, noise=NOISES[round(value)], results=results)


@dataclass(frozen=True)
class AlongLever(Along):
    """The curves wait for the release, since a whole branch at every step would take too long."""

    noise: float

    def at(self, value: float, results: Results) -> Erring:
        return Erring.at(super().at(value, results), self.noise, has_curves=False)


def mistakes(at: Erring, found: tuple[int, ...] = ()) -> Scene:
    scenario, solution, noise, branch = at.scenario, at.solution, at.noise, at.branch
    scene: Scene = dict.fromkeys(("figures", "basis", "chances", "tactic_chances"))
    if point := branch.get(noise):
        scene = {
            "answer": Sentence(report.sentence(solution, noise, point)),
            "figures": report.figures(solution, noise, branch, at.prp_branch),
            "basis": report.basis(solution, noise in at.prp_branch),
            "chances": chances.by_topic(scenario, point, found),
            "tactic_chances": chances.by_tactic(scenario, point, found),
        }
    else:
        scene["answer"] = Sentence(report.not_reached(scenario, noise, branch))
    scene["noise_meaning"] = report.meaning(noise)
    if at.has_curves:
        is_begun = NOISES[0] in branch
        scene["along_noise"] = report.satisfaction(solution, noise, branch, at.prp_branch) if is_begun else None
        scene["final_choices"] = report.final_choices(scenario, noise, branch, found) if is_begun else None
    return scene
