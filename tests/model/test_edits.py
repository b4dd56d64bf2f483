import pytest

import gtrank
from gtrank.model import edits
from tests.markets import large, preset


@pytest.mark.parametrize("key", ["newsroom", "recommender", "unique-information"])
def test_adding_then_removing_changes_nothing(key):
    scenario = preset(key)
    assert edits.remove_topic(edits.add_topic(scenario), len(scenario.topics)) == scenario
    assert edits.remove_publisher(edits.add_publisher(scenario), len(scenario.publishers)) == scenario
    assert edits.with_numbers(scenario, [entry.value for entry in edits.inputs(scenario)]) == scenario


def test_an_input_names_the_number_at_its_path():
    scenario = preset("recommender")
    entry = edits.inputs(scenario)[7]
    assert (entry.label, entry.value) == ("Relevance of Epic (Big Studio) to Parents", 0.7)
    assert edits.changed(scenario, entry.path, 0.25).publishers[0].items[1].relevance == (0.8, 0.25, 0.9)


def test_items_come_and_go():
    scenario = edits.add_item(preset("recommender"), 1)
    assert [item.name for item in edits.remove_item(scenario, 1, 0).publishers[1].items] == ["Item 2"]


@pytest.mark.parametrize("key", ["newsroom", "unique-information"])
def test_a_catalogue_of_the_same_documents_is_the_same_game(key):
    scenario = preset(key, randomness=0.15)
    catalogue = edits.as_catalogue(scenario)
    assert catalogue.kind == "catalogue"
    assert gtrank.solve(catalogue).pure.to_dict() == pytest.approx(gtrank.solve(scenario).pure.to_dict())
    assert edits.as_qualities(catalogue, scenario.documents.max_topics) == scenario


def test_limits_hold():
    with pytest.raises(gtrank.InputError, match="51 publishers and the limit is 50"):
        edits.add_publisher(large(50))
    with pytest.raises(gtrank.InputError, match=r"1,585 choices .* reduce the topics a document"):
        edits.changed(large(), ("documents", "max_topics"), 5)
    with pytest.raises(gtrank.InputError, match="topics is empty"):
        edits.remove_topic(large(2, 1), 0)
