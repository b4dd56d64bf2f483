"""What a page's controls are set to, as it travels in a share link."""

from typing import TypeVar

from gtrank.basics.errors import Checked, InputError, validated
from gtrank.files import tokens

FORMAT = 1


class Settings(Checked):
    """The base of every page's settings. Each field has a default and bounds, since a link can hold anything.

    Released links hold these fields by name: add fields freely, but never rename one or narrow its bounds.
    """


PageSettings = TypeVar("PageSettings", bound=Settings)


def to_token(settings: Settings) -> str:
    """Every field goes in, so that a link means the same after a default changes."""
    return tokens.pack({"format": FORMAT, "settings": settings.model_dump(mode="json")})


def from_token(model: type[PageSettings], token: str) -> PageSettings:
    match tokens.unpack(token):
        case {"format": int(number)} if number > FORMAT:
            raise InputError(f"This link has format {number}, from a newer gtrank; upgrade gtrank to open it.")
        case {"format": 1, "settings": values}:
            return validated(model, values)
    raise InputError("This link does not hold a page's settings; ask for it again and copy all of it.")
