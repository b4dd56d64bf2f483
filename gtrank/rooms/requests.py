"""What a host or a player may ask for. The fields are the keys of the routes' bodies, and so are public."""

import unicodedata
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StringConstraints, model_validator

from gtrank.basics.errors import Checked, InputError, validated
from gtrank.basics.user_text import is_visible
from gtrank.labs.contest.settings import Dial, ScorerName
from gtrank.rooms import limits


def _writable(text: str) -> str:
    """Line breaks and tabs may stay. No workbook can hold the other control characters."""
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in set(text).difference("\r\n\t")):
        raise ValueError(f"The text {text[:40]!a} holds a control character; remove it.")
    return text


def _one_line(text: str) -> str:
    return " ".join(_writable(text).split())


def _visible(text: str) -> str:
    if not is_visible(text):
        raise ValueError("A name, a question or an option needs a letter, a digit or a symbol.")
    return text


_Line, _Visible = AfterValidator(_one_line), AfterValidator(_visible)
Name = Annotated[str, StringConstraints(max_length=limits.LONGEST_NAME), _Line]
Option = Annotated[str, StringConstraints(max_length=limits.LONGEST_OPTION), _Line, _Visible]
Paragraph = Annotated[str, StringConstraints(max_length=limits.LONGEST_EXPLANATION), _Line]
Texts = Literal["solar", "bread", "trains"]
Index = Annotated[StrictInt, Field(ge=0)]
Seconds = Annotated[float, Field(strict=True, ge=1, le=limits.LONGEST_TIMER)]


class NewRoom(Checked):
    """`robots` is the number of robot students, for a rehearsal."""

    scenario: Any
    typed_names: StrictBool = False
    robots: Annotated[Index, Field(le=limits.MOST_PLAYERS)] = 0
    passphrase: str = ""


class RoomChange(Checked):
    locked: StrictBool | None = None
    typed_names: StrictBool | None = None


class Joining(Checked):
    """Joining again with the same `ticket` gives the same seat, so a phone that lost the answer can ask again."""

    name: Name | None = None
    ticket: Annotated[str, StringConstraints(min_length=32, max_length=100)] | None = None


class Renaming(Checked):
    name: Annotated[Name, _Visible]


class _NewRound(Checked):
    seconds: Seconds | None = None
    repeats: Annotated[Index, Field(lt=limits.MOST_ROUNDS)] = 0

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
    dial: Dial | None = None
    randomness: Annotated[float, Field(strict=True, ge=0, le=1)] | None = None


class NewVote(_NewRound):
    activity: Literal["vote"] = "vote"
    repeats: Literal[0] = 0
    question: Annotated[str, StringConstraints(max_length=limits.LONGEST_QUESTION), _Line, _Visible]
    options: Annotated[tuple[Option, ...], Field(min_length=2, max_length=limits.MOST_OPTIONS, fail_fast=True)]
    answer: Index | None = None
    context: Paragraph = ""
    why: Paragraph = ""

    @model_validator(mode="after")
    def _has_its_answer(self) -> Self:
        if len(set(self.options)) < len(self.options):
            raise ValueError("Two options are the same; give each its own words.")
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
