"""The researchers' functions and the commands on markets with tactics, against brute force."""

import json

import numpy as np
import pytest

import gtrank
from gtrank.analysis.policy.samples import market_at
from gtrank.model import edits
from gtrank.model.tactics import GAME, INVEST
from tests.markets import CASES, large, preset
from tests.reference import KINDS, Slow, market, random_scenario, with_tactics
from tests.test_cli import NEWSROOM, run


def ends(scenario, slow=Slow):
    """The count of pure equilibria, and the worst and the best welfare."""
    welfare = slow(scenario).equilibria().values()
    return pytest.approx([len(welfare), min(welfare, default=np.nan), max(welfare, default=np.nan)], nan_ok=True)


def assert_rows(scenarios):
    rows = gtrank.solve_many(scenarios)[["count", "worst_welfare", "best_welfare"]].astype(float).to_numpy().tolist()
    assert rows == list(map(ends, scenarios))


def test_markets_that_differ_only_in_tactics_are_not_solved_as_one():
    plain = market([3, 2], [[0.9, 0.6], [0.8, 0.7]], attention=[3, 1])
    investing, gaming = (edits.with_tactics(plain, [tactic]) for tactic in (INVEST, GAME))
    limited = edits.changed(investing, ("publishers", 0, "tactics"), [])
    assert_rows([plain, investing, gaming, edits.changed(gaming, ("detection",), 1), limited, plain])


def test_generated_markets_have_the_tactics_and_the_same_numbers():
    markets = gtrank.random_markets(6, 3, 2, tactics=["invest", GAME.model_dump()], detection=0.4)
    assert (markets[5].tactics, markets[5].detection) == ((INVEST, GAME), 0.4)
    assert edits.with_tactics(markets[5], ()) == gtrank.random_markets(6, 3, 2)[5]
    nearby = gtrank.nearby_markets(edits.changed(markets[0], ("publishers", 1, "tactics"), ["Invest"]), 4)
    assert (nearby[3].tactics, nearby[3].publishers[1].tactics) == ((INVEST, GAME), ("Invest",))
    assert_rows(markets)
    assert_rows(nearby)
    with pytest.raises(gtrank.InputError, match='the nearest is "game"'):
        gtrank.random_markets(1, tactics=["gaem"])


def test_the_worst_market_counts_what_tactics_lose():
    """Alone and paid by the visit, a publisher may as well write a thin page, which is worst where little is left."""
    free = {"name": "Thin", "quality": -0.2}
    found = gtrank.worst_market("prp", 0, 1, 1, effort=0.1, tactics=[free], reward="exposure")
    quality = found.publishers[0].quality[0]
    assert gtrank.extremes(found).price_of_anarchy == pytest.approx(quality / (quality - 0.2))
    assert quality < 0.25


@pytest.mark.parametrize("kind", KINDS)
def test_sweeps_extremes_and_audits(kind):
    for seed in range(2):
        scenario = with_tactics(random_scenario(seed, kind, "softmax", 2, 2, levers=seed), seed)
        for point in gtrank.sweep(scenario, [0, 0.3]).points:
            there = scenario.with_ranker(None, point.randomness)
            found, truth = gtrank.extremes(there), ends(there)
            for each in (point, found):
                assert np.array([point.count, each.worst_welfare, each.best_welfare], float).tolist() == truth
        assert gtrank.audit(there).holds["stable"] == bool(point.count)


def test_an_audit_sees_that_gaming_is_unfair_until_it_is_detected():
    race = preset("arms-race")
    holds = [gtrank.audit(edits.changed(race, ("detection",), level)).holds for level in (0, 1)]
    assert [(each["leader"], each["stable"]) for each in holds] == [(False, False), (True, True)]


@pytest.mark.parametrize("kind", KINDS)
def test_a_study_has_each_markets_worst_equilibrium(kind):
    before = edits.with_tactics(random_scenario(3, kind, "prp", 2, 2), [INVEST, GAME])
    after = edits.changed(before, ("detection",), 0.8)
    rows = gtrank.study(after, before, markets=2).rows()
    for row in rows.to_numpy().tolist():
        sides = (gtrank.solve(market_at(side, np.array(row[6:-1]))).worst.welfare for side in (before, after))
        assert row[2:4] == pytest.approx(list(sides), abs=1e-6)


def test_an_own_rule_gets_scores_with_the_undetected_appeal():
    def squared(scores, randomness):
        assert scores.dtype == float
        return scores**2 / (scores**2).sum()

    class Squared(Slow):
        def chances(self, column):
            return [x**2 / (sum(y**2 for y in column) or 1) for x in column]

    for scenario in gtrank.random_markets(3, 3, 2, ranker=squared, tactics=["game"], detection=0.25, reward="exposure"):
        pure = gtrank.solve(scenario).pure
        assert np.array([pure.count, pure.worst_welfare, pure.best_welfare], float).tolist() == ends(scenario, Squared)


def test_solve_and_sweep_say_who_uses_which_tactic():
    path = CASES / "tactics/invest-prp.json"
    printed = json.loads(run("solve", path, "--json").stdout)
    outcome, cost = printed["outcome"], printed["tactics"][0]["cost"]
    use = [float("(Invest)" in choice) for choice in outcome["choices"]]
    assert (outcome["tactic_use"]["Invest"], any(use)) == (use, True)
    assert outcome["effort"] == {"useful": pytest.approx([cost * x for x in use]), "wasted": [0] * len(use)}
    users = [name for name, uses in zip(printed["publishers"], use, strict=True) if uses]
    for arguments in (("solve", path), ("sweep", path, "--step=1")):
        text = run(*arguments).stdout
        assert (f"{', '.join(users[:-1])} and {users[-1]}" in text, f" {100 * cost * sum(use):.1f} " in text) == (
            True,
        ) * 2


def test_solve_gives_the_logit_equilibrium():
    flags = "solve", NEWSROOM, "--tactic=game", "--noise=0.05"
    found = gtrank.logit(edits.with_tactics(gtrank.load(NEWSROOM), [GAME]), 0.05)
    assert json.loads(run(*flags, "--json").stdout) == found.to_dict()
    chance = sum(found.strategies[0][1::2])
    assert found.to_dict()["effort"]["wasted"][0] == pytest.approx(GAME.cost * chance)
    text = run(*flags).stdout
    assert (f"averages {found.welfare:.1%}" in text, f"Metro Daily ({chance:.1%})" in text) == (True, True)
    assert "(simulated, within" in text
    assert "simulated" not in gtrank.logit(large(3, 2), 0.05)._repr_html_()
