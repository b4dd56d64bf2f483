"""Filling a lesson's templates: Jinja's sandbox, with a limit on its work."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, MappingView, Sequence, Sized
from contextlib import contextmanager, suppress
from functools import wraps
from itertools import islice
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import missing
from jinja2.visitor import NodeTransformer

from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.model.scenario import Scenario
from gtrank.report.classroom.lesson_names import check_names
from gtrank.report.classroom.template_faults import TOO_MUCH, in_plain_words
from gtrank.report.drawing import words

_FILTERS: dict[str, Callable[..., str]] = {
    "percent": words.percent,
    "whole": words.whole,
    "points": words.points,
    "two": "{:z.2f}".format,
    "three": "{:z.3f}".format,
    "plain": words.number,
    "points_from": lambda new, old: words.points(words.difference(old, new)),
    "listed": lambda names: listed(map(str, names)) or "nobody",
}
_MOST_TOKENS = 30_000  # in all the templates of a lesson; a step of a built-in one has about 250
_MOST_WORK = 300_000  # characters and entries that one step's templates may handle
_LARGEST_COUNT = 5000  # of a width, a precision or a number of pieces
_CALL = 5  # the work of a call or a turn of a loop, apart from its result
# Filters, methods and functions whose result grows with a number that they are given, or with a product of two sizes.
_BY_NUMBER = {"batch", "center", "expandtabs", "generate_lorem_ipsum", "indent", "ljust", "rjust", "round", "slice"}
_BY_NUMBER |= {"to_bytes", "tojson", "zfill"}
_BY_PRODUCT = _BY_NUMBER | {"format", "format_map", "join", "replace", "translate", "urlize", "wordwrap"}
_GIVEN_WIDTH = re.compile(r"%[-#+ \d.]{0,20}\*|\{\w{0,20}(!\w)?:[^{}]{0,20}\{")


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


class _Metered(NodeTransformer):
    """Sends whatever a template builds or loops over through the filter `metered`."""

    def visit_Output(self, node: nodes.Output) -> list[nodes.Node]:
        text = "".join(part.data for part in node.nodes if isinstance(part, nodes.TemplateData))
        return [nodes.ExprStmt(_metered(nodes.Const(text))), self.generic_visit(node)]

    def generic_visit(self, node: nodes.Node, *arguments: Any, **options: Any) -> nodes.Node:
        if (
            isinstance(node, nodes.Getitem)
            and isinstance(node.node, nodes.Name)
            and not isinstance(node.arg, nodes.Slice)
        ):
            node.arg = self.visit(node.arg)  # one entry of a long list costs no more than any other
            return node
        node = super().generic_visit(node)
        if isinstance(node, nodes.For):
            node.iter = _metered(node.iter)
        is_built = isinstance(node, nodes.Concat | nodes.List | nodes.Tuple | nodes.Dict | nodes.Name)
        return _metered(node) if is_built and getattr(node, "ctx", "load") == "load" else node


def _metered(node: nodes.Node) -> nodes.Filter:
    return nodes.Filter(node, "metered", [], [], None, None, lineno=1)


def _size(value: object, most: int = _MOST_WORK) -> int:
    """Its characters, digits and entries, counted no further than `most`."""
    if isinstance(value, int):
        return 1 + value.bit_length() // 3
    if isinstance(value, str | bytes):
        return 1 + len(value)
    if isinstance(value, range):
        return 1 + _CALL * len(value)
    total = 1
    if isinstance(value, list | tuple | dict | MappingView):
        for entry in value.items() if isinstance(value, dict) else value:  # type: ignore[union-attr]
            if (total := total + _size(entry, most - total)) > most:
                break
    return total


class Templates(ImmutableSandboxedEnvironment):
    """The templates of one step, which share an allowance of work."""

    intercepted_binops = frozenset(("+", "*", "**", "%"))

    def __init__(self, facts: Mapping[str, object]) -> None:
        super().__init__(
            undefined=_Unknown, finalize=lambda value: isolated(self._charged(str(value))), optimized=False
        )
        self._facts, self._allowance = facts, _MOST_WORK
        self.filters = {name: self._limited(name, own) for name, own in (self.filters | _FILTERS).items()}
        self.filters["metered"] = self._charged

    def filled(self, text: str) -> str:
        self._allowance += len(text)
        with self._explained(text):
            return " ".join(self.from_string(text).render(self._facts).split())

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

    def from_string(self, source: str | nodes.Template, *arguments: Any, **options: Any) -> jinja2.Template:
        tree = _Metered().visit(self.parse(source) if isinstance(source, str) else source)
        return super().from_string(tree.set_environment(self), *arguments, **options)

    @contextmanager
    def _explained(self, source: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # an expression can raise anything
            raise InputError(in_plain_words(error, source, self)) from None

    def _spend(self, work: float) -> None:
        if work > self._allowance:
            raise InputError(TOO_MUCH)
        self._allowance -= int(work)

    def _charged(self, value: Any) -> Any:
        if isinstance(value, Iterator) and not isinstance(value, Sized):
            value = list(islice(value, _MOST_WORK))
        self._spend(_CALL + _size(value))
        return value

    def _foresee(self, name: str, subject: object, arguments: Sequence[object]) -> None:
        """Refuse a call that would take the memory before its result could be measured."""
        if name not in _BY_PRODUCT:
            return
        numbers = [abs(own) for own in arguments if isinstance(own, int) and name in _BY_NUMBER]
        if name.startswith("format"):
            widths = (int(digits[:9]) for digits in re.findall(r"[1-9]\d*", str(subject)))
            self._spend(math.inf if _GIVEN_WIDTH.search(str(subject)) else sum(widths))
        *_, second, first = sorted([1, _size(subject), *map(_size, arguments), *numbers])
        if first * second > 10 * _MOST_WORK or max(numbers, default=0) > _LARGEST_COUNT:
            raise InputError(TOO_MUCH)

    def _limited(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        skipped = int(hasattr(function, "jinja_pass_arg"))  # Jinja gives such a filter its context first

        @wraps(function)
        def limited(*arguments: Any, **options: Any) -> Any:
            self._foresee(name, arguments[skipped], (*arguments[skipped + 1 :], *options.values()))
            return self._charged(function(*arguments, **options))

        return limited

    def call(self, context: Context, function: Any, /, *arguments: Any, **options: Any) -> Any:
        owner = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        # The facts lead to the engine's own objects, some of whose methods read and write files.
        if (owner if isinstance(owner, type) else type(owner)).__module__.partition(".")[0] not in (
            "builtins",
            "jinja2",
        ):
            raise InputError(f"A template can read facts, but cannot call {quoted(function.__name__)}.")
        given = (*arguments, *(own for key, own in options.items() if not key.startswith("_")))
        self._foresee(getattr(function, "__name__", ""), owner, given)
        return self._charged(super().call(context, function, *arguments, **options))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        for repeated, times in ((left, right), (right, left)):
            if operator == "*" and isinstance(repeated, str | bytes | list | tuple) and isinstance(times, int):
                self._spend(_size(repeated) * max(times, 0))
        if operator == "**" and isinstance(left, int) and isinstance(right, int):
            self._spend(_size(left) * max(right, 0))
        if operator == "%" and isinstance(left, str | bytes):
            self._foresee("format", left, [right])
        return self._charged(super().call_binop(context, operator, left, right))


def check_length(templates: Iterable[str], name: str) -> None:
    """Refuse a lesson whose templates would take seconds to compile, by counting no further than the limit."""
    lex, left = jinja2.Environment().lex, _MOST_TOKENS
    for text in templates:
        with suppress(jinja2.TemplateSyntaxError):  # it is named with its step
            for _ in lex(text):
                if (left := left - 1) < 0:
                    raise InputError(f"The templates in {name} have over {_MOST_TOKENS:,} parts; split the lesson.")
