"""`gtrank explorable`."""

from pathlib import Path
from typing import Any

import click

from gtrank.basics.errors import InputError, nearest, quoted
from gtrank.basics.wording import listed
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
from gtrank.model.forecast.rules import Plan


@click.command()
@click.argument("file", type=PATH)
@click.option("-o", "--output", type=PATH, required=True, help="The page (.html).")
@click.option("--view", default="market", show_default=True, metavar="VIEW", help="One of those above.")
@click.option("--slider", "sliders", multiple=True, metavar="NAME", help="One or two.  [default: randomness]")
@click.option("--rankers", "has_rankers", is_flag=True, help="Offer a choice of ranker.")
@click.option("--steps", type=click.IntRange(1, 200), help="The most on a slider.  [default: 100, or 20 for two]")
@table_options
@rule_options
@randomness_option
def explorable(
    file: Path, output: Path, view: str, sliders: tuple[str, ...], has_rankers: bool, steps: int | None, **options: Any
) -> None:
    """Write a view as one interactive HTML file, which needs no server and makes no request.

    A market's views are market, equilibria, moves, mixed, mistakes, dynamics, robustness, exposure, checks, potential
    and attention. Its sliders are randomness, detection, share, fidelity, credit, focus, demand:TOPIC,
    quality:PUBLISHER:TOPIC, cost:PUBLISHER and boost:PUBLISHER. A saved forecast has the views change and remedies.
    """
    from gtrank.report.explorable import forecast, market, views

    if output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The output {output} must end in .html.")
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


def _refuse_flags(subject: str, *names: str) -> None:
    context = click.get_current_context()
    for option in context.command.params:
        if option.name in names and context.get_parameter_source(option.name) == click.core.ParameterSource.COMMANDLINE:
            raise InputError(f"{option.opts[-1]} does not apply to {subject}.")
