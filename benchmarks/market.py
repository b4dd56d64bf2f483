"""A slider move on the opening market, at the server and in Chromium.

python -m benchmarks.market
"""

import asyncio
import shutil
import statistics
import time

from playwright.sync_api import Page, sync_playwright

from benchmarks.visitor import visiting
from gtrank.files import links
from tests.browser.driver import QUIET, running_server, settle, widget
from tests.markets import large, preset

# From the release until the run has ended, the page is that of the new value, and the browser has painted a frame.
# A run ends by listing its sliders' frames, under a name that is new for each market.
REPAINT = """() => { window.repainted = new Promise(done => document.addEventListener('pointerup', () => {
    const start = performance.now(), shown = () => document.querySelector('.gt-sliders').dataset.sliders, old = shown();
    const isDrawn = () => document.querySelector('.gt-area > img')?.complete
        && document.querySelector('[data-test-script-state=notRunning]');
    const look = () => shown() != old && isDrawn()
        ? setTimeout(() => done(performance.now() - start)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
}, {once: true, capture: true})) }"""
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
    across = 0.02 + 0.47 * (step % 2) + 0.02 * step  # far from the thumb, and never the same twice
    track.hover(position={"x": box["width"] * across, "y": box["height"] / 2})
    page.mouse.down()
    page.wait_for_timeout(500)
    page.evaluate(REPAINT)
    page.mouse.up()
    return float(page.evaluate("window.repainted"))


def in_the_browser(address: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        settle(page)
        sent, unpacked = (sum(sizes) / 1e6 for sizes in zip(*page.evaluate(SIZES), strict=True))
        print(f"A first visit: {sent:.2f} MB, which unpack to {unpacked:.2f} MB")
        for key in ("demand_1", "quality_0_1"):
            print(f"Release to repaint, {key}: {summary([repaint(page, key, step) for step in range(20)])}")
        page.close()


def cold_links() -> None:
    """On a freshly started server, in a browser that has nothing cached."""
    for name, scenario in (("the opening market", preset("newsroom")), ("a hard 12 x 12", large(spread=0.01))):
        with running_server() as address, sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
            start, marks = time.perf_counter(), []
            page.goto(links.link(address, "", scenario) or "")
            for part in (".st-key-randomness input, .st-key-randomness [role=slider]", "[data-testid=stMetricValue]"):
                page.wait_for_selector(part, state="attached")
                marks.append(time.perf_counter() - start)
            print(f"A cold link to {name}: controls after {marks[0]:.1f} s, figures after {marks[1]:.1f} s")


if __name__ == "__main__":
    with running_server() as server:
        asyncio.run(at_the_server(server))
        in_the_browser(server)
    cold_links()
