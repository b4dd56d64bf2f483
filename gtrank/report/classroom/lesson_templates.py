"""Filling a lesson's templates in Jinja's sandbox, and naming a mistake for an author who does not program.

A lesson is a file of the server's operator, so nothing limits the time or memory that a template may take.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing

from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.language import joined, local, numbers_in
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.content.lesson_words import Wording
from gtrank.model.scenario import Scenario
from gtrank.report.classroom.lesson_names import check_names
from gtrank.report.drawing import words

_LONGEST_ADDITION = 300_000  # characters that filling may add to a template
_SPACES = re.compile(r"[^\S\u00a0\u202f]+")  # but for those that hold a number together
_TOO_MUCH = "A template makes a text, a list or a number that is far too large for a lesson."

# A pattern in the error's own text, and the sentence for it. The first that is found counts.
_SYNTAX = {
    r"looking for the following tags: .*?'(end\w+)'": "A block is never closed; end it with {% \\1 %}",
    r"unknown tag '(\w+)'": "{% \\1 %} is not known here; a fact goes between {{ and }}",
    r"end of comment": "A comment that begins with {# is never closed with #}",
    r"unexpected char ['\"]['\"]": "A name's quotation mark is never closed",
    r"unexpected char '[‘’“”]": "Names need straight quotation marks, as in 'Ada', and these are curly",
    r"expected '([\])])'|expected token '[,\])]'": "A bracket is never closed, or a comma or quotation mark is missing",
    r"unexpected char '[&!]": "Write and, or and not as words",
    r"unexpected '}'": "The curly brackets do not match; a fact goes between {{ and }}",
    r"Expected an expression|unexpected 'end of": "It stops where a fact or a number should follow",
    r"got '='": "Write == to compare two things",
}
_VALUES = {
    r"integer string conversion|Range too big": _TOO_MUCH,
    r"by zero": "It divides by zero",
    r"no loader": "A template cannot read another file",
    r"unsafe": "A template can read only the facts, and this is not one",
    r"NoneType": "It uses a fact that has no value in this market",
    r"\bdict\b": "It uses a fact with a value for each publisher, topic or tactic; name one, as in start.payoff['Ada']",
    r"\bFacts\b": "It uses start, goal or ab_test alone; name a fact, as in start.welfare",
    r"\bstr\b|sequence": "It treats a name or a text as a number; numbers take no quotation marks",
}


class _Unknown(jinja2.StrictUndefined):
    """What a misspelt name stands for. Any use of it names the nearest one that exists."""

    __slots__ = ()
    __format__ = __abs__ = __round__ = jinja2.Undefined._fail_with_undefined_error

    @property
    def _undefined_message(self) -> str:
        owner, name = self._undefined_obj, self._undefined_name
        if self._undefined_hint:
            return self._undefined_hint
        if owner is missing:
            return f"{quoted(name)} is not known, since facts begin with start, goal or ab_test"
        known = owner if isinstance(owner, Mapping) else [fact for fact in dir(owner) if not fact.startswith("_")]
        noun = "name" if isinstance(owner, Mapping) else "fact"
        return f"The {noun} {quoted(name)} is not known{nearest(name, map(str, known))}"


def _filters(wording: Wording) -> dict[str, Callable[..., str]]:
    def points(change: float) -> str:
        return wording.say("points", number=words.size_in_points(change))

    def in_a_list(names: Iterable[object]) -> str:
        texts = [*map(str, names)]
        return (listed(texts) if wording.is_english else joined(texts, wording.language)) or wording.say("nobody")

    return {
        "percent": words.percent,
        "whole": words.whole,
        "points": points,
        "two": lambda value: words.fixed(value, 2),
        "three": lambda value: words.fixed(value, 3),
        "in_100": words.payoff,
        "plain": words.number,
        "points_from": lambda new, old: points(words.difference(old, new)),
        "listed": in_a_list,
    }


def _printed(value: object) -> str:
    return local(str(value)) if isinstance(value, float) else isolated(str(value))


class Templates(ImmutableSandboxedEnvironment):
    """The templates of one step."""

    def __init__(self, facts: Mapping[str, object], wording: Wording) -> None:
        super().__init__(undefined=_Unknown, finalize=_printed, optimized=False)
        self._facts, self._language = facts, wording.language
        self.filters |= _filters(wording)

    def filled(self, text: str) -> str:
        filled = ""
        with self._explained(text), numbers_in(self._language):
            for piece in self.from_string(text).generate(self._facts):
                filled += piece
                if len(filled) > len(text) + _LONGEST_ADDITION:
                    raise InputError(_TOO_MUCH)
        return _SPACES.sub(" ", filled).strip()

    def holds(self, condition: str) -> bool:
        if condition.lstrip().startswith("{{"):
            raise InputError("A condition is written without {{ and }}.")
        with self._explained(condition):
            return bool(self.compile_expression(condition, undefined_to_none=False)(**self._facts))

    def misspelling(self, text: str, scenario: Scenario) -> str:
        """A sentence on the first name that the template compares a fact with and the market lacks, if any."""
        with self._explained(text):
            try:
                check_names(self.parse(text), scenario)
            except InputError as error:
                return str(error)
        return ""

    def is_safe_callable(self, function: Any) -> bool:
        """The facts lead to the engine's own objects, some of whose methods read and write files."""
        owner = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        package = (owner if isinstance(owner, type) else type(owner)).__module__.partition(".")[0]
        if package not in ("builtins", "jinja2"):
            raise InputError(f"A template can read facts, but cannot call {quoted(function.__name__)}.")
        return super().is_safe_callable(function)

    @contextmanager
    def _explained(self, source: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # an expression can raise anything
            raise InputError(_in_plain_words(error, source, self)) from None


def _in_plain_words(error: Exception, source: str, environment: jinja2.Environment) -> str:
    """`source` is the template or the condition that raised it."""
    said = str(error)
    if isinstance(error, InputError | jinja2.UndefinedError):
        return said
    if isinstance(error, RecursionError | SyntaxError | MemoryError):  # the last two are about the compiled template
        return "A template is nested too deeply."
    if found := re.match(r"No (filter|test) named '(\w+)'", said):
        known = environment.filters if found[1] == "filter" else environment.tests
        return f"The {found[1]} {quoted(found[2])} is not known{nearest(found[2], known)}"
    is_syntax = isinstance(error, jinja2.TemplateSyntaxError)
    if is_syntax and source.count("{{") > source.count("}}"):
        return "A {{ is never closed with }}"
    for pattern, sentence in (_SYNTAX if is_syntax else _VALUES).items():
        if found := re.search(pattern, said):
            return found.expand(sentence)
    if not is_syntax:
        return "A filter or a sum is given something that it cannot work with"
    if found := re.search(r"(?:got|unexpected(?: char)?) '(.+?)'", said):
        return f"{quoted(found[1])} is out of place; a filter follows a |, and a name needs quotation marks"
    return f"{quoted(source)} cannot be read to its end; compare with ==, < or >, and join with 'and' or 'or'"
