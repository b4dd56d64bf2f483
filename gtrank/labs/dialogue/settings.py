"""Everything a visitor can change on the dialogue page, the search in progress included."""

from typing import Annotated, Literal

from pydantic import Field

from gtrank.files.settings import Settings
from gtrank.labs.dialogue.jaguar import LEAST_SHARE, MOST_SHARE, SENSES
from gtrank.labs.dialogue.planner import Engine
from gtrank.labs.dialogue.play import SKIP

MOST_RESULTS = 4
USUAL_COST, MOST_COST = 3.0, 5.0  # a question is worth up to 1.5 with two senses, and 4.5 with four
READING_ITEMS = ("Forum thread", "Full report", "Fact sheet")

Chance = Annotated[float, Field(ge=0.05, le=1)]
Reward = Annotated[float, Field(ge=0, le=10)]
Effort = Annotated[float, Field(ge=0, le=2)]
Reply = Annotated[int, Field(ge=SKIP, lt=max(MOST_RESULTS, len(SENSES)))]


class DialogueSettings(Settings):
    view: Literal["play", "tree", "map", "compare", "reading"] = "play"
    car_share: float = Field(0.6, ge=LEAST_SHARE, le=MOST_SHARE)
    question_cost: float = Field(1.0, ge=0, le=MOST_COST)
    accuracy: float = Field(1.0, ge=0.5, le=1)
    screen: int = Field(1, ge=1, le=MOST_RESULTS)
    senses: int = Field(2, ge=2, le=len(SENSES))
    engine: Engine = "best"
    replies: tuple[Reply, ...] = Field((), max_length=40)
    chances: tuple[Chance, Chance, Chance] = (0.5, 0.3, 0.2)
    rewards: tuple[Reward, Reward, Reward] = (4.0, 10.0, 10.0)
    reading_costs: tuple[Effort, Effort, Effort] = (1.0, 1.0, 0.2)

    @property
    def most_cost(self) -> float:
        """Where the slider and the map end: beyond any cost at which asking pays."""
        return USUAL_COST if self.senses == 2 and self.question_cost <= USUAL_COST else MOST_COST

    @property
    def reading_items(self) -> list[tuple[float, float, float]]:
        return list(zip(self.chances, self.rewards, self.reading_costs, strict=True))
