"""The student's page: one small document, the same for every room, that holds its own style and script."""

import base64
import hashlib
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).with_name("page")


@cache
def page() -> tuple[str, str]:
    """The HTML, and a content security policy that lets nothing else run or load."""
    html, style, *scripts = (
        (_FOLDER / name).read_text(encoding="utf-8") for name in ("play.html", "play.css", "draw.js", "play.js")
    )
    script = "\n".join(scripts)
    style_hash, script_hash = (base64.b64encode(hashlib.sha256(p.encode()).digest()).decode() for p in (style, script))
    policy = (
        f"default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'"
    )
    return html.replace("/* style */", style).replace("/* script */", script), policy
