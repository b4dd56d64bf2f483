from gtrank.model import edits, levers
from gtrank.report.market import inputs
from tests.markets import outlets, preset


def test_the_rules_in_short_and_whole():
    assert inputs.short_rules(preset("newsroom")) == "best result first"
    assert (
        inputs.short_rules(preset("own-brand"))
        == "best result first with a list of 3 and a boost of +0.30 for House Brand"
    )
    assert inputs.whole_rules(levers.CREDIT.apply(preset("answers", "softmax", 0.2), 0.505)) == (
        "The ranker is softmax at 0.20. Each publisher writes one page, on one topic. Publishers want visits, and each "
        "visit counts by how well it satisfies. Publishing has a cost for each publisher, who may stay out instead. "
        "Readers see a list of 3 results, which get 57%, 29% and 14% of their attention. 40% of readers stop at the "
        "platform's own answer, which is 90% as good as the best page. Its sources are paid for 50.5% of those readers."
    )
    assert "paid for what readers would miss" in inputs.rules(preset("contribution"))


def test_every_lever_that_has_an_effect_is_a_difference():
    for before in (preset("answers", "softmax"), preset("newsroom", "prp")):
        for lever in levers.levers(before).values():
            after = lever.apply(before, lever.high - lever.step)
            assert len(inputs.differences(before, after)) == lever.has_effect(before)
    before = preset("answers")
    assert inputs.differences(before, levers.CREDIT.apply(before, 0.5)) == [
        ("no credit to sources", "50% credit to sources")
    ]
    assert inputs.differences(before, edits.changed(before, ("attention",), [0.4, 0.2, 0.1])) == []
    assert inputs.differences(before, edits.changed(before, ("attention",), [2, 1, 1])) == [
        ("attention of 57%, 29% and 14%", "attention of 50%, 25% and 25%")
    ]


def test_many_boosts_are_counted_after_the_largest():
    after = before = outlets()
    for i in range(20):
        after = levers.boost(i).apply(after, -(i + 1) / 100)
    news = [new for _, new in inputs.differences(before, after)]
    assert (news[0][:20], news[3:]) == ("a boost of -0.20 for", ["17 other new boosts"])
    assert inputs.short_rules(after).endswith(" and 17 other boosts")
    assert inputs.rules(after).count("a boost of") == 20
