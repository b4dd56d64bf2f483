"""A file's market, with the question that a policy workbook brings."""

from pathlib import Path
from typing import Any

import click

from gtrank.commands.common import scenario_from
from gtrank.content.titles import without_a_stale_title
from gtrank.files.markets.source import parse
from gtrank.files.policy_view import PolicyView
from gtrank.files.saved_question import saved_question
from gtrank.model.scenario import Scenario


def market_and_settings(path: Path, **options: Any) -> tuple[Scenario, PolicyView]:
    """As `scenario_from`, with the policy settings: the file's own, or else the defaults, which ask no question."""
    scenario = scenario_from(path, **options)
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        return scenario, PolicyView()
    saved, notices = saved_question(parse(path.read_bytes(), path.name), scenario)
    for notice in notices:
        click.echo(f"Note: {notice}", err=True)
    return without_a_stale_title(scenario), saved or PolicyView()
