"""What a page without a browser shows, whether as Streamlit's own elements or as the markup of parts."""

import re
from html import unescape
from typing import NamedTuple


class Shown(NamedTuple):
    """Only a key figure has more than a `value`."""

    value: str
    label: str = ""
    delta: str = ""
    help: str = ""


def _inside(html, name):
    found = re.findall(f'<div class="gt-{name}[" ][^>]*>(.*?)</div>', html, re.DOTALL)
    return [unescape(re.sub("<[^>]*>", "", text)).strip() for text in found]


def _read(block, kind, name):
    shown = []
    for node in block:
        if node.type == kind:
            shown.append(Shown(node.value))
        elif node.type == "html":
            shown += map(Shown, _inside(node.proto.body, name))
    return shown


def texts(block):
    return _read(block, "text", "sentence")


def captions(block):
    return _read(block, "caption", "caption")


def key_figures(block):
    cards = [card for node in block.get("html") for card in node.proto.body.split('<div class="gt-figure"')[1:]]
    return [
        Shown(
            *("".join(_inside(card, f"figure-{name}")) for name in ("value", "label", "change")),
            unescape("".join(re.findall('aria-label="(.*?)"', card))),
        )
        for card in cards
    ]


def titles(block):
    """Those of charts, and all Markdown."""
    return _read(block, "markdown", "title")


def drawing(node):
    """The text of an element that is a plot or a set of bars, whichever renderer drew it; otherwise None."""
    if node.type == "plotly_chart":
        return node.proto.spec
    return node.proto.body if node.type == "html" and re.search('class="gt gt-(plot|bars)', node.proto.body) else None


def drawings(block):
    return list(filter(None, map(drawing, block)))
