"""`gtrank solve` and `gtrank sweep`."""

from pathlib import Path
from typing import Any

import click

import gtrank
from gtrank.analysis.market.mistakes import LEAST_NOISE, MOST_NOISE
from gtrank.commands.common import (
    Between,
    as_json,
    files,
    for_each,
    progress_bar,
    randomness_option,
    rule_options,
    scenario_from,
    table_options,
)
from gtrank.model.rankers import RANKERS
from gtrank.solvers.budget import EFFORT, MOST_EFFORT
from gtrank.solvers.size import is_huge, is_quick

_LEAST_EFFORT = 0.05
_STEP, _HUGE_STEP = 0.01, 0.1
_EFFORTS = Between(0, MOST_EFFORT, min_open=True)


@click.command()
@files
@table_options
@rule_options
@randomness_option
@click.option("--effort", type=_EFFORTS, default=EFFORT, show_default=True, help="Work allowed; 1 is about a second.")
@click.option(
    "--noise",
    type=Between(LEAST_NOISE, MOST_NOISE),
    help="Give the logit equilibrium of publishers who err this much, as a share of all traffic, such as 0.02.",
)
@as_json
def solve(files: tuple[Path, ...], effort: float, noise: float | None, as_json: bool, **rules: Any) -> None:
    """Find the equilibria of scenario files or tables."""

    def report(path: Path) -> str | dict[str, Any]:
        scenario = scenario_from(path, **rules)
        with progress_bar() as progress:
            work: dict[str, Any] = {"effort": effort, "progress": progress}
            found = gtrank.logit(scenario, noise, **work) if noise else gtrank.solve(scenario, **work)
        if as_json:
            return found.to_dict()
        from gtrank.report.plain_text import logit_text, solution_text

        return logit_text(found, path.name) if isinstance(found, gtrank.Logit) else solution_text(found, path.name)

    for_each(files, report)


@click.command()
@files
@table_options
@rule_options
@click.option(
    "--step", type=Between(0.0001, 1), help="Between levels of randomness.  [default: 0.01; in a huge market 0.1]"
)
@click.option(
    "--effort",
    type=_EFFORTS,
    help=f"Work allowed for each level.  [default: 1; in a large market they share {EFFORT:g}]",
)
@as_json
def sweep(files: tuple[Path, ...], step: float | None, effort: float | None, as_json: bool, **rules: Any) -> None:
    """Solve at every level of randomness from 0 to 1."""
    from gtrank.report.plain_text import sweep_text

    def report(path: Path) -> str | dict[str, Any]:
        scenario = scenario_from(path, **rules)
        if not RANKERS[scenario.ranker.name].uses_randomness:
            click.echo(f"Note: The ranker {scenario.ranker.name} ignores randomness; try --ranker softmax.", err=True)
        gap = step or _STEP
        if not step and RANKERS[scenario.ranker.name].uses_randomness and is_huge(scenario):
            gap = _HUGE_STEP
            click.echo(f"Note: In a market this large the levels lie {gap:g} apart; --step makes them finer.", err=True)
        levels = sorted({*(round(index * gap, 10) for index in range(int(1 / gap + 1e-9) + 1)), 1.0})
        each = effort or (1.0 if is_quick(scenario) else min(max(EFFORT / len(levels), _LEAST_EFFORT), 1.0))
        with progress_bar() as progress:
            curve = gtrank.sweep(scenario, levels, effort=each, progress=progress, mixed=True)
        if not all(point.complete for point in curve.points):
            click.echo(f"Note: At some levels the search stopped early; raise --effort from {each:.2g}.", err=True)
        return curve.to_dict() if as_json else sweep_text(curve, path.name)

    for_each(files, report)
