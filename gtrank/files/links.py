"""Share links. `s` holds the scenario, `e` a chosen equilibrium, and `v` the page's own settings."""

from collections.abc import Mapping, Sequence
from typing import Self
from urllib.parse import urlencode

from pydantic import Field

from gtrank.basics.arrays import Profile
from gtrank.basics.errors import InputError
from gtrank.files import settings, tokens
from gtrank.files.migration import migrated
from gtrank.files.text import MEGABYTE
from gtrank.model.scenario import Scenario

LOCAL_ADDRESS = "http://localhost:8501"
# Characters of a query. The server reads an address of 65,535 bytes, but nginx by default only 8,192.
LONGEST = 8_000


class FileNames(settings.Settings):
    """The files that a lab's uploaders held, which a link names but cannot carry."""

    names: dict[str, tuple[str, ...]] = Field({}, max_length=10)

    @classmethod
    def of(cls, names: Mapping[str, Sequence[str]]) -> Self:
        """Enough of the names to recognise the files by."""
        return cls(names={key: tuple(name[:80] for name in listed[:4]) for key, listed in names.items()})


def to_token(scenario: Scenario) -> str:
    return tokens.pack(scenario.to_dict())


def from_token(token: str, limit: int = MEGABYTE) -> Scenario:
    return open_token(token, limit)[0]


def open_token(token: str, limit: int = MEGABYTE) -> tuple[Scenario, tuple[str, ...]]:
    """With notices of what had to change in a link from an earlier release."""
    return migrated(tokens.unpack(token, limit))


def profile_to_token(profile: Profile) -> str:
    return "-".join(map(str, profile))


def profile_from_token(token: str) -> Profile:
    parts = token.split("-")
    if not all(part.isascii() and part.isdigit() and len(part) <= 19 for part in parts):
        raise InputError("The equilibrium in this link is damaged, so the worst one is shown.")
    return tuple(map(int, parts))


def fits(query: Mapping[str, str]) -> bool:
    return len(urlencode(query)) <= LONGEST


def link(address: str, page: str, scenario: Scenario, view: settings.Settings | None = None) -> str | None:
    """A link to a page of the dashboard at `address`; None when the scenario is too large for one."""
    query = {"s": to_token(scenario)} | ({"v": settings.to_token(view)} if view else {})
    return f"{address.rstrip('/')}/{page}?{urlencode(query)}" if fits(query) else None
