"""All that a student needs to work a market out by hand."""

import math

from markupsafe import Markup

from gtrank.basics.user_text import isolated
from gtrank.files.market_table import to_rows
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.markup import grid
from gtrank.report.drawing.words import number

_MOST_COLUMNS = 12  # of numbers, across a printed sheet


def printed_tables(scenario: Scenario) -> list[Markup]:
    """Every row of the market. More columns than fit a sheet go on in another table, under the same names."""
    rows = [[isolated(cell) if isinstance(cell, str) else number(cell) for cell in row] for row in to_rows(scenario)]
    names = 1 + (scenario.kind == "catalogue")
    columns = len(rows[0]) - names
    width = math.ceil(columns / math.ceil(columns / _MOST_COLUMNS))
    parts = ([row[:names] + row[start : start + width] for row in rows] for start in range(names, len(rows[0]), width))
    return [grid(header, body) for header, *body in parts]
