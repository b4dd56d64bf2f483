"""What the lecturer's page is set to. It goes into the projected address bar, so it holds nothing secret."""

import hmac
import secrets

from pydantic import Field

from gtrank.files.settings import Settings
from gtrank.labs.contest.scoring import SCORERS
from gtrank.labs.contest.settings import RandomRule
from gtrank.rooms import limits
from gtrank.rooms.records import Activity, Room
from gtrank.rooms.requests import Texts

LONGEST_OPTIONS = 1500


class RoomView(Settings):
    """`seconds` is 0 for rounds that close by hand. `dial` and `randomness` are None to keep a contest's own.

    `ranker` is the `sealed` choice for a contest's next round, or empty.

    While `asking` a new vote, `prediction` names a lesson's question, or is empty for the typed `question` with its
    `options`, one a line.
    """

    code: str = Field("", max_length=20)
    view: Activity = "topics"
    typed_names: bool = False
    large_code: bool = False
    seconds: int = Field(0, ge=0, le=limits.LONGEST_TIMER)
    rounds: int = Field(1, ge=1, le=limits.MOST_CONTEST_ROUNDS)
    texts: Texts = "solar"
    ranker: str = Field("", max_length=40)
    dial: RandomRule | None = None
    randomness: float | None = Field(None, ge=0, le=1)
    group: int = Field(0, ge=0, le=limits.MOST_JOINS)
    asking: bool = False
    prediction: str = Field("", max_length=300)
    question: str = Field("", max_length=limits.LONGEST_QUESTION)
    options: str = Field("Yes\nNo", max_length=LONGEST_OPTIONS)


def sealed(room: Room, ranker: str, salt: str = "") -> str:
    """A ranker's name in a form that only this room reads, and that differs each time."""
    salt = salt or secrets.token_hex(4)
    return f"{salt}-{hmac.digest(str(room.seed).encode(), ascii((salt, ranker)).encode(), 'sha256').hex()[:8]}"


def unsealed(room: Room, seal: str) -> str:
    """Empty for a seal that is empty, or another room's."""
    return next((name for name in ("secret", *SCORERS) if sealed(room, name, seal.partition("-")[0]) == seal), "")
