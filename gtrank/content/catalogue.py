"""The presets: ready-made scenarios, each with its story."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from gtrank.basics.errors import InputError, quoted
from gtrank.files.forecast_file import Saved, open_forecast
from gtrank.files.opening import load
from gtrank.model.scenario import Scenario

OPENING = "newsroom"
_FOLDER = Path(__file__).parent / "presets"


@dataclass(frozen=True)
class Preset:
    key: str
    scenario: Scenario
    story: str
    credit: str = ""

    @property
    def name(self) -> str:
        """The title without its mention of a source."""
        return self.scenario.title.partition(" (")[0]

    def has_the_market_of(self, scenario: Scenario) -> bool:
        return scenario.market == self.scenario.market


@cache
def presets() -> dict[str, Preset]:
    stories = tomllib.loads((_FOLDER / "stories.toml").read_text(encoding="utf-8"))
    return {key: Preset(key, load(_FOLDER / f"{key}.json"), **fields) for key, fields in stories.items()}


def preset(name: str) -> Scenario:
    """One of the dashboard's examples, by its key or its title."""
    wanted = str(name).strip().casefold()
    for example in presets().values():
        if wanted in (example.key, example.name.casefold(), example.scenario.title.casefold()):
            return example.scenario
    raise InputError(f"There is no preset {quoted(name)}; use one of {', '.join(presets())}.")


@cache
def forecast_sample() -> Saved:
    """The invented table and remedies that Forecast opens on."""
    path = Path(__file__).with_name("forecast-sample.json")
    return open_forecast(path.read_bytes(), path.name)
