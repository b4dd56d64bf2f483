"""`gtrank rooms`: get at the rooms of a data folder without a host's key, whether or not a server is running."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from gtrank.basics.errors import InputError
from gtrank.basics.user_text import isolated
from gtrank.basics.wording import counted
from gtrank.commands.common import write
from gtrank.files.text import cause

if TYPE_CHECKING:
    from gtrank.rooms.records import Room
    from gtrank.rooms.store import Store

_FOLDER = click.Path(file_okay=False, path_type=Path)
_DATA = "gtrank.data"


def _remember_data(context: click.Context, option: click.Parameter, folder: Path | None) -> None:
    if folder:
        context.meta[_DATA] = folder


# It may stand before or after the subcommand.
_data_option = click.option(
    "--data",
    type=_FOLDER,
    expose_value=False,
    callback=_remember_data,
    help="Where live rooms are kept.  [default: your data folder]",
)


@contextmanager
def _opened() -> Iterator["Store"]:
    from gtrank.rooms import store

    folder = click.get_current_context().meta.get(_DATA) or store.data_folder()
    if not store.has_database(folder):
        raise InputError(
            f"There are no rooms in {folder}; if the server was given another folder, name it with --data."
        )
    opened = store.Store(folder)
    with closing(opened.database):
        yield opened


def _warn_of_damage(room: "Room") -> None:
    from gtrank.rooms.report import damage

    if notice := damage.notice(room):
        click.echo(f"Note on {room.code}: {notice}", err=True)


def _students(store: "Store", room: "Room") -> int:
    return sum(not (player.robot or player.removed) for player in store.players(room).values())


@click.group(invoke_without_command=True)
@_data_option
@click.pass_context
def rooms(context: click.Context) -> None:
    """List, export, delete or back up live rooms, or replace a lost key. A server may be running."""
    if context.invoked_subcommand is None:
        context.invoke(list_rooms)


@rooms.command("list")
@_data_option
def list_rooms() -> None:
    """List the rooms, the oldest first. This is the default."""
    from gtrank.content.provenance import heading

    line = "{:8}{:18}{:>8}{:>8}  {}".format
    with _opened() as store:
        codes = store.codes()
        click.echo(f"{counted(len(codes), 'room')} in {store.database.path.parent}")
        if codes:
            click.echo(line("Code", "Opened (UTC)", "Students", "Rounds", "Market"))
        for code in codes:
            try:
                room = store.room(code)
                students = _students(store, room)
            except InputError as error:
                click.echo(f"Note on {code}: {error}", err=True)
                continue
            market = isolated(heading(room.scenario)) + (" (rehearsal)" if room.is_rehearsal else "")
            opened = f"{datetime.fromtimestamp(room.created, UTC):%Y-%m-%d %H:%M}"
            click.echo(line(code, opened, students, len(room.rounds), market))
            _warn_of_damage(room)


@rooms.command()
@click.argument("code")
@click.option("-o", "--output", type=_FOLDER, default=".", help="The folder to write to.  [default: this one]")
@_data_option
def export(code: str, output: Path) -> None:
    """Write all of a room's downloads."""
    from gtrank.rooms import rounds
    from gtrank.rooms.report import exports

    with _opened() as store:
        record = store.record(rounds.for_export(store, code))
    try:
        os.makedirs(output, exist_ok=True)
    except OSError as error:
        raise InputError(f"{output} cannot be made: {cause(error)}.") from None
    for file in exports.files(record).values():
        write(output / file.name, store.database.path, file.make)
    if (last := record.room.latest) and last.found is None:
        click.echo(f"Note: Round {last.number} is not finished, so these files leave it out.", err=True)
    _warn_of_damage(record.room)


@rooms.command()
@click.argument("code")
@_data_option
def key(code: str) -> None:
    """Print a new key for a room's host. The old key stops working; students keep their seats."""
    with _opened() as store:
        room = store.room(code)
        click.echo(f"{room.code}-{store.new_secret(room)}")
    click.echo("Paste this key on the Live room page, under “Return to a room from another device”.", err=True)


@rooms.command()
@click.argument("code")
@click.option("--yes", is_flag=True, help="Do not ask.")
@_data_option
def delete(code: str, yes: bool) -> None:
    """Delete a room for good, with every name, move and score."""
    with _opened() as store:
        room = store.room(code)
        if not yes:
            size = f"{counted(_students(store, room), 'student')} and {counted(len(room.rounds), 'round')}"
            click.confirm(f"Delete room {room.code}, with its {size}, for good?", abort=True)
        is_wiped = store.delete(room)
    click.echo(f"Room {room.code} is deleted.")
    if not is_wiped:
        click.echo(
            "Note: Traces of it may stay on the disk until the next room is deleted, since another program is "
            "reading the file or the disk is too full to rebuild it.",
            err=True,
        )


@rooms.command()
@click.argument("folder", type=_FOLDER)
@_data_option
def backup(folder: Path) -> None:
    """Copy all rooms into a new FOLDER, which `gtrank serve --data FOLDER` opens."""
    with _opened() as store:
        click.echo(f"Wrote {store.database.back_up(folder)}")
