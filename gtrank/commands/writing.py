"""`gtrank export` and `gtrank lesson`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import gtrank
from gtrank.basics.errors import InputError
from gtrank.basics.wording import listed
from gtrank.commands.common import (
    PATH,
    market_and_settings,
    progress_bar,
    randomness_option,
    rule_options,
    table_options,
    write,
)
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.market_table import to_rows
from gtrank.files.scenario_json import write_json
from gtrank.files.workbook import write_workbook
from gtrank.model.edits import with_tactics
from gtrank.model.scenario import Scenario


def _csv(scenario: Scenario) -> bytes:
    """Raises InputError for rules that a table has no place for, since it would open as another game."""
    from gtrank.report.market.inputs import differences, tactics_on

    bare = Scenario(format=scenario.format, topics=scenario.topics, publishers=with_tactics(scenario, ()).publishers)
    lost = [*(rule for _, rule in differences(bare, scenario)), *tactics_on(scenario)]
    if scenario.widest > 1 and any(publisher.quality for publisher in scenario.publishers):
        lost.append("several topics a page")
    if lost:
        raise InputError(
            f"A CSV table has no place for this market's rules ({listed(lost)}); "
            "end the output in .xlsx or .json, which keep them."
        )
    if scenario.title:
        click.echo("Note: A CSV table has no place for the title; .xlsx and .json keep it.", err=True)
    return rows_to_csv(to_rows(scenario))


_EXPORTS: dict[str, Callable[[Scenario], bytes | str]] = {
    ".nfg": gtrank.to_nfg,
    ".json": write_json,
    ".csv": _csv,
    ".xlsx": lambda scenario: write_workbook(scenario, {}),
}


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, help="Its ending picks the format.")
@table_options
@rule_options
@randomness_option
def export(file: Path, output: Path, **rules: Any) -> None:
    """Write a scenario as a Gambit game (.nfg), a scenario file (.json) or a table (.csv, .xlsx).

    CSV has no place for tactics, or for rules other than boosts, so it is refused for a market that has any.
    """
    if output.suffix.lower() not in _EXPORTS:
        raise InputError(f"The output {output} must end in one of {', '.join(_EXPORTS)}.")
    scenario, settings = market_and_settings(file, **rules)
    if settings.question:
        click.echo("Note: This writes After alone; gtrank brief -o FILE.xlsx keeps the question and Before.", err=True)

    def make() -> bytes | str:
        with progress_bar("Writing"):
            return _EXPORTS[output.suffix.lower()](scenario)

    write(output, file, make)


@click.command()
@click.argument("file", type=PATH)
def lesson(file: Path) -> None:
    """Check a lesson file, and print it with its numbers and right answers."""
    from gtrank.content.lesson_files import read_lesson
    from gtrank.report.classroom.lesson_review import review
    from gtrank.report.classroom.lessons import stage

    found = read_lesson(file)
    with progress_bar("Checking"):
        notes = list(review(found, strict=True))
        stages = [stage(found, number) for number in range(len(found.steps))]
    for note in notes:
        click.echo(f"Note: {note}", err=True)
    click.echo(found.title)
    for number, shown in enumerate(stages, 1):
        options = (f"  [{'x' if place == shown.right else ' '}] {text}" for place, text in enumerate(shown.options))
        click.echo(
            "\n".join((f"\n{number}. {shown.step.title}", shown.text, shown.question, *options, shown.task, shown.why))
        )
