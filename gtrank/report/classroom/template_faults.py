"""What Jinja and Python raise over a lesson's template, in words for an author who does not program."""

import re

import jinja2

from gtrank.basics.errors import InputError, nearest, quoted

TOO_MUCH = "A template makes a text, a list or a number that is far too large for a lesson."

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
    r"integer string conversion": TOO_MUCH,
    r"by zero": "It divides by zero",
    r"no loader": "A template cannot read another file",
    r"unsafe": "A template can read only the facts, and this is not one",
    r"NoneType": "It uses a fact that has no value in this market",
    r"\bdict\b": "It uses a fact that has a value for each publisher or topic; name one, as in start.payoff['Ada']",
    r"\bFacts\b": "It uses start, goal or ab_test alone; name a fact, as in start.welfare",
    r"\bstr\b|sequence": "It treats a name or a text as a number; numbers take no quotation marks",
}


def in_plain_words(error: Exception, source: str, environment: jinja2.Environment) -> str:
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
