"""An interactive page, opened from disk."""

from html import escape

import pytest
from playwright.sync_api import expect

from gtrank.report.explorable import market
from tests.markets import preset


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("explorable") / "market.html"
    path.write_text(market.page(market.Shown.plain("market", preset("newsroom")), (), True, 10), encoding="utf-8")
    return path


def lead(page):
    return page.locator(".gt-figure-value").first


def test_it_follows_keys_a_finger_and_play_and_asks_for_nothing(browser, file):
    with browser.new_context(viewport={"width": 320, "height": 700}, has_touch=True, color_scheme="dark") as context:
        page, heard = context.new_page(), []
        page.on("request", lambda request: request.url.startswith("data:") or heard.append(request.url))
        page.on("console", lambda message: heard.append(message.text))
        page.on("pageerror", heard.append)
        page.goto(file.as_uri())
        slider = page.get_by_role("slider", name="Randomness")
        expect(slider).to_be_enabled()
        for _ in range(2):
            slider.press("ArrowRight")
        expect(lead(page)).to_have_text("86.9%")
        expect(slider).to_have_attribute("aria-valuetext", "0.20")
        expect(page.get_by_role("status")).to_contain_text("satisfaction is 86.9%")
        assert page.locator(".gt-ticks i").get_attribute("title").startswith("From 0.10 to 0.20: Metro Daily")

        page.get_by_role("radio", name="Best result first").tap()
        expect(lead(page)).to_have_text("68.5%")
        expect(page.locator(".gt-ticks i")).to_have_count(0)
        slider.tap(position={"x": slider.bounding_box()["width"] - 3, "y": 15})
        expect(slider).to_have_attribute("aria-valuetext", "1.00")
        page.get_by_role("button", name="Play").dblclick()
        expect(page.get_by_role("button", name="Stop")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.get_by_role("button", name="Play")).to_be_visible()
        assert slider.input_value() != "10"
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        page.set_viewport_size({"width": 375, "height": 700})  # three figures abreast would break their words
        assert len({figure.bounding_box()["x"] for figure in page.locator(".gt-figure").all()}) == 2
        assert heard == [file.as_uri()]


def test_it_works_in_a_sandboxed_frame_and_shows_its_first_frame_without_scripts(browser, file):
    with browser.new_context() as context:
        page, source = context.new_page(), escape(file.read_text(encoding="utf-8"))
        page.set_content(
            "".join(f'<iframe sandbox="{may}" srcdoc="{source}"></iframe>' for may in ("allow-scripts", ""))
        )
        live, still = (page.frame_locator("iframe").nth(k) for k in range(2))
        live.get_by_role("slider").fill("2")
        expect(lead(live)).to_have_text("86.9%")
        expect(lead(still)).to_have_text("68.5%")
        expect(still.get_by_text("Scripts are off here")).to_be_visible()
