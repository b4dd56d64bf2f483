"""How large and how old a room can be."""

from gtrank.files.text import MEGABYTE

DAY = 86_400
MOST_ROOMS = 1000
MOST_PLAYERS = 500
MOST_JOINS = 2000  # removed players included
MOST_ROUNDS = 100
MOST_CONTEST_ROUNDS = 30  # keeps a full room's contest within what `gtrank contest` reads
DAYS_UNUSED = 90  # how long a room stays that holds nothing from a student
LONGEST_TIMER = 30 * DAY
LONGEST_NAME = 40
MOST_OPTIONS = 10
LONGEST_OPTION = 300
LONGEST_QUESTION = 1000
LONGEST_EXPLANATION = 3000
LARGEST_BODY = 16_000  # bytes
LARGEST_BODY_WITH_SCENARIO = 2 * MEGABYTE
