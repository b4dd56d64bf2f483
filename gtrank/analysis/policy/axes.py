"""What a curve, a map or a design can vary: each lever, and the two rules that are chosen from a list."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from gtrank.analysis.market.ranges import WelfareRange
from gtrank.analysis.policy.worst import Detail, worst_along, worst_of
from gtrank.model import levers
from gtrank.model.edits import changed
from gtrank.model.levers import POSITIONS, RANDOMNESS, Lever
from gtrank.model.payoffs import REWARDS
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Ranking, Scenario
from gtrank.solvers.budget import Progress, part_of

MILD = Ranking(name="softmax", randomness=0.2)


@dataclass(frozen=True)
class Menu:
    """A rule that is one of `options`. As an axis, its value is the option's place."""

    key: Literal["ranker", "reward"]

    @property
    def options(self) -> tuple[str, ...]:
        return tuple(RANKERS if self.key == "ranker" else REWARDS)

    def value(self, scenario: Scenario) -> float:
        return self.options.index(scenario.ranker.name if self.key == "ranker" else scenario.reward)

    def apply(self, scenario: Scenario, value: float) -> Scenario:
        option = self.options[round(value)]
        return scenario.with_ranker(option) if self.key == "ranker" else changed(scenario, ("reward",), option)


Axis = Lever | Menu
RANKER, REWARD = Menu("ranker"), Menu("reward")


def axes(scenario: Scenario) -> dict[str, Axis]:
    """By key, with the boosts last."""
    every = levers.levers(scenario).values()
    ordered: list[Axis] = [RANKER, *(lever for lever in every if lever.publisher is None), REWARD, *every]
    return {axis.key: axis for axis in ordered}


def is_continuous(axis: Axis) -> bool:
    return isinstance(axis, Lever) and axis.step < 1


def levels(axis: Axis, steps: int) -> list[float]:
    """Its range in equal steps, or every value that it can take. A boost's levels always include 0."""
    if isinstance(axis, Menu):
        return list(map(float, range(len(axis.options))))
    steps = round(axis.high - axis.low) if axis.step == 1 else steps + steps % 2 * (axis.low < 0)
    return [round(axis.low + (axis.high - axis.low) * step / steps, 3) + 0.0 for step in range(steps + 1)]


def at_rest(scenario: Scenario, *varied: Axis) -> Scenario:
    """The same wherever the `varied` stand, so that one result serves while their sliders move.

    The PRP has no dial, so where randomness varies it gives way to softmax, which is the PRP at 0.
    """
    if RANDOMNESS in varied and scenario.ranker.name == "prp":
        scenario = scenario.with_ranker(MILD.name)
    for axis in varied:
        # A list that is cut short forgets its weights.
        scenario = scenario if axis == POSITIONS else axis.apply(scenario, levels(axis, 1)[0])
    return scenario


def solved_at(
    scenario: Scenario, axis: Axis, values: Sequence[float], effort: float, detail: Detail, progress: Progress
) -> list[WelfareRange]:
    if axis == RANDOMNESS:
        return worst_along(scenario, values, effort, detail, progress)
    each = 1 / len(values)
    return [
        worst_of(axis.apply(scenario, value), effort, detail, part_of(progress, place * each, each))
        for place, value in enumerate(values)
    ]
