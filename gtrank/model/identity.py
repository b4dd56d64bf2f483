"""Who is who after an edit. A position names someone else once a list has changed; a serial number does not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Self

from gtrank.basics.arrays import Profile
from gtrank.model.documents import choice_names, choice_of, is_out, joined, split, topics_of
from gtrank.model.scenario import Scenario

Path = tuple[int | str, ...]  # keys of the scenario file, such as ("publishers", 2, "quality", 0)
Numbers = tuple[int, ...]


@dataclass(frozen=True)
class Serials:
    """A serial number for each topic, publisher and item, in the scenario's order. `items` is by publisher's serial."""

    topics: Numbers
    publishers: Numbers
    items: Mapping[int, Numbers]

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        items = {i: tuple(range(len(publisher.items or ()))) for i, publisher in enumerate(scenario.publishers)}
        return cls(tuple(range(len(scenario.topics))), tuple(items), items)

    def carried(self, old: Scenario, new: Scenario) -> Self:
        """The serials of `new`, when these are the serials of `old`."""
        publishers = _carried(self.publishers, old.publisher_names, new.publisher_names)
        earlier = dict(zip(self.publishers, (publisher.item_names for publisher in old.publishers), strict=True))
        items = {
            who: _carried(self.items.get(who, ()), earlier.get(who, ()), publisher.item_names)
            for who, publisher in zip(publishers, new.publishers, strict=True)
        }
        return type(self)(_carried(self.topics, old.topic_names, new.topic_names), publishers, items)

    def pin(self, path: Path) -> Path:
        """The path with serials in place of positions."""
        pinned: Path = ()
        for step in path:
            pinned += (self._list(pinned)[step] if isinstance(step, int) else step,)
        return pinned

    def find(self, pinned: Path) -> Path | None:
        """Where a pinned path leads now; None when what it names is gone."""
        try:
            return tuple(
                self._list(pinned[:depth]).index(step) if isinstance(step, int) else step
                for depth, step in enumerate(pinned)
            )
        except ValueError:
            return None

    def _list(self, pinned: Path) -> Numbers:
        match pinned:
            case ("publishers",):
                return self.publishers
            case ("publishers", int(who), "items"):
                return self.items[who]
        return self.topics


def _carried(serials: Numbers, old: Sequence[str], new: Sequence[str]) -> Numbers:
    """A name keeps its serial. In a list of unchanged length, a new name in a lost name's place is a renaming."""
    by_name, fresh = dict(zip(old, serials, strict=True)), count(max(serials, default=-1) + 1)
    lost = set(old) - set(new) if len(old) == len(new) else set()
    return tuple(
        by_name[name] if name in by_name else serials[place] if lost and old[place] in lost else next(fresh)
        for place, name in enumerate(new)
    )


class Shift:
    """Where the positions of one scenario lie in another. None stands for what is gone, or never was."""

    def __init__(self, old: Scenario, new: Scenario) -> None:
        self.old, self.new = old, new
        self._before = Serials.of(old)
        self._after = self._before.carried(old, new)

    @property
    def is_still(self) -> bool:
        """Whether every position, of choices too, means what it meant."""
        old, new = ((side.widest, [p.may_leave for p in side.publishers]) for side in (self.old, self.new))
        if (self._before, old) != (self._after, new):
            return False
        counts = (len(self.new.ways(publisher)) for publisher in self.new.publishers)
        return all(self._ways(i, i) == list(range(count)) for i, count in enumerate(counts))

    def _ways(self, publisher: int, now: int) -> list[int | None]:
        """Where each of a publisher's ways now stands among its own. A tactic may have been renamed in place."""
        old, new = ([tactic.name for tactic in side.tactics] for side in (self.old, self.new))
        name_now = dict(zip(_carried(tuple(range(len(old))), old, new), new, strict=True))
        open_now = {way.name: place for place, way in enumerate(self.new.ways(self.new.publishers[now]))}
        tactics = self.old.ways(self.old.publishers[publisher])[1:]
        return [0, *(open_now.get(name_now.get(old.index(tactic.name), "")) for tactic in tactics)]

    def path(self, path: Path) -> Path | None:
        return self._after.find(path)  # in the old scenario, serials and positions are the same

    def _position(self, *path: int | str) -> int | None:
        found = self.path(path)
        return None if found is None else int(found[-1])

    def topic(self, topic: int) -> int | None:
        return self._position("topics", topic) if topic < len(self.old.topics) else None

    def publisher(self, publisher: int) -> int | None:
        return self._position("publishers", publisher) if publisher < len(self.old.publishers) else None

    def choice(self, publisher: int, choice: int) -> int | None:
        """The same item or the page on the same topics, made in the same ways, or staying out."""
        if (now := self.publisher(publisher)) is None or choice >= len(choice_names(self.old)[publisher]):
            return None
        (document, taken), moved = split(self.old, publisher, choice), self._ways(publisher, now)
        if len(ways := [way for old in taken if (way := moved[old]) is not None]) < len(taken):
            return None
        if self.old.publishers[publisher].items and not is_out(self.old, publisher, choice):
            item = self._position("publishers", publisher, "items", document)
            return None if item is None else joined(self.new, now, item, ways)
        topics = [topic for old in topics_of(self.old, publisher, choice) if (topic := self.topic(old)) is not None]
        return (
            choice_of(self.new, now, topics, dict(zip(topics, ways, strict=True))) if len(topics) == len(ways) else None
        )

    def profile(self, profile: Sequence[int]) -> Profile | None:
        """The same arrangement, when it still gives every publisher a choice."""
        moved = {self.publisher(i): self.choice(i, choice) for i, choice in enumerate(profile)}
        choices = [choice for i in range(len(self.new.publishers)) if (choice := moved.get(i)) is not None]
        return tuple(choices) if len(choices) == len(self.new.publishers) else None
