"""The forecast file: JSON that holds a table of visits and what is asked of it."""

import json
from typing import Literal

from gtrank.basics.errors import Checked, InputError, validated
from gtrank.basics.user_text import isolated
from gtrank.files.json_text import parse_json
from gtrank.files.text import decode
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Plan

KEY = "forecast"  # it holds the format, and tells this file from a scenario file


class Saved(Checked):
    forecast: Literal[1] = 1
    table: Outlets
    plan: Plan = Plan()

    def to_dict(self) -> dict[str, object]:
        """The plan is whole, so that it means the same after a default changes."""
        table = self.table.model_dump(mode="json", exclude_defaults=True)
        return {KEY: self.forecast, "table": table, "plan": self.plan.model_dump(mode="json")}


def is_forecast(content: object) -> bool:
    return isinstance(content, dict) and KEY in content


def from_dict(content: object, name: str) -> Saved:
    match content:
        case {"forecast": int(number)} if number > 1:
            raise InputError(f"{name} has format {number}, from a newer gtrank; upgrade gtrank to open it.")
        case {"forecast": _}:
            return validated(Saved, content)
    raise InputError(f"{name} is not a saved forecast; give a table of visits, or a file that Forecast saved.")


def open_forecast(data: bytes, name: str) -> Saved:
    return from_dict(parse_json(decode(data, name), isolated(name)), isolated(name))


def write_forecast(saved: Saved) -> bytes:
    return (json.dumps(saved.to_dict(), ensure_ascii=False) + "\n").encode()
