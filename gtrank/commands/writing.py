"""`gtrank export` and `gtrank lesson`."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import gtrank
from gtrank.basics.errors import InputError
from gtrank.commands.common import (
    PATH,
    progress_bar,
    randomness_option,
    rule_options,
    scenario_from,
    table_options,
    write,
)
from gtrank.files.csv_export import rows_to_csv
from gtrank.files.market_table import to_rows
from gtrank.files.scenario_json import write_json
from gtrank.files.workbook import write_workbook
from gtrank.location import LESSONS_VARIABLE

_EXPORTS: dict[str, Callable[[gtrank.Scenario], bytes | str]] = {
    ".nfg": gtrank.to_nfg,
    ".json": write_json,
    ".csv": lambda scenario: rows_to_csv(to_rows(scenario)),
    ".xlsx": lambda scenario: write_workbook(scenario, {}),
}


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, help="Its ending picks the format.")
@table_options
@rule_options
@randomness_option
def export(file: Path, output: Path, **rules: Any) -> None:
    """Write a scenario as a Gambit game (.nfg), a scenario file (.json) or a table (.csv, .xlsx)."""
    if output.suffix.lower() not in _EXPORTS:
        raise InputError(f"The output {output} must end in one of {', '.join(_EXPORTS)}.")
    scenario = scenario_from(file, **rules)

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
    for number, own in enumerate(stages, 1):
        options = (f"  [{'x' if place == own.right else ' '}] {text}" for place, text in enumerate(own.options))
        click.echo("\n".join((f"\n{number}. {own.step.title}", own.text, own.question, *options, own.task, own.why)))


def check_own_lessons() -> None:
    """Before a server starts, say what is wrong with the teacher's lessons."""
    if os.environ.get(LESSONS_VARIABLE):
        from gtrank.report.classroom.lesson_review import ready_lessons

        ready_lessons()
