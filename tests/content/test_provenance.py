from gtrank.analysis.policy.assessment import assemble
from gtrank.content.catalogue import presets
from gtrank.content.provenance import credit, heading, retitled
from gtrank.files.policy_view import PolicyView
from gtrank.model.edits import changed, inputs, remove_publisher, with_numbers
from gtrank.report.policy.brief import brief
from tests.markets import asked, preset

POLLSTERS = presets()["pollsters"]


def test_the_credit_follows_the_numbers_and_not_the_title():
    source = POLLSTERS.scenario
    assert credit(changed(source, ("title",), "My paper")) == POLLSTERS.credit
    assert credit(remove_publisher(source, 2)) == POLLSTERS.credit
    assert "39 of the 40 numbers" in credit(changed(source, ("publishers", 0, "quality", 0), 0.5))
    own = with_numbers(source, [round(entry.value, 1) for entry in inputs(source)])
    assert (credit(own), heading(own), heading(source)) == ("", "US pollsters", source.title)


def test_a_brief_on_her_own_numbers_borrows_nothing_from_a_presets_title(coarse_policy):
    own = changed(preset("two-authors", "softmax", 0.2), ("publishers",), [{"name": "Us", "quality": [0.4, 0.3]}])
    for title in ("Newsroom", POLLSTERS.scenario.title, "Two authors"):
        page = brief(assemble(asked(changed(own, ("title",), title))), PolicyView())
        assert not any(words in page for words in ("changed inputs", "FiveThirtyEight", "Appendix A"))


def test_an_edited_preset_says_so_until_it_is_another_market():
    edited = retitled(changed(POLLSTERS.scenario, ("topics", 0, "demand"), 1), POLLSTERS)
    assert edited.title == "US pollsters, with changed inputs"
    assert retitled(changed(edited, ("topics", 0, "demand"), 0.1711), POLLSTERS) == POLLSTERS.scenario
    assert retitled(changed(edited, ("title",), "Mine"), POLLSTERS).title == "Mine"
    assert retitled(changed(edited, ("publishers",), [{"name": "Us", "quality": [1] * 5}]), POLLSTERS).title == ""
