"""The settings of the pages that share the scenario, as their links hold them."""

from typing import Annotated, Literal, Self

from pydantic import Field

from gtrank.analysis.market.play import Rule
from gtrank.analysis.policy.study import UNCERTAINTY
from gtrank.files.settings import Settings
from gtrank.model.documents import choice_names
from gtrank.model.edits import inputs
from gtrank.model.identity import Shift
from gtrank.model.measures import EDIT, Measure
from gtrank.model.scenario import MOST_CHOICES, MOST_PUBLISHERS, MOST_TOPICS, Ranking

# A position in one of the scenario's lists. A page falls back to the first entry when the list is shorter.
Position = Annotated[int, Field(ge=0, le=1_000_000)]
Choice = Annotated[int, Field(ge=0, le=2**MOST_TOPICS)]  # a page may cover any set of the topics
Arrangement = Annotated[tuple[Choice, ...], Field(max_length=MOST_PUBLISHERS)]
Seed = Annotated[int, Field(ge=0, le=9999)]
MOST_ROUNDS = 40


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
    view: Literal["groups", "moves", "mixed", "dynamics"] = "groups"
    page: Position = 0
    arrangement: Arrangement = ()
    mover: Position = 0
    start: Arrangement = ()
    rule: Rule = "best_response"
    seed: Seed = 0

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


class PolicyView(Positions):
    view: Literal["market", "compare", "design", "map", "study", "brief"] = "market"
    baseline: Ranking = Ranking()
    consistency: float = Field(0.0, ge=0, le=1)
    robustness: float = Field(0.0, ge=0, le=1)
    fairness: float = Field(0.0, ge=0, le=1)
    against: Literal["consistency", "robustness", "fairness"] = "consistency"
    measure: Measure = "welfare"
    varied: Position = 0
    uncertainty: float = Field(UNCERTAINTY, ge=0.01, le=0.5)
    seed: Seed = 0

    def _moved(self, shift: Shift) -> dict[str, object]:
        paths = [shift.path(entry.path) for entry in inputs(shift.old)[self.varied : self.varied + 1]]
        return {"varied": next((place for place, entry in enumerate(inputs(shift.new)) if entry.path in paths), 0)}


class LessonsView(Positions):
    view: Literal["lessons", "play", "hands", "worksheet"] = "lessons"
    lesson: str = Field("", max_length=200)
    step: Position = 0
    guess: Position | None = None
    control: float | None = None
    revealed: bool = False
    role: Position = 0
    rounds: Annotated[tuple[Position, ...], Field(max_length=MOST_ROUNDS)] = ()
    hands: Annotated[
        tuple[Annotated[tuple[Position, ...], Field(max_length=MOST_CHOICES)], ...], Field(max_length=MOST_PUBLISHERS)
    ] = ()

    def _moved(self, shift: Shift) -> dict[str, object]:
        counts = {
            (shift.publisher(role), moved): count
            for role, row in enumerate(self.hands)
            for choice, count in enumerate(row)
            if (moved := shift.choice(role, choice)) is not None
        }
        sizes = map(len, choice_names(shift.new) if counts else ())
        hands = tuple(tuple(counts.get((role, c), 0) for c in range(size)) for role, size in enumerate(sizes))
        return {"role": shift.publisher(self.role) or 0, "hands": hands}


class GlossaryView(Settings):
    subject: Literal["market", "room", "contest", "duels", "incentives", "strategic_users", "dialogue", "clicks"] = (
        "market"
    )
    search: str = Field("", max_length=100)
