"""The functions, classes, flags and columns that 0.2 added."""

import json
from pathlib import Path

import pytest

import gtrank
from gtrank.cli import main
from tests.released.test_signatures import check_call, fields

RELEASED = json.loads((Path(__file__).parent / "interface-0.2.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_a_function_keeps_its_arguments(name):
    assert name in gtrank.__all__
    check_call(getattr(gtrank, name), RELEASED["functions"][name])


@pytest.mark.parametrize("name", RELEASED["classes"])
def test_a_result_keeps_its_fields_and_methods(name):
    result = getattr(gtrank, name)
    assert set(RELEASED["classes"][name]) <= {*dir(result), *fields(result)}


@pytest.mark.parametrize("name", RELEASED["commands"])
def test_a_command_keeps_its_flags(name):
    flags = {flag for option in main.commands[name].params for flag in (*option.opts, *option.secondary_opts)}
    assert set(RELEASED["commands"][name]) <= flags


def test_many_markets_keep_their_columns():
    assert set(RELEASED["columns"]) <= set(gtrank.solve_many([]))
