"""The title of a market that came in a workbook."""

from functools import reduce

from gtrank.content.catalogue import presets
from gtrank.content.provenance import retitled
from gtrank.model.scenario import Scenario


def without_a_stale_title(scenario: Scenario) -> Scenario:
    """A workbook that began as an example still has its title on the sheet Rules, whatever was typed into Market."""
    return reduce(retitled, presets().values(), scenario)
