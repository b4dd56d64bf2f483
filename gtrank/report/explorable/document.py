"""The file around one explorable or several. It holds all that it needs, and its policy lets it ask for nothing."""

import base64
import gzip
import hashlib
import json
from collections.abc import Sequence

from markupsafe import Markup

from gtrank.basics.errors import InputError
from gtrank.content.lesson_words import USUAL, Wording
from gtrank.report.drawing.markup import SCRIPTS, render
from gtrank.report.explorable.frames import REDUCE, Explorable

MOST_BYTES = 10_000_000
_PLAYER = ("patch.js", "flights.js", "sweep.js", "readings.js", "explorable.js")
# Keys of parts. A key alone takes the whole width. Columns of keys stand side by side where there is room.
Layout = Sequence[str | tuple[tuple[str, ...], ...]]


def _packed(explorable: Explorable, keys: Sequence[str]) -> str:
    """A frame lists its version of each part, and a version its lines, since most of a chart is the same in all."""
    parts, lines = {key: dict[str, int]() for key in keys}, dict[str, int]()
    frames = [[_place(frame.get(key, ""), parts[key]) for key in keys] for frame in explorable.frames]
    versions = [[[_place(line, lines) for line in html.split("\n")] for html in part] for part in parts.values()]
    data = {"lines": [*lines], "parts": versions, "frames": frames, "tips": explorable.tips}
    data["texts"] = [control.texts for control in explorable.controls]
    return base64.b64encode(gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)).decode()


def _place(text: str, known: dict[str, int]) -> int:
    return known.setdefault(text, len(known))


def section(explorable: Explorable, layout: Layout, wording: Wording = USUAL) -> Markup:
    """The controls and the first frame, with all the others packed. The layout's first part is the one announced.

    A script may set a control's value, and then send it an `input` event.
    """
    rows = [((row,),) if isinstance(row, str) else row for row in layout]
    keys = [key for row in rows for column in row for key in column]
    first = {key: Markup(explorable.first.get(key, "")) for key in keys}  # the templates have escaped users' text
    packed = _packed(explorable, keys)
    return render(
        "explorable_section", controls=explorable.controls, rows=rows, first=first, packed=packed, wording=wording
    )


def document(title: str, body: Markup, language: str = "en", scripts: Sequence[str] = (), style: str = "") -> str:
    """`scripts` name more files of report/browser, which share one module with the player. `style` is our own."""
    script = "".join((SCRIPTS / name).read_text(encoding="utf-8") for name in (*_PLAYER, *scripts))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    own = {"script": Markup(script), "style": Markup(style), "digest": digest}
    page = str(render("explorable", title=title, body=body, language=language, **own))
    if (size := len(page.encode())) > MOST_BYTES:
        raise InputError(f"This page would have {size / 1e6:.1f} MB, and the limit is {MOST_BYTES / 1e6:.0f}. {REDUCE}")
    return page
