import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import CHROMIUM, launch, new_visitor, running_server, settle

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    """It ends with this folder's tests, since no other event loop can run in a thread beside Playwright's."""
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the browser tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield launch(playwright, "--js-flags=--no-opt --no-maglev")  # pages close before optimising pays


@pytest.fixture(scope="session")
def server():
    """It outlives the browser, since a worker may come back to this folder several times."""
    with running_server() as address:
        yield address


@pytest.fixture
def visit(browser, server):
    """Open a path such as "/duels", or a whole link, as a new visitor."""
    contexts = []

    def open_link(link="/", width=1440, height=900, scheme="light", **options):
        contexts.append(
            new_visitor(browser, viewport={"width": width, "height": height}, color_scheme=scheme, **options)
        )
        page = contexts[-1].new_page()
        page.goto(link if link.startswith("http") else server + link)
        settle(page)
        return page

    yield open_link
    for context in contexts:
        context.close()
