"""A scenario: the market and the platform's rules. Its fields are the scenario file's keys."""

import math
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, StringConstraints, Tag, WrapValidator, model_validator

from gtrank.basics.errors import Checked, InputError, nearest, quoted, validated
from gtrank.basics.user_text import is_visible
from gtrank.model import faults
from gtrank.model.faults import MOST_CHOICES, MOST_PUBLISHERS, MOST_TACTICS, MOST_TOPICS
from gtrank.model.own_rules import Rule, RuleName
from gtrank.model.rankers import RANKERS, Guarantee

FORMAT = 3
HIGHEST_COST = 1_000_000
LONGEST_NAME = 100
LONGEST_TITLE = 200
RULE_KEYS = ("ranker", "reward", "attention", "answer", "detection")  # with the boosts, all that the platform decides


def page_count(topics: int, widest: int, ways: int = 1) -> int:
    """The pages on 1 to `widest` topics, with one of so many ways on each."""
    return sum(math.comb(topics, size) * ways**size for size in range(1, widest + 1))


def _printable(text: str) -> str:
    if not text.isprintable() and any(unicodedata.category(c) == "Cc" or c in "\ufffe\uffff" for c in text):
        raise ValueError(f"The text {text[:40]!a} holds a line break or control character; remove it.")
    return text


def _visible(name: str) -> str:
    if not is_visible(name):
        raise ValueError(f"The name {name[:8]!a} has nothing visible in it; give it a letter, a digit or a symbol.")
    return name


def _known_ranker(name: object, as_text: Callable[[object], str]) -> str:
    if isinstance(name, RuleName):
        return name
    if (text := as_text(name)) not in RANKERS:
        raise ValueError(
            f"The ranker name {quoted(text)} is not known; use one of {', '.join(RANKERS)}, "
            "or add a rule of that name with --ranker-file or add_ranker."
        )
    return RANKERS[text].name


def _never_rising(weights: tuple[float, ...]) -> tuple[float, ...]:
    for position, (above, below) in enumerate(pairwise(weights), 2):
        if below > above:
            raise ValueError(
                f"The attention rises from {above:g} to {below:g} at position {position}; it must never rise."
            )
    return weights


Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME),
    AfterValidator(_printable),
    AfterValidator(_visible),
]
Title = Annotated[str, StringConstraints(max_length=LONGEST_TITLE), AfterValidator(_printable)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
# Lists stop at their first fault: a short link can unpack to a million of them.
Shares = Annotated[tuple[Share, ...], Field(fail_fast=True)]
Amount = Annotated[float, Field(strict=True, ge=0, le=HIGHEST_COST)]
Cost = Annotated[
    Annotated[Amount, Tag("one")] | Annotated[tuple[Amount, ...], Field(fail_fast=True), Tag("each")],
    Discriminator(lambda cost: "each" if isinstance(cost, list | tuple) else "one"),
]
Signed = Annotated[float, Field(strict=True, ge=-1, le=1)]
Weight = Annotated[float, Field(strict=True, gt=0)]
Attention = Annotated[tuple[Weight, ...], Field(fail_fast=True), AfterValidator(_never_rising)]
Reward = Literal["satisfaction", "exposure", "contribution"]
Kind = Literal["single", "several", "any", "catalogue"]


class Topic(Checked):
    name: Name
    demand: Annotated[float, Field(strict=True, ge=0)]


class Item(Checked):
    name: Name
    relevance: Shares


class Tactic(Checked):
    """A way of making a page. It adds to the relevance and the cost, and only the ranker sees its `appeal`."""

    name: Name
    quality: Signed = 0.0
    appeal: Signed = 0.0
    cost: Signed = 0.0


AS_USUAL = Tactic(name="As usual")


class Publisher(Checked):
    """A publisher has a `quality` for each topic, or a catalogue of `items`.

    The ranker adds `boost` to its relevance. `cost` is what it pays to cover a topic: one number, or one for each.
    `tactics` names those that are open to it, where not all are.
    """

    name: Name
    quality: Shares | None = None
    items: Annotated[tuple[Item, ...], Field(fail_fast=True)] | None = None
    boost: Signed = 0.0
    cost: Cost = 0.0
    tactics: Annotated[tuple[Name, ...], Field(fail_fast=True, max_length=MOST_TACTICS)] | None = None

    @property
    def costs(self) -> tuple[float, ...]:
        """The cost of each topic."""
        return self.cost if isinstance(self.cost, tuple) else (self.cost,) * len(self.rows[0])

    @property
    def may_leave(self) -> bool:
        """Whether it has the choice to stay out."""
        return any(self.cost) if isinstance(self.cost, tuple) else self.cost > 0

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

    name: Annotated[str, WrapValidator(_known_ranker)] = "prp"
    randomness: Share = 0.0

    @property
    def randomness_used(self) -> float:
        """The randomness in force: 0 for a ranker that ignores it."""
        return self.randomness if RANKERS[self.name].uses_randomness else 0.0

    @property
    def is_prp(self) -> bool:
        return Guarantee.PRP_AT_ZERO in RANKERS[self.name].guarantees and self.randomness_used == 0

    def is_same_rule(self, other: "Ranking") -> bool:
        is_alike = self.name == other.name and self.randomness_used == other.randomness_used
        return is_alike or (self.is_prp and other.is_prp)


class Documents(Checked):
    max_topics: Annotated[int, Field(ge=1)] = 1
    focus: Share = 0.9


class Answer(Checked):
    """`share` of the readers stop at the platform's own answer, which is worth `fidelity` times the best document.

    For the part `credit` of those readers, the sources are paid as if they had clicked.
    """

    share: Share = 0.0
    fidelity: Share = 1.0
    credit: Share = 0.0


class Scenario(Checked):
    """A market and its rules. Immutable and hashable. `format` becomes the lowest number that can hold it."""

    format: Literal[1, 2, 3]
    title: Title = ""
    topics: Annotated[tuple[Topic, ...], Field(fail_fast=True)]
    publishers: Annotated[tuple[Publisher, ...], Field(fail_fast=True)]
    ranker: Ranking = Ranking()
    reward: Reward = "satisfaction"
    documents: Documents = Documents()
    attention: Attention = (1.0,)
    answer: Answer = Answer()
    tactics: Annotated[tuple[Tactic, ...], Field(fail_fast=True, max_length=MOST_TACTICS)] = ()
    detection: Share = 0.0

    @classmethod
    def from_dict(cls, data: object) -> Self:
        """A scenario from the keys of a scenario file. Raises InputError with a sentence that names the cause."""
        if not isinstance(data, dict):
            raise InputError('A scenario must be an object with the keys "format", "topics" and "publishers".')
        number = data.get("format")
        if isinstance(number, int | float) and FORMAT < number < math.inf:
            raise InputError(f"This scenario has format {number}, from a newer gtrank; upgrade gtrank to open it.")
        faults.check_counts(data)
        return validated(cls, data, lambda location: faults.place(data, location))

    def to_dict(self) -> dict[str, Any]:
        """The keys of a scenario file: all those of format 1, and those of later formats that are in use."""
        data = self.model_dump(mode="json", exclude_none=True)
        data["ranker"]["name"] = self.ranker.name  # as it is, since the name of an own rule carries the rule
        for part, unused in ((data, _UNUSED), *((publisher, _UNUSED_BY_ONE) for publisher in data["publishers"])):
            for key in [key for key, default in unused.items() if part[key] == default]:
                del part[key]
        return data

    def with_ranker(self, name: str | Rule | None = None, randomness: float | None = None) -> Self:
        """The same market under another ranker or randomness. In place of a name, give a function `rule(scores,
        randomness)`: from one topic's positive scores, each one's chance of being first, summing to at most 1.
        """
        name = RuleName(name) if callable(name) else name
        changes = {key: value for key, value in (("name", name), ("randomness", randomness)) if value is not None}
        return self.under(validated(Ranking, dict(self.ranker) | changes))

    def under(self, ranking: Ranking) -> Self:
        return self.model_copy(update={"ranker": ranking})

    @property
    def market(self) -> tuple[tuple[Topic, ...], tuple[Publisher, ...], tuple[Tactic, ...]]:
        """The names and numbers, without the title and the rules. It has costs and tactics, but no boosts."""
        publishers = tuple(p.model_copy(update={"boost": 0.0}) if p.boost else p for p in self.publishers)
        return self.topics, publishers, self.tactics

    @property
    def attention_shares(self) -> tuple[float, ...]:
        """The attention, scaled to sum to 1."""
        weights = [weight / self.attention[0] for weight in self.attention]
        return tuple(weight / sum(weights) for weight in weights)

    @property
    def topic_names(self) -> tuple[str, ...]:
        return tuple(topic.name for topic in self.topics)

    @property
    def publisher_names(self) -> tuple[str, ...]:
        return tuple(publisher.name for publisher in self.publishers)

    @property
    def has_boosts(self) -> bool:
        return any(publisher.boost for publisher in self.publishers)

    @property
    def has_costs(self) -> bool:
        return any(publisher.may_leave for publisher in self.publishers)

    @property
    def widest(self) -> int:
        """The most topics that one document can cover."""
        return min(self.documents.max_topics, len(self.topics))

    @property
    def kind(self) -> Kind:
        if any(publisher.items for publisher in self.publishers):
            return "catalogue"
        if self.widest == 1:
            return "single"
        return "any" if self.widest == len(self.topics) and self.documents.focus == 1 else "several"

    @property
    def pages(self) -> int:
        """How many pages a publisher with qualities can choose from."""
        return page_count(len(self.topics), self.widest)

    def ways(self, publisher: Publisher) -> tuple[Tactic, ...]:
        """How it can make a page: as usual, and then by each tactic that is open to it."""
        return AS_USUAL, *(way for way in self.tactics if publisher.tactics is None or way.name in publisher.tactics)

    @property
    def most_ways(self) -> int:
        """Of any publisher with qualities."""
        return max((len(self.ways(p)) for p in self.publishers if p.quality), default=1) if self.tactics else 1

    @property
    def has_appeal(self) -> bool:
        return any(tactic.appeal for tactic in self.tactics)

    @property
    def is_wide(self) -> bool:
        """Whether pages on any number of topics are too many to list."""
        return self.kind == "any" and page_count(len(self.topics), self.widest, self.most_ways) > MOST_CHOICES

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        faults.check_count("topics", len(self.topics), MOST_TOPICS)
        faults.check_count("publishers", len(self.publishers), MOST_PUBLISHERS)
        faults.check_unique("topics", self.topic_names)
        faults.check_unique("publishers", self.publisher_names)
        if not any(topic.demand > 0 for topic in self.topics):
            raise ValueError("Every topic has demand 0; at least one needs some demand.")
        faults.check_positions(len(self.attention))
        for publisher in self.publishers:
            self._check_publisher(publisher)
        self._check_tactics()
        if any(publisher.quality for publisher in self.publishers):
            self._check_pages()
        has_levers = (self.attention, self.answer) != ((1,), _NO_ANSWER) or self.reward not in _FORMAT_1_REWARDS
        has_levers = has_levers or any(p.boost or p.cost for p in self.publishers)
        has_tactics = self.tactics or self.detection or any(p.tactics is not None for p in self.publishers)
        self.__dict__["format"] = 3 if has_tactics else 2 if has_levers else 1
        return self

    def _check_pages(self) -> None:
        topics, ways = len(self.topics), self.most_ways
        choices = page_count(topics, self.widest, ways)
        if self.kind == "any" and choices >= _MOST_NUMBERED:
            most = int(math.log(_MOST_NUMBERED, ways + 1))
            raise ValueError(f"With {ways - 1} tactics, a page may cover any of {most} topics at most, not {topics}.")
        if self.kind != "any" and choices > MOST_CHOICES:
            tactics = ", the tactics" if ways > 1 else ""
            raise ValueError(
                f"With up to {self.widest} of {topics} topics in a document, a publisher has {choices:,} choices and "
                f"the limit is {MOST_CHOICES:,}; reduce the topics a document (max_topics){tactics} or the topics, "
                "or allow every topic at a focus of 1."
            )

    def _check_tactics(self) -> None:
        names = [tactic.name for tactic in self.tactics]
        if AS_USUAL.name.casefold() in map(str.casefold, names):
            raise ValueError(
                f"Every publisher has the way {quoted(AS_USUAL.name)} already; give the tactic another name."
            )
        faults.check_unique("tactics", names)
        for publisher in self.publishers:
            for name in (name for name in publisher.tactics or () if name not in names):
                raise ValueError(
                    f"Publisher {quoted(publisher.name)} has the tactic {quoted(name)}, which is not among the "
                    f"scenario's tactics{nearest(name, names)}."
                )
            if publisher.items and (choices := len(publisher.items) * len(self.ways(publisher))) > MOST_CHOICES:
                raise ValueError(
                    f"With its tactics, publisher {quoted(publisher.name)} has {choices:,} choices and the limit is "
                    f"{MOST_CHOICES:,}; reduce its items or its tactics."
                )

    def _check_publisher(self, publisher: Publisher) -> None:
        name, topics = quoted(publisher.name), len(self.topics)
        if (publisher.quality is None) == (publisher.items is None):
            raise ValueError(f'Publisher {name} needs either "quality" or "items", and not both.')
        if publisher.items is None:
            rows = [(f"The quality list of publisher {name}", publisher.rows[0])]
            if isinstance(publisher.cost, tuple):
                rows.append((f"The cost list of publisher {name}", publisher.cost))
        else:
            if isinstance(publisher.cost, tuple):
                raise ValueError(f"The cost of publisher {name} must be one number, since it has a catalogue.")
            faults.check_count(f"items of publisher {name}", len(publisher.items), MOST_CHOICES)
            faults.check_unique(f"items of publisher {name}", publisher.item_names)
            faulty = (item for item in publisher.items if len(item.relevance) != topics)
            rows = [(f"The relevance list of item {quoted(i.name)} of {name}", i.relevance) for i in faulty]
        for subject, row in rows:
            if len(row) != topics:
                raise ValueError(f"{subject} needs one number for each topic, {topics} in all, but has {len(row)}.")


_MOST_NUMBERED = 2**63  # choices, which arrays hold as 64-bit numbers
_NO_ANSWER = Answer()
_FORMAT_1_REWARDS = ("satisfaction", "exposure")
_UNUSED: dict[str, Any] = {"attention": [1], "answer": _NO_ANSWER.model_dump(), "tactics": [], "detection": 0}
_UNUSED_BY_ONE: dict[str, Any] = {"boost": 0, "cost": 0}
