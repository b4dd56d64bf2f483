"""Where the dashboard's own files are, and the environment variables that tell it about its host."""

from functools import cache
from pathlib import Path

ADDRESS_VARIABLE = "GTRANK_ADDRESS"  # the address that goes into QR codes and briefs
LESSONS_VARIABLE = "GTRANK_LESSONS"  # a folder of the teacher's own lessons
DATA_VARIABLE = "GTRANK_DATA"  # the folder in which rooms are kept
KEEP_DAYS_VARIABLE = "GTRANK_KEEP_DAYS"  # how long a room stays after its last use; unset, until it is deleted
PASSPHRASE_VARIABLE = "GTRANK_PASSPHRASE"  # what it takes to open a room


@cache
def app_folder() -> Path:
    """The folder of `app.py`, `pages/` and `.streamlit/`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "_app" if (package / "_app").is_dir() else package.parent
