"""What may be said of a market's origin. A credit follows the numbers; a title proves nothing."""

from functools import reduce

from gtrank.content.catalogue import Preset, presets
from gtrank.model.identity import Shift
from gtrank.model.scenario import Scenario


def preset_of(scenario: Scenario) -> Preset | None:
    """The preset that a scenario is, whatever its rules."""
    same = (example for example in presets().values() if example.has_the_market_of(scenario))
    return next((example for example in same if example.scenario.title == scenario.title), None)


def is_variant(scenario: Scenario, preset: Preset) -> bool:
    """Whether an edited preset still has mostly the same publishers, or else has become another market."""
    names = (scenario.publisher_names, preset.scenario.publisher_names)
    return 2 * len(set(names[0]) & set(names[1])) >= min(map(len, names))


def is_named_after(scenario: Scenario, preset: Preset) -> bool:
    """Whether the title is one that gtrank gave, and not the user's own."""
    return scenario.title in (preset.scenario.title, _changed_title(preset))


def _changed_title(preset: Preset) -> str:
    return f"{preset.name}, with changed inputs"


def retitled(scenario: Scenario, preset: Preset) -> Scenario:
    """A scenario that was edited from a preset, under a title that is true of it. The user's own title stays."""
    if not is_named_after(scenario, preset):
        return scenario
    title = preset.scenario.title if preset.has_the_market_of(scenario) else _changed_title(preset)
    return scenario.model_copy(update={"title": title if is_variant(scenario, preset) else ""})


def _numbers(scenario: Scenario) -> list[list[float]]:
    """The demands, then each publisher's best on each topic."""
    return [[topic.demand for topic in scenario.topics], *(publisher.best for publisher in scenario.publishers)]


def _size(scenario: Scenario) -> int:
    return (1 + len(scenario.publishers)) * len(scenario.topics)


def _taken(scenario: Scenario, preset: Preset) -> int:
    """How many of a scenario's numbers are the preset's; 0 when so few agree that it may be chance."""
    source = preset.scenario
    if set(scenario.publisher_names).isdisjoint(source.publisher_names):
        return 0
    shift, theirs, ours = Shift(source, scenario), _numbers(source), _numbers(scenario)
    rows = [(0, 0), *((1 + i, 1 + j) for i in range(len(theirs) - 1) if (j := shift.publisher(i)) is not None)]
    columns = [(t, u) for t in range(len(source.topics)) if (u := shift.topic(t)) is not None]
    same = sum(theirs[i][t] == ours[j][u] for i, j in rows for t, u in columns)
    return same if 2 * same > min(_size(source), _size(scenario)) else 0


def credit(scenario: Scenario) -> str:
    """The source of a scenario's numbers, when they are a credited preset's, and how many of them it covers."""
    for preset in presets().values():
        if preset.credit and (taken := _taken(scenario, preset)):
            rest = (
                f" That covers {taken} of the {_size(scenario)} numbers here. "
                "The others were changed or added, and are not from that source."
            )
            return preset.credit + (rest if taken < _size(scenario) else "")
    return ""


def heading(scenario: Scenario) -> str:
    """The title, less a preset's mention of its source when a file has that title over other numbers."""
    for preset in presets().values():
        if scenario.title == preset.scenario.title and _taken(scenario, preset) < _size(scenario):
            return preset.name
    return scenario.title


def without_a_stale_title(scenario: Scenario) -> Scenario:
    """A workbook that began as an example still has its title on the sheet Rules, whatever was typed into Market."""
    return reduce(retitled, presets().values(), scenario)
