"""What the lecturer's page is set to. It goes into the projected address bar, so it holds nothing secret."""

from pydantic import Field

from gtrank.files.settings import Settings
from gtrank.labs.contest.settings import Dial
from gtrank.rooms import limits
from gtrank.rooms.records import Activity
from gtrank.rooms.requests import Texts

LONGEST_OPTIONS = 1500


class RoomView(Settings):
    """`seconds` is 0 for rounds that close by hand. `dial` and `randomness` are None to keep a contest's own.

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
    dial: Dial | None = None
    randomness: float | None = Field(None, ge=0, le=1)
    group: int = Field(0, ge=0, le=limits.MOST_JOINS)
    asking: bool = False
    prediction: str = Field("", max_length=300)
    question: str = Field("", max_length=limits.LONGEST_QUESTION)
    options: str = Field("Yes\nNo", max_length=LONGEST_OPTIONS)
