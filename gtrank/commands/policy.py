"""`gtrank brief` and `gtrank study`: two sets of rules on one market."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import click

from gtrank.analysis.policy import study as studies
from gtrank.analysis.policy.added_tactics import with_gaming
from gtrank.analysis.policy.allowance import allowance
from gtrank.analysis.policy.assessment import assemble
from gtrank.analysis.policy.assumptions import variants
from gtrank.analysis.policy.axes import axes
from gtrank.analysis.policy.before import Before
from gtrank.analysis.policy.questions import QUESTIONS, QuestionKey, most_boosted, raised_by
from gtrank.basics.errors import InputError, quoted, validated
from gtrank.commands.common import (
    PATH,
    Between,
    Weights,
    as_json,
    check_output,
    files,
    for_each,
    market_and_settings,
    progress_bar,
    randomness_option,
    rule_options,
    table_options,
    together,
    write,
)
from gtrank.files.links import LOCAL_ADDRESS
from gtrank.files.policy_view import PolicyView
from gtrank.location import ADDRESS_VARIABLE
from gtrank.model.edits import all_changed
from gtrank.model.levers import boost
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import part_of

_RULES: dict[str, tuple[tuple[str, ...], click.ParamType]] = {
    "ranker": (("ranker", "name"), click.STRING),
    "randomness": (("ranker", "randomness"), click.FLOAT),
    "reward": (("reward",), click.STRING),
    "attention": (("attention",), Weights()),
    **{f"answer-{part}": (("answer", part), click.FLOAT) for part in ("share", "fidelity", "credit")},
    "detection": (("detection",), click.FLOAT),
}
_PATIENCE = 10  # seconds, for a scheduler to answer
_TABLES: dict[str, Callable[[Any], bytes | str]] = {
    ".csv": lambda rows: rows.to_csv(index=False, lineterminator="\n"),
    ".parquet": lambda rows: rows.to_parquet(index=False),
}
_BOOST = "boost:"
_NUMBER: click.ParamType = click.FLOAT
_LEVERS = {name: name.removeprefix("answer-") for name in _RULES} | {"attention": "positions"}
_NAMES = f"{', '.join(_RULES)} or {_BOOST}NAME"
_COMPARISON = ("question", "favour", "before", "uncertainty", "seed")
_comparison_options = together(
    table_options,
    rule_options,
    randomness_option,
    click.option(
        "--question",
        type=click.Choice(list(QUESTIONS)),
        help="Whose lever is off in Before.  [default: that of the first lever that is on]",
    ),
    click.option("--favour", metavar="NAME", help="The publisher that a question of boosts is about."),
    click.option("--before", metavar="RULE=VALUE", multiple=True, help=f"A rule of Before: {_NAMES}."),
    click.option(
        "--uncertainty",
        type=Between(0.01, 0.5),
        help=f"How far off each input may be, as a share of itself.  [default: {studies.UNCERTAINTY}]",
    ),
    click.option("--seed", type=click.IntRange(0, 9999), help="For the other markets.  [default: 0]"),
)


def _publisher(scenario: Scenario, name: str, flag: str) -> int:
    if name not in scenario.publisher_names:
        raise InputError(f"{flag} names {quoted(name)}, who is not a publisher in this market.")
    return scenario.publisher_names.index(name)


def _known(rule: str, flag: str) -> str:
    if rule not in _RULES:
        raise InputError(f"{flag} takes {_NAMES}, not {quoted(rule)}.")
    return rule


def _lever(scenario: Scenario, rule: str, flag: str) -> str:
    if rule.startswith(_BOOST):
        return boost(_publisher(scenario, rule.removeprefix(_BOOST), flag)).key
    return _LEVERS[_known(rule, flag)]


def _with_rules(scenario: Scenario, entries: tuple[str, ...]) -> Scenario:
    values: dict[Any, object] = {}
    for entry in entries:
        rule, is_pair, text = entry.rpartition("=")
        if not is_pair:
            raise InputError(f"--before takes RULE=VALUE, such as answer-credit=0, not {quoted(entry)}.")
        is_boost = rule.startswith(_BOOST)
        who = _publisher(scenario, rule.removeprefix(_BOOST), "--before") if is_boost else 0
        path, kind = (boost(who).path, _NUMBER) if is_boost else _RULES[_known(rule, "--before")]
        try:
            values[path] = kind(text)
        except click.BadParameter:
            raise InputError(f"--before needs a number for {quoted(rule)}, not {quoted(text)}.") from None
    return all_changed(scenario, values)


def _asked(
    given: Scenario,
    saved: PolicyView,
    question: QuestionKey | None,
    favour: str | None,
    before: tuple[str, ...],
    **fields: object,
) -> tuple[Scenario, PolicyView]:
    """After, and the `saved` settings under the flags. With `before`, the sides differ only in the rules that it names.

    A field of None was not given.
    """
    from gtrank.report.market.inputs import tactic_effects
    from gtrank.report.policy.policy_text import sides

    old = _with_rules(given, before) if before else None
    if question is None:
        raised = QUESTIONS[raised_by(given, old)]
        question = saved.question if saved.question and (not old or raised.lever == saved.asked.lever) else raised.key
    if saved.question and QUESTIONS[question].lever != saved.asked.lever:
        saved = saved.asking(question)
    if QUESTIONS[question].lever == "detection" and (gamed := with_gaming(given)) != given:
        given, old, added = gamed, old and with_gaming(old), gamed.tactics[-1]
        click.echo(
            f"Note: Nobody can game the ranker, so the market gets “{added.name}” ({tactic_effects(added)}).", err=True
        )
    if favour is not None:
        fields["favoured"] = _publisher(given, favour, "--favour")
    elif old or saved.favoured is None:
        fields["favoured"] = most_boosted(given, old)
    flagged = {field: value for field, value in fields.items() if value is not None}
    view = validated(PolicyView, dict(saved) | flagged | {"question": question})
    view = view.holding(old, given) if old else view
    if not view.is_vacuous(given):
        return given, view
    if old or view.before != Before():
        raise InputError("Before and After have the same rules; give --before a value that differs.")
    after = view.asked.trial(given, view.inquiry(given).favoured)
    old_rule, new_rule = sides(view.inquiry(after).before, after)
    click.echo(f"Note: The market has {old_rule} already, so {new_rule} is set against that.", err=True)
    return after, view


@contextmanager
def _workers(jobs: int | None, scheduler: str | None) -> Iterator[Executor]:
    if scheduler is None:
        # Each process has one core to itself; more threads for linear algebra would only fight over them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        with ProcessPoolExecutor(jobs, mp_context=get_context("spawn")) as pool:
            yield pool
        return
    try:
        from distributed import Client

        client = Client(scheduler, timeout=_PATIENCE, set_as_default=False)
    except ImportError:
        raise InputError(
            '--scheduler needs Dask; install gtrank with its extra, as in pip install ".[dask]".'
        ) from None
    except (OSError, ValueError):
        raise InputError(
            f"No Dask scheduler answers at {quoted(scheduler)}; give its address as tcp://HOST:PORT."
        ) from None
    with client:
        if not client.nthreads():
            click.echo("Note: The scheduler has no workers yet, so the study waits for one.", err=True)
        yield client.get_executor()


@click.command()
@click.argument("file", type=PATH)
@click.option(
    "-o", "--output", type=PATH, default="brief.html", show_default=True, help="End it in .xlsx for the workbook."
)
@_comparison_options
@click.option("--axis", metavar="RULE", help="What the curve runs along.  [default: the question's lever]")
@click.option("--move", metavar="RULE", multiple=True, help="A rule that the design may move. May be repeated.")
@click.option("--min-consistency", type=Between(0, 1), help="A minimum for the advice.")
@click.option("--min-robustness", type=Between(0, 1), help="A minimum for the advice.")
@click.option("--min-fairness", type=Between(0, 1), help="A minimum for the advice.")
@click.option("--may-close-more", is_flag=True, default=None, help="The advice may close more publishers than After.")
@click.option(
    "--address", envvar=ADDRESS_VARIABLE, default=LOCAL_ADDRESS, help="The dashboard that the share link opens."
)
def brief(file: Path, output: Path, axis: str | None, move: tuple[str, ...], address: str, **options: Any) -> None:
    """Write a policy brief that sets the file's rules, After, against Before.

    A workbook that this command wrote brings its question, Before and settings, unless flags replace them.
    """
    from gtrank.report.policy.brief import brief as page
    from gtrank.report.policy.results_workbook import workbook

    if output.suffix.lower() not in (".html", ".htm", ".xlsx"):
        raise InputError(f"The output {output} must end in .html, or in .xlsx for the workbook.")
    if not address.startswith(("http://", "https://")):
        raise InputError("The --address must begin with http:// or https://.")
    fields = {key: options.pop(key) for key in (*_COMPARISON, "may_close_more")}
    fields |= {minimum: options.pop(f"min_{minimum}") for minimum in ("consistency", "robustness", "fairness")}
    given, saved = market_and_settings(file, **options)
    moved = tuple(dict.fromkeys(_lever(given, rule, "--move") for rule in move))
    after, view = _asked(
        given, saved, axis=_lever(given, axis, "--axis") if axis else None, moved=moved or None, **fields
    )

    if "detection" in (axis, *move) and "detection" not in axes(after):
        raise InputError("This market has no gaming to detect; add --tactic game, or --question detection.")

    def make() -> bytes | str:
        with progress_bar() as progress:
            assessment = assemble(view.inquiry(after), progress=progress)
        with progress_bar("Writing"):
            return workbook(assessment) if output.suffix.lower() == ".xlsx" else page(assessment, view, address)

    write(output, file, make)


@click.command()
@files
@_comparison_options
@click.option(
    "--markets",
    type=click.IntRange(1, studies.MOST_MARKETS),
    help="Of each kind.  [default: 2000, or 200, 40 or 16 for a larger market]",
)
@click.option("--jobs", type=click.IntRange(1, 61), help="Processes to use.  [default: one a core]")
@click.option("--scheduler", metavar="ADDRESS", help="A Dask scheduler to do the work, in place of this computer.")
@click.option("-o", "--output", type=PATH, help="Write a row for each market, as .csv or .parquet.")
@as_json
def study(
    files: tuple[Path, ...],
    markets: int | None,
    jobs: int | None,
    scheduler: str | None,
    output: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Compare After with Before on many nearby markets, many unrelated ones, and under other assumptions."""
    from gtrank.report.plain_text import study_text

    if output and (output.suffix.lower() not in _TABLES or len(files) > 1):
        raise InputError(f"The output {output} must end in .csv or .parquet, and holds the rows of one file.")
    if output:
        check_output(output, files[0])
    if jobs and scheduler:
        raise InputError("--jobs is for this computer; leave it out with --scheduler.")
    fields = {key: options.pop(key) for key in _COMPARISON}

    def report(path: Path) -> str | dict[str, Any]:
        after, view = _asked(*market_and_settings(path, **options), **fields)
        before = view.inquiry(after).before
        plan = studies.StudyPlan(after, before, markets or allowance(before).batch_markets, view.uncertainty, view.seed)
        with _workers(jobs, scheduler) as executor, progress_bar() as progress:
            found = studies.study(plan, part_of(progress, 0, 0.9), executor)
            others = variants(before, after, part_of(progress, 0.9, 0.1))
        if output:
            write(output, path, lambda: _TABLES[output.suffix.lower()](found.rows()), is_aside=True)
        if as_json:
            return found.to_dict() | {"assumptions": [variant.to_dict() for variant in others]}
        return study_text(found, others, path.name)

    for_each(files, report)
