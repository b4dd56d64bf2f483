"""The names that a template compares facts with. A misspelt one raises nothing: the comparison is just never true."""

from collections.abc import Iterator, Sequence

from jinja2 import nodes

from gtrank.model.documents import OUT, choice_names
from gtrank.model.scenario import Scenario
from gtrank.report.classroom.lesson_controls import position

# What a fact's names are, level by level: `choice` is by publisher, and holds choices.
_LEVELS = {
    **dict.fromkeys(("out", "payoff", "exposure", "fair_share", "clicks", "credit", "boost"), ("publisher",)),
    **dict.fromkeys(("demand", "readers", "satisfaction"), ("topic",)),
    **dict.fromkeys(("topics", "quality", "cost", "relevance", "shown", "shapley"), ("publisher", "topic")),
    **dict.fromkeys(("choice", "offers"), ("publisher", "choice")),
    **dict.fromkeys(("use", "users"), ("tactic", "publisher")),
    "tactics": ("tactic",),
}
_KEEP_NAMES = ("list", "sort", "unique", "reverse", "select", "reject")
_COMPARE = ("eq", "equalto", "==", "ne", "!=", "in")


def check_names(template: nodes.Template, scenario: Scenario) -> None:
    """Raises InputError for a name that the market does not have, even in a part that is never reached."""
    for fact, written, is_inside in _comparisons(template):
        for noun, name in _names(_levels(fact), written):
            known = _known(scenario, noun, name)
            if not (is_inside and _is_one_name(fact) and any(name in part for part in _parts(scenario, known))):
                position(known, name, noun)


def _comparisons(template: nodes.Template) -> Iterator[tuple[nodes.Node, nodes.Node, bool]]:
    """What may be a fact, what it is set against, and whether that is looked for inside it."""
    for compare in template.find_all(nodes.Compare):
        left = compare.expr
        for operand in compare.ops:
            yield left, operand.expr, False
            yield operand.expr, left, operand.op in ("in", "notin")
            left = operand.expr
    for test in template.find_all(nodes.Test):
        if test.name in _COMPARE and test.args:
            yield test.node, test.args[0], False
            yield test.args[0], test.node, test.name == "in"
    for applied in template.find_all(nodes.Filter):
        match applied:
            case nodes.Filter(name="select" | "reject", node=nodes.Node() as fact, args=[nodes.Const() as how, name]):
                if how.value in _COMPARE:
                    yield fact, name, False
    for call in template.find_all(nodes.Call):
        match call:
            case nodes.Call(node=nodes.Getattr(attr="get" | "count" | "index") as method, args=[name, *_]):
                yield method.node, name, method.attr != "get"


def _levels(node: nodes.Node | None) -> tuple[str, ...]:
    """What names an expression holds, outermost first. Empty unless it is a fact, or part of one, unchanged."""
    match node:
        case nodes.Getattr(node=nodes.Name(name="start" | "goal" | "ab_test" | "now")):
            return _LEVELS.get(node.attr, ())
        case nodes.Call(node=nodes.Getattr(attr="values" | "get" | "keys") as method):
            return _levels(method.node)[:1] if method.attr == "keys" else _levels(method.node)[1:]
        case nodes.Getitem(arg=nodes.Const(value=int()) | nodes.Slice()) | nodes.Filter(name="first" | "last"):
            return () if _is_one_name(node.node) else _levels(node.node)
        case nodes.Getitem() | nodes.Getattr():
            return _levels(node.node)[1:]
        case nodes.Filter() if node.name in _KEEP_NAMES:
            return _levels(node.node)
    return ()


def _is_one_name(node: nodes.Node | None) -> bool:
    """Whether an expression that holds names is a single text, of which a part is no name."""
    match node:
        case nodes.Getitem(arg=nodes.Slice()):
            return False
        case nodes.Getitem(arg=nodes.Const(value=int())) | nodes.Filter(name="first" | "last"):
            return True
        case nodes.Getitem() | nodes.Getattr() | nodes.Call(node=nodes.Getattr(attr="get")):
            return _levels(node) == ("choice",)
    return False


def _names(levels: Sequence[str], written: nodes.Node) -> Iterator[tuple[str, str]]:
    """Each name that is written out, after what it should be."""
    match written if levels else None:
        case nodes.Const(value=str(name)):
            yield levels[0], name
        case nodes.List(items=entries) | nodes.Tuple(items=entries):
            for entry in entries:
                yield from _names(levels, entry)
        case nodes.Dict(items=pairs):
            for pair in pairs:
                yield from _names(levels, pair.key)
                yield from _names(levels[1:], pair.value)


def _known(scenario: Scenario, noun: str, name: str) -> Sequence[str]:
    """Any publisher's choice counts, and so does staying out: a wrong option may be one that cannot happen."""
    if noun == "tactic":
        return [tactic.name for tactic in scenario.tactics]
    if noun != "choice":
        return scenario.publisher_names if noun == "publisher" else scenario.topic_names
    if name == OUT:
        return (OUT,)
    every = choice_names(scenario)
    if scenario.is_wide:
        return max(every, key=len)
    return list(dict.fromkeys(choice for names in every for choice in names))


def _parts(scenario: Scenario, names: Sequence[str]) -> Sequence[str]:
    """The texts in which part of a name can be found. A wide market has too many choices to go through."""
    if not scenario.is_wide:
        return (*names, OUT)
    made = (f"{topic} ({tactic.name})" for topic in scenario.topic_names for tactic in scenario.tactics)
    return (*scenario.topic_names, *made, *scenario.publisher_names, OUT, " + ")
