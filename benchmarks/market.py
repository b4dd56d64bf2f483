"""A slider move on the opening market, at the server and in Chromium.

python -m benchmarks.market
"""

import asyncio
import statistics
from subprocess import DEVNULL

from playwright.sync_api import Page, sync_playwright

from benchmarks.visitor import visiting
from gtrank.files import links
from gtrank.model.scenario import Scenario
from tests.browser.driver import launch, running_server, settle, widget
from tests.markets import large, preset

# From the release until the run has ended, the curve has been redrawn, and the browser has painted a frame.
REPAINT = """() => { window.repainted = new Promise((done, fail) => document.addEventListener('pointerup', () => {
    const image = () => document.querySelector('.gt-area > img');
    const shown = () => image()?.complete && image().parentElement.innerHTML;
    const start = performance.now(), before = shown();
    const look = () => shown() && shown() != before && document.querySelector('[data-test-script-state=notRunning]')
        ? setTimeout(() => done(performance.now() - start)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
    setTimeout(fail, 30000, 'the curve did not change');
}, {once: true, capture: true})) }"""
# Timed in the page, since Playwright looks only every half second.
FIRST_SEEN = """window.firstSeen = Promise.all(
    ['.st-key-randomness :is(input, [role=slider])', '.gt-figure-value'].map(part => new Promise(done => {
        const look = () => document.querySelector(part) ? done(performance.now()) : requestAnimationFrame(look);
        look();
    })))"""
SIZES = "performance.getEntries().filter(e => e.transferSize).map(e => [e.transferSize, e.decodedBodySize])"


def summary(milliseconds: list[float]) -> str:
    return f"median {statistics.median(milliseconds):.0f} ms, slowest {max(milliseconds):.0f} ms"


async def at_the_server(address: str) -> None:
    """No value is visited twice, so each move is solved afresh; a demand or a quality also needs a new curve."""
    async with visiting(address, preset("newsroom")) as visitor:
        for key, scale in (("randomness", 0.01), ("demand_0", 1), ("quality_0_0", 0.01)):
            times = [1000 * await visitor.move(key, step * scale) for step in range(50, 90)]
            print(f"Server, {key}: {summary(times)}")


def repaint(page: Page, key: str, step: int) -> float:
    track = widget(page, key).locator("[data-orientation=horizontal]").last
    box = track.bounding_box()
    across = 0.6 + 0.17 * (step % 2) + 0.011 * step  # away from the thumb, and where each value has its own curve
    track.hover(position={"x": box["width"] * across, "y": box["height"] / 2})
    page.mouse.down()
    page.wait_for_timeout(500)
    page.evaluate(REPAINT)
    page.mouse.up()
    return float(page.evaluate("window.repainted"))


def in_the_browser(address: str) -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        settle(page)
        page.wait_for_selector(".gt-area")
        sent, unpacked = (sum(sizes) / 1e6 for sizes in zip(*page.evaluate(SIZES), strict=True))
        print(f"A first visit: {sent:.2f} MB, which unpack to {unpacked:.2f} MB")
        for key in ("randomness", "demand_1", "quality_0_1"):
            print(f"Release to repaint, {key}: {summary([repaint(page, key, step) for step in range(20)])}")
        page.close()


def cold_link(scenario: Scenario) -> list[float]:
    """Seconds until the controls and the figures, on a freshly started server and with nothing cached."""
    with running_server(stdout=DEVNULL) as address, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.add_init_script(FIRST_SEEN)
        page.goto(links.link(address, "", scenario) or "")
        return [float(moment) / 1000 for moment in page.evaluate("window.firstSeen")]


def cold_links() -> None:
    for name, scenario in (("the opening market", preset("newsroom")), ("a hard 12 x 12", large(spread=0.01))):
        controls, figures = map(statistics.median, zip(*(cold_link(scenario) for _ in range(5)), strict=True))
        print(f"A cold link to {name}: controls after {controls:.1f} s, figures after {figures:.1f} s")


if __name__ == "__main__":
    with running_server(stdout=DEVNULL) as server:
        asyncio.run(at_the_server(server))
        in_the_browser(server)
    cold_links()
