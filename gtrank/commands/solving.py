"""`gtrank solve`, `gtrank sweep` and `gtrank study`."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import click

import gtrank
from gtrank.analysis.market.solution import EFFORT, MOST_EFFORT
from gtrank.analysis.policy import study as studies
from gtrank.analysis.policy.assessment import proposal
from gtrank.commands.common import (
    PATH,
    Between,
    as_json,
    for_each,
    randomness_option,
    rule_options,
    scenario_from,
    table_options,
)
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Ranking

files = click.argument("files", nargs=-1, required=True, type=PATH)
_EFFORTS = Between(0, MOST_EFFORT, min_open=True)
uncertainty_option = click.option(
    "--uncertainty",
    type=Between(0.01, 0.5),
    default=studies.UNCERTAINTY,
    show_default=True,
    help="How far off each input may be, as a share of itself.",
)
seed_option = click.option("--seed", type=click.IntRange(0, 9999), default=0, show_default=True)


@click.command()
@files
@table_options
@rule_options
@randomness_option
@click.option("--effort", type=_EFFORTS, default=EFFORT, show_default=True, help="Work allowed; 1 is about a second.")
@as_json
def solve(files: tuple[Path, ...], effort: float, as_json: bool, **rules: Any) -> None:
    """Find the equilibria of scenario files or tables."""

    def report(path: Path) -> str | dict[str, Any]:
        solution = gtrank.solve(scenario_from(path, **rules), effort=effort)
        if as_json:
            return solution.to_dict()
        from gtrank.report.plain_text import solution_text

        return solution_text(solution, path.name)

    for_each(files, report)


@click.command()
@files
@table_options
@rule_options
@click.option("--step", type=Between(0.0001, 1), default=0.01, show_default=True, help="Between levels of randomness.")
@click.option("--effort", type=_EFFORTS, default=1.0, show_default=True, help="Work allowed for each level.")
@as_json
def sweep(files: tuple[Path, ...], step: float, effort: float, as_json: bool, **rules: Any) -> None:
    """Solve at every level of randomness from 0 to 1."""
    from gtrank.report.plain_text import sweep_text

    levels = sorted({*(round(index * step, 10) for index in range(int(1 / step + 1e-9) + 1)), 1.0})

    def report(path: Path) -> str | dict[str, Any]:
        scenario = scenario_from(path, **rules)
        if not RANKERS[scenario.ranker.name].is_dial:
            click.echo(f"Note: The ranker {scenario.ranker.name} ignores randomness; try --ranker softmax.", err=True)
        curve = gtrank.sweep(scenario, levels, effort=effort, mixed=True)
        return curve.to_dict() if as_json else sweep_text(curve, path.name)

    for_each(files, report)


@click.command()
@files
@table_options
@rule_options
@randomness_option
@click.option(
    "--markets", type=click.IntRange(1, studies.MOST_MARKETS), default=2000, show_default=True, help="Of each kind."
)
@uncertainty_option
@seed_option
@click.option("--jobs", type=click.IntRange(1, 61), help="Processes to use.  [default: one a core]")
@as_json
def study(
    files: tuple[Path, ...], markets: int, uncertainty: float, seed: int, jobs: int | None, as_json: bool, **rules: Any
) -> None:
    """Compare a ranker with the PRP on many nearby markets and many unrelated ones."""
    from gtrank.report.drawing.words import setting
    from gtrank.report.plain_text import study_text

    def report(path: Path) -> str | dict[str, Any]:
        given = scenario_from(path, **rules)
        scenario = given.under(proposal(given, None))
        if scenario != given:
            click.echo(f"Note: The ranker is the PRP itself, so {setting(scenario.ranker)} is studied.", err=True)
        # Each process has one core to itself; more threads for linear algebra would only fight over them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        with (
            ProcessPoolExecutor(jobs, mp_context=get_context("spawn")) as pool,
            click.progressbar(length=100, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar,
        ):
            plan = studies.Plan(scenario, Ranking(), markets, uncertainty, seed)
            found = studies.study(plan, lambda done: bar.update(int(100 * done) - bar.pos), pool.map)
        return found.to_dict() if as_json else study_text(found, path.name)

    for_each(files, report)
