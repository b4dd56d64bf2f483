"""Changes to a scenario. Each returns a new one, or raises InputError and leaves the old one as it was."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from gtrank.basics.errors import InputError, quoted
from gtrank.model.documents import choice_names, costs, relevances, widest_listed, with_topic_renamed
from gtrank.model.faults import MOST_TOPICS
from gtrank.model.identity import Path, Shift
from gtrank.model.scenario import LONGEST_NAME, Publisher, Scenario, Tactic

_NEW_QUALITY = 0.5


def changed(scenario: Scenario, path: Sequence[int | str], value: object) -> Scenario:
    """Set one key of the scenario file, such as `("topics", 0, "demand")`."""
    return all_changed(scenario, {tuple(path): value})


def all_changed(scenario: Scenario, values: Mapping[Path, object]) -> Scenario:
    """Set several keys at once, for when they are valid only together."""
    # Publishers that are left alone are not checked again, which is slow in a catalogue.
    data = scenario.model_copy(update={"publishers": ()}).to_dict() | {"publishers": list(scenario.publishers)}
    for path, value in values.items():
        part: Any = data
        for step in path[:-1]:
            if isinstance(part, list) and isinstance(publisher := part[int(step)], Publisher):
                part[int(step)] = publisher.model_dump(mode="json", exclude_none=True)
            part = part.setdefault(step, {}) if isinstance(part, dict) else part[step]
        part[path[-1]] = value
    return Scenario.from_dict(data)


@dataclass(frozen=True)
class Input:
    """One number of a market: a demand, a quality or an item's relevance."""

    path: Path
    label: str
    value: float

    @property
    def is_demand(self) -> bool:
        return self.path[0] == "topics"


def inputs(scenario: Scenario) -> list[Input]:
    """The demands, then each publisher's numbers row by row."""
    found = [Input(("topics", t, "demand"), f"Demand for {x.name}", x.demand) for t, x in enumerate(scenario.topics)]
    for i, publisher in enumerate(scenario.publishers):
        for j, row in enumerate(publisher.rows):
            path: Path = ("items", j, "relevance") if publisher.items else ("quality",)
            owner = f"Relevance of {publisher.items[j].name} ({publisher.name}) to" if publisher.items else ""
            found += [
                Input(("publishers", i, *path, t), f"{owner or f'Quality of {publisher.name} on'} {topic}", value)
                for t, (topic, value) in enumerate(zip(scenario.topic_names, row, strict=True))
            ]
    return found


def _rows(data: dict[str, Any]) -> list[list[float]]:
    return [
        row
        for publisher in data["publishers"]
        for row in ([publisher["quality"]] if "quality" in publisher else [i["relevance"] for i in publisher["items"]])
    ]


def _cost_lists(data: dict[str, Any]) -> list[list[float]]:
    return [p["cost"] for p in data["publishers"] if isinstance(p.get("cost"), list)]


def with_numbers(scenario: Scenario, numbers: Sequence[float]) -> Scenario:
    """The same names and rules with other numbers, in the order of `inputs`."""
    data, values = scenario.to_dict(), iter(numbers)
    for topic in data["topics"]:
        topic["demand"] = next(values)
    for row in _rows(data):
        row[:] = [next(values) for _ in row]
    return Scenario.from_dict(data)


def unused_number(noun: str, taken: Container[str], after: int) -> int:
    """The first number past `after` for which a name such as "Topic 4" is free."""
    return next(number for number in count(after + 1) if f"{noun} {number}" not in taken)


def _unused(noun: str, names: Sequence[str]) -> str:
    return f"{noun} {unused_number(noun, names, len(names))}"


def renamed(scenario: Scenario, path: Sequence[int | str], name: str) -> Scenario:
    """Give the topic, publisher or item at `path` another name."""
    return with_items_renamed(scenario, changed(scenario, (*path, "name"), name))


def with_items_renamed(old: Scenario, new: Scenario) -> Scenario:
    """`new`, in which items named after topics follow those topics' new names, unless the name is taken or too long."""
    shift, names = Shift(old, new), dict[Path, str]()
    lost = {name: shift.topic(topic) for topic, name in enumerate(old.topic_names) if name not in new.topic_names}
    for i, publisher in enumerate(new.publishers):
        taken = set(publisher.item_names)
        for j, name in enumerate(publisher.item_names):
            for before, topic in lost.items():
                name = name if topic is None else with_topic_renamed(name, before, new.topic_names[topic])
            if name not in taken and len(name) <= LONGEST_NAME:
                taken.add(name)
                names["publishers", i, "items", j, "name"] = name
    return all_changed(new, names) if names else new


def has_room_for_a_topic(scenario: Scenario) -> bool:
    topics = len(scenario.topics) + 1
    has_pages = scenario.kind != "any" and any(publisher.quality for publisher in scenario.publishers)
    is_listed = min(scenario.documents.max_topics, topics) <= widest_listed(topics, scenario.most_ways)
    return topics <= MOST_TOPICS and (is_listed or not has_pages)


def add_topic(scenario: Scenario) -> Scenario:
    """The new topic is as much in demand as the smallest one that has any, and as dear as the dearest."""
    data = scenario.to_dict()
    demand = min(topic.demand for topic in scenario.topics if topic.demand > 0)
    data["topics"].append({"name": _unused("Topic", scenario.topic_names), "demand": demand})
    for row in _rows(data):
        row.append(_NEW_QUALITY)
    for row in _cost_lists(data):
        row.append(max(row))
    if scenario.kind == "any":
        data["documents"]["max_topics"] = MOST_TOPICS
    return Scenario.from_dict(data)


def remove_topic(scenario: Scenario, topic: int) -> Scenario:
    data = scenario.to_dict()
    for row in (data["topics"], *_rows(data), *_cost_lists(data)):
        del row[topic]
    return Scenario.from_dict(data)


def add_publisher(scenario: Scenario) -> Scenario:
    row = [_NEW_QUALITY] * len(scenario.topics)
    offer = {"items": [{"name": "Item 1", "relevance": row}]} if scenario.kind == "catalogue" else {"quality": row}
    newcomer = {"name": _unused("Publisher", scenario.publisher_names), **offer}
    return changed(scenario, ("publishers",), [*scenario.to_dict()["publishers"], newcomer])


def remove_publisher(scenario: Scenario, publisher: int) -> Scenario:
    kept = [p for i, p in enumerate(scenario.to_dict()["publishers"]) if i != publisher]
    return changed(scenario, ("publishers",), kept)


def add_item(scenario: Scenario, publisher: int) -> Scenario:
    items = scenario.to_dict()["publishers"][publisher]["items"]
    item = {"name": _unused("Item", [i["name"] for i in items]), "relevance": [_NEW_QUALITY] * len(scenario.topics)}
    return changed(scenario, ("publishers", publisher, "items"), [*items, item])


def remove_item(scenario: Scenario, publisher: int, item: int) -> Scenario:
    items = scenario.to_dict()["publishers"][publisher]["items"]
    return changed(scenario, ("publishers", publisher, "items"), items[:item] + items[item + 1 :])


def with_cost_by_topic(scenario: Scenario, publisher: int, each: bool) -> Scenario:
    """One cost becomes the same cost for each topic; a cost for each topic becomes their mean."""
    costs = scenario.publishers[publisher].costs
    cost = list(costs) if each else round(sum(costs) / len(costs), 12)
    return changed(scenario, ("publishers", publisher, "cost"), cost)


def with_costs_of(scenario: Scenario, publisher: int) -> Scenario:
    """Every publisher gets this one's costs."""
    cost = scenario.publishers[publisher].cost
    return changed(scenario, ("publishers",), [p | {"cost": cost} for p in scenario.to_dict()["publishers"]])


def with_tactics(scenario: Scenario, tactics: Sequence[Tactic]) -> Scenario:
    """These in place of its own. Publishers keep those that remain or are renamed. With none, no detection."""
    old, new = ([tactic.name for tactic in listed] for listed in (scenario.tactics, tactics))
    renamed = dict(zip(old, new, strict=True)) if len(old) == len(new) else {}
    data = scenario.to_dict() | {"tactics": [tactic.model_dump() for tactic in tactics]}
    for publisher in (publisher for publisher in data["publishers"] if "tactics" in publisher):
        names = (name if name in new else renamed.get(name) for name in publisher.pop("tactics"))
        kept = [name for name in names if name in new]
        publisher |= {"tactics": kept} if tactics else {}
    return Scenario.from_dict(data if tactics else data | {"detection": 0.0})


def as_catalogue(scenario: Scenario) -> Scenario:
    """The same game, with each possible document as an item. An item takes one tactic for all its topics."""
    if scenario.is_wide:
        raise InputError("Pages on any number of topics are too many for a catalogue; choose one topic a page first.")
    data, usual = scenario.to_dict(), choice_names(scenario.model_copy(update={"tactics": ()}))
    for entry, publisher, names in zip(data["publishers"], scenario.publishers, usual, strict=True):
        if entry.pop("quality", None):
            if len(prices := {*costs(scenario, publisher).tolist()}) > 1:
                raise InputError(
                    f"The pages of {quoted(publisher.name)} differ in cost, and a catalogue's items cost the same; "
                    "give it one cost and one topic a page first."
                )
            entry["cost"] = prices.pop()
            rows = relevances(scenario, publisher).round(15).tolist()  # 0.7 * 0.8 is 0.5599999999999999
            entry["items"] = [{"name": name, "relevance": row} for name, row in zip(names, rows, strict=False)]
    try:
        return Scenario.from_dict(data)
    except InputError:
        raise InputError("The topics' names are too long to join into items' names; shorten them first.") from None


def as_qualities(scenario: Scenario, max_topics: int, focus: float | None = None) -> Scenario:
    """A publisher with a catalogue gets, on each topic, the quality of its best item."""
    data = scenario.to_dict()
    data["documents"] = {"max_topics": max_topics, "focus": scenario.documents.focus if focus is None else focus}
    data["publishers"] = [p.model_dump(exclude={"items"}) | {"quality": p.best} for p in scenario.publishers]
    return Scenario.from_dict(data)


def replaced(part: Any, path: Path, value: object) -> Any:
    """Any nest of models and tuples, with the value at the end of `path` replaced. Nothing is checked."""
    if not path:
        return value
    if isinstance(step := path[0], int):
        return (*part[:step], replaced(part[step], path[1:], value), *part[step + 1 :])
    return part.model_copy(update={step: replaced(getattr(part, step), path[1:], value)})
