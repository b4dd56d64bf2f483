"""Room codes, secrets, and what players are called."""

import hashlib
import secrets
import unicodedata

from gtrank.labs.contest.competition import plain_id

CODE_LETTERS = "BCDFHJKMNPRSTVWXZ"  # no vowels, so no words; and no G, L, Q or Y, which pass for C, I, O and V
CODE_LENGTH = 6
ROBOT = "Robot"
_ADJECTIVES = (
    "Amber", "Azure", "Bold", "Brave", "Bright", "Brisk", "Calm", "Clever", "Coral", "Cosmic", "Eager", "Gentle",
    "Golden", "Happy", "Jade", "Jolly", "Keen", "Kind", "Lively", "Lucky", "Lunar", "Merry", "Misty", "Noble",
    "Polar", "Quick", "Silver", "Sunny", "Swift",
)  # fmt: skip
_ANIMALS = (
    "Alpaca", "Badger", "Bison", "Crane", "Dolphin", "Eagle", "Falcon", "Finch", "Gazelle", "Gecko", "Heron", "Ibis",
    "Jaguar", "Kestrel", "Kiwi", "Koala", "Lark", "Lynx", "Marten", "Newt", "Orca", "Otter", "Owl", "Panda",
    "Penguin", "Puffin", "Raven", "Robin", "Tiger", "Wren", "Zebra",
)  # fmt: skip


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


def new_secret() -> str:
    return secrets.token_hex(16)


def secret_from(ticket: str, salt: bytes) -> str:
    """The same secret for the same ticket in the same room."""
    return hashlib.sha256(salt + ticket.encode()).hexdigest()[:32]


def hashed(secret: str) -> bytes:
    """A secret has 128 random bits, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def nickname(seed: int, number: int) -> str:
    """No two players of a room share one: the lists' lengths, 29 and 31, have no common factor."""
    place, lap = seed + number, number // (len(_ADJECTIVES) * len(_ANIMALS))
    name = f"{_ADJECTIVES[place * 11 % len(_ADJECTIVES)]} {_ANIMALS[place * 7 % len(_ANIMALS)]}"
    return f"{name} {lap + 1}" if lap else name


def name_key(name: str) -> str:
    """The same for two names that `gtrank contest` would take for one author."""
    return plain_id(unicodedata.normalize("NFKC", name)).casefold()


def is_reserved(name: str) -> bool:
    """Whether a typed name could pass for one that gtrank gives out."""
    first, second, *_ = [*name_key(name).title().split(), "", ""]
    is_ours = first in (ROBOT, "Removed", "Anonymous") or (first in _ADJECTIVES and second in _ANIMALS)
    return is_ours and not name.endswith(")")
