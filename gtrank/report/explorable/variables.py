"""The numbers and choices that a reader of an interactive page may set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar

from gtrank.analysis.market.solution import Solution
from gtrank.basics.arrays import thinned
from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.wording import listed
from gtrank.report.explorable.frames import Control, Explorable, Setting, worked_out
from gtrank.report.parts import Scene
from gtrank.report.scenes.results import Results
from gtrank.solvers.budget import Progress

State = TypeVar("State")
STEPS = {1: 100, 2: 20}  # by the number of sliders


@dataclass(frozen=True)
class Variable(Generic[State]):
    """One of `values`, which is `value` at first. `write` makes a value's text, and `apply` puts it into a state."""

    label: str
    value: Any
    values: Sequence[Any]
    write: Callable[[Any], str]
    apply: Callable[[State, Any], State]
    is_slider: bool = True

    def in_steps(self, steps: int) -> Self:
        """With at most so many steps between the same ends, and with its own value wherever that lies."""
        kept = {self.value, *thinned(self.values, steps)}
        return replace(self, values=sorted(kept, reverse=self.values[0] > self.values[-1]))

    @property
    def control(self) -> Control:
        return Control(self.label, tuple(map(self.write, self.values)), self.values.index(self.value), self.is_slider)


def sliders_named(
    names: Sequence[str], known: Mapping[str, Variable[State]], steps: int | None
) -> dict[str, Variable[State]]:
    """With no names, the first that is known."""
    names = list(dict.fromkeys(names)) or [next(iter(known))]
    if len(names) not in STEPS:
        raise InputError(f"A page has one slider or two, not {len(names)}.")
    for name in names:
        if name not in known:
            kinds = {key.partition(":")[0]: key for key in reversed(list(known))}
            examples = listed(map(quoted, reversed(kinds.values())), len(kinds))
            raise InputError(
                f"This view has no slider {quoted(name)}{nearest(name, known)}. It has sliders such as {examples}."
            )
    return {name: known[name].in_steps(steps or STEPS[len(names)]) for name in names}


def explored(
    state: State,
    variables: Sequence[Variable[State]],
    scene: Callable[[State, Results], tuple[Scene, Solution | None]],
    progress: Progress,
) -> Explorable:
    known: dict[Any, Any] = {}

    def at(setting: Setting, check: Progress) -> tuple[Scene, Solution | None]:
        moved = state
        for variable, position in zip(variables, setting, strict=True):
            moved = variable.apply(moved, variable.values[position])
        return scene(moved, Results.here(check, known))

    return worked_out([variable.control for variable in variables], at, progress)
