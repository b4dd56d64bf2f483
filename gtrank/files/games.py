"""A scenario's game for other tools: Gambit's .nfg file, and a nashpy.Game."""

import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np

from gtrank.basics.errors import InputError
from gtrank.basics.version import MAKER
from gtrank.model.documents import choice_names
from gtrank.model.games import game_of
from gtrank.model.scenario import Scenario
from gtrank.solvers.table import payoff_table


def to_nfg(scenario: Scenario) -> str:
    """The text of a Gambit strategic-form file. Payoffs are rounded to 12 decimals, so that ties are exact ties."""
    table = payoff_table(game_of(scenario))
    strategies = " ".join(_braces(names) for names in choice_names(scenario))
    # Gambit lists profiles with the first player's choice changing fastest.
    rows = (table.payoff.round(12) + 0.0).T.reshape(-1, len(scenario.publishers)).tolist()  # never "-0"
    payoffs = "\n".join(" ".join(np.format_float_positional(v, 12, trim="-") for v in row) for row in rows)
    head = f'NFG 1 R "{_ascii(scenario.title)}" {_braces(scenario.publisher_names)}'
    return f'{head}\n{{ {strategies} }}\n"Written by {MAKER}"\n{payoffs}\n'


def _braces(names: Sequence[str]) -> str:
    labels = [_ascii(name) or "?" for name in names]
    if len(set(labels)) < len(labels):
        labels = [f"{number}. {label}" for number, label in enumerate(labels, 1)]
    return "{ " + " ".join(f'"{label}"' for label in labels) + " }"


def _ascii(name: str) -> str:
    """Gambit's labels are printable ASCII with single spaces, and its reader mangles backslashes."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    text = "".join(c if c.isascii() else f"U+{ord(c):04X}" for c in letters)
    return " ".join(text.replace("\\", "/").replace('"', '\\"').split())


def to_nashpy(scenario: Scenario) -> Any:
    """A `nashpy.Game` whose rows are the first publisher's choices and whose columns are the second's."""
    import nashpy

    if len(scenario.publishers) != 2:
        raise InputError(f"A nashpy game has two publishers, and this scenario has {len(scenario.publishers)}.")
    return nashpy.Game(*payoff_table(game_of(scenario)).payoff)
