"""The three tactics of the sidebar. Those that are on are the scenario's; the others wait here, with their edits."""

from collections.abc import Collection, Sequence
from typing import Annotated, Self

from pydantic import Field

from gtrank.basics.errors import Checked, InputError, quoted
from gtrank.files.settings import Settings
from gtrank.model.faults import MOST_PUBLISHERS, MOST_TACTICS
from gtrank.model.identity import Shift
from gtrank.model.scenario import AS_USUAL, Scenario, Share, Tactic
from gtrank.model.tactics import CUT_CORNERS, READY_MADE


class Entry(Checked):
    """`barred` are the publishers who may not use it. One that `is_wanted` comes on with the tactics as a whole."""

    tactic: Tactic
    place: int = Field(0, ge=0, lt=MOST_TACTICS)
    barred: tuple[Annotated[int, Field(ge=0)], ...] = Field((), max_length=MOST_PUBLISHERS)
    is_wanted: bool = False

    def following(self, shift: Shift) -> Self:
        barred = sorted(now for old in self.barred if (now := shift.publisher(old)) is not None)
        return self.model_copy(update={"barred": tuple(barred)})


class Spares(Settings):
    """Ready-made ones make up for missing `entries`. `detection` waits here while every tactic is off."""

    entries: tuple[Entry, ...] = Field((), max_length=MOST_TACTICS)
    detection: Share = 0.0

    def following(self, old: Scenario, new: Scenario) -> Self:
        if not any(entry.barred for entry in self.entries):
            return self
        return self.model_copy(update={"entries": tuple(entry.following(Shift(old, new)) for entry in self.entries)})


def _ready_made(scenario: Scenario) -> tuple[Entry, ...]:
    """Enough to make three, least like the scenario's own. Cutting corners waits, as it saves nothing without costs."""

    def kind(tactic: Tactic) -> tuple[bool, bool]:
        return tactic.appeal > 0, tactic.appeal <= 0 < tactic.quality

    names, kinds = {tactic.name.casefold() for tactic in scenario.tactics}, set(map(kind, scenario.tactics))
    free = sorted(
        (tactic for tactic in READY_MADE if tactic.name.casefold() not in names), key=lambda t: kind(t) in kinds
    )
    return tuple(
        Entry(tactic=tactic, place=place, is_wanted=not scenario.tactics and tactic != CUT_CORNERS)
        for place, tactic in enumerate(READY_MADE)
        if tactic in free[: MOST_TACTICS - len(names)]
    )


def _in_use(scenario: Scenario) -> list[Entry]:
    ways = [scenario.ways(publisher) for publisher in scenario.publishers]
    return [
        Entry(tactic=tactic, barred=tuple(i for i, own in enumerate(ways) if tactic not in own), is_wanted=True)
        for tactic in scenario.tactics
    ]


def entries(scenario: Scenario, spares: Spares) -> list[Entry]:
    """All of them, on or off, each at its place."""
    found = _in_use(scenario)
    for entry in (*spares.entries, *_ready_made(scenario)):
        if len(found) < MOST_TACTICS and entry.tactic.name not in (other.tactic.name for other in found):
            found.insert(entry.place, entry)
    return [entry.model_copy(update={"place": place}) for place, entry in enumerate(found)]


def _using(scenario: Scenario, on: Sequence[Entry], detection: float) -> Scenario:
    data = scenario.to_dict()
    data |= {"tactics": [dict(entry.tactic) for entry in on], "detection": detection}
    for i, publisher in enumerate(data["publishers"]):
        names = [entry.tactic.name for entry in on if i not in entry.barred]
        publisher["tactics"] = names if len(names) < len(on) else None
    return Scenario.from_dict(data)


def _split(
    scenario: Scenario, every: Sequence[Entry], on: Collection[int], detection: float
) -> tuple[Scenario, Spares]:
    new = _using(scenario, [entry for entry in every if entry.place in on], detection if on else 0.0)
    off = [entry for entry in every if entry.place not in on]
    kept = tuple(entry.model_copy(update={"is_wanted": entry.is_wanted and not on}) for entry in off)
    return new, Spares(entries=() if kept == _ready_made(new) else kept, detection=0.0 if on else detection)


def switched(scenario: Scenario, spares: Spares, on: Collection[int]) -> tuple[Scenario, Spares]:
    """With the tactics at these places on, and no others."""
    try:
        return _split(scenario, entries(scenario, spares), on, scenario.detection or spares.detection)
    except InputError as error:
        raise InputError(f"The tactics stay as they were. {error}") from None


def edited(scenario: Scenario, spares: Spares, changed: Entry) -> tuple[Scenario, Spares]:
    """With `changed` in its place, whether that is on or off."""
    every, name = entries(scenario, spares), changed.tactic.name
    on = [entry.place for entry in every if entry.tactic in scenario.tactics]
    others = (AS_USUAL, *(entry.tactic for entry in every if entry.place != changed.place))
    if any(tactic.name.casefold() == name.casefold() for tactic in others):
        raise InputError(f"Another tactic is called {quoted(name)}; give this one a name of its own.")
    every[changed.place] = changed
    return _split(scenario, every, on, scenario.detection or spares.detection)


def with_tactics_of(old: Scenario, new: Scenario) -> Scenario:
    """An edit that says nothing of tactics, as the grid's, with those of `old`, open to the same publishers."""
    shift = Shift(old, new)
    return _using(new, [entry.following(shift) for entry in _in_use(old)], old.detection)
