import pytest

import gtrank
from gtrank.analysis.market.compare import compare
from gtrank.analysis.market.solution import headline
from gtrank.model.scenario import Ranking
from gtrank.report.drawing import words
from gtrank.report.market import curves, market_text
from gtrank.report.policy import policy_text
from tests.markets import large, preset, restless
from tests.reference import market


@pytest.mark.parametrize(
    ("scenario", "sentence"),
    [
        (
            preset("newsroom"),
            "Metro Daily goes for Celebrities, so Health is left to weaker writers: "
            "readers' satisfaction is 68.5% when it could be 87.5%.",
        ),
        (preset("newsroom", randomness=0.2), "sometimes shows a weaker page, so readers' satisfaction is 86.9%"),
        (preset("newsroom", "shapley"), "a weaker page or none"),
        (preset("two-authors", randomness=0.2), "readers get all they could"),
        (preset("equal-quality"), "In the worst of 7 stable outcomes"),
        (preset("unique-information"), "Ada goes for Common, so Unique goes uncovered"),
        (preset("recommender"), "Big Studio offers Cartoon, so the best on offer for Pensioners is weaker"),
        (preset("endless-chase"), "(the worst mixed equilibrium), readers' satisfaction is 72.2%"),
        (restless(), "no stable outcome. If they keep each other guessing (one mixed equilibrium)"),
        (market([1], [[0]]), "readers get nothing"),
        (large(10, 6, spread=0.01), "In the worst stable outcome found so far"),
    ],
)
def test_the_story(scenario, sentence):
    solution = headline(scenario, 0.002 if len(scenario.publishers) > 9 else 1)
    assert sentence in market_text.story(solution, solution.worst)


def test_the_caption_of_the_slider():
    assert "quality 0.9, one of 0.8 wins 17% of the time" in market_text.randomness_example(
        Ranking(name="softmax", randomness=0.2)
    )
    assert "ignores randomness" in market_text.randomness_example(Ranking(name="shapley", randomness=0.2))


@pytest.mark.parametrize(
    ("scenario", "sentence"),
    [
        (preset("newsroom", randomness=0.2), "better off with a chance for close runners-up (20% randomness) than"),
        (
            preset("backfire"),
            "than with best result first: their satisfaction goes from 84.5% to 51.9%",
        ),
        (preset("backfire", randomness=0.2), "makes no difference"),
        (preset("newsroom"), "have the same rules"),
        (
            preset("two-authors", "lottery", 0.2),
            "from -5.3 points to +37.3 points. So the finding depends on which arises",
        ),
        (preset("endless-chase", "shapley"), "Under Before's rules publishers never settle"),
    ],
)
def test_the_finding(scenario, sentence):
    found = compare(headline(scenario.with_ranker("prp")), headline(scenario))
    assert sentence in " ".join([policy_text.finding(found), *policy_text.qualifications(found)])


def test_no_known_equilibrium_is_not_called_a_difference():
    lost = headline(restless(), 1e-9)
    assert "(any mixed equilibrium), readers' satisfaction is at least" in market_text.story(lost, lost.worst)
    assert "cannot be compared" in policy_text.finding(compare(lost, headline(restless().with_ranker("shapley"))))


def test_a_curve_has_gaps_where_nothing_is_stable():
    curve = gtrank.sweep(preset("endless-chase"), [0, 1])
    assert curves.series(curve, "welfare")[0] is None
    assert "no stable outcome" in curves.caveat(curve)


def test_rounding_never_overstates():
    assert [words.whole(v) for v in (0, 0.001, 0.999, 1)] == ["0%", "under 1%", "over 99%", "100%"]
    assert words.ratio(1.278, at_least=True) == "at least 1.27"


def test_a_curves_peak_is_qualified_where_a_chosen_equilibrium_passes_it():
    curve = gtrank.sweep(preset("newsroom", "softmax", 0.1))
    worst, best = curve.points[11].worst_welfare, curve.points[11].best_welfare
    titles = [curves.against_randomness(curve, ["welfare"], 0.11, [now]).title for now in (worst, best)]
    assert round(best, 3) == 0.872
    assert [title.partition("0.12 (87.1%)")[2] for title in titles] == ["", ", going by the worst stable outcome"]


def test_so_it_is_where_the_market_lies_between_two_levels():
    scenario = preset("newsroom", "softmax", 0.12)
    curve, now = gtrank.sweep(scenario, [0, 0.5, 1]), gtrank.solve(scenario).worst.welfare
    assert now > max(point.worst_welfare for point in curve.points) + 0.001
    assert curves.against_randomness(curve, ["welfare"], 0.12, [now]).title.endswith("among the levels on the line")
