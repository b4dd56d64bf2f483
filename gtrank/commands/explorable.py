"""`gtrank explorable`."""

from pathlib import Path
from typing import Any

import click

from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.wording import counted, listed
from gtrank.commands.common import (
    PATH,
    progress_bar,
    randomness_option,
    rule_options,
    scenario_from,
    table_options,
    visits_from,
    write,
)
from gtrank.files.text import cause
from gtrank.model.forecast.rules import Plan


@click.command()
@click.argument("file", type=PATH, required=False)
@click.option("-o", "--output", type=PATH, required=True, help="The page (.html), or the folder for --lessons.")
@click.option(
    "--lessons", "is_site", is_flag=True, help="Write all lessons and an index. FILE is a folder of your own."
)
@click.option("--view", default="market", show_default=True, metavar="VIEW", help="One of those above.")
@click.option("--slider", "sliders", multiple=True, metavar="NAME", help="One or two.  [default: randomness]")
@click.option("--rankers", "has_rankers", is_flag=True, help="Offer a choice of ranker.")
@click.option("--steps", type=click.IntRange(1, 200), help="The most on a slider.  [default: 100, or 20 for two]")
@table_options
@rule_options
@randomness_option
def explorable(
    file: Path | None,
    output: Path,
    is_site: bool,
    view: str,
    sliders: tuple[str, ...],
    has_rankers: bool,
    steps: int | None,
    **options: Any,
) -> None:
    """Write a view as one interactive HTML file, which needs no server and makes no request.

    A market's views are market, equilibria, moves, mixed, mistakes, dynamics, robustness, exposure, checks, potential
    and attention. Its sliders are randomness, detection, share, fidelity, credit, focus, demand:TOPIC,
    quality:PUBLISHER:TOPIC, relevance:PUBLISHER:ITEM:TOPIC, cost:PUBLISHER, boost:PUBLISHER, tactic:TACTIC:quality and
    tactic:TACTIC:appeal. A saved forecast has the views change and remedies. A lesson (.toml) is written whole.
    """
    from gtrank.report.explorable import forecast, market, views

    not_for_lessons = "view", "sliders", "has_rankers", *options
    if is_site:
        _refuse_flags("lessons", *not_for_lessons)
        _write_site(file, output, steps)
        return
    if file is None:
        raise InputError("Name a market, a forecast or a lesson, or ask for all lessons with --lessons.")
    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The output {output} must end in .html.")
    if file.suffix.lower() == ".toml":
        _refuse_flags("a lesson", *not_for_lessons)
        write(output, file, lambda: _lesson(file, steps))
        return
    if view not in (known := [*views.VIEWS, *forecast.LAYOUTS]):
        raise InputError(f"The view {quoted(view)} is not one of {listed(known, len(known))}{nearest(view, known)}.")

    def of_market() -> str:
        shown = market.Shown.plain(view, scenario_from(file, **options))
        with progress_bar() as progress:
            return market.page(shown, sliders, has_rankers, steps, progress)

    def of_forecast() -> str:
        _refuse_flags("a forecast", "has_rankers", *options)
        opened = visits_from(file)
        with progress_bar() as progress:
            return forecast.page(forecast.Shown(view, opened.table, opened.plan or Plan()), sliders, steps, progress)

    write(output, file, of_market if view in views.VIEWS else of_forecast)
    click.echo("Note: It holds the names and numbers of your file, so anyone who has it can read them.", err=True)


def _lesson(file: Path, steps: int | None) -> str:
    from gtrank.content.lesson_files import read_lesson
    from gtrank.report.classroom.lesson_review import review
    from gtrank.report.explorable import lessons

    lesson = read_lesson(file)
    for note in review(lesson):
        click.echo(f"Note: {note}", err=True)
    with progress_bar() as progress:
        return lessons.page(lesson, steps, progress)


def _write_site(own: Path | None, folder: Path, steps: int | None) -> None:
    """Nothing is written unless all can be made, and no file is replaced but those of an earlier site."""
    from gtrank.report.classroom.lesson_review import ready_lessons
    from gtrank.report.explorable import lessons

    if own and not own.is_dir():
        raise InputError(f"{own} is not a folder of lessons; for one lesson, leave out --lessons.")
    if folder.suffix.lower() in (".html", ".htm") or folder.is_file():
        raise InputError(f"With --lessons the output is a folder, such as site, and not {folder}.")
    found = ready_lessons(own)
    try:
        for path in (folder / name for name in (lessons.INDEX, *map(lessons.file_name, found))):
            if path.exists() and lessons.SIGN.encode() not in path.read_bytes():
                raise InputError(f"{path} is not one of gtrank's lessons; move it, or choose another folder.")
        with progress_bar() as progress:
            files = lessons.site(found, steps, progress)
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
    except OSError as error:
        raise InputError(f"{folder} cannot be written: {cause(error)}.") from None
    click.echo(f"Wrote {counted(len(found), 'lesson')} and {folder / lessons.INDEX}")


def _refuse_flags(subject: str, *names: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) == click.core.ParameterSource.COMMANDLINE:
            raise InputError(f"{option.opts[-1]} does not apply to {subject}.")
