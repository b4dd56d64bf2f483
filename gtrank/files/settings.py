"""What a page's controls are set to, as it travels in a share link."""

from typing import Any, TypeVar, get_args, get_origin

from gtrank.basics.errors import Checked, InputError, validated
from gtrank.files import tokens

FORMAT = 1


class Settings(Checked):
    """The base of every page's settings. Each field has a default and bounds, since a link can hold anything.

    Released links hold these fields by name: add fields freely, but never rename one or narrow its bounds.
    """


PageSettings = TypeVar("PageSettings", bound=Settings)


def limits(settings: Checked, field: str) -> tuple[Any, Any]:
    """The `ge` and `le` of the field, or of a tuple's entries."""
    info = type(settings).model_fields[field]
    if get_origin(info.annotation) is tuple:
        info = get_args(info.annotation)[0].__metadata__[0]
    found = {end: getattr(rule, end) for rule in info.metadata for end in ("ge", "le") if hasattr(rule, end)}
    return found.get("ge"), found.get("le")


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
