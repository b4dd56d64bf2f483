"""Lesson files: TOML that names markets, controls and questions, and leaves every number to the engine."""

import os
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, model_validator

from gtrank.basics.errors import Checked, InputError, quoted, validated
from gtrank.basics.user_text import isolated
from gtrank.content.catalogue import presets
from gtrank.files.opening import open_path
from gtrank.files.text import MEGABYTE, decode, read_bytes
from gtrank.location import LESSONS_VARIABLE
from gtrank.model.measures import Measure
from gtrank.model.scenario import Reward, Scenario

_FOLDER = Path(__file__).parent / "lessons"
ControlKind = Literal["randomness", "demand", "quality", "focus", "ranker", "reward", "choice"]


class Control(Checked):
    """The step's one control, and the value that its question is about."""

    kind: ControlKind
    goal: float | str
    publisher: str = ""
    topic: str = ""

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if isinstance(self.goal, str) != (self.kind in ("ranker", "reward", "choice")):
            wanted = "a number" if isinstance(self.goal, str) else "a name in quotes"
            raise ValueError(f"The goal of a {self.kind} control must be {wanted}.")
        return self


class Option(Checked):
    text: str
    when: str


class Step(Checked):
    title: str
    market: str
    ranker: str | None = None
    randomness: float | None = None
    reward: Reward | None = None
    arrangement: tuple[str, ...] = Field((), fail_fast=True)
    text: str
    question: str
    options: tuple[Option, ...] = Field(min_length=2, max_length=6, fail_fast=True)
    control: Control
    task: str
    show: Literal["arrangement", "curve", "exposure", "offers", "bands", "edits"] = "arrangement"
    topic: str = ""
    watch: tuple[Measure, ...] = Field((), fail_fast=True)
    why: str


class _File(Checked):
    title: str
    steps: tuple[Step, ...] = Field(min_length=1, max_length=30, fail_fast=True)


class Lesson(_File):
    """`key` is the file's name, and goes into links. `markets` has one scenario a step."""

    key: str
    markets: tuple[Scenario, ...]


def read_lesson(path: Path) -> Lesson:
    text, name = decode(read_bytes(path, MEGABYTE), path.name), isolated(path.name)
    try:
        content = validated(_File, tomllib.loads(text))
        markets = tuple(_market(step.market, path.parent) for step in content.steps)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{name} is not valid TOML: {error}.") from None
    except InputError as error:
        raise InputError(f"In {name}: {error}") from None
    return Lesson(title=content.title, steps=content.steps, key=path.stem, markets=markets)


def _market(name: str, folder: Path) -> Scenario:
    if name in presets():
        return presets()[name].scenario
    if not Path(name).suffix:
        raise InputError(f"The market {quoted(name)} is neither a file nor one of {', '.join(presets())}.")
    return open_path(folder / name).scenario


@lru_cache(maxsize=128)
def _read_once(path: Path, modified: int) -> Lesson:
    return read_lesson(path)


def lessons() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by key, a teacher's own first, and a sentence for each file that cannot be read."""
    found: dict[str, Lesson] = {}
    problems = []
    own = os.environ.get(LESSONS_VARIABLE)
    for folder in [Path(own), _FOLDER] if own else [_FOLDER]:
        for path in sorted(folder.glob("*.toml")):
            try:
                found.setdefault(path.stem, _read_once(path, path.stat().st_mtime_ns))
            except InputError as error:
                problems.append(str(error))
    return found, problems
