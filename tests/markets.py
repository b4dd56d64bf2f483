"""Scenarios that several test files use."""

from pathlib import Path

import numpy as np

import gtrank
from gtrank.content.catalogue import presets
from gtrank.files.policy_view import PolicyView
from gtrank.model.edits import changed
from tests.reference import market

CASES = Path(__file__).parent / "cases"
AWKWARD_NAMES = ("<b>x</b> $1-$2", "2024", "Zoë", "=1+1", "NA")


def preset(key, ranker=None, randomness=None):
    return presets()[key].scenario.with_ranker(ranker, randomness)


def case(name):
    return gtrank.load(next(CASES.glob(f"*/{name}.json")))


def awkward():
    """The newsroom with names that Markdown, HTML, Plotly and spreadsheets like to rewrite."""
    scenario = changed(preset("newsroom", randomness=0.2), ("title",), "<i>T</i> *x*")
    for index, name in enumerate(AWKWARD_NAMES):
        scenario = changed(scenario, ("publishers", index, "name"), name)
    for index, name in enumerate(("2024", "<script>t</script>", "www.a.com -> :red[b] 50%")):
        scenario = changed(scenario, ("topics", index, "name"), name)
    return scenario


def large(publishers=12, topics=12, ranker="softmax", randomness=0.3, spread=1.0, **more):
    rng = np.random.default_rng(0)
    quality = 1 - spread * rng.integers(1, 100, (publishers, topics)) / 100
    return market(rng.integers(10, 100, topics), quality.round(4), ranker, randomness, **more)


def catalogue(publishers=12, items=1000, topics=12, **more):
    rng, data = np.random.default_rng(0), large(publishers, topics, **more).to_dict()
    for publisher in data["publishers"]:
        del publisher["quality"]
        rows = rng.random((items, topics)).round(2).tolist()
        publisher["items"] = [{"name": f"I{k}", "relevance": row} for k, row in enumerate(rows)]
    return gtrank.Scenario.from_dict(data)


def outlets(publishers=25, topics=14, seed=0, *, is_any=True, costs=0.4, **more):
    """A market of real size, with a list of three and costs of up to `costs` of an average topic's traffic."""
    rng = np.random.default_rng(seed)
    data = market(rng.integers(10, 100, topics), rng.integers(5, 100, (publishers, topics)) / 100).to_dict()
    for publisher in data["publishers"]:
        publisher["cost"] = round(costs / topics * rng.uniform(0.1, 1), 6)
    rules = {"attention": [4, 2, 1], "ranker": {"name": "softmax", "randomness": 0.1}}
    return gtrank.Scenario.from_dict(
        data | rules | {"documents": {"max_topics": topics if is_any else 1, "focus": 1}} | more
    )


def asked(scenario, question="randomise", **settings):
    """What the Policy page is asked, once the question's lever is on."""
    view = PolicyView(question=question, **settings)
    return view.inquiry(view.asked.asked_of(scenario, view.inquiry(scenario).favoured))


def restless():
    """Three publishers with no pure equilibrium: the endless chase, and a bystander."""
    data = preset("endless-chase").to_dict()
    items = [{"name": "Talk", "relevance": [0.2, 0.1, 0]}, {"name": "News", "relevance": [0, 0.1, 0.3]}]
    return gtrank.Scenario.from_dict(
        data | {"publishers": [*data["publishers"], {"name": "Radio West", "items": items}]}
    )


def too_large_for_a_link():
    rng = np.random.default_rng(0)
    items = [{"name": f"Film {k}", "relevance": rng.random(12).tolist()} for k in range(70)]
    topics = [{"name": f"Audience {t}", "demand": 1} for t in range(12)]
    publishers = [{"name": "Studio", "items": items}]
    return gtrank.Scenario.from_dict({"format": 1, "title": "Big", "topics": topics, "publishers": publishers})


def right_to_left(scenario):
    """The same market with Arabic and Hebrew names, an override and unbalanced isolates."""
    for index, name in enumerate(("\u202eMetro", "الجزيرة", "\u2069\u2067הארץ 24")[: len(scenario.publishers)]):
        scenario = changed(scenario, ("publishers", index, "name"), name)
    for index, name in enumerate(("مشاهير", "\u202eHealth", "חדשות")[: len(scenario.topics)]):
        scenario = changed(scenario, ("topics", index, "name"), name)
    return scenario
