"""Choosing among a market's publishers and their pages, however many there are."""

from functools import partial

import streamlit as st

from gtrank.analysis.market.change import FEW
from gtrank.analysis.market.outcome import Outcome, is_profile
from gtrank.basics.arrays import Profile
from gtrank.basics.errors import InputError, quoted
from gtrank.basics.user_text import isolated
from gtrank.model.documents import choice_names, choice_of, split, topics_of
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.names import publisher_labels, topic_labels
from gtrank.report.market import accounts, choices
from gtrank.ui import show, widgets


def found_in(scenario: Scenario) -> tuple[int, ...]:
    """The publisher that `finder` has found, if any, who then leads every picture."""
    names, name = scenario.publisher_names, st.session_state.get("_found")
    return (names.index(name),) if len(names) > FEW and name in names else ()


def finder(scenario: Scenario, outcome: Outcome | None = None) -> None:
    """In a large market, a search for one publisher. `outcome` says how it fares."""
    names = scenario.publisher_names
    if len(names) <= FEW:
        return

    def write(position: int | None) -> None:
        st.session_state["_found"] = None if position is None else names[position]

    found = next(iter(found_in(scenario)), None)
    labels = publisher_labels(scenario)
    with st.container(gap="xsmall"):
        tie = widgets.bound(widgets.listing_key("find", labels), found, write)
        st.selectbox(
            "Find a publisher", range(len(names)), None, labels.__getitem__, placeholder="Type a name", width=320, **tie
        )
        if found is not None and outcome:
            st.text(accounts.of_publisher(scenario, outcome, found))


def arrangement_picker(
    scenario: Scenario, key: str, wanted: Profile, default: Profile, write: widgets.Write
) -> Profile:
    """A control for each publisher, or for one at a time. `wanted` gives way to `default` when it does not fit."""
    profile = wanted if is_profile(scenario, wanted) else default
    names = publisher_labels(scenario)
    with st.container(horizontal=True):
        if len(names) <= FEW and not _is_by_topic(scenario):
            for i, name in enumerate(names):
                _page(scenario, show.escape(name), f"{key}_{i}", profile, i, write, 260 if scenario.tactics else 165)
            return profile
        who = widgets.remembered_pick("Publisher", f"{key}_of", names, width=240)
        if not _is_by_topic(scenario):
            _page(scenario, "Its page", f"{key}_{who}", profile, who, write, 320)
    if _is_by_topic(scenario):
        _topics(scenario, f"{key}_{who}", profile, who, write)
    return profile


def _is_by_topic(scenario: Scenario) -> bool:
    return scenario.kind == "any" and choices.has_long_pages(scenario)


def _with(profile: Profile, publisher: int, choice: int) -> Profile:
    return (*profile[:publisher], choice, *profile[publisher + 1 :])


def _page(
    scenario: Scenario, label: str, key: str, profile: Profile, who: int, write: widgets.Write, width: int
) -> None:
    names = [*map(isolated, choice_names(scenario)[who])]
    widgets.pick(label, key, profile[who], lambda choice: write(_with(profile, who, choice)), names, width=width)


def _topics(scenario: Scenario, key: str, profile: Profile, who: int, write: widgets.Write) -> None:
    """The topics of a page, and for each tactic those on which it is used."""
    covered = topics_of(scenario, who, profile[who])
    ways = dict(zip(covered, split(scenario, who, profile[who])[1], strict=True))

    def use(way: int, topics: list[int]) -> None:
        others = {topic: taken for topic, taken in ways.items() if taken != way}
        cover([*covered, *topics], others | dict.fromkeys(topics, way))

    def cover(topics: list[int], taken: dict[int, int] = ways) -> None:
        if (choice := choice_of(scenario, who, topics, taken)) is None:
            name = quoted(scenario.publisher_names[who])
            raise InputError(f"{name} has no costs, so it cannot stay out; leave it at least one topic.")
        write(_with(profile, who, choice))

    label = "Topics that it covers" + (" (with none, it stays out)" if scenario.publishers[who].may_leave else "")
    labels = topic_labels(scenario)
    key = widgets.listing_key(f"{key}_topics", labels)
    widgets.pills(label, key, covered, cover, dict(enumerate(labels)))
    for way, tactic in enumerate(scenario.ways(scenario.publishers[who])[1:], 1):
        label = show.escape(f"Topics on which it {choices.verb(tactic.name).present}")
        used = [topic for topic in covered if ways[topic] == way]
        widgets.pills(label, f"{key}_{way}", used, partial(use, way), dict(enumerate(labels)))
