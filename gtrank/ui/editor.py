"""The sidebar: presets, demands, qualities, names and files, on every page that shares the scenario."""

from collections.abc import Callable

import streamlit as st

from gtrank.basics.errors import quoted
from gtrank.basics.user_text import isolated
from gtrank.content import provenance
from gtrank.content.catalogue import presets
from gtrank.content.glossary import term, tip
from gtrank.files.scenario_json import write_json
from gtrank.model import edits
from gtrank.model.identity import Path
from gtrank.model.scenario import LONGEST_NAME, LONGEST_TITLE, MOST_PUBLISHERS, MOST_TOPICS, Kind, Scenario
from gtrank.report.drawing.names import publisher_labels, topic_labels
from gtrank.report.drawing.words import REWARDS, round_scale, slider_format, whole
from gtrank.ui import importer, show, state, widgets

_KINDS: dict[Kind, str] = {
    "single": "One topic a page",
    "several": "Several topics a page",
    "catalogue": "Items from a catalogue",
}
_OWN = "own"
_REMOVALS: dict[str, Callable[..., Scenario]] = {
    "topic": edits.remove_topic,
    "publisher": edits.remove_publisher,
    "item": edits.remove_item,
}


def sidebar() -> None:
    if state.presenting():
        return
    scenario = state.scenario()
    with st.sidebar:
        # Each part has a container, so that a longer one does not shift and remount the folds below it.
        for part in (_presets, _demands, _qualities, _rules):
            with st.container():
                part(scenario)
        if (names := st.expander("Add, remove and rename", key="names", on_change="rerun")).open:
            with names:
                _names(scenario)
        with st.expander("Save and open"):
            show.download("Save scenario", lambda: write_json(scenario), "scenario.json", "save")
            importer.uploader("Open a scenario file, CSV or xlsx", importer.SIDEBAR)
            importer.status(importer.SIDEBAR)


def _presets(scenario: Scenario) -> None:
    preset = state.work().preset
    shown = preset.key if preset and provenance.is_named_after(scenario, preset) else _OWN
    names = {key: own.name for key, own in presets().items()}
    names |= {_OWN: f"Yours: {isolated(provenance.heading(scenario)) or 'untitled'}"} if shown == _OWN else {}

    def load(key: str) -> None:
        if key in presets():
            state.start_from(presets()[key].scenario)

    widgets.choice("Example market", "preset", shown, load, names)
    story = "Your own market."
    if preset:
        edited = scenario.model_copy(update={"ranker": preset.scenario.ranker}) != preset.scenario
        story = f"{'Before your changes: ' * edited}{preset.story}"
    # The buttons come first, so that they stay under the pointer while the story changes its length.
    with st.container(horizontal=True, gap="xsmall", key="history"):
        widgets.button("Undo", "undo", state.undo, icon=":material/undo:", disabled=not state.can_undo())
        widgets.button("Redo", "redo", state.redo, icon=":material/redo:", disabled=not state.can_redo())
        widgets.button("Reset", "reset", state.reset, icon=":material/restart_alt:")
    show.caption(f"{story} {provenance.credit(scenario)}".strip())


def _demand_scale(scenario: Scenario) -> tuple[float, float]:
    """The sliders' top and step: round numbers with room above the market's first figures, so that they stay put."""
    largest = max(topic.demand for topic in scenario.topics)
    top, step = round_scale(max(largest, 1.5 * max(topic.demand for topic in state.work().origin.topics)))
    return max(top, largest), step


def _demands(scenario: Scenario) -> None:
    st.subheader("Demand", anchor=False, help=tip("demand"))
    top, step = _demand_scale(scenario)
    total = sum(topic.demand / top for topic in scenario.topics)
    for index, topic in enumerate(scenario.topics):
        label = show.escape(f"{isolated(topic.name)} ({whole(topic.demand / top / total)} of readers)")
        write = state.writer("topics", index, "demand")
        widgets.slider(
            label, state.key("demand", "topics", index), topic.demand, write, 0.0, top, step, format=slider_format(top)
        )


def _picked(slot: str, *within: int | str) -> int:
    """The position of the publisher or item that is being edited, wherever it has moved to."""
    serials = state.work().serials
    found = serials.find((*serials.pin(within), st.session_state.get(f"_{slot}", 0)))
    return int(found[-1]) if found else 0


def _picker(label: str, slot: str, names: tuple[str, ...], *within: int | str) -> int:
    serials = state.work().serials

    def write(position: int) -> None:
        st.session_state[f"_{slot}"] = serials.pin((*within, position))[-1]

    return widgets.pick(label, slot, _picked(slot, *within), write, names)


def _qualities(scenario: Scenario) -> None:
    st.subheader("Quality", anchor=False, help=tip("quality"))
    who = _picker("Publisher", "publisher", publisher_labels(scenario), "publishers")
    publisher, item = scenario.publishers[who], 0
    path: Path = ("publishers", who, "quality")
    if publisher.items:
        item = _picker(
            "Item", "item", tuple(isolated(item.name) for item in publisher.items), "publishers", who, "items"
        )
        path = ("publishers", who, "items", item, "relevance")
    for topic, (name, value) in enumerate(zip(topic_labels(scenario), publisher.rows[item], strict=True)):
        key, write = state.key(str(path[-1]), *path, topic), state.writer(*path, topic)
        widgets.slider(show.escape(name), key, value, write, 0.0, 1.0, 0.01, format=slider_format())


def _rules(scenario: Scenario) -> None:
    st.subheader("Rules", anchor=False)
    widgets.choice(term("reward").name, "reward", scenario.reward, state.writer("reward"), REWARDS, help=tip("reward"))
    _documents(scenario)


def _documents(scenario: Scenario) -> None:
    def convert(kind: Kind) -> None:
        if kind == "catalogue":
            state.edit(edits.as_catalogue)
            return
        if state.scenario().kind == "catalogue":
            show.notify("Each publisher now has its best item's quality on each topic. Undo brings the items back.")
        state.edit(edits.as_qualities, 1 if kind == "single" else 2)

    topics = len(scenario.topics)
    kinds = {kind: name for kind, name in _KINDS.items() if kind != "several" or topics > 1}
    widgets.choice(term("documents").name, "documents", scenario.kind, convert, kinds, help=tip("documents"))
    if scenario.widest > 1 and any(publisher.quality for publisher in scenario.publishers):
        if topics > 2:
            write = state.writer("documents", "max_topics")
            widgets.slider("Most topics on one page", "max_topics", scenario.widest, write, 2, topics, 1)
        focus = scenario.documents.focus
        widgets.slider("Focus", "focus", focus, state.writer("documents", "focus"), 0.0, 1.0, 0.01, help=tip("focus"))


def _names(scenario: Scenario) -> None:
    title = widgets.bound("title", scenario.title, state.writer("title"))
    st.text_input("Title", scenario.title, max_chars=LONGEST_TITLE, **title)
    for key, names, most, add in (
        ("topics", scenario.topic_names, MOST_TOPICS, edits.add_topic),
        ("publishers", scenario.publisher_names, MOST_PUBLISHERS, edits.add_publisher),
    ):
        st.markdown(f"**{key.capitalize()}** (up to {most})")
        for index, name in enumerate(names):
            _name_row(name, (key, index), len(names) > 1)
        widgets.button(f"Add a {key[:-1]}", f"add_{key[:-1]}", state.edit, add, disabled=len(names) >= most)
    who = _picked("publisher", "publishers")
    if items := scenario.publishers[who].items:
        st.markdown(f"**Items of {show.escape(publisher_labels(scenario)[who])}**")
        for index, item in enumerate(items[:MOST_TOPICS]):
            _name_row(item.name, ("publishers", who, "items", index), len(items) > 1)
        if len(items) > MOST_TOPICS:
            st.caption("Edit the other items in the grid on the Market page.")
        add_item = state.at(("publishers", who), lambda path: state.edit(edits.add_item, path[-1]))
        widgets.button("Add an item", "add_item", add_item)


def _name_row(name: str, path: Path, removable: bool) -> None:
    noun, key = str(path[-2])[:-1], state.key(str(path[-2]), *path)

    def remove(found: Path) -> None:
        state.edit(_REMOVALS[noun], *found[1::2])
        show.notify(f"Removed the {noun} {quoted(name)}. Undo brings it back.")

    with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
        label = f"{noun.capitalize()} {int(path[-1]) + 1}"
        tie = widgets.bound(f"name_{key}", name, state.writer(*path, "name"))
        st.text_input(label, name, max_chars=LONGEST_NAME, label_visibility="collapsed", **tie)
        widgets.once("Remove", f"remove_{key}", state.at(path, remove), type="tertiary", disabled=not removable)
