"""The controls of the platform's rules, for any scenario: the visitor's, a comparison's "Before" or a room's.

Each takes the scenario to show, a `prefix` for its widgets' keys, and `edit`. A callback hands `edit` a function from
a scenario to the changed one, which it applies to the scenario as it is by then; `state.edit` is the visitor's.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st

from gtrank.basics.wording import listed
from gtrank.content.glossary import term, tip
from gtrank.files.numbers import number_list
from gtrank.model import edits, levers
from gtrank.model.identity import Shift
from gtrank.model.levers import ATTENTION_SHAPES, Lever
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import publisher_labels
from gtrank.report.drawing.words import REWARDS, editable, level, slider_format
from gtrank.report.market import inputs
from gtrank.report.scenes.common import detection_caption, randomness_caption
from gtrank.ui import show, widgets
from gtrank.ui.dragging import declare

Edit = Callable[[Callable[[Scenario], Scenario]], object]
SIDE = "side_"  # the sidebar's prefix; a page may draw the same levers under keys of its own
_CUSTOM = "own"
SHAPES = {
    "first": ("First result only", "Readers look no further than the first result."),
    "halving": ("Halving: 4, 2, 1", "An invented shape: each position gets half the attention of the one above."),
    "aol": ("Clicks in AOL's 2006 log", "From AOL's search log of 2006. Clicks mix position with relevance."),
    "ndcg": ("Slowly falling, as in nDCG", "1 / log2(position + 1), from Järvelin and Kekäläinen's measure."),
}


def _setter(edit: Edit, *path: str) -> widgets.Write:
    return lambda value: edit(lambda now: edits.changed(now, path, value))


def slider(lever: Lever, scenario: Scenario, prefix: str, edit: Edit) -> None:
    """One lever. It is disabled where it has no effect."""

    def change(now: Scenario, value: float) -> Scenario:
        same = lever.following(Shift(scenario, now))
        return same.apply(now, value) if same else now

    key, value = prefix + lever.kind, lever.value(scenario)
    if lever.publisher is not None:
        key = widgets.listing_key(key, [scenario.publisher_names[lever.publisher]])
    options: dict[str, Any] = {"help": tip(lever.kind), "disabled": not lever.has_effect(scenario)}
    if lever.kind in ("randomness", "boost"):
        options["format"] = "%.2f" if len(level(abs(value))) == 4 else slider_format()
    elif lever.kind != "positions":
        options["format"] = "percent"
    label, limits = show.escape(inputs.lever_name(lever, scenario)), (lever.low, lever.high, lever.step)
    widgets.slider(label, key, value, lambda new: edit(lambda now: change(now, new)), *limits, **options)
    if not options["disabled"]:
        declare.lever(key, lever, value, prefix)


def randomness(scenario: Scenario, prefix: str, edit: Edit) -> None:
    slider(levers.RANDOMNESS, scenario, prefix, edit)
    show.part(randomness_caption(scenario), f"{prefix}odds")


def ranker(scenario: Scenario, prefix: str, edit: Edit) -> None:
    name, write = scenario.ranker.name, _setter(edit, "ranker", "name")
    labels = {key: rule.label for key, rule in RANKERS.items()}
    widgets.choice("Ranker", f"{prefix}ranker", name, write, labels, help=tip("ranker"))
    notes = {"Boosts are added first.": scenario.has_boosts, "Undetected appeal counts too.": scenario.has_appeal}
    show.caption(" ".join([tip(name), *(note for note, holds in notes.items() if holds)]))


def detection(scenario: Scenario, prefix: str, edit: Edit) -> None:
    """Nothing, unless a tactic has appeal."""
    if scenario.has_appeal:
        slider(levers.DETECTION, scenario, prefix, edit)
        show.part(detection_caption(scenario), f"{prefix}detection_odds")


def ranking(scenario: Scenario, prefix: str, edit: Edit) -> None:
    """The randomness, the ranker and any detection, side by side."""
    widths = {randomness: 1, ranker: 1, detection: 1} if scenario.has_appeal else {randomness: 3, ranker: 2}
    for column, control in zip(st.columns(list(widths.values()), gap="medium"), widths, strict=True):
        with column.container(gap="xsmall", key=f"{prefix}{control.__name__}_control"):
            control(scenario, prefix, edit)
    declare.steady(f"{prefix}ranker_control")


def reward(scenario: Scenario, prefix: str, edit: Edit) -> None:
    write = _setter(edit, "reward")
    widgets.choice(term("reward").name, f"{prefix}reward", scenario.reward, write, REWARDS, help=tip("reward"))


def attention(scenario: Scenario, prefix: str, edit: Edit) -> None:
    """A starting point, and for a list its length and its weights."""
    shape = levers.attention_shape(scenario)
    names = {key: label for key, (label, _) in SHAPES.items()} | ({} if shape else {_CUSTOM: "Your own weights"})

    def start(key: str) -> None:
        if key in ATTENTION_SHAPES:
            edit(ATTENTION_SHAPES[key].apply)

    shown = shape.key if shape else _CUSTOM
    widgets.choice("What readers look at", f"{prefix}attention", shown, start, names, help=tip("positions"))
    if shape:
        show.caption(SHAPES[shape.key][1])
    slider(levers.POSITIONS, scenario, prefix, edit)
    if len(scenario.attention) > 1:
        text, write = ", ".join(map(editable, scenario.attention)), _setter(edit, "attention")
        tie = widgets.bound(f"{prefix}weights", text, lambda typed: write(number_list(typed, "attention")))
        st.text_input("Attention by position", text, max_chars=400, **tie)
        show.caption(f"That is {inputs.attention_split(scenario)}.")


def boosts(scenario: Scenario, prefix: str, edit: Edit) -> None:
    """One publisher's boost at a time, and a line with the others that have one."""
    names, slot = scenario.publisher_names, f"_{prefix}boosted"
    if st.session_state.get(slot) not in names:
        st.session_state[slot] = max(scenario.publishers, key=lambda publisher: abs(publisher.boost)).name

    def pick(position: int) -> None:
        st.session_state[slot] = names[position]

    who = names.index(st.session_state[slot])
    widgets.pick("Publisher to boost or demote", f"{prefix}boosted", who, pick, publisher_labels(scenario))
    slider(levers.boost(who), scenario, prefix, edit)
    others = (levers.boost(i) for i, publisher in enumerate(scenario.publishers) if publisher.boost and i != who)
    if also := listed((inputs.lever_setting(lever, scenario) for lever in others), 6):
        show.caption(f"Also: {also}.")


def answer(scenario: Scenario, prefix: str, edit: Edit) -> None:
    slider(levers.SHARE, scenario, prefix, edit)
    show.caption("To start from: AI summaries cut clicks by 38% in a field experiment (Agarwal and Sen).")
    slider(levers.FIDELITY, scenario, prefix, edit)
    slider(levers.CREDIT, scenario, prefix, edit)


def every_rule(scenario: Scenario, prefix: str, edit: Edit) -> None:
    """All of the rules, one under another, for a column or a fold."""
    for control in (ranker, randomness, detection, reward, attention, boosts, answer):
        with st.container():
            control(scenario, prefix, edit)
