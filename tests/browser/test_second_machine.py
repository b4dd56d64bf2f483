"""`gtrank serve --room` under TLS and a base path, with a phone that is on another machine."""

import contextlib
import io
import os
import re
import subprocess
import sys

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from gtrank.location import DATA_VARIABLE
from tests.browser.driver import CHROMIUM, QUIET, new_visitor, settle, wait_out_double_click
from tests.browser.network import SERVER, two_machines
from tests.markets import preset

CERTIFICATE = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=lectern -keyout key.pem -out certificate.pem"
WAIT_FOR_PORT = """
import socket, time
for _ in range(600):
    with socket.socket() as probe:
        if probe.connect_ex(("127.0.0.1", 8501)) == 0:
            break
    time.sleep(0.1)
"""
OPEN_ROOM = (
    """async body => (await fetch("/classroom/api/rooms", {method: "POST", body: JSON.stringify(body)})).status"""
)


@pytest.fixture
def stack():
    with contextlib.ExitStack() as own:
        yield own


def start_server(machine, folder, stack):
    """Gives what it prints as it starts."""
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    environment = os.environ | {
        DATA_VARIABLE: str(folder / "data"),
        "STREAMLIT_SERVER_SSL_CERT_FILE": str(folder / "certificate.pem"),
        "STREAMLIT_SERVER_SSL_KEY_FILE": str(folder / "key.pem"),
        "STREAMLIT_SERVER_BASE_URL_PATH": "classroom",
    }
    command = [*machine.inside, sys.executable, "-m", "gtrank", "serve", "--room", "--no-browser"]
    process = stack.enter_context(subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True))
    stack.callback(process.kill)
    printed = ""
    while "is starting" not in printed and (line := process.stdout.readline()):
        printed += line
    assert "is starting" in printed
    subprocess.run([*machine.inside, sys.executable, "-c", WAIT_FOR_PORT], check=True)
    return printed


def click(page, name):
    wait_out_double_click(page)
    page.get_by_role("button", name=name).click()
    settle(page)


def test_a_phone_scans_joins_and_returns_but_opens_no_room(browser, stack, tmp_path):
    def device(machine, **options):
        program = machine.wrap(CHROMIUM, tmp_path / f"chromium-{machine.pid}")
        own = stack.enter_context(browser.browser_type.launch(executable_path=program, args=QUIET))
        return new_visitor(own, ignore_https_errors=True, **options).new_page()

    lectern, mobile = stack.enter_context(two_machines())
    printed = start_server(lectern, tmp_path, stack)
    public, local = re.findall(r" at (http\S+)", printed)
    assert (public, local) == (f"https://{SERVER}:8501/classroom", "https://localhost:8501/classroom")

    page, phone = device(lectern), device(mobile, viewport={"width": 390, "height": 740}, has_touch=True)
    page.goto(f"{local}/room")
    settle(page)
    expect(page.get_by_label("This server's passphrase")).to_have_count(0)
    click(page, "Open a room")
    code = page.locator(".gt-code").inner_text()
    [scanned] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    assert scanned.text == f"{public}/play/{code}"

    phone.goto(scanned.text)
    phone.get_by_role("button", name="Join").tap()
    name = phone.locator("#who bdi").inner_text()
    click(page, "Open round 1")
    phone.get_by_role("radio", name="Celebrities").tap()
    expect(phone.locator("#status")).to_contain_text("has arrived: \u2068Celebrities")
    expect(page.get_by_text("1 of 1 moved")).to_be_visible()

    mobile.ip("link set cable down")
    phone.get_by_role("radio", name="Health").tap()
    click(page, "Close round 1")
    expect(page.get_by_role("button", name="Open round 2")).to_be_visible()
    expect(phone.locator("#status")).to_contain_text("has not arrived")
    mobile.ip("link set cable up")
    expect(phone.get_by_role("row", name="Celebrities (yours)")).to_be_visible()  # the move that came in time
    click(page, "Open round 2")
    phone.get_by_role("radio", name="Local news").tap()
    expect(phone.locator("#status")).to_contain_text("has arrived: \u2068Local news")
    expect(phone.locator("#who bdi")).to_have_text(name)
    page.close()

    passphrase, body = re.search(r"passphrase (\S+)", printed)[1], {"scenario": preset("newsroom").to_dict()}
    assert [phone.evaluate(OPEN_ROOM, body | more) for more in ({}, {"passphrase": passphrase})] == [403, 200]
    phone.goto(f"{public}/room")
    settle(phone)
    click(phone, "Open a room")
    expect(phone.get_by_text("opens rooms only with its passphrase")).to_be_visible()
    phone.get_by_label("This server's passphrase", exact=True).fill(passphrase)
    click(phone, "Open a room")
    expect(phone.locator(".gt-code")).to_be_visible()
