"""`gtrank contest`: analyse a ranking competition."""

import json
from pathlib import Path

import click

from gtrank.commands.common import PATH, progress_bar


@click.command()
@click.argument("folder", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON, with intervals for every round.")
def contest(folder: Path, as_json: bool) -> None:
    """Measure how rankings and texts changed in a writing competition.

    FOLDER holds a .trectext file and, if there are any, its .position file and queries.txt, in subfolders or not.
    A CSV or xlsx file with the columns query, round, author, text and position works too.
    """
    from gtrank.labs.contest import analyse, load_competition
    from gtrank.labs.contest.report.sentences import report

    with progress_bar("Reading"):
        competition = load_competition(folder)
    with progress_bar() as progress:
        analysis = analyse(competition, progress)
    click.echo(json.dumps(analysis.to_dict()) if as_json else report(analysis))
