"""A Python file of a researcher's own rules. It is run, so only a command's flag names one, never a page or link."""

import inspect
import runpy
from pathlib import Path

from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.model.own_rules import add_ranker

_MODULE = "gtrank_ranker_file"


def add_rankers(path: Path) -> list[str]:
    """Its rules are the functions that it defines which take two arguments, unless their names begin with `_`."""
    name = isolated(path.name)
    try:
        found = runpy.run_path(str(path), run_name=_MODULE)
    except Exception as error:
        raise InputError(f"{name} could not be run: {type(error).__name__}: {error}.") from error
    defined = (f for key, f in found.items() if inspect.isfunction(f) and f.__module__ == _MODULE and key[0] != "_")
    if not (rules := list(filter(_is_rule, defined))):
        raise InputError(f"{name} defines no function like rule(scores, randomness).")
    return [add_ranker(rule) for rule in rules]


def _is_rule(function: object) -> bool:
    try:
        inspect.signature(function).bind("scores", "randomness")  # type: ignore[arg-type]
    except TypeError:
        return False
    return True
