"""What a page shows, as values: `html` renders one, for the page and for the frames of a dragged slider alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from markupsafe import Markup

from gtrank.report.drawing.chart import Chart
from gtrank.report.drawing.markup import render

Kind = Literal["exact", "bound", "simulated", "measured"]
BADGES: dict[Kind, tuple[str, str]] = {
    "exact": ("green", "Exact"),
    "bound": ("orange", "Bound"),
    "simulated": ("violet", "Simulated"),
    "measured": ("blue", "Measured on data"),
}


@dataclass(frozen=True)
class Figure:
    """A key figure. `change` starts with + or - to get an arrow; `good` says which direction is green."""

    label: str
    value: str
    help: str
    change: str | None = None
    good: Literal["up", "down", "neither"] = "up"
    leads: bool = False

    @property
    def direction(self) -> str:
        return {"+": "up", "-": "down"}.get((self.change or "")[:1], "")

    @property
    def colour(self) -> Literal["green", "red", "gray"]:
        if not self.direction or self.good == "neither":
            return "gray"
        return "green" if self.good == self.direction else "red"


@dataclass(frozen=True)
class Sentence:
    text: str


@dataclass(frozen=True)
class Caption:
    text: str


@dataclass(frozen=True)
class Labelled:
    """A caption of phrases, each after its label in bold."""

    phrases: Mapping[str, str]


@dataclass(frozen=True)
class Basis:
    """Whether the numbers are exact, a bound, simulated or measured."""

    kind: Kind
    note: str

    @property
    def badge(self) -> tuple[str, str]:
        return BADGES[self.kind]


@dataclass(frozen=True)
class Marks:
    """Where a chart's diamonds are, and its `upright` line. The rest holds while the lever `along` moves."""

    x: Sequence[float | None]
    y: Sequence[float | None]
    along: str
    upright: float | None = None


Part = Sentence | Caption | Labelled | Basis | list[Figure] | Chart | Markup | Marks | None
Scene = dict[str, Part]  # by the key of the container that shows each


def html(part: Part) -> str:
    """Empty for an absent part."""
    if part is None:
        return ""
    return str(render("part", kind="Figures" if isinstance(part, list) else type(part).__name__, part=part)).strip()
