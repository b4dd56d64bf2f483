"""A step's market and its one control, from the names in the lesson's file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from gtrank.analysis.market.outcome import moves
from gtrank.basics.arrays import Profile, thinned
from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.content.lesson_files import Control, Step
from gtrank.model import levers
from gtrank.model.documents import choice_names, split
from gtrank.model.edits import changed, with_tactics
from gtrank.model.faults import MOST_CHOICES
from gtrank.model.identity import Path
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario, Tactic
from gtrank.model.tactics import READY_MADE
from gtrank.report.drawing import words
from gtrank.report.market.inputs import lever_name, lever_value


@dataclass(frozen=True)
class Adjustment:
    """A step's control: the slider of a `lever`, or a choice among `names`, whose value is a position."""

    label: str
    start: float
    goal: float
    lever: levers.Lever | None = None
    names: tuple[str, ...] = ()
    values: tuple[str | int, ...] = ()  # what each name stands for
    path: Path = ()  # the scenario's key that a choice sets,
    mover: int | None = None  # or the publisher whose choice it sets,
    tactic: Tactic | None = None  # or the tactic that is missing at 0

    def holds(self, value: float) -> bool:
        return self.lever.low <= value <= self.lever.high if self.lever else value in range(len(self.names))

    def settings(self, most: int | None = None) -> tuple[float, ...]:
        """Its values in order. A slider has at `most` so many steps, and its start and goal wherever they lie."""
        if not self.lever:
            return tuple(range(len(self.names)))
        every = levers.steps(self.lever.low, self.lever.high, self.lever.step)
        return tuple(sorted({self.start, self.goal, *(thinned(every, most) if most else every)}))

    def text(self, value: float) -> str:
        return lever_value(self.lever, value) if self.lever else self.names[int(value)]

    def applied(self, scenario: Scenario, arrangement: Profile | None, value: float) -> tuple[Scenario, Profile | None]:
        if self.tactic:
            return with_tactics(scenario, [way for way in scenario.tactics if value or way != self.tactic]), None
        if self.lever:
            return self.lever.apply(scenario, value), arrangement
        meant = self.values[int(value)]
        if self.mover is not None and arrangement:
            return scenario, (*arrangement[: self.mover], int(meant), *arrangement[self.mover + 1 :])
        return changed(scenario, self.path, meant), arrangement


def position(names: Sequence[str], name: object, noun: str) -> int:
    if name in names:
        return names.index(name)
    if not names:
        raise InputError(f"The {noun} {quoted(name)} is not known, since the step's market has none.")
    if len(names) > MOST_CHOICES + 1:
        raise InputError(f'The {noun} {quoted(name)} is not known; give its topics in order, with " + " between them.')
    known = listed(map(quoted, islice(names, MOST_CHOICES + 1)))
    raise InputError(f"The {noun} {quoted(name)} is not one of {known}{nearest(name, names)}.")


def market_of(step: Step, market: Scenario) -> Scenario:
    """The market under the rules that the step names."""
    data = market.with_ranker(step.ranker, step.randomness).to_dict()
    data |= step.model_dump(include={"reward", "attention", "detection"}, exclude_none=True)
    data["answer"] = market.answer.model_dump() | step.answer.model_dump(exclude_none=True)
    for key, given in (("boost", step.boost), ("cost", step.cost)):
        for name, value in given:
            data["publishers"][position(market.publisher_names, name, "publisher")][key] = value
    tactics = _tactics(step, market)
    data["tactics"] = [tactic.model_dump() for tactic in tactics]
    for publisher in (publisher for publisher in data["publishers"] if "tactics" in publisher):
        publisher["tactics"] = [tactic.name for tactic in tactics if tactic.name in publisher["tactics"]]
    return Scenario.from_dict(data)


def _tactics(step: Step, market: Scenario) -> list[Tactic]:
    """Those that the step and its control name. A name is one of the market's own, or else a ready-made one."""
    known = {tactic.name: tactic for tactic in (*READY_MADE, *market.tactics)}
    names = [tactic.name for tactic in market.tactics] if step.tactics is None else [*step.tactics]
    if step.control.kind == "tactic" and step.control.goal not in names:
        names.append(str(step.control.goal))
    for name in names:
        position(list(known), name, "tactic")
    return [known[name] for name in names]


def arrangement_of(step: Step, scenario: Scenario) -> Profile | None:
    if step.arrangement and len(step.arrangement) != len(scenario.publishers):
        raise InputError(f"The arrangement needs one choice for each of the {len(scenario.publishers)} publishers.")
    pairs = zip(choice_names(scenario), step.arrangement, strict=False)
    return tuple(position(names, choice, "choice") for names, choice in pairs) or None


def adjustment_of(control: Control, scenario: Scenario, arrangement: Profile | None) -> Adjustment:
    found = _adjustment(control, scenario, arrangement)
    return replace(found, label=control.label or found.label, names=control.names or found.names)


def _adjustment(control: Control, scenario: Scenario, arrangement: Profile | None) -> Adjustment:
    kind = control.kind
    if kind in ("ranker", "reward"):
        labels = {name: r.label for name, r in RANKERS.items()} if kind == "ranker" else words.REWARDS
        ends = (scenario.ranker.name if kind == "ranker" else scenario.reward, str(control.goal))
        position(list(labels), control.goal, kind)
        path = ("ranker", "name") if kind == "ranker" else ("reward",)
        return Adjustment(kind.capitalize(), 0, 1, names=tuple(labels[end] for end in ends), path=path, values=ends)
    if kind == "choice":
        return _choice(control, scenario, arrangement)
    if kind == "tactic":
        if arrangement:
            raise InputError('A step with a tactic control takes no "arrangement", since the choices change.')
        tactic = next(tactic for tactic in scenario.tactics if tactic.name == control.goal)
        return Adjustment(f"The tactic {quoted(tactic.name)}", 0, 1, names=("Not possible", "Possible"), tactic=tactic)
    goal = float(control.goal)
    if kind == "positions" and goal != round(goal):
        raise InputError(f"The goal of a positions control must be a whole number, not {goal:g}.")
    lever = _lever(control, scenario, goal)
    start = lever.value(scenario)
    lever = lever if min(start, goal) < 0 else replace(lever, low=max(lever.low, 0.0))
    return Adjustment(lever_name(lever, scenario), start, goal, lever)


def _lever(control: Control, scenario: Scenario, goal: float) -> levers.Lever:
    match control.kind:
        case "demand":
            topic = position(scenario.topic_names, control.topic, "topic")
            return levers.demand(topic, *words.round_scale(1.5 * max(goal, *(t.demand for t in scenario.topics))))
        case "quality":
            who, topic = _who(control, scenario), position(scenario.topic_names, control.topic, "topic")
            if scenario.publishers[who].quality is None:
                raise InputError(f"{quoted(control.publisher)} has a catalogue, and so no quality to control.")
            return levers.quality(who, topic)
        case "cost":
            return _cost(control, scenario, goal)
        case "boost":
            return levers.boost(_who(control, scenario))
    return (levers.levers(scenario) | {"detection": levers.DETECTION, "focus": levers.FOCUS})[control.kind]


def _who(control: Control, scenario: Scenario) -> int:
    if not control.publisher:
        raise InputError(f'A {control.kind} control needs a "publisher".')
    return position(scenario.publisher_names, control.publisher, "publisher")


def _choice(control: Control, scenario: Scenario, arrangement: Profile | None) -> Adjustment:
    """Where choices are too many to list, it offers the goal and those one topic away from the start.

    Where the goal is the same page with another tactic, it offers only the ways of making that page.
    """
    who = _who(control, scenario)
    if arrangement is None:
        raise InputError('A step with a choice control needs an "arrangement".')
    names = choice_names(scenario)[who]
    goal = position(names, control.goal, "choice")
    menu = tuple(sorted({goal, *moves(scenario, arrangement)[who].offers}))
    if (
        goal != arrangement[who]
        and (page := split(scenario, who, goal)[0]) == split(scenario, who, arrangement[who])[0]
    ):
        menu = tuple(choice for choice in menu if split(scenario, who, choice)[0] == page)
    label, shown = f"{isolated(control.publisher)} offers", tuple(isolated(names[choice]) for choice in menu)
    return Adjustment(label, menu.index(arrangement[who]), menu.index(goal), names=shown, values=menu, mover=who)


def _cost(control: Control, scenario: Scenario, goal: float) -> levers.Lever:
    """Its one cost, or its cost on one topic when it has one for each."""
    who, topic, name = _who(control, scenario), None, quoted(control.publisher)
    if isinstance(cost := scenario.publishers[who].cost, tuple):
        if not control.topic:
            raise InputError(f'{name} has a cost for each topic, so the control needs a "topic".')
        topic = position(scenario.topic_names, control.topic, "topic")
        cost = cost[topic]
    elif control.topic:
        raise InputError(f'{name} has one cost for every topic, so the control takes no "topic".')
    return levers.cost(who, topic, *words.round_scale(1.5 * max(cost, goal) or 0.1))
