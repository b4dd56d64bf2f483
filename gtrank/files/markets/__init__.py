"""A table as a market: `parse` a file once, then `read` it under any `Choices`."""

from gtrank.files.layout import Line
from gtrank.files.markets.choices import NO_DEMAND, SCALES, Choices, Message
from gtrank.files.markets.reading import Reading, read
from gtrank.files.markets.source import Source, from_cells, parse, parse_text

__all__ = [
    "NO_DEMAND",
    "SCALES",
    "Choices",
    "Line",
    "Message",
    "Reading",
    "Source",
    "from_cells",
    "parse",
    "parse_text",
    "read",
]
