import html
import io
import re
from base64 import b64decode
from functools import cache
from urllib.parse import parse_qs, urlsplit

import openpyxl
import pytest

import gtrank
from gtrank.analysis.market.compare import compare
from gtrank.analysis.market.solution import headline
from gtrank.analysis.policy.assessment import assemble, checked
from gtrank.analysis.policy.questions import QUESTIONS
from gtrank.analysis.policy.regions import chart_regions
from gtrank.analysis.policy.tipping import trace
from gtrank.content.provenance import credit
from gtrank.files import links, settings
from gtrank.files.opening import open_bytes
from gtrank.files.policy_view import PolicyView
from gtrank.model.levers import POSITIONS, RANDOMNESS
from gtrank.report.drawing.markup import drawn
from gtrank.report.policy import axis_text, map_chart, policy_pictures, policy_text
from gtrank.report.policy.brief import brief
from gtrank.report.policy.results_workbook import workbook
from gtrank.report.policy.verdict import verdict
from tests.briefs import coarse_brief, page_one
from tests.markets import CASES, asked, awkward, large, outlets, preset, restless
from tests.reference import market


@pytest.fixture(autouse=True)
def small_studies(monkeypatch):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 20)


@cache
def assessed(scenario, view):
    return assemble(view.inquiry(scenario))


def book(assessment):
    return openpyxl.load_workbook(io.BytesIO(workbook(assessment)))


def compared(inquiry):
    return compare(headline(inquiry.before), headline(inquiry.after))


def verdict_on(inquiry):
    checks = checked(inquiry.before, inquiry.after, inquiry.uncertainty, inquiry.seed)
    return verdict(compared(inquiry), checks, inquiry.minimums)


def test_the_brief_is_self_contained_and_keeps_names_as_text():
    view = PolicyView(robustness=0.99, seed=4)
    page = brief(assessed(awkward(), view), view, "https://example.org/gtrank")
    inlined = re.sub(r'<img src="data:image/svg\+xml;base64,(.*?)"', lambda image: b64decode(image[1]).decode(), page)
    assert not re.search(r"<script|<link|<img|src=|url\(|<b>x</b>|<i>T</i>", inlined)
    assert "&lt;b&gt;x&lt;/b&gt; $1-$2" in page
    (link,) = (urlsplit(html.unescape(found)) for found in re.findall(r'href="(.*?)"', page))
    query = parse_qs(link.query)
    assert (link.path, links.from_token(query["s"][0])) == ("/gtrank/policy", awkward())
    assert settings.from_token(PolicyView, query["v"][0]) == view.model_copy(update={"view": "brief"})


def test_page_one_and_the_workbook_have_the_one_verdict_with_its_settings():
    view = PolicyView(robustness=0.99, seed=4)
    found = assessed(awkward(), view)
    said = verdict(found.comparison, found.checks, found.inquiry.minimums)
    first, summary = page_one(brief(found, view)), [row[1] for row in book(found)["Summary"].values]
    assert said.grade.startswith("The finding is not safe")
    assert said.grade.endswith("and not if publishers can invest in better pages.")
    assert (
        "a loss if publishers can invest in better pages (-0.6 points), or if a page may cover two" in said.reasons[1]
    )
    for text in (said.finding, said.grade, *said.reasons[1:], "robustness at least 99%", "10%"):
        assert text in first
        assert text in summary
    assert "Seed: 4." in brief(found, view)
    assert "After misses your minimum on robustness" in first


JARGON = (
    r"(?i)softmax|PRP|equilibri|payoff|shapley|lottery|threshold|proportional|fidelity|welfare|anarchy|exposure"
    r"|(?<!game the )ranker|logit|noise|nearby|seed|--\w"
)
BARE_DECIMAL = r"\d\.\d+(?!\d|%| points)"


@pytest.mark.parametrize(
    ("name", "question", "chosen"),
    [
        *((question.example, key, {}) for key, question in QUESTIONS.items()),
        ("advice-closes-outlets.json", "answers", {"moved": ("credit", "ranker", "randomness"), "axis": "fidelity"}),
        ("direction-16x20.json", "pay", {}),
        ("most-outlets-unread.csv", "prominence", {"fairness": 0.5, "robustness": 0.5}),
        ("order-20x30.json", "randomise", {}),
        ("endless-chase", "randomise", {}),
        ("restless", "randomise", {}),
    ],
)
def test_page_one_has_three_sentences_one_chart_and_no_jargon_or_bare_decimal(name, question, chosen):
    if "." in name:
        scenario = gtrank.load(CASES / "faults" / name)
    else:
        scenario = restless() if name == "restless" else preset(name)
    page = coarse_brief(scenario, question, **chosen)
    first = page_one(page).replace(credit(scenario), "")
    assert not re.findall(f"{JARGON}|{BARE_DECIMAL}", first)
    assert "from 50% to 51% is one point" in first
    assert not ("What to do: adopt" in first and "No advice could be tested" in first)
    section = page[: page.index("</section>")]
    answer = [re.sub("Before is far from.*?changed. ", "", text) for text in re.findall("</strong> (.*)</p>", section)]
    assert [len(re.findall(r"\.(?: |$)", text)) for text in answer] == [1, 1, 1]
    assert section.count("<table") == 1
    assert section.count('class="gt gt-bars"') == 1


def test_page_one_shows_the_reruns_behind_the_advice_and_what_would_overturn_it():
    view = PolicyView()
    found = assemble(asked(preset("newsroom")))
    first = " ".join(page_one(brief(found, view)).split())
    for name, study in (("Proposal", found.checks.study), ("Advice", found.advice.test)):
        changes = [100 * (after - before) for before, after, _ in study.nearby.sides]
        assert f"{sum(changes) / len(changes):+.1f} points {min(changes):+.1f} points" in first
        assert re.search(rf"{name}: loss ?{sum(change < -0.05 for change in changes) / len(changes):.0%}", first)
    assert "Every rerun is a gain or a loss." in first
    assert "If you are sure of the numbers as given, the proposal serves readers better" in first


@pytest.mark.parametrize(
    ("key", "course"),
    [
        ("answers", "adopt this advice, not the proposal"),
        ("own-brand", "change nothing"),
        ("pay", "adopt the proposal"),
    ],
)
def test_page_one_says_whether_the_advice_is_the_proposal(key, course):
    view = PolicyView(question=key)
    assert f"What to do: {course}." in page_one(brief(assessed(preset(view.asked.example), view), view))


def test_the_workbook_holds_the_results_and_opens_again():
    found = assessed(awkward(), PolicyView(robustness=0.99, seed=4))
    assert [cell.value for cell in book(found)["Measures"][2]][1:3] == pytest.approx([0.685, 0.868623370856])
    assert not [cell for sheet in book(found) for row in sheet for cell in row if cell.data_type == "f"]
    assert open_bytes(workbook(found), "w.xlsx").scenario == awkward()


def test_a_brief_keeps_the_credit_and_calls_only_invented_markets_invented(coarse_policy):
    first = page_one(brief(assemble(asked(preset("pollsters"))), PolicyView()))
    assert "FiveThirtyEight's Pollster Ratings" in first
    assert "Stay with best result first" in first
    assert "invented" not in first


def test_a_brief_on_answers_sets_credit_beside_none():
    view = PolicyView(question="answers")
    page = brief(assessed(preset("answers"), view), view)
    first = " ".join(page_one(page).split())
    assert "(A/B test) would show a gain of 2.9 points; once publishers adapt, there is a loss of 14.0" in page
    assert re.search(r"Today 54\.3% 0 .*Proposal 40\.3% \(-14\.0 points\) 2 .*Advice 69\.0%", first)
    assert "an invented market" in first


def test_a_large_market_gets_advice_under_its_floors_and_says_what_is_a_bound(monkeypatch):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 3)
    view = PolicyView(consistency=0.7, moved=("randomness",))
    found = assessed(large(8, 5, documents={"max_topics": 2}), view)
    first = page_one(brief(found, view))
    assert (
        found.advice.pick.outcome.consistency
        >= 0.7
        > min(c.outcome.consistency for c in found.advice.design.candidates)
    )
    for text in ("consistency at least 70%", "worst stable outcome found", "from a partial search"):
        assert text in first
    assert "holds up" not in first


@pytest.mark.parametrize(
    ("inquiry", "grade"),
    [
        (lambda: asked(market([1], [[0.9], [0.2]], "lottery", 0.5, reward="exposure")), "The finding holds up:"),
        (lambda: asked(preset("newsroom"), "pay", uncertainty=0.01), "depends on which stable outcome arises"),
        (lambda: asked(preset("answers"), "answers", uncertainty=0.01), "The finding depends on the assumptions:"),
    ],
)
def test_a_verdict_has_one_grade(inquiry, grade, monkeypatch):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 60)
    said = verdict_on(inquiry())
    assert grade in said.grade
    whole = " ".join((said.finding, said.grade, *said.reasons))
    assert ("depends" in whole) != ("holds up" in whole)


def test_the_largest_gain_is_not_called_the_worst_case():
    found = compared(PolicyView(baseline={"name": "lottery", "randomness": 0.2}).inquiry(preset("two-authors")))
    assert found.effect.change == pytest.approx(found.span[1])
    assert policy_text.finding(found).startswith(
        "Once publishers adapt, and comparing each side's worst stable outcome, readers are better off"
    )


def test_the_tipping_point_is_named():
    inquiry = asked(preset("own-brand"), "own-brand")
    sentence = axis_text.finding(trace(inquiry.after, inquiry.axis, None), inquiry.before, inquiry.after)
    assert sentence.startswith(
        "As the boost for House Brand rises from 19.9% to 20.1%, GadgetLab leaves the market and"
    )


def test_the_maps_range_holds_the_present_value():
    """Softmax serves the newsroom best just past its tipping point, which lies between the map's columns."""
    after = preset("newsroom", randomness=0.113)
    found, now = chart_regions(after, RANDOMNESS, POSITIONS), headline(after).found
    assert max(cell.worst_welfare for row in found.cells for cell in row) < now.worst_welfare
    assert f"to {now.worst_welfare:.1%} ({now.worst_welfare:.1%} at After)" in map_chart.sentence(found, now, "welfare")
    assert map_chart.heat_map(found, after, now, "welfare").figure.layers[0].scale.high == now.worst_welfare


def test_of_fifty_publishers_the_largest_and_those_who_change_most_are_shown():
    inquiry = asked(outlets(50, 30), "answers")
    effect, names = compared(inquiry).effect, inquiry.after.publisher_names
    picture = policy_pictures.publishers(inquiry.after, effect)
    shown = re.findall(r'gt-label">(.*?)<', drawn(picture.figure))
    assert len(shown) == 10 < len(picture.columns["Publisher"]) == 50
    for size in (effect.before.exposure, [abs(change) for change in effect.traffic]):
        assert names[size.index(max(size))] in shown
    assert {*policy_pictures.everyone(inquiry.after, effect, " p4").columns["Publisher"]} == {"P4", *names[40:]}
