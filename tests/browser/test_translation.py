"""The page as a browser's translator and a screen reader get it."""

from pathlib import Path

from playwright.sync_api import expect

from gtrank.files import links
from gtrank.model.edits import changed
from tests.browser.driver import figure, grab, settle, widget
from tests.markets import preset

TRANSLATE = Path(__file__).with_name("translator.js").read_text(encoding="utf-8")


def test_a_translated_page_stays_current_and_controls_have_plain_names(visit):
    page = visit(links.link("", "market", changed(preset("newsroom"), ("topics", 2, "name"), r"a\*b www.c")))
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    page.evaluate(TRANSLATE)
    expect(figure(page, 0)).to_have_text("§68.5%")
    drag = grab(page, "randomness")
    for level, welfare in ((0.3, "§86.5%"), (0.2, "§86.9%")):
        drag(level)
        expect(page.locator(".gt-figure-value").first).to_have_text(welfare)
    page.mouse.up()
    settle(page)
    expect(figure(page, 0)).to_have_text("§86.9%")
    expect(widget(page, "answer")).to_contain_text("satisfaction is 86.9%")
    expect(widget(page, "randomness").get_by_test_id("stSliderThumbValue")).to_have_text("§0.20")
    slider = widget(page, "demand_2").get_by_role("slider")
    expect(slider).to_have_attribute("aria-label", r"a\*b www.c (25% of readers)")
    slider.press("Home")
    expect(slider).to_have_attribute("aria-label", r"a\*b www.c (0% of readers)")
    expect(widget(page, "demand_2").locator("label").first).to_contain_text("(0% of readers)")
    play = widget(page, "randomness").locator(".gt-play")
    for text in ("§Play", "§Stop"):
        play.get_by_text(text).click()
    expect(play).to_have_text("§Play")
    assert not errors
