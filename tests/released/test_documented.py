"""What the docs of a release show still works. `test_rooms.py` has their routes."""

import doctest
import inspect
import json
from functools import reduce
from pathlib import Path
from pkgutil import resolve_name

import pytest
from click.testing import CliRunner

import gtrank
from gtrank.cli import main

DOCS = Path(__file__).parent / "docs-0.3"
SHOWN = json.loads((DOCS / "shown.json").read_text(encoding="utf-8"))
MARKET = DOCS / "market.json"


@pytest.mark.parametrize("path", sorted(DOCS.glob("*.txt")), ids=lambda path: path.stem)
def test_the_examples_print_the_same(path, rankers):
    failed, attempted = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("package", SHOWN["names"])
def test_a_package_keeps_its_public_names(package):
    assert set(SHOWN["names"][package]) <= set(resolve_name(package).__all__)


@pytest.mark.parametrize("name", SHOWN["signatures"])
def test_a_function_takes_its_arguments_with_the_same_defaults(name):
    """A default of ... is one that the docs do not give."""
    shown = inspect.signature(eval(f"lambda {SHOWN['signatures'][name]}: None")).parameters
    now = inspect.signature(getattr(gtrank, name))
    by_position = [key for key, argument in shown.items() if argument.kind is argument.POSITIONAL_OR_KEYWORD]
    now.bind(*by_position, **{key: key for key in shown if key not in by_position})
    assert list(now.parameters)[: len(by_position)] == by_position
    assert all(argument.default in (..., now.parameters[key].default) for key, argument in shown.items())


@pytest.mark.parametrize("command", SHOWN["flags"])
def test_a_command_keeps_its_flags(command):
    flags = {flag for option in main.commands[command].params for flag in (*option.opts, *option.secondary_opts)}
    assert set(SHOWN["flags"][command]) <= flags


@pytest.mark.parametrize("command", SHOWN["keys"])
def test_a_command_prints_the_same_keys(command):
    printed = json.loads(CliRunner().invoke(main, [command, str(MARKET), "--json"], catch_exceptions=False).stdout)
    for key in SHOWN["keys"][command]:
        *steps, last = key.split(".")
        assert last in reduce(lambda part, step: part[int(step) if step.isdigit() else step], steps, printed), key


@pytest.mark.parametrize("name", SHOWN["attributes"])
def test_a_result_keeps_its_attributes(name):
    result = getattr(gtrank, name)(gtrank.load(MARKET), **({"markets": 2} if name == "study" else {}))
    assert set(SHOWN["attributes"][name]) <= set(dir(result))


def test_many_markets_keep_their_columns():
    assert set(SHOWN["columns"]) <= set(gtrank.solve_many([gtrank.load(MARKET)]))
