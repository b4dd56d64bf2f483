"""A scenario's limits of size, and its faults in its own names."""

import unicodedata
from collections.abc import Iterable
from typing import Any

from gtrank.basics.errors import InputError, Location, path_of, quoted

MOST_PUBLISHERS = 50
MOST_TOPICS = 30
MOST_CHOICES = 1000
MOST_POSITIONS = 10
MOST_TACTICS = 3


def check_positions(count: int) -> None:
    if not 1 <= count <= MOST_POSITIONS:
        raise InputError(
            f"The attention needs a weight for each of 1 to {MOST_POSITIONS} positions, but has {count:,}."
        )


def check_counts(data: dict[str, Any]) -> None:
    """Count the entries of a scenario file's lists, before any entry is looked into."""
    for key, most in (("publishers", MOST_PUBLISHERS), ("topics", MOST_TOPICS)):
        if isinstance(data.get(key), list | tuple):
            check_count(key, len(data[key]), most)
    if isinstance(data.get("attention"), list | tuple):
        check_positions(len(data["attention"]))
    match data:
        case {"publishers": [*publishers]}:
            for number, publisher in enumerate(publishers):
                if isinstance(publisher, dict) and isinstance(items := publisher.get("items"), list | tuple):
                    name = quoted(publisher["name"]) if isinstance(publisher.get("name"), str) else number + 1
                    check_count(f"items of publisher {name}", len(items), MOST_CHOICES)


def check_count(what: str, count: int, most: int) -> None:
    if count == 0:
        raise InputError(f"The list of {what} is empty; it needs at least one.")
    if count > most:
        raise InputError(f"There are {count:,} {what} and the limit is {most:,}; remove or merge some.")


def check_unique(what: str, names: Iterable[str]) -> None:
    seen = set()
    for name in (unicodedata.normalize("NFC", name) for name in names):
        if name in seen:
            raise ValueError(f"Two {what} have the name {quoted(name)}; give each its own.")
        seen.add(name)


def place(data: dict[str, Any], location: Location) -> str:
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
        case ("publishers" | "topics" | "tactics" as key, int(i), *rest):
            owner = named(key[:-1], key, i)
        case ("attention", int(position)):
            return f"the attention of position {position + 1}"
        case _:
            return f"the key {quoted(path_of(location))}"
    match rest:
        case ["tactics", *_]:
            return f"the tactics of {owner}"
        case [field, int(topic)] | ["cost" as field, "each", int(topic)]:
            return f"the {field} of {owner} for {named('topic', 'topics', topic)}"
        case [field] | ["cost" as field, "one"]:
            return f"the {field} of {owner}"
    return f"the entry for {owner}"
