"""Markets with tactics, against the known answers and brute force."""

import json
import math
from pathlib import Path

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market import tactics
from gtrank.analysis.market.outcome import is_equilibrium, mixed_outcome, outcome_of
from gtrank.analysis.market.ranges import without_pure
from gtrank.model import edits
from gtrank.model.documents import choice_names, is_out, joined, split
from gtrank.model.games import game_of
from gtrank.model.identity import Shift
from gtrank.model.scenario import Scenario, Tactic
from gtrank.model.tactics import CUT_CORNERS, GAME, INVEST
from gtrank.model.wide_game import WideGame
from gtrank.solvers.budget import Budget
from gtrank.solvers.optimum import optimum
from gtrank.solvers.pure import by_entry, by_topic, extremes
from gtrank.solvers.table import payoff_table
from tests.reference import Slow, market, random_scenario, with_tactics

CASES = Path(__file__).parents[1] / "cases"
EXPECTED = json.loads((CASES / "tactics-expected.json").read_text())


def case(name):
    return gtrank.load(CASES / "tactics" / f"{name}.json")


def assert_holds(found, expected):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value)
    else:
        assert found == (expected if expected is None else pytest.approx(expected, abs=1e-9))


def small(seed, kind, publishers, topics, most=2):
    return with_tactics(random_scenario(seed, kind, publishers=publishers, topics=topics, levers=seed % 3), seed, most)


def stable_welfare(game):
    table = payoff_table(game)
    content = [pay >= pay.max(axis=i, keepdims=True) - 1e-9 for i, pay in enumerate(table.payoff)]
    return table.welfare[np.all(content, axis=0)]


def assert_solved(found, welfare):
    assert (found.complete, found.count) == (True, len(welfare))
    if len(welfare):
        assert found.welfare[[0, -1]] == pytest.approx([welfare.min(), welfare.max()])


@pytest.mark.parametrize("name", EXPECTED)
def test_known_answers(name):
    scenario = case(name)
    assert_holds(gtrank.solve(scenario).to_dict(), EXPECTED[name]["expected"])
    assert len(stable_welfare(game_of(scenario))) == EXPECTED[name]["expected"]["pure"]["count"]
    for point in EXPECTED[name].get("logit", ()):
        found = gtrank.logit(scenario, point["noise"]).to_dict()
        assert (found["noise"], found["welfare"]) == (point["noise"], pytest.approx(point["welfare"], abs=1e-8))
        assert np.concatenate(found["strategies"]) == pytest.approx(np.concatenate(point["strategies"]), abs=1e-7)


@pytest.mark.parametrize("kind", ["single", "several", "any", "catalogue"])
def test_payoffs_equilibria_and_the_optimum_are_those_of_the_definitions(kind):
    for seed in range(24):
        scenario = small(seed, kind, 3 if kind == "single" else 2, 2)
        slow, game = Slow(scenario), game_of(scenario)
        profiles = list(slow.profiles())
        assert [len(names) for names in choice_names(scenario)] == list(game.shape) == list(map(len, slow.documents))
        payoff, welfare = game.values(np.array(profiles))
        expected = [slow.value(profile) for profile in profiles]
        assert payoff == pytest.approx(np.array([pay for pay, _ in expected])), seed
        assert welfare == pytest.approx([value for _, value in expected])
        best, pure, stable = optimum(game), gtrank.solve(scenario).pure, slow.equilibria()
        assert best.value == pytest.approx(max(map(slow.available, profiles))) == slow.available(best.profile)
        assert (pure.count, sum(group.count for group in pure.groups)) == (len(stable), len(stable)), seed
        assert all(group.profile in stable for group in pure.groups)


def test_the_search_by_topic_and_its_two_ends_agree_with_the_table():
    for seed in range(120):
        game = game_of(small(seed, "single", 4, 2 + seed % 2, 3 - seed % 2)).in_order
        welfare, levels = stable_welfare(game), np.array([game.randomness])
        assert_solved(by_topic.Search(game, levels, Budget()).run()[0], welfare)
        search = by_topic.Search(game, levels, Budget())
        assert extremes.find_ends(search, Budget())
        ends = search.pool.groups(np.maximum).welfare
        assert [*ends[:1], *ends[-1:]] == pytest.approx([*np.sort(welfare)[:1], *np.sort(welfare)[-1:]]), seed


def test_the_search_by_entry_agrees_with_the_table():
    for seed in range(150):
        scenario = small(seed, "any", 4 if seed % 2 else 3, 2, 1 if seed % 2 else 3)
        found = by_entry.search(game := game_of(scenario), Budget())
        assert_solved(found, stable_welfare(game))
        assert all(is_equilibrium(scenario, tuple(profile)) for profile in found.groups.profiles[:3].tolist()), seed


def test_an_idle_rival_can_keep_the_leader_from_cutting_corners():
    scenario = market(
        [1, 1],
        [[0.9, 0], [0.85, 0.5], [0.3, 0.5], [0.2, 0.4]],
        reward="exposure",
        documents={"max_topics": 2, "focus": 1},
    )
    scenario = edits.with_tactics(edits.changed(scenario, ("publishers", 0, "cost"), 0.05), [CUT_CORNERS])
    welfare = stable_welfare(game := game_of(scenario))
    assert_solved(found := by_entry.search(game, Budget()), welfare)
    leader, rival, *others = found.groups.profiles[0].tolist()
    assert choice_names(scenario)[1][rival] == "T0 + T1"
    assert not is_equilibrium(scenario, (leader, choice_names(scenario)[1].index("T1"), *others))


def test_a_wide_game_is_the_listed_one(monkeypatch):
    for seed in range(12):
        scenario = small(seed, "any", 2, 3)
        listed, names, pure = game_of(scenario), choice_names(scenario), gtrank.solve(scenario).pure
        with monkeypatch.context() as patch:
            patch.setattr("gtrank.model.scenario.MOST_CHOICES", 1)
            wide, wide_names = game_of(scenario), choice_names.__wrapped__(scenario)
            profiles = np.random.default_rng(seed).integers(listed.shape, size=(30, 2))
            assert isinstance(wide, WideGame)
            assert (wide.shape, [list(each) for each in wide_names]) == (listed.shape, [list(each) for each in names])
            assert [wide_names[0].index(name) for name in names[0]] == list(range(len(names[0])))
            assert wide.values(profiles)[0] == pytest.approx(listed.values(profiles)[0])
            assert wide.in_order.values(wide.order.applied(profiles))[1] == pytest.approx(listed.values(profiles)[1])
            assert (wide.order.restored(wide.order.applied(profiles)) == profiles).all()
            menu, whole = (game.menu(tuple(profiles[0].tolist()), 1) for game in (wide, listed))
            assert menu == pytest.approx({choice: whole[choice] for choice in menu})
            assert max(menu.values()) == pytest.approx(max(whole.values()), abs=1e-8)
            assert by_entry.search(wide, Budget()).count == pure.count


def test_a_wide_game_with_few_profiles_has_no_mixed_equilibria_listed():
    usual = market([1] * 5, [[0.5] * 5, [0.6] * 5], documents={"max_topics": 5, "focus": 1})
    scenario = edits.changed(edits.with_tactics(usual, [INVEST, CUT_CORNERS, GAME]), ("publishers", 1, "tactics"), [])
    assert (scenario.is_wide, gtrank.solve(scenario, effort=0.01).mixed) == (True, None)


def test_a_large_market_on_any_topics_gives_true_equilibria_even_when_cut_short():
    rng = np.random.default_rng(0)
    usual = market(
        rng.random(14), rng.random((25, 14)).round(2), "softmax", 0.2, documents={"max_topics": 14, "focus": 1}
    )
    scenario = edits.with_tactics(usual, [INVEST.model_copy(update={"cost": 0.002})])
    for effort in (0.01, 0.6):
        found = gtrank.solve(scenario, effort=effort)
        assert is_equilibrium(scenario, found.outcome.profile)
        assert found.outcome.welfare <= found.optimum
        assert found.pure.complete == (effort > 0.01)


@pytest.mark.parametrize("kind", ["single", "several", "catalogue"])
def test_logit_chances_solve_their_equation_and_measures_are_expectations(kind):
    for seed in range(8):
        scenario, noise = small(seed, kind, 3 if kind == "single" else 2, 2), (0.1, 0.01)[seed % 2]
        found, slow = gtrank.logit(scenario, noise), Slow(scenario)
        offers, mean = [np.zeros(len(strategy)) for strategy in found.strategies], np.zeros(4)
        for profile in slow.profiles():
            chances, pure = [found.strategies[i][c] for i, c in enumerate(profile)], outcome_of(scenario, profile)
            mean += math.prod(chances) * np.array([pure.welfare, pure.robustness, pure.consistency, pure.payoff[0]])
            for i, pay in enumerate(slow.value(profile)[0]):
                offers[i][profile[i]] += pay * math.prod(chances[:i] + chances[i + 1 :])
        for offer, strategy in zip(offers, found.strategies, strict=True):
            weights = np.exp((offer - offer.max()) / noise)
            assert strategy == pytest.approx(weights / weights.sum(), abs=1e-7)
        outcome = found.outcome
        assert [outcome.welfare, outcome.robustness, outcome.consistency, outcome.payoff[0]] == pytest.approx(mean)


def test_where_no_pure_equilibrium_exists_the_branch_ends_in_a_mixed_one():
    scenario = case("arms-race")
    (end,) = gtrank.solve(scenario).mixed.equilibria
    offers, _ = game_of(scenario).mixed_offers(tuple(map(np.array, end.strategies)))
    assert all(offer.max() - offer @ chances < 1e-9 for offer, chances in zip(offers, end.strategies, strict=True))
    assert gtrank.logit(scenario, 1e-5).welfare == pytest.approx(end.welfare, abs=0.002)


def test_the_end_is_reached_where_payoffs_differ_by_a_ten_millionth():
    scenario = edits.with_tactics(gtrank.preset("newsroom").with_ranker("softmax", 0.05), [INVEST, GAME])
    assert without_pure(scenario, Budget(0.3)).equilibria[0].regret <= 1e-9


def test_a_simulated_robustness_has_its_margin(monkeypatch):
    scenario = case("arms-race")
    exact = gtrank.logit(scenario, 0.1).outcome
    monkeypatch.setattr("gtrank.analysis.market.outcome._MOST_AVERAGED", 10)
    drawn = mixed_outcome(scenario, exact.strategies)
    assert (exact.robustness_margin, drawn.welfare) == (0, exact.welfare)
    assert 0 < abs(drawn.robustness - exact.robustness) < 1.5 * drawn.robustness_margin < 0.05


def test_past_its_reach_or_with_a_bad_noise_logit_says_so():
    large = edits.with_tactics(market([1] * 4, np.random.default_rng(0).random((14, 4))), [INVEST, GAME])
    with pytest.raises(gtrank.InputError, match="too many combinations"):
        gtrank.logit(large, 0.1)
    with pytest.raises(gtrank.InputError, match="The noise must be a number"):
        gtrank.logit(case("arms-race"), 0)


def test_no_result_depends_on_the_order_of_the_table():
    for seed in range(10):
        scenario = small(seed, ("single", "several")[seed % 2], 3, 2, 1)
        data = scenario.to_dict()
        for publisher in data["publishers"]:
            publisher |= {
                key: publisher[key][::-1] for key in ("quality", "cost") if isinstance(publisher.get(key), list)
            }
        turned = Scenario.from_dict(data | {key: data[key][::-1] for key in ("topics", "publishers")})
        one, other = gtrank.solve(scenario).worst, gtrank.solve(turned).worst
        assert (Shift(scenario, turned).profile(one.profile), one.welfare) == (
            other.profile,
            pytest.approx(other.welfare),
        )


def test_choices_are_numbered_named_and_carried_through_edits():
    usual = market([1, 1], [[0.5, 0.6], [0.4, 0.4]], documents={"max_topics": 2})
    scenario = edits.with_tactics(edits.changed(usual, ("publishers", 0, "cost"), 0.1), [INVEST])
    names = choice_names(scenario)[0]
    assert names[:4] == ("T0", "T0 (Invest)", "T1", "T1 (Invest)")
    assert names[4:] == ("T0 + T1", "T0 + T1 (Invest)", "T0 (Invest) + T1", "T0 (Invest) + T1 (Invest)", "Stays out")
    assert [joined(scenario, 0, *split(scenario, 0, choice)) for choice in range(9)] == list(range(9))
    assert [is_out(scenario, 0, choice) for choice in (7, 8)] == [False, True]
    more = edits.with_tactics(scenario, [GAME, INVEST])
    assert [choice_names(more)[0][Shift(scenario, more).choice(0, choice)] for choice in range(9)] == list(names)
    assert (Shift(scenario, usual).choice(0, 1), Shift(scenario, usual).choice(0, 4)) == (None, 2)
    renamed = edits.with_tactics(scenario, [INVEST.model_copy(update={"name": "Hire"})])
    assert (Shift(scenario, renamed).is_still, Shift(scenario, more).is_still) == (True, False)
    assert (scenario.format, edits.with_tactics(more, []).format, edits.with_tactics(usual, [])) == (3, 2, usual)


def test_effort_is_split_by_what_it_buys():
    both = Tactic(name="Both", quality=0.1, appeal=0.3, cost=0.04)
    usual = edits.changed(market([1], [[0.5], [0.5], [1], [0.5]]), ("publishers", 0, "cost"), 0.1)
    scenario = edits.with_tactics(usual, [INVEST, GAME, both])
    outcome = outcome_of(scenario, (1, 2, 1, 3))
    assert tactics.effort(scenario, outcome) == (
        pytest.approx([0.12, 0, 0, 0.01]),
        pytest.approx([0, 0.01, 0.02, 0.03]),
    )
    assert tactics.use(scenario, outcome)["Invest"] == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"tactics": [{"name": "A", "appeal": 2}]}, 'The appeal of tactic "A" must be at most 1'),
        ({"tactics": [{"name": "as usual"}]}, "give the tactic another name"),
        ({"tactics": [{"name": "A"}, {"name": "A"}]}, "Two tactics"),
        ({"tactics": [{"name": name} for name in "ABCD"]}, "at most 3"),
        (
            {"tactics": [{"name": "Invest"}], "publishers": [{"name": "P", "quality": [1] * 30, "tactics": ["Invst"]}]},
            "nearest",
        ),
        ({"tactics": [{"name": "A"}], "documents": {"max_topics": 2}}, "1,800 choices"),
        (
            {"tactics": [{"name": name} for name in "ABC"], "documents": {"max_topics": 30, "focus": 1}},
            "any of 27 topics",
        ),
    ],
)
def test_bad_tactics_are_named(more, message):
    with pytest.raises(gtrank.InputError, match=message):
        market([1] * 30, [[0.5] * 30], **more)
