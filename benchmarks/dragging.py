"""Dragging in Chromium: the wait for frames, their size, the time of a step, and what is sent meanwhile.

python -m benchmarks.dragging [part of a case's name]...
"""

import re
import sys

from playwright.sync_api import Browser, CDPSession, sync_playwright

from benchmarks.market import summary
from gtrank.files import links
from gtrank.files.market_views import EquilibriaView, LessonsView
from gtrank.files.policy_view import PolicyView
from tests.browser.driver import grab, launch, messages_sent, press, running_server, settle
from tests.markets import outlets, preset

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
# From the pointer's arrival on a slider until its first part and its last have come, and their bytes.
REACH = """slider => slider.addEventListener('pointerover', event => window.reached = event.timeStamp, {once: true})"""
PARTS = """key => { const {name} = Object.entries(JSON.parse(document.querySelector('.gt-sliders').dataset.sliders))
        .find(([own]) => own.startsWith(key))[1];
    const parts = performance.getEntriesByType('resource')
        .filter(part => part.name.includes(name) && part.encodedBodySize);
    return import(new URL('dragging/frames.js', location.href)).then(({framesOf}) => [
        ...[parts[0], parts.at(-1)].map(part => Math.max(0, part.responseEnd - reached) / 1000),
        framesOf(name).frames.filter(Boolean).length, parts.reduce((sum, part) => sum + part.encodedBodySize, 0)]) }"""
STEPS = 60
NEWSROOM, OWN_BRAND = preset("newsroom"), preset("own-brand")
CASES = (
    ("Market", "market", NEWSROOM, None, "randomness", "", 1440),
    ("Market on a phone", "market", NEWSROOM, None, "randomness", "", 390),
    ("Market, a demand", "market", NEWSROOM, None, "demand_1", "", 1440),
    ("Market, a quality", "market", NEWSROOM, None, "quality_0_1", "", 1440),
    ("Market, a cost", "market", NEWSROOM, None, "sliding_cost", "Costs and staying out", 1440),
    ("Market, a boost", "market", OWN_BRAND, None, "side_boost", "Boosts", 1440),
    ("Market, credit", "market", preset("answers"), None, "side_credit", "The platform's own answer", 1440),
    ("25 x 14, any topics, randomness", "market", outlets(), None, "randomness", "", 1440),
    ("25 x 14, any topics, a demand", "market", outlets(), None, "demand_0", "", 1440),
    ("Equilibria", "equilibria", NEWSROOM, EquilibriaView(), "randomness", "", 1440),
    ("Robustness", "robustness", NEWSROOM, None, "randomness", "", 1440),
    ("Exposure", "exposure", NEWSROOM, None, "randomness", "", 1440),
    ("Policy", "policy", OWN_BRAND, PolicyView(view="compare", question="own-brand"), "policy_boost", "", 1440),
    ("A lesson", "lessons", NEWSROOM, LessonsView(lesson="3-too-much-randomness", guess=0), "control", "", 1440),
)


def busy(session: CDPSession) -> float:
    """The processor seconds of the page's thread so far."""
    return float(
        next(m["value"] for m in session.send("Performance.getMetrics")["metrics"] if m["name"] == "TaskDuration")
    )


def measure(browser: Browser, link: str, key: str, fold: str, width: int) -> str:
    with browser.new_context(viewport={"width": width, "height": 900}) as context:
        page = context.new_page()
        page.add_init_script("performance.setResourceTimingBufferSize(10_000)")
        page.route(re.compile(r"\?idle$"), lambda route: route.fulfill(status=503))  # so that none is made ahead
        page.goto(link)
        settle(page)
        if fold:
            press(page, fold)
        page.unroute_all()
        page.locator(f"[class*=st-key-{key}] .stSlider").first.evaluate(REACH)
        drag = grab(page, key)
        (first, last, count, size), sent, times = page.evaluate(PARTS, key), messages_sent(page), []
        top = float(page.locator("input[type=range]:focus").get_attribute("max") or 1)
        session = context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})
        before = busy(session)
        for step in range(5, 5 + STEPS):
            page.evaluate(STEP)
            drag(top * step / 100)
            times.append(page.evaluate("window.painted"))
        steps, cpu = summary([took for took in times if took is not None]), 1000 * (busy(session) - before) / STEPS
        frames = f"the nearest frames after {first:.2f} s, all {count} after {last:.2f} s, in {size / 1000:.0f} kB"
        return f"a step {steps}, {cpu:.0f} ms of the page's CPU time; {len(sent)} messages sent; {frames}"


if __name__ == "__main__":
    with running_server() as server, sync_playwright() as playwright:
        chromium = launch(playwright)
        for name, path, market, view, key, fold, width in CASES:
            if any(wanted in name for wanted in sys.argv[1:] or [""]):
                link = str(links.link(server, path, market, view))
                print(f"{name}: {measure(chromium, link, key, fold, width)}", flush=True)
