import pytest

from gtrank.labs.incentives import hidden_exploration, payment_frontier, threshold_policy
from gtrank.labs.incentives.report import hidden, joint, networks, payments, reduction, threshold
from gtrank.labs.incentives.settings import IncentiveSettings
from gtrank.report.drawing import words


def test_a_difference_is_that_of_the_figures_shown():
    assert [words.gap(*pair) for pair in ((1.004, 2.006), (2.006, 1.004), (1.001, 1.002))] == [
        "1.01",
        "1.01",
        "under 0.01",
    ]


@pytest.mark.parametrize("reviews", range(2, 51, 4))
def test_the_limit_as_written_is_obeyed(reviews):
    result = hidden_exploration((3, 2), (1, 1), reviews)
    written = float(hidden.sentence(result, 0, reviews).split("The limit is ")[1].rstrip("%.")) / 100
    assert result.obeyed(written)
    assert not result.obeyed(written + 0.001)


@pytest.mark.parametrize("known", [0.55, 0.6, 0.65, 0.7])
def test_the_budget_as_written_buys_the_whole_reward(known):
    frontier = payment_frontier(known, (1, 1), 0.95)
    written = float(payments.sentence(frontier, 0, 0.95).split("and a budget of ")[1].split("%")[0]) / 100
    assert frontier.share(written) == pytest.approx(1, abs=1e-9)
    assert frontier.share(written - 0.001) < 1


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (((-1, 5), (-5, 5), 10), "83% of towns stick with Old Mill and never try Nova"),
        (((-5, 5), (-1, 5), 10), "stick with Nova and never try Old Mill"),
        (((-1, 5), (-5, 5), 2), "adds nothing"),
        (((0, 5), (-5, 5), 10), "No advice can get anyone to try Nova"),
    ],
)
def test_threshold_sentences(arguments, words):
    assert words in threshold.sentence(threshold_policy(*arguments))


@pytest.mark.parametrize(
    ("prior", "reviews", "rate", "words"),
    [
        ((3, 2), 2, 0.125, "should go"),
        ((3, 2), 2, 0.13, "should refuse"),
        ((3, 2), 1, 0.1, "It takes at least 2 reviews"),
        ((47.5, 2.5), 5, 0.1, "It takes at least 46 reviews"),
        ((60, 5), 5, 0.1, "Even 50 reviews are too few"),
        ((2, 2), 0, 1.0, "nothing needs hiding"),
    ],
)
def test_hidden_sentences(prior, reviews, rate, words):
    assert words in hidden.sentence(hidden_exploration(prior, (1, 1), reviews), rate, reviews)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "Every diner does best by obeying"),
        ({"samples": 1}, "impossible with 1 first review: Nova can never look best"),
        ({"means": (95, 50, 50, 50, 50), "strengths": (50,) * 5}, "Even 20 reviews are too few"),
        ({"own_length": True}, "refuse during the first trials"),
        ({"method": "race", "race_samples": 10}, "would probably refuse"),
        ({"method": "race"}, "worse than"),
        ({"options": 5, "samples": 20}, "takes all the diners there are"),
        ({"method": "race", "race_samples": 5, "strengths": (50,) * 5}, "impossible for the race"),
        ({"options": 5, "samples": 1, "means": (50,) * 5, "strengths": (50, 1, 1, 1, 1)}, "no phase length can be"),
    ],
)
def test_reduction_sentences(changes, words):
    settings = IncentiveSettings(horizon=500, **changes)
    assert words in reduction.sentence(settings.simulation(), settings)


@pytest.mark.parametrize(
    ("changes", "words", "known"),
    [
        ({}, "opens 3 more. The groups then score 12.00 together, 0.38 more", ["nothing", "Old Mill", "both"]),
        ({"first_values": (7, 8), "second_values": (0, 10)}, "less than", ["nothing", "Old Mill"]),
        ({"second_values": (0, 0)}, "the same as", ["Nova", "both"]),
    ],
)
def test_joint_sentences(changes, words, known):
    settings = IncentiveSettings(**changes)
    result = settings.joint()
    assert words in joint.sentence(result)
    assert [joint.knowledge(stage, settings) for stage in result.stages] == known


@pytest.mark.parametrize(
    ("known", "words"), [(0.6, "100.0% of it, and a budget of 1.0% buys the whole reward"), (0.9, "need no vouchers")]
)
def test_payment_sentences(known, words):
    frontier = payment_frontier(known, (1, 1), 0.95)
    assert words in payments.sentence(frontier, 0.1, 0.95)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"crowd": 50}, "only diners 2, 4 and 6 explore"),
        ({"network": "everyone"}, "only diner 2 explore"),
        ({"network": "none"}, "needs no repair"),
        ({"first_range": (1, 5)}, "No advice can"),
    ],
)
def test_network_sentences(changes, words):
    assert words in networks.sentence(IncentiveSettings(**changes).observed())


@pytest.mark.parametrize(
    ("changes", "words"),
    [({"first_crowding": 6}, "try 4 of the 4 joint choices from the start."), ({}, "try 1, then 2, then 4 of the 4")],
)
def test_the_crowding_title_counts_only_changes(changes, words):
    settings = IncentiveSettings(**changes)
    assert words in joint.stages_chart(settings.joint(), settings).title


def test_refusers_have_their_own_legend_entry():
    result = IncentiveSettings().observed()
    bars = {layer.name: layer for layer in networks.worth_chart(result).figure.layers}
    assert [diner - 1 for diner in bars["Plain policy: refuses"].x] == list(result.naive.refusers)
    assert min(bars["Plain policy: obeys"].y) >= 0
