"""Where the dashboard's own files are, the environment variables that tell it about its host, and that host's names."""

from functools import cache
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

ADDRESS_VARIABLE = "GTRANK_ADDRESS"  # the address that goes into QR codes and briefs
LESSONS_VARIABLE = "GTRANK_LESSONS"  # a folder of the teacher's own lessons
DATA_VARIABLE = "GTRANK_DATA"  # the folder in which rooms are kept
KEEP_DAYS_VARIABLE = "GTRANK_KEEP_DAYS"  # how long a room stays after its last use; unset, until it is deleted
PASSPHRASE_VARIABLE = "GTRANK_PASSPHRASE"  # what it takes to open a room
PRINTED_PASSPHRASE_VARIABLE = "_GTRANK_PRINTED_PASSPHRASE"  # made by `serve --room`; only other machines need it


@cache
def app_folder() -> Path:
    """The folder of `app.py`, `pages/` and `.streamlit/`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "_app" if (package / "_app").is_dir() else package.parent


def host_of(address: str) -> str:
    """The host of a URL, in lower case. Empty if it has none."""
    try:
        return urlsplit(address).hostname or ""
    except ValueError:
        return ""


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.removeprefix("::ffff:")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
