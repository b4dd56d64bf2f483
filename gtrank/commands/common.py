"""What the market's commands share: options, reading a file, and writing one."""

import json
import math
import os
import shlex
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from gtrank.basics.errors import InputError, quoted
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import listed
from gtrank.commands.tactic_flags import TacticType, tactic_values
from gtrank.content.provenance import without_a_stale_title
from gtrank.files.markets.choices import NO_COLUMN, NO_DEMAND, Choices
from gtrank.files.markets.source import parse
from gtrank.files.opening import open_path
from gtrank.files.policy_view import PolicyView
from gtrank.files.ranker_file import add_rankers
from gtrank.files.saved_question import saved_question
from gtrank.files.text import cause
from gtrank.files.visits.keywords import USUAL_CURVE
from gtrank.files.visits.opening import OpenedVisits, choices_of, open_visits
from gtrank.model.edits import all_changed
from gtrank.model.faults import MOST_TOPICS
from gtrank.model.levers import ATTENTION_SHAPES
from gtrank.model.payoffs import REWARDS
from gtrank.model.rankers import RANKERS
from gtrank.model.scenario import Scenario
from gtrank.solvers.budget import Progress

Command = TypeVar("Command", bound=Callable[..., Any])
_DELAY, _REDRAW = 0.5, 0.1  # seconds
_OTHER_INPUTS = "gtrank.other_inputs"
PATH = click.Path(path_type=Path, readable=False)
files = click.argument("files", nargs=-1, required=True, type=PATH)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON a file.")


class Between(click.FloatRange):
    """A range that NaN is not in."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return self.fail(f"{value} is not a number.", param, ctx) if math.isnan(number) else number


class Weights(click.ParamType):
    name = "weights"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return [click.FLOAT.convert(weight, param, ctx) for weight in value.split(",")]


class _RankerName(click.Choice[str]):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        self.choices = tuple(RANKERS)  # --ranker-file has been read by now
        return super().convert(value, param, ctx)


def together(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several options as one decorator. Help lists them in this order."""

    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _add_rankers(context: click.Context, option: click.Parameter, path: Path | None) -> None:
    if path:
        context.meta[_OTHER_INPUTS] = [path]
        click.echo(f"Note: The rules in {isolated(path.name)} are {listed(add_rankers(path))}.", err=True)


ranker_file_option = click.option(
    "--ranker-file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    is_eager=True,
    expose_value=False,
    callback=_add_rankers,
    help="A Python file of your own rules, each a function rule(scores, randomness). It is run.",
)
_PATHS = {
    "reward": ("reward",),
    "attention": ("attention",),
    "answer_share": ("answer", "share"),
    "answer_fidelity": ("answer", "fidelity"),
    "answer_credit": ("answer", "credit"),
    "detection": ("detection",),
    "max_topics": ("documents", "max_topics"),
    "focus": ("documents", "focus"),
}
_SHARE = Between(0, 1)
# The rules, the tactics and the kind of page, which replace the file's own.
rule_options = together(
    click.option("--ranker", type=_RankerName(list(RANKERS)), help="In place of the file's ranker."),
    ranker_file_option,
    click.option("--reward", type=click.Choice(list(REWARDS)), help="In place of the file's."),
    click.option("--attention", type=Weights(), help="The weight of each position of the list, as 4,2,1."),
    click.option(
        "--boost", type=(str, Between(-1, 1)), multiple=True, metavar="NAME NUMBER", help="A publisher's boost."
    ),
    click.option("--answer-share", type=_SHARE, help="The share of readers who stop at the platform's answer."),
    click.option("--answer-fidelity", type=_SHARE, help="What the answer is worth, beside the best document."),
    click.option("--answer-credit", type=_SHARE, help="The part of the answer's readers that sources are paid for."),
    click.option(
        "--tactic",
        type=TacticType(),
        multiple=True,
        help="A way of making a page, in place of the file's: invest, cut-corners, game, none, "
        "or NAME=QUALITY,APPEAL,COST. May be repeated.",
    ),
    click.option("--detection", type=_SHARE, help="How much of a tactic's appeal the ranker sees through."),
    click.option("--max-topics", type=click.IntRange(1), help="The most topics on one page."),
    click.option("--focus", type=_SHARE, help="What each further topic multiplies a page's quality by."),
    click.option("--any-topics", is_flag=True, help="Let a page cover any number of topics, at a focus of 1."),
)
randomness_option = click.option("--randomness", type=_SHARE, help="In place of the file's randomness.")

_LINE = "a table's row or column, by name, number or letter. May be repeated."
_sheet_options = together(
    click.option("--sheet", metavar="NAME", help="The sheet, or the table on it, that holds the market."),
    click.option("--swap/--no-swap", default=None, help="Whether a table's rows are topics.  [default: decide]"),
)
_line_options = together(
    click.option("--keep", metavar="NAME", multiple=True, help=f"Use {_LINE}"),
    click.option("--drop", metavar="NAME", multiple=True, help=f"Leave out {_LINE}"),
)
# The choices for reading a table.
table_options = together(
    _sheet_options,
    click.option("--scale", type=Between(1), metavar="NUMBER", help="What a table's qualities are out of."),
    click.option("--demand", metavar="NAME", help=f"A table's row of demand, or {NO_DEMAND} for equal demand."),
    _line_options,
    click.option("--names/--no-names", default=None, help="Whether a table has a column of names."),
    click.option("--empty-as-zero", is_flag=True, help="Read a table's empty cells as 0."),
    click.option("--percent-costs", is_flag=True, help="Read a table's cost of 2 as 2%."),
)
_COLUMNS = {
    "revenue": "the money that rises and falls with visits",
    "costs": "all costs",
    "other-income": "the money that does not depend on visits",
    "advantage": "how the platform favours each outlet today",
    "group": "each outlet's group",
    "topics": "each row's topic, in long form or a keyword export",
}
# The choices for reading a table of visits.
visits_options = together(
    _sheet_options,
    _line_options,
    *(
        click.option(f"--{flag}", metavar="COLUMN", help=f"The column of {content}, or {NO_COLUMN}.")
        for flag, content in _COLUMNS.items()
    ),
    click.option("--currency", metavar="SIGN", help="The sign or code to write money with. Nothing is converted."),
    click.option(
        "--curve",
        type=click.Choice(list(ATTENTION_SHAPES)),
        help=f"How attention falls with a keyword export's positions.  [default: {USUAL_CURVE}]",
    ),
)


def _flag(choice: str, option: object) -> str:
    choice = choice.replace("_", "-")
    if isinstance(option, bool):
        return f"--{choice}" if option else f"--no-{choice}"
    # Double quotes work in every shell, Windows's too, but they do not disarm every character.
    text = str(option)
    plain = text.replace(" ", "").replace(":", "").isalnum()
    return f'--{choice} "{text}"' if plain and " " in text else f"--{choice} {shlex.quote(text)}"


def scenario_from(path: Path, ranker: str | None, randomness: float | None = None, **options: Any) -> Scenario:
    values: dict[Any, object] = {
        place: value for key, place in _PATHS.items() if (value := options.pop(key)) is not None
    }
    if options.pop("any_topics"):
        if values.keys() & {_PATHS["max_topics"], _PATHS["focus"]}:
            raise InputError("--any-topics sets --max-topics and --focus; leave those out.")
        values |= {_PATHS["max_topics"]: MOST_TOPICS, _PATHS["focus"]: 1}
    boosts, tactics = options.pop("boost"), options.pop("tactic")
    with progress_bar("Reading"):
        opened = open_path(path, Choices(**options), _flag)
    scenario = opened.scenario.with_ranker(ranker, randomness)
    for name, boost in boosts:
        if name not in scenario.publisher_names:
            raise InputError(f"--boost names {quoted(name)}, who is not a publisher in {isolated(path.name)}.")
        values["publishers", scenario.publisher_names.index(name), "boost"] = boost
    given, limited = tactic_values(scenario, tactics)
    scenario, notices = all_changed(scenario, given | values), [*opened.notices, *limited]
    if randomness and not RANKERS[scenario.ranker.name].uses_randomness:
        notices.append(f"The ranker {scenario.ranker.name} ignores --randomness; add --ranker softmax, for one.")
    has_appeal = any(way.appeal for publisher in scenario.publishers for way in scenario.ways(publisher))
    if values.get(_PATHS["detection"]) and not has_appeal:
        notices.append(
            "No publisher has a tactic with appeal, so --detection does nothing; add --tactic game, for one."
        )
    _tell(notices)
    return scenario


def visits_from(path: Path, **options: Any) -> OpenedVisits:
    """`options` are those of `visits_options`."""
    with progress_bar("Reading"):
        opened = open_visits(path, choices_of(**options), _flag)
    _tell(opened.notices)
    return opened


def _tell(notices: Iterable[str]) -> None:
    for notice in notices:
        click.echo(f"Note: {notice}", err=True)


@contextmanager
def progress_bar(doing: str = "") -> Iterator[Progress]:
    """On a terminal, for work that takes over half a second. Its clock runs even while nothing is reported.

    Work that cannot tell how far it is says what it is `doing`, in place of the bar.
    """
    from tqdm import tqdm

    share, finished = 0.0, threading.Event()

    def report(done: float) -> None:
        nonlocal share
        share = max(share, done)

    def draw() -> None:
        while not finished.wait(_REDRAW):
            bar.update(int(100 * share) - bar.n)

    look = "{desc} {elapsed}" if doing else "{l_bar}{bar}| {elapsed}"
    with tqdm(desc=doing, total=100, delay=_DELAY, miniters=0, disable=None, leave=False, bar_format=look) as bar:
        drawing = threading.Thread(target=draw, daemon=True)
        drawing.start()
        try:
            yield report
        finally:
            finished.set()
            drawing.join()


def for_each(paths: tuple[Path, ...], report: Callable[[Path], str | dict[str, Any]]) -> None:
    """Print each file's report. A bad file gets its sentence, the others still run, and the exit status is 1."""
    failed = False
    for index, path in enumerate(paths):
        try:
            result = report(path)
        except InputError as error:
            named = f"{isolated(str(path))}: " if len(paths) > 1 and path.name not in str(error) else ""
            click.echo(f"Error: {named}{error}", err=True)
            failed = True
        else:
            click.echo(
                ("\n" if index else "") + result if isinstance(result, str) else json.dumps(result, allow_nan=False)
            )
    if failed:
        raise SystemExit(1)


def check_output(path: Path, source: Path) -> None:
    for given in (source, *click.get_current_context().meta.get(_OTHER_INPUTS, ())):
        if os.path.exists(path) and path.samefile(given):
            raise InputError(f"{path} is the input file {isolated(given.name)}; choose another name for the output.")


def write(path: Path, source: Path, make: Callable[[], bytes | str], is_aside: bool = False) -> None:
    """`is_aside` keeps the message off stdout, where a result goes."""
    check_output(path, source)
    content = make()
    try:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {cause(error)}.") from None
    click.echo(f"Wrote {path}", err=is_aside)


def market_and_settings(path: Path, **options: Any) -> tuple[Scenario, PolicyView]:
    """As `scenario_from`, with the policy settings: the file's own, or else the defaults, which ask no question."""
    scenario = scenario_from(path, **options)
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        return scenario, PolicyView()
    saved, notices = saved_question(parse(path.read_bytes(), path.name), scenario)
    _tell(notices)
    return without_a_stale_title(scenario), saved or PolicyView()
