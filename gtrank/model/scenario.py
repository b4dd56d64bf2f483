"""A scenario: the market, the ranker and the reward. Its fields are the scenario file's keys."""

import math
import unicodedata
from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from gtrank.basics.errors import Checked, InputError, Location, path_of, quoted, validated
from gtrank.basics.user_text import is_visible
from gtrank.model.rankers import RANKERS, Guarantee

FORMAT = 1
MOST_PUBLISHERS = 12
MOST_TOPICS = 12
MOST_CHOICES = 1000
LONGEST_NAME = 100
LONGEST_TITLE = 200


def _printable(text: str) -> str:
    if any(unicodedata.category(character) == "Cc" or character in "\ufffe\uffff" for character in text):
        raise ValueError(f"The text {text[:40]!a} holds a line break or control character; remove it.")
    return text


def _visible(name: str) -> str:
    if not is_visible(name):
        raise ValueError(f"The name {name[:8]!a} has nothing visible in it; give it a letter, a digit or a symbol.")
    return name


def _known_ranker(name: str) -> str:
    if name not in RANKERS:
        raise ValueError(f"The ranker name {quoted(name)} is not known; use one of {', '.join(RANKERS)}.")
    return name


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME),
    AfterValidator(_printable),
    AfterValidator(_visible),
]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
# Lists stop at their first fault: a short link can unpack to a million of them.
Shares = Annotated[tuple[Share, ...], Field(fail_fast=True)]
Reward = Literal["satisfaction", "exposure"]
Kind = Literal["single", "several", "catalogue"]


class Topic(Checked):
    name: Name
    demand: Annotated[float, Field(strict=True, ge=0)]


class Item(Checked):
    name: Name
    relevance: Shares


class Publisher(Checked):
    """A publisher has a `quality` for each topic, or a catalogue of `items`."""

    name: Name
    quality: Shares | None = None
    items: Annotated[tuple[Item, ...], Field(fail_fast=True)] | None = None

    @property
    def rows(self) -> tuple[tuple[float, ...], ...]:
        """Its qualities as one row, or a row of relevances for each item."""
        return (self.quality,) if self.quality is not None else tuple(item.relevance for item in self.items or ())

    @property
    def best(self) -> list[float]:
        """The highest relevance that it can offer on each topic."""
        return [max(column) for column in zip(*self.rows, strict=True)]

    @property
    def item_names(self) -> tuple[str, ...]:
        return tuple(item.name for item in self.items or ())


class Ranking(Checked):
    """A ranker and its randomness."""

    name: Annotated[str, AfterValidator(_known_ranker)] = "prp"
    randomness: Share = 0.0

    @property
    def dial(self) -> float:
        """The randomness in force: 0 for a ranker that ignores it."""
        return self.randomness if RANKERS[self.name].is_dial else 0.0

    @property
    def is_prp(self) -> bool:
        return Guarantee.PRP_AT_ZERO in RANKERS[self.name].guarantees and self.dial == 0

    def is_same_rule(self, other: "Ranking") -> bool:
        return (self.is_prp and other.is_prp) or (self.name, self.dial) == (other.name, other.dial)


class Documents(Checked):
    max_topics: Annotated[int, Field(ge=1)] = 1
    focus: Share = 0.9


class Scenario(Checked):
    """A market and its rules. Immutable and hashable."""

    format: Literal[1]
    title: Annotated[str, StringConstraints(max_length=LONGEST_TITLE), AfterValidator(_printable)] = ""
    topics: Annotated[tuple[Topic, ...], Field(fail_fast=True)]
    publishers: Annotated[tuple[Publisher, ...], Field(fail_fast=True)]
    ranker: Ranking = Ranking()
    reward: Reward = "satisfaction"
    documents: Documents = Documents()

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """A scenario from the keys of a scenario file. Raises InputError with a sentence that names the cause."""
        if not isinstance(data, dict):
            raise InputError('A scenario must be an object with the keys "format", "topics" and "publishers".')
        number = data.get("format")
        if isinstance(number, int | float) and FORMAT < number < math.inf:
            raise InputError(f"This scenario has format {number}, from a newer gtrank; upgrade gtrank to open it.")
        _check_counts(data)
        return validated(cls, data, lambda location: _place(data, location))

    def to_dict(self) -> dict[str, Any]:
        """The keys of a scenario file, all of them."""
        return self.model_dump(mode="json", exclude_none=True)

    def with_ranker(self, name: str | None = None, randomness: float | None = None) -> Self:
        """The same market under another ranker or randomness."""
        changes = {key: value for key, value in (("name", name), ("randomness", randomness)) if value is not None}
        return self.under(validated(Ranking, self.ranker.model_dump() | changes))

    def under(self, ranking: Ranking) -> Self:
        return self.model_copy(update={"ranker": ranking})

    @property
    def market(self) -> tuple[tuple[Topic, ...], tuple[Publisher, ...]]:
        """The names and numbers, without the title and the rules."""
        return self.topics, self.publishers

    @property
    def topic_names(self) -> tuple[str, ...]:
        return tuple(topic.name for topic in self.topics)

    @property
    def publisher_names(self) -> tuple[str, ...]:
        return tuple(publisher.name for publisher in self.publishers)

    @property
    def widest(self) -> int:
        """The most topics that one document can cover."""
        return min(self.documents.max_topics, len(self.topics))

    @property
    def kind(self) -> Kind:
        if any(publisher.items for publisher in self.publishers):
            return "catalogue"
        return "several" if self.widest > 1 else "single"

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        _check_count("topics", len(self.topics), MOST_TOPICS)
        _check_count("publishers", len(self.publishers), MOST_PUBLISHERS)
        _check_unique("topics", self.topic_names)
        _check_unique("publishers", self.publisher_names)
        if not any(topic.demand > 0 for topic in self.topics):
            raise ValueError("Every topic has demand 0; at least one needs some demand.")
        for publisher in self.publishers:
            self._check_publisher(publisher)
        return self

    def _check_publisher(self, publisher: Publisher) -> None:
        name, topics = quoted(publisher.name), len(self.topics)
        if (publisher.quality is None) == (publisher.items is None):
            raise ValueError(f'Publisher {name} needs either "quality" or "items", and not both.')
        if publisher.items is None:
            rows = [(f"The quality list of publisher {name}", publisher.rows[0])]
            choices = sum(math.comb(topics, size) for size in range(1, self.widest + 1))
            if choices > MOST_CHOICES:
                raise ValueError(
                    f"With up to {self.widest} of {topics} topics in a document, a publisher has {choices:,} choices "
                    f"and the limit is {MOST_CHOICES:,}; reduce the topics a document (max_topics) or the topics."
                )
        else:
            _check_count(f"items of publisher {name}", len(publisher.items), MOST_CHOICES)
            _check_unique(f"items of publisher {name}", publisher.item_names)
            rows = [(f"The relevance list of item {quoted(i.name)} of {name}", i.relevance) for i in publisher.items]
        for subject, row in rows:
            if len(row) != topics:
                raise ValueError(f"{subject} needs one number for each topic, {topics} in all, but has {len(row)}.")


def _check_counts(data: dict[str, Any]) -> None:
    """Count the entries of a scenario file's lists, before any entry is looked into."""
    for key, most in (("publishers", MOST_PUBLISHERS), ("topics", MOST_TOPICS)):
        if isinstance(data.get(key), list | tuple):
            _check_count(key, len(data[key]), most)
    match data:
        case {"publishers": [*publishers]}:
            for place, publisher in enumerate(publishers):
                if isinstance(publisher, dict) and isinstance(items := publisher.get("items"), list | tuple):
                    name = quoted(publisher["name"]) if isinstance(publisher.get("name"), str) else place + 1
                    _check_count(f"items of publisher {name}", len(items), MOST_CHOICES)


def _check_count(what: str, count: int, most: int) -> None:
    if count == 0:
        raise InputError(f"The list of {what} is empty; it needs at least one.")
    if count > most:
        raise InputError(f"There are {count:,} {what} and the limit is {most:,}; remove or merge some.")


def _check_unique(what: str, names: Iterable[str]) -> None:
    seen = set()
    for name in (unicodedata.normalize("NFC", name) for name in names):
        if name in seen:
            raise ValueError(f"Two {what} have the name {quoted(name)}; give each its own.")
        seen.add(name)


def _place(data: dict[str, Any], location: Location) -> str:
    """A field in the scenario's own names: `the quality of publisher "Ada" for topic "Health"`."""

    def named(noun: str, *path: int | str) -> str:
        entry: Any = data
        try:
            for step in (*path, "name"):
                entry = entry[step]
        except (LookupError, TypeError):
            entry = None
        return f"{noun} {quoted(entry) if isinstance(entry, str) and entry.strip() else int(path[-1]) + 1}"

    match location:
        case ("publishers", int(i), "items", int(j), *rest):
            owner = f"{named('item', 'publishers', i, 'items', j)} of {named('publisher', 'publishers', i)}"
        case ("publishers" | "topics" as key, int(i), *rest):
            owner = named(key[:-1], key, i)
        case _:
            return f"the key {quoted(path_of(location))}"
    match rest:
        case [field, int(topic)]:
            return f"the {field} of {owner} for {named('topic', 'topics', topic)}"
        case [field]:
            return f"the {field} of {owner}"
    return f"the entry for {owner}"
