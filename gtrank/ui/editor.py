"""The sidebar: presets, tactics, demands, qualities, costs, rules, names and files, on the scenario's pages."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from gtrank.analysis.market.change import FEW
from gtrank.basics.errors import quoted
from gtrank.basics.user_text import isolated
from gtrank.content.glossary import term, tip
from gtrank.files.scenario_json import write_json
from gtrank.model import edits
from gtrank.model.documents import widest_listed
from gtrank.model.faults import MOST_CHOICES, MOST_PUBLISHERS, MOST_TOPICS
from gtrank.model.identity import Path
from gtrank.model.levers import FOCUS, Lever, cost, demand, quality
from gtrank.model.scenario import HIGHEST_COST, LONGEST_NAME, LONGEST_TITLE, Documents, Kind, Scenario
from gtrank.report.drawing.names import publisher_labels, topic_labels
from gtrank.report.drawing.words import slider_format, whole
from gtrank.report.market.inputs import cost_scale, demand_scale
from gtrank.ui import grid, importer, levers, market_picker, show, state, tactics, widgets
from gtrank.ui.dragging import declare

_KINDS: dict[Kind, str] = {
    "single": "One topic a page",
    "several": "Several topics a page",
    "any": "Any number of topics",
    "catalogue": "Items from a catalogue",
}
_SCALES = {"demand": demand_scale, "cost": cost_scale}
_FOCUS = "_focus_before_any"
_REMOVALS: dict[str, Callable[..., Scenario]] = {
    "topic": edits.remove_topic,
    "publisher": edits.remove_publisher,
    "item": edits.remove_item,
}


def draw(page: str) -> None:
    """The sidebar, and on the page how its last file was read and which drafts are not in use."""
    if not state.presenting():
        _sidebar(state.scenario())
    importer.reading(importer.SIDEBAR, page)
    importer.reminder()
    grid.reminder()


def _sidebar(scenario: Scenario) -> None:
    with st.sidebar:
        # Each part has a container, so that a longer one does not shift and remount the folds below it.
        for part in (market_picker.draw, tactics.draw, _demands, _qualities, _rules):
            with st.container():
                part(scenario)
        for label, key, fold in (
            ("Costs and staying out", "costs", _costs),
            ("List of results", "list_fold", partial(levers.attention, prefix=levers.SIDE, edit=state.edit)),
            ("Boosts", "boosts_fold", partial(levers.boosts, prefix=levers.SIDE, edit=state.edit)),
            ("The platform's own answer", "answer_fold", partial(levers.answer, prefix=levers.SIDE, edit=state.edit)),
            ("Add, remove and rename", "names", _names),
        ):
            if opened := widgets.fold(label, key):
                with opened:
                    fold(scenario)
        with st.expander("Save and open"):
            show.download("Save scenario", lambda: write_json(scenario), "scenario.json", "save")
            importer.uploader("Open a scenario file, CSV or xlsx", importer.SIDEBAR)
            importer.status(importer.SIDEBAR)


def _topics(scenario: Scenario) -> Sequence[int]:
    """Those that get controls: all of a few, or the one that is picked among many."""
    return range(len(scenario.topics)) if len(scenario.topics) <= FEW else [_picked("topic", "topics")]


def _needs(kind: str) -> tuple[str, tuple[float, float]]:
    work = state.work()
    return work.key, _SCALES[kind](work.scenario, work.origin)


def _scale(kind: str) -> tuple[float, float]:
    return widgets.scale(kind, needs := _needs(kind), needs[1])


def _slider(label: str, key: str, lever: Lever, scenario: Scenario, is_followed: bool = True, **options: Any) -> None:
    value = scenario.widest if lever.kind == "max_topics" else lever.value(scenario)
    limits, store = (lever.low, lever.high, lever.step), state.writer(*lever.path)

    def write(new: float) -> None:
        store(new)
        if lever.kind in _SCALES:
            widgets.keep_scale(lever.kind, _needs(lever.kind), (lever.high, lever.step))

    widgets.slider(label, key, value, write, *limits, format=slider_format(lever.high), **options)
    if is_followed and lever.has_effect(scenario):
        declare.lever(key, lever, value, levers.SIDE)


def _demands(scenario: Scenario) -> None:
    st.subheader("Demand", anchor=False, help=tip("demand"))
    top, step = _scale("demand")
    total = sum(topic.demand / top for topic in scenario.topics)
    if len(scenario.topics) > FEW:
        _picker("Topic", "topic", topic_labels(scenario), "topics", key="side_topic")
    for index in _topics(scenario):
        topic = scenario.topics[index]
        label = show.escape(f"{isolated(topic.name)} ({whole(topic.demand / top / total)} of readers)")
        _slider(label, state.key("demand", "topics", index), demand(index, top, step), scenario)


def _picked(slot: str, *within: int | str) -> int:
    """The position of the topic, publisher or item that is being edited, wherever it has moved to."""
    serials = state.work().serials
    found = serials.find((*serials.pin(within), st.session_state.get(f"_{slot}", 0)))
    return int(found[-1]) if found else 0


def _picker(label: str, slot: str, names: tuple[str, ...], *within: int | str, key: str = "") -> int:
    serials = state.work().serials

    def write(position: int) -> None:
        st.session_state[f"_{slot}"] = serials.pin((*within, position))[-1]

    return widgets.pick(label, key or slot, _picked(slot, *within), write, names)


def _qualities(scenario: Scenario) -> None:
    st.subheader("Quality", anchor=False, help=tip("quality"))
    who = _picker("Publisher", "publisher", publisher_labels(scenario), "publishers")
    item = None
    if items := scenario.publishers[who].item_names:
        item = _picker("Item", "item", tuple(map(isolated, items)), "publishers", who, "items")
    for topic in _topics(scenario):
        lever = quality(who, topic, item)
        key = state.key("relevance" if items else "quality", *lever.path)
        _slider(show.escape(topic_labels(scenario)[topic]), key, lever, scenario)


def _costs(scenario: Scenario) -> None:
    show.caption(tip("cost"))
    who = _picker("Costs of", "publisher", publisher_labels(scenario), "publishers", key="payer")
    publisher, path = scenario.publishers[who], ("publishers", who, "cost")
    scale = _scale("cost")

    def field(label: str, topic: int | None = None) -> None:
        lever = cost(who, topic, *scale)
        key, write = state.key("cost", *lever.path), state.writer(*lever.path)
        _slider(label, f"sliding_{key}", lever, scenario)
        typed = f"{label}, typed"
        widgets.number(typed, key, lever.value(scenario), write, 0.0, HIGHEST_COST, label_visibility="collapsed")

    if publisher.quality:
        write = state.at(path[:2], lambda found, each: state.edit(edits.with_cost_by_topic, found[-1], each))
        widgets.toggle("A cost for each topic", state.key("costs", *path), isinstance(publisher.cost, tuple), write)
    if isinstance(publisher.cost, tuple):
        for topic in _topics(scenario):
            field(show.escape(f"Cost of {topic_labels(scenario)[topic]}"), topic)
    else:
        field("Cost of an item" if publisher.items else "Cost of a topic")
    copy = state.at(path[:2], lambda found: state.edit(edits.with_costs_of, found[-1]))
    # Never disabled: the cost that makes it useful may still be in the box, unsent.
    widgets.button("Give everyone these costs", "same_costs", copy)


def _rules(scenario: Scenario) -> None:
    st.subheader("Rules", anchor=False)
    levers.reward(scenario, "", state.edit)
    _documents(scenario)


def _convert(kind: Kind) -> None:
    scenario = state.scenario()
    if kind == "catalogue":
        state.edit(edits.as_catalogue)
        return
    if kind == "any":
        st.session_state[_FOCUS] = scenario.documents.focus
        state.edit(edits.as_qualities, MOST_TOPICS, 1.0)
    else:
        # The focus of 1 goes with "any", which two of two topics at that focus would be again.
        is_whole = kind == "several" and len(scenario.topics) == 2 and scenario.documents.focus == 1
        earlier = kept if (kept := st.session_state.get(_FOCUS, 1)) < 1 else Documents().focus
        focus = earlier if is_whole or scenario.kind == "any" else None
        state.edit(edits.as_qualities, 2 if kind == "several" else 1, focus)
    if scenario.kind == "catalogue":
        show.notify("Each publisher now has its best item's quality on each topic. Undo brings the items back.")


def _documents(scenario: Scenario) -> None:
    topics = len(scenario.topics)
    kinds = {kind: name for kind, name in _KINDS.items() if kind not in ("several", "any") or topics > 1}
    widgets.choice(term("documents").name, "documents", scenario.kind, _convert, kinds, help=tip("documents"))
    # These two sliders can turn "several" into "any", and so are drawn for both.
    if scenario.widest > 1 and any(publisher.quality for publisher in scenario.publishers):
        if (most := widest_listed(topics, scenario.most_ways)) > 2 and not scenario.is_wide:
            widest = Lever("max_topics", ("documents", "max_topics"), 2, most, 1)
            # Staying out is the last choice, so an arrangement with it would mean another at each step.
            _slider("Most topics on one page", "max_topics", widest, scenario, is_followed=not scenario.has_costs)
        _slider("Focus", "focus", FOCUS, scenario, help=tip("focus"), disabled=scenario.is_wide)
        if scenario.is_wide:
            st.caption("Pages on so many topics can be solved only at a focus of 1.")


def _names(scenario: Scenario) -> None:
    title = widgets.bound("title", scenario.title, state.writer("title"))
    st.text_input("Title", scenario.title, max_chars=LONGEST_TITLE, **title)
    st.markdown(f"**Topics** (up to {MOST_TOPICS})")
    _name_rows(("topics",), scenario.topic_names)
    has_room = edits.has_room_for_a_topic(scenario)
    is_crowded = not has_room and len(scenario.topics) < MOST_TOPICS
    advice = "Pages would be too many to list. Lower the most topics on one page first." if is_crowded else None
    _add_button("Add a topic", ("topics",), edits.add_topic, disabled=not has_room, help=advice)
    st.markdown(f"**Publishers** (up to {MOST_PUBLISHERS})")
    names = scenario.publisher_names
    _name_rows(("publishers",), names)
    _add_button("Add a publisher", ("publishers",), edits.add_publisher, disabled=len(names) >= MOST_PUBLISHERS)
    who = _picked("publisher", "publishers")
    if items := scenario.publishers[who].item_names:
        st.markdown(f"**Items of {show.escape(publisher_labels(scenario)[who])}**")
        _name_rows(("publishers", who, "items"), items)
        _add_button("Add an item", ("publishers", who, "items"), edits.add_item, disabled=len(items) >= MOST_CHOICES)


def _noun(within: Path) -> str:
    return str(within[-1]).removesuffix("s")


def _add_button(label: str, within: Path, add: Callable[..., Scenario], **options: Any) -> None:
    """The newcomer is picked, so that the controls are its own."""

    def add_and_pick(found: Path) -> None:
        state.edit(add, *found[1::2])
        st.session_state[f"_{_noun(within)}"] = state.work().serials.pin((*found, -1))[-1]

    widgets.button(label, f"add_{_noun(within)}", state.at(within, add_and_pick), **options)


def _name_rows(within: Path, names: Sequence[str]) -> None:
    """All of a few names, or the one that is picked among many."""
    noun = _noun(within)
    shown: Sequence[int] = range(len(names))
    if len(names) > FEW:
        labels = tuple(map(isolated, names))
        shown = [_picker(f"The {noun} to rename or remove", noun, labels, *within, key=f"named_{noun}")]
    for index in shown:
        _name_row(names[index], (*within, index), len(names) > 1)


def _name_row(name: str, path: Path, removable: bool) -> None:
    noun, key = _noun(path[:-1]), state.key(str(path[-2]), *path)

    def remove(found: Path) -> None:
        state.edit(_REMOVALS[noun], *found[1::2])
        show.notify(f"Removed the {noun} {quoted(name)}. Undo brings it back.")

    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        label = f"{noun.capitalize()} {int(path[-1]) + 1}"
        tie = widgets.bound(f"name_{key}", name, state.at(path, partial(state.edit, edits.renamed)))
        st.text_input(label, name, max_chars=LONGEST_NAME, label_visibility="collapsed", **tie)
        widgets.once("Remove", f"remove_{key}", state.at(path, remove), type="tertiary", disabled=not removable)
