"""Who may open a room: someone at the server's own machine, or someone who knows its passphrase."""

import hmac
import os
import secrets
import threading
import time
from collections import deque
from collections.abc import Mapping

from gtrank.location import ADDRESS_VARIABLE, PASSPHRASE_VARIABLE, PRINTED_PASSPHRASE_VARIABLE, host_of, is_loopback
from gtrank.rooms import names
from gtrank.rooms.refusals import Forbidden

MOST_GUESSES = 10  # a minute, against a short passphrase
LONG_PASSPHRASE = 16  # characters
_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
# When the last wrong passphrases came. Local ones count apart, so that the network cannot lock the lectern out.
_guesses: dict[bool, deque[float]] = {is_local: deque(maxlen=MOST_GUESSES) for is_local in (True, False)}
_lock = threading.Lock()


def is_own_machine(peer: str | None, headers: Mapping[str, str]) -> bool:
    """Whether a request began on this machine. `headers` must ignore case; Streamlit gives loopback's `peer` as None.

    A proxy's connections come from loopback too, so the request must also name loopback and bear no proxy's mark.
    """
    hosts = (peer or "localhost", host_of(f"//{headers.get('host', 'localhost')}"))
    origin = host_of(headers.get("origin", "//localhost"))
    return all(map(is_loopback, (*hosts, origin))) and not any(name in headers for name in _PROXY_HEADERS)


def new_passphrase() -> str:
    """65 random bits, in letters that can be read off a screen."""
    return "-".join("".join(secrets.choice(names.CODE_LETTERS) for _ in range(4)) for _ in range(4)).lower()


def wanted_from(is_local: bool) -> str | None:
    """The passphrase that this visitor must give, or None if she needs none. Refuses her if none would do."""
    if chosen := os.environ.get(PASSPHRASE_VARIABLE):
        return chosen
    if printed := os.environ.get(PRINTED_PASSPHRASE_VARIABLE):
        return None if is_local else printed
    # With an address but no --room, it stands behind a proxy, which can make a stranger look local.
    if is_local and not os.environ.get(ADDRESS_VARIABLE):
        return None
    raise Forbidden(
        "Others can reach this server, so it opens rooms only with a passphrase, and it has none; "
        f"whoever runs it can set {PASSPHRASE_VARIABLE}."
    )


def check(is_local: bool, given: str) -> None:
    """Only guesses at a short passphrase are limited, since a limit also lets a guesser keep its owner waiting."""
    if (wanted := wanted_from(is_local)) is None:
        return
    with _lock:
        guesses, now = _guesses[is_local], time.monotonic()
        if len(wanted) < LONG_PASSPHRASE and len(guesses) == MOST_GUESSES and now - guesses[0] < 60:
            raise Forbidden("Too many wrong passphrases have been tried on this server; try again in a minute.")
        if hmac.compare_digest(names.hashed(wanted), names.hashed(given)):
            return
        if given:
            guesses.append(now)
    raise Forbidden("This server opens rooms only with its passphrase; ask whoever runs it.")
