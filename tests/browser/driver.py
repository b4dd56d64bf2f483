"""Start the dashboard on loopback and drive it in Chromium."""

import contextlib
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
import weakref
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from gtrank.files import links

# The headless shell builds no window, which saves each visit a quarter of its work.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
QUIET += ["--disable-gpu"]  # with no graphics card, emulating one is slower
SETTLED = """() => document.querySelector('[data-test-script-state=notRunning]')
    && document.querySelector('[data-testid=stMain] h1, [data-testid=stAlert]')
    && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')
    && window.gtrankStorage?.present && window.gtrankStorage.earlier
    && !document.getAnimations().some(fold => fold.effect.target.matches('details') && fold.playState == 'running')"""
WATCH = Path(__file__).with_name("watch.js").read_text(encoding="utf-8")
_watched = weakref.WeakSet()


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *flags])


def new_visitor(browser, **options):
    """A browser context in which Streamlit's animations take no time."""
    context = browser.new_context(**options)
    context.add_init_script(path=Path(__file__).with_name("still.js"))
    return context


@contextlib.contextmanager
def running_server(**options):
    """A freshly started server; yields its address."""
    with server_process(**options) as (address, _):
        yield address


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def server_process(port=None, program=("-m", "gtrank"), **options):
    port = port or free_port()
    command = [sys.executable, *program, "serve", "--port", str(port), "--no-browser"]
    process = subprocess.Popen(command, **options)
    address = f"http://127.0.0.1:{port}"
    try:
        for _ in range(600):
            assert process.poll() is None, "the server stopped"
            with contextlib.suppress(OSError), urllib.request.urlopen(f"{address}/_stcore/health", timeout=5):
                break
            time.sleep(0.1)
        yield address, process
    finally:
        process.kill()
        process.wait()


def settle(page):
    """Wait until the last action's run has ended without raising, the tab's work is back, and no fold is moving."""
    page.locator("[style*='cursor: progress']").first.wait_for(state="detached")  # a click that is held after typing
    if page not in _watched:
        _watched.add(page)
        page.add_init_script(WATCH)
        page.wait_for_function(f"() => {{ {WATCH}; return true }}")
    page.wait_for_function("() => gtrankWatch.begin().frames === 0")
    page.wait_for_function(f"() => gtrankWatch.isCalm({SETTLED})", timeout=90_000)
    assert page.locator("[data-testid=stException]").count() == 0


def wait_out_double_click(page):
    """Until a click no longer counts as the second half of one on a button that acts once."""
    page.wait_for_function("() => !(performance.now() - window.gtrankWatch?.lastOnce < 850)")


def widget(page, key):
    return page.locator(f".st-key-{key}:not([data-retained=true])")


def figure(page, index):
    return page.locator(".gt-figure-value:not(.gt-frame *)").nth(index)


def in_address(page):
    return links.from_token(dict(parse_qsl(urlsplit(page.url).query))["s"])


def is_on_top(element):
    """Whether nothing covers the start of an element."""
    return element.evaluate(
        "(e) => (box => e.contains(document.elementFromPoint(box.x + 4, box.y + 4)))(e.getBoundingClientRect())"
    )


def nudge(page, key, steps):
    """Move a slider by keyboard."""
    widget(page, key).get_by_role("slider").focus()
    for _ in range(abs(steps)):
        page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")
    settle(page)


def grab(page, key):
    """Press the mouse on a slider's thumb once its frames are there. Returns a function that drags it to a value."""
    slider = page.locator(f"[class*=st-key-{key}]:not([data-retained=true]) .stSlider").first
    slider.locator(".gt-track-marks").wait_for(state="attached")  # until then, nothing hears the pointer arrive
    slider.hover()
    slider.locator(".gt-track-marks:is([data-state=ready], [data-state='too large'])").wait_for(timeout=90_000)
    slider.scroll_into_view_if_needed()  # a fold that was still opening has moved it
    track = slider.locator(".gt-track-marks").bounding_box()
    low, high, now = slider.get_by_role("slider").evaluate("input => [+input.min, +input.max, +input.value]")

    def drag(value):
        page.mouse.move(track["x"] + track["width"] * (value - low) / (high - low), track["y"] + track["height"] / 2)

    drag(now)
    page.mouse.down()
    return drag


def messages_sent(page):
    """A list that grows with every message and request that the page sends from now on."""
    sent, session = [], page.context.new_cdp_session(page)
    session.send("Network.enable")
    for event in ("Network.webSocketFrameSent", "Network.requestWillBeSent"):
        session.on(event, sent.append)
    return sent


def press(page, name):
    """Click a button, a view or a radio option by its text."""
    wait_out_double_click(page)
    page.get_by_text(name, exact=True).locator("visible=true").first.click()
    settle(page)


def button(page, key):
    return widget(page, key).get_by_role("button").locator("visible=true")


def click_twice(page, key, pause):
    wait_out_double_click(page)
    button(page, key).scroll_into_view_if_needed()
    box = button(page, key).bounding_box()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(*middle)
    page.wait_for_timeout(pause)
    page.mouse.click(*middle)
    settle(page)


def select(page, key, option):
    box = widget(page, key).get_by_role("combobox")
    box.scroll_into_view_if_needed()
    page.wait_for_timeout(300)  # a scroll that ends after the click closes the list again
    box.click()
    page.get_by_role("option", name=option).first.click()
    settle(page)
