"""What the duels page's controls are set to."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gtrank.files.settings import Settings
from gtrank.files.tables import MOST_COLUMNS
from gtrank.labs.duels.corpus import QUERIES
from gtrank.labs.duels.regression import MOST_INPUTS
from gtrank.labs.duels.retrieval import MOST_OBSERVED
from gtrank.labs.duels.samples import DIABETES_INPUTS, LONGEST_NAME, MOST_SIMULATED

# What someone who searches for "mercury" might want.
PAGE_NAMES = (
    "Planet", "Singer", "Metal", "Roman god", "Car", "Space flights",
    "Music prize", "Newspaper", "Record label", "Boat engine", "Film", "Sports team",
)  # fmt: skip
MOST_USERS = 100
Users = Annotated[int, Field(ge=0, le=MOST_USERS)]
Column = Annotated[str, Field(max_length=LONGEST_NAME)] | Annotated[int, Field(ge=0, lt=MOST_COLUMNS)]
DiabetesColumn = Annotated[int, Field(ge=0, lt=len(DIABETES_INPUTS))]


class DuelSettings(Settings):
    """`demand` and `order` cover all twelve pages, of which the first `pages` are in play. Shares are percentages.

    `exact_for` is the fingerprint of the points for which the exact solver was asked, so any change returns to the
    fast one. An uploaded table's columns go by name; links of version 0.1 hold their places among its numeric columns.
    `upload_for` is the fingerprint of the columns among which they were chosen.
    """

    view: Literal["ranking", "regression", "retrieval"] = "ranking"
    seed: int = Field(1, ge=0, le=9999)

    step: Literal["try", "response", "lottery"] = "try"
    pages: int = Field(5, ge=2, le=len(PAGE_NAMES))
    demand: tuple[Users, ...] = Field(
        (30, 25, 20, 15, 10, 9, 8, 7, 6, 5, 4, 3), min_length=len(PAGE_NAMES), max_length=len(PAGE_NAMES)
    )
    order: tuple[int, ...] = Field(tuple(range(len(PAGE_NAMES))), max_length=len(PAGE_NAMES))
    lottery: Literal["worst", "best"] = "worst"

    source: Literal["simulated", "diabetes", "upload"] = "simulated"
    skew: float = Field(2.0, ge=0, le=3)
    outliers: int = Field(5, ge=0, le=30)
    size: int = Field(60, ge=10, le=MOST_SIMULATED)
    held_out: int = Field(30, ge=10, le=90)
    diabetes_inputs: tuple[DiabetesColumn, ...] = Field(
        tuple(range(len(DIABETES_INPUTS))), max_length=len(DIABETES_INPUTS)
    )
    upload_inputs: tuple[Column, ...] | None = Field(None, max_length=MOST_INPUTS)
    upload_sheet: str = Field("", max_length=LONGEST_NAME)
    upload_target: Column | None = None
    upload_for: str = Field("", max_length=16)
    seconds: int = Field(5, ge=1, le=20)
    exact_for: str = Field("", max_length=16)

    gap: int = Field(80, ge=0, le=95)
    observed: int = Field(10, ge=1, le=MOST_OBSERVED)
    mixing: int = Field(30, ge=0, le=100)
    model_weight: int = Field(70, ge=0, le=100)
    strategy: Literal["reranked", "mixed", "different"] = "mixed"
    query: int = Field(0, ge=0, lt=QUERIES)

    @model_validator(mode="after")
    def _playable(self) -> Self:
        if sorted(self.order) != list(range(len(PAGE_NAMES))):
            raise ValueError("The order must name each page once.")
        if not any(self.demand[: self.pages]):
            raise ValueError("At least one page must have a user who wants it, so that change was not made.")
        return self

    @property
    def order_in_play(self) -> tuple[int, ...]:
        return tuple(page for page in self.order if page < self.pages)

    def reordered(self, top: tuple[int, ...]) -> tuple[int, ...]:
        """The order of all twelve pages that starts with `top`."""
        return (*top, *(page for page in self.order if page not in top))

    def moved(self, page: int, places: int) -> tuple[int, ...]:
        """The order after `page` moves down by `places` (up, when negative), as far as it can."""
        order = list(self.order_in_play)
        if page in order:
            place = order.index(page)
            order.insert(max(place + places, 0), order.pop(place))
        return self.reordered(tuple(order))
