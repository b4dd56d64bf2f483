"""The settings of the pages that share the scenario, as their links hold them."""

import re
import zlib
from typing import Annotated, Literal, Self

from pydantic import Field

from gtrank.analysis.market.change import is_same_market
from gtrank.analysis.market.mistakes import NOISES
from gtrank.analysis.market.play import Kind
from gtrank.basics.errors import InputError, quoted
from gtrank.files.settings import Settings
from gtrank.model.documents import choice_names
from gtrank.model.faults import MOST_CHOICES, MOST_PUBLISHERS
from gtrank.model.identity import Shift
from gtrank.model.measures import EDIT, Measure
from gtrank.model.scenario import Scenario

# A position in one of the scenario's lists. A page falls back to the first entry when the list is shorter.
Position = Annotated[int, Field(ge=0, le=1_000_000)]
Choice = Annotated[int, Field(ge=0, lt=2**63)]  # a page may cover any set of the topics, each in any way
Arrangement = Annotated[tuple[Choice, ...], Field(max_length=MOST_PUBLISHERS)]
Seed = Annotated[int, Field(ge=0, le=9999)]
MOST_ROUNDS = 40
MOST_RECORDS = 12
MOST_ANSWERED = 60
LONGEST_LABEL = 250
Label = Annotated[str, Field(max_length=LONGEST_LABEL)]
Hands = Annotated[
    tuple[Annotated[tuple[Position, ...], Field(max_length=MOST_CHOICES)], ...], Field(max_length=MOST_PUBLISHERS)
]


class Positions(Settings):
    """Settings that point into the scenario's lists, and must follow their entries when the lists change."""

    def following(self, shift: Shift) -> Self:
        return self if shift.is_still else self.model_copy(update=self._moved(shift))

    def _moved(self, shift: Shift) -> dict[str, object]:
        raise NotImplementedError


def _arrangements(shift: Shift, **profiles: tuple[int, ...]) -> dict[str, object]:
    return {field: shift.profile(profile) or () for field, profile in profiles.items()}


class MarketView(Settings):
    measure: Measure = "welfare"


class EquilibriaView(Positions):
    view: Literal["groups", "moves", "mixed", "mistakes", "dynamics"] = "groups"
    page: Position = 0
    arrangement: Arrangement = ()
    mover: Position = 0
    start: Arrangement = ()
    rule: Kind = "best_response"
    seed: Seed = 0
    noise: float = Field(0.05, ge=NOISES[-1], le=NOISES[0])

    def _moved(self, shift: Shift) -> dict[str, object]:
        mover = shift.publisher(self.mover) or 0
        return _arrangements(shift, arrangement=self.arrangement, start=self.start) | {"mover": mover}


class RobustnessView(Settings):
    edit: float = Field(EDIT, ge=0.01, le=0.5)


class ExposureView(Positions):
    view: Literal["shares", "checks", "potential", "attention"] = "shares"
    topic: Position = 0
    arrangement: Arrangement = ()
    start: Arrangement = ()
    floor: float = Field(0.5, ge=0, le=1)
    queries: int = Field(50, ge=5, le=200)

    def _moved(self, shift: Shift) -> dict[str, object]:
        topic = shift.topic(self.topic) or 0
        return _arrangements(shift, arrangement=self.arrangement, start=self.start) | {"topic": topic}


class Record(Settings):
    """A line of a scoreboard. It holds its own words and figures, since it outlives its market and its rules."""

    market: str = Field("", max_length=8)  # its `mark`
    title: Label = ""
    rules: Label = ""
    welfare: float | None = Field(None, ge=0, le=2)


class Game(Record):
    """The last round of a game of Be a publisher."""

    role: Label = ""
    offer: Label = ""
    rounds: int = Field(0, ge=0, le=MOST_ROUNDS)
    traffic: float = Field(0.0, ge=0, le=2)
    payoff: float = 0.0


class Vote(Record):
    """A show of hands. It has no welfare while a role is still to be counted."""

    hands: Hands = ()


def mark(scenario: Scenario) -> str:
    """Tells one market from another by its numbers, whatever its names and the platform's rules."""
    demands, pages = [topic.demand for topic in scenario.topics], (scenario.widest, scenario.documents.focus)
    publishers = [(publisher.rows, publisher.costs) for publisher in scenario.publishers]
    ways = [[(way.quality, way.appeal, way.cost) for way in scenario.ways(each)] for each in scenario.publishers]
    numbers = (demands, pages, publishers, *([ways] if scenario.tactics else []))
    return f"{zlib.crc32(repr(numbers).encode()):08x}"


def _shape(scenario: Scenario) -> tuple[int, list[tuple[int, int]]]:
    return len(scenario.topics), [(len(each.rows), len(scenario.ways(each))) for each in scenario.publishers]


class Answered(Settings):
    """A lesson's step as it was left."""

    lesson: str = Field("", max_length=200)
    step: Position = 0
    guess: Position | None = None
    control: float | None = None
    revealed: bool = False


class LessonsView(Positions, Answered):
    """The step in view, and in `answered` the others that have a guess.

    `rounds` and `hands` are the game and vote in progress; `games` and `votes` list them with the earlier ones.
    """

    view: Literal["lessons", "play", "hands", "worksheet"] = "lessons"
    answered: Annotated[tuple[Answered, ...], Field(max_length=MOST_ANSWERED)] = ()
    role: Position = 0
    rounds: Annotated[tuple[Choice, ...], Field(max_length=MOST_ROUNDS)] = ()
    hands: Hands = ()
    games: Annotated[tuple[Game, ...], Field(max_length=MOST_RECORDS)] = ()
    votes: Annotated[tuple[Vote, ...], Field(max_length=MOST_RECORDS)] = ()

    @property
    def place(self) -> str:
        """The view, or the lesson and its step from 1, as the address names it: "play" or "1-best-first.3"."""
        return f"{self.lesson}.{self.step + 1}" if self.view == "lessons" else self.view

    def at(self, place: str) -> Self:
        """The same settings at another place."""
        lesson, _, number = place.rpartition(".")
        if not lesson and place in ("lessons", "play", "hands", "worksheet"):
            return self.model_copy(update={"view": place})
        if not (0 < len(lesson) <= 200 and re.fullmatch(r"[1-9][0-9]{0,5}", number)):
            raise InputError(f"This link is damaged or cut short: {quoted(place)} is not a lesson and a step.")
        return self.on_step(lesson, int(number) - 1)

    def on_step(self, lesson: str, step: int) -> Self:
        """At that step, as it was left."""
        here = Answered(**self.model_dump(include=set(Answered.model_fields)))
        steps = {(answer.lesson, answer.step): answer for answer in (*self.answered, here) if answer.guess is not None}
        there = steps.pop((lesson, step), Answered(lesson=lesson, step=step))
        others = tuple(steps.values())[-MOST_ANSWERED:]
        return self.model_copy(update=there.model_dump() | {"view": "lessons", "answered": others})

    def following(self, shift: Shift) -> Self:
        """Any change ends the game in progress."""
        if shift.old == shift.new:
            return self
        role = shift.publisher(self.role) or 0
        return self.model_copy(update={"role": role, "rounds": (), "hands": self._hands(shift)})

    def _hands(self, shift: Shift) -> Hands:
        """Counts stay under other rules and names, and when lists grow or shrink. Another market has its own."""
        if (new := mark(shift.new)) == mark(shift.old):
            return self.hands
        if counted := [vote.hands for vote in self.votes if vote.market == new]:
            return counted[-1]
        if _shape(shift.old) == _shape(shift.new) or not is_same_market(shift.old, shift.new):
            return ()
        counts = {
            (shift.publisher(role), moved): count
            for role, row in enumerate(self.hands)
            for choice, count in enumerate(row)
            if count and (moved := shift.choice(role, choice)) is not None
        }
        sizes = list(map(len, choice_names(shift.new)))
        if not counts or max(sizes) > MOST_CHOICES:
            return ()
        return tuple(tuple(counts.get((role, c), 0) for c in range(size)) for role, size in enumerate(sizes))


class GlossaryView(Settings):
    subject: Literal[
        "market", "forecast", "room", "contest", "duels", "incentives", "strategic_users", "dialogue", "clicks"
    ] = "market"
    search: str = Field("", max_length=100)
