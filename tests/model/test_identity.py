"""Positions follow their entries through edits. The names are the independent answer."""

import numpy as np
import pytest

from gtrank.files.market_views import EquilibriaView, LessonsView
from gtrank.files.policy_view import PolicyView
from gtrank.model import edits
from gtrank.model.documents import choice_names
from gtrank.model.identity import Serials, Shift
from tests.markets import large, preset


def edited(scenario, rng):
    for _ in range(2):
        match rng.integers(4):
            case 0:
                scenario = edits.remove_topic(scenario, rng.integers(len(scenario.topics)))
            case 1:
                scenario = edits.remove_publisher(scenario, rng.integers(len(scenario.publishers)))
            case 2:
                scenario = edits.changed(scenario, ("publishers",), scenario.to_dict()["publishers"][::-1])
    return scenario


@pytest.mark.parametrize("seed", range(20))
def test_a_choice_keeps_its_name_or_is_gone(seed):
    old = large(4, 4, documents={"max_topics": 1 + seed % 2})
    new = edited(old, np.random.default_rng(seed))
    shift = Shift(old, new)
    for i, (name, choices) in enumerate(zip(old.publisher_names, choice_names(old), strict=True)):
        j = new.publisher_names.index(name) if name in new.publisher_names else None
        assert shift.publisher(i) == j
        for c, choice in enumerate(choices):
            now = () if j is None else choice_names(new)[j]
            assert shift.choice(i, c) == (now.index(choice) if choice in now else None)


def test_a_serial_survives_a_renaming_and_a_removal():
    first = edits.add_item(preset("recommender"), 1)
    renamed = edits.changed(first, ("publishers", 1, "name"), "Other")
    last = edits.remove_item(edits.remove_publisher(renamed, 0), 0, 0)
    serials = Serials.of(first).carried(first, renamed).carried(renamed, last)
    assert serials.find(("publishers", 1, "items", 1, "relevance", 2)) == ("publishers", 0, "items", 0, "relevance", 2)
    assert (serials.find(("publishers", 0)), serials.find(("publishers", 1, "items", 0))) == (None, None)


def test_a_pages_settings_follow_a_removal():
    old = preset("newsroom")
    new = edits.remove_topic(edits.remove_publisher(old, 1), 0)
    shift = Shift(old, new)
    view = EquilibriaView(mover=3, start=(1, 0, 2, 2, 1), arrangement=(0, 1, 1, 1, 1)).following(shift)
    assert (view.mover, view.start, view.arrangement) == (2, (0, 1, 1, 0), ())
    varied = PolicyView(varied=14).following(shift).varied
    assert edits.inputs(new)[varied].label == edits.inputs(old)[14].label
    hands = tuple((10 * role, 10 * role + 1, 10 * role + 2) for role in range(5))
    assert LessonsView(hands=hands).following(shift).hands == ((1, 2), (21, 22), (31, 32), (41, 42))
