"""JSON as a short token for the address bar: zlib, then URL-safe base 64."""

import base64
import json
import zlib

from gtrank.basics.errors import InputError
from gtrank.files.json_text import parse_json
from gtrank.files.text import MEGABYTE, check_size

_CONTENT = "What this link holds"


def pack(data: object) -> str:
    """The token ends in a letter or digit, since chat programs and Markdown leave a final _ or - out of a link."""
    packed = zlib.compress(json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode(), 9)
    # zlib ignores what follows its stream, and base 64 writes a final zero byte with a final A.
    tokens = (base64.urlsafe_b64encode(packed + padding).decode().rstrip("=") for padding in (b"", b"\0"))
    return next(token for token in tokens if token[-1].isalnum())


def unpack(token: str, limit: int = MEGABYTE) -> object:
    """What a token holds, refused as soon as it unpacks to more than `limit` bytes."""
    damaged = InputError("This link is damaged or cut short; ask for it again and copy all of it.")
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(base64.urlsafe_b64decode(token + "==="), limit + 1)
    except (ValueError, zlib.error):
        raise damaged from None
    check_size(len(data), _CONTENT, limit)
    if not stream.eof:
        raise damaged
    return parse_json(data.decode(errors="replace"), _CONTENT)
