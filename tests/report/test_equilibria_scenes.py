"""The scenes of Equilibria, with mistakes and with tactics, made with no server."""

import itertools

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market.chances import chances_of
from gtrank.files.market_views import EquilibriaView, mark
from gtrank.model.documents import choice_names
from gtrank.model.edits import changed, with_tactics
from gtrank.model.tactics import GAME, INVEST
from gtrank.report.drawing import to_svg
from gtrank.report.drawing.chart import Chart
from gtrank.report.parts import html
from gtrank.report.scenes import equilibria
from gtrank.report.scenes.mistakes import Erring, mistakes
from gtrank.report.scenes.results import Results
from gtrank.report.scenes.solved import Solved
from tests import reference
from tests.markets import awkward, preset
from tests.reference import KINDS, Slow, market, random_scenario


def solved(scenario):
    return Solved.of(scenario, None, Results.here())


def test_the_newsrooms_finding_survives_mistakes_smaller():
    scene = mistakes(Erring.at(solved(preset("newsroom", randomness=0.2)), 0.05))
    assert scene["answer"].text.endswith(
        "is 81.7%, which is 5.2 in 100 less than in the stable outcome without mistakes."
    )
    now, _, stable, _ = scene["figures"]
    assert (now.value, now.change, stable.value) == ("81.7%", "+12.8 points from best result first", "86.9%")
    assert "gains 12.8 points at a noise of 5, and gains 18.4 points at a noise of 0.1" in scene["along_noise"].title
    assert scene["tactic_chances"] is None


def test_the_arms_race_has_its_known_chances():
    scenario = preset("arms-race")
    scene, slow = mistakes(Erring.at(solved(scenario), 0.05)), Slow(scenario)
    assert "Metro Daily games the ranker 96% of the time" in scene["answer"].text
    assert "satisfaction is 64.3%" in scene["answer"].text
    assert scene["tactic_chances"].columns["Chance of Game the ranker"][0] == pytest.approx(0.957639924518)
    assert [bar.text for bar in scene["chances"].figure.rows[0][1]][:2] == ["Celebrities 73%", "Health 27%"]
    assert scene["figures"][1].value == f"{np.mean([slow.value(p)[1] for p in slow.profiles()]):.1%}"


@pytest.mark.parametrize("kind", KINDS)
def test_chances_by_topic_are_those_of_the_documents(kind):
    scenario = reference.with_tactics(random_scenario(3, kind, levers=True), 3)
    for i, names in enumerate(choice_names(scenario)):
        strategy, ways = np.random.default_rng(i).dirichlet(np.ones(len(names))), scenario.ways(scenario.publishers[i])
        found = chances_of(scenario, i, strategy)
        for (k, way), chance in np.ndenumerate(found.offered):
            part = found.names[k] + (f" ({ways[way].name})" if way else "")
            assert chance == pytest.approx(sum(strategy[[part in name.split(" + ") for name in names]]))
        assert found.out == (strategy[-1] if names[-1] == "Stays out" else 0)


def test_a_noise_that_the_search_does_not_reach_is_said_and_the_rest_is_drawn(monkeypatch):
    monkeypatch.setattr("gtrank.report.scenes.results.EFFORT", 0.01)
    scene = mistakes(Erring.at(solved(preset("arms-race")), 0.001))
    assert "short of 0.1; choose more noise, or remove some publishers or tactics." in scene["answer"].text
    assert scene["figures"] is None
    assert 0 < len(scene["along_noise"].columns["Noise"]) < 31


@pytest.mark.parametrize("kind", KINDS)
def test_every_scene_is_drawn_with_tactics(kind):
    scenario = reference.with_tactics(random_scenario(5, kind, publishers=2, levers=True), 5)
    at = solved(scenario)
    scenes = [equilibria.groups(at, 0, ()), equilibria.who_moves(at, (), 0, ()), equilibria.mixed(at)]
    for scene in (*scenes, equilibria.populations(at, ()), mistakes(Erring.at(at, 0.02))):
        assert scene["answer"].text.endswith(".")
        charts = [part for part in scene.values() if isinstance(part, Chart)]
        assert charts
        assert all(html(chart) and to_svg.svg(chart) for chart in charts)


def test_names_stay_text():
    scenario = with_tactics(awkward(), [GAME.model_copy(update={"name": "<script>g</script>"})])
    drawn = "".join(map(html, mistakes(Erring.at(solved(scenario), 0.05)).values()))
    assert "&lt;script&gt;g" in drawn
    assert "<script>" not in drawn


def test_two_publishers_with_tactics_get_every_mixed_equilibrium_from_the_polytopes():
    scenario = with_tactics(market([55, 45], [[0.83, 0.61], [0.7, 0.52]], "softmax", 0.1), [GAME])
    mixed, game = gtrank.solve(scenario).mixed, gtrank.to_nashpy(scenario)
    assert (mixed.method, mixed.complete) == ("vertex enumeration", True)
    found, expected = (
        sorted(np.concatenate(pair).round(7).tolist() for pair in pairs)
        for pairs in ([each.strategies for each in mixed.equilibria], game.support_enumeration())
    )
    assert found == expected
    assert any(0 < chance < 1 for chance in itertools.chain(*found))


def test_the_shares_of_two_populations_are_told():
    scene = equilibria.populations(solved(market([60, 40], [[1, 1], [0, 1]], reward="exposure")), (1, 0))
    assert "100% of publishers like P0 choose T0, and 100% of publishers like P1 choose T1" in scene["answer"].text
    assert scene["answer"].text.endswith("ends at 100.0%.")
    assert "still shifting" in equilibria.populations(solved(preset("endless-chase")), (0, 1))["answer"].text


def test_tactics_tell_one_market_from_another_and_detection_does_not():
    race = preset("arms-race")
    assert len({mark(with_tactics(race, tactics)) for tactics in ([], [GAME], [INVEST])}) == 3
    assert mark(changed(race, ("detection",), 0.5)) == mark(race)


def test_a_link_holds_a_page_on_many_topics_with_tactics():
    assert EquilibriaView(start=(5**27 - 1,)).start == (5**27 - 1,)
