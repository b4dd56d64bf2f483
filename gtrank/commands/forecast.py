"""`gtrank forecast`."""

import json
from pathlib import Path
from typing import Any

import click

from gtrank.analysis.forecast.nearby import Option, usual
from gtrank.analysis.forecast.remedies import Comparison, compare, places
from gtrank.basics.errors import InputError, nearest, quoted, validated
from gtrank.commands.common import PATH, Between, progress_bar, visits_from, visits_options, write
from gtrank.files.forecast_file import Saved, write_forecast
from gtrank.model.forecast.rules import NO_REMEDY, Plan, Remedy, changed

_SHARE = Between(0, 1)
_LEVERS = {"credit": "answer_credit", "flatten": "flatten", "prominence": "prominence", "support": "support"}
_FLAGGED = "Your remedy"


def _remedies(entries: tuple[tuple[str, str], ...]) -> list[Remedy]:
    found: dict[str, Remedy] = {}
    for name, entry in entries:
        rule, _, text = entry.rpartition("=")
        lever, _, target = rule.partition(":")
        if lever not in _LEVERS or bool(target) != (lever in ("prominence", "support")):
            forms = "credit=0.5, flatten=0.2, prominence:NAME=1.5 or support:NAME=20000"
            raise InputError(f"--remedy takes a name and then {forms}, not {quoted(entry)}{nearest(lever, _LEVERS)}.")
        remedy = found.get(name) or changed(NO_REMEDY, name=name)
        found[name] = changed(remedy, **{_LEVERS[lever]: {target: text} if target else text})
    return list(found.values())


def _as_dict(comparison: Comparison, shown: int) -> dict[str, Any]:
    """The option `shown` at the top, as `gtrank.forecast` gives it, and then all of them."""

    def of(option: Option, place: int) -> dict[str, Any]:
        spread = option.spread
        ranges = {measure: list(usual(getattr(spread, measure))) for measure in ("at_risk", "closures", "readers")}
        nearby = ranges | {"chance_of_closing": spread.chances.tolist()}
        return {"name": option.name, "place": place} | option.forecast.to_dict() | {"nearby": nearby}

    options = list(map(of, comparison.options, places(comparison.spreads, comparison.plan.aim)))
    return comparison.options[shown].forecast.to_dict() | {"options": options}


@click.command()
@click.argument("file", type=PATH)
@click.option("--answer-share", type=_SHARE, help="The share of visits that stop at the platform's own answer.")
@click.option("--answer-fidelity", type=Between(0, 2), help="What an answer is worth, beside a visit.  [default: 1]")
@click.option("--answer-credit", type=_SHARE, help="The part of those visits that sources are paid for.")
@click.option("--prominence", type=(str, float), multiple=True, metavar="NAME NUMBER", help="An advantage from now on.")
@click.option("--flatten", type=_SHARE, help="More randomness in the ranking.")
@click.option("--support", type=(str, float), multiple=True, metavar="NAME MONEY", help="Paid while an outlet is open.")
@click.option("--margin", type=_SHARE, help="For a table without accounts.  [default: 0.1]")
@click.option("--theta", type=float, help="How readily readers swap outlets.  [default: 4]")
@click.option(
    "--remedy",
    type=(str, str),
    multiple=True,
    metavar="NAME RULE=VALUE",
    help="A remedy to compare: credit, flatten, prominence:NAME or support:NAME. Repeat a name for a mix.",
)
@click.option("--judge-by", "aim", type=click.Choice(["readers", "closures"]), help="[default: readers]")
@click.option("--uncertainty", type=Between(0.01, 0.5), help="How far off each cost may be.  [default: 0.05]")
@click.option("--seed", type=click.IntRange(0), help="For the nearby markets.  [default: 0]")
@visits_options
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.option("-o", "--output", type=PATH, help="The note (.html), its workbook (.xlsx) or a saved forecast (.json).")
def forecast(file: Path, as_json: bool, output: Path | None, **options: Any) -> None:
    """What AI answers or an advantage do to a table of today's visits, and what each remedy does about it.

    Credit, --flatten and support make one remedy. Prominence joins it when there are answers, and is otherwise the
    change. A saved forecast or workbook brings its change and remedies, and flags add to them.
    """
    from gtrank.report.forecast import note

    if output and output.suffix.lower() not in (".html", ".htm", ".xlsx", ".json"):
        raise InputError(f"The output {output} must end in .html, .xlsx or .json.")
    of_change = {key: options.pop(key) for key in ("answer_share", "answer_fidelity", "margin", "theta")}
    of_remedy = {key: options.pop(key) for key in ("answer_credit", "flatten")}
    of_plan = {key: value for key in ("aim", "uncertainty", "seed") if (value := options.pop(key)) is not None}
    prominence, support = (dict(options.pop(key)) for key in ("prominence", "support"))
    named = _remedies(options.pop("remedy"))
    opened = visits_from(file, **options)
    plan = opened.plan or Plan()
    change, flagged = changed(plan.change, **of_change), changed(NO_REMEDY, support=support, **of_remedy)
    if change.answer_share:
        flagged = changed(flagged, prominence=prominence)
    else:
        change = changed(change, prominence=prominence)
    named += [] if flagged.is_empty else [changed(flagged, name=_FLAGGED)]
    remedies = {remedy.name: remedy for remedy in (*plan.remedies, *named)}
    plan = validated(Plan, dict(plan) | of_plan | {"change": change, "remedies": tuple(remedies.values())})
    with progress_bar("Forecasting"):
        comparison = compare(opened.table, plan)

    def make() -> bytes | str:
        assert output
        if output.suffix.lower() == ".json":
            return write_forecast(Saved(table=opened.table, plan=plan))
        with progress_bar() as progress:
            findings = note.Findings.of(comparison, progress)
        return note.workbook(findings) if output.suffix.lower() == ".xlsx" else note.note(findings)

    if output:
        write(output, file, make, is_aside=as_json)
    if as_json:
        shown = 0 if flagged.is_empty else 1 + list(remedies).index(_FLAGGED)
        click.echo(json.dumps(_as_dict(comparison, shown), allow_nan=False))
    elif not output:
        click.echo(note.plain_text(comparison))
