"""Share links. `s` holds the scenario, `e` a chosen equilibrium, and `v` the page's own settings."""

from urllib.parse import urlencode

from gtrank.basics.arrays import Profile
from gtrank.errors import InputError
from gtrank.files import settings, tokens
from gtrank.model.scenario import Scenario

LOCAL_ADDRESS = "http://localhost:8501"
LONGEST = 30_000  # characters; servers refuse addresses of about twice this


def to_token(scenario: Scenario) -> str:
    return tokens.pack(scenario.to_dict())


def from_token(token: str) -> Scenario:
    return Scenario.from_dict(tokens.unpack(token))


def profile_to_token(profile: Profile) -> str:
    return "-".join(map(str, profile))


def profile_from_token(token: str) -> Profile:
    parts = token.split("-")
    if not all(part.isascii() and part.isdigit() and len(part) <= 4 for part in parts):
        raise InputError("The equilibrium in this link is damaged, so the worst one is shown.")
    return tuple(map(int, parts))


def link(address: str, page: str, scenario: Scenario, view: settings.Settings | None = None) -> str | None:
    """A link to a page of the dashboard at `address`; None when the scenario is too large for one."""
    query = {"s": to_token(scenario)} | ({"v": settings.to_token(view)} if view else {})
    return f"{address.rstrip('/')}/{page}?{urlencode(query)}" if len(query["s"]) <= LONGEST else None
