"""Many markets, against `solve` on each."""

from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import pytest

import gtrank
from gtrank.analysis.research import many
from gtrank.analysis.research.rows import MEASURES
from gtrank.model.edits import inputs, with_numbers
from tests.markets import outlets
from tests.reference import KINDS, RANKER_NAMES, Slow, market, random_scenario


def check(scenarios):
    frame = gtrank.solve_many(scenarios)
    assert frame["error"].isna().all()
    for scenario, row in zip(scenarios, frame.to_dict("records"), strict=True):
        point = gtrank.sweep(scenario, [scenario.ranker.randomness])
        truth = point.points[0].to_dict() | {"optimum": point.optimum}
        worst = point.points[0].worst
        truth |= {name: worst and np.sum(getattr(worst, name)) for name in MEASURES}
        truth = {name: np.nan if value is None else value for name, value in truth.items()}
        assert {name: row[name] for name in truth} == pytest.approx(truth, abs=1e-8, nan_ok=True)


@pytest.mark.parametrize("ranker", RANKER_NAMES)
def test_each_row_is_what_the_market_gives_alone(ranker):
    for level in (0, 0.03, 0.3):
        check(gtrank.random_markets(30, ranker=ranker, randomness=level, seed=1))
    rng = np.random.default_rng(0)
    for seed in range(12):
        like = random_scenario(seed, "single", ranker, levers=seed % 3)
        steps = rng.choice([4, 10, 1000])
        rows = rng.integers(np.arange(len(inputs(like))) == 0, steps + 1, (8, len(inputs(like)))) / steps
        check([with_numbers(like, row).with_ranker(None, k / 8) for k, row in enumerate(rows.tolist())])


def test_rows_keep_their_order_whatever_the_markets(monkeypatch):
    monkeypatch.setattr(many, "_CHUNK", 70)
    mixed = [random_scenario(seed, KINDS[seed % 3], levers=seed % 2) for seed in range(24)]
    check([*mixed, gtrank.preset("endless-chase"), outlets(9, 10), *mixed[::3]])
    counts = gtrank.solve_many(iter(mixed))["count"].tolist()
    assert counts == [len(Slow(scenario).equilibria()) for scenario in mixed]


def test_a_bad_market_is_an_error_in_its_row():
    def fussy(scores, randomness):
        return scores / scores.sum() * (1 + (0.77 in scores))

    good, bad = (market([1, 2], [[0.5, q], [0.6, 0.2]]).with_ranker(fussy) for q in (0.7, 0.77))
    frame = gtrank.solve_many([good, {"format": 1}, bad, None, gtrank.preset("newsroom").to_dict(), good])
    assert frame["error"].isna().tolist() == [True, False, False, False, True, True]
    assert "topics" in frame["error"][1]
    assert "0.77" in frame["error"][2]
    assert frame["worst_welfare"][4] == pytest.approx(0.685)
    assert (frame["count"].isna().sum(), frame["complete"].sum()) == (3, 3)


def test_no_markets_and_huge_counts_make_a_table():
    assert list(gtrank.solve_many([])) == list(gtrank.solve_many(gtrank.random_markets(1)))
    huge = market([1] * 12, [[0] * 12] * 12, documents={"max_topics": 2})
    assert gtrank.solve_many([huge])["count"][0] == 78**12


def test_progress_is_reported_and_markets_are_taken_as_needed(monkeypatch):
    monkeypatch.setattr(many, "_CHUNK", 50)
    done, taken = [], []
    gtrank.solve_many(gtrank.random_markets(200), progress=done.append)
    assert done == [0.25, 0.5, 0.75, 1]
    lazily = (taken.append(0) or scenario for scenario in gtrank.random_markets(90))
    gtrank.solve_many(lazily, progress=lambda share: done.append(len(taken)))
    assert done[4] < 90 == done[-1]


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))])
def test_an_executor_gives_the_same_rows_even_for_a_lambda(pool, monkeypatch):
    monkeypatch.setattr(many, "_CHUNK", 40)
    markets = [*gtrank.random_markets(100, ranker=lambda s, r: s / s.sum()), gtrank.preset("recommender")]
    with pool(2) as executor:
        pd.testing.assert_frame_equal(
            gtrank.solve_many(markets, executor), gtrank.solve_many(markets), check_exact=True
        )


def test_a_dask_cluster_gives_the_same_rows_though_a_worker_is_killed(cluster, monkeypatch):
    import psutil

    monkeypatch.setattr(many, "_CHUNK", 400)
    markets, victims = gtrank.random_markets(16_000, ranker="softmax", randomness=0.2), []

    def kill_a_worker(done):
        if not victims:
            victims.append((done, psutil.Process(next(iter(cluster.cluster.workers.values())).pid)))
            victims[0][1].kill()

    found = gtrank.solve_many(markets, cluster.get_executor(), progress=kill_a_worker)
    assert victims[0][0] < 1
    pd.testing.assert_frame_equal(found, gtrank.solve_many(markets), check_exact=True)


def test_random_markets_depend_on_the_seed_and_their_place_alone():
    few, more = gtrank.random_markets(300, 3, 2, seed=5), gtrank.random_markets(10**9, 3, 2, seed=5)
    assert list(few)[250:] == list(more[250:300]) == [more[k] for k in range(250, 300)]
    assert few[-1] == more[299] != gtrank.random_markets(300, 3, 2, seed=6)[299]
    paid = gtrank.random_markets(1, 3, 2, seed=5, reward="exposure", attention=[2, 1])[0]
    assert (paid.market, paid.reward, paid.format) == (few[0].market, "exposure", 2)
    qualities = np.array([p.quality for scenario in few for p in scenario.publishers])
    assert (qualities.mean(), qualities.var()) == pytest.approx((1 / 2, 1 / 12), abs=0.02)
    pd.testing.assert_frame_equal(gtrank.solve_many(few), gtrank.solve_many(list(few)))


def test_nearby_markets_stay_within_the_uncertainty():
    scenario = gtrank.preset("own-brand")
    ratios = [
        new / old
        for near in gtrank.nearby_markets(scenario, 50, uncertainty=0.05)
        for ours, theirs in zip(scenario.publishers, near.publishers, strict=True)
        for old, new in zip(ours.quality, theirs.quality, strict=True)
    ]
    assert (min(ratios), max(ratios)) == pytest.approx((0.95, 1.05), abs=0.002)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: gtrank.random_markets(-1), "count must be"),
        (lambda: gtrank.random_markets(1, 10**9), "publishers must be a whole number from 1 to 50"),
        (lambda: gtrank.random_markets(1, rewards="exposure"), '"rewards" is not known'),
        (lambda: gtrank.preset("nowhere"), "use one of newsroom"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(gtrank.InputError, match=cause):
        call()


@pytest.mark.parametrize(("ranker", "randomness", "known"), [("prp", 0, 2), ("threshold", 0.382, 1.618)])
def test_the_hunt_comes_near_the_known_worst_cases(ranker, randomness, known):
    for seed in range(3):
        found = gtrank.worst_market(ranker, randomness, 2, 2, seed=seed, effort=0.3)
        slow = Slow(found)
        anarchy = max(map(slow.available, slow.profiles())) / min(slow.equilibria().values())
        assert anarchy == pytest.approx(known, rel=0.02)
    assert "lower bound" in found.title
    assert found == gtrank.worst_market(ranker, randomness, 2, 2, seed=2, effort=0.3)


def test_a_boost_has_no_worst_case_short_of_the_grids():
    """A page of quality 0.001 with a boost of 0.3 hides one of 0.3."""
    found = gtrank.worst_market("prp", 0, 2, 1, boosts=[0.3], effort=0.05)
    assert gtrank.extremes(found).price_of_anarchy == pytest.approx(300)


def test_a_larger_hunt_does_no_worse_than_the_small_one():
    found = gtrank.worst_market("prp", 0, 9, 4, effort=0.2)
    assert (len(found.publishers), len(found.topics)) == (9, 4)
    assert gtrank.extremes(found).price_of_anarchy > 1.96
