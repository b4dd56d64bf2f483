"""Who may open a room."""

from collections import deque
from types import SimpleNamespace

import pytest

from gtrank.location import ADDRESS_VARIABLE, PASSPHRASE_VARIABLE, PRINTED_PASSPHRASE_VARIABLE
from gtrank.rooms import admission
from tests.markets import preset
from tests.rooms.client import call

PROXIED = {"Host": "gtrank.example"}


@pytest.fixture
def opening(address, clock, monkeypatch):
    monkeypatch.setattr(admission, "time", SimpleNamespace(monotonic=clock))
    monkeypatch.setattr(
        admission, "_guesses", {key: deque(maxlen=old.maxlen) for key, old in admission._guesses.items()}
    )
    scenario = preset("two-authors").to_dict()
    return lambda headers=(), **body: call(address, "POST", "/api/rooms", {"scenario": scenario, **body}, None, headers)


def test_only_a_request_that_began_here_needs_no_passphrase(opening):
    for host in ("localhost:8501", "LOCALHOST", "[::1]:8501", "gtrank.localhost"):
        assert opening({"Host": host, "Origin": f"http://{host}"}).status == 200
    for headers in (
        PROXIED,
        {"Host": "localhost.example"},
        {"Host": "[broken"},
        {"Origin": "https://gtrank.example"},
        {"Origin": "null"},
        {"X-Forwarded-For": "198.51.100.2"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Real-IP": "198.51.100.2"},
        {"Forwarded": "for=198.51.100.2"},
    ):
        answer = opening(headers, passphrase="")
        assert (answer.status, PASSPHRASE_VARIABLE in answer.data["error"]) == (403, True), headers


def test_behind_a_proxy_nobody_is_local(opening, monkeypatch):
    monkeypatch.setenv(ADDRESS_VARIABLE, "https://gtrank.example")
    assert opening({"Host": "localhost"}).status == 403


@pytest.mark.parametrize(("peer", "is_own"), [("::ffff:127.0.0.1", True), ("::1", True), ("198.51.100.2", False)])
def test_naming_localhost_is_not_enough(peer, is_own):
    assert admission.is_own_machine(peer, {"host": "localhost:8501"}) == is_own


def test_a_printed_passphrase_is_for_other_machines_and_guessers_cannot_block_it(opening, monkeypatch):
    monkeypatch.setenv(PRINTED_PASSPHRASE_VARIABLE, printed := admission.new_passphrase())
    assert {opening(PROXIED, passphrase="x" * length).status for length in range(15)} == {403}
    assert (opening().status, opening(PROXIED, passphrase=printed).status) == (200, 200)


def test_a_short_passphrase_takes_ten_guesses_a_minute(opening, clock, monkeypatch):
    monkeypatch.setenv(PASSPHRASE_VARIABLE, "sesame")
    assert opening().status == 403
    for length in range(11):  # the empty one is no guess
        assert "only with its passphrase" in opening(PROXIED, passphrase="x" * length).data["error"]
    assert "in a minute" in opening(PROXIED, passphrase="sesame").data["error"]
    assert opening(passphrase="sesame").status == 200
    clock.now += 60
    assert opening(PROXIED, passphrase="sesame").status == 200
