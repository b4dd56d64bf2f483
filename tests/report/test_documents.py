import html
import io
import re
from urllib.parse import parse_qs, urlsplit

import openpyxl
import pytest

from gtrank.analysis.market.compare import compare
from gtrank.analysis.market.solution import headline
from gtrank.analysis.policy.assessment import assemble
from gtrank.analysis.policy.design import Floors
from gtrank.files import links
from gtrank.files.opening import open_bytes
from gtrank.report.classroom.worksheet import worksheet
from gtrank.report.policy.brief import brief, workbook
from tests.markets import awkward, preset


@pytest.fixture(autouse=True)
def small_studies(monkeypatch):
    monkeypatch.setattr("gtrank.analysis.policy.study.USUAL_MARKETS", 20)


def test_the_brief_is_self_contained_and_keeps_names_as_text():
    page = brief(assemble(awkward(), Floors()), "https://example.org/gtrank")
    assert not re.search(r"<script|<link|<img|src=|url\(|<b>x</b>|<i>T</i>", page)
    assert "&lt;b&gt;x&lt;/b&gt; $1-$2" in page
    assert "their satisfaction goes from 68.5% to 86.9%" in page
    (link,) = (urlsplit(html.unescape(found)) for found in re.findall(r'href="(.*?)"', page))
    assert (link.path, links.from_token(parse_qs(link.query)["s"][0])) == ("/gtrank/policy", awkward())


def test_a_brief_on_the_prp_assesses_something_else_and_keeps_the_credit():
    page = html.unescape(brief(assemble(preset("pollsters"), Floors())))
    for text in ("so this assesses softmax at 0.20", "The PRP is already best", "FiveThirtyEight's Pollster Ratings"):
        assert text in page


def test_the_workbook_holds_the_results_and_opens_again():
    data = workbook(assemble(awkward(), Floors()))
    book = openpyxl.load_workbook(io.BytesIO(data))
    assert [cell.value for cell in book["Measures"][2]] == [
        "Welfare",
        pytest.approx(0.685),
        pytest.approx(0.868623370856),
    ]
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    assert open_bytes(data, "w.xlsx").scenario == awkward()


def test_the_worksheet_has_its_answers_only_in_the_key():
    found = compare(headline(awkward().with_ranker("prp")), headline(awkward()))
    for answer in ("0.4 × 0.95 + 0.35 × 0 + 0.25 × 0.8 = 58.0%", "0.875 ÷ 0.685, which is 1.28", "68.5% to 86.9%"):
        assert answer in worksheet(found, True)
        assert answer not in worksheet(found, False)
    assert "<script" not in worksheet(found, True)
