"""What the real server on loopback answers to, and that it asks nobody else."""

import os
from types import SimpleNamespace

import pytest

from gtrank.location import ADDRESS_VARIABLE
from gtrank.ui import address as address_bar
from tests.browser.driver import server_process
from tests.rooms.client import call

# gtrank, with Python's ways out of the machine replaced by a note in a file.
SEALED = """
import os, socket
from gtrank.cli import main

def refuse(*arguments, **options):
    with open(os.environ["ATTEMPTS"], "a") as file:
        print(arguments, file=file)
    raise OSError("no way out")

socket.getaddrinfo = socket.gethostbyname = socket.gethostbyname_ex = socket.gethostbyaddr = refuse
socket.socket.connect = socket.socket.connect_ex = socket.socket.sendto = refuse
main()
"""
PUBLIC = "xn--hrsaal-wxa.example"
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


@pytest.fixture(scope="module")
def sealed(tmp_path_factory):
    (attempts := tmp_path_factory.mktemp("hosts") / "attempts").touch()
    environment = os.environ | {ADDRESS_VARIABLE: "https://Hörsaal.example/gtrank", "ATTEMPTS": str(attempts)}
    with server_process(program=("-c", SEALED), env=environment) as (address, _):
        yield address, attempts


def test_the_server_keeps_to_its_own_names_and_looks_nothing_up(sealed):
    address, attempts = sealed

    def status(path, **headers):
        return call(address, "GET", path, headers=headers | (UPGRADE if "stream" in path else {})).status

    for host in ("localhost:8501", "127.0.0.1", "[::1]:8501", PUBLIC):
        assert (status("/", Host=host), status("/play", Host=host)) == (200, 200)
        assert status("/_stcore/stream", Host=host, Origin=f"http://{host}") == 101
    for host in ("other.example", "localhost.other.example", f"www.{PUBLIC}"):
        for path in ("/", "/play", "/api/rooms/BCDFHJ", "/_stcore/health", "/_stcore/stream"):
            assert status(path, Host=host, Origin=f"http://{host}") in (400, 403)
    for origin in ("http://other.example", "null", "http://198.51.100.2"):
        assert status("/_stcore/stream", Origin=origin) == 403
        assert status("/_stcore/health", Origin=origin) == 200
    assert attempts.read_text() == ""
    assert status("/_stcore/stream", Origin=f"https://{PUBLIC}") == 101  # a proxy that does not pass Host on

    longest = "/?s=".ljust(65_535, "a")
    assert (status(longest), status(longest + "a")) == (200, 400)


@pytest.mark.parametrize(
    ("path", "url", "base"),
    [
        ("", "https://lectern.example/room", "https://lectern.example"),
        ("/tools/gtrank/", "http://localhost:8501/tools/gtrank/room", "http://localhost:8501/tools/gtrank"),
        ("classroom", "https://lectern.example/class/room", "https://lectern.example/classroom"),
    ],
)
def test_links_keep_the_scheme_and_the_whole_base_path(path, url, base, monkeypatch):
    """The last URL is what Streamlit reports to a visitor who came in at /classroom."""
    monkeypatch.delenv(ADDRESS_VARIABLE, raising=False)
    streamlit = SimpleNamespace(context=SimpleNamespace(url=url), get_option={"server.baseUrlPath": path}.get)
    monkeypatch.setattr(address_bar, "st", streamlit)
    assert address_bar.base("room") == base
