"""What a release accepts beyond its arguments' names: their defaults, the keywords behind `**`, and its classes."""

import dataclasses
import inspect
import json
from pathlib import Path
from pkgutil import resolve_name

import pytest
from pydantic import BaseModel

from gtrank.basics.errors import validated

RELEASED = json.loads((Path(__file__).parent / "signatures-0.1.json").read_text(encoding="utf-8"))


def plain(value):
    """A default as JSON holds it. A function or a class is only said to be one."""
    return json.loads(json.dumps(value, default=lambda v: "a callable" if callable(v) else v.model_dump()))


def parameters(function):
    return [
        {"name": p.name, "kind": p.kind.name} | ({} if p.default is p.empty else {"default": plain(p.default)})
        for p in inspect.signature(function).parameters.values()
    ]


def fields(cls):
    if issubclass(cls, BaseModel):
        return list(cls.model_fields)
    return [field.name for field in dataclasses.fields(cls)] if dataclasses.is_dataclass(cls) else []


def check_call(function, released):
    """Every call that was valid still is, and means the same."""
    now = {p["name"]: (place, p) for place, p in enumerate(parameters(function))}
    for place, old in enumerate(released):
        new_place, new = now.pop(old["name"])
        assert old.items() <= new.items()
        assert place == new_place or old["kind"] != "POSITIONAL_OR_KEYWORD"
    assert all("default" in new or new["kind"].startswith("VAR") for _, new in now.values())


def settings_of(name, monkeypatch, **keywords):
    """The settings that a function makes of its keywords. It is stopped there, before it does its work."""

    def stop(*arguments):
        raise StopIteration(validated(*arguments))

    function = resolve_name(name)
    monkeypatch.setattr(inspect.getmodule(function), "validated", stop)
    data = [resolve_name("gtrank.labs.clicks.generated_dataset")()] if name.endswith(".learn") else []
    with pytest.raises(StopIteration) as stopped:
        function(*data, **keywords)
    return stopped.value.value.model_dump(mode="json")


@pytest.mark.parametrize("package", RELEASED["names"])
def test_a_package_keeps_its_public_names(package):
    assert set(RELEASED["names"][package]) <= set(resolve_name(package).__all__)


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_a_function_keeps_its_defaults(name):
    check_call(resolve_name(name), RELEASED["functions"][name])


@pytest.mark.parametrize("name", RELEASED["keywords"])
def test_a_function_keeps_the_keywords_behind_its_stars(name, monkeypatch):
    released = RELEASED["keywords"][name]
    assert released.items() <= settings_of(name, monkeypatch).items()
    assert released.items() <= settings_of(name, monkeypatch, **released).items()


@pytest.mark.parametrize("name", RELEASED["classes"])
def test_a_class_keeps_its_fields_and_methods(name):
    cls, released = resolve_name(name), RELEASED["classes"][name]
    assert set(released["bases"]) <= {base.__name__ for base in cls.__mro__}
    assert set(released["fields"]) <= set(fields(cls))
    assert set(released["properties"]) <= {*dir(cls), *fields(cls)}
    if "constructor" in released:
        check_call(cls, released["constructor"])
    for method, arguments in released["methods"].items():
        check_call(getattr(cls, method), arguments)
