"""The error that bad input raises, and the one sentence it carries."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches
from typing import TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError

from gtrank.basics.user_text import isolated

Model = TypeVar("Model", bound=BaseModel)
Location = Sequence[int | str]

_PROBLEMS = {
    "missing": "is missing",
    "finite_number": "must be a finite number",
    "float_type": "must be a number",
    "float_parsing": "must be a number",
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "string_type": "must be text in quotes",
    "string_too_short": "must not be empty",
    "string_too_long": "must have at most {max_length} characters",
    "tuple_type": "must be a list",
    "list_type": "must be a list",
    "model_type": "must be an object in curly brackets",
    "greater_than_equal": "must be at least {ge:.15g}",
    "less_than_equal": "must be at most {le:.15g}",
    "greater_than": "must be above {gt:.15g}",
    "less_than": "must be below {lt:.15g}",
    "literal_error": "must be {expected}",
    "too_short": "must have at least {min_length} entries",
    "too_long": "must have at most {max_length} entries",
}


class InputError(ValueError):
    """Input that gtrank cannot use. The message is one plain sentence that names the cause."""


class Checked(BaseModel):
    """The base of whatever is read from a file or a link: immutable, with finite numbers and no unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def quoted(value: object, limit: int = 60) -> str:
    """A user's value as it goes into a message: in quotes, on one line, isolated, and cut short when long."""
    text = "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in str(value)[: limit + 1])
    return f'"{isolated(text if len(text) <= limit else text[: limit - 1] + "…")}"'


def nearest(name: object, names: Iterable[str]) -> str:
    """The end of a sentence about an unknown name: `; the nearest is "welfare"`, or nothing when none is near."""
    folded = {known.casefold(): known for known in names}
    close = get_close_matches(str(name)[:200].casefold(), folded, 1)
    return f"; the nearest is {quoted(folded[close[0]])}" if close else ""


def path_of(location: Location) -> str:
    """A field's place as `publishers[2].quality`, counting from 1."""
    return "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


def validated(model: type[Model], data: object, place: Callable[[Location], str] = path_of) -> Model:
    """Validate `data`, or raise an InputError about its first fault. `place` names a field."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise InputError(_sentence(model, error, place)) from None


def _keys_at(kind: object, location: Location) -> list[str]:
    """The keys that a model, or a list or union of models, takes at this place inside it."""
    if get_args(kind):
        return [key for inner in get_args(kind) for key in _keys_at(inner, location)]
    fields = getattr(kind, "model_fields", {})
    names = [part for part in location if isinstance(part, str)]
    if not names:
        return list(fields)
    return _keys_at(fields[names[0]].annotation, names[1:]) if names[0] in fields else []


def _sentence(model: type[BaseModel], error: ValidationError, place: Callable[[Location], str]) -> str:
    # A misspelt key also leaves the right one missing; the misspelling is the cause.
    fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    kind, location, context = fault["type"], fault["loc"], fault.get("ctx", {})
    if kind == "value_error":
        return str(context["error"])
    if kind == "extra_forbidden":
        inside = f" in {place(location[:-1])}" if location[:-1] else ""
        advice = nearest(location[-1], _keys_at(model, location[:-1])) or "; check its spelling"
        return f"The key {quoted(location[-1])}{inside} is not known{advice}."
    problem = _PROBLEMS[kind].format(**context) if kind in _PROBLEMS else f"is not valid ({fault['msg'].lower()})"
    given = fault["input"]
    found = f", not {quoted(given)}" if isinstance(given, int | float | str) and given != "" else ""
    subject = place(location) or "the input"
    return f"{subject[0].upper() + subject[1:] if subject.startswith('the ') else subject} {problem}{found}."
