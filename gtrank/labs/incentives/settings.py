"""What the page's controls are set to, and the lab's answers for them."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from gtrank.basics.arrays import Floats
from gtrank.files.settings import Settings
from gtrank.labs.incentives.bandits import UCB, ThompsonSampling
from gtrank.labs.incentives.joint import JointExploration, crowding_game, explore_jointly
from gtrank.labs.incentives.networks import RECENT, Network, ObservedExploration, network, observed_exploration
from gtrank.labs.incentives.priors import Pair
from gtrank.labs.incentives.simulation import Simulation, black_box_reduction, detail_free
from gtrank.solvers.budget import Progress

RESTAURANTS = ("Old Mill", "Nova", "Saffron", "Harbour", "Fig Tree")
FIRST, SECOND = RESTAURANTS[:2]
KINDS = ("families", "students", "tourists")
NARROWEST = 0.5  # range of scores
MOST_REVIEWS, MOST_SAMPLES, MOST_RACE_SAMPLES = 50, 20, 300
_QUICK_WORK = 14_000_000

Score = Annotated[float, Field(ge=-10, le=10)]
Percent = Annotated[int, Field(ge=5, le=95)]
Strength = Annotated[int, Field(ge=1, le=50)]
Method = Literal["thompson", "ucb", "race"]
Horizon = Literal[500, 1_000, 2_000, 5_000, 10_000, 20_000]
Runs = Literal[100, 300, 1_000, 4_000]


class IncentiveSettings(Settings):
    """`means` (in percent) and `strengths` have one entry for each of RESTAURANTS."""

    view: Literal["threshold", "hidden", "reduction", "joint", "payments", "networks"] = "threshold"

    first_range: tuple[Score, Score] = (-1.0, 5.0)
    second_range: tuple[Score, Score] = (-5.0, 5.0)
    diners: int = Field(30, ge=2, le=100)

    means: tuple[Percent, Percent, Percent, Percent, Percent] = (60, 50, 50, 50, 50)
    strengths: tuple[Strength, Strength, Strength, Strength, Strength] = (5, 2, 2, 2, 2)
    reviews: int = Field(5, ge=0, le=MOST_REVIEWS)
    rate_percent: float = Field(10.0, ge=0, le=100)

    method: Method = "thompson"
    options: int = Field(2, ge=2, le=len(RESTAURANTS))
    contexts: int = Field(1, ge=1, le=len(KINDS))
    samples: int = Field(5, ge=1, le=MOST_SAMPLES)
    race_samples: int = Field(100, ge=5, le=MOST_RACE_SAMPLES)
    own_length: bool = False
    phase_length: int = Field(2, ge=1, le=50)
    horizon: Horizon = 2_000
    runs: Runs = 300
    seed: int = Field(1, ge=0, le=999)

    first_values: tuple[Score, Score] = (4.0, 8.0)
    second_values: tuple[Score, Score] = (0.0, 8.0)
    first_crowding: float = Field(1.0, ge=0, le=6)
    second_crowding: float = Field(2.0, ge=0, le=6)
    handicap: float = Field(1.5, ge=0, le=6)
    stage: int = Field(4, ge=1, le=4)

    budget_percent: float = Field(10.0, ge=0, le=100)
    patience_percent: int = Field(95, ge=50, le=98)

    network: Network = "line"
    crowd: int = Field(30, ge=5, le=200)
    friends: int = Field(2, ge=1, le=RECENT)

    @model_validator(mode="after")
    def _ranges(self) -> Self:
        for name, (low, high) in zip(RESTAURANTS, (self.first_range, self.second_range), strict=False):
            if high - low < NARROWEST:
                raise ValueError(f"{name}'s score must be uncertain: keep the two ends of its range apart.")
        if any(low > high for low, high in (self.first_values, self.second_values)):
            raise ValueError("A restaurant's poor score must not be above its good score.")
        return self

    def prior(self, restaurant: int) -> Pair:
        """Beta(a, b), where a + b is the strength and a / (a + b) the mean."""
        mean, strength = self.means[restaurant], self.strengths[restaurant]
        return mean * strength / 100, (100 - mean) * strength / 100

    @property
    def kinds(self) -> int:
        """How many contexts are in play."""
        return 1 if self.method == "race" else self.contexts

    def priors(self) -> Floats:
        """Shape (contexts, options, 2). Each further kind of diner has the priors moved along by one restaurant."""
        row = np.array([self.prior(restaurant) for restaurant in range(self.options)])
        return np.array([np.roll(row, kind, axis=0) for kind in range(self.kinds)])

    @property
    def quick(self) -> bool:
        """Whether the simulation is small enough to follow a slider. The weights are rough costs of a round."""
        wrapped = self.phase_length if self.own_length else 2 * self.options
        length = self.options if self.method == "race" else wrapped
        return self.horizon * (2 + 4.5 / length) * (self.runs * self.options + 1_000) <= _QUICK_WORK

    def simulation_inputs(self) -> tuple[object, ...]:
        """Equal for two settings exactly when their simulations are."""
        samples = self.race_samples if self.method == "race" else self.samples
        length = self.own_length and self.phase_length
        return self.method, self.kinds, self.priors().tobytes(), samples, length, self.horizon, self.runs, self.seed

    def simulation(self, progress: Progress | None = None) -> Simulation:
        length = self.phase_length if self.own_length else None
        shared: dict = {"horizon": self.horizon, "phase_length": length, "runs": self.runs, "seed": self.seed}
        if self.method == "race":
            return detail_free(self.priors(), samples=self.race_samples, progress=progress, **shared)
        algorithm = UCB if self.method == "ucb" else ThompsonSampling
        return black_box_reduction(self.priors(), algorithm, samples=self.samples, progress=progress, **shared)

    @property
    def crowding(self) -> Floats:
        costs = self.first_crowding, self.second_crowding
        return crowding_game(self.first_values, self.second_values, costs, self.handicap)

    def joint(self) -> JointExploration:
        return explore_jointly(self.crowding)

    def observed(self) -> ObservedExploration:
        sees = network(self.network, self.crowd, self.friends, self.seed)
        return observed_exploration(self.first_range, self.second_range, sees)
