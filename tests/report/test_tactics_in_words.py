"""What the market's pages say and draw of tactics."""

import re
from html import unescape

import pytest

from gtrank.analysis.market import learning
from gtrank.analysis.market.change import Shown
from gtrank.model import edits
from gtrank.model.documents import choice_names, tactics_of, topics_of
from gtrank.model.levers import DETECTION
from gtrank.model.scenario import Tactic
from gtrank.model.tactics import GAME, INVEST
from gtrank.report.drawing.to_svg import svg
from gtrank.report.market import choices
from gtrank.report.market.arrangement import arrangements
from gtrank.report.parts import html
from gtrank.report.scenes import common, exposure
from gtrank.report.scenes import market as scenes
from gtrank.report.scenes.results import Results
from gtrank.report.scenes.solved import Solved
from tests.markets import outlets, preset

BAIT = Tactic(name="<b>Bait", quality=-0.1, appeal=0.2)


def newsroom(*tactics, **rules):
    return edits.with_tactics(preset("newsroom", **rules), tactics)


def numbered(scenario, *names):
    return tuple(menu.index(name) for menu, name in zip(choice_names(scenario), names, strict=False))


@pytest.mark.parametrize(
    ("old", "new", "told", "wished"),
    [
        ("Health", "Health (Invest)", "starts to invest", "would start to invest"),
        ("Health (Game the ranker)", "Health", "stops gaming the ranker", "would stop gaming the ranker"),
        ("Health (Invest)", "Health (<b>Bait)", "stops investing and starts to use “<b>Bait”", "would stop investing"),
        ("Health (Invest)", "Local news (Invest)", "moves to Local news from Health", "would leave Health for Local"),
        ("Health", "Local news (Invest)", "moves to Local news from Health and starts to invest", "would leave"),
        ("Health + Local news", "Health + Local news (Invest)", "starts to invest on Local news", "would start"),
    ],
)
def test_a_move_names_what_changes(old, new, told, wished):
    scenario = edits.changed(newsroom(INVEST, GAME, BAIT), ("documents", "max_topics"), 2)
    pair = [choice_names(scenario)[0].index(name) for name in (old, new)]
    assert choices.move(scenario, 0, *pair, origin=True) == told
    assert choices.would_move(scenario, 0, *pair).startswith(wished)


def test_a_page_on_many_topics_counts_its_tactics():
    scenario = edits.with_tactics(outlets(2, 12), [INVEST])
    names = scenario.topic_names
    usual, invested = (
        choice_names(scenario)[0].index(" + ".join([*(f"{name} (Invest)" for name in names[:some]), *names[some:]]))
        for some in (0, 5)
    )
    assert choices.page(scenario, 0, invested) == "all 12 topics (Invest on 5)"
    assert choices.move(scenario, 0, usual, invested) == "starts to invest on 5 topics"


def test_the_picture_and_its_downloads_say_who_does_what_and_why_the_worse_page_wins():
    scenario = newsroom(GAME, BAIT)
    pages = "Celebrities", "Celebrities (Game the ranker)", "Health (<b>Bait)", "Local news", "Health"
    chart = arrangements("", ("Now", scenario, numbered(scenario, *pages)))
    for drawn in (html(chart), svg(chart)):
        words = " ".join(unescape(re.sub("<[^>]*>", " ", drawn)).split())
        assert "StarWatch's 0.7 (ranked as 1.1) beats Metro Daily's 0.95" in words
        assert "<b>Bait" in words
    rows = dict(zip(chart.columns["Publisher"], chart.columns["Tactic"], strict=True))
    assert (rows["StarWatch"], rows["Metro Daily"]) == ("Game the ranker", "As usual")
    assert chart.columns["Score seen by the ranker"][0] == pytest.approx(0.9 - 0.2 + 0.4)


def solved(scenario):
    return Solved.of(scenario, None, Results.here())


def figures(scene, key="lever_figures"):
    return {figure.label: figure.value for figure in scene[key]}


@pytest.mark.parametrize(
    ("scenario", "sentence"),
    [
        (
            newsroom(INVEST),
            "Three publishers invest, and readers gain 29.0 in 100: satisfaction is 97.5%, against 68.5% under the "
            "same rules with no tactics.",
        ),
        (newsroom(INVEST, GAME, randomness=0.2), "Two publishers invest and two game the ranker, and readers lose 2.0"),
        (newsroom(GAME.model_copy(update={"name": "Bait"}), randomness=0.2), "StarWatch and Buzzline use “Bait”, and"),
        (DETECTION.apply(preset("arms-race"), 0.5), "No publisher finds a tactic worth using. Metro Daily goes for"),
    ],
)
def test_the_sentence_says_who_does_what_and_what_readers_gain(scenario, sentence):
    assert scenes.market(solved(scenario), "welfare", ())["answer"].text.startswith(sentence)


def test_spending_is_split_by_what_it_buys():
    scene = scenes.market(solved(newsroom(INVEST, GAME, randomness=0.2)), "welfare", ())
    shown = figures(scene)
    assert (shown["Effort that reaches readers"], shown["Effort that misses readers"]) == ("4.0 in 100", "2.0 in 100")
    assert scene["effort"].title == "67% of what publishers spend reaches readers"
    assert scene["effort"].columns["Does not reach readers"] == pytest.approx([0, 0.01, 0.01, 0, 0])


def test_where_nobody_settles_the_chances_of_a_tactic_are_shown():
    at = solved(preset("arms-race"))
    scene = scenes.market(at, "welfare", ())
    chances = [sum(strategy[1::2]) for strategy in at.outcome.strategies]
    assert scene["tactic_use"].columns["Share with Game the ranker"] == pytest.approx([sum(chances) / 4, *chances])
    assert f"they game the ranker on {sum(chances) / 4:.0%} of their pages, and readers lose" in scene["answer"].text


def test_learning_stands_in_where_no_equilibrium_is_known(monkeypatch):
    monkeypatch.setattr(learning, "MOST_ROUNDS", 8)
    at = solved(edits.with_tactics(outlets(ranker={"name": "prp"}, attention=[1]), [GAME]))
    scene, rounds = scenes.market(at, "welfare", ()), at.learned.sample
    pages = [(at.scenario, *choice) for outcome in rounds for choice in enumerate(outcome.profile)]
    share = sum(len(tactics_of(*page)) for page in pages) / sum(len(topics_of(*page)) for page in pages)
    assert f"In simulated learning they game the ranker on {share:.0%} of their topics" in scene["answer"].text
    assert scene["figures"][0].value == f"{sum(outcome.welfare for outcome in rounds) / len(rounds):.1%}"
    for view in (scene, scenes.robustness(at, 0.1, ()), exposure.shares(at, (), 0, ())):
        assert view["basis"].kind == "simulated"
        assert {figure.change for figure in view["figures"]} == {"in simulated learning"}


@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        (newsroom(), newsroom(INVEST), "Compared with no tactics, StarWatch started to invest; it now earns 38.0"),
        (newsroom(INVEST), newsroom(), "With the tactics off, "),
        (newsroom(INVEST), newsroom(INVEST.model_copy(update={"cost": 0.03})), "After the change of tactics, Town"),
        (
            newsroom(GAME, randomness=0.2),
            DETECTION.apply(newsroom(GAME, randomness=0.2), 1),
            "Compared with no detection, StarWatch stopped gaming the ranker; it now earns",
        ),
    ],
)
def test_who_moved_covers_tactics_and_detection(before, after, told):
    assert common.change(solved(after), Shown(before, solved(before).outcome)).text.startswith(told)
