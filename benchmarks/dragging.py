"""Dragging in Chromium: the wait for frames, their size, the time of a step, and what is sent meanwhile.

python -m benchmarks.dragging
"""

import time

from playwright.sync_api import Browser, CDPSession, sync_playwright

from benchmarks.market import summary
from gtrank.files import links
from gtrank.files.market_views import EquilibriaView, LessonsView
from gtrank.files.policy_view import PolicyView
from tests.browser.driver import grab, launch, messages_sent, press, running_server, settle
from tests.markets import preset

# From the pointer's move until the frame has been swapped in and painted: a task queued from an animation frame runs
# after that frame's paint.
STEP = """() => { const shown = () => [...document.querySelectorAll('.gt-frame')].map(frame => frame.html).join();
    const before = shown();
    window.painted = new Promise(done => addEventListener('pointermove', ({timeStamp}) => {
        const took = () => performance.now() - timeStamp;
        const look = () => shown() != before ? setTimeout(() => done(took()))
            : took() > 1000 ? done(null) : requestAnimationFrame(look);
        requestAnimationFrame(look);
    }, {once: true, capture: true})) }"""
SIZE = """() => performance.getEntriesByType('resource').filter(entry => entry.name.includes('/frames/'))
    .findLast(entry => entry.encodedBodySize).encodedBodySize"""
STEPS = 60
CASES = (
    ("Market", "market", "newsroom", None, "randomness", "", 1440),
    ("Market on a phone", "market", "newsroom", None, "randomness", "", 390),
    ("Market, a boost", "market", "own-brand", None, "side_boost", "Boosts", 1440),
    ("Market, credit", "market", "answers", None, "side_credit", "The platform's own answer", 1440),
    ("Equilibria", "equilibria", "newsroom", EquilibriaView(), "randomness", "", 1440),
    ("Robustness", "robustness", "newsroom", None, "randomness", "", 1440),
    ("Exposure", "exposure", "newsroom", None, "randomness", "", 1440),
    ("Policy", "policy", "own-brand", PolicyView(view="compare", question="own-brand"), "policy_boost", "", 1440),
    ("A lesson", "lessons", "newsroom", LessonsView(lesson="3-too-much-randomness", guess=0), "control", "", 1440),
)


def busy(session: CDPSession) -> float:
    """The processor seconds of the page's thread so far."""
    return float(
        next(m["value"] for m in session.send("Performance.getMetrics")["metrics"] if m["name"] == "TaskDuration")
    )


def measure(browser: Browser, link: str, key: str, fold: str, width: int) -> str:
    with browser.new_context(viewport={"width": width, "height": 900}) as context:
        page = context.new_page()
        page.goto(link)
        settle(page)
        if fold:
            press(page, fold)
        start = time.perf_counter()
        drag = grab(page, key)
        waited, size, sent, times = time.perf_counter() - start, page.evaluate(SIZE), messages_sent(page), []
        top = float(page.locator("input[type=range]:focus").get_attribute("max") or 1)
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        before = busy(session)
        for step in range(5, 5 + STEPS):
            page.evaluate(STEP)
            drag(top * step / 100)
            times.append(page.evaluate("window.painted"))
        steps, cpu = summary([took for took in times if took is not None]), 1000 * (busy(session) - before) / STEPS
        frames = f"{size / 1000:.0f} kB of frames after {waited:.1f} s"
        return f"a step {steps}, {cpu:.0f} ms of the page's CPU time; {len(sent)} messages sent; {frames}"


if __name__ == "__main__":
    with running_server() as server, sync_playwright() as playwright:
        chromium = launch(playwright)
        for name, path, market, view, key, fold, width in CASES:
            link = str(links.link(server, path, preset(market), view))
            print(f"{name}: {measure(chromium, link, key, fold, width)}", flush=True)
