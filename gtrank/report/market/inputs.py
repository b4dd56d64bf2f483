"""A scenario's own numbers and rules, as a table and a sentence."""

from markupsafe import Markup

from gtrank.basics.user_text import isolated
from gtrank.files.market_table import to_rows
from gtrank.model.scenario import Scenario
from gtrank.report.drawing.markup import grid
from gtrank.report.drawing.words import number

_MOST_INPUT_ROWS = 26


def inputs_table(scenario: Scenario) -> Markup:
    header, *rows = [
        [isolated(cell) if isinstance(cell, str) else number(cell) for cell in row] for row in to_rows(scenario)
    ]
    if len(rows) > _MOST_INPUT_ROWS:
        rows[_MOST_INPUT_ROWS:] = [[f"{len(rows) - _MOST_INPUT_ROWS:,} more rows are in the scenario file"]]
    return grid(header, rows)


def rules(scenario: Scenario) -> str:
    """The reward and the kind of page, in words."""
    wants = (
        "each visit counts by how well it satisfies"
        if scenario.reward == "satisfaction"
        else "every visit counts the same"
    )
    pages = {
        "single": "Each publisher writes one page, on one topic",
        "several": f"Each publisher writes one page, on up to {scenario.widest} topics; each extra topic "
        f"multiplies its quality by {number(scenario.documents.focus)}",
        "any": "Each publisher covers any number of topics, at no loss of quality",
        "catalogue": "Each publisher offers one of its items",
    }
    return f"{pages[scenario.kind]}. Publishers want visits, and {wants}."
