"""What a host or a player may ask for. The fields are the keys of the routes' bodies, and so are public."""

import unicodedata
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StringConstraints, model_validator

from gtrank.basics.errors import Checked, InputError, quoted, validated
from gtrank.basics.user_text import is_visible
from gtrank.labs.contest.settings import RandomRule, ScorerName
from gtrank.rooms import limits


def _writable(text: str) -> str:
    """Line breaks and tabs may stay. No workbook can hold the other control characters."""
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in set(text).difference("\r\n\t")):
        raise ValueError(f"{quoted(text, 30)} holds an invisible character that cannot be kept; type it out again.")
    return text


def _line(text: str, what: str, longest: int, may_be_blank: bool = False) -> str:
    """On one line. A refusal calls it `what`."""
    text = _writable(" ".join(text.split()))
    if len(text) > longest:
        raise ValueError(f"{what} has {len(text):,} characters; shorten it to {longest:,}.")
    if not (may_be_blank or is_visible(text)):
        raise ValueError(f"{what} is blank; it needs a letter, a digit or a symbol.")
    return text


def _as_line(what: str, longest: int, may_be_blank: bool = False) -> AfterValidator:
    return AfterValidator(lambda text: _line(text, what, longest, may_be_blank))


def _options(options: tuple[str, ...]) -> tuple[str, ...]:
    if not 2 <= len(options) <= limits.MOST_OPTIONS:
        raise ValueError(f"A vote needs 2 to {limits.MOST_OPTIONS} options, and this one has {len(options):,}.")
    lines = tuple(_line(text, f"Option {place}", limits.LONGEST_OPTION) for place, text in enumerate(options, 1))
    for place, text in enumerate(lines, 1):
        if (first := lines.index(text) + 1) < place:
            raise ValueError(f"Options {first} and {place} are the same; give each its own words.")
    return lines


def _timer(seconds: float) -> float:
    if not 1 <= seconds <= limits.LONGEST_TIMER:
        raise ValueError(f"A timer can run from 1 second to {limits.LONGEST_TIMER // limits.DAY} days.")
    return seconds


def _robots(robots: int) -> int:
    if robots > limits.MOST_PLAYERS:
        raise ValueError(f"A rehearsal takes up to {limits.MOST_PLAYERS} robot students.")
    return robots


Name = Annotated[str, _as_line("The name", limits.LONGEST_NAME)]
Context = Annotated[str, _as_line("The text before the question", limits.LONGEST_EXPLANATION, may_be_blank=True)]
Texts = Literal["solar", "bread", "trains"]
Index = Annotated[StrictInt, Field(ge=0)]
Seconds = Annotated[float, Field(strict=True), AfterValidator(_timer)]


class NewRoom(Checked):
    """`robots` is the number of robot students, for a rehearsal."""

    scenario: Any
    typed_names: StrictBool = False
    robots: Annotated[Index, AfterValidator(_robots)] = 0
    passphrase: str = ""


class RoomChange(Checked):
    locked: StrictBool | None = None
    typed_names: StrictBool | None = None


class Joining(Checked):
    """Joining again with the same `ticket` gives the same seat, so a phone that lost the answer can ask again."""

    name: Annotated[str, _as_line("The name", limits.LONGEST_NAME, may_be_blank=True)] | None = None
    ticket: Annotated[str, StringConstraints(min_length=32, max_length=100)] | None = None


class Renaming(Checked):
    name: Name


class PlayerChange(Checked):
    name: Name | None = None
    removed: StrictBool | None = None


class _NewRound(Checked):
    seconds: Seconds | None = None
    repeats: Index = 0

    @model_validator(mode="after")
    def _repeats_by_timer(self) -> Self:
        if self.repeats and not self.seconds:
            raise ValueError('Rounds can follow by themselves only on a timer; give "seconds" too.')
        return self


class NewTopicRound(_NewRound):
    activity: Literal["topics"] = "topics"
    scenario: Any = None


class NewContestRound(_NewRound):
    """Giving `texts` starts a new contest. A rule that is left out stays as it was; "secret" draws another ranker."""

    activity: Literal["contest"] = "contest"
    texts: Texts | None = None
    ranker: ScorerName | Literal["secret"] | None = None
    dial: RandomRule | None = None
    randomness: Annotated[float, Field(strict=True, ge=0, le=1)] | None = None


class NewVote(_NewRound):
    activity: Literal["vote"] = "vote"
    repeats: Literal[0] = 0
    question: Annotated[str, _as_line("The question", limits.LONGEST_QUESTION)]
    options: Annotated[tuple[str, ...], Field(fail_fast=True), AfterValidator(_options)]
    answer: Index | None = None
    context: Context = ""
    why: Annotated[str, _as_line("The explanation", limits.LONGEST_EXPLANATION, may_be_blank=True)] = ""

    @model_validator(mode="after")
    def _has_its_answer(self) -> Self:
        if self.answer is not None and self.answer >= len(self.options):
            raise ValueError(f"The answer must be an option's index, from 0 to {len(self.options) - 1}.")
        return self


NewRound = NewTopicRound | NewContestRound | NewVote


def new_round(body: dict[str, object]) -> NewRound:
    match body.get("activity", "topics"):
        case "topics":
            return validated(NewTopicRound, body)
        case "contest":
            return validated(NewContestRound, body)
        case "vote":
            return validated(NewVote, body)
    raise InputError('The activity must be "topics", "contest" or "vote".')


class RoundChange(Checked):
    """Only the keys that are given change. `seconds` sets the time that is left, and None stops the timer."""

    seconds: Seconds | None = None
    shown: StrictBool = False
    answered: StrictBool = False
    hidden: Annotated[tuple[Index, ...], Field(max_length=limits.MOST_JOINS, fail_fast=True)] = ()


class Choosing(Checked):
    choice: Index


class Writing(Checked):
    text: Annotated[str, AfterValidator(_writable)]
