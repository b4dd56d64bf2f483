"""Moving a table's rows and columns changes no result."""

import numpy as np
import pytest

import gtrank
from gtrank.analysis.market import play
from gtrank.analysis.market.solution import headline
from gtrank.analysis.policy.study import StudyPlan, study
from gtrank.model.documents import choice_names, topics_of
from gtrank.model.edits import changed
from gtrank.model.games import game_of
from tests.markets import case, catalogue, large, outlets, preset, restless


def shuffled(scenario, seed):
    rng, data = np.random.default_rng(seed), scenario.to_dict()

    def moved(entries, order=None):
        return [entries[k] for k in (rng.permutation(len(entries)) if order is None else order)]

    topics = rng.permutation(len(data["topics"]))
    for publisher in data["publishers"]:
        for holder in (publisher, *publisher.get("items", ())):
            for key in {"quality", "relevance", "cost"} & {key for key in holder if isinstance(holder[key], list)}:
                holder[key] = moved(holder[key], topics)
        if "items" in publisher:
            publisher["items"] = moved(publisher["items"])
    return gtrank.Scenario.from_dict(
        data | {"topics": moved(data["topics"], topics), "publishers": moved(data["publishers"])}
    )


def by_name(scenario, profile):
    def choice(i, number):
        if scenario.publishers[i].items:
            return choice_names(scenario)[i][number]
        return {scenario.topic_names[topic] for topic in topics_of(scenario, i, number)}

    return {scenario.publisher_names[i]: choice(i, number) for i, number in enumerate(profile)}


MARKETS = {
    "ties": lambda: preset("equal-quality"),
    "idle publishers": lambda: preset("newsroom"),
    "a boost": lambda: preset("own-brand"),
    "two who mix": lambda: preset("endless-chase"),
    "three who mix": restless,
    "a partial search": lambda: case("order-20x30"),
    "several topics": lambda: large(7, 6, "prp", 0, documents={"max_topics": 3}),
    "any topics": lambda: outlets(12, 11),
    "catalogues": lambda: catalogue(6, 30, 4),
}


@pytest.mark.parametrize("market", MARKETS)
def test_every_order_gives_the_same_equilibrium_optimum_and_play(market):
    def results(scenario):
        found = headline(scenario, 0.03)
        run = play.run(scenario, play.first_instinct(scenario), "best_response")
        profiles = found.worst.profile, found.optimal_profile, *(step.profile for step in run.steps)
        pay = {name: round(value, 9) for name, value in zip(scenario.publisher_names, found.worst.payoff, strict=True)}
        return [by_name(scenario, profile) for profile in profiles], pay, found.pure.count, found.pure.extremes_exact

    scenario = MARKETS[market]()
    assert results(shuffled(scenario, 1)) == results(shuffled(scenario, 2)) == results(scenario)


@pytest.mark.parametrize("market", MARKETS)
def test_the_game_in_order_pays_the_same(market):
    game = game_of(shuffled(MARKETS[market](), 3))
    profiles = np.random.default_rng(0).integers(game.in_order.shape, size=(20, game.publishers))
    restored = game.order.restored(profiles)
    assert game.order.by_publisher(game.in_order.values(profiles)[0]) == pytest.approx(game.values(restored)[0])
    assert (game.order.applied(restored) == profiles).all()


@pytest.mark.parametrize("market", ["a boost", "two who mix", "any topics"])
def test_every_order_is_studied_on_the_same_markets(market):
    def changes(scenario):
        found = study(StudyPlan(scenario.with_ranker("lottery", 0.3), scenario, 3))
        return [*found.nearby.changes, *found.unrelated.changes]

    scenario = MARKETS[market]()
    assert changes(shuffled(scenario, 1)) == pytest.approx(changes(scenario), abs=1e-12)


def test_names_have_no_part_in_a_partial_search():
    scenario = renamed = case("order-20x30")
    for i in range(20):
        renamed = changed(renamed, ("publishers", i, "name"), f"Outlet {99 - i}")
    assert headline(renamed, 0.03).worst.profile == headline(scenario, 0.03).worst.profile
