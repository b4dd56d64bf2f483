"""What the market's pages say and draw of tactics."""

import re
from html import unescape

import pytest

from gtrank.model import edits
from gtrank.model.documents import choice_names
from gtrank.model.scenario import Tactic
from gtrank.model.tactics import GAME, INVEST
from gtrank.report.drawing.to_svg import svg
from gtrank.report.market import choices
from gtrank.report.market.arrangement import arrangements
from gtrank.report.parts import html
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
