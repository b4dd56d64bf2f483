"""What the page's controls are set to, and the simulations that they ask for."""

from typing import Literal

from pydantic import Field

from gtrank.files.settings import Settings
from gtrank.labs.clicks.dataset import SCREEN
from gtrank.labs.clicks.learning import LearningPlan, Seed, Start
from gtrank.labs.clicks.users import USERS, HonestUser, User

SAFEGUARDS = {"bound": "Stay close", "gate": "Wait for proof", "monitor": "Check and roll back"}


class ClickSettings(Settings):
    view: Literal["comparison", "learning", "safeguards", "fresh"] = "learning"
    seed: Seed = 1

    user: User = "navigational"
    exploration: float = Field(1.0, ge=0.1, le=3)
    learning_rate: float = Field(0.01, ge=0.002, le=0.1)
    start: Start = "zero"
    queries: int = Field(1000, ge=200, le=5000)
    repeats: int = Field(5, ge=3, le=10)

    step: int = Field(0, ge=0, le=SCREEN + 2)
    example: int = Field(5, ge=0, le=9999)

    honest_user: HonestUser = "navigational"
    bound: bool = False
    correlation_floor: float = Field(0.8, ge=0.5, le=0.98)
    gate: bool = False
    gate_comparisons: int = Field(10, ge=5, le=40)
    monitor: bool = True
    monitor_tolerance: float = Field(0.02, ge=0, le=0.2)
    monitor_every: int = Field(50, ge=10, le=200)

    incumbent: float = Field(0.3, ge=0.05, le=0.9)
    newcomer: float = Field(0.25, ge=0.05, le=0.9)
    share: float = Field(0.05, ge=0, le=0.5)
    informed: bool = False

    @property
    def switched_on(self) -> tuple[str, ...]:
        return tuple(name for name in SAFEGUARDS if getattr(self, name))

    @property
    def example_seed(self) -> int:
        return self.seed * 10_000 + self.example

    def learning_plan(self) -> LearningPlan:
        """Every kind of user, with no safeguard."""
        return self._plan(users=tuple(USERS), start=self.start)

    def guarded_plan(self, safeguards: tuple[str, ...]) -> LearningPlan:
        """Honest and misleading users, from the production ranker, under these safeguards."""
        fields = {
            "bound": {"correlation_floor"},
            "gate": {"gate_comparisons"},
            "monitor": {"monitor_tolerance", "monitor_every"},
        }
        chosen = self.model_dump(include={field for name in safeguards for field in fields[name]})
        return self._plan(users=(self.honest_user, "misleading"), start="production", **chosen)

    def _plan(self, **options: object) -> LearningPlan:
        shared = self.model_dump(include={"queries", "exploration", "learning_rate", "repeats", "seed"})
        return LearningPlan.model_validate(shared | options)
