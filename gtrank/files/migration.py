"""Scenarios that an earlier gtrank accepted, brought up to today's rules."""

import unicodedata
from typing import Any

from gtrank.basics.user_text import is_visible
from gtrank.model.edits import unused_number
from gtrank.model.faults import MOST_CHOICES, MOST_PUBLISHERS, MOST_TOPICS
from gtrank.model.scenario import LONGEST_NAME, Scenario

_MOST_NOTICES = 3


def migrated(data: object) -> tuple[Scenario, tuple[str, ...]]:
    """The scenario in the content of a file or link from any release, and notices of what had to change."""
    data, notices = with_visible_names(data)
    return Scenario.from_dict(data), notices


def with_visible_names(data: object) -> tuple[object, tuple[str, ...]]:
    """A scenario file's content with each invisible name replaced, as by "Publisher 2", and notices that say so.

    `data` is not changed. Whatever else is wrong with it, a list past its limit included, is left for `Scenario`.
    """
    if not isinstance(data, dict):
        return data, ()
    notices: list[str] = []
    data = _renamed(data, "topics", MOST_TOPICS, notices)
    data = _renamed(data, "publishers", MOST_PUBLISHERS, notices)
    if publishers := _entries(data, "publishers", MOST_PUBLISHERS):
        data["publishers"] = [
            _renamed(publisher, "items", MOST_CHOICES, notices, f" of publisher {number}")
            for number, publisher in enumerate(publishers, 1)
        ]
    if len(notices) > _MOST_NOTICES + 1:
        notices[_MOST_NOTICES:] = [f"{len(notices) - _MOST_NOTICES:,} more such names were replaced."]
    return data, tuple(notices)


def _entries(owner: object, key: str, most: int) -> list[Any]:
    entries = owner.get(key) if isinstance(owner, dict) else None
    return list(entries) if isinstance(entries, list | tuple) and len(entries) <= most else []


def _name(entry: object) -> str:
    """An entry's name as gtrank 0.1 read it; empty when that refused it too."""
    name = entry.get("name") if isinstance(entry, dict) else None
    name = name.strip() if isinstance(name, str) else ""
    return "" if len(name) > LONGEST_NAME or "Cc" in map(unicodedata.category, set(name)) else name


def _renamed(owner: Any, key: str, most: int, notices: list[str], whose: str = "") -> Any:
    """A copy of `owner` in which the entries under `key` have visible names."""
    if not (entries := _entries(owner, key, most)):
        return dict(owner) if isinstance(owner, dict) else owner
    noun, names = key.removesuffix("s"), list(map(_name, entries))
    taken, number = set(names), 0
    for index, name in enumerate(names):
        if name and not is_visible(name):
            number = unused_number(noun.capitalize(), taken, max(index, number))
            new = f"{noun.capitalize()} {number}"
            entries[index] = entries[index] | {"name": new}
            notices.append(f'The name of {noun} {index + 1}{whose} had nothing visible in it, so it is now "{new}".')
    return owner | {key: entries}
