"""Lesson files: TOML that names markets, controls and questions, and leaves every number to the engine."""

import os
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from string import ascii_uppercase
from typing import Annotated, Literal, Self, TypeVar, cast

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from gtrank.basics.errors import Checked, InputError, Location, nearest, quoted, validated
from gtrank.basics.language import ENGLISH, checked
from gtrank.basics.user_text import isolated
from gtrank.content.catalogue import presets
from gtrank.content.lesson_words import Wording, checked_words
from gtrank.files.market_table import Opened
from gtrank.files.opening import open_bytes
from gtrank.files.text import MEGABYTE, decode, read_bytes
from gtrank.files.toml_text import parse_toml
from gtrank.location import LESSONS_VARIABLE
from gtrank.model.measures import Measure
from gtrank.model.scenario import Reward, Scenario

Content = TypeVar("Content")
ControlKind = Literal[
    "randomness", "boost", "share", "fidelity", "credit", "positions", "cost", "demand", "quality", "focus",
    "detection", "ranker", "reward", "choice", "tactic",
]  # fmt: skip


def _pairs(table: object) -> object:
    if isinstance(table, dict):
        return tuple(table.items())
    raise ValueError('A step gives a boost or a cost by publisher, as in boost = { "Ada" = 0.1 }.')


ByPublisher = Annotated[tuple[tuple[str, float], ...], Field(fail_fast=True), BeforeValidator(_pairs)]


class Control(Checked):
    """The step's one control, and the value that its question is about. `label` and `names` replace our words."""

    kind: ControlKind
    goal: float | str
    publisher: str = ""
    topic: str = ""
    label: str = ""
    names: tuple[str, ...] = Field((), fail_fast=True)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if isinstance(self.goal, str) != (self.kind in ("ranker", "reward", "choice", "tactic")):
            wanted = "a number" if isinstance(self.goal, str) else "a name in quotes"
            raise ValueError(f"The goal of a {self.kind} control must be {wanted}.")
        if self.names and (self.kind not in ("ranker", "reward", "tactic") or len(self.names) != 2):
            raise ValueError(
                'Only a ranker, reward or tactic control takes "names": one for its start, one for its goal.'
            )
        return self


class Option(Checked):
    text: str
    when: str


class _Answer(Checked):
    share: float | None = None
    fidelity: float | None = None
    credit: float | None = None


class Step(Checked):
    title: str
    market: str
    ranker: str | None = None
    randomness: float | None = None
    reward: Reward | None = None
    attention: Annotated[tuple[float, ...], Field(fail_fast=True)] | None = None
    answer: _Answer = _Answer()
    boost: ByPublisher = ()
    cost: ByPublisher = ()
    tactics: Annotated[tuple[str, ...], Field(fail_fast=True)] | None = None
    detection: float | None = None
    arrangement: tuple[str, ...] = Field((), fail_fast=True)
    text: str
    question: str
    options: tuple[Option, ...] = Field(min_length=2, max_length=6, fail_fast=True)
    control: Control
    task: str
    sentence: str = ""
    show: Literal["arrangement", "curve", "exposure", "offers", "bands", "edits", "ab_test", "tactics"] = "arrangement"
    topic: str = ""
    watch: tuple[Measure, ...] = Field((), fail_fast=True)
    why: str

    @property
    def templates(self) -> dict[str, str]:
        """By the words that name each to its author. A condition is written as the template that prints it."""
        found = {f'"{key}"': getattr(self, key) for key in ("text", "question", "task", "sentence", "why")}
        for number, option in enumerate(self.options, 1):
            found[f'"text" of option {number}'] = option.text
            found[f'"when" of option {number}'] = f"{{{{ {option.when} }}}}"
        return found


class _File(Checked):
    title: str
    language: Annotated[str, AfterValidator(checked)] = ENGLISH
    words: Annotated[tuple[tuple[str, str], ...], BeforeValidator(checked_words)] = ()
    steps: tuple[Step, ...] = Field(min_length=1, max_length=30, fail_fast=True)


class Lesson(_File):
    """`key` is the file's name, and goes into links. `markets` has one scenario a step.

    `notices` say what was assumed or left out in reading its tables.
    """

    key: str
    markets: tuple[Scenario, ...]
    notices: tuple[str, ...] = ()

    @property
    def wording(self) -> Wording:
        return Wording(self.language, self.words)


def lessons(
    review: Callable[[Lesson], Iterable[str]] = lambda lesson: (), folder: Path | str | None = None
) -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by key, a teacher's own first, and sentences for their author. Hers lie in `folder`, if given.

    `review` gives the sentences on one of the teacher's lessons, or raises InputError to have it left out.
    """
    found: dict[str, Lesson] = {}
    problems: list[str] = []
    folder = folder or os.environ.get(LESSONS_VARIABLE)
    for path in sorted(Path(folder).glob("*.toml")) if folder else ():
        try:
            lesson = read_lesson(path)
            problems += review(lesson)
        except InputError as error:
            problems.append(f"{error} The lesson is left out until that is mended.")
        else:
            found[lesson.key] = lesson
    return found | {key: lesson for key, lesson in _built_in().items() if key not in found}, problems


def lesson_numbers(keys: Iterable[str]) -> dict[str, str]:
    """What each lesson is called by: a built-in one always by the same number, and a teacher's own by a letter."""
    numbers = {key: str(number) for number, key in enumerate(_built_in(), 1)}
    letters = (letter * times for times in count(1) for letter in ascii_uppercase)
    return {key: numbers.get(key) or next(letters) for key in keys}


@cache
def _built_in() -> dict[str, Lesson]:
    return {path.stem: read_lesson(path) for path in sorted((Path(__file__).parent / "lessons").glob("*.toml"))}


def read_lesson(path: Path) -> Lesson:
    """As the file and its tables are now. Only what has changed is parsed again."""
    content = _read(_lesson_file, path)
    try:
        opened = {name: _market(name, path.parent) for name in dict.fromkeys(step.market for step in content.steps)}
    except InputError as error:
        raise InputError(f"In {isolated(path.name)}: {error}") from None
    return Lesson(
        title=content.title,
        language=content.language,
        words=dict(content.words),
        steps=content.steps,
        key=path.stem,
        markets=tuple(opened[step.market].scenario for step in content.steps),
        notices=tuple(f"In {isolated(name)}: {notice}" for name, market in opened.items() for notice in market.notices),
    )


def _lesson_file(data: bytes, name: str) -> _File:
    content = parse_toml(decode(data, name), isolated(name))
    try:
        return validated(_File, content, _place)
    except InputError as error:
        raise InputError(f"In {isolated(name)}: {error}") from None


def _place(location: Location) -> str:
    """Such as `"when" of option 2 of step 1`."""
    parts: list[str] = []
    for part in location:
        if isinstance(part, str):
            parts.append(quoted(part))
        elif parts[-1] in ('"steps"', '"options"'):
            parts[-1] = f"{parts[-1][1:-2]} {part + 1}"
        else:
            parts.append(f"entry {part + 1}")
    return " of ".join(reversed(parts))


def _market(name: str, folder: Path) -> Opened:
    if name in presets():
        return Opened(presets()[name].scenario)
    if not Path(name).suffix or "\0" in name:
        known = nearest(name, presets()) or f", which are {', '.join(presets())}"
        raise InputError(f"The market {quoted(name)} is neither a file nor one of the presets{known}.")
    return _read(open_bytes, folder / name)


def _read(parse: Callable[[bytes, str], Content], path: Path) -> Content:
    parsed = _parsed(parse, read_bytes(path, MEGABYTE), path.name)
    if isinstance(parsed, str):
        raise InputError(parsed)
    return cast(Content, parsed)


@lru_cache(maxsize=128)
def _parsed(parse: Callable[[bytes, str], object], data: bytes, name: str) -> object:
    """A fault is kept too, as its sentence: every run of the page looks at every draft."""
    try:
        return parse(data, name)
    except InputError as error:
        return str(error)
