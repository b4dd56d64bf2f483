"""The rules of a played or simulated contest, and what the page's controls are set to."""

from typing import Literal

from pydantic import Field, field_validator

from gtrank.files.settings import Settings
from gtrank.labs.contest.texts import text_fault
from gtrank.model.rankers import DIALS

ScorerName = Literal["bm25", "language_model", "penalised"]
StrategyName = Literal["imitate", "stuff", "stay"]
RandomRule = Literal[DIALS]  # type: ignore[valid-type]
MOST_ROUNDS = 10
MOST_SEED = 999_999
LONGEST_DRAFT = 3000  # room to cut a long paste down, in a link that still fits


class PlayRules(Settings):
    """A game. `moves` holds the player's text for each round played. A secret ranker is drawn from the seed."""

    texts: Literal["solar", "bread", "trains"] = "solar"
    ranker: ScorerName | Literal["secret"] = "secret"
    dial: RandomRule = "softmax"
    randomness: float = Field(0.0, ge=0, le=1)
    rivals: tuple[StrategyName, ...] = Field(("imitate", "imitate", "stuff", "stay"), min_length=1, max_length=4)
    rounds: int = Field(5, ge=1, le=MOST_ROUNDS)
    seed: int = Field(1, ge=0, le=MOST_SEED)
    moves: tuple[str, ...] = Field((), max_length=MOST_ROUNDS)

    @field_validator("moves")
    @classmethod
    def _within_limit(cls, moves: tuple[str, ...]) -> tuple[str, ...]:
        for fault in filter(None, map(text_fault, moves)):
            raise ValueError(fault)
        return moves


class SimulationRules(Settings):
    """Many contests. With `give_up`, an author stops editing once an edit fails to move it up."""

    ranker: ScorerName = "bm25"
    dial: RandomRule = "softmax"
    authors: tuple[StrategyName, ...] = Field(("imitate", "imitate", "stuff", "stay"), min_length=2, max_length=5)
    give_up: bool = True
    rounds: int = Field(6, ge=1, le=MOST_ROUNDS)
    contests: int = Field(120, ge=30, le=1000)
    seed: int = Field(1, ge=0, le=MOST_SEED)


class ContestSettings(Settings):
    """`draft` is the player's text for the coming round, once it has been edited."""

    view: Literal["play", "simulate", "analyse", "regularization"] = "play"
    play: PlayRules = PlayRules()
    draft: str | None = Field(None, max_length=LONGEST_DRAFT)
    guess: ScorerName | Literal["none"] = "none"
    simulation: SimulationRules = SimulationRules()
    randomness: float = Field(0.3, ge=0, le=1)
    competition_ranker: str = Field("", max_length=200)
    penalty: float = Field(1000.0, ge=0.01, le=10_000)
    robustness: Literal["kendall_distance", "top_change", "rbo"] = "kendall_distance"
