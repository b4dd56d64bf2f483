"""The scenario file: JSON with the keys of a Scenario."""

import json
import re

from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.files.forecast_file import is_forecast
from gtrank.files.json_text import parse_json
from gtrank.files.market_table import ForForecastError, Opened
from gtrank.files.migration import migrated
from gtrank.files.text import MEGABYTE, check_size, decode
from gtrank.model.scenario import Scenario

MOST_BYTES = 50 * MEGABYTE  # of a market in any kind of file; the largest catalogue, with every digit, takes 31
_NUMBERS, _NAMES, _TACTIC = r"\[\n[-+\d.e,\s]+\]", r'\[\n(?: +".*\n)+ +\]', r'\{\n.*\n.*\n +"appeal".*\n.*\n +\}'
_ON_ONE_LINE = re.compile(f"{_NUMBERS}|{_NAMES}|{_TACTIC}")


def open_json(data: bytes, name: str) -> Opened:
    check_size(len(data), name, MOST_BYTES)
    text, name = decode(data, name), isolated(name)
    if not text.strip():
        raise InputError(f"{name} is empty.")
    if is_forecast(content := parse_json(text, name)):
        raise ForForecastError(f"{name} is a saved forecast, not a market of qualities.")
    return Opened(*migrated(content))


def write_json(scenario: Scenario) -> bytes:
    """Indented, with each tactic and each list of numbers or names on one line. A large one is compact."""
    text = json.dumps(scenario.to_dict(), indent=2, ensure_ascii=False)
    data = (_ON_ONE_LINE.sub(lambda found: json.dumps(json.loads(found[0]), ensure_ascii=False), text) + "\n").encode()
    if len(data) <= MEGABYTE:
        return data
    return json.dumps(scenario.to_dict(), separators=(",", ":"), ensure_ascii=False).encode()
