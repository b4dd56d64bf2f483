"""The sidebar's typed numbers, names and limits."""

import pytest

from gtrank.basics.errors import InputError
from gtrank.files import links
from gtrank.model import edits
from gtrank.model.documents import widest_listed
from tests.markets import large, preset
from tests.pages.test_market import scenario_in_link


def unfolded(element, fold):
    """AppTest closes a fold at every run."""
    element.root._runner.session_state[fold] = True
    return element.run()


def opened(open_page, scenario, fold):
    app = open_page("market", s=links.to_token(scenario))
    app.session_state[fold] = True
    return app.run()


def test_a_cost_is_read_as_people_type_it(open_page):
    app = opened(open_page, preset("newsroom"), "costs")
    for typed, cost in (("0,1", 0.1), (" 0,125", 0.125), ("1.234", 1.234), ("5 %", 0.05), (",5", 0.5)):
        unfolded(app.text_input(key="cost_0").set_value(typed), "costs")
        assert (scenario_in_link(app).publishers[0].cost, app.text_input(key="cost_0").value) == (cost, str(cost))
    for typed, cause in (("1,234", "two ways"), ("-1", "from 0 to"), ("", "not a number"), ("nan", "not a number")):
        unfolded(app.text_input(key="cost_0").set_value(typed), "costs")
        assert cause in app.error[0].value
        assert (scenario_in_link(app).publishers[0].cost, app.text_input(key="cost_0").value) == (0.5, "0.5")


def test_what_is_added_is_picked_and_items_follow_their_topic(open_page):
    app = opened(open_page, edits.as_catalogue(preset("two-authors")), "names")

    def picked():
        return [box.options[box.index] for box in app.sidebar.selectbox if box.label in ("Publisher", "Item")]

    unfolded(app.button(key="add_item").click(), "names")
    assert picked() == ["Ada", "Item 3"]
    unfolded(app.text_input(key="name_topics_0").set_value("Art"), "names")
    assert [p.item_names for p in scenario_in_link(app).publishers] == [("Art", "B", "Item 3"), ("Art", "B")]
    assert picked() == ["Ada", "Item 3"]
    unfolded(app.button(key="add_publisher").click(), "names")
    assert picked() == ["Publisher 3", "Item 1"]


def test_joined_item_names_follow_a_topic_unless_the_name_is_taken():
    scenario = edits.as_catalogue(edits.as_qualities(preset("two-authors"), 2))
    scenario = edits.renamed(scenario, ("publishers", 1, "items", 0), "Books")
    scenario = edits.renamed(scenario, ("topics", 1), "Books")
    assert [p.item_names for p in scenario.publishers] == [("A", "Books", "A + Books"), ("Books", "B", "A + Books")]


@pytest.mark.parametrize("topics", [2, 9, 10, 12, 19, 30])
def test_the_limits_of_the_controls_are_those_of_a_scenario(topics):
    widest = edits.as_qualities(large(1, topics), widest_listed(topics))
    if widest.widest < topics:
        with pytest.raises(InputError, match="the limit is"):
            edits.as_qualities(widest, widest.widest + 1)
    if edits.has_room_for_a_topic(widest):
        assert len(edits.add_topic(widest).topics) == topics + 1
    else:
        with pytest.raises(InputError):
            edits.add_topic(widest)


def test_no_control_offers_more_pages_than_can_be_listed(open_page):
    app = opened(open_page, edits.as_qualities(large(2, 12), 2), "names")
    assert app.slider(key="max_topics").max == 4  # 793 pages, and 1,585 with five topics
    unfolded(app.slider(key="max_topics").set_value(4), "names")
    assert app.button(key="add_topic").disabled
    app.selectbox(key="documents").set_value("any").run()
    assert "max_topics" not in [slider.key for slider in app.slider]
