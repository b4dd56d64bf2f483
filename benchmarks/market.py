"""A slider move on the opening market, at the server and in Chromium.

python -m benchmarks.market
"""

import asyncio
import shutil
import statistics

from playwright.sync_api import sync_playwright

from benchmarks.visitor import visiting
from tests.browser.driver import QUIET, running_server, settle, widget
from tests.markets import preset

# From the key press until the run has ended, the curve has been redrawn, and the browser has painted a frame.
REPAINT = """() => { window.repainted = new Promise(done => document.addEventListener('keydown', () => {
    const start = performance.now(), shown = () => JSON.stringify(document.querySelector('.js-plotly-plot')?._fullData
        ?.map(trace => [trace.x, trace.y])), before = shown();
    const look = () => shown() && shown() != before && document.querySelector('[data-test-script-state=notRunning]')
        ? requestAnimationFrame(() => done(performance.now() - start)) : requestAnimationFrame(look);
    look();
}, {once: true, capture: true})) }"""


def summary(milliseconds: list[float]) -> str:
    return f"median {statistics.median(milliseconds):.0f} ms, slowest {max(milliseconds):.0f} ms"


async def at_the_server(address: str) -> None:
    """No value is visited twice, so each move is solved afresh; a demand or a quality also needs a new curve."""
    async with visiting(address, preset("newsroom")) as visitor:
        for key, scale in (("randomness", 0.01), ("demand_0", 1), ("quality_0_0", 0.01)):
            times = [1000 * await visitor.move(key, step * scale) for step in range(50, 90)]
            print(f"Server, {key}: {summary(times)}")


def in_the_browser(address: str) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET).new_page()
        page.set_viewport_size({"width": 1440, "height": 900})
        page.goto(address)
        settle(page)
        for key in ("randomness", "demand_1"):
            widget(page, key).get_by_role("slider").focus()
            times = []
            for _ in range(20):
                page.wait_for_timeout(500)
                page.evaluate(REPAINT)
                page.keyboard.press("ArrowRight")
                times.append(page.evaluate("window.repainted"))
            print(f"Key press to repaint, {key}: {summary(times)}")


if __name__ == "__main__":
    with running_server() as server:
        asyncio.run(at_the_server(server))
        in_the_browser(server)
