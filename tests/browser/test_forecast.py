"""Forecast in a browser: a drag, a link that no server sees, a reload, and the printed note."""

import re

import numpy as np
from playwright.sync_api import expect

from gtrank.analysis.forecast.remedies import compare
from gtrank.content.catalogue import forecast_sample
from gtrank.model.forecast.outlets import Outlets
from gtrank.model.forecast.rules import Change, Plan, Remedy
from gtrank.report.forecast.note import Findings, note
from tests.browser.axe import serious_findings
from tests.browser.driver import button, grab, press, settle, widget
from tests.forecast.reference import random_table


def test_a_drag_is_followed_and_only_an_asked_link_holds_the_numbers(visit, server):
    page = visit("/forecast")
    grab(page, "answer_share")(0.5)
    expect(widget(page, "answer").locator(".gt-frame")).to_contain_text("If AI answers take 50% of visits")
    page.mouse.up()
    settle(page)
    assert page.url == f"{server}/forecast"
    assert serious_findings(page) == []
    press(page, "Share")
    assert "#" not in page.get_by_test_id("stPopoverBody").inner_text()
    button(page, "frame-make-link").click()
    expect(page.get_by_test_id("stPopoverBody")).to_contain_text("anyone who has the link can read them")
    expect(widget(page, "frame-share-link")).to_contain_text("#f=")
    link = widget(page, "frame-share-link").inner_text().strip()
    assert link.startswith(f"{server}/forecast#f=")
    other = visit(link)
    expect(widget(other, "answer")).to_contain_text("If AI answers take 50% of visits")
    settle(other)
    assert other.url == f"{server}/forecast"
    other.reload()
    expect(widget(other, "answer")).to_contain_text("If AI answers take 50% of visits")


def test_the_note_prints_on_two_pages(browser):
    table = random_table(np.random.default_rng(6), 60, 5)
    rows = [dict(row) | {"name": f"The Evening Chronicle {i}"} for i, row in enumerate(table.outlets)]
    mixed = {"answer_credit": 0.2, "flatten": 0.1, "prominence": [("Small", 1.2)], "support": [("Small", 500)]}
    remedies = [Remedy(name=f"A rather long remedy {k}", **{**mixed, "flatten": k / 10}) for k in range(5)]
    crowded = (
        Outlets(currency="CHF", topics=table.topics, outlets=rows),
        Plan(change=Change(answer_share=0.3), remedies=remedies),
    )
    with browser.new_context() as context:
        page = context.new_page()
        for inputs in (crowded, (forecast_sample().table, forecast_sample().plan)):
            page.set_content(note(Findings.of(compare(*inputs))))
            assert [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")] == [2, 2]
