"""From a question and a spreadsheet of real size to a brief."""

import io

import numpy as np
import openpyxl
from playwright.sync_api import expect

from gtrank.analysis.market.solution import headline
from gtrank.files import links
from gtrank.model.edits import changed
from gtrank.model.levers import CREDIT, SHARE
from tests.briefs import coarse_brief
from tests.browser.driver import in_address, nudge, press, select, settle, widget
from tests.markets import case, outlets

LETTER = 950  # the height that a sheet of US Letter prints, in pixels; A4 has more
A4_WIDTH = 680


def spreadsheet():
    """25 invented outlets by 14 topics, scored out of 100, with a cost for each topic that an outlet covers."""
    rng, book, file = np.random.default_rng(0), openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Outlet", *(f"Subject {t + 1}" for t in range(14)), "Cost"])
    book.active.append(["Demand", *rng.integers(10, 100, 14).tolist()])
    for i in range(25):
        book.active.append([f"Outlet {i + 1}", *rng.integers(5, 100, 14).tolist(), round(rng.uniform(0.02, 0.07), 3)])
    book.save(file)
    return file.getvalue()


def test_from_25_outlets_by_14_topics_to_a_brief_on_answers_with_and_without_credit(visit, tmp_path):
    page = visit("/policy")
    widget(page, "own_answers").get_by_role("button").dblclick()
    settle(page)
    file = {"name": "Outlets.xlsx", "mimeType": "application/octet-stream", "buffer": spreadsheet()}
    widget(page, "upload").locator("input").set_input_files(file)
    expect(widget(page, "upload_status")).to_contain_text("25 publishers and 14 topics")
    expect(widget(page, "table_notes")).to_contain_text("out of 100")
    settle(page)
    select(page, "documents", "Any number of topics")
    press(page, "Compare")
    after = in_address(page)
    assert (after.kind, after.answer.share, all(own.may_leave for own in after.publishers)) == ("any", 0.4, True)
    before, without, credited = (
        f"{headline(own).worst.welfare:.1%}" for own in (SHARE.apply(after, 0), after, CREDIT.apply(after, 0.5))
    )
    assert len({before, without, credited}) == 3
    expect(widget(page, "answer")).to_contain_text(f"from {before} to {without}")
    nudge(page, "policy_credit", 50)
    page.reload()
    expect(widget(page, "answer")).to_contain_text(f"from {before} to {credited}")
    settle(page)

    press(page, "The brief")
    press(page, "Start")
    verdict = widget(page, "answer").inner_text()
    with page.expect_download() as saved:
        press(page, "Download the brief")
    saved.value.save_as(tmp_path / "brief.html")
    page.context.set_offline(True)
    page.goto((tmp_path / "brief.html").as_uri())
    finding, grade, _ = (text.split(". ", 1)[1] for text in page.locator(".lead p").all_inner_texts())
    assert f"{finding} {grade}" == verdict.strip()
    first = page.locator("#summary")
    expect(page.get_by_role("row", name="No credit to sources").first).to_contain_text(without)
    expect(first.locator("table").get_by_role("row", name="Proposal")).to_contain_text(credited)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_WIDTH, "height": 900})
    assert first.bounding_box()["height"] < LETTER

    market = case("advice-closes-outlets")
    for i in range(20):
        market = changed(market, ("publishers", i, "name"), f"The North-Western Evening Chronicle & Gazette {i + 1}")
    for question in ("own-brand", "randomise"):  # with the most names, and with the longest rules
        page.set_content(coarse_brief(market, question))
        assert first.bounding_box()["height"] < LETTER


def test_her_market_outlasts_an_example_and_a_reload(visit):
    mine = outlets(6, 3)
    page = visit(links.link("", "policy", mine))
    widget(page, "example_own-brand").get_by_role("button").dblclick()
    expect(widget(page, "answer")).to_contain_text("from 64.6% to 55.1%")
    settle(page)
    page.reload()
    widget(page, "back_to_mine").get_by_role("button").click()
    expect(widget(page, "answer")).to_contain_text("for P0")
    settle(page)
    assert in_address(page).market == mine.market
