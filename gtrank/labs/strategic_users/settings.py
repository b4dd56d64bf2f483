"""The page's instance, a feed of music and sport, and everything a visitor can change in it."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, field_validator

from gtrank.files.settings import Settings
from gtrank.labs.strategic_users.platform import Platform

MUSIC = ("Jazz", "Folk", "Opera", "Metal")
SPORT = ("Tennis", "Cycling", "Golf", "Darts")
ITEMS = MUSIC + SPORT
MODELS = ("Music fan", "Sport fan", "Likes everything", "Mixed taste", "Her true taste")
FIXED_FEEDS = ("Mostly music", "Mostly sport", "A bit of everything")  # the feeds of the first three models
ASKING_ORDERS = {"forwards": (0, 4, 1, 5, 2, 6, 3, 7), "backwards": (7, 3, 6, 2, 5, 1, 4, 0)}


def _distinct(numbers: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(set(numbers)))


Items = Annotated[tuple[Annotated[int, Field(ge=0, lt=len(ITEMS))], ...], AfterValidator(_distinct)]
Feeds = Annotated[tuple[Annotated[int, Field(ge=0, lt=len(FIXED_FEEDS))], ...], AfterValidator(_distinct)]


class StrategicUsersSettings(Settings):
    view: Literal["steer", "gaming", "logs", "richer", "trust", "ask", "choose"] = "steer"
    likes: Items = (0, 1, 2, 4, 5)
    clicks: Items = (0, 1, 2)
    randomness: float = Field(0.1, ge=0.01, le=1)
    fan_rate: float = Field(0.95, ge=0.5, le=0.99)
    mixed_model: bool = False
    mixed_music: float = Field(0.75, ge=0.05, le=0.95)
    mixed_sport: float = Field(0.25, ge=0.05, le=0.95)
    true_model: bool = False
    demoted: Items = (0, 1, 2, 3, 6, 7)
    demoted_weight: float = Field(0.05, ge=0.01, le=1)
    questions: int = Field(4, ge=0, le=len(ITEMS))
    asking_order: Literal["forwards", "backwards"] = "forwards"
    offered: Feeds = (0, 1, 2)
    rounds: int = Field(200, ge=50, le=1000)
    seed: int = Field(0, ge=0, le=99)

    @field_validator("likes")
    @classmethod
    def _likes_something(cls, likes: tuple[int, ...]) -> tuple[int, ...]:
        if not likes:
            raise ValueError("She must like at least one item; add another before you remove this one.")
        return likes

    @property
    def models(self) -> dict[str, tuple[float, ...]]:
        """The click chances of each model in the platform's family, by name."""
        fan = self.fan_rate
        pairs = ((fan, 0.0), (0.0, fan), (fan, fan), (self.mixed_music, self.mixed_sport))
        rates = [(music,) * len(MUSIC) + (sport,) * len(SPORT) for music, sport in pairs]
        rates.append(tuple(float(item in self.likes) for item in range(len(ITEMS))))
        included = (True, True, True, self.mixed_model, self.true_model)
        return {name: row for name, row, kept in zip(MODELS, rates, included, strict=True) if kept}

    @property
    def platform(self) -> Platform:
        return Platform(list(self.models.values()), self.randomness)

    @property
    def new_weights(self) -> list[float]:
        return [self.demoted_weight if item in self.demoted else 1.0 for item in range(len(ITEMS))]
