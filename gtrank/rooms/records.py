"""What a room holds. The models are stored as JSON: give a new field a default, and never rename or narrow one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, Literal, TypeVar

from gtrank.analysis.classroom import two_steps
from gtrank.basics.errors import Checked
from gtrank.model.documents import choice_names
from gtrank.model.scenario import Scenario
from gtrank.rooms.refusals import Missing

Activity = Literal["topics", "contest", "vote"]
Move = int | str  # a choice, or a text
Text = tuple[str, ...]  # a text as its sentences


class TopicSetup(Checked):
    """`stand_ins[i]` is what a robot chooses if role i sends nothing."""

    stand_ins: tuple[int, ...]


class TopicResult(Checked):
    """`counts[i][c]` students chose c in role i, and it paid `offers[i][c]`. `robots[i]` is a robot's choice, if any.

    With `draws` above 0 the figures are simulated from `seed`, and `margin` is half of welfare's 95% interval.
    """

    counts: tuple[tuple[int, ...], ...]
    robots: tuple[int | None, ...]
    offers: tuple[tuple[float, ...], ...]
    welfare: float
    draws: int = 0
    seed: int = 0
    margin: float = 0.0


class ContestSetup(Checked):
    """`desks` has five entries a group: a player's number, or None for a robot. It seats those up to `last_player`."""

    contest: int
    query: str
    opening: tuple[Text, ...]
    ranker: str
    dial: str
    randomness: float
    desks: tuple[int | None, ...]
    last_player: int


class ContestResult(Checked):
    """One entry a desk. `start_positions` ranks the starting texts of the groups that began in this round."""

    desks: tuple[int | None, ...]
    texts: tuple[Text, ...]
    positions: tuple[int, ...]
    start_positions: tuple[int, ...]
    last_player: int


class VoteSetup(Checked):
    """`answer` is the right option, where the question has one. `context` is read before it, and `why` after."""

    context: str = ""
    question: str
    options: tuple[str, ...]
    answer: int | None = None
    why: str = ""


class VoteResult(Checked):
    counts: tuple[int, ...]


class Display(Checked):
    """What the host lets the class see: a vote's tally or a contest's ranker, a vote's answer, and not these desks."""

    shown: bool = False
    answered: bool = False
    hidden: tuple[int, ...] = ()


Setup = TypeVar("Setup", bound=Checked, covariant=True)
Result = TypeVar("Result", bound=Checked, covariant=True)
MODELS: dict[Activity, tuple[type[Checked], type[Checked]]] = {
    "topics": (TopicSetup, TopicResult),
    "contest": (ContestSetup, ContestResult),
    "vote": (VoteSetup, VoteResult),
}


@dataclass(frozen=True, eq=False)
class Round(Generic[Setup, Result]):
    """`number` counts all of a room's rounds, and `turn` those of this game, this contest, or the votes.

    `scenario` is the market in force. Times are seconds since 1970. `repeats` more rounds follow when the timer ends.
    `damage` says what could not be read: the display, or so much that the round is lost.
    """

    number: int
    turn: int
    activity: Activity
    scenario: Scenario
    setup: Setup
    opened: float
    seconds: float | None = None
    deadline: float | None = None
    repeats: int = 0
    closed: float | None = None
    found: Result | None = None
    display: Display = Display()  # noqa: RUF009  (it is immutable)
    damage: Literal["display", "lost"] | None = None

    @property
    def is_open(self) -> bool:
        return self.closed is None

    @cached_property
    def choices(self) -> Sequence[Sequence[str]]:
        """The names of each role's choices in the topic game."""
        return choice_names(self.scenario)

    @cached_property
    def parts(self) -> Sequence[Sequence[two_steps.Parts]]:
        """Each of those choices as a topic and a way."""
        return two_steps.parts(self.scenario)

    @property
    def result(self) -> Result:
        assert self.found is not None
        return self.found


AnyRound = Round[Checked, Checked]
TopicRound = Round[TopicSetup, TopicResult]
ContestRound = Round[ContestSetup, ContestResult]
VoteRound = Round[VoteSetup, VoteResult]
Some = TypeVar("Some", bound=AnyRound)


def finished(rounds: tuple[Some, ...]) -> tuple[Some, ...]:
    return tuple(round_ for round_ in rounds if round_.found is not None)


def next_turn(rounds: Sequence[AnyRound]) -> int:
    """Not their count, which leaves out a lost round."""
    return rounds[-1].turn + 1 if rounds else 1


@dataclass(frozen=True)
class Player:
    """`name` is the one she typed, first at the time `named`. A `robot` is a student of a rehearsal.

    Once she has given a name, `signed` holds the rounds in which she moved under it, and `unsigned` those in which
    she moved without. If she had moved before, she is known from then on by a `new_number` and a new nickname.
    """

    number: int
    role: int
    nickname: str
    name: str | None
    robot: bool
    joined: float
    removed: bool
    named: float | None = None
    new_number: int | None = None
    signed: frozenset[int] = frozenset()
    unsigned: frozenset[int] = frozenset()

    @property
    def shown_number(self) -> int:
        return self.new_number or self.number

    @property
    def shown_role(self) -> int | None:
        """None where it would lead from her name to what she sent without it, as results are told by role."""
        return None if self.unsigned else self.role


@dataclass(frozen=True, eq=False)
class Room:
    """A room at one `revision`, which rises with every change but a join, a name or a move."""

    code: str
    host_hash: bytes
    ticket_salt: bytes
    seed: int
    created: float
    revision: int
    locked: bool
    typed_names: bool
    is_rehearsal: bool
    first_scenario: Scenario
    has_market: bool  # False when no stored scenario can be read, and one stands in
    rounds: tuple[AnyRound, ...]
    removed: frozenset[int]

    @property
    def scenario(self) -> Scenario:
        return self.rounds[-1].scenario if self.rounds else self.first_scenario

    @property
    def open_round(self) -> AnyRound | None:
        return self.rounds[-1] if self.rounds and self.rounds[-1].is_open else None

    @property
    def latest(self) -> AnyRound | None:
        """The round that phones show: the last one that is not lost."""
        return next((round_ for round_ in reversed(self.rounds) if round_.damage != "lost"), None)

    def round(self, number: int) -> AnyRound:
        if not 1 <= number <= len(self.rounds):
            raise Missing(f"Room {self.code} has no round {number}.")
        return self.rounds[number - 1]

    @cached_property
    def topic_rounds(self) -> tuple[TopicRound, ...]:
        return tuple(round_ for round_ in self.rounds if isinstance(round_.setup, TopicSetup))  # type: ignore[misc]

    @cached_property
    def votes(self) -> tuple[VoteRound, ...]:
        return tuple(round_ for round_ in self.rounds if round_.activity == "vote")  # type: ignore[misc]

    @cached_property
    def contests(self) -> tuple[tuple[ContestRound, ...], ...]:
        """The rounds of each writing contest."""
        found: dict[int, list[ContestRound]] = {}
        for round_ in self.rounds:
            if isinstance(round_.setup, ContestSetup):
                found.setdefault(round_.setup.contest, []).append(round_)  # type: ignore[arg-type]
        return tuple(map(tuple, found.values()))

    def label(self, player: Player) -> str:
        """What the projector and other phones call a player."""
        if player.removed:
            return f"Removed player {player.shown_number}"
        return (self.typed_names and player.name) or player.nickname


@dataclass(frozen=True)
class Sent:
    move: Move
    time: float


@dataclass(frozen=True, eq=False)
class Record:
    """All of a room: `players` by number, and `moves[round][player]` of the closed rounds."""

    room: Room
    players: dict[int, Player]
    moves: dict[int, dict[int, Sent]]
