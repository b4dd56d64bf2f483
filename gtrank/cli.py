"""The `gtrank` command."""

import io
import sys
from typing import Any

import click

from gtrank.basics.errors import InputError
from gtrank.basics.version import __version__
from gtrank.commands.contest import contest
from gtrank.commands.explorable import explorable
from gtrank.commands.forecast import forecast
from gtrank.commands.policy import brief, study
from gtrank.commands.rooms import rooms
from gtrank.commands.serving import serve
from gtrank.commands.solving import solve, sweep
from gtrank.commands.writing import export, lesson


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        """Output to a file or a pipe is UTF-8 on every system. A terminal keeps its encoding, and escapes the rest."""
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="backslashreplace")
        return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        """Bad input of any kind ends in one sentence on stderr."""
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None
        except click.BadParameter as error:
            raise click.UsageError(error.format_message()) from None


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gtrank")
@click.pass_context
def main(context: click.Context) -> None:
    """What a ranking rule does once publishers respond to it. With no command, starts the dashboard."""
    if context.invoked_subcommand is None:
        context.invoke(serve)


for command in (serve, solve, sweep, study, brief, forecast, explorable, export, lesson, contest, rooms):
    main.add_command(command)
